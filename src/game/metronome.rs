//! From frames, which come when they please, to ticks, which do not.

use std::time::Duration;

/// A frame that took longer than this was a stall. The game loses the rest of that time, so that
/// the player is never fast-forwarded into something unseen.
const LONGEST_FRAME: Duration = Duration::from_millis(70);

#[derive(Clone, Copy, Debug, Default)]
pub struct Metronome {
    /// The part of a tick that has passed since the last one.
    fraction: f64,
}

impl Metronome {
    pub fn ticks_due(&mut self, elapsed: Duration, ticks_per_second: f64) -> u64 {
        let ticks = self.fraction + elapsed.min(LONGEST_FRAME).as_secs_f64() * ticks_per_second;
        self.fraction = ticks.fract();
        ticks as u64
    }

    pub fn fraction(&self) -> f64 {
        self.fraction
    }
}
