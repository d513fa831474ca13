//! The lower half of a rectangle, cut along a diagonal, and how a box meets it.

use super::{Axis, Fixed, Fraction, Rect, Sweep, Vec2, sweep};

/// A box that is this many millionths from the diagonal, or nearer, lies against it. No place on
/// the grid of millionths is exactly on most diagonals, and each part of a move rounds anew.
const NEARNESS: i128 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wedge {
    pub rect: Rect,
    /// 1 if it rises to the right, and -1 if to the left.
    pub uphill: i64,
}

/// How a moving box comes to overlap a wedge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WedgeHit {
    /// As it would the whole rectangle.
    Upright(Sweep),
    /// At about this part of the move.
    Diagonal(Fraction),
}

fn wide(length: Fixed) -> i128 {
    length.millionths().into()
}

impl Wedge {
    /// How far from the toe, towards the apex, the box's nearer bottom corner is.
    #[inline]
    pub fn run_of(self, body: Rect) -> Fixed {
        if self.uphill > 0 { body.right() - self.rect.x } else { self.rect.right() - body.x }
    }

    /// The least y of a box whose corner is at that run: the surface, rounded up.
    #[inline]
    pub fn height_at(self, run: Fixed) -> Fixed {
        let (run, Rect { w, h, .. }) = (run.clamp(Fixed::ZERO, self.rect.w), self.rect);
        let product = wide(run).cast_unsigned() * wide(h).cast_unsigned();
        let rise = match u64::try_from(product) {
            // A 128-bit division costs several times as much.
            Ok(product) => product.div_ceil(w.millionths().cast_unsigned()),
            Err(_) => product.div_ceil(wide(w).cast_unsigned()) as u64,
        };
        self.rect.y + Fixed::from_millionths(rise.cast_signed())
    }

    /// The greatest run of a box whose bottom is at `y`, which is below the apex.
    pub fn run_at(self, y: Fixed) -> Fixed {
        let rise = (y - self.rect.y).clamp(Fixed::ZERO, self.rect.h);
        Fixed::from_millionths((wide(rise) * wide(self.rect.w) / wide(self.rect.h)) as i64)
    }

    /// It has the sign of the corner's height above the line of the diagonal.
    #[inline]
    fn clearance(self, body: Rect) -> i128 {
        wide(body.y - self.rect.y) * wide(self.rect.w) - wide(self.run_of(body)) * wide(self.rect.h)
    }

    #[inline]
    pub fn overlaps(self, body: Rect) -> bool {
        self.rect.overlaps(body) && self.clearance(body) < 0
    }

    /// Whether the two overlap, or meet at an edge or a corner.
    pub fn touches(self, body: Rect) -> bool {
        self.rect.touches(body) && self.clearance(body) <= 0
    }

    /// Whether all of `area` is well above the line of the diagonal.
    #[inline]
    pub fn is_under(self, area: Rect) -> bool {
        self.clearance(area) > NEARNESS * wide(self.rect.w.max(self.rect.h))
    }

    /// Whether a box rests on it: with a bottom corner on the diagonal, or its underside on the apex.
    #[inline]
    pub fn bears(self, body: Rect) -> bool {
        body.shares(self.rect, Axis::X) && body.y == self.height_at(self.run_of(body))
    }

    /// Whether a box lies against the diagonal, or has been rounded into it.
    pub fn is_met_by(self, body: Rect) -> bool {
        let is_along =
            (Fixed::ZERO..=self.rect.w).contains(&self.run_of(body)) && body.y >= self.rect.y;
        (is_along && !self.is_under(body)) || self.overlaps(body)
    }

    /// Whether its height over its width is more than `limit`.
    pub fn is_steeper_than(self, limit: Fixed) -> bool {
        wide(self.rect.h) * wide(Fixed::ONE) > wide(self.rect.w) * wide(limit)
    }

    /// The diagonal's unit normal.
    pub fn normal(self) -> Vec2 {
        let [w, h] = [self.rect.w, self.rect.h].map(Fixed::to_f64);
        // Only operations that IEEE 754 rounds exactly, so that all platforms agree.
        let length = (w * w + h * h).sqrt();
        Vec2::new(Fixed::from(h / length) * -self.uphill, w / length)
    }

    /// For a box that does not overlap it yet.
    pub fn sweep(self, body: Rect, by: Vec2) -> Option<WedgeHit> {
        let upright = sweep(body, by, self.rect)?;
        let (before, after) = (self.clearance(body), self.clearance(body.moved(by)));
        let crossing = || Fraction::near(before.abs(), (before - after).abs());
        match (before < 0, after < 0) {
            (false, false) => None,
            (true, true) => Some(WedgeHit::Upright(upright)),
            (true, false) => (upright.start() < crossing()).then_some(WedgeHit::Upright(upright)),
            (false, true) if crossing() < upright.start() => Some(WedgeHit::Upright(upright)),
            (false, true) => {
                let hair = Fixed::from_millionths(1);
                let there = body.moved(crossing().of_move(by)).grown(Vec2::new(hair, hair));
                there.touches(self.rect).then_some(WedgeHit::Diagonal(crossing()))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::testing::{seeded, small_rect};

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn a_sweep_agrees_with_small_steps(
            (rect, uphill) in (small_rect(), select(&[-1, 1])),
            (body, x, y) in (small_rect(), -60..60, -60..60),
        ) {
            let (wedge, by) = (Wedge { rect, uphill }, Vec2::new(x, y));
            prop_assume!(!wedge.overlaps(body));
            let start = wedge.sweep(body, by).map(|hit| match hit {
                WedgeHit::Upright(sweep) => sweep.start(),
                WedgeHit::Diagonal(at) => at,
            });
            for at in (0..=100).map(|step| Fraction::new(step, 100)) {
                let is_inside = wedge.overlaps(body.moved(at.of_move(by)));
                prop_assert!(!is_inside || start.is_some_and(|start| start <= at));
            }
            if let Some(there) = start.map(|at| body.moved(at.of_move(by))) {
                let margin = Fixed::from_millionths(2);
                prop_assert!(wedge.touches(there.grown(Vec2::new(margin, margin))));
            }
        }
    }
}
