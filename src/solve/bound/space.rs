//! Where the player's corner may be, cut into rectangular cells.
//!
//! Positions are whole millionths, and rectangles here include their edges. So a shaft that the
//! player fits exactly is a cell with no width.

use std::collections::BTreeSet;

use super::allowance::{Allowance, Halt};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::index::Index;

pub const HAIR: Fixed = Fixed::from_millionths(1);

/// A way from one cell into another. A cell reaches up and down as far as there is room, so all
/// doors are upright.
#[derive(Clone, Copy, Debug)]
pub struct Door {
    pub into: usize,
    /// Its x on this side and on the other. They are far apart where the level wraps.
    pub near_x: Fixed,
    pub far_x: Fixed,
    /// Its lower end.
    pub sill: Fixed,
}

pub struct Cell {
    pub rect: Rect,
    /// Its doors, within the space's.
    pub doors: Vec<usize>,
    /// Whether wrapping from here might put the player inside something, or past it.
    pub wraps_badly: bool,
}

#[derive(Default)]
pub struct Space {
    pub cells: Vec<Cell>,
    pub doors: Vec<Door>,
    pub index: Index,
}

impl Space {
    /// What the obstacles leave of `universe`, by a sweep from left to right.
    pub(super) async fn new(
        universe: Rect,
        obstacles: &[Rect],
        allowance: &mut Allowance<'_>,
    ) -> Result<Self, Halt> {
        allowance.spend(obstacles.len() * 4).await?;
        let inside = obstacles.iter().enumerate().filter(|(_, it)| it.touches(universe));
        let mut edges: Vec<_> = inside
            .flat_map(|(index, it)| {
                [it.x.max(universe.x), it.right() + HAIR].map(|x| (x, Some(index)))
            })
            .filter(|(x, _)| *x <= universe.right())
            .chain([(universe.x, None)])
            .collect();
        edges.sort_unstable();

        let (mut space, mut crossed, mut open) = (Self::default(), BTreeSet::new(), Vec::new());
        for column in edges.chunk_by(|a, b| a.0 == b.0) {
            for index in column.iter().filter_map(|(_, index)| *index) {
                let entry = (obstacles[index].y, obstacles[index].top(), index);
                if !crossed.remove(&entry) {
                    crossed.insert(entry);
                }
            }
            allowance.spend(1 + crossed.len() / 8).await?;
            let x = column[0].0;
            let blocked = crossed.iter().map(|&(bottom, top, _)| (bottom, top));
            let spans = free_spans(Rect { x, w: universe.right() - x, ..universe }, blocked);
            open = space.continue_cells(&open, x, &spans);
        }
        space.index = (0..).zip(&space.cells).map(|(key, cell)| (key, cell.rect)).collect();
        Ok(space)
    }

    /// Lets each open cell go on if one of the spans has its very bottom and top. The others end,
    /// with doors into the new cells. Both lists go upwards.
    fn continue_cells(&mut self, open: &[usize], x: Fixed, spans: &[Rect]) -> Vec<usize> {
        let (mut next, mut lowest) = (Vec::with_capacity(spans.len()), 0);
        let mut goes_on = vec![false; open.len()];
        for &span in spans {
            lowest += open[lowest..].partition_point(|&cell| self.cells[cell].rect.top() < span.y);
            let same = |&&cell: &&usize| {
                (self.cells[cell].rect.y, self.cells[cell].rect.h) == (span.y, span.h)
            };
            if let Some(&cell) = open.get(lowest).filter(same) {
                goes_on[lowest] = true;
                next.push(cell);
                continue;
            }
            let new = self.cells.len();
            self.cells.push(Cell { rect: span, doors: Vec::new(), wraps_badly: false });
            next.push(new);
            for &old in &open[lowest..] {
                if self.cells[old].rect.y > span.top() {
                    break;
                }
                self.connect(old, new, x - HAIR, x);
                self.connect(new, old, x, x - HAIR);
            }
        }
        for (&cell, _) in open.iter().zip(goes_on).filter(|(_, goes_on)| !goes_on) {
            self.cells[cell].rect.w = x - HAIR - self.cells[cell].rect.x;
        }
        next
    }

    fn connect(&mut self, from: usize, into: usize, near_x: Fixed, far_x: Fixed) {
        let sill = self.cells[from].rect.y.max(self.cells[into].rect.y);
        self.cells[from].doors.push(self.doors.len());
        self.doors.push(Door { into, near_x, far_x, sill });
    }

    /// Joins the two x at which the player wraps. `step` is its longest move in a tick.
    pub fn join_sides(&mut self, sides: [Fixed; 2], step: Fixed) {
        let Some(all) = self.index.extent() else { return };
        let [left, right] = sides.map(|x| {
            let strip = Rect { x, w: Fixed::ZERO, ..all }.grown(Vec2::new(step, 0));
            let spans_strip =
                |cell: usize| self.cells[cell].rect.shared_length(strip, Axis::X) == strip.w;
            let cells = self.cells_at(Rect { x, w: Fixed::ZERO, ..all });
            cells.into_iter().map(|cell| (cell, x, spans_strip(cell))).collect::<Vec<_>>()
        });
        for (exits, entries) in [(&left, &right), (&right, &left)] {
            for &(exit, near_x, is_clear) in exits {
                let (from, mut fits) = (self.cells[exit].rect, false);
                for &(entry, far_x, is_clear) in entries {
                    let shared = from.shared_length(self.cells[entry].rect, Axis::Y);
                    fits |= is_clear && shared == from.h;
                    if shared >= Fixed::ZERO {
                        self.connect(exit, entry, near_x, far_x);
                    }
                }
                self.cells[exit].wraps_badly |= !(is_clear && fits);
            }
        }
    }

    /// The cells that touch `area`, in order.
    pub fn cells_at(&self, area: Rect) -> Vec<usize> {
        let mut cells = Vec::new();
        self.index.near(area, |cell, _| cells.push(cell as usize));
        cells.sort_unstable();
        cells
    }
}

/// The parts of `column` between the blocked spans of y, which come sorted.
fn free_spans(column: Rect, blocked: impl Iterator<Item = (Fixed, Fixed)>) -> Vec<Rect> {
    let (mut spans, mut y) = (Vec::new(), column.y);
    for (bottom, top) in blocked.chain([(column.top() + HAIR, column.top())]) {
        if bottom > y {
            spans.push(Rect { y, h: bottom - HAIR - y, ..column });
        }
        y = y.max(top + HAIR);
    }
    spans
}
