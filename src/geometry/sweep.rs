//! A box moving in a straight line past another that stands still.

use std::cmp::Ordering;

use super::{Axis, Fraction, Rect, Vec2};

/// How a moving box comes to overlap another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sweep {
    /// They overlap before the move.
    Inside,
    /// Two faces that lie across `axis` meet at this part of the move.
    Face(Fraction, Axis),
    /// Two corners meet exactly, at this part of the move.
    Corner(Fraction),
}

impl Sweep {
    /// The part of the move after which the two overlap.
    pub fn start(self) -> Fraction {
        match self {
            Self::Inside => Fraction::ZERO,
            Self::Face(at, _) | Self::Corner(at) => at,
        }
    }
}

/// When `a` starts and stops sharing a length with `b` along `axis`, if it moves on that axis.
#[inline]
pub(super) fn crossing(a: Rect, by: Vec2, b: Rect, axis: Axis) -> Option<(Fraction, Fraction)> {
    let step = by.on(axis);
    if step.is_zero() {
        return None;
    }
    let near = Fraction::ratio(b.low(axis) - a.high(axis), step);
    let far = Fraction::ratio(b.high(axis) - a.low(axis), step);
    Some(if step.signum() > 0 { (near, far) } else { (far, near) })
}

/// Whether and how `a` comes to overlap `b` while it moves `by`. A graze is no overlap.
pub fn sweep(a: Rect, by: Vec2, b: Rect) -> Option<Sweep> {
    if !a.swept(by).overlaps(b) {
        return None;
    }
    if a.overlaps(b) {
        return Some(Sweep::Inside);
    }
    match (crossing(a, by, b, Axis::X), crossing(a, by, b, Axis::Y)) {
        (Some((enter_x, leave_x)), Some((enter_y, leave_y))) => {
            (enter_x < leave_y && enter_y < leave_x).then(|| match enter_x.cmp(&enter_y) {
                Ordering::Greater => Sweep::Face(enter_x, Axis::X),
                Ordering::Less => Sweep::Face(enter_y, Axis::Y),
                Ordering::Equal => Sweep::Corner(enter_x),
            })
        }
        (Some((enter, _)), None) => Some(Sweep::Face(enter, Axis::X)),
        (None, Some((enter, _))) => Some(Sweep::Face(enter, Axis::Y)),
        (None, None) => None,
    }
}

/// The part of the move, up to `until`, at which `a` shares the most area with `b`.
pub fn deepest_offset(a: Rect, by: Vec2, b: Rect, until: Fraction) -> Fraction {
    if by == Vec2::ZERO {
        return Fraction::ZERO;
    }
    // Each shared length rises, levels off and falls. So their product peaks at an end of the
    // move, where two like edges line up, or midway between one's rise and the other's fall.
    let aligned = Axis::BOTH.into_iter().filter(|&axis| !by.on(axis).is_zero()).flat_map(|axis| {
        [b.low(axis) - a.low(axis), b.high(axis) - a.high(axis)]
            .map(|gap| Fraction::ratio(gap, by.on(axis)))
    });
    let vertices = crossing(a, by, b, Axis::X)
        .zip(crossing(a, by, b, Axis::Y))
        .into_iter()
        .flat_map(|(x, y)| [x.0.midway(y.1), y.0.midway(x.1)]);
    [Fraction::ZERO, until]
        .into_iter()
        .chain(aligned.chain(vertices).filter(|&at| Fraction::ZERO < at && at < until))
        .max_by_key(|&at| (a.moved(at.of_move(by)).shared_area(b), std::cmp::Reverse(at)))
        .unwrap_or(until)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, small_rect};

    #[test]
    fn tells_faces_from_exact_corners() {
        let (a, half) = (Rect::new(0, 0, 10, 10), Fraction::new(1, 2));
        let hit = |b| sweep(a, Vec2::new(20, 20), b);
        assert_eq!(hit(Rect::new(20, 0, 5, 100)), Some(Sweep::Face(half, Axis::X)));
        assert_eq!(hit(Rect::new(20, 20, 5, 5)), Some(Sweep::Corner(half)));
        assert_eq!(hit(Rect::new(20, 0, 5, 10)), None, "a graze of two corners");
        assert_eq!(hit(Rect::new(30, 0, 5, 100)), None, "arriving flush");
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn agrees_with_small_steps(a in small_rect(), b in small_rect(), x in -60..60, y in -60..60) {
            let by = Vec2::new(x, y);
            let area_at = |at: Fraction| a.moved(at.of_move(by)).shared_area(b);
            let steps = || (0..=100).map(|step| Fraction::new(step, 100));
            let start = sweep(a, by, b).map(Sweep::start);
            for at in steps().filter(|&at| area_at(at) > 0) {
                prop_assert!(start.is_some_and(|start| start <= at));
            }
            if let Some(Sweep::Face(at, _) | Sweep::Corner(at)) = sweep(a, by, b) {
                prop_assert!(area_at(at) == 0 && a.moved(at.of_move(by)).touches(b));
            }
            // Rounding a position to a millionth may cost a sliver along each side.
            let sliver = i128::from((a.w + a.h).millionths());
            let peak = area_at(deepest_offset(a, by, b, Fraction::ONE));
            prop_assert!(steps().all(|at| area_at(at) <= peak + sliver));
        }
    }
}
