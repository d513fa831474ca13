//! The cell brush. It paints and erases on the grid, and leaves few rectangles.

use std::collections::{BTreeMap, BTreeSet};

use super::{CanvasView, Modifiers, ToolsMut};
use crate::editor::document::is_generated;
use crate::editor::edit::Objection;
use crate::geometry::{Fixed, Rect, Vec2, cover};
use crate::level::{Kind, Object};
use crate::sim::Key;

/// A stroke across a zoomed-out view may cross millions of cells. It paints this many a move.
const LONGEST_STROKE: i64 = 4096;

pub struct Paint {
    erases: bool,
    bevels: bool,
    last: [i64; 2],
    cells: BTreeSet<[i64; 2]>,
    /// Each object that the stroke has met, as it was before, or `None` if the stroke made it.
    touched: BTreeMap<Key, Option<Object>>,
}

impl Paint {
    pub fn label(&self) -> &'static str {
        match (self.erases, self.bevels) {
            (true, _) => "Erase",
            (false, true) => "Bevel",
            (false, false) => "Paint",
        }
    }
}

impl CanvasView<'_> {
    fn cell_at(&self, at: Vec2) -> [i64; 2] {
        [at.x, at.y].map(|position| {
            position.millionths().div_euclid(self.settings().editor.grid.millionths())
        })
    }

    pub(super) fn cell_rect(&self, [column, row]: [i64; 2]) -> Rect {
        let cell: Fixed = self.settings().editor.grid;
        Rect { x: cell * column, y: cell * row, w: cell, h: cell }
    }

    pub fn cell_under(&self, at: Vec2) -> Rect {
        self.cell_rect(self.cell_at(at))
    }
}

impl ToolsMut<'_> {
    pub(super) fn start_painting(&mut self, at: Vec2, modifiers: Modifiers) -> Paint {
        self.edit.select([]);
        Paint {
            erases: modifiers.shift,
            bevels: !modifiers.shift && (modifiers.alt || self.tools.brush_kind == Kind::Slope),
            last: self.canvas().cell_at(at),
            cells: BTreeSet::new(),
            touched: BTreeMap::new(),
        }
    }

    /// What the brush makes: an object of its kind on the active layer, with nothing else set.
    fn plain(&self, id: crate::Id, rect: Rect) -> Object {
        Object {
            layer: self.edit.active_layer().to_owned(),
            ..Object::new(self.tools.brush_kind, id, rect)
        }
    }

    pub(super) fn drag_to_paint(&mut self, paint: &mut Paint, at: Vec2) -> Result<(), Objection> {
        let (from, to, before) = (paint.last, self.canvas().cell_at(at), paint.cells.len());
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).clamp(1, LONGEST_STROKE);
        let between = |step: i64, axis: usize| {
            from[axis]
                + Fixed::from_millionths(to[axis] - from[axis]).scaled(step, steps).millionths()
        };
        let crossed: Vec<_> =
            (0..=steps).map(|step| [between(step, 0), between(step, 1)]).collect();
        paint.last = to;
        if paint.bevels {
            return self.bevel(&crossed);
        }
        paint.cells.extend(crossed);
        if paint.cells.len() == before {
            return Ok(());
        }
        let stroke = cover(
            &paint.cells.iter().map(|&cell| self.canvas().cell_rect(cell)).collect::<Vec<_>>(),
            &[],
        );
        for &part in &stroke {
            self.edit.world().index().near(part, |key, rect| {
                let object = self.edit.world().at(key);
                let is_affected = match paint.erases {
                    true => {
                        object.kind == self.tools.brush_kind
                            && self.edit.can_pick(object)
                            && object.silhouette().overlaps_rect(part)
                    }
                    false => {
                        is_generated(&object.id, object.kind)
                            && *object == self.plain(object.id.clone(), rect)
                    }
                };
                if is_affected {
                    paint.touched.entry(key).or_insert_with(|| Some(object.clone()));
                }
            });
        }
        let pieces =
            if paint.erases { erased(paint, &stroke) } else { self.painted(paint, &stroke) };
        self.lay_out(paint, pieces)
    }

    /// The stroke merged with the plain objects that it touches, if that gives no more rectangles.
    fn painted(&self, paint: &Paint, stroke: &[Rect]) -> Vec<Fragment> {
        let mut old: Vec<_> =
            paint.touched.iter().filter_map(|(key, it)| Some((*key, it.as_ref()?))).collect();
        let rects: Vec<_> = old.iter().map(|(_, object)| object.rect).collect();
        let (merged, added) = (cover(&[&rects, stroke].concat(), &[]), cover(stroke, &rects));
        let rects = if !added.is_empty() && merged.len() <= rects.len() + added.len() {
            merged
        } else {
            [rects, added].concat()
        };
        // Each rectangle takes the id of the old object that it shares the most with.
        let heir = |rect: Rect| {
            let shares = old
                .iter()
                .map(|(_, object)| (object.rect == rect, object.rect.shared_area(rect)))
                .enumerate();
            match shares.filter(|(_, (_, area))| *area > 0).max_by_key(|(_, share)| *share) {
                Some((index, _)) => {
                    (Some(old[index].0), Object { rect, ..old.swap_remove(index).1.clone() })
                }
                None => (None, self.plain(crate::Id::default(), rect)),
            }
        };
        rects.into_iter().map(heir).collect()
    }

    /// Puts the pieces in the place of all that the stroke has touched, reusing the keys it made.
    fn lay_out(&mut self, paint: &mut Paint, pieces: Vec<Fragment>) -> Result<(), Objection> {
        let mut changes: BTreeMap<_, _> = paint.touched.keys().map(|&key| (key, None)).collect();
        let spare: Vec<_> =
            paint.touched.iter().filter(|(_, it)| it.is_none()).map(|(key, _)| *key).collect();
        let mut keys = spare.into_iter().chain(self.edit.world().next_key()..);
        for (heir, mut object) in pieces {
            let Some(key) = heir.or_else(|| keys.next()) else { continue };
            if heir.is_none() {
                paint.touched.insert(key, None);
                object.id = self.edit.fresh_id(object.kind);
            }
            changes.insert(key, Some(object));
        }
        self.edit.put(changes)
    }
}

/// An object to lay out, with the key of the one that it takes over from.
type Fragment = (Option<Key>, Object);

/// What is left of each object, which keeps its fields. A slope goes whole.
fn erased(paint: &Paint, stroke: &[Rect]) -> Vec<Fragment> {
    let old = paint.touched.iter().filter_map(|(key, object)| Some((*key, object.as_ref()?)));
    let remains = old.filter(|(_, object)| object.kind != Kind::Slope).flat_map(|(key, object)| {
        cover(&[object.rect], stroke).into_iter().enumerate().map(move |(index, rect)| {
            let mut piece = object.clone();
            piece.shift(rect.corner() - object.rect.corner());
            ((index == 0).then_some(key), Object { rect, ..piece })
        })
    });
    remains.collect()
}
