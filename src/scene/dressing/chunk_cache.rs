//! The chunks that have been rendered, and which of them an edit has made stale.

use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::chunk::{ChunkRenderer, DETAILS, LayerChunk};
use crate::dress::{LayerView, Vacancies};
use crate::geometry::{Rect, Vec2};
use crate::images::{Bitmap, Images};
use crate::level::art::{ArtLayer, Sheet, TileGrid};

/// With more pixels than this (128 MiB), what was not in the last frame is let go.
const MOST_PIXELS: usize = 1 << 25;
/// What a chunk counts for beside its pixels, so that empty ones are let go too.
const OVERHEAD: usize = 256;

#[derive(Default)]
pub struct ChunkCache {
    /// By the name of their layer.
    layers: HashMap<String, LayerChunks>,
}

/// All that a layer's chunks depend on, but its tiles.
#[derive(Default, PartialEq)]
struct ChunkBasis {
    cell: Vec2,
    origin: Vec2,
    reversed: (bool, bool),
    images_revision: u64,
}

/// The chunks of one layer.
#[derive(Default)]
pub struct LayerChunks {
    basis: ChunkBasis,
    sheets: Vec<Option<Sheet>>,
    /// What the chunks that are not stale show.
    rows: TileGrid,
    vacant: HashSet<(usize, usize)>,
    chunks: HashMap<LayerChunk, CachedChunk>,
    renderer: ChunkRenderer,
}

struct CachedChunk {
    /// `None` for an empty chunk.
    bitmap: Option<Arc<Bitmap>>,
    is_stale: bool,
    /// Since the frame began.
    was_shown: bool,
}

impl ChunkCache {
    pub fn begin_frame(&mut self, layers: &[ArtLayer]) {
        self.layers.retain(|name, _| layers.iter().any(|layer| layer.name == *name));
        let is_full = self.pixels() > MOST_PIXELS;
        for held in self.layers.values_mut() {
            held.chunks.retain(|_, cached| std::mem::take(&mut cached.was_shown) || !is_full);
        }
    }

    pub fn pixels(&self) -> usize {
        let chunks = self.layers.values().flat_map(|held| held.chunks.values());
        chunks.map(|it| OVERHEAD + it.bitmap.as_ref().map_or(0, |it| it.pixels().len())).sum()
    }

    /// That of the layer, with all that has changed since the last time marked as stale.
    pub fn of_layer(
        &mut self,
        view: &LayerView<'_>,
        all: &Vacancies,
        images: &Images,
    ) -> &mut LayerChunks {
        let ArtLayer { name, cell, origin, reversed, rows, .. } = view.layer;
        let images_revision = images.revision();
        let basis =
            ChunkBasis { cell: *cell, origin: *origin, reversed: *reversed, images_revision };
        let held = self.layers.entry(name.clone()).or_default();
        let has_same_sheets =
            held.sheets.iter().map(Option::as_ref).eq(view.sheets.iter().copied());
        if held.basis != basis || !has_same_sheets {
            // In its old place, an old chunk is better than none.
            let stays = (held.basis.cell, held.basis.origin) == (*cell, *origin);
            held.chunks.retain(|_, _| stays);
            held.chunks.values_mut().for_each(|cached| cached.is_stale = true);
            held.sheets = view.sheets.iter().map(|sheet| sheet.cloned()).collect();
            (held.basis, held.renderer) = (basis, ChunkRenderer::default());
        }
        let own = all.iter().filter(|(place, ..)| *place == view.place);
        let vacant: HashSet<_> = own.map(|&(_, column, row)| (column, row)).collect();
        let mut changes = changed_spans(&held.rows, rows);
        let turned = held.vacant.symmetric_difference(&vacant);
        changes.extend(turned.map(|&(column, row)| (row, column..column + 1)));
        held.mark_stale(view, changes);
        (held.rows, held.vacant) = (rows.clone(), vacant);
        held
    }
}

/// Each row that differs, with the columns from its first difference to its last.
fn changed_spans(old: &TileGrid, new: &TileGrid) -> Vec<(usize, Range<usize>)> {
    let rows = (0..old.height().max(new.height())).filter(|row| !old.shares_row(new, *row));
    let span = |row: usize| {
        let differs = |column: &usize| old.get(*column, row) != new.get(*column, row);
        let columns = 0..old.row(row).len().max(new.row(row).len());
        Some((row, columns.clone().find(differs)?..columns.rev().find(differs)? + 1))
    };
    rows.filter_map(span).collect()
}

impl LayerChunks {
    fn mark_stale(&mut self, view: &LayerView<'_>, mut changes: Vec<(usize, Range<usize>)>) {
        if changes.is_empty() {
            return;
        }
        changes.sort_unstable_by_key(|(row, _)| *row);
        for (chunk, cached) in &mut self.chunks {
            let (columns, rows) = chunk.block(view);
            let first = changes.partition_point(|(row, _)| *row < rows.start);
            let mut near = changes[first..].iter().take_while(|(row, _)| *row < rows.end);
            cached.is_stale |= near.any(|(_, it)| it.start < columns.end && columns.start < it.end);
        }
    }

    pub fn is_fresh(&self, chunk: LayerChunk) -> bool {
        self.chunks.get(&chunk).is_some_and(|cached| !cached.is_stale)
    }

    pub fn holds(&self, chunk: LayerChunk) -> bool {
        self.chunks.contains_key(&chunk)
    }

    /// Says what it has cost.
    pub fn render(&mut self, chunk: LayerChunk, view: &LayerView<'_>, images: &Images) -> usize {
        let (bitmap, cost) = self.renderer.render(chunk, view, &self.vacant, images);
        self.chunks.insert(chunk, CachedChunk { bitmap, is_stale: false, was_shown: false });
        cost
    }

    /// Stale or not.
    pub fn show(&mut self, chunk: LayerChunk) -> Option<&Arc<Bitmap>> {
        let cached = self.chunks.get_mut(&chunk)?;
        cached.was_shown = true;
        cached.bitmap.as_ref()
    }

    /// The detail nearest to `wanted` at which all of an area is cached, or else some of it.
    pub fn nearest_detail(&self, layer: &ArtLayer, area: Rect, wanted: i32) -> Option<i32> {
        let rank = |detail: i32| {
            let held = || LayerChunk::over(layer, area, detail).map(|chunk| self.holds(chunk));
            held().any(|it| it).then(|| (!held().all(|it| it), detail.abs_diff(wanted), detail))
        };
        DETAILS.filter_map(rank).min().map(|(.., detail)| detail)
    }
}
