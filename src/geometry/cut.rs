//! A rectangle of which only the part between two upright lines counts.

use super::sweep::crossing;
use super::{Axis, Fixed, Fraction, Rect, Vec2};

/// The lines stay where they are while the rectangle moves, so its part may grow, shrink or vanish.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    pub whole: Rect,
    pub left: Fixed,
    pub right: Fixed,
}

/// How a moving box comes to overlap the part of a [`Cut`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub at: Fraction,
    /// The axis across the faces that meet, and the box's move along it as the face sees it. No
    /// faces meet if the part is within the box already, or appears there.
    pub approach: Option<(Axis, Fixed)>,
}

impl Cut {
    /// With lines that a move of `by` does not take it past.
    pub fn nowhere(whole: Rect, by: Vec2) -> Self {
        let range = whole.swept(by);
        Self { whole, left: range.x, right: range.right() }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { whole: self.whole.moved(by), ..self }
    }

    /// What lies between the lines.
    pub fn part(self) -> Option<Rect> {
        self.whole.intersection(self.window())
    }

    fn window(self) -> Rect {
        Rect { x: self.left, w: self.right - self.left, ..self.whole }
    }

    /// How far the part's right or left face moves when the whole starts a move of `step`.
    pub fn face_step(self, right_face: bool, step: Fixed) -> Fixed {
        let (past, outwards) = match right_face {
            true => (self.whole.right() - self.right, step),
            false => (self.left - self.whole.x, -step),
        };
        if (past, outwards) > (Fixed::ZERO, Fixed::ZERO) { Fixed::ZERO } else { step }
    }

    /// The point within a move of `step` at which the leading face reaches its line, and stops.
    pub fn face_stops(self, step: Fixed) -> Option<Fraction> {
        let way = match step > Fixed::ZERO {
            true => self.right - self.whole.right(),
            false => self.whole.x - self.left,
        };
        (Fixed::ZERO < way && way < step.abs()).then(|| Fraction::ratio(way, step.abs()))
    }

    /// Whether and how `a` comes to overlap the part, while it moves `by` and the whole by `step`.
    pub fn sweep(self, a: Rect, by: Vec2, step: Vec2) -> Option<Entry> {
        // Three spans share a length when each two of them do. Of a tie, the last counts.
        let conditions = [
            (self.whole, step, self.window(), Axis::X, false),
            (a, by, self.window(), Axis::X, true),
            (a, by - step, self.whole, Axis::X, true),
            (a, by - step, self.whole, Axis::Y, true),
        ];
        let (mut entry, mut exit) = (Entry { at: Fraction::ZERO, approach: None }, Fraction::ONE);
        for (a, by, b, axis, has_faces) in conditions {
            match crossing(a, by, b, axis) {
                Some((at, until)) => {
                    if at >= entry.at {
                        entry = Entry { at, approach: has_faces.then_some((axis, by.on(axis))) };
                    }
                    exit = exit.min(until);
                }
                None if a.shares(b, axis) => {}
                None => return None,
            }
        }
        (entry.at < exit).then_some(entry)
    }
}

/// The width and the height of what the pieces cover of `a`. They must all span the same heights.
pub fn covered_size(a: Rect, pieces: impl Iterator<Item = Rect>) -> Vec2 {
    let mut shared: Vec<_> = pieces.filter(|piece| piece.shares(a, Axis::X)).collect();
    shared.sort_unstable_by_key(|piece| piece.x);
    let (mut size, mut reached) = (Vec2::ZERO, a.x);
    for piece in shared {
        let end = piece.right().min(a.right()).max(reached);
        size.x += end - piece.x.max(reached).min(end);
        (size.y, reached) = (a.shared_length(piece, Axis::Y).max(Fixed::ZERO), end);
    }
    size
}

/// A box that moves `by` past several cuts of one rectangle, which all move by `step`.
#[derive(Clone, Copy)]
pub struct Passing<'a> {
    pub a: Rect,
    pub by: Vec2,
    pub cuts: &'a [Cut],
    pub step: Vec2,
}

