//! Levels and runs by number, so that a stale one is an error instead of a dangling pointer.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Error, ErrorCode, Result, Session, Stage};

/// Stands for a level or a run. It is never 0, and no two that are open are alike.
pub type Handle = usize;

/// The levels that are open.
pub static LEVELS: Table<Stage> = Table::new("level");
/// The runs that are open. A snapshot is a run too.
pub static RUNS: Table<Mutex<Session>> = Table::new("run");

/// One count for both tables, so that a level's handle is never a run's.
static LAST: AtomicUsize = AtomicUsize::new(0);

/// What is open, of one type. Any thread may use it.
pub struct Table<T> {
    noun: &'static str,
    open: Mutex<BTreeMap<Handle, Arc<T>>>,
}

impl<T> Table<T> {
    const fn new(noun: &'static str) -> Self {
        Self { noun, open: Mutex::new(BTreeMap::new()) }
    }

    fn entries(&self) -> MutexGuard<'_, BTreeMap<Handle, Arc<T>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn missing(&self, handle: Handle) -> Error {
        let flaw = if handle == 0 { "null" } else { "closed, or is none" };
        Error::new(ErrorCode::BadHandle, format!("the {} is {flaw}", self.noun))
    }

    /// Keeps something until it is closed.
    pub fn open(&self, it: impl Into<T>) -> Handle {
        let (it, mut entries) = (Arc::new(it.into()), self.entries());
        // With 32 bits the count can come round again.
        loop {
            let handle = LAST.fetch_add(1, Ordering::Relaxed).wrapping_add(1);
            if handle != 0 && !entries.contains_key(&handle) {
                entries.insert(handle, it);
                return handle;
            }
        }
    }

    /// What that handle stands for.
    pub fn get(&self, handle: Handle) -> Result<Arc<T>> {
        self.entries().get(&handle).cloned().ok_or_else(|| self.missing(handle))
    }

    /// Lets go of it. The runs of a level go on after the level is closed.
    pub fn close(&self, handle: Handle) -> Result<()> {
        let mut entries = self.entries();
        let closed = entries.remove(&handle);
        if entries.is_empty() {
            // An emptied map keeps a node, which leak checkers would report.
            *entries = BTreeMap::new();
        }
        drop(entries);
        closed.map(drop).ok_or_else(|| self.missing(handle))
    }
}

impl Table<Mutex<Session>> {
    /// Does something with a run, while no other thread can.
    pub fn with<T>(
        &self,
        handle: Handle,
        call: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        let session = self.get(handle)?;
        let broken = |_| Error::new(ErrorCode::Internal, "the run met a bug in Cholla earlier");
        call(&mut *session.lock().map_err(broken)?)
    }

    /// Opens a copy of a run, which goes on exactly as the original would.
    pub fn snapshot(&self, run: Handle) -> Result<Handle> {
        Ok(self.open(self.with(run, |it| Ok(it.clone()))?))
    }
}

/// Takes a run, and its recording, back to a snapshot, which can be used again.
pub fn restore(run: Handle, snapshot: Handle) -> Result<()> {
    // One lock at a time, so that two threads cannot wait for each other.
    let snapshot = RUNS.with(snapshot, |it| Ok(it.clone()))?;
    RUNS.with(run, |it| it.restore(snapshot))
}
