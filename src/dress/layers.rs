//! The pictures and the tiles of layers.

use std::ops::Range;

use foldhash::HashSet;

use super::Cutout;
use super::wardrobe::{Outfit, Wardrobe};
use super::wearer::Wearer;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::art::{ArtLayer, LayerPicture, Sheet, TileRef};
use crate::level::{Color, Flip};
use crate::sim::Key;

/// A picture that repeats is left out of a view that it would take more copies to fill.
const MOST_COPIES: i64 = 40_000;

/// The columns and the rows of a block of cells.
type Block = (Range<usize>, Range<usize>);

fn counted(range: Range<usize>, is_backwards: bool) -> impl Iterator<Item = usize> {
    let Range { start, end } = range;
    range.map(move |at| if is_backwards { end - 1 - (at - start) } else { at })
}

impl ArtLayer {
    /// The stored cells that touch an area.
    pub(crate) fn block(&self, area: Rect) -> Block {
        let (left, top) = self.cell_at(Vec2 { x: area.x, y: area.top() });
        let (right, bottom) = self.cell_at(Vec2 { x: area.right(), y: area.y });
        let stored = |at: i64| usize::try_from(at.max(0)).unwrap_or(usize::MAX);
        (stored(left)..stored(right + 1), stored(top)..stored(bottom + 1).min(self.rows.height()))
    }

    /// Each tile of a block with its column and row, in the order of drawing.
    pub(crate) fn tiles_in(
        &self,
        (columns, rows): Block,
    ) -> impl Iterator<Item = (usize, usize, TileRef)> {
        let (from_the_right, from_the_bottom) = self.reversed;
        counted(rows, from_the_bottom).flat_map(move |row| {
            let cells = self.rows.row(row);
            let columns = counted(columns.start..columns.end.min(cells.len()), from_the_right);
            columns.map(move |at| (at, row, cells[at])).filter(|(.., tile)| !tile.is_empty())
        })
    }

    /// The tiles whose cells a box reaches into, which an object of this layer takes for its own.
    pub(crate) fn tiles_under(&self, rect: Rect) -> impl Iterator<Item = (usize, usize, TileRef)> {
        let hair = Fixed::from_millionths(1);
        self.tiles_in(self.block(rect.grown(Vec2 { x: -hair, y: -hair })))
    }

    pub(crate) fn paints(&self, rect: Rect) -> bool {
        !self.has_parallax() && self.tiles_under(rect).next().is_some()
    }
}

/// The cells that a layer leaves out, each as its layer, column and row.
pub type Vacancies = HashSet<(usize, usize, usize)>;

/// A layer with its sheets looked up.
pub struct LayerView<'a> {
    pub layer: &'a ArtLayer,
    /// How far parallax has moved it.
    pub shift: Vec2,
    /// In the level's list.
    pub place: usize,
    pub sheets: Vec<Option<&'a Sheet>>,
    seconds: f64,
    tint: Color,
}

