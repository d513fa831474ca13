//! The shapes of a map, and the upright rectangles that stand for them. Here y points down.

use std::f64::consts::PI;

use super::Form;
use crate::geometry::{Fixed, Rect, Vec2, cover};
use crate::level::Kind;

/// How thick a line becomes.
const THIN: Fixed = Fixed::whole(2);
/// Nobody draws a distance of up to a hundredth of a pixel on purpose.
const SLIP: Fixed = Fixed::from_millionths(10_000);
/// Tiled writes six digits, so a tile's corners are noise beyond this.
const GRAIN: Fixed = Fixed::from_millionths(100);
const STEPS_PER_TILE: i64 = 4;
const MOST_STEPS: i64 = 64;
/// A shape with more corners than this is followed less closely, to keep it quick.
pub const MOST_CUTS: usize = 2048;
const POINTS_PER_QUARTER: u8 = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum MapOutline {
    /// It may lack a width, a height or both.
    Upright(Rect),
    /// With what it was drawn as, such as "an ellipse".
    Closed(Vec<Vec2>, &'static str),
    Open(Vec<Vec2>),
}

/// Rectangles for a shape, and what the report says if they are not the shape itself.
pub struct Fit {
    pub rects: Vec<Rect>,
    pub approximation: Option<String>,
}

/// Makes those that differ by a slip the same.
fn align(mut coordinates: Vec<&mut Fixed>) {
    coordinates.sort_unstable();
    let mut line: Option<Fixed> = None;
    for at in coordinates {
        *at = *line.insert(line.filter(|line| *at - *line <= SLIP).unwrap_or(*at));
    }
}

impl MapOutline {
    /// A rectangle of that size whose corners are quarters of an ellipse with those radii.
    pub fn rounded(size: Vec2, radii: Vec2, drawn_as: &'static str) -> Self {
        let far = size - radii;
        let centers = [far, Vec2 { x: radii.x, ..far }, radii, Vec2 { y: radii.y, ..far }];
        let points = centers.into_iter().zip(0_u8..).flat_map(|(center, quarter)| {
            (0..=POINTS_PER_QUARTER).map(move |step| {
                let turns = f64::from(quarter) + f64::from(step) / f64::from(POINTS_PER_QUARTER);
                let (sin, cos) = (turns * PI / 2.0).sin_cos();
                center + Vec2::new(radii.x.to_f64() * cos, radii.y.to_f64() * sin)
            })
        });
        Self::Closed(points.collect(), drawn_as)
    }

    /// `place` must keep upright lines upright.
    #[must_use]
    pub fn placed(self, place: impl Fn(Vec2) -> Vec2) -> Self {
        match self {
            Self::Upright(rect) => {
                Self::Upright(Rect::spanning(place(rect.corner()), place(rect.far_corner())))
            }
            Self::Closed(points, drawn_as) => {
                Self::Closed(points.into_iter().map(place).collect(), drawn_as)
            }
            Self::Open(points) => Self::Open(points.into_iter().map(place).collect()),
        }
    }

    /// Corners that all but lie on a whole pixel, or in line with each other, then do.
    #[must_use]
    pub fn snapped(self) -> Self {
        let snap = |at: Fixed| {
            let whole = Fixed::whole(at.round());
            if (whole - at).abs() <= SLIP {
                whole
            } else {
                GRAIN * (at + GRAIN / 2).div_floor(GRAIN)
            }
        };
        let mut outline = self.placed(|point| point.map(snap));
        if let Self::Closed(points, _) | Self::Open(points) = &mut outline {
            align(points.iter_mut().map(|point| &mut point.x).collect());
            align(points.iter_mut().map(|point| &mut point.y).collect());
        }
        outline
    }

    /// Turned clockwise about the origin. Quarter turns are exact.
    #[must_use]
    pub fn turned(self, degrees: Fixed) -> Self {
        let quarter = Fixed::whole(90).millionths();
        if degrees.millionths() % quarter == 0 {
            let quarters = (degrees.millionths() / quarter).rem_euclid(4);
            return self.placed(|at| (0..quarters).fold(at, |at, _| Vec2 { x: -at.y, y: at.x }));
        }
        let (sin, cos) = degrees.to_f64().to_radians().sin_cos();
        let slanted = match self {
            Self::Upright(rect) if rect.size() == Vec2::ZERO => self,
            Self::Upright(rect) if rect.exact_area() == 0 => {
                Self::Open(vec![rect.corner(), rect.far_corner()])
            }
            Self::Upright(rect) => {
                let (near, far) = (rect.corner(), rect.far_corner());
                let corners = vec![near, Vec2 { x: far.x, ..near }, far, Vec2 { y: far.y, ..near }];
                Self::Closed(corners, "a rotated rectangle")
            }
            other => other,
        };
        slanted.placed(|at| {
            let (x, y) = (at.x.to_f64(), at.y.to_f64());
            Vec2::new(x * cos - y * sin, x * sin + y * cos)
        })
    }

    pub fn extent(&self) -> Rect {
        match self {
            Self::Upright(rect) => *rect,
            Self::Closed(points, _) | Self::Open(points) => {
                let dots = points.iter().map(|at| Rect::at(*at, Vec2::ZERO));
                dots.reduce(Rect::union).unwrap_or_default()
            }
        }
    }

    pub fn form(&self) -> Form {
        let extent = self.extent();
        match (extent.w.is_zero(), extent.h.is_zero()) {
            (true, true) => Form::Point,
            (false, true) => Form::FlatLine,
            _ => Form::Area,
        }
    }

    /// What the player collides with follows the shape in steps. All else stays one object.
    pub fn fit(&self, kind: Kind, tile: Vec2) -> Fit {
        let extent = self.extent();
        let fit = |rects, what: &str| Fit { rects, approximation: Some(what.to_owned()) };
        let step = (tile.x / STEPS_PER_TILE).max(Fixed::ONE);
        let (rects, drawn_as) = match self {
            _ if extent.size() == Vec2::ZERO => {
                // A spawn point marks the feet.
                let above = if kind.is_body() { tile.y } else { tile.y / 2 };
                let corner = extent.corner() - Vec2 { x: tile.x / 2, y: above };
                return fit(vec![Rect::at(corner, tile)], "a point was given the size of a tile");
            }
            _ if extent.exact_area() == 0 => {
                return fit(
                    vec![thickened(extent)],
                    "a straight polyline or line was made 2 thick",
                );
            }
            Self::Upright(rect) => return Fit { rects: vec![*rect], approximation: None },
            Self::Closed(_, drawn_as) if !is_terrain(kind) => (Vec::new(), *drawn_as),
            Self::Closed(points, drawn_as) => (slabs(points, extent, step), *drawn_as),
            Self::Open(_) if !is_terrain(kind) => (Vec::new(), "a polyline"),
            Self::Open(points) => (stairs(points, step), "a polyline"),
        };
        if kind == Kind::Slope {
            let what = "a slope across its bounding box, rising to the right unless `cholla.rises` says Left";
            return fit(vec![extent], &format!("{drawn_as} became {what}"));
        } else if rects.is_empty() {
            return fit(vec![extent], &format!("{drawn_as} became its bounding box"));
        }
        fit(rects, &format!("{drawn_as} became upright rectangles that follow it"))
    }
}

/// Whether several rectangles that follow a shape act as the shape would.
pub fn is_terrain(kind: Kind) -> bool {
    match kind {
        Kind::Solid | Kind::Ladder | Kind::Rung | Kind::Cactus | Kind::Zone => true,
        Kind::Player
        | Kind::Crate
        | Kind::Goal
        | Kind::Marker
        | Kind::Spawner
        | Kind::Enemy
        | Kind::Checkpoint
        | Kind::Slope => false,
    }
}

/// A flat line keeps its height as the top, where things stand. An upright one stays in the middle.
pub fn thickened(line: Rect) -> Rect {
    let (x, w) = if line.w.is_zero() { (line.x - THIN / 2, THIN) } else { (line.x, line.w) };
    Rect { x, w, h: line.h.max(THIN), ..line }
}

pub fn steps_along(length: Fixed, step: Fixed) -> i64 {
    (length.millionths() / step.millionths()).clamp(1, MOST_STEPS)
}

/// Whole pixels, so that a hand-drawn edge gives no ledges too small to see.
fn whole(length: Fixed) -> Fixed {
    Fixed::whole(length.round())
}

/// Cuts a polygon into columns, each as high as the polygon is in its middle.
fn slabs(points: &[Vec2], extent: Rect, step: Fixed) -> Vec<Rect> {
    let edges = || points.iter().zip(points.iter().cycle().skip(1));
    let has_few = points.len() <= MOST_CUTS;
    let is_exact = has_few && edges().all(|(a, b)| a.x == b.x || a.y == b.y);
    let snap = |length| if is_exact { length } else { whole(length) };
    let count = if is_exact { 1 } else { steps_along(extent.w, step) };
    // A wall that was drawn a little askew is still a wall.
    let walls = edges().filter(|(a, b)| has_few && (a.x - b.x).abs() * 8 < (a.y - b.y).abs());
    let even = (0..=count).map(|index| extent.x + extent.w.scaled(index, count));
    let mut cuts: Vec<_> = even.chain(walls.map(|(a, _)| a.x)).map(snap).collect();
    cuts.sort_unstable();
    cuts.dedup();

    let mut rects = Vec::new();
    for slab in cuts.windows(2) {
        let (x, w) = (slab[0], slab[1] - slab[0]);
        let middle = x + Fixed::from_millionths(w.millionths() / 2);
        let crossing = edges().filter(|(a, b)| (a.x <= middle) != (b.x <= middle));
        let heights = crossing.map(|(a, b)| {
            snap(a.y + (b.y - a.y).scaled((middle - a.x).millionths(), (b.x - a.x).millionths()))
        });
        let mut heights: Vec<_> = heights.collect();
        heights.sort_unstable();
        let inside = heights.as_chunks().0.iter().filter(|[top, bottom]| top < bottom);
        rects.extend(inside.map(|&[top, bottom]| Rect { x, y: top, w, h: bottom - top }));
    }
    cover(&rects, &[])
}

/// Follows a polyline with a chain of boxes that leaves no gap.
fn stairs(points: &[Vec2], step: Fixed) -> Vec<Rect> {
    let legs = points.windows(2).flat_map(|leg| {
        let (from, by) = (leg[0], leg[1] - leg[0]);
        let is_upright = by.x.is_zero() || by.y.is_zero();
        let rise = if points.len() <= MOST_CUTS { by.x.abs().min(by.y.abs()) } else { step };
        let count = steps_along(rise, step);
        let stop = move |index| {
            let at = from + by.map(|length| length.scaled(index, count));
            if is_upright { at } else { at.map(whole) }
        };
        (0..count).map(move |index| Rect::spanning(stop(index), stop(index + 1)))
    });
    cover(&legs.filter(|leg| leg.size() != Vec2::ZERO).map(thickened).collect::<Vec<_>>(), &[])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn polygon(points: &[(i32, i32)]) -> MapOutline {
        MapOutline::Closed(points.iter().map(|&(x, y)| Vec2::new(x, y)).collect(), "a polygon")
    }

    fn area(outline: &MapOutline, kind: Kind) -> f64 {
        let rects = outline.fit(kind, Vec2::new(16, 16)).rects;
        rects.iter().map(|rect| (rect.w * rect.h).to_f64()).sum()
    }

    #[test]
    fn a_slope_becomes_steps_of_the_same_area_but_a_marker_stays_whole() {
        let slope = polygon(&[(0, 32), (32, 0), (32, 32)]);
        assert_eq!(area(&slope, Kind::Solid), 512.0);
        assert_eq!(area(&slope, Kind::Marker), 1024.0);
    }

    #[test]
    fn a_polygon_with_upright_sides_is_covered_exactly() {
        let ell = polygon(&[(0, 0), (3, 0), (3, 7), (10, 7), (10, 9), (0, 9)]);
        assert_eq!(area(&ell, Kind::Solid), 3.0 * 7.0 + 10.0 * 2.0);
    }

    #[test]
    fn an_ellipse_and_a_slanted_box_keep_about_their_area() {
        let size = Vec2::new(100, 60);
        let ellipse = MapOutline::rounded(size, Vec2::new(50, 30), "an ellipse");
        let slanted = MapOutline::Upright(Rect::at(Vec2::ZERO, size)).turned(30.into());
        for (outline, expected) in [(ellipse, PI * 1500.0), (slanted, 6000.0)] {
            assert!((area(&outline, Kind::Solid) / expected - 1.0).abs() < 0.03, "{outline:?}");
        }
    }
}
