//! Cuts every move of an island short at the same moment.

use super::slide::Sliding;
use crate::geometry::{Fraction, Vec2};

/// A part of a move, with the side that half a millionth rounds to.
///
/// Boxes that meet end flush only if all of them round the same way. That way follows the island's
/// own motion, so that left and right are alike.
#[derive(Clone, Copy)]
pub(super) struct Part {
    fraction: Fraction,
    leftwards: bool,
}

impl Part {
    pub const NOTHING: Self = Self { fraction: Fraction::ZERO, leftwards: false };

    #[inline]
    pub fn of_move(self, by: Vec2) -> Vec2 {
        if self.fraction.is_one() {
            return by;
        }
        let facing = |by: Vec2| if self.leftwards { Vec2 { x: -by.x, ..by } } else { by };
        facing(self.fraction.of_move(facing(by)))
    }
}

impl Sliding<'_> {
    /// That fraction of the current moves. The first box by id that moves sideways sets the side.
    pub(super) fn part(&self, fraction: Fraction) -> Part {
        if fraction.is_one() {
            return Part { fraction, leftwards: false };
        }
        let mut members = self.island.members.iter().map(|member| member.motion.x);
        let leader = members.find(|step| !step.is_zero()).or_else(|| {
            let moving = self
                .island
                .obstacles
                .iter()
                .filter(|it| !it.course.is_empty() && !it.motion.x.is_zero());
            Some(moving.min_by_key(|it| self.situation.world.rank(it.thing.handle))?.motion.x)
        });
        Part { fraction, leftwards: leader.is_some_and(|step| step.signum() < 0) }
    }
}
