//! A rectangle or a wedge, and how any two of them overlap.

#[cfg(feature = "formats")]
use super::{Fixed, Overlap, Vec2};
use super::{Rect, Wedge};

/// The true shape of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Silhouette {
    pub rect: Rect,
    /// As for a [`Wedge`], or 0 for the whole rectangle.
    pub uphill: i64,
}

impl From<Rect> for Silhouette {
    fn from(rect: Rect) -> Self {
        Self { rect, uphill: 0 }
    }
}

impl Silhouette {
    #[inline]
    pub fn wedge(self) -> Option<Wedge> {
        (self.uphill != 0).then_some(Wedge { rect: self.rect, uphill: self.uphill })
    }

    #[inline]
    pub fn overlaps_rect(self, other: Rect) -> bool {
        self.wedge().map_or_else(|| self.rect.overlaps(other), |wedge| wedge.overlaps(other))
    }
}

#[cfg(feature = "formats")]
impl Silhouette {
    /// The ends of its upper face, from left to right.
    pub fn surface(self) -> [Vec2; 2] {
        let end = |x, is_low| Vec2 { x, y: if is_low { self.rect.y } else { self.rect.top() } };
        [end(self.rect.x, self.uphill > 0), end(self.rect.right(), self.uphill < 0)]
    }

    /// Both stand on their bases, so each must only reach into the other's rectangle.
    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_rect(other.rect) && other.overlaps_rect(self.rect)
    }

    pub fn overlap(self, other: Self) -> Option<Overlap> {
        if (self.uphill, other.uphill) == (0, 0) {
            return self.rect.overlap(other.rect);
        }
        let (origin, corners) = self.shared_corners(other)?;
        let next = corners.iter().cycle().skip(1);
        let shared =
            corners.iter().zip(next).map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum::<f64>() / 2.0;
        let ends = |axis: usize| {
            let along = corners.iter().map(|corner| corner[axis]);
            let (low, high) = (along.clone().fold(f64::MAX, f64::min), along.fold(0.0, f64::max));
            let low = Fixed::from_millionths(low.min(high).round() as i64);
            (
                low,
                (Fixed::from_millionths(high.round() as i64) - low).max(Fixed::from_millionths(1)),
            )
        };
        let ((x, w), (y, h)) = (ends(0), ends(1));
        let areas = [self, other]
            .map(|it| it.rect.exact_area() as f64 / if it.uphill == 0 { 1.0 } else { 2.0 });
        let [left, right, down, up] = other.ways_out(self.rect);
        let [its_left, its_right, its_down, its_up] = self.ways_out(other.rect);
        let shorter = |back: Fixed, forth: Fixed| if forth <= back { forth } else { -back };
        let depth = Vec2 {
            x: shorter(left.min(its_right), right.min(its_left)),
            y: shorter(down.min(its_up), up.min(its_down)),
        };
        Some(Overlap::of_measures(Rect { x, y, w, h }.moved(origin), shared, areas, depth))
    }

    /// How far a box must go to be clear of it: left, right, down and up.
    fn ways_out(self, body: Rect) -> [Fixed; 4] {
        let rect = self.rect;
        let mut ways = [
            body.right() - rect.x,
            rect.right() - body.x,
            body.top() - rect.y,
            rect.top() - body.y,
        ];
        if let Some(wedge) = self.wedge() {
            let run = wedge.run_of(body);
            ways[usize::from(wedge.uphill < 0)] = run - wedge.run_at(body.y);
            ways[3] = wedge.height_at(run) - body.y;
        }
        ways
    }

    /// The corners of what the two share, anticlockwise, in millionths from the first of the pair.
    pub fn shared_corners(self, other: Self) -> Option<(Vec2, Vec<[f64; 2]>)> {
        let common = self.rect.intersection(other.rect).filter(|_| self.overlaps(other))?;
        let number = |length: Fixed| length.millionths() as f64;
        let (w, h) = (number(common.w), number(common.h));
        let mut corners = vec![[0.0, 0.0], [w, 0.0], [w, h], [0.0, h]];
        for Wedge { rect, uphill } in [self, other].into_iter().filter_map(Self::wedge) {
            let toe = if uphill > 0 { rect.x } else { rect.right() } - common.x;
            let gradient = uphill as f64 * number(rect.h) / number(rect.w);
            let above =
                |[x, y]: [f64; 2]| y - number(rect.y - common.y) - (x - number(toe)) * gradient;
            let edges = corners.iter().copied().zip(corners.iter().copied().cycle().skip(1));
            let clipped = edges.flat_map(|(a, b)| {
                let part = above(a) / (above(a) - above(b));
                let crossing = [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * part);
                [(above(a) <= 0.0).then_some(a), (above(a) * above(b) < 0.0).then_some(crossing)]
            });
            corners = clipped.flatten().collect();
        }
        Some((common.corner(), corners))
    }
}

#[cfg(all(test, feature = "formats"))]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::Axis;
    use crate::testing::{seeded, small_rect};

    #[test]
    fn a_box_on_a_wedge_shares_a_triangle() {
        let wedge = Silhouette { rect: Rect::new(0, 0, 40, 20), uphill: 1 };
        let it = Silhouette::from(Rect::new(20, 10, 10, 10)).overlap(wedge).unwrap();
        assert_eq!([it.area, it.percent_a, it.percent_b], [25.0, 25.0, 6.25]);
        assert_eq!((it.intersection, it.depth), (Rect::new(20, 10, 10, 5), Vec2::new(-10, 5)));
        let crossed = wedge.overlap(Silhouette { uphill: -1, ..wedge }).unwrap();
        assert_eq!((crossed.percent_a, crossed.intersection), (50.0, Rect::new(0, 0, 40, 10)));
    }

    proptest! {
        #![proptest_config(seeded(2048))]

        #[test]
        fn each_depth_is_just_enough(a in (small_rect(), -1..=1_i64), b in (small_rect(), -1..=1_i64)) {
            let [a, b] = [a, b].map(|(rect, uphill)| Silhouette { rect, uphill });
            let Some(overlap) = a.overlap(b) else { return Ok(()) };
            prop_assert!(overlap.area > 0.0 && overlap.percent_smaller < 100.000_001);
            for axis in Axis::BOTH {
                let depth = overlap.depth.on(axis);
                let overlaps_at = |way| Silhouette { rect: a.rect.moved(Vec2::along(axis, way)), ..a }.overlaps(b);
                let short = depth - Fixed::from_millionths(depth.signum());
                prop_assert!(!overlaps_at(depth) && overlaps_at(short) && overlaps_at(-short));
            }
        }
    }
}
