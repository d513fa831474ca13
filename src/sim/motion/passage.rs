//! One straight stretch of a body's way past something that does not stop it.

use super::obstacle::Peak;
use crate::geometry::{Cut, Fixed, Fraction, Passing, Rect, Sweep, Vec2, covered_size};
use crate::geometry::{deepest_offset, sweep};
use crate::sim::track::TICK;

pub(super) struct BodyPassage {
    pub body: Rect,
    pub body_step: Vec2,
    pub other: PassedShape,
    pub other_step: Vec2,
}

pub(super) enum PassedShape {
    Whole(Rect),
    /// At the seam a body may meet several pieces of one thing, and they count together.
    Pieces(Vec<Cut>),
}

impl BodyPassage {
    fn relative(&self) -> Vec2 {
        self.body_step - self.other_step
    }

    #[inline]
    pub fn entry(&self) -> Option<Fraction> {
        let of_cut = |cut: &Cut| Some(cut.sweep(self.body, self.body_step, self.other_step)?.at);
        match &self.other {
            PassedShape::Whole(other) => {
                sweep(self.body, self.relative(), *other).map(Sweep::start)
            }
            PassedShape::Pieces(cuts) => cuts.iter().filter_map(of_cut).min(),
        }
    }

    /// The body as it enters, and the box that it enters. Only their heights are sure to be right.
    pub fn at_entry(&self) -> Option<(Rect, Rect)> {
        let other = match &self.other {
            PassedShape::Whole(other) => *other,
            PassedShape::Pieces(cuts) => cuts.first()?.whole,
        };
        Some((self.body.moved(self.entry()?.of_move(self.relative())), other))
    }

    pub fn peak(&self, until: Fraction) -> Peak {
        match &self.other {
            PassedShape::Whole(other) => {
                let at = deepest_offset(self.body, self.relative(), *other, until);
                let other_step = at.of_move(self.other_step);
                let body = self.body.moved(at.of_move(self.relative()) + other_step);
                Peak::of(body, other.moved(other_step))
            }
            PassedShape::Pieces(cuts) => {
                let way = Passing { a: self.body, by: self.body_step, cuts, step: self.other_step };
                let (body, parts) = way.at(way.deepest(until));
                Peak::of_pieces(body, parts)
            }
        }
    }

    /// When more than this percentage of the body is first covered, if that is before `deadline`.
    pub fn covering(&self, percent: Fixed, deadline: Fraction) -> Option<Fraction> {
        let entry = self.entry().filter(|entry| *entry < deadline)?;
        if percent.is_zero() {
            return Some(entry);
        }
        let covered_by = |until| self.peak(until).exceeds(percent);
        covered_by(deadline).then(|| {
            let (mut safe, mut covered) = (-1, TICK);
            while covered - safe > 1 {
                let middle = (safe + covered) / 2;
                let reached = covered_by(Fraction::new(middle, TICK).min(deadline));
                *(if reached { &mut covered } else { &mut safe }) = middle;
            }
            Fraction::new(covered, TICK).min(deadline)
        })
    }
}

impl Peak {
    pub fn of(body: Rect, other: Rect) -> Self {
        Self { body, other, area: body.shared_area(other) }
    }

    /// For the pieces of one thing that a body at the seam meets.
    pub fn of_pieces(body: Rect, pieces: impl Iterator<Item = Rect> + Clone) -> Self {
        let largest = pieces.clone().max_by_key(|it| (body.shared_area(*it), it.w, it.x));
        let area = Rect::at(Vec2::ZERO, covered_size(body, pieces)).exact_area();
        Self { body, other: largest.unwrap_or(Rect::at(body.corner(), Vec2::ZERO)), area }
    }

    /// Whether more than this percentage of the body is covered, compared exactly.
    pub fn exceeds(&self, percent: Fixed) -> bool {
        self.area * 100_000_000 > self.body.exact_area() * i128::from(percent.millionths())
    }

    pub fn percent(&self) -> f64 {
        self.area as f64 * 100.0 / self.body.exact_area() as f64
    }
}
