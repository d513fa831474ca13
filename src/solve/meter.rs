//! Counts the work done, and says when to pause and when to stop.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use crate::host::{Stopwatch, pause};
use crate::input::Buttons;
use crate::sim::Run;

/// About how often the work pauses, the clock is read and the watcher is called.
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
    /// By the clock, which goes on while the work is paused.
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
    /// By the meter's stopwatch.
    pub elapsed: Duration,
    /// Ticks simulated.
    pub ticks: u64,
}

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The budget ran out.
    Budget,
    /// The searches filled the memory that they may use.
    Memory,
}

/// A budget that is being spent. Calls that are given the same meter share it.
pub struct Meter {
    budget: Budget,
    watcher: Option<Box<dyn FnMut(Progress) + Send>>,
    stopwatch: Stopwatch,
    ticks: u64,
    last_poll: Duration,
    /// Steps from one poll to the next. It adapts, because a tick's cost depends on the level.
    stride: u32,
    until_poll: u32,
}

impl Meter {
    /// Time counts from the start of the stopwatch.
    pub fn new(budget: Budget, stopwatch: Stopwatch) -> Self {
        Self {
            budget,
            watcher: None,
            stopwatch,
            ticks: 0,
            last_poll: Duration::ZERO,
            stride: 1,
            until_poll: 0,
        }
    }

    /// Calls `watcher` at least about once a millisecond.
    #[must_use]
    pub fn watched(self, watcher: impl FnMut(Progress) + Send + 'static) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..self }
    }

    /// The work done so far.
    pub fn progress(&self) -> Progress {
        Progress { elapsed: self.stopwatch.elapsed(), ticks: self.ticks }
    }

    pub(super) fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Advances a run by one tick, if the budget allows.
    pub(super) async fn step(&mut self, run: &mut Run, held: Buttons) -> Result<(), Stop> {
        // As `pulse`. A second future inside this one would cost each tick more than the test does.
        if self.is_due() {
            self.poll().await?;
        }
        self.until_poll -= 1;
        self.ticks += 1;
        run.step(held);
        Ok(())
    }

    /// To be called for each small piece of work that is no tick.
    pub(super) async fn pulse(&mut self) -> Result<(), Stop> {
        if self.is_due() {
            self.poll().await?;
        }
        self.until_poll -= 1;
        Ok(())
    }

    fn is_due(&self) -> bool {
        self.until_poll == 0 || self.ticks >= self.budget.ticks
    }

    /// Pauses, and then looks whether anything is left of the budget.
    pub(super) async fn poll(&mut self) -> Result<(), Stop> {
        pause().await;
        let progress = self.progress();
        let interval = progress.elapsed - std::mem::replace(&mut self.last_poll, progress.elapsed);
        self.stride = if interval < POLL_EVERY { LONGEST_STRIDE.min(self.stride * 2) } else { 1 };
        self.watcher.iter_mut().for_each(|watch| watch(progress));
        let is_spent = progress.elapsed >= self.budget.time || self.ticks >= self.budget.ticks;
        self.until_poll = if is_spent { 0 } else { self.stride };
        if is_spent { Err(Stop::Budget) } else { Ok(()) }
    }

    /// Allows a twentieth more, so that a route which was found at the last moment is not lost for
    /// want of a replay.
    pub(super) fn overtime(&mut self) -> Rebudgeted<'_> {
        let Budget { time, ticks } = self.budget;
        let (time, ticks) = (time.saturating_add(time / 20), ticks.saturating_add(ticks / 20));
        self.with_budget(Budget { time, ticks })
    }

    /// Allows only one of that many equal parts of what is left.
    pub(super) fn share(&mut self, parts: u32) -> Rebudgeted<'_> {
        let spent = self.progress();
        let time = self.budget.time.saturating_sub(spent.elapsed) / parts;
        let ticks = self.budget.ticks.saturating_sub(spent.ticks) / u64::from(parts);
        let (time, ticks) = (spent.elapsed.saturating_add(time), spent.ticks + ticks);
        self.with_budget(Budget { time, ticks })
    }

    /// Allows at most that many further ticks.
    pub(super) fn capped(&mut self, ticks: u64) -> Rebudgeted<'_> {
        let ticks = self.budget.ticks.min(self.ticks.saturating_add(ticks));
        self.with_budget(Budget { ticks, ..self.budget })
    }

    fn with_budget(&mut self, budget: Budget) -> Rebudgeted<'_> {
        Rebudgeted { outer: std::mem::replace(&mut self.budget, budget), meter: self }
    }
}

/// A meter that has another budget until this is dropped.
pub(super) struct Rebudgeted<'a> {
    meter: &'a mut Meter,
    outer: Budget,
}

impl Deref for Rebudgeted<'_> {
    type Target = Meter;

    fn deref(&self) -> &Meter {
        self.meter
    }
}

impl DerefMut for Rebudgeted<'_> {
    fn deref_mut(&mut self) -> &mut Meter {
        self.meter
    }
}

impl Drop for Rebudgeted<'_> {
    fn drop(&mut self) {
        (self.meter.budget, self.meter.until_poll) = (self.outer, 0);
    }
}
