//! Tables whose keys are hashes already.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

pub type Set<K> = HashSet<K, BuildHasherDefault<Mixer>>;
pub type Map<K, V> = HashMap<K, V, BuildHasherDefault<Mixer>>;

/// Folds a number into a hash.
pub fn mix(hash: u64, number: i64) -> u64 {
    let product =
        u128::from(hash ^ number.cast_unsigned() ^ 0x2545_F491_4F6C_DD1D) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}

pub fn mix_all<const N: usize>(hash: u64, numbers: [i64; N]) -> u64 {
    numbers.into_iter().fold(hash, mix)
}

/// Several times faster than the standard hasher, which would take longer than a tick.
#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0, word.cast_signed());
    }
}
