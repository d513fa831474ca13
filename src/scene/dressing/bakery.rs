//! The chunks that have been baked, and which of them an edit has made stale.

use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::chunk::{DETAILS, LayerChunk, Oven};
use crate::dress::{LayerView, Vacancies};
use crate::geometry::{Rect, Vec2};
use crate::images::{Bitmap, Images};
use crate::level::art::{ArtLayer, Sheet, TileGrid};

/// With more pixels than this (128 MiB), what was not in the last frame is let go.
const MOST_PIXELS: usize = 1 << 25;
/// What a chunk counts for beside its pixels, so that empty ones are let go too.
const OVERHEAD: usize = 256;

#[derive(Default)]
pub struct Bakery {
    /// By the name of their layer.
    trays: HashMap<String, Tray>,
}

/// All that a layer's chunks depend on, but its tiles.
#[derive(Default, PartialEq)]
struct Recipe {
    cell: Vec2,
    origin: Vec2,
    images_revision: u64,
}

/// The chunks of one layer.
#[derive(Default)]
pub struct Tray {
    recipe: Recipe,
    sheets: Vec<Option<Sheet>>,
    /// What the chunks that are not stale show.
    rows: TileGrid,
    vacant: HashSet<(usize, usize)>,
    loaves: HashMap<LayerChunk, Loaf>,
    oven: Oven,
}

struct Loaf {
    /// `None` for an empty chunk.
    bitmap: Option<Arc<Bitmap>>,
    is_stale: bool,
    /// Since the frame began.
    was_shown: bool,
}

impl Bakery {
    pub fn begin_frame(&mut self, layers: &[ArtLayer]) {
        self.trays.retain(|name, _| layers.iter().any(|layer| layer.name == *name));
        let is_full = self.pixels() > MOST_PIXELS;
        for tray in self.trays.values_mut() {
            tray.loaves.retain(|_, loaf| std::mem::take(&mut loaf.was_shown) || !is_full);
        }
    }

    pub fn pixels(&self) -> usize {
        let loaves = self.trays.values().flat_map(|tray| tray.loaves.values());
        loaves.map(|it| OVERHEAD + it.bitmap.as_ref().map_or(0, |it| it.pixels().len())).sum()
    }

    /// That of the layer, with all that has changed since the last time marked as stale.
    pub fn tray(&mut self, view: &LayerView<'_>, all: &Vacancies, images: &Images) -> &mut Tray {
        let ArtLayer { name, cell, origin, rows, .. } = view.layer;
        let recipe = Recipe { cell: *cell, origin: *origin, images_revision: images.revision() };
        let tray = self.trays.entry(name.clone()).or_default();
        let has_same_sheets =
            tray.sheets.iter().map(Option::as_ref).eq(view.sheets.iter().copied());
        if tray.recipe != recipe || !has_same_sheets {
            // In its old place, an old chunk is better than none.
            let stays = (tray.recipe.cell, tray.recipe.origin) == (*cell, *origin);
            tray.loaves.retain(|_, _| stays);
            tray.loaves.values_mut().for_each(|loaf| loaf.is_stale = true);
            tray.sheets = view.sheets.iter().map(|sheet| sheet.cloned()).collect();
            (tray.recipe, tray.oven) = (recipe, Oven::default());
        }
        let own = all.iter().filter(|(place, ..)| *place == view.place);
        let vacant: HashSet<_> = own.map(|&(_, column, row)| (column, row)).collect();
        let mut changes = changed_spans(&tray.rows, rows);
        let turned = tray.vacant.symmetric_difference(&vacant);
        changes.extend(turned.map(|&(column, row)| (row, column..column + 1)));
        tray.spoil(view, changes);
        (tray.rows, tray.vacant) = (rows.clone(), vacant);
        tray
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

impl Tray {
    fn spoil(&mut self, view: &LayerView<'_>, mut changes: Vec<(usize, Range<usize>)>) {
        if changes.is_empty() {
            return;
        }
        changes.sort_unstable_by_key(|(row, _)| *row);
        for (chunk, loaf) in &mut self.loaves {
            let (columns, rows) = chunk.block(view);
            let first = changes.partition_point(|(row, _)| *row < rows.start);
            let mut near = changes[first..].iter().take_while(|(row, _)| *row < rows.end);
            loaf.is_stale |= near.any(|(_, it)| it.start < columns.end && columns.start < it.end);
        }
    }

    pub fn is_fresh(&self, chunk: LayerChunk) -> bool {
        self.loaves.get(&chunk).is_some_and(|loaf| !loaf.is_stale)
    }

    pub fn holds(&self, chunk: LayerChunk) -> bool {
        self.loaves.contains_key(&chunk)
    }

    /// Says what it has cost.
    pub fn bake(&mut self, chunk: LayerChunk, view: &LayerView<'_>, images: &Images) -> usize {
        let (bitmap, cost) = self.oven.bake(chunk, view, &self.vacant, images);
        self.loaves.insert(chunk, Loaf { bitmap, is_stale: false, was_shown: false });
        cost
    }

    /// Stale or not.
    pub fn show(&mut self, chunk: LayerChunk) -> Option<&Arc<Bitmap>> {
        let loaf = self.loaves.get_mut(&chunk)?;
        loaf.was_shown = true;
        loaf.bitmap.as_ref()
    }

    /// The detail nearest to `wanted` at which all of an area is baked, or else some of it.
    pub fn nearest_detail(&self, layer: &ArtLayer, area: Rect, wanted: i32) -> Option<i32> {
        let rank = |detail: i32| {
            let held = || LayerChunk::over(layer, area, detail).map(|chunk| self.holds(chunk));
            held().any(|it| it).then(|| (!held().all(|it| it), detail.abs_diff(wanted), detail))
        };
        DETAILS.filter_map(rank).min().map(|(.., detail)| detail)
    }
}
