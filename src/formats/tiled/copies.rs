//! Skins and sprites as what a map can show: tiles in its cells, and tile objects.

use std::collections::BTreeMap;

use super::grid::{MapGrid, counts};
use crate::dress::{Cutout, Outfit, Stratum, Wardrobe, Wearer};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::art::{Sheet, TileRef};
use crate::level::{Color, Flip, Kind, Object};
use crate::sim::World;

/// Objects after so many pieces are left bare. No map's editor would open more.
const MOST_PIECES: usize = 4_000_000;

/// A whole tile, stretched over a rectangle of the map.
#[derive(Clone, Copy)]
pub struct LooseTile<'a> {
    pub sheet: &'a Sheet,
    pub index: u32,
    pub flip: Flip,
    pub rect: Rect,
}

/// All that one skin, or all sprites, show at one depth and in one tint.
pub struct LookCopy<'a> {
    pub stratum: Stratum,
    pub tint: Color,
    pub skin: Option<(&'a str, &'a Sheet)>,
    /// Tiles of the skin's sheet, by row and column.
    pub cells: BTreeMap<(usize, usize), TileRef>,
    pub loose: Vec<LooseTile<'a>>,
}

impl<'a> LookCopy<'a> {
    pub fn name(&self) -> String {
        self.skin.map_or("Sprites".into(), |(name, _)| format!("{name} (skin)"))
    }

    /// Its cells, each where a layer would draw it.
    pub fn loosened(&self, grid: MapGrid) -> impl Iterator<Item = LooseTile<'a>> {
        self.cells.iter().filter_map(move |(&(row, column), tile)| {
            let (sheet, foot) = (self.skin?.1, grid.corner_of([column, row + 1]));
            let size = sheet.tile_size();
            let rect = Rect::at(Vec2 { y: foot.y - size.y, ..foot }, size);
            Some(LooseTile { sheet, index: tile.index(), flip: tile.flip(), rect })
        })
    }
}

/// A level's looks from the back, as it is before a run.
#[derive(Default)]
pub struct LookCopies<'a> {
    pub all: Vec<LookCopy<'a>>,
    /// The first object that was left bare.
    pub first_bare: Option<&'a Object>,
}

impl<'a> LookCopies<'a> {
    pub fn of(world: &'a World, grid: MapGrid) -> Self {
        let (wardrobe, mut all, mut pieces) = (Wardrobe::new(world, 0.0), Vec::new(), 0);
        let mut cast: Vec<&Object> = world.objects().collect();
        cast.sort_by_key(|it| it.kind.painting_depth());
        let mut places = foldhash::HashMap::default();
        for object in cast {
            let (skin, sheet) = match wardrobe.outfit(object, object.kind) {
                Some(Outfit::Skin(skin, sheet)) => (Some(skin), sheet),
                Some(Outfit::Sprite(_, sheet)) => (None, sheet),
                _ => continue,
            };
            if pieces > MOST_PIECES {
                return Self { all, first_bare: Some(object) };
            }
            let size = sheet.tile_size();
            let may_lie_in_cells = skin.is_some()
                && !object.may_move()
                && sheet.offset == Vec2::ZERO
                && grid.takes(sheet)
                && counts(size, grid.cell).is_some();
            // Such a slope is cut into strips, far too many to be objects.
            let is_sheared =
                object.kind == Kind::Slope && skin.is_some_and(|it| it.slopes.is_empty());
            let (stratum, skin) = (wardrobe.stratum_of(object), skin.map(|it| (&*it.name, sheet)));
            let overhang = if skin.is_some() { Vec2::ZERO } else { wardrobe.overhang() };
            let area = object.rect.grown(overhang);
            wardrobe.dress(&Wearer::as_drawn(object), area, &mut |it: Cutout<'_>| {
                pieces += 1;
                let rect = grid.rect(it.rect);
                let Some(rect) = (if is_sheared { tile_around(rect, size) } else { Some(rect) })
                else {
                    return;
                };
                let key = (stratum.layer(), skin.map(|it| it.0), it.tint);
                let place = *places.entry(key).or_insert_with(|| {
                    let (cells, loose) = Default::default();
                    all.push(LookCopy { stratum, tint: it.tint, skin, cells, loose });
                    all.len() - 1
                });
                let (copy, index) = (&mut all[place], sheet.index_at(it.source.center()));
                let cell =
                    grid.cell_under(rect).filter(|_| may_lie_in_cells && rect.size() == size);
                match cell.zip(TileRef::new(0, index, it.flip)) {
                    Some(([column, row], tile)) => _ = copy.cells.insert((row, column), tile),
                    None => copy.loose.push(LooseTile { sheet, index, flip: it.flip, rect }),
                }
            });
        }
        Self { all, first_bare: None }
    }
}

/// Of the tiles of that size that would fill the map, the one whose middle lies in a strip.
fn tile_around(strip: Rect, size: Vec2) -> Option<Rect> {
    let along = |from: Fixed, to: Fixed, side: Fixed| {
        let start = side * -(side / 2 - from).div_floor(side);
        (start + side / 2 < to).then_some(start)
    };
    let (x, y) = (along(strip.x, strip.right(), size.x)?, along(strip.y, strip.top(), size.y)?);
    Some(Rect::at(Vec2 { x, y }, size))
}
