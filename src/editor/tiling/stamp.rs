//! The block of tiles that is painted with.

use super::{LayerCells, TileBlock, TileCell};
use crate::geometry::Axis;
use crate::level::art::{Flip, Sheet, TileRef};
use crate::limits::{self, Grouped};

const MOST_TILES: i64 = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    Flip(Axis),
    Rotate { clockwise: bool },
}

/// Its empty cells leave what is under them, unless it has no others: then it erases.
#[derive(Clone, Debug, PartialEq)]
pub struct TileStamp {
    /// The names of those that its tiles are from. It is empty in a stamp that erases.
    sheets: Vec<String>,
    size: TileCell,
    /// Row by row.
    tiles: Vec<TileRef>,
}

/// The place of a name in a list, to which it is added if need be.
fn enlist(names: &mut Vec<String>, name: &str) -> usize {
    names.iter().position(|it| it == name).unwrap_or_else(|| {
        names.push(name.to_owned());
        names.len() - 1
    })
}

impl TileStamp {
    pub fn eraser() -> Self {
        Self { sheets: Vec::new(), size: TileCell::ONE, tiles: vec![TileRef::EMPTY] }
    }

    fn of(
        block: TileBlock,
        mut tile_at: impl FnMut(TileCell, &mut Vec<String>) -> Option<TileRef>,
    ) -> Result<Self, String> {
        let (size, mut sheets) = (block.within_limits()?.size(), Vec::new());
        if size.column * size.row > MOST_TILES {
            return Err(format!("a stamp holds at most {} tiles", Grouped(MOST_TILES)));
        }
        let tiles = block.cells().map(|at| tile_at(at, &mut sheets).unwrap_or_default()).collect();
        Ok(Self { sheets, size, tiles })
    }

    /// A block of a sheet, whose first tile is the cell (0, 0).
    pub fn from_sheet(sheet: &Sheet, block: TileBlock) -> Result<Self, String> {
        let index = |at: TileCell| at.row * i64::from(sheet.columns()) + at.column;
        if index(block.last) >= limits::SHEET_TILES.into() {
            let most = Grouped(limits::SHEET_TILES);
            return Err(format!("only the first {most} tiles of a sheet can be used"));
        }
        Self::of(block, |at, sheets| {
            TileRef::new(enlist(sheets, &sheet.name), index(at) as u32, Flip::default())
        })
    }

    pub fn from_layer(grid: LayerCells<'_>, block: TileBlock) -> Result<Self, String> {
        Self::of(block, |at, sheets| {
            let tile = Some(grid.tile(at)).filter(|tile| !tile.is_empty())?;
            let sheet = grid.0.sheets.get(tile.sheet())?;
            TileRef::new(enlist(sheets, sheet), tile.index(), tile.flip())
        })
    }

    pub fn sheets(&self) -> &[String] {
        &self.sheets
    }

    pub fn size(&self) -> TileCell {
        self.size
    }

    pub fn erases(&self) -> bool {
        self.sheets.is_empty()
    }

    /// The tile so far from its top-left one. It repeats in every direction.
    pub fn tile(&self, at: TileCell) -> TileRef {
        let TileCell { column, row } = at.zip(self.size, i64::rem_euclid);
        self.tiles[(row * self.size.column + column) as usize]
    }

    /// The cells that it covers while the pointer is on that one.
    pub fn held_at(&self, cell: TileCell) -> TileBlock {
        let first = cell.zip(self.size, |at, side| at - side / 2);
        TileBlock { first, last: first + self.size - TileCell::ONE }
    }

    /// The same tiles as a layer with those sheets numbers them. It adds the sheets that are missing.
    pub(super) fn numbered_for(&self, sheets: &mut Vec<String>) -> Result<Self, String> {
        let places: Vec<_> = self.sheets.iter().map(|name| enlist(sheets, name)).collect();
        let tiles = self.tiles.iter().map(|&tile| match tile.is_empty() {
            true => Some(tile),
            false => TileRef::new(places[tile.sheet()], tile.index(), tile.flip()),
        });
        let too_many = || format!("a layer has at most {} sheets", Grouped(limits::SHEETS));
        let tiles = tiles.collect::<Option<_>>().ok_or_else(too_many)?;
        Ok(Self { sheets: sheets.clone(), size: self.size, tiles })
    }

    pub fn turned(&self, turning: Turning) -> Self {
        let last = self.size - TileCell::ONE;
        match turning {
            Turning::Flip(Axis::X) => self.rearranged(
                self.size,
                |at| TileCell { column: last.column - at.column, ..at },
                |flip| Flip { horizontal: !flip.horizontal, ..flip },
            ),
            Turning::Flip(Axis::Y) => self.rearranged(
                self.size,
                |at| TileCell { row: last.row - at.row, ..at },
                |flip| Flip { vertical: !flip.vertical, ..flip },
            ),
            Turning::Rotate { clockwise } => {
                self.transposed().turned(Turning::Flip(if clockwise { Axis::X } else { Axis::Y }))
            }
        }
    }

    fn transposed(&self) -> Self {
        let swapped = |TileCell { column, row }| TileCell { column: row, row: column };
        self.rearranged(swapped(self.size), swapped, |flip| Flip {
            horizontal: flip.vertical,
            vertical: flip.horizontal,
            diagonal: !flip.diagonal,
        })
    }

    /// `source` gives the cell that each new one comes from.
    fn rearranged(
        &self,
        size: TileCell,
        source: impl Fn(TileCell) -> TileCell,
        flipped: impl Fn(Flip) -> Flip,
    ) -> Self {
        let cells = TileBlock { first: TileCell::default(), last: size - TileCell::ONE }.cells();
        let tiles =
            cells.map(|at| self.tile(source(at))).map(|it| it.with_flip(flipped(it.flip())));
        Self { sheets: self.sheets.clone(), size, tiles: tiles.collect() }
    }
}
