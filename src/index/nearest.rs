//! Lists the entries of an index by their distance from a point.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{FANOUT, Index};
use crate::geometry::{Rect, Vec2};

/// It opens a group only once that is the nearest thing left.
pub struct Nearest<'a> {
    index: &'a Index,
    point: [i64; 2],
    queue: BinaryHeap<Reverse<OpenGroup>>,
}

/// The nearest box of an open group. It stands for the rest, most of which are never needed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenGroup {
    distance_squared: i128,
    tier: usize,
    slot: u32,
    /// A bit for each box of the group that has had its turn, this one included.
    taken: u32,
}

impl Index {
    pub fn nearest(&self, point: Vec2) -> Nearest<'_> {
        let point = [point.x.millionths(), point.y.millionths()];
        let queue = BinaryHeap::with_capacity(4 * FANOUT);
        let mut nearest = Nearest { index: self, point, queue };
        nearest.queue_next(self.tiers.len() - 1, 0, 0);
        nearest
    }
}

impl Nearest<'_> {
    /// The nearest entry not yet listed, unless its squared distance in millionths is over `limit`.
    pub fn next_within(&mut self, limit: i128) -> Option<(u32, Rect)> {
        while self.queue.peek()?.0.distance_squared <= limit {
            let Reverse(OpenGroup { tier, slot, taken, .. }) = self.queue.pop()?;
            let slot = slot as usize;
            self.queue_next(tier, slot - slot % FANOUT, taken);
            match tier.checked_sub(1) {
                Some(below) => self.queue_next(below, slot * FANOUT, 0),
                None => return Some((self.index.keys[slot], self.index.tiers[0].get(slot).rect())),
            }
        }
        None
    }

    /// Queues the nearest box that is not `taken` of the group at `first`.
    fn queue_next(&mut self, tier: usize, first: usize, taken: u32) {
        let (boxes, mut nearest) = (&self.index.tiers[tier], (i128::MAX, FANOUT));
        for place in (0..FANOUT).filter(|place| taken & 1 << place == 0) {
            let bounds = boxes.get(first + place);
            if !bounds.is_empty() {
                let gap = |axis: usize| {
                    let point = self.point[axis];
                    (bounds.low(axis) - point).max(point - bounds.high(axis)).max(0)
                };
                let distance_squared = i128::from(gap(0)).pow(2) + i128::from(gap(1)).pow(2);
                if distance_squared < nearest.0 {
                    nearest = (distance_squared, place);
                }
            }
        }
        if let (distance_squared, place @ ..FANOUT) = nearest {
            let (slot, taken) = ((first + place) as u32, taken | 1 << place);
            self.queue.push(Reverse(OpenGroup { distance_squared, tier, slot, taken }));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::Fixed;
    use crate::testing::{seeded, small_rect};

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn lists_what_sorting_lists(rects in vec(small_rect(), 0..100), x in -60..60, y in -60..60) {
            let (point, limit) = (Vec2::new(x, y), Vec2::new(40, 0).length_squared());
            let distance = |rect: Rect| {
                let nearest = point.zip(rect.corner(), Fixed::max).zip(rect.far_corner(), Fixed::min);
                (nearest - point).length_squared()
            };
            let index: Index = (0..).zip(rects.iter().copied()).collect();
            let mut nearest = index.nearest(point);
            let found = std::iter::from_fn(|| nearest.next_within(limit));
            let found: Vec<_> = found.map(|(key, _)| distance(rects[key as usize])).collect();
            let mut expected: Vec<_> = rects.iter().map(|it| distance(*it)).filter(|it| *it <= limit).collect();
            expected.sort_unstable();
            prop_assert_eq!(found, expected);
        }
    }
}
