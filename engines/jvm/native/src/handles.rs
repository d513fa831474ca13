//! Handles travel as Java's `long`.

use std::sync::Arc;

use cholla_binding::{Handle, LEVELS, RUNS, Result, Session, Stage};

/// One that this platform cannot have made is taken as null.
pub fn handle(long: i64) -> Handle {
    Handle::try_from(long).unwrap_or(0)
}

pub fn stage(level: i64) -> Result<Arc<Stage>> {
    LEVELS.get(handle(level))
}

pub fn session<T>(run: i64, ask: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    RUNS.with(handle(run), ask)
}
