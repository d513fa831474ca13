//! Covering an area with few rectangles.

use std::collections::BTreeMap;

use super::{Fixed, Rect};

/// About how many edges one call of [`Covering::advance`] deals with.
const EDGES_AT_ONCE: usize = 4096;
/// A hole outweighs any number of rectangles on it, each of which weighs 1.
const HOLE_WEIGHT: i64 = -(1 << 32);

/// Few rectangles that do not overlap, and cover exactly what `filled` covers and `holes` do not.
#[cfg(any(test, feature = "formats"))]
pub fn cover(filled: &[Rect], holes: &[Rect]) -> Vec<Rect> {
    Covering::new(filled, holes).finish()
}

/// The work of `cover`, for those who must pause in it.
pub struct Covering<'a> {
    /// What the sweeps have not been given yet.
    filled: &'a [Rect],
    holes: &'a [Rect],
    in_rows: RowSweep,
    /// With the axes swapped.
    in_columns: RowSweep,
}

impl<'a> Covering<'a> {
    pub fn new(filled: &'a [Rect], holes: &'a [Rect]) -> Self {
        Self { filled, holes, in_rows: RowSweep::default(), in_columns: RowSweep::default() }
    }

    /// Does a little of the work. Says whether any is left.
    pub fn advance(&mut self) -> bool {
        for (rest, weight) in [(&mut self.filled, 1), (&mut self.holes, HOLE_WEIGHT)] {
            let batch;
            (batch, *rest) = rest.split_at(rest.len().min(EDGES_AT_ONCE / 4));
            for &rect in batch {
                self.in_rows.add(rect, weight);
                self.in_columns.add(flipped(rect), weight);
            }
            if !rest.is_empty() {
                return true;
            }
        }
        self.in_rows.advance() || self.in_columns.advance()
    }

    /// Does whatever work is left.
    pub fn finish(mut self) -> Vec<Rect> {
        while self.advance() {}
        let (in_rows, in_columns) = (self.in_rows.done, self.in_columns.done);
        if in_columns.len() < in_rows.len() {
            in_columns.into_iter().map(flipped).collect()
        } else {
            in_rows
        }
    }
}

fn flipped(rect: Rect) -> Rect {
    Rect { x: rect.y, y: rect.x, w: rect.h, h: rect.w }
}

/// Sweeps upwards. A rectangle grows for as long as the rows have a run with its very edges.
#[derive(Default)]
struct RowSweep {
    /// By their y, the edges still to come: their two ends, and the weight that they add above.
    edges: BTreeMap<Fixed, Vec<([Fixed; 2], i64)>>,
    /// By how much the weight changes at each x of the current row.
    steps: BTreeMap<Fixed, i64>,
    /// The ends and the bottom of each unfinished rectangle, from left to right.
    growing: Vec<([Fixed; 2], Fixed)>,
    done: Vec<Rect>,
}

impl RowSweep {
    fn add(&mut self, rect: Rect, weight: i64) {
        for (y, weight) in [(rect.y, weight), (rect.top(), -weight)] {
            self.edges.entry(y).or_default().push(([rect.x, rect.right()], weight));
        }
    }

    /// Says whether any edges are left.
    fn advance(&mut self) -> bool {
        let mut work = 0;
        while work < EDGES_AT_ONCE
            && let Some(mut row) = self.edges.first_entry()
        {
            let kept = row.get().len().saturating_sub(EDGES_AT_ONCE);
            for ([left, right], weight) in row.get_mut().drain(kept..) {
                *self.steps.entry(left).or_default() += weight;
                *self.steps.entry(right).or_default() -= weight;
                work += 1;
            }
            if kept == 0 {
                let (y, _) = row.remove_entry();
                work += self.steps.len();
                self.start_row(y);
            }
        }
        !self.edges.is_empty()
    }

    /// Lets each rectangle grow past `y` or end there, and starts those that are new.
    fn start_row(&mut self, y: Fixed) {
        self.steps.retain(|_, step| *step != 0);
        let room = Vec::with_capacity(self.steps.len() / 2);
        let mut below = std::mem::replace(&mut self.growing, room).into_iter().peekable();
        let ended = |([x, right], bottom): ([Fixed; 2], Fixed)| Rect {
            x,
            y: bottom,
            w: right - x,
            h: y - bottom,
        };
        let (mut depth, mut left) = (0, None);
        for (&x, step) in &self.steps {
            depth += step;
            if depth > 0 {
                left.get_or_insert(x);
            } else if let Some(left) = left.take() {
                let run = [left, x];
                while let Some(passed) = below.next_if(|(ends, _)| *ends < run) {
                    self.done.push(ended(passed));
                }
                self.growing.push(below.next_if(|(ends, _)| *ends == run).unwrap_or((run, y)));
            }
        }
        self.done.extend(below.map(ended));
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, small_rect};

    #[test]
    fn a_block_of_cells_becomes_one_rectangle() {
        let cells: Vec<_> = (0..12).map(|n| Rect::new(n % 4, n / 4, 1, 1)).collect();
        assert_eq!(cover(&cells, &[]), [Rect::new(0, 0, 4, 3)]);
    }

    #[test]
    fn a_large_area_is_covered_a_little_at_a_time_whatever_its_shape() {
        for (columns, rows) in [(200, 200), (40_000, 1), (1, 40_000)] {
            let cell = |n| Rect::new(n % columns, n / columns, 1, 1);
            let cells: Vec<_> = (0..columns * rows).map(cell).collect();
            let mut covering = Covering::new(&cells, &[]);
            let calls = std::iter::repeat_with(|| covering.advance()).take_while(|more| *more);
            // Each cell has four edges, which are filed and then swept.
            assert!(calls.count() + 4 >= 2 * 4 * cells.len() / EDGES_AT_ONCE);
            assert_eq!(covering.finish(), [Rect::new(0, 0, columns, rows)]);
        }
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn covers_exactly_the_same_area_once(filled in vec(small_rect(), 0..8), holes in vec(small_rect(), 0..3)) {
            let merged = cover(&filled, &holes);
            for cell in (0..60 * 60).map(|n| Rect::new(n % 60 - 20, n / 60 - 20, 1, 1)) {
                let count = |rects: &[Rect]| rects.iter().filter(|rect| rect.overlaps(cell)).count();
                prop_assert_eq!(count(&merged), usize::from(count(&filled) > 0 && count(&holes) == 0));
            }
        }
    }
}
