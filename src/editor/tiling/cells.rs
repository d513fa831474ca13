//! Cells, counted so that they keep their numbers when their layer grows.

use std::ops::{Add, Range, Sub};

use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::art::{ArtLayer, TileRef, too_long};
use crate::limits;

/// Counted from the level's origin, rightwards and downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileCell {
    pub column: i64,
    pub row: i64,
}

impl TileCell {
    pub const ONE: Self = Self { column: 1, row: 1 };

    pub fn zip(self, other: Self, f: impl Fn(i64, i64) -> i64) -> Self {
        Self { column: f(self.column, other.column), row: f(self.row, other.row) }
    }
}

impl Add for TileCell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, i64::add)
    }
}

impl Sub for TileCell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, i64::sub)
    }
}

/// A rectangle of cells, from its top-left one to its bottom-right one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileBlock {
    pub first: TileCell,
    pub last: TileCell,
}

impl TileBlock {
    pub fn spanning(a: TileCell, b: TileCell) -> Self {
        Self { first: a.zip(b, i64::min), last: a.zip(b, i64::max) }
    }

    pub fn size(self) -> TileCell {
        self.last - self.first + TileCell::ONE
    }

    pub fn columns(self) -> Range<i64> {
        self.first.column..self.last.column + 1
    }

    pub fn rows(self) -> Range<i64> {
        self.first.row..self.last.row + 1
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = TileCell> {
        self.rows().flat_map(move |row| self.columns().map(move |column| TileCell { column, row }))
    }

    pub fn contains(self, cell: TileCell) -> bool {
        self.columns().contains(&cell.column) && self.rows().contains(&cell.row)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            first: self.first.zip(other.first, i64::min),
            last: self.last.zip(other.last, i64::max),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (first, last) =
            (self.first.zip(other.first, i64::max), self.last.zip(other.last, i64::min));
        (first.column <= last.column && first.row <= last.row).then_some(Self { first, last })
    }

    /// Itself, if a layer can be that large.
    pub fn within_limits(self) -> Result<Self, String> {
        let fits = self.size().column.max(self.size().row) <= limits::LAYER_SIDE as i64;
        if fits { Ok(self) } else { Err(too_long()) }
    }
}

/// A layer's cells, which go on without end around those that it stores.
#[derive(Clone, Copy)]
pub struct LayerCells<'a>(pub &'a ArtLayer);

impl LayerCells<'_> {
    /// The one that the layer's first row starts with.
    pub fn first(self) -> TileCell {
        let ArtLayer { origin, cell, .. } = self.0;
        let count = |length: Fixed, side: Fixed| length.millionths().div_euclid(side.millionths());
        TileCell { column: count(origin.x, cell.x), row: -count(origin.y, cell.y) }
    }

    pub fn cell_at(self, point: Vec2) -> TileCell {
        let (column, row) = self.0.cell_at(point);
        self.first() + TileCell { column, row }
    }

    /// The cells that an area reaches into.
    pub fn block_under(self, area: Rect) -> TileBlock {
        let hair = Fixed::from_millionths(1);
        TileBlock::spanning(
            self.cell_at(Vec2 { x: area.x, y: area.top() }),
            self.cell_at(Vec2 { x: area.right() - hair, y: area.y + hair }),
        )
    }

    pub fn rect_of(self, cell: TileCell) -> Rect {
        let TileCell { column, row } = cell - self.first();
        self.0.cell_rect(column, row)
    }

    pub fn rect_around(self, block: TileBlock) -> Rect {
        self.rect_of(block.first).union(self.rect_of(block.last))
    }

    /// The cells that it stores, if it has a tile.
    pub fn extent(self) -> Option<TileBlock> {
        let (first, rows) = (self.first(), &self.0.rows);
        let size = TileCell { column: rows.width() as i64, row: rows.height() as i64 };
        (!rows.is_empty()).then(|| TileBlock { first, last: first + size - TileCell::ONE })
    }

    pub fn tile(self, cell: TileCell) -> TileRef {
        let TileCell { column, row } = cell - self.first();
        let place = usize::try_from(column).ok().zip(usize::try_from(row).ok());
        place.map_or(TileRef::EMPTY, |(column, row)| self.0.rows.get(column, row))
    }
}
