//! Tile layers.

use foldhash::HashMap;

use super::shapes::drawn_offset;
use super::{Walk, WalkedLayer};
use crate::formats::import::{Cells, Decision, ImportError, MapThing, THINGS_AT_ONCE, quoted};
use crate::formats::tiled::model::{LayerContent, PlacedTile, TileChunk};
use crate::geometry::{Rect, Vec2};

/// What one gid puts down, worked out once for each layer.
#[derive(Default)]
struct TilePattern {
    /// Each with its group among the cells, and measured from the cell's top-left corner.
    pieces: Vec<(usize, Rect)>,
    decisions: Vec<Decision>,
    uses: usize,
}

/// A chunk's rows, with the column and the row where each starts. A long one comes in parts.
pub fn stretches(chunk: &TileChunk) -> impl Iterator<Item = ([i64; 2], &[u32])> + Send {
    let [left, top] = chunk.start.map(i64::from);
    (top..).zip(chunk.gids.chunks(chunk.columns.max(1) as usize)).flat_map(move |(row, gids)| {
        let starts = (left..).step_by(THINGS_AT_ONCE).map(move |column| [column, row]);
        starts.zip(gids.chunks(THINGS_AT_ONCE))
    })
}

pub fn runs(gids: &[u32]) -> impl Iterator<Item = &[u32]> + Send {
    gids.chunk_by(|a, b| a == b)
}

/// Where a tile's image is, seen from the top-left corner of its cell.
pub fn drawn_in_cell(tile: PlacedTile<'_>, cell: Vec2) -> Rect {
    let natural = tile.transposed(tile.size(cell));
    let fits_the_grid = tile.tileset.is_some_and(|set| set.fits_the_grid);
    let size = if fits_the_grid { tile.transposed(cell) } else { natural };
    // A tile that is larger than its cell stands on the cell's bottom-left corner.
    Rect { y: cell.y - size.y, ..Rect::at(Vec2::ZERO, size) }
        .moved(drawn_offset(tile, natural, size))
}

impl Walk<'_> {
    pub(super) async fn tiles(
        &mut self,
        chunks: &[TileChunk],
        here: &WalkedLayer,
    ) -> Result<(), ImportError> {
        let (tilesets, size) = (&self.map.tilesets, self.builder.tile);
        let (mut cells, mut stamps, mut by_gid) =
            (Cells::new(&here.name, &self.builder), Vec::new(), HashMap::default());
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

    /// Notes the tiles at a point of the map, from the front to the back.
    pub(super) fn pick_tiles(&mut self, at: Vec2) {
        self.builder.pick = Some(at);
        let report = self.builder.report.clone();
        for (layer, here) in std::mem::take(&mut self.walked).into_iter().rev() {
            let LayerContent::Tiles(chunks) = &layer.content else { continue };
            let gid = self.gid_at(chunks, at - here.offset);
            let Some(tile) = gid.and_then(|gid| self.map.tilesets.find(gid)) else { continue };
            let stamp = self.stamp(tile, &here, &mut Cells::new("", &self.builder));
            for decision in stamp.decisions {
                self.builder.pick_cell(
                    Rect::at(at, self.builder.tile),
                    decision,
                    Some(tile.number()),
                );
            }
        }
        self.builder.report = report;
    }

    fn stamp(
        &mut self,
        tile: PlacedTile<'_>,
        here: &WalkedLayer,
        cells: &mut Cells,
    ) -> TilePattern {
        let cell = Rect::at(Vec2::ZERO, self.builder.tile);
        let drawn = drawn_in_cell(tile, cell.size());
        let props = super::props_of(self.defaults(tile.class()).iter().chain(tile.properties()));
        let thing = MapThing {
            is_cell: true,
            tile: Some(tile.number()),
            class: tile.class(),
            hint: tile.image(),
            ..MapThing::plain(&props, here.meaning)
        };
        let subject = || format!("tiles of layer {}", quoted(&here.name));
        let mut stamp = TilePattern::default();
        for part in self.tile_parts(tile, thing, drawn, cell, &subject) {
            stamp.decisions.push(part.decision);
            let Some(kind) = part.decision.choice.kind() else { continue };
            let tag = if thing.class.is_empty() { part.shape_class } else { thing.class };
            let pieces = self.builder.fit(&part.outlines, kind, part.decision, subject);
            if drawn != cell
                && matches!(pieces[..], [(only, _)] if only == cell)
                && tile.tile.is_none_or(|tile| tile.shapes.is_empty())
            {
                let what = "a tile that is drawn larger, smaller or offset became its cell";
                self.builder.report.approximated(what, subject());
            }
            for (rect, filling) in pieces {
                stamp.pieces.push((cells.group(kind, filling, part.decision, tag), rect));
            }
        }
        for name in props.keys().filter(|_| !stamp.pieces.is_empty()) {
            self.builder.report.left_out("a merged tile's property was not kept", quoted(name));
        }
        stamp
    }
}
