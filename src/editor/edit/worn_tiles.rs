//! An object that wears the tiles of its layer keeps them when it is moved, and takes them with it
//! when it is deleted.

use super::{Edit, Objection, capitalized};
use crate::dress::{Outfit, Wardrobe};
use crate::editor::tiling::{LayerCells, TileBlock, TileCell, make_room};
use crate::level::art::{ArtLayer, TileRef};
use crate::level::{Kind, Object};
use crate::limits;

/// Plain ground is left out: it is merged, split and cut away under art that is meant to stay.
fn is_a_thing(object: &Object) -> bool {
    let is_scenery = matches!(
        object.kind,
        Kind::Solid | Kind::Slope | Kind::Rung | Kind::Ladder | Kind::Cactus | Kind::Zone
    );
    !is_scenery || object.may_move() || object.logic.is_some()
}

/// The changes to one layer's cells for an object that has moved or gone: first its old ones are
/// emptied, and then its new ones are filled.
fn carried(layer: &ArtLayer, old: &Object, new: Option<&Object>) -> [Vec<(TileCell, TileRef)>; 2] {
    let grid = LayerCells(layer);
    let block = grid.extent().and_then(|it| it.intersection(grid.block_under(old.rect)));
    let cells = block.into_iter().flat_map(TileBlock::cells);
    let worn: Vec<_> = cells.filter(|cell| !grid.tile(*cell).is_empty()).collect();
    let from = grid.cell_at(old.rect.center());
    let by = new.map(|new| grid.cell_at(new.rect.center()) - from);
    let moved = by.into_iter().flat_map(|by| worn.iter().map(move |&it| (it + by, grid.tile(it))));
    [worn.iter().map(|&cell| (cell, TileRef::EMPTY)).collect(), moved.collect()]
}

fn set_cells(layer: &mut ArtLayer, cells: &[(TileCell, TileRef)]) -> Result<(), String> {
    let blocks: Vec<_> = cells.iter().map(|(cell, _)| TileBlock::spanning(*cell, *cell)).collect();
    let Some(hull) = blocks.iter().copied().reduce(TileBlock::union) else { return Ok(()) };
    make_room(layer, &blocks, hull, limits::CELLS)?;
    let first = LayerCells(layer).first();
    for &(cell, tile) in cells {
        let TileCell { column, row } = cell - first;
        layer.rows.set(column as usize, row as usize, tile);
    }
    Ok(())
}

impl Edit<'_> {
    /// For all that the gesture under way has moved or deleted.
    pub(super) fn carry_worn_tiles(&mut self) -> Result<(), Objection> {
        let art = &self.settings().art;
        if art.layers.iter().all(|layer| layer.rows.is_empty()) {
            return Ok(());
        }
        let wardrobe = Wardrobe::new(self.world(), 0.0);
        let mut changes = vec![[Vec::new(), Vec::new()]; art.layers.len()];
        for (key, old) in self.replaced_objects().filter(|(_, old)| is_a_thing(old)) {
            let new = self.world().get(key);
            let has_left = new.is_none_or(|new| {
                new.rect != old.rect && new.rect.size() == old.rect.size() && new.layer == old.layer
            });
            if has_left
                && let Some(Outfit::Tiles(layer)) = wardrobe.outfit(old, old.kind)
                && let Some(place) = art.layers.iter().position(|it| it.name == layer.name)
            {
                for (all, more) in changes[place].iter_mut().zip(carried(layer, old, new)) {
                    all.extend(more);
                }
            }
        }
        if changes.iter().flatten().all(Vec::is_empty) {
            return Ok(());
        }
        let mut layers = art.layers.clone();
        for (layer, cells) in layers.iter_mut().zip(changes) {
            set_cells(layer, &cells.concat()).map_err(capitalized)?;
        }
        self.preview_settings(|settings| settings.art_mut().layers = layers)
    }
}
