//! Where an exported map's cells are in a level.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::dress::{Outfit, Wardrobe};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Settings;
use crate::level::art::Sheet;
use crate::sim::World;

#[derive(Clone, Copy)]
pub struct MapGrid {
    /// The top-left corner of the first cell.
    pub corner: Vec2,
    pub cell: Vec2,
    /// Columns and rows.
    pub size: [i64; 2],
}

impl MapGrid {
    /// It covers the bounds with such cells.
    pub fn new(bounds: Rect, cell: Vec2) -> Self {
        let size = [-(-bounds.w).div_floor(cell.x), -(-bounds.h).div_floor(cell.y)];
        // libGDX flips y about this edge, and not about the top of the bounds.
        Self { corner: Vec2 { x: bounds.x, y: bounds.y + cell.y * size[1] }, cell, size }
    }

    /// With the cells of most of the level's tiles. `dressed` is its world, if it has art.
    pub fn of(settings: &Settings, dressed: Option<&World>) -> Self {
        let (art, grid) = (&settings.art, settings.editor.grid);
        let is_usable =
            |side: Fixed| Fixed::whole(side.floor()) == side && (1..=4096).contains(&side.floor());
        let skins = art.kits().flat_map(|kit| &kit.skins);
        let mut cells = (dressed.into_iter().flat_map(cells_by_use))
            .chain(skins.filter_map(|skin| Some(art.sheet(&skin.sheet)?.tile_size())))
            .chain([Vec2::new(grid, grid)]);
        let cell = cells.find(|it| is_usable(it.x) && is_usable(it.y));
        Self::new(settings.bounds, cell.unwrap_or(Vec2::new(16, 16)))
    }

    /// A point of the level, with y pointing down.
    pub fn point(self, at: Vec2) -> Vec2 {
        Vec2 { x: at.x - self.corner.x, y: self.corner.y - at.y }
    }

    pub fn rect(self, rect: Rect) -> Rect {
        Rect::at(self.point(Vec2 { x: rect.x, y: rect.top() }), rect.size())
    }

    pub fn cells(self) -> usize {
        usize::try_from(self.size[0].saturating_mul(self.size[1])).unwrap_or(usize::MAX)
    }

    /// The top-left corner of the cell in that column and row, with y pointing down.
    pub fn corner_of(self, [column, row]: [usize; 2]) -> Vec2 {
        Vec2 { x: self.cell.x * column as i64, y: self.cell.y * row as i64 }
    }

    /// Whether Tiled draws that sheet's tiles in a layer as large as they should be.
    pub fn takes(self, sheet: &Sheet) -> bool {
        sheet.scale == Fixed::ONE || sheet.tile_size() == self.cell
    }

    /// The cell that draws a tile over that rectangle of the map: the one at its bottom left.
    pub fn cell_under(self, rect: Rect) -> Option<[usize; 2]> {
        let corner = Vec2 { x: rect.x, y: rect.top() - self.cell.y };
        let [column, row] = counts(corner, self.cell)?;
        ((column as i64) < self.size[0] && (row as i64) < self.size[1]).then_some([column, row])
    }
}

/// The sizes of the cells of layers and of skins, with the one that most tiles have first.
fn cells_by_use(world: &World) -> Vec<Vec2> {
    let (wardrobe, mut tiles) = (Wardrobe::new(world, 0.0), BTreeMap::<_, usize>::new());
    let mut count = |cell: Vec2, more: usize| {
        let so_far = tiles.entry((cell.x, cell.y)).or_default();
        *so_far = so_far.saturating_add(more);
    };
    let layers = world.settings().art.layers.iter().filter(|layer| !layer.rows.is_empty());
    layers.for_each(|layer| count(layer.cell, layer.rows.tiles()));
    for object in world.objects() {
        if let Some(Outfit::Skin(_, sheet)) = wardrobe.outfit(object, object.kind) {
            let (Rect { w, h, .. }, tile) = (object.rect, sheet.tile_size());
            let covered = w.div_floor(tile.x).saturating_mul(h.div_floor(tile.y));
            count(tile, usize::try_from(covered).unwrap_or(usize::MAX));
        }
    }
    let mut tiles: Vec<_> = tiles.into_iter().collect();
    tiles.sort_by_key(|(_, count)| Reverse(*count));
    tiles.into_iter().map(|((x, y), _)| Vec2 { x, y }).collect()
}

/// A distance in columns and rows, if it is that exactly and neither is below 0.
pub fn counts(distance: Vec2, cell: Vec2) -> Option<[usize; 2]> {
    let count = |length: Fixed, side: Fixed| {
        let (length, side) = (length.millionths(), side.millionths());
        (length.checked_rem(side)? == 0).then(|| usize::try_from(length / side).ok())?
    };
    Some([count(distance.x, cell.x)?, count(distance.y, cell.y)?])
}
