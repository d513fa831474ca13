//! Skins and sprites as what a map can show: tiles in its cells, and tile objects.

use std::collections::BTreeMap;

use super::record::whole_cells;
use crate::dress::{Cutout, Outfit, Stratum, Wardrobe, Wearer};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::art::{Sheet, TileRef};
use crate::level::{Color, Flip, Kind, Level, Object};
use crate::sim::World;

/// Objects after so many pieces are left bare. No map's editor would open more.
const MOST_PIECES: usize = 4_000_000;
/// A layer has at most this many cells, unless its tiles need more.
const MOST_CELLS: i64 = 16_000_000;

/// Where a map's cells are in a level.
#[derive(Clone, Copy)]
pub struct MapGrid {
    /// The top-left corner of the first.
    pub corner: Vec2,
    pub cell: Vec2,
    /// Columns and rows.
    pub size: [i64; 2],
}

impl MapGrid {
    /// It covers the bounds, with the cells of most of the level's tiles, or else of its skins.
    pub fn of(level: &Level) -> Self {
        let (art, bounds, grid) =
            (&level.settings.art, level.settings.bounds, level.settings.editor.grid);
        let is_usable =
            |side: Fixed| Fixed::whole(side.floor()) == side && (1..=4096).contains(&side.floor());
        let mut weights = BTreeMap::<_, usize>::new();
        for layer in art.layers.iter().filter(|layer| !layer.rows.is_empty()) {
            *weights.entry((layer.cell.x, layer.cell.y)).or_default() += layer.rows.cells();
        }
        let mut of_layers: Vec<_> = weights.into_iter().collect();
        of_layers.sort_by_key(|(_, cells)| std::cmp::Reverse(*cells));
        let skins = art.kits().flat_map(|kit| &kit.skins);
        let mut cells = (of_layers.into_iter().map(|((x, y), _)| Vec2 { x, y }))
            .chain(skins.filter_map(|skin| Some(art.sheet(&skin.sheet)?.tile_size())))
            .chain([Vec2::new(grid, grid)]);
        let cell = cells.find(|it| is_usable(it.x) && is_usable(it.y)).unwrap_or(Vec2::new(16, 16));
        let tiles =
            |length: Fixed, side: Fixed| -(-length.millionths()).div_euclid(side.millionths());
        let size = [tiles(bounds.w, cell.x), tiles(bounds.h, cell.y)];
        // libGDX flips y about this edge, and not about the top of the bounds.
        Self { corner: Vec2 { x: bounds.x, y: bounds.y + cell.y * size[1] }, cell, size }
    }

    /// A point of the level, with y pointing down.
    pub fn point(self, at: Vec2) -> Vec2 {
        Vec2 { x: at.x - self.corner.x, y: self.corner.y - at.y }
    }

    pub fn rect(self, rect: Rect) -> Rect {
        Rect::at(self.point(Vec2 { x: rect.x, y: rect.top() }), rect.size())
    }

    /// Whether a layer can be as large as the map.
    pub fn is_small(self) -> bool {
        self.size[0].saturating_mul(self.size[1]) <= MOST_CELLS
    }

    /// Whether Tiled draws that sheet's tiles in a layer as large as they should be.
    pub fn takes(self, sheet: &Sheet) -> bool {
        sheet.scale == Fixed::ONE || sheet.tile_size() == self.cell
    }

    fn has(self, cell: [i64; 2]) -> bool {
        self.is_small() && (0..2).all(|axis| (0..self.size[axis]).contains(&cell[axis]))
    }

    /// The cell whose middle lies in a rectangle of the map that is no larger than a cell.
    fn nearest(self, rect: Rect) -> Option<[i64; 2]> {
        let along = |from: Fixed, to: Fixed, side: Fixed| {
            let at = -(side / 2 - from).millionths().div_euclid(side.millionths());
            (side * at + side / 2 < to).then_some(at)
        };
        Some([along(rect.x, rect.right(), self.cell.x)?, along(rect.y, rect.top(), self.cell.y)?])
    }
}

/// A whole tile, stretched over a rectangle of the map.
pub struct LooseTile<'a> {
    pub sheet: &'a Sheet,
    pub index: u32,
    pub flip: Flip,
    pub rect: Rect,
}

