//! Solids and slopes whose top is exactly that of a polygon or a polyline. Here y points down.

use super::Decision;
use super::outline::{MOST_CUTS, MapOutline, steps_along, thickened};
use crate::geometry::{Fixed, Rect, Vec2, cover};
use crate::level::{Kind, Rises};

/// How much of its rectangle a piece of a shape fills.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Filling {
    Whole,
    RisesRight,
    RisesLeft,
    /// A slope whose neighbours will tell its higher side.
    RisesEitherWay,
}

impl Filling {
    /// For a cell that has no shapes.
    pub fn of_a_cell(decision: Decision, is_full: bool) -> Self {
        let is_solid = decision.choice.kind() == Some(Kind::Solid);
        if is_full && is_solid && decision.traits.is_a_slope() {
            Self::RisesEitherWay
        } else {
            Self::Whole
        }
    }

    pub fn rises(self) -> Option<Rises> {
        match self {
            Self::Whole => None,
            Self::RisesLeft => Some(Rises::Left),
            Self::RisesRight | Self::RisesEitherWay => Some(Rises::Right),
        }
    }
}

/// A straight line from left to right.
#[derive(Clone, Copy)]
struct Stretch(Vec2, Vec2);

impl Stretch {
    fn between(a: Vec2, b: Vec2) -> Self {
        if a.x <= b.x { Self(a, b) } else { Self(b, a) }
    }

    fn at(self, x: Fixed) -> Vec2 {
        let Self(a, b) = self;
        Vec2 { x, y: a.y + (b.y - a.y).scaled((x - a.x).millionths(), (b.x - a.x).millionths()) }
    }

    /// In parts about `step` wide. None is without a width.
    fn parts(self, step: Fixed) -> impl Iterator<Item = Self> {
        let Self(a, b) = self;
        let count = if a.y == b.y { 1 } else { steps_along(b.x - a.x, step) };
        let stop = move |index| self.at(a.x + (b.x - a.x).scaled(index, count));
        (0..count).map(move |index| Self(stop(index), stop(index + 1)))
    }

    fn lowest(self) -> Fixed {
        self.0.y.max(self.1.y)
    }

    fn slope(self) -> Option<(Rect, Filling)> {
        let filling = if self.1.y < self.0.y { Filling::RisesRight } else { Filling::RisesLeft };
        (self.0.y != self.1.y).then(|| (Rect::spanning(self.0, self.1), filling))
    }
}

/// `None` if the shape has no slanted top, or too many corners to follow.
pub fn with_slopes(outline: &MapOutline, tile: Vec2) -> Option<Vec<(Rect, Filling)>> {
    let step = (tile.x / 2).max(Fixed::ONE);
    let (solids, mut pieces) = match outline {
        MapOutline::Closed(points, _) if points.len() <= MOST_CUTS => polygon(points, step),
        MapOutline::Open(points) if points.len() <= MOST_CUTS => polyline(points, step),
        _ => return None,
    };
    if pieces.is_empty() {
        return None;
    }
    pieces.extend(cover(&solids, &[]).into_iter().map(|rect| (rect, Filling::Whole)));
    Some(pieces)
}

fn polyline(points: &[Vec2], step: Fixed) -> (Vec<Rect>, Vec<(Rect, Filling)>) {
    let (mut solids, mut slopes) = (Vec::new(), Vec::new());
    for leg in points.windows(2).filter(|leg| leg[0] != leg[1]) {
        if leg[0].x == leg[1].x || leg[0].y == leg[1].y {
            solids.push(thickened(Rect::spanning(leg[0], leg[1])));
        } else {
            slopes.extend(Stretch::between(leg[0], leg[1]).parts(step).filter_map(Stretch::slope));
        }
    }
    (solids, slopes)
}

/// Cuts it into columns at its corners, so that each part has a straight top and underside.
fn polygon(points: &[Vec2], step: Fixed) -> (Vec<Rect>, Vec<(Rect, Filling)>) {
    let edges = points.iter().zip(points.iter().cycle().skip(1));
    let edges: Vec<_> = edges.map(|(a, b)| Stretch::between(*a, *b)).collect();
    let mut cuts: Vec<_> = points.iter().map(|at| at.x).collect();
    cuts.sort_unstable();
    cuts.dedup();

    let (mut solids, mut slopes) = (Vec::new(), Vec::new());
    for column in cuts.windows(2) {
        let (left, right) = (column[0], column[1]);
        let crossing = edges.iter().filter(|edge| edge.0.x <= left && right <= edge.1.x);
        let mut crossing: Vec<_> = crossing.map(|it| Stretch(it.at(left), it.at(right))).collect();
        crossing.sort_unstable_by_key(|edge| edge.0.y + edge.1.y);
        for &[top, under] in crossing.as_chunks().0 {
            // One slope would stick out below a thin part.
            let is_thin = top.lowest() > under.0.y.min(under.1.y);
            for top in top.parts(if is_thin { step } else { right - left }) {
                slopes.extend(top.slope());
                for Stretch(a, b) in Stretch(under.at(top.0.x), under.at(top.1.x)).parts(step) {
                    let (y, depth) = (top.lowest(), (a.y + b.y) / 2 - top.lowest());
                    solids
                        .extend((depth > Fixed::ZERO).then(|| Rect::new(a.x, y, b.x - a.x, depth)));
                }
            }
            if solids.len() + slopes.len() > MOST_CUTS * 16 {
                return Default::default();
            }
        }
    }
    (solids, slopes)
}
