//! Which way two boxes press on each other, and when.

use crate::geometry::{Axis, Fixed, Rect, Vec2, Wedge};
use crate::sim::situation::Thing;

/// The direction in which one box pushes another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Normal {
    pub axis: Axis,
    pub positive: bool,
}

impl Normal {
    pub const UP: Self = Self { axis: Axis::Y, positive: true };
    pub const DOWN: Self = Self { axis: Axis::Y, positive: false };

    /// From `other` to `rect`, if they lie flush along a side.
    pub fn between(rect: Rect, other: Rect) -> Option<Self> {
        Axis::BOTH.into_iter().find_map(|axis| {
            let positive = rect.low(axis) == other.high(axis);
            let flush = positive || rect.high(axis) == other.low(axis);
            (flush && rect.shares(other, axis.other())).then_some(Self { axis, positive })
        })
    }

    /// The normal that stops a move along `axis`.
    pub fn against(by: Vec2, axis: Axis) -> Self {
        Self { axis, positive: by.on(axis) < Fixed::ZERO }
    }

    /// Whether what pushes a body this way holds it up.
    #[inline]
    pub fn is_ground(self) -> bool {
        self == Self::UP
    }

    pub fn reversed(self) -> Self {
        Self { positive: !self.positive, ..self }
    }

    pub fn vector(self) -> Vec2 {
        Vec2::along(self.axis, if self.positive { Fixed::ONE } else { -Fixed::ONE })
    }

    /// The part of `by` that points this way.
    pub fn part_of(self, by: Vec2) -> Vec2 {
        let length = by.on(self.axis);
        let kept = if self.positive { length.max(Fixed::ZERO) } else { length.min(Fixed::ZERO) };
        Vec2::along(self.axis, kept)
    }
}

/// A moment at which two boxes pressed on each other.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub normal: Normal,
    /// Within the tick, from 0 to `TICK`.
    pub time: i64,
    /// Whether it was with a slope's diagonal. The normal then says which move that stopped.
    pub is_slanted: bool,
}

impl Impact {
    #[inline]
    pub fn square(normal: Normal, time: i64) -> Self {
        Self { normal, time, is_slanted: false }
    }

    /// The true unit normal of `other`, and the part along it of a body's `correction`.
    pub fn measures(self, other: &Thing, correction: Vec2) -> (Vec2, Vec2) {
        let Some(normal) = other.wedge().filter(|_| self.is_slanted).map(Wedge::normal) else {
            return (self.normal.vector(), self.normal.part_of(correction));
        };
        let length = (correction.x * normal.x + correction.y * normal.y).max(Fixed::ZERO);
        (normal, normal.map(|part| part * length))
    }
}
