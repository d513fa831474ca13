//! Handles travel as pointers to types that have no values, so that C keeps the two apart.

use std::mem::MaybeUninit;
use std::ptr;
use std::sync::Arc;

use cholla_binding::{Handle, LEVELS, RUNS, Result, Session, Stage};

use crate::error::{Fallible, Outcome, call};
use crate::memory::required;

/// A loaded level. It never changes, and any number of runs share it.
pub enum Level {}

/// One play-through of a level, or a snapshot of one.
pub enum Run {}

pub(crate) fn stage(level: *const Level) -> Result<Arc<Stage>> {
    LEVELS.get(level.addr())
}

pub(crate) fn session<T>(
    run: *const Run,
    ask: impl FnOnce(&mut Session) -> Result<T>,
) -> Fallible<T> {
    Ok(RUNS.with(run.addr(), ask)?)
}

/// Stores a new handle, or null. Nothing is opened unless there is somewhere to store it.
pub(crate) fn hand_out<T>(
    place: Option<&mut MaybeUninit<*mut T>>,
    name: &str,
    open: impl FnOnce() -> Result<Handle>,
) -> Outcome {
    call(|| {
        let place = required(place, name)?.write(ptr::null_mut());
        *place = ptr::without_provenance_mut(open()?);
        Ok(())
    })
}
