//! The cost of a tick.
