use std::fmt::{self, Write};
#[cfg(feature = "formats")]
use std::ops::Range;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::TileRef;
use crate::limits::{self, Grouped};

/// The cells of a layer, in rows from the top. A copy shares the list of rows, and then each row,
/// until it is changed, so an undo step costs only the rows of its stroke.
///
/// No row ends with an empty cell, and the last row is not empty: equal pictures compare equal.
#[derive(Clone, Debug, Default)]
pub struct TileGrid(Arc<Vec<Arc<Vec<TileRef>>>>);

/// A row writes this many equal tiles, or more, as one with a count.
const SHORTEST_RUN: usize = 4;

impl TileGrid {
    pub fn from_rows(rows: impl IntoIterator<Item = Vec<TileRef>>) -> Self {
        let mut grid = Self(Arc::new(rows.into_iter().map(|row| Arc::new(trimmed(row))).collect()));
        grid.drop_empty_rows();
        grid
    }

    fn drop_empty_rows(&mut self) {
        let rows = Arc::make_mut(&mut self.0);
        while rows.pop_if(|row| row.is_empty()).is_some() {}
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn height(&self) -> usize {
        self.0.len()
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|row| row.len()).max().unwrap_or(0)
    }

    /// How many of its cells are not empty.
    #[cfg(feature = "formats")]
    pub fn tiles(&self) -> usize {
        self.0.iter().map(|row| row.iter().filter(|tile| !tile.is_empty()).count()).sum()
    }

    /// What it takes of [`limits::CELLS`]: the cells that it stores, and one for each row.
    pub fn room(&self) -> usize {
        self.cells() + self.height()
    }

    /// How many cells it stores.
    pub fn cells(&self) -> usize {
        self.0.iter().map(|row| row.len()).sum()
    }

    /// Up to its last tile.
    pub fn row(&self, row: usize) -> &[TileRef] {
        self.0.get(row).map_or(&[], |row| row)
    }

    /// Whether that row is the same in both. It is quick where one grid was made from the other.
    #[cfg(feature = "formats")]
    pub fn shares_row(&self, other: &Self, row: usize) -> bool {
        let (ours, theirs) = (self.row(row), other.row(row));
        std::ptr::eq(ours, theirs) || ours == theirs
    }

    #[cfg(feature = "formats")]
    pub fn get(&self, column: usize, row: usize) -> TileRef {
        self.row(row).get(column).copied().unwrap_or_default()
    }

    /// Grows to hold the cell. The caller keeps to [`limits::LAYER_SIDE`].
    #[cfg(feature = "formats")]
    pub fn set(&mut self, column: usize, row: usize, tile: TileRef) {
        self.repaint(row, column..column + 1, |_, _| tile);
    }

    /// Gives some cells of a row what `paint` makes of their column and their tile. It grows as
    /// [`Self::set`] does, and a row in which nothing changes stays shared.
    #[cfg(feature = "formats")]
    pub fn repaint(
        &mut self,
        row: usize,
        columns: Range<usize>,
        paint: impl Fn(usize, TileRef) -> TileRef,
    ) {
        if columns.clone().all(|at| paint(at, self.get(at, row)) == self.get(at, row)) {
            return;
        }
        let rows = Arc::make_mut(&mut self.0);
        rows.resize(rows.len().max(row + 1), Arc::default());
        let cells = Arc::make_mut(&mut rows[row]);
        cells.resize(cells.len().max(columns.end), TileRef::EMPTY);
        columns.for_each(|at| cells[at] = paint(at, cells[at]));
        *cells = trimmed(std::mem::take(cells));
        self.drop_empty_rows();
    }

    /// Adds empty columns at the left and empty rows at the top.
    #[cfg(feature = "formats")]
    pub fn pad(&mut self, columns: usize, rows: usize) {
        let all = Arc::make_mut(&mut self.0);
        for row in all.iter_mut().filter(|row| columns > 0 && !row.is_empty()) {
            *row = Arc::new([&vec![TileRef::EMPTY; columns], &row[..]].concat());
        }
        all.splice(..0, std::iter::repeat_n(Arc::default(), rows));
        self.drop_empty_rows();
    }
}

