//! Merging one layer's tiles or cells into few rectangles that cover the same area.

use super::{Builder, ImportError, Naming};
use crate::geometry::{Fixed, Rect, cover};
use crate::level::{Kind, Object};
use crate::limits;

/// At this many, the pieces so far are merged, to save memory.
const MOST_PIECES: usize = 2 * limits::OBJECTS;

/// The cells of one layer, by what they become.
pub struct Cells {
    layer: String,
    groups: Vec<CellGroup>,
    by_tag: foldhash::HashMap<(Kind, String), usize>,
    /// In all the groups.
    pieces: usize,
}

struct CellGroup {
    kind: Kind,
    tag: String,
    pieces: Vec<Rect>,
}

impl Cells {
    pub fn new(layer: &str) -> Self {
        let (groups, by_tag) = Default::default();
        Self { layer: layer.to_owned(), groups, by_tag, pieces: 0 }
    }

    /// The handle under which cells of this kind are added. Only markers are told apart by tag.
    pub fn group(&mut self, kind: Kind, tag: &str) -> usize {
        let tag = if matches!(kind, Kind::Marker | Kind::Player) { tag } else { "" };
        *self.by_tag.entry((kind, tag.to_owned())).or_insert_with(|| {
            self.groups.push(CellGroup { kind, tag: tag.to_owned(), pieces: Vec::new() });
            self.groups.len() - 1
        })
    }

    /// Adds `rect` and copies of it, `count` in all, each `pitch` to the right of the last.
    pub fn add_row(
        &mut self,
        group: usize,
        rect: Rect,
        pitch: Fixed,
        count: i64,
        into: &Builder<'_>,
    ) -> Result<(), ImportError> {
        if rect.w == pitch && self.groups[group].kind.is_fixture() {
            return self.add(group, Rect { w: pitch * count, ..rect }, into);
        }
        (0..count)
            .try_for_each(|index| self.add(group, Rect { x: rect.x + pitch * index, ..rect }, into))
    }

    fn add(&mut self, group: usize, rect: Rect, into: &Builder<'_>) -> Result<(), ImportError> {
        into.check_range(rect)?;
        let CellGroup { kind, pieces, .. } = &mut self.groups[group];
        if let Some(last) = pieces.last_mut().filter(|_| kind.is_fixture())
            && (last.right(), last.y, last.h) == (rect.x, rect.y, rect.h)
        {
            last.w += rect.w;
            return Ok(());
        }
        pieces.push(rect);
        self.pieces += 1;
        if self.pieces >= MOST_PIECES {
            self.merge();
            into.make_room(self.pieces)?;
        }
        Ok(())
    }

    pub fn finish(mut self, into: &mut Builder<'_>) -> Result<(), ImportError> {
        self.merge();
        into.make_room(self.pieces)?;
        for CellGroup { kind, tag, mut pieces } in self.groups {
            pieces.sort_unstable_by_key(|rect| (rect.y, rect.x));
            for rect in pieces {
                let (layer, tag) = (self.layer.clone(), tag.clone());
                into.add(Object { layer, tag, ..Object::new(kind, "", rect) }, Naming::ByPlace)?;
            }
        }
        Ok(())
    }

    fn merge(&mut self) {
        for CellGroup { kind, pieces, .. } in &mut self.groups {
            *pieces = match kind {
                // Only a rung's top holds, so one that lies under another must keep its own.
                Kind::Rung => {
                    pieces.sort_unstable_by_key(|rect| (rect.y, rect.h));
                    let rows = pieces.chunk_by(|a, b| (a.y, a.h) == (b.y, b.h));
                    rows.flat_map(|row| cover(row, &[])).collect()
                }
                _ if kind.is_fixture() => cover(pieces, &[]),
                _ => continue,
            };
        }
        self.pieces = self.groups.iter().map(|group| group.pieces.len()).sum();
    }
}
