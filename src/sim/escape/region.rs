//! Boxes of places for a body's corner, and their order by nearness.

use crate::geometry::{Fixed, Rect, Vec2};
use crate::limits;
use crate::sim::situation::Situation;

const HAIR: Fixed = Fixed::from_millionths(1);

/// Places that may be free, edges included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Region {
    pub low: Vec2,
    pub high: Vec2,
}

/// It starts with the squared length.
pub type Rank = (i128, Fixed, bool, bool);

/// Shorter first. As with a push vector, a tie goes to y, and then to the positive side.
pub fn rank(by: Vec2) -> Rank {
    (by.length_squared(), by.x.abs(), by.y < Fixed::ZERO, by.x < Fixed::ZERO)
}

impl Region {
    pub fn everywhere() -> Self {
        let far = limits::POSITION * 5;
        Self { low: Vec2::new(-far, -far), high: Vec2::new(far, far) }
    }

    /// Where the sides let a body at `rect` go.
    pub fn open_to(situation: Situation<'_>, rect: Rect) -> Self {
        let mut open = Self::everywhere();
        if let Some([left, right]) = situation.walls(rect) {
            (open.low.x, open.high.x) = (left.rect.right(), right.rect.x - rect.w);
        } else if let Some(lap) = situation.world.seam().map(|seam| seam.width()) {
            (open.low.x, open.high.x) = (rect.x - lap, rect.x + lap);
        }
        open
    }

    pub fn of(rect: Rect) -> Self {
        Self { low: rect.corner(), high: rect.far_corner() }
    }

    /// The places at which a box of that size would overlap `obstacle`.
    pub fn blocked_by(obstacle: Rect, size: Vec2) -> Self {
        let step = Vec2::new(HAIR, HAIR);
        Self { low: obstacle.corner() - size + step, high: obstacle.far_corner() - step }
    }

    pub fn rect(self) -> Rect {
        Rect::at(self.low, self.high - self.low)
    }

    fn is_empty(&self) -> bool {
        self.low.x > self.high.x || self.low.y > self.high.y
    }

    pub fn within(self, other: Self) -> Option<Self> {
        let (low, high) =
            (self.low.zip(other.low, Fixed::max), self.high.zip(other.high, Fixed::min));
        Some(Self { low, high }).filter(|shared| !shared.is_empty())
    }

    pub fn nearest(self, to: Vec2) -> Vec2 {
        to.zip(self.low, Fixed::max).zip(self.high, Fixed::min)
    }

    /// What is left without `other`, which must have a place in common with it.
    pub fn without(self, other: Self) -> impl Iterator<Item = Self> {
        let Self { low, high } = self;
        let (left, right) = (low.x.max(other.low.x), high.x.min(other.high.x));
        [
            Self { low, high: Vec2 { x: other.low.x - HAIR, ..high } },
            Self { low: Vec2 { x: other.high.x + HAIR, ..low }, high },
            Self { low: Vec2 { x: left, ..low }, high: Vec2 { x: right, y: other.low.y - HAIR } },
            Self { low: Vec2 { x: left, y: other.high.y + HAIR }, high: Vec2 { x: right, ..high } },
        ]
        .into_iter()
        .filter(|part| !part.is_empty())
    }
}
