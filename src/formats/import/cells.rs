//! Merging one layer's tiles or cells into few rectangles that cover the same area.

use super::{Builder, ImportError, Naming, THINGS_AT_ONCE};
use crate::geometry::{Covering, Fixed, Rect};
use crate::host::{pause, pause_every};
use crate::level::{Kind, Object};
use crate::limits;

/// At this many, the pieces so far should be merged, to save memory.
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

    /// Adds `rect` and copies of it, `count` in all, each `pitch` to the right of the last. Whoever
    /// adds must [`condense`](Self::condense) the cells once they are crowded.
    pub fn add_row(
        &mut self,
        group: usize,
        rect: Rect,
        pitch: Fixed,
        count: i64,
        into: &Builder<'_>,
    ) -> Result<(), ImportError> {
        if rect.w == pitch && merges(self.groups[group].kind) {
            return self.add(group, Rect { w: pitch * count, ..rect }, into);
        }
        (0..count)
            .try_for_each(|index| self.add(group, Rect { x: rect.x + pitch * index, ..rect }, into))
    }

    fn add(&mut self, group: usize, rect: Rect, into: &Builder<'_>) -> Result<(), ImportError> {
        into.check_range(rect)?;
        let CellGroup { kind, pieces, .. } = &mut self.groups[group];
        if let Some(last) = pieces.last_mut().filter(|_| merges(*kind))
            && (last.right(), last.y, last.h) == (rect.x, rect.y, rect.h)
        {
            last.w += rect.w;
            return Ok(());
        }
        pieces.push(rect);
        self.pieces += 1;
        Ok(())
    }

    pub fn is_crowded(&self) -> bool {
        self.pieces >= MOST_PIECES
    }

    pub async fn finish(mut self, into: &mut Builder<'_>) -> Result<(), ImportError> {
        self.condense(into).await?;
        for CellGroup { kind, tag, mut pieces } in self.groups {
            pieces.sort_unstable_by_key(|rect| (rect.y, rect.x));
            for (index, rect) in pieces.into_iter().enumerate() {
                pause_every(THINGS_AT_ONCE, index).await;
                let (layer, tag) = (self.layer.clone(), tag.clone());
                into.add(Object { layer, tag, ..Object::new(kind, "", rect) }, Naming::ByPlace)?;
            }
        }
        Ok(())
    }

    /// Merges the pieces so far, and makes sure that the level has room for them.
    pub async fn condense(&mut self, into: &Builder<'_>) -> Result<(), ImportError> {
        for CellGroup { kind, pieces, .. } in &mut self.groups {
            *pieces = match kind {
                Kind::Rung => merged_by_rows(pieces).await,
                _ if merges(*kind) => merged(pieces).await,
                _ => continue,
            };
        }
        self.pieces = self.groups.iter().map(|group| group.pieces.len()).sum();
        into.make_room(self.pieces)
    }
}

/// Whether neighbours of that kind are one thing. Two enemies side by side are two.
fn merges(kind: Kind) -> bool {
    match kind {
        Kind::Solid
        | Kind::Ladder
        | Kind::Rung
        | Kind::Cactus
        | Kind::Goal
        | Kind::Marker
        | Kind::Checkpoint
        | Kind::Zone => true,
        Kind::Player | Kind::Crate | Kind::Spawner | Kind::Enemy | Kind::Slope => false,
    }
}

async fn merged(pieces: &[Rect]) -> Vec<Rect> {
    let mut covering = Covering::new(pieces, &[]);
    while covering.advance() {
        pause().await;
    }
    pause().await;
    covering.finish()
}

/// Only a rung's top holds, so one that lies under another must keep its own.
async fn merged_by_rows(pieces: &mut [Rect]) -> Vec<Rect> {
    pieces.sort_unstable_by_key(|rect| (rect.y, rect.h));
    let rows: Vec<_> = pieces.chunk_by(|a, b| (a.y, a.h) == (b.y, b.h)).collect();
    let mut rungs = Vec::new();
    for row in rows {
        rungs.append(&mut merged(row).await);
    }
    rungs
}
