//! Laying a map's tiles into a layer, within a level's limits.

use foldhash::HashMap;

use super::{MapArt, SheetTile};
use crate::formats::import::{ImportReport, quoted};
use crate::level::art::{ArtLayer, TileGrid, TileRef};
use crate::limits;

/// The tiles of one layer, one to a cell.
#[derive(Default)]
pub struct TilePlane {
    rows: Vec<Vec<TileRef>>,
    /// For a sheet's place in the map's sheets, its place in the layer's list.
    sheets: HashMap<usize, usize>,
    is_cropped: bool,
}

impl TilePlane {
    /// What a cell of this plane holds for that tile.
    pub fn cell_for(&mut self, SheetTile { sheet, index, flip }: SheetTile) -> TileRef {
        let next = self.sheets.len();
        let cell = TileRef::new(*self.sheets.entry(sheet).or_insert(next), index, flip);
        self.is_cropped |= cell.is_none();
        cell.unwrap_or_default()
    }

    /// Puts a tile into so many cells, from that column and row rightwards.
    pub fn put(&mut self, at: [i64; 2], count: usize, tile: TileRef, map_art: &mut MapArt<'_>) {
        let [column, row] = at.map(|it| usize::try_from(it).unwrap_or(usize::MAX));
        let end = column.saturating_add(count).min(limits::LAYER_SIDE);
        let more_rows = row.saturating_add(1).saturating_sub(self.rows.len());
        let more_cells = end.saturating_sub(self.rows.get(row).map_or(0, Vec::len));
        let fits = column < end && row < limits::LAYER_SIDE;
        let room = map_art.room.checked_sub(more_rows.saturating_add(more_cells)).filter(|_| fits);
        self.is_cropped |= room.is_none() || end - column < count;
        let Some(room) = room else { return };
        map_art.room = room;
        self.rows.resize_with(self.rows.len() + more_rows, Vec::new);
        let cells = &mut self.rows[row];
        cells.resize(cells.len() + more_cells, TileRef::EMPTY);
        cells[column..end].fill(tile);
    }

    /// That layer, with these tiles.
    pub fn onto(
        self,
        layer: ArtLayer,
        map_art: &MapArt<'_>,
        report: &mut ImportReport,
    ) -> ArtLayer {
        if self.is_cropped {
            report.left_out("tiles beyond a level's limits are not drawn", quoted(&layer.name));
        }
        let mut sheets: Vec<_> = self.sheets.into_iter().collect();
        sheets.sort_unstable_by_key(|(_, place)| *place);
        let sheets = sheets.into_iter().map(|(sheet, _)| map_art.sheets.get(sheet).name.clone());
        ArtLayer { sheets: sheets.collect(), rows: TileGrid::from_rows(self.rows), ..layer }
    }
}
