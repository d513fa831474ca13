use std::fmt;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::limits::{self, Grouped};

/// How an image is mirrored. The diagonal comes first, as in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Left and right change places.
    pub horizontal: bool,
    /// The top and the bottom change places.
    pub vertical: bool,
    /// The top-right and the bottom-left corner change places.
    pub diagonal: bool,
}

impl Flip {
    /// The point of the image that shows at this point of its place. Both are shares of the width
    /// and the height, from the top-left corner.
    pub fn source_of(self, [x, y]: [f32; 2]) -> [f32; 2] {
        let x = if self.horizontal { 1.0 - x } else { x };
        let y = if self.vertical { 1.0 - y } else { y };
        if self.diagonal { [y, x] } else { [x, y] }
    }

    pub(crate) fn mirrored_if(self, mirrors: bool) -> Self {
        Self { horizontal: self.horizontal != mirrors, ..self }
    }

    /// In the top three bits, where Tiled has them too.
    pub(crate) fn bits(self) -> u32 {
        let Self { horizontal, vertical, diagonal } = self;
        (u32::from(horizontal) << 2 | u32::from(vertical) << 1 | u32::from(diagonal)) << FLIP_SHIFT
    }

    pub(crate) fn from_bits(bits: u32) -> Self {
        let [horizontal, vertical, diagonal] =
            [2, 1, 0].map(|at| bits >> (FLIP_SHIFT + at) & 1 == 1);
        Self { horizontal, vertical, diagonal }
    }

    fn letters(&mut self) -> [(char, &mut bool); 3] {
        [('h', &mut self.horizontal), ('v', &mut self.vertical), ('d', &mut self.diagonal)]
    }

    fn parse(text: &str) -> Option<Self> {
        let mut flip = Self::default();
        for letter in text.chars().map(|letter| letter.to_ascii_lowercase()) {
            *flip.letters().into_iter().find(|(known, _)| *known == letter)?.1 = true;
        }
        Some(flip)
    }
}

impl fmt::Display for Flip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut flip = *self;
        flip.letters().iter().filter(|it| *it.1).try_for_each(|(letter, _)| letter.fmt(f))
    }
}

impl Serialize for Flip {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Flip {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let refusal = || format!("`{text}` is no flip; write any of the letters h, v and d");
        Self::parse(&text).ok_or_else(|| Error::custom(refusal()))
    }
}

/// What a cell of a layer holds: a tile of one of the layer's sheets, and how it is flipped.
///
/// From the lowest bit: the index plus one, the sheet, and the three flips.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TileRef(u32);

const INDEX_BITS: u32 = 17;
const FLIP_SHIFT: u32 = 29;

impl TileRef {
    pub const EMPTY: Self = Self(0);

    /// `sheet` is a place in the layer's list. `None` beyond the limits.
    pub fn new(sheet: usize, index: u32, flip: Flip) -> Option<Self> {
        let fits = sheet < limits::SHEETS && index < limits::SHEET_TILES;
        fits.then(|| Self((sheet as u32) << INDEX_BITS | (index + 1)).with_flip(flip))
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn sheet(self) -> usize {
        ((self.0 & ((1 << FLIP_SHIFT) - 1)) >> INDEX_BITS) as usize
    }

    /// Counted from 0, row by row.
    pub fn index(self) -> u32 {
        (self.0 & ((1 << INDEX_BITS) - 1)).saturating_sub(1)
    }

    pub fn flip(self) -> Flip {
        Flip::from_bits(self.0)
    }

    /// An empty cell stays empty.
    pub fn with_flip(self, flip: Flip) -> Self {
        let plain = self.0 & ((1 << FLIP_SHIFT) - 1);
        if self.is_empty() { self } else { Self(plain | flip.bits()) }
    }
}

/// `.`, `12`, `12hv`, or `1:12` for a tile of the layer's second sheet.
impl fmt::Display for TileRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sheet() {
            _ if self.is_empty() => f.write_str("."),
            0 => write!(f, "{}{}", self.index(), self.flip()),
            sheet => write!(f, "{sheet}:{}{}", self.index(), self.flip()),
        }
    }
}

impl fmt::Debug for TileRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for TileRef {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        if word == "." {
            return Ok(Self::EMPTY);
        }
        let colon = word.bytes().position(|byte| byte == b':');
        let (sheet, rest) = colon.map_or(("0", word), |at| (&word[..at], &word[at + 1..]));
        let (index, flip) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let (Ok(sheet), Ok(index), Some(flip)) = (sheet.parse(), index.parse(), Flip::parse(flip))
        else {
            let shown: String = word.chars().take(20).collect();
            return Err(format!("`{shown}` is no tile; write it as `12`, `12h`, `1:12` or `.`"));
        };
        Self::new(sheet, index, flip).ok_or_else(|| {
            format!(
                "the tile `{word}` is beyond the limits of {} sheets, and {} tiles in each",
                Grouped(limits::SHEETS),
                Grouped(limits::SHEET_TILES)
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_reads_as_it_is_written() {
        for word in [".", "0", "12h", "1:0vd", "4095:99999hvd"] {
            assert_eq!(word.parse::<TileRef>().unwrap().to_string(), word);
        }
        for word in ["", "h", "-1", "1:", "1x", "é", "4096:0", "100000"] {
            assert!(word.parse::<TileRef>().is_err(), "{word}");
        }
    }

    #[test]
    fn the_diagonal_and_the_horizontal_flip_turn_an_image_clockwise() {
        let turned = Flip { horizontal: true, diagonal: true, vertical: false };
        assert_eq!(turned.source_of([1.0, 0.0]), [0.0, 0.0]);
        assert_eq!(turned.source_of([0.0, 0.0]), [0.0, 1.0]);
    }
}