fn trimmed(mut row: Vec<TileRef>) -> Vec<TileRef> {
    row.truncate(row.iter().rposition(|tile| !tile.is_empty()).map_or(0, |last| last + 1));
    row
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

fn row_text(row: &[TileRef]) -> String {
    let mut text = String::with_capacity(row.len());
    for run in row.chunk_by(PartialEq::eq) {
        let _: fmt::Result = match run.len() {
            count @ SHORTEST_RUN.. => write!(text, "{}*{count} ", run[0]),
            _ => run.iter().try_for_each(|tile| write!(text, "{tile} ")),
        };
    }
    text.pop();
    text
}

fn read_row(text: &str) -> Result<Vec<TileRef>, String> {
    let mut row = Vec::new();
    let words = text.split(|it: char| it == ',' || it.is_whitespace());
    for word in words.filter(|word| !word.is_empty()) {
        let (tile, count) = match word.bytes().position(|byte| byte == b'*') {
            Some(star) => (&word[..star], word[star + 1..].parse().ok()),
            None => (word, Some(1)),
        };
        let count: usize =
            count.ok_or("a `*` takes a count of up to 16,384 after it, as in `12*4`")?;
        if count > limits::LAYER_SIDE - row.len() {
            return Err(too_long());
        }
        row.extend(std::iter::repeat_n(tile.parse::<TileRef>()?, count));
    }
    Ok(row)
}

pub fn too_long() -> String {
    format!("a layer is at most {} tiles wide and high", Grouped(limits::LAYER_SIDE))
}

pub fn too_many_cells() -> String {
    format!("a level's layers hold at most {} cells in all", Grouped(limits::CELLS))
}

impl Serialize for TileGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|row| row_text(row)))
    }
}

impl<'de> Deserialize<'de> for TileGrid {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(RowsVisitor)
    }
}

/// Reads within the deserializer, whose error then has the row's own line.
struct RowVisitor;

impl<'de> DeserializeSeed<'de> for RowVisitor {
    type Value = Vec<TileRef>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_str(self)
    }
}

impl Visitor<'_> for RowVisitor {
    type Value = Vec<TileRef>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row of tiles, as a text such as \"0 1 . 2h\"")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        read_row(text).map_err(E::custom)
    }
}

struct RowsVisitor;

impl<'de> Visitor<'de> for RowsVisitor {
    type Value = TileGrid;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<TileGrid, A::Error> {
        let (mut rows, mut cells) = (Vec::new(), 0);
        while let Some(row) = items.next_element_seed(RowVisitor)? {
            cells += row.len();
            match () {
                _ if rows.len() == limits::LAYER_SIDE => return Err(Error::custom(too_long())),
                _ if cells > limits::CELLS => return Err(Error::custom(too_many_cells())),
                _ => rows.push(row),
            }
        }
        Ok(TileGrid::from_rows(rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_short_where_it_repeats() {
        let row = read_row("1,1 1\t. . . . 2h*5 1:3").unwrap();
        assert_eq!(row_text(&row), "1 1 1 .*4 2h*5 1:3");
        assert_eq!(read_row("1*16384 1"), Err(too_long()));
    }

    #[test]
    #[cfg(feature = "formats")]
    fn erasing_a_stroke_gives_the_grid_back() {
        let before = TileGrid::from_rows([read_row("1 2 . .").unwrap(), Vec::new()]);
        let mut grid = before.clone();
        grid.set(7, 5, "3".parse().unwrap());
        assert_eq!((grid.width(), grid.height()), (8, 6));
        grid.set(7, 5, TileRef::EMPTY);
        assert_eq!(grid, before);
    }
}
