use super::{Axis, Fixed, Rect, Vec2};

/// How rectangle A overlaps rectangle B.
///
/// Games disagree on what "25% overlap" means, so all four readings are here.
///
/// ```
/// use cholla::{Rect, Vec2};
///
/// let overlap = Rect::new(0, 0, 10, 10).overlap(Rect::new(5, 5, 10, 10)).unwrap();
/// assert_eq!(overlap.intersection, Rect::new(5, 5, 5, 5));
/// assert_eq!(overlap.percent_a, 25.0);
/// assert_eq!(overlap.depth, Vec2::new(-5, -5));
/// assert_eq!(overlap.push, Vec2::new(0, -5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The shared rectangle.
    pub intersection: Rect,
    /// Its area, in square units.
    pub area: f64,
    /// That area as a percentage of A.
    pub percent_a: f64,
    /// That area as a percentage of B.
    pub percent_b: f64,
    /// That area as a percentage of the smaller rectangle.
    pub percent_smaller: f64,
    /// That area as a percentage of what the two cover together.
    pub percent_union: f64,
    /// For each axis, the shortest move that takes A out of B. A tie goes to the positive side.
    pub depth: Vec2,
    /// The shorter of those two moves. A tie goes to y.
    pub push: Vec2,
}

impl Overlap {
    pub(super) fn of(a: Rect, b: Rect) -> Option<Self> {
        Self::in_pieces(a, b, a.shared_area(b), b.exact_area())
    }

    /// For shapes that are no rectangles. Areas are in millionths squared.
    #[cfg(feature = "formats")]
    pub(super) fn of_measures(
        intersection: Rect,
        shared: f64,
        [a, b]: [f64; 2],
        depth: Vec2,
    ) -> Self {
        let shorter = if depth.x.abs() < depth.y.abs() { Axis::X } else { Axis::Y };
        let [percent_a, percent_b, percent_smaller, percent_union] =
            [a, b, a.min(b), a - shared + b].map(|whole| shared * 100.0 / whole);
        let (area, push) = (shared.round() / 1e12, Vec2::along(shorter, depth.on(shorter)));
        Self {
            intersection,
            area,
            percent_a,
            percent_b,
            percent_smaller,
            percent_union,
            depth,
            push,
        }
    }

    /// With `b` as one piece of something that has `area_b` in all, and `shared` in common with `a`.
    pub(crate) fn in_pieces(a: Rect, b: Rect, shared: i128, area_b: i128) -> Option<Self> {
        let (intersection, area_a) = (a.intersection(b)?, a.exact_area());
        let percent_of = |whole: i128| shared as f64 * 100.0 / whole as f64;
        let depth = Vec2 { x: way_out(a, b, Axis::X), y: way_out(a, b, Axis::Y) };
        let shorter = if depth.x.abs() < depth.y.abs() { Axis::X } else { Axis::Y };
        Some(Self {
            intersection,
            area: shared as f64 / 1e12,
            percent_a: percent_of(area_a),
            percent_b: percent_of(area_b),
            percent_smaller: percent_of(area_a.min(area_b)),
            percent_union: percent_of(area_a - shared + area_b),
            depth,
            push: Vec2::along(shorter, depth.on(shorter)),
        })
    }
}

/// Both ways are measured: comparing corners picks the long one when a span contains the other.
fn way_out(a: Rect, b: Rect, axis: Axis) -> Fixed {
    let forwards = b.high(axis) - a.low(axis);
    let backwards = a.high(axis) - b.low(axis);
    if forwards <= backwards { forwards } else { -backwards }
}
