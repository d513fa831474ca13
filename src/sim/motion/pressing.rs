//! A body that pressed on something during a tick, and what that did to their moves.

use super::impact::{Impact, Normal};
use crate::geometry::{Vec2, Wedge};
use crate::sim::situation::Thing;

#[derive(Clone, Copy, Debug)]
pub struct Pressing {
    pub a: Thing,
    pub b: Thing,
    pub normal: Normal,
    /// Whether it is on the diagonal of a slope, whose own normal then counts.
    pub is_slanted: bool,
    /// What the collision did to `a`'s move. On a diagonal, [`Self::push`] is only a part of it.
    pub correction: Vec2,
    pub counter_push: Vec2,
}

impl Pressing {
    pub fn reversed(self) -> Self {
        let Self { a, b, normal, correction, counter_push, .. } = self;
        Self {
            a: b,
            b: a,
            normal: normal.reversed(),
            correction: counter_push,
            counter_push: correction,
            ..self
        }
    }

    /// Along the normal. A diagonal's takes a square root, so it waits until someone asks.
    pub fn push(&self) -> Vec2 {
        let impact = Impact { normal: self.normal, time: 0, is_slanted: self.is_slanted };
        impact.measures(&self.b, self.correction).1
    }

    pub fn unit_normal(&self) -> Vec2 {
        self.b.wedge().filter(|_| self.is_slanted).map_or(self.normal.vector(), Wedge::normal)
    }
}
