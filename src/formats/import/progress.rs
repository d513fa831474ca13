//! Telling how far an import has come, and pausing it.

use std::ops::Range;

use crate::host::pause_if;

/// A stage tells its progress about this many times, however large it is.
const REPORTS: usize = 200;
/// How much lies between two pauses: bytes of text, and objects or cells.
pub const BYTES_AT_ONCE: usize = 1 << 15;
pub const THINGS_AT_ONCE: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImportProgress {
    /// What is being done, such as "Reading".
    pub stage: &'static str,
    /// Of the whole import, from 0 to 1.
    pub fraction: f32,
}

/// Is told the progress now and then, just before a pause.
pub type ImportListener<'a> = &'a (dyn Fn(ImportProgress) + Sync);

/// Counts the work of one stage.
pub struct ImportMeter<'a> {
    listener: ImportListener<'a>,
    stage: &'static str,
    /// The part of the whole import that the stage stands for.
    share: Range<f32>,
    total: usize,
    /// The most that is done between two pauses.
    at_once: usize,
    done: usize,
    next_report: usize,
    next_pause: usize,
}

impl<'a> ImportMeter<'a> {
    pub fn reading(listener: ImportListener<'a>, bytes: usize) -> Self {
        Self {
            listener,
            stage: "Reading",
            share: 0.0..0.5,
            total: bytes,
            at_once: BYTES_AT_ONCE,
            done: 0,
            next_report: 0,
            next_pause: 0,
        }
    }

    /// `things` counts objects and cells alike.
    pub fn building(listener: ImportListener<'a>, things: usize) -> Self {
        let (stage, share) = ("Building the level", 0.5..1.0);
        Self { stage, share, at_once: THINGS_AT_ONCE, ..Self::reading(listener, things) }
    }

    #[inline]
    pub fn advance(&mut self, by: usize) -> impl Future<Output = ()> {
        self.reach(self.done + by)
    }

    #[inline]
    pub fn reach(&mut self, done: usize) -> impl Future<Output = ()> {
        self.done = done;
        let is_due = done >= self.next_pause;
        if is_due {
            if done >= self.next_report {
                self.report();
            }
            self.next_pause = self.next_report.min(done + self.at_once);
        }
        pause_if(is_due)
    }

    fn report(&mut self) {
        self.next_report = self.done + self.total / REPORTS;
        let part = (self.done as f32 / self.total.max(1) as f32).min(1.0);
        let fraction = self.share.start + part * (self.share.end - self.share.start);
        (self.listener)(ImportProgress { stage: self.stage, fraction });
    }
}
