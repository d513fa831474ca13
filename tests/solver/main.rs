//! The solver's promises. Budgets are in ticks, so no test depends on the clock.
#![cfg(feature = "solver")]
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod brinks;
#[cfg(feature = "app")]
mod command;
mod common;
mod dune_run;
mod endless;
mod logic;
mod movement;
mod proofs;
mod properties;
mod random;
mod ratings;
mod reach;
mod roaming;
mod routes;
mod seam;
mod terms;
mod tilting;
mod timing;
mod traps;
mod work;
mod yards;
