//! Tiles in the cells of a map's layer.

use super::room::MapRoom;
use super::wire::{WrittenLayer, WrittenTiles};
use crate::formats::tiled::grid::{MapGrid, counts};
use crate::formats::tiled::record;
use crate::formats::xml::holdable;
use crate::geometry::Vec2;
use crate::limits::LAYER_SIDE;

/// Some of a map's cells.
pub struct CellBlock {
    /// Its top-left corner, with y pointing down.
    pub origin: Vec2,
    /// Columns and rows.
    pub size: [usize; 2],
}

impl CellBlock {
    /// A layer with each gid in its column and row of this block. `None` if a tile has no gid, or
    /// the map has no room.
    pub fn layer<'a>(
        self,
        name: &str,
        gids: impl Iterator<Item = ([usize; 2], Option<u32>)>,
        grid: MapGrid,
        room: &mut MapRoom,
    ) -> Option<WrittenLayer<'a>> {
        let Self { origin, size } = self;
        let of_map = grid.size.map(|it| if room.has_whole_layers { it as usize } else { 1 });
        // With no offset, all of the map can be painted on.
        let start = counts(origin, grid.cell).filter(|start| {
            (0..2).all(|axis| start[axis] + size[axis] <= of_map[axis].min(LAYER_SIDE))
        });
        let ([left, top], [width, height]) =
            (start.unwrap_or_default(), [0, 1].map(|axis| of_map[axis].max(size[axis])));
        room.take_cells(width.saturating_mul(height))?;
        let mut data = vec![0; width * height];
        for ([column, row], gid) in gids {
            data[(top + row) * width + left + column] = gid?;
        }
        let layer = WrittenLayer {
            properties: vec![record::checksum(&data)],
            tiles: Some(WrittenTiles { width, height, data }),
            ..WrittenLayer::new("tilelayer", holdable(name).into_owned().into())
        };
        Some(if start.is_some() { layer } else { layer.moved(origin) })
    }
}
