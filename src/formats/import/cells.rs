//! Merging one layer's tiles or cells into few rectangles that cover the same area.

use super::notion::{Likelihood, Notion, Traits};
use super::{Builder, Decision, Filling, ImportError, MapOrigin, Naming, THINGS_AT_ONCE};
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
    is_full: bool,
    by_sort: foldhash::HashMap<CellSort, usize>,
    /// In all the groups.
    pieces: usize,
}

/// All that cells must share to be merged.
#[derive(Clone, PartialEq, Eq, Hash)]
struct CellSort {
    kind: Kind,
    filling: Filling,
    tag: String,
    traits: Traits,
    likelihood: Likelihood,
    is_spring: bool,
}

struct CellGroup {
    sort: CellSort,
    /// That of its first cell.
    decision: Decision,
    merges: bool,
    pieces: Vec<Rect>,
}

impl Cells {
    pub fn new(layer: &str, into: &Builder<'_>) -> Self {
        let (groups, by_sort) = Default::default();
        Self { layer: layer.to_owned(), groups, is_full: into.mapper.is_full, by_sort, pieces: 0 }
    }

    /// The handle under which such cells are added. Only what may be a marker is told apart by tag.
    pub fn group(&mut self, kind: Kind, filling: Filling, decision: Decision, tag: &str) -> usize {
        let has_tag = matches!(kind, Kind::Marker | Kind::Player)
            || kind == Kind::Goal && decision.likelihood >= Likelihood::Hinted;
        let mut traits = decision.traits.without(Traits::MOVES);
        let has_side = traits.has(Traits::BELT) || filling == Filling::RisesEitherWay;
        traits =
            traits.only(Traits::MECHANICS | if has_side { Traits::LEFT } else { Traits::NONE });
        if !self.is_full || !decision.is_footing() {
            traits = Traits::NONE;
        }
        let sort = CellSort {
            kind: if filling == Filling::Whole { kind } else { Kind::Slope },
            filling,
            tag: if has_tag { tag.to_owned() } else { String::new() },
            traits: traits.without(Traits::SLOPED),
            likelihood: decision.likelihood,
            is_spring: self.is_full && decision.notion == Some(Notion::Spring),
        };
        *self.by_sort.entry(sort.clone()).or_insert_with(|| {
            let merges = merges(sort.kind) && !traits.has(Traits::BREAKS | Traits::FALLS);
            let decision = Decision { traits, ..decision };
            self.groups.push(CellGroup { sort, decision, merges, pieces: Vec::new() });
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
        if rect.w == pitch && self.groups[group].merges {
            return self.add(group, Rect { w: pitch * count, ..rect }, into);
        }
        (0..count)
            .try_for_each(|index| self.add(group, Rect { x: rect.x + pitch * index, ..rect }, into))
    }

    fn add(&mut self, group: usize, rect: Rect, into: &Builder<'_>) -> Result<(), ImportError> {
        into.check_range(rect)?;
        let CellGroup { merges, pieces, .. } = &mut self.groups[group];
        if let Some(last) = pieces.last_mut().filter(|_| *merges)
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
        for CellGroup { sort, decision, mut pieces, .. } in self.groups {
            let CellSort { kind, filling, tag, .. } = sort;
            pieces.sort_unstable_by_key(|rect| (rect.y, rect.x));
            for (index, rect) in pieces.into_iter().enumerate() {
                pause_every(THINGS_AT_ONCE, index).await;
                let (layer, tag) = (self.layer.clone(), tag.clone());
                let object = Object { layer, tag, ..Object::new(kind, "", rect) };
                into.add(object, filling, MapOrigin::new(Naming::ByPlace, decision))?;
            }
        }
        Ok(())
    }

    /// Merges the pieces so far, and makes sure that the level has room for them.
    pub async fn condense(&mut self, into: &Builder<'_>) -> Result<(), ImportError> {
        for CellGroup { sort, merges, pieces, .. } in &mut self.groups {
            *pieces = match sort.kind {
                _ if !*merges => continue,
                Kind::Rung => merged_by_rows(pieces).await,
                _ => merged(pieces).await,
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
