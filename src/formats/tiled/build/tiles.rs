//! Tile layers.

use foldhash::HashMap;

use super::shapes::stretched;
use super::{Walk, WalkedLayer};
use crate::formats::import::{
    Cells, Decision, Form, ImportError, MapThing, THINGS_AT_ONCE, quoted,
};
use crate::formats::tiled::model::{PlacedTile, TileChunk};
use crate::geometry::{Rect, Vec2};
use crate::level::Props;

/// What one gid puts down, worked out once for each layer.
#[derive(Default)]
struct TilePattern {
    /// Each with its group among the cells, and measured from the cell's top-left corner.
    pieces: Vec<(usize, Rect)>,
    decisions: Vec<Decision>,
    uses: usize,
}

/// A chunk's rows, with the column and the row where each starts. A long one comes in parts.
fn stretches(chunk: &TileChunk) -> impl Iterator<Item = ([i64; 2], &[u32])> + Send {
    let [left, top] = chunk.start.map(i64::from);
    (top..).zip(chunk.gids.chunks(chunk.columns.max(1) as usize)).flat_map(move |(row, gids)| {
        let starts = (left..).step_by(THINGS_AT_ONCE).map(move |column| [column, row]);
        starts.zip(gids.chunks(THINGS_AT_ONCE))
    })
}

fn runs(gids: &[u32]) -> impl Iterator<Item = &[u32]> + Send {
    gids.chunk_by(|a, b| a == b)
}

impl Walk<'_> {
    pub(super) async fn tiles(
        &mut self,
        chunks: &[TileChunk],
        here: &WalkedLayer,
    ) -> Result<(), ImportError> {
        let (tilesets, size) = (self.tilesets, self.builder.tile);
        let (mut cells, mut stamps, mut by_gid) =
            (Cells::new(&here.name), Vec::new(), HashMap::default());
        for chunk in chunks {
            for ([mut column, row], gids) in stretches(chunk) {
                self.builder.meter.advance(gids.len()).await;
                for run in runs(gids) {
                    let corner = here.offset + Vec2 { x: size.x * column, y: size.y * row };
                    let (gid, count) = (run[0], run.len() as i64);
                    column += count;
                    let Some(tile) = tilesets.find(gid) else { continue };
                    self.see(Rect::at(corner, Vec2 { x: size.x * count, ..size }));
                    let index = *by_gid.entry(gid).or_insert_with(|| {
                        stamps.push(self.stamp(tile, here, &mut cells));
                        stamps.len() - 1
                    });
                    stamps[index].uses += run.len();
                    for &(group, rect) in &stamps[index].pieces {
                        cells.add_row(group, rect.moved(corner), size.x, count, &self.builder)?;
                        if cells.is_crowded() {
                            cells.condense(&self.builder).await?;
                        }
                    }
                }
            }
        }
        for TilePattern { decisions, uses, .. } in stamps {
            decisions.into_iter().for_each(|decision| self.builder.mapper.count(decision, uses));
        }
        cells.finish(&mut self.builder).await
    }

    fn stamp(
        &mut self,
        tile: PlacedTile<'_>,
        here: &WalkedLayer,
        cells: &mut Cells,
    ) -> TilePattern {
        let cell = Rect::at(Vec2::ZERO, self.builder.tile);
        let natural = tile.transposed(tile.size(cell.size()));
        let size =
            if tile.tileset.is_some_and(|set| set.fits_the_grid) { cell.size() } else { natural };
        let offset = stretched(tile.tileset.map_or(Vec2::ZERO, |set| set.offset), natural, size);
        // A tile that is larger than its cell stands on the cell's bottom-left corner.
        let drawn = Rect { y: cell.h - size.y, ..Rect::at(Vec2::ZERO, size) }.moved(offset);
        let props: Props =
            tile.properties().iter().map(|it| (it.name.clone(), it.value.clone())).collect();
        let thing = MapThing {
            form: Form::Area,
            is_cell: true,
            props: &props,
            class: tile.class(),
            shape_class: "",
            name: "",
            layer: here.meaning,
        };
        let subject = || format!("tiles of layer {}", quoted(&here.name));
        let mut stamp = TilePattern::default();
        for part in self.tile_parts(tile, thing, drawn, cell, &subject) {
            stamp.decisions.push(part.decision);
            let Some(kind) = part.decision.choice.kind() else { continue };
            let group = cells
                .group(kind, if thing.class.is_empty() { part.shape_class } else { thing.class });
            let rects = self.builder.fit(&part.outlines, kind, subject);
            if drawn != cell
                && rects == [cell]
                && tile.tile.is_none_or(|tile| tile.shapes.is_empty())
            {
                let what = "a tile that is drawn larger, smaller or offset became its cell";
                self.builder.report.approximated(what, subject());
            }
            stamp.pieces.extend(rects.into_iter().map(|rect| (group, rect)));
        }
        for name in props.keys().filter(|_| !stamp.pieces.is_empty()) {
            self.builder.report.left_out("a merged tile's property was not kept", quoted(name));
        }
        stamp
    }
}
