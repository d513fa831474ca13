//! The time to a verdict.