/// All that one skin, or all sprites, show at one depth and in one tint.
pub struct Baked<'a> {
    pub stratum: Stratum,
    pub tint: Color,
    pub skin: Option<(&'a str, &'a Sheet)>,
    /// Tiles of the skin's sheet, by row and column.
    pub cells: BTreeMap<(usize, usize), TileRef>,
    pub loose: Vec<LooseTile<'a>>,
}

impl Baked<'_> {
    pub fn name(&self) -> String {
        self.skin.map_or("Sprites".into(), |(name, _)| format!("{name} (skin)"))
    }
}

/// From the back, as the level is before a run.
pub fn baked(world: &World, grid: MapGrid) -> Vec<Baked<'_>> {
    let (wardrobe, mut all, mut pieces) = (Wardrobe::new(world, 0.0), Vec::<Baked<'_>>::new(), 0);
    let mut cast: Vec<&Object> = world.objects().collect();
    cast.sort_by_key(|it| crate::dress::PAINTING_ORDER.iter().position(|kind| *kind == it.kind));
    let mut places = foldhash::HashMap::default();
    for object in cast {
        let (skin, sheet) = match wardrobe.outfit(object, object.kind) {
            _ if pieces > MOST_PIECES => break,
            Some(Outfit::Skin(skin, sheet)) => (Some(skin), sheet),
            Some(Outfit::Sprite(_, sheet)) => (None, sheet),
            _ => continue,
        };
        let may_lie_in_cells = skin.is_some()
            && !object.may_move()
            && (sheet.tile_size(), sheet.offset) == (grid.cell, Vec2::ZERO);
        // Such a slope is cut into strips, far too many to be objects.
        let is_sheared = object.kind == Kind::Slope && skin.is_some_and(|it| it.slopes.is_empty());
        let (stratum, skin) = (wardrobe.stratum_of(object), skin.map(|it| (&*it.name, sheet)));
        let area = object.rect.grown(if skin.is_some() { Vec2::ZERO } else { wardrobe.overhang() });
        wardrobe.dress(&Wearer::as_drawn(object), area, &mut |it: Cutout<'_>| {
            pieces += 1;
            let place = *places
                .entry((stratum.layer(), skin.map(|it| it.0), it.tint))
                .or_insert_with(|| {
                    let (cells, loose) = Default::default();
                    all.push(Baked { stratum, tint: it.tint, skin, cells, loose });
                    all.len() - 1
                });
            let (index, rect) = (sheet.index_at(it.source.center()), grid.rect(it.rect));
            let cell = match is_sheared {
                true => grid.nearest(rect),
                false => whole_cells(rect.corner(), grid.cell).filter(|_| rect.size() == grid.cell),
            };
            match cell
                .filter(|cell| may_lie_in_cells && grid.has(*cell))
                .zip(TileRef::new(0, index, it.flip))
            {
                Some(([column, row], tile)) => {
                    all[place].cells.insert((row as usize, column as usize), tile);
                }
                None if is_sheared && may_lie_in_cells => {}
                None => all[place].loose.push(LooseTile { sheet, index, flip: it.flip, rect }),
            }
        });
    }
    all
}

/// Leaves in those layers, which were copies of skins, only what has been painted on them.
pub fn keep_only_strokes(level: &mut Level, layers: &[String]) {
    if layers.is_empty() {
        return;
    }
    let (world, grid) =
        (World::from_valid(level.settings.clone(), level.objects.clone()), MapGrid::of(level));
    let (baked, art) = (baked(&world, grid), level.settings.art_mut());
    for layer in art.layers.iter_mut().filter(|layer| layers.contains(&layer.name)) {
        for Baked { skin, cells, .. } in &baked {
            for (&(row, column), tile) in cells {
                let found = layer.rows.get(column, row);
                if layer.sheets.get(found.sheet()) == skin.map(|(_, sheet)| &sheet.name)
                    && (found.index(), found.flip()) == (tile.index(), tile.flip())
                {
                    layer.rows.set(column, row, TileRef::EMPTY);
                }
            }
        }
    }
    art.layers.retain(|layer| !(layer.rows.is_empty() && layers.contains(&layer.name)));
}
