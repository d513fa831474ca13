//! From frames, which come when they please, to ticks, which do not.

use std::time::Duration;

use bevy_ecs::prelude::*;

/// The parts of a tick. A nanosecond at one tick a second is one, so no time is rounded away.
const PARTS: u128 = 1_000_000_000;

/// When a run ticks. It follows `Time<Virtual>`, with its pause and its speed.
#[derive(Component, Clone, Debug)]
pub struct Clock {
    /// Whether time stands still for this run.
    pub paused: bool,
    /// The most time that a frame catches up, at first 100 ms. The rest is lost, so that a stall
    /// never fast-forwards the player into something unseen.
    pub longest_frame: Duration,
    /// Whether what is shown lies between the last two ticks, as at first, or at the last.
    pub interpolates: bool,
    parts: u128,
    due: u32,
    is_ticking: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            paused: false,
            longest_frame: Duration::from_millis(100),
            interpolates: true,
            parts: 0,
            due: 0,
            is_ticking: false,
        }
    }
}

impl Clock {
    /// One that ticks only when it is asked to.
    pub fn paused() -> Self {
        Self { paused: true, ..Self::default() }
    }

    /// Asks for that many more ticks, paused or not, and however long they take.
    pub fn advance(&mut self, ticks: u32) {
        self.due = self.due.saturating_add(ticks);
    }

    /// Whether this pass of [`ChollaTick`](crate::ChollaTick) steps its run.
    pub fn is_ticking(&self) -> bool {
        self.is_ticking
    }

    /// How far what is shown has come from the tick before to the last one, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        if self.interpolates && !self.paused { self.parts as f32 / PARTS as f32 } else { 1.0 }
    }

    /// Lets a frame's time pass, and says whether the run stands still in that frame.
    pub(crate) fn pass(&mut self, elapsed: Duration, tick_rate: u32) -> bool {
        let elapsed = if self.paused { Duration::ZERO } else { elapsed.min(self.longest_frame) };
        let parts = self.parts + elapsed.as_nanos() * u128::from(tick_rate);
        // A pause shows the end of the last tick, so that is where time goes on from.
        self.parts = if self.paused { PARTS - 1 } else { parts % PARTS };
        self.advance(u32::try_from(parts / PARTS).unwrap_or(u32::MAX));
        elapsed.is_zero() && self.due == 0
    }

    /// Begins a tick if one is due, and says whether it did.
    pub(crate) fn next_tick(&mut self, is_over: bool) -> bool {
        self.is_ticking = self.due > 0 && !is_over;
        self.due = if self.is_ticking { self.due - 1 } else { 0 };
        self.is_ticking
    }
}
