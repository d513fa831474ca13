//! The simulation's rules, tested through the public API.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod actions;
mod checkpoints;
mod common;
mod controls;
mod crates;
mod dashes;
mod endings;
mod enemies;
mod escapes;
mod extremes;
mod faults;
mod flight;
mod giving_way;
mod invariants;
mod ladders;
mod platforms;
mod queries;
mod random;
mod riders;
mod saves;
mod seam;
mod shipped;
mod signals;
mod slopes;
mod spawners;
mod stomping;
mod symmetries;
mod terrain;
#[cfg(feature = "app")]
mod traced;
mod tunnelling;
mod walls;
