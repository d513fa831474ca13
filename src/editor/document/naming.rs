//! Ids for new objects.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::id::Id;
use crate::level::Kind;

const CONSONANTS: &[u8] = b"bdfjklmnrstvw";
/// With no `e`, hardly any English words fit the pattern, and each letter has one sound.
const VOWELS: &[u8] = b"aiou";
const ENDINGS: &[u8] = b"dklmnrst";
/// The letters that each place of a suffix can have.
const PATTERN: [&[u8]; 10] =
    [CONSONANTS, VOWELS, CONSONANTS, VOWELS, b"-", CONSONANTS, VOWELS, CONSONANTS, VOWELS, ENDINGS];
/// That is 58,492,928.
const SUFFIXES: u64 = ((CONSONANTS.len() * VOWELS.len()).pow(4) * ENDINGS.len()) as u64;
/// The product of the primes in [`SUFFIXES`].
const RADICAL: u64 = 2 * 13;
/// Each of the six places of a suffix such as `k3f9x2`, which older levels have.
const TERSE_PATTERN: [&[u8]; 6] = [b"0123456789bcdfghjkmnpqrstvwxyz"; 6];

/// Makes ids like `solid-bavo-rimun`. A counter would give the same id on two branches of a
/// repository.
#[derive(Clone)]
pub struct Namer {
    last: u64,
    /// It shares no factor with the number of suffixes, so none comes twice before all have come.
    stride: u64,
    /// A buffer, kept because a paste may need a great many ids.
    text: String,
}

impl Namer {
    pub fn new(seed: u64) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        Self {
            text: String::new(),
            last: random.next_u64() % SUFFIXES,
            stride: random.next_u64() % (SUFFIXES / RADICAL) * RADICAL + 7,
        }
    }
}

/// Whether an id was made here or by the file reader, so that nobody is likely to depend on it.
pub fn is_generated(id: &str, kind: Kind) -> bool {
    match id.strip_prefix(&kind.name().to_ascii_lowercase()).map(str::as_bytes) {
        Some([b'-', suffix @ ..]) => [&PATTERN[..], &TERSE_PATTERN].iter().any(|pattern| {
            suffix.len() == pattern.len()
                && suffix.iter().zip(*pattern).all(|(letter, allowed)| allowed.contains(letter))
        }),
        Some([b'_', numbers @ ..]) => {
            numbers.len() > 6 && !numbers.iter().any(u8::is_ascii_alphabetic)
        }
        _ => false,
    }
}

impl Namer {
    /// An id that starts with `stem` in lower case, is not taken, and has not been given before.
    pub fn fresh(&mut self, stem: &str, is_taken: impl Fn(&str) -> bool) -> Id {
        if stem == Kind::Player.name() && !is_taken("player") {
            return "player".into();
        }
        loop {
            self.last = (self.last + self.stride) % SUFFIXES;
            let suffix = PATTERN.iter().scan(self.last as usize, |rest, letters| {
                let letter = letters[*rest % letters.len()];
                *rest /= letters.len();
                Some(char::from(letter))
            });
            self.text.clear();
            self.text.push_str(stem);
            self.text.push('-');
            self.text.extend(suffix);
            self.text.make_ascii_lowercase();
            if !is_taken(&self.text) {
                return self.text.as_str().into();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_syllables_and_never_come_twice() {
        let mut namer = Namer::new(1);
        let ids: foldhash::HashSet<_> =
            (0..20_000).map(|_| namer.fresh("Solid", |_| false)).collect();
        assert_eq!(ids.len(), 20_000);
        for id in ids {
            let is_vowel = |letter: &u8| VOWELS.contains(letter);
            let sounds =
                id.as_bytes()["solid-".len()..].windows(2).filter(|it| !it.contains(&b'-'));
            assert!(sounds.into_iter().all(|it| is_vowel(&it[0]) != is_vowel(&it[1])), "{id}");
            assert!(is_generated(&id, Kind::Solid));
        }
    }

    #[test]
    fn a_designers_name_is_not_taken_for_a_made_one() {
        assert!(is_generated("solid-8p9g9d", Kind::Solid));
        for id in ["solid-lava-river", "solid-left-wall", "solid-ground", "floor"] {
            assert!(!is_generated(id, Kind::Solid), "{id}");
        }
    }
}