impl<'a> LayerView<'a> {
    /// A tile in a cell, where the layer is drawn. `None` if its sheet is unknown.
    pub fn tile(&self, column: usize, row: usize, tile: TileRef) -> Option<Cutout<'a>> {
        let sheet = (*self.sheets.get(tile.sheet())?)?;
        let corner = self.layer.cell_rect(column as i64, row as i64).corner();
        let index = sheet.shown(tile.index(), self.seconds);
        Some(Cutout { tint: self.tint, ..Cutout::in_cell(sheet, index, tile.flip(), corner) })
    }

    /// As [`Self::tile`]. One whose sheet is unknown fills its cell, and has no image.
    pub fn tile_or_blank(&self, column: usize, row: usize, tile: TileRef) -> Cutout<'a> {
        self.tile(column, row, tile).unwrap_or_else(|| Cutout {
            image: "",
            see_through: None,
            source: Rect::new(f64::from(tile.index()), 0, 1, 1),
            rect: self.layer.cell_rect(column as i64, row as i64),
            flip: tile.flip(),
            tint: self.tint,
        })
    }

    /// How far a tile may stick out of its cell.
    pub fn overhang(&self) -> Vec2 {
        let reaches = self.sheets.iter().flatten().map(|sheet| {
            let side = sheet.tile_size().x.max(sheet.tile_size().y);
            sheet.offset.zip(self.layer.cell, |by, cell| by.abs() + (side - cell).max(Fixed::ZERO))
        });
        reaches.fold(Vec2::ZERO, |most, reach| most.zip(reach, Ord::max))
    }

    /// How many tiles may show in `area`, counted up to `most`.
    #[cfg(feature = "formats")]
    pub fn count(&self, area: Rect, most: usize) -> usize {
        let block = self.layer.block(area.moved(-self.shift).grown(self.overhang()));
        self.layer.tiles_in(block).take(most).count()
    }

    /// Gives `draw` the tiles that show in `area`.
    pub fn tiles(&self, area: Rect, vacancies: &Vacancies, draw: &mut dyn FnMut(Cutout<'a>)) {
        let block = self.layer.block(area.moved(-self.shift).grown(self.overhang()));
        for (column, row, tile) in self.layer.tiles_in(block) {
            let is_vacant = !vacancies.is_empty() && vacancies.contains(&(self.place, column, row));
            let cutout = self.tile_or_blank(column, row, tile);
            let rect = cutout.rect.moved(self.shift);
            if !is_vacant && rect.overlaps(area) {
                draw(Cutout { rect, ..cutout });
            }
        }
    }

    /// Gives `draw` the copies of its picture that show in `area`.
    pub fn picture(&self, area: Rect, draw: &mut dyn FnMut(Cutout<'a>)) {
        let Some(LayerPicture { image, size, rect, repeats, see_through }) = &self.layer.picture
        else {
            return;
        };
        let first = rect.moved(self.shift);
        let copies = |repeats: bool, from: Fixed, to: Fixed, side: Fixed| {
            let count = |length: Fixed| length.millionths().div_euclid(side.millionths());
            if repeats { count(from)..count(to) + 1 } else { 0..1 }
        };
        let columns = copies(repeats.0, area.x - first.x, area.right() - first.x, first.w);
        let rows = copies(repeats.1, area.y - first.y, area.top() - first.y, first.h);
        if (columns.end - columns.start).saturating_mul(rows.end - rows.start) > MOST_COPIES {
            return;
        }
        let source = Rect::new(0, 0, Fixed::whole(size.0.into()), Fixed::whole(size.1.into()));
        let (see_through, flip, tint) = (*see_through, Flip::default(), self.tint);
        let places = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
        places
            .map(|(column, row)| first.moved(Vec2 { x: first.w * column, y: first.h * row }))
            .filter(|rect| rect.overlaps(area))
            .for_each(|rect| draw(Cutout { image, see_through, source, rect, flip, tint }));
    }
}

impl<'a> Wardrobe<'a> {
    /// The layer at that place in the level's list, as a view with its middle at `eye` shows it.
    /// With no `eye` it is where it is drawn.
    pub fn layer(&self, place: usize, eye: Option<Vec2>) -> LayerView<'a> {
        let settings = self.world.settings();
        let layer = &settings.art.layers[place];
        let anchor = layer.anchor.unwrap_or_else(|| settings.first_view().center());
        let travel = eye.map_or(Vec2::ZERO, |eye| eye - anchor);
        LayerView {
            layer,
            shift: travel.zip(layer.parallax, |travel, factor| travel * (Fixed::ONE - factor)),
            place,
            sheets: layer.sheets.iter().map(|name| self.sheets.get(&**name).copied()).collect(),
            seconds: self.seconds,
            tint: layer.color(),
        }
    }

    /// The cells near `area` whose tiles belong to an object that is out of the run or can move.
    pub fn vacancies(&self, area: Rect, is_off: impl Fn(Key) -> bool) -> Vacancies {
        let mut vacancies = Vacancies::default();
        if self.world.settings().art.layers.iter().all(|layer| layer.rows.is_empty()) {
            return vacancies;
        }
        self.world.index().near(area, |key, rect| {
            // Most are passed over without a look at them, which would miss the cache.
            if self.world.fixture_kind(key).is_some() && !is_off(key) {
                return;
            }
            let object = self.world.at(key);
            if let Some(place) = self.place_of(object)
                && (object.may_move() || is_off(key))
                && let Some(Outfit::Tiles(layer)) = self.outfit(object, object.kind)
            {
                vacancies
                    .extend(layer.tiles_under(rect).map(|(column, row, _)| (place, column, row)));
            }
        });
        vacancies
    }

    /// The layer itself draws those of an object that cannot move.
    pub(super) fn carry_tiles(
        &self,
        Wearer { object, rect, .. }: &Wearer<'_>,
        layer: &ArtLayer,
        area: Rect,
        draw: &mut dyn FnMut(Cutout<'a>),
    ) {
        let Some(place) = self.place_of(object).filter(|_| object.may_move()) else { return };
        let (view, by) = (self.layer(place, None), rect.corner() - object.rect.corner());
        let near = area.moved(-by).grown(view.overhang() + layer.cell).intersection(object.rect);
        let tiles = near.into_iter().flat_map(|near| layer.tiles_under(near));
        tiles
            .map(|(column, row, tile)| view.tile_or_blank(column, row, tile))
            .for_each(|cutout| draw(Cutout { rect: cutout.rect.moved(by), ..cutout }));
    }
}
