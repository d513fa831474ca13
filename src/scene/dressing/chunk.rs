//! A square of a layer's cells, drawn once into a small bitmap.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::dress::{Cutout, LayerView};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::images::{Bitmap, Images, Patch, Shrinking};
use crate::level::art::{ArtLayer, TileRef};

/// A chunk has 2 to the power of its detail pixels along each cell.
pub const DETAILS: RangeInclusive<i32> = -7..=4;

/// What rendering costs, in rough nanoseconds. No clock is read, so a frame is the same on every run.
const COST_OF_A_TILE: usize = 15;
const COST_OF_A_PIXEL: usize = 2;
const COST_OF_A_SAMPLE: usize = 5;

/// The pixels of tiles that one layer keeps, at most.
const MOST_SWATCH_PIXELS: usize = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerChunk {
    pub detail: i32,
    column: i64,
    row: i64,
}

/// In cells. No chunk takes long to render, be it for its cells or for its pixels.
fn side(detail: i32) -> i64 {
    256 >> detail.max(1)
}

impl LayerChunk {
    /// Those that reach into an area, where the layer is drawn.
    pub fn over(layer: &ArtLayer, area: Rect, detail: i32) -> impl Iterator<Item = Self> + use<> {
        let hair = Fixed::from_millionths(1);
        let (left, top) = layer.cell_at(Vec2 { x: area.x, y: area.top() });
        let (right, bottom) = layer.cell_at(Vec2 { x: area.right() - hair, y: area.y + hair });
        let [left, top, right, bottom] =
            [left, top, right, bottom].map(|cell| cell.div_euclid(side(detail)));
        (top..=bottom)
            .flat_map(move |row| (left..=right).map(move |column| Self { detail, column, row }))
    }

    pub fn rect(self, layer: &ArtLayer) -> Rect {
        let side = side(self.detail);
        let (left, top) = (self.column * side, self.row * side);
        layer.cell_rect(left, top).union(layer.cell_rect(left + side - 1, top + side - 1))
    }

    /// The columns and the rows of the cells whose tiles may show in it.
    pub fn block(self, view: &LayerView<'_>) -> (Range<usize>, Range<usize>) {
        view.layer.block(self.rect(view.layer).grown(view.overhang()))
    }
}

/// A tile at the size that it has in a chunk.
struct Swatch {
    bitmap: Bitmap,
    /// From its cell's top-left corner, in pixels.
    offset: [i64; 2],
}

/// Renders the chunks of one layer.
#[derive(Default)]
pub struct ChunkRenderer {
    /// With their pixels along a cell. A tile of an unknown sheet has none.
    swatches: HashMap<(TileRef, i64), Swatch>,
    pixels: usize,
}

impl ChunkRenderer {
    /// Gives the bitmap, unless the chunk is empty, and what it has cost.
    pub fn render(
        &mut self,
        chunk: LayerChunk,
        view: &LayerView<'_>,
        vacant: &HashSet<(usize, usize)>,
        images: &Images,
    ) -> (Option<Arc<Bitmap>>, usize) {
        if self.pixels > MOST_SWATCH_PIXELS {
            *self = Self::default();
        }
        let (side, pitch) = (side(chunk.detail), 1 << chunk.detail.max(0));
        let (size, block) = ((side * pitch) as usize, chunk.block(view));
        let (mut canvas, mut cost) = (None, block.0.len() * block.1.len() / 4);
        view.layer.tiles_in(block).for_each(|(column, row, tile)| {
            let swatch = self.swatches.entry((tile, pitch)).or_insert_with(|| {
                let cutout = view.tile_or_blank(0, 0, tile);
                let swatch = Swatch::of(&cutout, view.layer, pitch, images);
                let samples = cutout.source.w.to_f64() * cutout.source.h.to_f64();
                self.pixels += swatch.bitmap.pixels().len();
                cost += COST_OF_A_SAMPLE * (samples as usize + swatch.bitmap.pixels().len());
                swatch
            });
            let Swatch { bitmap, offset } = swatch;
            if vacant.is_empty() || !vacant.contains(&(column, row)) {
                let x = (column as i64 - chunk.column * side) * pitch + offset[0];
                let y = (row as i64 - chunk.row * side) * pitch + offset[1];
                canvas.get_or_insert_with(|| Bitmap::clear([size; 2])).lay(bitmap, [x, y]);
                cost += COST_OF_A_TILE + COST_OF_A_PIXEL * bitmap.pixels().len();
            }
        });
        let Some(canvas) = canvas else { return (None, cost) };
        let shrunk = (chunk.detail..0).fold(canvas, |canvas, _| canvas.shrunk());
        (Some(Arc::new(shrunk)), cost + COST_OF_A_PIXEL * size * size)
    }
}

impl Swatch {
    /// `cutout` is in the layer's first cell.
    fn of(cutout: &Cutout<'_>, layer: &ArtLayer, pitch: i64, images: &Images) -> Self {
        let (rect, ArtLayer { origin, cell, .. }) = (cutout.rect, layer);
        let pixels = |length: Fixed, cell: Fixed| {
            (length.to_f64() / cell.to_f64() * pitch as f64).round() as i64
        };
        let size = [pixels(rect.w, cell.x), pixels(rect.h, cell.y)].map(|it| it.max(1));
        let mut bitmap = Bitmap::clear(size.map(|it| it as usize));
        let (image, source) = images.part(cutout);

        let patch = Patch { flip: cutout.flip, ..Patch::plain(source, bitmap.area()) };
        bitmap.draw(&image, &patch, Shrinking::Average);
        let bottom = pixels(origin.y - rect.y, cell.y);
        Self { bitmap, offset: [pixels(rect.x - origin.x, cell.x), bottom - size[1]] }
    }
}
