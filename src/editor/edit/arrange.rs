//! Aligning, distributing and mirroring the selection.

use super::Edit;
use crate::geometry::{Axis, Fixed, Rect, Vec2};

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
    pub(super) fn align(&mut self, axis: Axis, edge: Edge) {
        let Some(line) = self.summary().bounds.map(|bounds| edge.of(bounds, axis)) else {
            return;
        };
        self.change_objects("Align", |object| {
            object.shift(Vec2::along(axis, line - edge.of(object.rect, axis)))
        });
    }

    /// Makes the gaps equal, between the first and the last object.
    pub(super) fn distribute(&mut self, axis: Axis) {
        let mut row: Vec<_> =
            self.selected().map(|object| (object.rect, object.id.clone())).collect();
        row.sort_by_key(|(rect, _)| rect.center().on(axis));
        let [(first, _), .., (last, _)] = row[..] else { return };
        let room = row
            .iter()
            .fold(last.high(axis) - first.low(axis), |room, (rect, _)| room - rect.size().on(axis));
        let (gaps, mut filled) = (row.len() as i64 - 1, first.low(axis));
        let places = (0..).zip(row).map(|(index, (rect, id))| {
            let place = filled + room.scaled(index, gaps);
            filled += rect.size().on(axis);
            (id, place)
        });
        let places: std::collections::HashMap<_, _> = places.collect();
        self.change_objects("Distribute", |object| {
            object.shift(Vec2::along(axis, places[&object.id] - object.rect.low(axis)));
        });
    }

    /// Paths, velocities and drives are mirrored too.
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
        });
    }
}
