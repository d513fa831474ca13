//! The one source of numbers that differ from launch to launch. No run ever reads it.

use std::hash::{BuildHasher, RandomState};

/// It fits 32 bits, which any JSON reader keeps whole.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) >> 32
}
