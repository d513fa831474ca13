//! Telling what has been painted in Tiled on the copy of a skin from the skin itself.

use super::Walk;
use crate::formats::tiled::copies::{LookCopies, LookCopy};
use crate::formats::tiled::grid::{MapGrid, counts};
use crate::formats::tiled::model::MapLayer;
use crate::formats::tiled::record::SkinRecord;
use crate::geometry::Vec2;
use crate::level::Level;
use crate::level::art::{ArtLayer, Sheet, TileRef};
use crate::sim::World;

/// Empties a cell if it holds that tile, which is counted by so many columns of its sheet.
fn erase(layer: &mut ArtLayer, [column, row]: [usize; 2], tile: TileRef, sheet: (&Sheet, u32)) {
    let (found, (sheet, columns)) = (layer.rows.get(column, row), sheet);
    let look = |tile: TileRef, columns: u32| {
        (tile.index() / columns.max(1), tile.index() % columns.max(1), tile.flip())
    };
    if layer.sheets.get(found.sheet()) == Some(&sheet.name)
        && look(found, sheet.columns()) == look(tile, columns)
    {
        layer.rows.set(column, row, TileRef::EMPTY);
    }
}

impl Walk<'_> {
    /// Takes out of `layer` what the export wrote into `source`, whose first cell is at `origin`.
    pub(super) fn erase_written(&mut self, layer: &mut ArtLayer, source: &MapLayer, origin: Vec2) {
        let Some(SkinRecord { sheet, columns, rows }) = SkinRecord::of(source) else { return };
        let place = self.recorded.tileset(&sheet).and_then(|set| self.recorded_sheet(set));
        let Some(sheet) = place.map(|it| self.builder.map_art.sheets.get(it)) else { return };
        // The layer of an infinite map starts at its first tile.
        let [left, top] = counts(layer.origin - origin, layer.cell).unwrap_or_default();
        for row in top..rows.height() {
            let tiles = rows.row(row).iter().skip(left).enumerate();
            for (column, tile) in tiles.filter(|(_, tile)| !tile.is_empty()) {
                erase(layer, [column, row - top], *tile, (sheet, columns));
            }
        }
    }
}

/// Takes out of those layers what the skins show there now. If the map was resized, the tiles that
/// were written have moved with the objects, and only this finds them.
pub fn erase_skins(level: &mut Level, layers: &[String], cell: Vec2) {
    if layers.is_empty() {
        return;
    }
    let world = World::from_valid(level.settings.clone(), level.objects.clone());
    let grid = MapGrid::new(level.settings.bounds, cell);
    let (copies, art) = (LookCopies::of(&world, grid), level.settings.art_mut());
    for layer in art.layers.iter_mut().filter(|layer| layers.contains(&layer.name)) {
        let start = grid.point(layer.origin);
        for LookCopy { skin, cells, .. } in &copies.all {
            for (&(row, column), tile) in cells {
                let at = counts(grid.corner_of([column, row]) - start, layer.cell);
                if let Some((at, (_, sheet))) = at.zip(*skin) {
                    erase(layer, at, *tile, (sheet, sheet.columns()));
                }
            }
        }
    }
    art.layers.retain(|layer| !(layer.rows.is_empty() && layers.contains(&layer.name)));
}
