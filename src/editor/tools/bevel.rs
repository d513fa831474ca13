//! The brush's way with slopes: it fills the notches of a staircase.

use std::collections::BTreeSet;

use super::{CanvasView, ToolsMut};
use crate::editor::edit::Objection;
use crate::geometry::{Rect, Vec2, cover};
use crate::level::{Kind, Object, Rises, Terrain};
use crate::scene::Stage;

impl CanvasView<'_> {
    /// The solids and slopes that overlap a cell, stand still and are shown.
    fn ground_in(&self, cell: Rect) -> Vec<&Object> {
        let (stage, mut found) = (Stage { world: self.world(), frame: None }, Vec::new());
        self.world().index().near(cell, |key, rect| {
            let object: &Object = self.world().at(key);
            let is_ground = matches!(object.kind, Kind::Solid | Kind::Slope);
            if is_ground && rect.overlaps(cell) && stage.shows(object) && !object.may_move() {
                found.push(object);
            }
        });
        found
    }

    /// Which way a slope in that cell would rise, if the cell is the notch of a step as high as it.
    fn notch(&self, cell: Rect) -> Option<Rises> {
        let ground = |x: i64, y: i64| {
            let there = cell.moved(Vec2 { x: cell.w * x, y: cell.h * y });
            (there, self.ground_in(there))
        };
        let is_empty = |x, y| ground(x, y).1.is_empty();
        let is_rock = |x, y| {
            let (there, objects) = ground(x, y);
            let solids = objects.iter().filter(|it| it.kind == Kind::Solid);
            cover(&[there], &solids.map(|it| it.rect).collect::<Vec<_>>()).is_empty()
        };
        // The next step's notch may have its slope already.
        let is_step = |x| is_rock(x, 0) && !is_rock(x, 1) && !is_rock(-x, 0);
        let ways = [(1, Rises::Right), (-1, Rises::Left)].into_iter();
        ways.filter(|_| is_empty(0, 0) && is_empty(0, 1) && is_rock(0, -1))
            .find_map(|(x, rises)| is_step(x).then_some(rises))
    }
}

impl ToolsMut<'_> {
    /// Notches beside the cells count too, since a stroke along stairs runs through their corners.
    pub(super) fn bevel(&mut self, cells: &[[i64; 2]]) -> Result<(), Objection> {
        let around = |&[x, y]: &[i64; 2]| (0..9).map(move |it| [x + it % 3 - 1, y + it / 3 - 1]);
        for cell in cells.iter().flat_map(around).collect::<BTreeSet<_>>() {
            let rect = self.canvas().cell_rect(cell);
            let Some(rises) = self.canvas().notch(rect) else { continue };
            let slope = Object {
                layer: self.edit.active_layer().to_owned(),
                terrain: Terrain { rises, ..Terrain::DEFAULT }.unless_default(),
                ..Object::new(Kind::Slope, self.edit.fresh_id(Kind::Slope), rect)
            };
            self.edit.put([(self.edit.world().next_key(), Some(slope))])?;
        }
        Ok(())
    }
}