impl Passing<'_> {
    /// The box and the parts at that point of the move.
    pub fn at(self, at: Fraction) -> (Rect, impl Iterator<Item = Rect> + Clone) {
        let step = at.of_move(self.step);
        let parts = self.cuts.iter().filter_map(move |cut| cut.moved(step).part());
        (self.a.moved(at.of_move(self.by - self.step) + step), parts)
    }

    fn covered(self, at: Fraction) -> Vec2 {
        let (a, parts) = self.at(at);
        // The height counts even where no part shows, or it would not change evenly.
        let wholes = self.cuts.iter().map(|cut| cut.whole.moved(at.of_move(self.step)));
        let height = wholes.take(1).map(|whole| a.shared_length(whole, Axis::Y));
        Vec2 { y: height.fold(Fixed::ZERO, Fixed::max), ..covered_size(a, parts) }
    }

    /// The point of the move, up to `until`, at which the parts together cover the most of the box.
    pub fn deepest(self, until: Fraction) -> Fraction {
        let mut bends = vec![Fraction::ZERO, until];
        bends.extend(self.edges_meet().filter(|&at| Fraction::ZERO < at && at < until));
        bends.sort_unstable();
        bends.dedup();
        // Between two bends the covered width and height change evenly. So their product peaks at
        // a bend, or midway between where each of them would be zero.
        let vertices = bends.windows(2).filter_map(|ends| {
            let [from, to] = [ends[0], ends[1]].map(|at| self.covered(at));
            let zero = |axis| Fraction::ratio(from.on(axis), (from - to).on(axis));
            let are_opposed = (from - to).x.signum() * (from - to).y.signum() < 0;
            are_opposed.then(|| zero(Axis::X).midway(zero(Axis::Y)).between(ends[0], ends[1]))
        });
        let area = |at| Rect::at(Vec2::ZERO, self.covered(at)).exact_area();
        (bends.iter().copied().chain(vertices.filter(|&at| at < until)))
            .max_by_key(|&at| (area(at), std::cmp::Reverse(at)))
            .unwrap_or(until)
    }

    /// Each point at which two parallel edges or lines pass each other, within the move or not.
    fn edges_meet(self) -> impl Iterator<Item = Fraction> {
        let edges = |rect: Rect, axis| [rect.low(axis), rect.high(axis)];
        Axis::BOTH.into_iter().flat_map(move |axis| {
            let of_box = edges(self.a, axis).to_vec();
            let of_wholes: Vec<_> = self.cuts.iter().flat_map(|it| edges(it.whole, axis)).collect();
            let lines = self.cuts.iter().filter(|_| axis == Axis::X);
            let lines: Vec<_> = lines.flat_map(|it| [it.left, it.right]).collect();
            let (by, step) = (self.by.on(axis), self.step.on(axis));
            let pairs = [
                (&of_box, &of_wholes, by - step),
                (&of_box, &lines, by),
                (&of_wholes, &lines, step),
            ];
            let mut all = Vec::new();
            for (moving, still, by) in pairs.into_iter().filter(|(.., by)| !by.is_zero()) {
                for &edge in moving {
                    all.extend(still.iter().map(|&other| Fraction::ratio(other - edge, by)));
                }
            }
            all
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, small_rect};

    fn small_move() -> impl Strategy<Value = Vec2> {
        (-40..40, -40..40).prop_map(|(x, y)| Vec2::new(x, y))
    }

    #[test]
    fn what_two_pieces_both_cover_counts_once() {
        let pieces = [Rect::new(8, 0, 9, 2), Rect::new(-5, 0, 9, 2), Rect::new(1, 0, 4, 2)];
        assert_eq!(covered_size(Rect::new(0, 0, 10, 10), pieces.into_iter()), Vec2::new(7, 2));
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn agrees_with_small_steps(
            (a, whole) in (small_rect(), small_rect()),
            (by, step) in (small_move(), small_move()),
            copies in vec((-20..20, small_rect()), 1..4),
        ) {
            let cut = |&(shift, lines): &(i32, Rect)| {
                Cut { whole: whole.moved(Vec2::new(shift, 0)), left: lines.x, right: lines.right() }
            };
            let cuts: Vec<_> = copies.iter().map(cut).collect();
            let passing = Passing { a, by, cuts: &cuts, step };
            let area_at = |at| Rect::at(Vec2::ZERO, passing.covered(at)).exact_area();
            let first = cuts.iter().filter_map(|cut| Some(cut.sweep(a, by, step)?.at)).min();
            let sliver = 2 * i128::from((a.w + a.h).millionths());
            let peak = area_at(passing.deepest(Fraction::ONE));
            prop_assert_eq!(first.is_some(), peak > sliver);
            for at in (0..=100).map(|step| Fraction::new(step, 100)) {
                prop_assert!(area_at(at) == 0 || first.is_some_and(|first| first <= at));
                prop_assert!(area_at(at) <= peak + sliver);
            }
        }
    }
}
