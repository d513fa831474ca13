//! The command line, run as a user runs it.
#![cfg(feature = "app")]
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod bad_files;
mod check;
mod common;
mod debug;
mod fmt;
mod frozen;
mod limits;
mod links;
mod manual;
mod overlaps;
mod platforms;
mod safety;
mod simulate;
mod versions;
mod windows;
