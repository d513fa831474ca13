//! The cells that a stroke covers, and painting them.

use super::{LayerCells, TileBlock, TileCell, TileStamp, flood, growth};
use crate::level::art::{ArtLayer, TileRef};

/// Cells over which a stamp is repeated.
pub struct PaintArea {
    /// There is at least one.
    blocks: Vec<TileBlock>,
    /// A cell that gets the stamp's top-left tile.
    anchor: TileCell,
}

/// Each cell from one to another, with no gap.
fn line(from: TileCell, to: TileCell) -> impl Iterator<Item = TileCell> {
    let way = to - from;
    let steps = way.column.abs().max(way.row.abs()).max(1);
    let share = move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from.zip(way, |start, length| start + share(length, step)))
}

impl PaintArea {
    pub fn rectangle(block: TileBlock) -> Result<Self, String> {
        Ok(Self { blocks: vec![block.within_limits()?], anchor: block.first })
    }

    /// Whole stamps between two places of the pointer. They lie edge to edge with the one at `start`.
    pub fn trail(
        stamp: &TileStamp,
        start: TileCell,
        [from, to]: [TileCell; 2],
    ) -> Result<Self, String> {
        TileBlock::spanning(from, to).within_limits()?;
        let (anchor, size) = (stamp.held_at(start).first, stamp.size());
        let [from, to] = [from, to].map(|cell| (cell - anchor).zip(size, i64::div_euclid));
        let places: Vec<_> = line(from, to).collect();
        let block_of = |place: TileCell| stamp.held_at(start + place.zip(size, |a, b| a * b));
        let stretches = places.chunk_by(|a, b| a.row == b.row);
        let blocks = stretches.map(|it| block_of(it[0]).union(block_of(it[it.len() - 1])));
        Ok(Self { blocks: blocks.collect(), anchor })
    }

    /// The cells that hold the same as `start` and are joined to it. It keeps within `field`, or
    /// within the layer's tiles where they reach further.
    pub fn flood(grid: LayerCells<'_>, start: TileCell, field: TileBlock) -> Result<Self, String> {
        let field = grid.extent().map_or(field, |extent| extent.union(field));
        if !field.contains(start) {
            return Err("a fill keeps within the level's bounds and the layer's tiles".into());
        }
        let area = Self { blocks: flood::region(grid, start, field)?, anchor: start };
        Ok(Self { anchor: area.hull().first, ..area })
    }

    pub fn hull(&self) -> TileBlock {
        self.blocks.iter().copied().fold(self.blocks[0], TileBlock::union)
    }

    /// What of it lies in `area`.
    pub fn blocks_in(&self, area: TileBlock) -> impl Iterator<Item = TileBlock> {
        self.blocks.iter().filter_map(move |block| block.intersection(area))
    }

    pub fn tile(&self, stamp: &TileStamp, cell: TileCell) -> TileRef {
        stamp.tile(cell - self.anchor)
    }

    /// The layer grows to hold it, up to `room` cells.
    pub fn paint(
        &self,
        stamp: &TileStamp,
        layer: &mut ArtLayer,
        room: usize,
    ) -> Result<(), String> {
        if stamp.erases() {
            let stored = LayerCells(layer).extent();
            stored.into_iter().for_each(|area| self.repaint(layer, area, |_, _| TileRef::EMPTY));
            return Ok(());
        }
        if layer.rows.is_empty() {
            // Tiles of the first sheet are the shortest to write.
            layer.sheets.clear();
        }
        let stamp = stamp.numbered_for(&mut layer.sheets)?;
        growth::make_room(layer, &self.blocks, self.hull(), room)?;
        self.repaint(layer, self.hull(), |cell, old| {
            Some(self.tile(&stamp, cell)).filter(|new| !new.is_empty()).unwrap_or(old)
        });
        Ok(())
    }

    /// No cell of `area` may lie before the layer's first.
    fn repaint(
        &self,
        layer: &mut ArtLayer,
        area: TileBlock,
        paint: impl Fn(TileCell, TileRef) -> TileRef,
    ) {
        let first = LayerCells(layer).first();
        for block in self.blocks_in(area) {
            let [from, to] = [block.first, block.last].map(|it| (it - first).column as usize);
            for row in block.rows() {
                layer.rows.repaint((row - first.row) as usize, from..to + 1, |column, old| {
                    paint(TileCell { column: first.column + column as i64, row }, old)
                });
            }
        }
    }
}
