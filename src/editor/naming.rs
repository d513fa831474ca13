//! Ids for new objects.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::chance::fresh_seed;
use crate::id::Id;
use crate::level::Kind;
use crate::sim::World;

/// No vowels, so that no id spells a word, and nothing that looks like a digit.
const ALPHABET: &[u8; 30] = b"0123456789bcdfghjkmnpqrstvwxyz";
const SUFFIX_LENGTH: u32 = 6;
const SUFFIXES: u64 = (ALPHABET.len() as u64).pow(SUFFIX_LENGTH);

/// Makes ids like `solid-k3f9x2`. A counter would give the same id on two branches of a repository.
pub struct Namer {
    last: u64,
    /// It shares no factor with the number of suffixes, so none comes twice before all have come.
    stride: u64,
    /// A buffer, kept because a paste may need a great many ids.
    text: String,
}

impl Default for Namer {
    fn default() -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(fresh_seed() << 32 | fresh_seed());
        Self {
            text: String::new(),
            last: random.next_u64() % SUFFIXES,
            stride: random.next_u64() % (SUFFIXES / 30) * 30 + 7,
        }
    }
}

/// Whether an id was made here or by the file reader, so that nobody is likely to depend on it.
pub fn is_generated(id: &str, kind: Kind) -> bool {
    match id.strip_prefix(&kind.name().to_ascii_lowercase()).map(str::as_bytes) {
        Some([b'-', suffix @ ..]) => {
            suffix.len() == SUFFIX_LENGTH as usize && suffix.iter().all(|it| ALPHABET.contains(it))
        }
        Some([b'_', numbers @ ..]) => {
            numbers.len() > 6 && !numbers.iter().any(u8::is_ascii_alphabetic)
        }
        _ => false,
    }
}

impl Namer {
    /// An id that the world does not have, and that this namer has not given before.
    pub fn fresh(&mut self, kind: Kind, world: &World) -> Id {
        if kind == Kind::Player && world.key_of("player").is_none() {
            return "player".into();
        }
        loop {
            self.last = (self.last + self.stride) % SUFFIXES;
            let digits = std::iter::successors(Some(self.last), |rest| Some(rest / 30));
            let suffix = digits
                .take(SUFFIX_LENGTH as usize)
                .map(|rest| char::from(ALPHABET[(rest % 30) as usize]));
            self.text.clear();
            self.text.extend(kind.name().chars().chain(['-']).chain(suffix));
            self.text.make_ascii_lowercase();
            if world.key_of(&self.text).is_none() {
                return self.text.as_str().into();
            }
        }
    }
}
