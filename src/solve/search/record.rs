//! What a careful search remembers of the jumps that led to a state.

use crate::sim::identity::Pose;
use crate::sim::{EventKind, Run};
use crate::solve::timing::{PRESSES, has_landed};

/// The jumps on the way to a state.
#[derive(Clone, Copy, Debug)]
pub struct JumpRecord {
    /// The tick of the first that has not been measured, or 0.
    pub unmeasured: u32,
    /// Whether it can be, because its flight is over.
    pub is_due: bool,
    /// In ticks.
    pub narrowest: u16,
}

impl JumpRecord {
    pub const NONE: Self = Self { unmeasured: 0, is_due: false, narrowest: u16::MAX };

    /// Takes in a tick, which took the player from one pose to the other.
    pub fn note(&mut self, run: &Run, before: &Pose, now: &Pose) {
        let is_press = |kind: &EventKind| PRESSES.iter().any(|press| press.0 == *kind);
        if let Some(kind) = run.event_kinds().find(is_press) {
            let relays =
                kind == EventKind::WallJump || kind == EventKind::Jump && before.agility.swims;
            match self.unmeasured {
                0 => self.unmeasured = run.tick() as u32,
                _ => self.is_due |= relays,
            }
        }
        self.is_due |= self.unmeasured > 0 && has_landed(now);
    }
}
