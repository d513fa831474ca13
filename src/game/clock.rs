//! From frames, which come when they please, to ticks, which do not.

use std::time::Duration;

use crate::input::Buttons;

/// A frame that took longer than this was a stall. The game loses the rest of that time, so that
/// the player is never fast-forwarded into something unseen.
const LONGEST_FRAME: Duration = Duration::from_millis(70);

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// The part of a tick that has passed since the last one.
    fraction: f64,
}

impl Clock {
    pub fn ticks_due(&mut self, elapsed: Duration, ticks_per_second: impl Into<f64>) -> u64 {
        let ticks =
            self.fraction + elapsed.min(LONGEST_FRAME).as_secs_f64() * ticks_per_second.into();
        self.fraction = ticks.fract();
        ticks as u64
    }

    pub fn fraction(&self) -> f64 {
        self.fraction
    }
}

/// Holds on to presses until a tick has seen them, however briefly a key was down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Latch {
    held: Buttons,
    unseen: Buttons,
    /// Held since before the game went on, so not meant as a move.
    stale: Buttons,
}

impl Latch {
    /// The press that starts a game does not also jump or swap.
    pub fn ignore_until_released(&mut self) {
        self.stale = Buttons::JUMP | Buttons::SWAP;
    }

    /// Takes what was down at any moment of a frame.
    pub fn observe(&mut self, down: Buttons) {
        self.stale = self.stale.without(self.stale.without(down));
        let down = down.without(self.stale);
        self.unseen |= down.without(self.held);
        self.held = down;
    }

    /// The buttons for one tick.
    pub fn take(&mut self) -> Buttons {
        self.held | std::mem::take(&mut self.unseen)
    }
}
