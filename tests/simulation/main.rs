//! The simulation's rules, tested through the public API.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod actions;
mod common;
mod controls;
mod crates;
mod endings;
mod escapes;
mod extremes;
mod faults;
mod flight;
mod invariants;
mod ladders;
mod platforms;
mod queries;
mod random;
mod riders;
mod seam;
mod shipped;
mod spawners;
mod symmetries;
mod tunnelling;
