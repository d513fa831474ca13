//! Counts the work done, and says when to stop.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::input::Buttons;
use crate::sim::Run;

/// About how often the clock is read and the watcher is called.
const POLL_EVERY: Duration = Duration::from_micros(500);
/// The most steps between two polls, in case steps suddenly get dearer.
const LONGEST_STRIDE: u32 = 128;

/// How much work is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    time: Duration,
    ticks: u64,
}

impl Budget {
    /// By the clock.
    pub const fn time(time: Duration) -> Self {
        Self { time, ticks: u64::MAX }
    }

    /// In simulated ticks, which gives the same verdict on every machine.
    pub const fn ticks(ticks: u64) -> Self {
        Self { time: Duration::MAX, ticks }
    }
}

/// The work done so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Since the meter was made.
    pub elapsed: Duration,
    /// Ticks simulated.
    pub ticks: u64,
}

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The budget ran out.
    Budget,
    /// The watcher asked for it.
    Cancelled,
    /// The searches filled the memory that they may use.
    Memory,
}

type Watcher<'a> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>;

/// A budget that is being spent. Calls that are given the same meter share it.
pub struct Meter<'a> {
    budget: Budget,
    watcher: Option<Watcher<'a>>,
    cancelled: bool,
    started: Instant,
    ticks: u64,
    last_poll: Duration,
    /// Steps from one poll to the next. It adapts, because a tick's cost depends on the level.
    stride: u32,
    until_poll: u32,
}

impl<'a> Meter<'a> {
    /// Starts the clock.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            watcher: None,
            cancelled: false,
            started: Instant::now(),
            ticks: 0,
            last_poll: Duration::ZERO,
            stride: 1,
            until_poll: 0,
        }
    }

    /// Calls `watcher` at least about once a millisecond. A `Break` from it cancels the work.
    #[must_use]
    pub fn watched(self, watcher: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..self }
    }

    /// The work done so far.
    pub fn progress(&self) -> Progress {
        Progress { elapsed: self.started.elapsed(), ticks: self.ticks }
    }

    pub(super) fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Advances a run by one tick, if the budget allows.
    pub(super) fn step(&mut self, run: &mut Run, held: Buttons) -> Result<(), Stop> {
        self.pulse()?;
        self.ticks += 1;
        run.step(held);
        Ok(())
    }

    /// To be called for each small piece of work.
    pub(super) fn pulse(&mut self) -> Result<(), Stop> {
        if self.until_poll == 0 || self.ticks >= self.budget.ticks {
            self.poll()?;
            self.until_poll = self.stride;
        }
        self.until_poll -= 1;
        Ok(())
    }

    pub(super) fn poll(&mut self) -> Result<(), Stop> {
        let progress = self.progress();
        let interval = progress.elapsed - std::mem::replace(&mut self.last_poll, progress.elapsed);
        self.stride = if interval < POLL_EVERY { LONGEST_STRIDE.min(self.stride * 2) } else { 1 };
        self.until_poll = 0;
        self.cancelled |= self.watcher.as_mut().is_some_and(|watch| watch(progress).is_break());
        if self.cancelled {
            Err(Stop::Cancelled)
        } else if progress.elapsed >= self.budget.time || self.ticks >= self.budget.ticks {
            Err(Stop::Budget)
        } else {
            Ok(())
        }
    }

    /// Allows a twentieth more, so that a route which was found at the last moment is not lost for
    /// want of a replay.
    pub(super) fn overtime<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let Budget { time, ticks } = self.budget;
        let (time, ticks) = (time.saturating_add(time / 20), ticks.saturating_add(ticks / 20));
        self.with_budget(Budget { time, ticks }, work)
    }

    /// Allows only one of that many equal parts of what is left.
    pub(super) fn share<T>(&mut self, parts: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let spent = self.progress();
        let time = self.budget.time.saturating_sub(spent.elapsed) / parts;
        let ticks = self.budget.ticks.saturating_sub(spent.ticks) / u64::from(parts);
        let (time, ticks) = (spent.elapsed.saturating_add(time), spent.ticks + ticks);
        self.with_budget(Budget { time, ticks }, work)
    }

    /// Allows at most that many further ticks.
    pub(super) fn capped<T>(&mut self, ticks: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let ticks = self.budget.ticks.min(self.ticks.saturating_add(ticks));
        self.with_budget(Budget { ticks, ..self.budget }, work)
    }

    fn with_budget<T>(&mut self, budget: Budget, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.budget, budget);
        let result = work(self);
        (self.budget, self.until_poll) = (outer, 0);
        result
    }
}
