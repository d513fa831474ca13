//! Which tile of a block suits a cell, given the neighbours that it joins.

use serde::{Deserialize, Serialize};

/// The sum of the neighbours that a cell joins: 1 for the one above, and clockwise from there
/// 2, 4, 8 and so on to 128 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Joins(pub u8);

const SIDES: u8 = 0b0101_0101;

impl Joins {
    /// The way to each neighbour, with y up, in the order of their bits.
    pub const WAYS: [(i8, i8); 8] =
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    /// The inside of a solid.
    pub const ALL: Self = Self(u8::MAX);
    /// The middle of a solid's top.
    pub const TOP: Self = Self(124);

    /// The corners that lie between two joined sides.
    fn corners_in_reach(self) -> u8 {
        let sides = self.0 & SIDES;
        sides.rotate_left(1) & sides.rotate_right(1)
    }

    /// Without the corners that make no difference, which leaves one of 47.
    pub fn plain(self) -> Self {
        Self(self.0 & (SIDES | self.corners_in_reach()))
    }

    /// With no inner corner, which leaves one of 16.
    pub fn filled(self) -> Self {
        Self(self.0 & SIDES | self.corners_in_reach())
    }
}

/// The usual ways to lay a skin's tiles out in a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrangement {
    /// One tile, repeated.
    #[default]
    Single,
    /// 3 × 3: corners, edges and the middle.
    Nine,
    /// 4 × 4: those nine, with a pillar to their right and a ledge below.
    Sixteen,
    /// The same with the pillar to their left, as Godot has it.
    SixteenLeft,
    /// The 47 tiles with inner corners in 12 × 4, as Godot has them.
    Blob,
    /// The 47 in 7 × 7, as Tiled has them.
    BlobSquare,
}

/// A place in a block that holds no tile. It is a corner alone, which no cell ever asks for.
const GAP: u8 = 2;

impl Arrangement {
    #[cfg(feature = "formats")]
    pub const ALL: [Self; 6] =
        [Self::Single, Self::Nine, Self::Sixteen, Self::SixteenLeft, Self::Blob, Self::BlobSquare];

    /// What each tile of the block joins, in rows from the top.
    pub fn block(self) -> &'static [&'static [u8]] {
        match self {
            Self::Single => &[&[255]],
            Self::Nine => &[&[28, 124, 112], &[31, 255, 241], &[7, 199, 193]],
            Self::Sixteen => {
                &[&[28, 124, 112, 16], &[31, 255, 241, 17], &[7, 199, 193, 1], &[4, 68, 64, 0]]
            }
            Self::SixteenLeft => {
                &[&[16, 28, 124, 112], &[17, 31, 255, 241], &[1, 7, 199, 193], &[0, 4, 68, 64]]
            }
            Self::Blob => &[
                &[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
                &[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, GAP, 245],
                &[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
                &[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
            ],
            Self::BlobSquare => &[
                &[0, 4, 92, 124, 116, 80, GAP],
                &[16, 20, 87, 223, 241, 21, 64],
                &[29, 117, 85, 71, 221, 125, 112],
                &[31, 253, 113, 28, 127, 247, 209],
                &[23, 199, 213, 95, 255, 245, 81],
                &[5, 84, 93, 119, 215, 193, 17],
                &[GAP, 1, 7, 197, 69, 68, 65],
            ],
        }
    }

    /// The block's columns and rows.
    #[cfg(feature = "editor")]
    pub fn size(self) -> (u32, u32) {
        (self.block()[0].len() as u32, self.block().len() as u32)
    }

    /// The column and the row of each tile of the block, and what it joins.
    #[cfg(feature = "editor")]
    pub fn cells(self) -> impl Iterator<Item = (u32, u32, Joins)> {
        let row = |(row, tiles): (u32, &&'static [u8])| {
            (0..).zip(*tiles).map(move |(column, joins)| (column, row, Joins(*joins)))
        };
        (0..).zip(self.block()).flat_map(row).filter(|(.., joins)| joins.0 != GAP)
    }

    /// The column and the row, within the block, of the tile for such a cell.
    pub fn place(self, joins: Joins) -> (u32, u32) {
        let wanted = match self {
            Self::Single => return (0, 0),
            Self::Nine => {
                // A ledge takes the top row, and a pillar the middle column.
                let is_open = |bit: u8| joins.0 & bit == 0;
                let column = 1 + u32::from(is_open(4)) - u32::from(is_open(64));
                return (column, if is_open(1) { 0 } else { 1 + u32::from(is_open(16)) });
            }
            Self::Sixteen | Self::SixteenLeft => joins.filled(),
            Self::Blob | Self::BlobSquare => joins.plain(),
        };
        let mut rows = (0..).zip(self.block());
        let found = rows.find_map(|(row, tiles)| {
            Some((tiles.iter().position(|tile| *tile == wanted.0)? as u32, row))
        });
        found.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_finds_its_own_tile() {
        for joins in (0..=u8::MAX).map(Joins) {
            let shown = |arrangement: Arrangement| {
                let (column, row) = arrangement.place(joins);
                Joins(arrangement.block()[row as usize][column as usize])
            };
            assert_eq!(shown(Arrangement::Sixteen), joins.filled());
            assert_eq!(shown(Arrangement::SixteenLeft), joins.filled());
            assert_eq!(shown(Arrangement::Blob), joins.plain());
            assert_eq!(shown(Arrangement::BlobSquare), joins.plain());
        }
    }

    /// Such a block is drawn as one picture, so its tiles agree where they meet. The 12 × 4 is not.
    #[test]
    #[cfg(feature = "formats")]
    fn neighbours_in_a_block_join_each_other() {
        let pictures = Arrangement::ALL.into_iter().filter(|it| *it != Arrangement::Blob);
        for block in pictures.map(Arrangement::block) {
            for pair in block.iter().flat_map(|row| row.windows(2)) {
                assert_eq!(pair[0] & 4 != 0, pair[1] & 64 != 0, "{pair:?}");
            }
            for (above, below) in block.windows(2).flat_map(|rows| rows[0].iter().zip(rows[1])) {
                assert_eq!(above & 16 != 0, below & 1 != 0, "{above} over {below}");
            }
        }
    }
}
