//! Aligning, distributing and mirroring the selection.

use std::collections::HashMap;

use super::Edit;
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::level::field::{Field, Value};
use crate::level::{Kind, Object, Rises};
use crate::sim::Key;
use crate::sim::rules::walks;

/// A place along one axis of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Low,
    Middle,
    High,
}

impl Edge {
    pub const ALL: [Self; 3] = [Self::Low, Self::Middle, Self::High];

    pub fn of(self, rect: Rect, axis: Axis) -> Fixed {
        match self {
            Self::Low => rect.low(axis),
            Self::Middle => rect.center().on(axis),
            Self::High => rect.high(axis),
        }
    }
}

impl Edit<'_> {
    /// What is arranged as one, with the box around it: each group, and each object in none. Within
    /// one group, its members are arranged.
    fn pieces(&self) -> Vec<(Rect, Vec<Key>)> {
        let first = self.selected().next().map(|object| &object.group);
        let is_one_group = self.selected().all(|object| Some(&object.group) == first);
        let (mut pieces, mut places) = (Vec::<(Rect, Vec<Key>)>::new(), HashMap::new());
        for key in self.selection().iter() {
            let Object { rect, group, .. } = self.world().at(key);
            let place = match is_one_group || group.is_empty() {
                true => pieces.len(),
                false => *places.entry(group).or_insert(pieces.len()),
            };
            match pieces.get_mut(place) {
                Some((bounds, keys)) => {
                    *bounds = bounds.union(*rect);
                    keys.push(key);
                }
                None => pieces.push((*rect, vec![key])),
            }
        }
        pieces
    }

    /// Moves each piece along the axis, by as much as `shift` says for its box.
    fn shift_pieces(
        &mut self,
        label: &str,
        axis: Axis,
        pieces: Vec<(Rect, Vec<Key>)>,
        mut shift: impl FnMut(Rect) -> Fixed,
    ) {
        let mut moved = Vec::new();
        for (bounds, keys) in pieces {
            let by = Vec2::along(axis, shift(bounds));
            for key in keys {
                let mut object = self.world().at(key).clone();
                object.shift(by);
                moved.push((key, Some(object)));
            }
        }
        moved.sort_unstable_by_key(|(key, _)| *key);
        self.step(label, |edit| edit.put(moved));
    }

    pub(super) fn align(&mut self, axis: Axis, edge: Edge) {
        let Some(line) = self.summary().bounds.map(|bounds| edge.of(bounds, axis)) else {
            return;
        };
        self.shift_pieces("Align", axis, self.pieces(), |rect| line - edge.of(rect, axis));
    }

    /// Makes the gaps equal, between the first and the last piece.
    pub(super) fn distribute(&mut self, axis: Axis) {
        let mut row = self.pieces();
        row.sort_by_key(|(rect, _)| rect.center().on(axis));
        let [(first, _), .., (last, _)] = row[..] else { return };
        let room = row
            .iter()
            .fold(last.high(axis) - first.low(axis), |room, (rect, _)| room - rect.size().on(axis));
        let (gaps, mut index, mut filled) = (row.len() as i64 - 1, 0, first.low(axis));
        self.shift_pieces("Distribute", axis, row, |rect| {
            let place = filled + room.scaled(index, gaps);
            (index, filled) = (index + 1, filled + rect.size().on(axis));
            place - rect.low(axis)
        });
    }

    /// Paths, velocities, drives, walks, belts and winds are mirrored too.
    pub(super) fn mirror(&mut self, axis: Axis) {
        let Some(both_edges) = self.summary().bounds.map(|it| it.low(axis) + it.high(axis)) else {
            return;
        };
        self.change_objects("Mirror", |object| {
            let size = object.rect.size();
            let mirror = |corner: &mut Vec2| {
                *corner.on_mut(axis) = both_edges - corner.on(axis) - size.on(axis)
            };
            let mut corner = object.rect.corner();
            mirror(&mut corner);
            object.rect = Rect::at(corner, size);
            object.path.iter_mut().flat_map(|path| &mut path.points).for_each(mirror);
            *object.velocity.on_mut(axis) = -object.velocity.on(axis);
            object.drive = object.drive.map(|drive| if axis == Axis::X { -drive } else { drive });
            if axis == Axis::X && walks(object) {
                Field::Walk.set(object, Value::Number(-object.logic_or_default().walk));
            }
            mirror_terrain(object, axis);
        });
    }
}

/// A slope cannot hang, so on either axis it gets the mirrored diagonal and stays below it.
fn mirror_terrain(object: &mut Object, axis: Axis) {
    let mut terrain = object.terrain_or_default().clone();
    if object.kind == Kind::Slope {
        terrain.rises = if terrain.rises == Rises::Right { Rises::Left } else { Rises::Right };
    }
    if axis == Axis::X {
        terrain.belt = -terrain.belt;
    }
    *terrain.wind.on_mut(axis) = -terrain.wind.on(axis);
    object.terrain = terrain.unless_default();
}
