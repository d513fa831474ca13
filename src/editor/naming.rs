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
}

impl Default for Namer {
    fn default() -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(fresh_seed() << 32 | fresh_seed());
        Self {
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
        let mut id = String::with_capacity(16);
        id.extend(kind.name().chars().map(|letter| letter.to_ascii_lowercase()).chain(['-']));
        let stem = id.len();
        loop {
            self.last = (self.last + self.stride) % SUFFIXES;
            id.truncate(stem);
            id.extend(
                (0..SUFFIX_LENGTH).map(|place| {
                    char::from(ALPHABET[(self.last / 30_u64.pow(place) % 30) as usize])
                }),
            );
            if world.key_of(&id).is_none() {
                return id.into();
            }
        }
    }
}
