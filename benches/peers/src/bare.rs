//! The least that a platformer can do: one box, moved one axis at a time over a grid of tiles.

use cholla::{Buttons, Kind, Level};

use crate::Engine;
use crate::scenes::SIDE;

/// In millionths of a unit, as every length here.
const CELL: i64 = SIDE as i64 * 1_000_000;

pub struct Runner {
    /// For each column, a bit for each row that holds a tile.
    columns: Vec<u64>,
    /// From the corner of the level's bounds.
    corner: [i64; 2],
    origin: [i64; 2],
    size: [i64; 2],
    /// Speeds are lengths a tick.
    velocity: [i64; 2],
    gravity: i64,
    jump_speed: i64,
    grounded: bool,
    held: Buttons,
}

impl Runner {
    pub fn new(level: &Level) -> Self {
        let (settings, rect) = (&level.settings, level.objects[0].rect);
        let (bounds, rate) = (settings.bounds, i64::from(settings.physics.tick_rate));
        let pair = |pair: cholla::Vec2| [pair.x.millionths(), pair.y.millionths()];
        let mut columns = vec![0; (bounds.w.millionths() / CELL) as usize];
        for tile in level.objects.iter().filter(|object| object.kind == Kind::Solid) {
            let [x, y] = pair(tile.rect.corner() - bounds.corner());
            columns[(x / CELL) as usize] |= 1 << (y / CELL);
        }
        Self {
            columns,
            corner: pair(rect.corner() - bounds.corner()),
            origin: pair(bounds.corner()),
            size: pair(rect.size()),
            velocity: [settings.movement.run_speed.millionths() / rate, 0],
            gravity: settings.physics.gravity.millionths() / (rate * rate),
            jump_speed: settings.movement.jump_speed.millionths() / rate,
            grounded: true,
            held: Buttons::NONE,
        }
    }

    /// Moves along one axis as far as the first tile, and says whether there was one.
    fn sweep(&mut self, axis: usize, by: i64) -> bool {
        let across = 1 - axis;
        let lanes =
            self.corner[across] / CELL..=(self.corner[across] + self.size[across] - 1) / CELL;
        let edge = self.corner[axis] + if by > 0 { self.size[axis] - 1 } else { 0 };
        let mut cell = edge / CELL;
        while cell != (edge + by) / CELL {
            cell += by.signum();
            let mut cells =
                lanes.clone().map(|lane| if axis == 0 { [cell, lane] } else { [lane, cell] });
            if cells.any(|[column, row]| self.columns[column as usize] >> row & 1 == 1) {
                self.corner[axis] = cell * CELL + if by > 0 { -self.size[axis] } else { CELL };
                return true;
            }
        }
        self.corner[axis] += by;
        false
    }
}

impl Engine for Runner {
    fn step(&mut self, held: Buttons) {
        let before = std::mem::replace(&mut self.held, held);
        if self.grounded {
            let jumps = held.contains(Buttons::JUMP) && !before.contains(Buttons::JUMP);
            self.velocity[1] = if jumps { self.jump_speed } else { 0 };
        }
        let rise = self.velocity[1] - self.gravity / 2;
        self.velocity[1] -= self.gravity;
        self.sweep(0, self.velocity[0]);
        self.grounded = self.sweep(1, rise) && rise < 0;
    }

    fn reach(&self) -> [f32; 2] {
        [0, 1].map(|axis| (self.origin[axis] + self.corner[axis] + self.size[axis]) as f32 / 1e6)
    }
}
