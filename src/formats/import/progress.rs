//! Telling how far an import has come, and letting it be cancelled.

use std::ops::{ControlFlow, Range};

use super::ImportError;

/// A stage tells its watcher about this many times, however large it is.
const REPORTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImportProgress {
    /// What is being done, such as "Reading".
    pub stage: &'static str,
    /// Of the whole import, from 0 to 1.
    pub fraction: f32,
}

/// Is told the progress now and then, and cancels the import by answering `Break`.
pub type ImportWatcher<'a> = &'a dyn Fn(ImportProgress) -> ControlFlow<()>;

/// Counts the work of one stage.
pub struct ImportMeter<'a> {
    watcher: ImportWatcher<'a>,
    stage: &'static str,
    /// The part of the whole import that the stage stands for.
    share: Range<f32>,
    total: usize,
    done: usize,
    next_report: usize,
}

impl<'a> ImportMeter<'a> {
    pub fn reading(watcher: ImportWatcher<'a>, bytes: usize) -> Self {
        Self { watcher, stage: "Reading", share: 0.0..0.5, total: bytes, done: 0, next_report: 0 }
    }

    /// `things` counts objects and cells alike.
    pub fn building(watcher: ImportWatcher<'a>, things: usize) -> Self {
        Self { stage: "Building the level", share: 0.5..1.0, ..Self::reading(watcher, things) }
    }

    pub fn advance(&mut self, by: usize) -> Result<(), ImportError> {
        self.reach(self.done + by)
    }

    pub fn reach(&mut self, done: usize) -> Result<(), ImportError> {
        self.done = done;
        if done < self.next_report {
            return Ok(());
        }
        self.next_report = done + self.total / REPORTS;
        let part = (done as f32 / self.total.max(1) as f32).min(1.0);
        let fraction = self.share.start + part * (self.share.end - self.share.start);
        match (self.watcher)(ImportProgress { stage: self.stage, fraction }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(ImportError::Cancelled),
        }
    }
}
