//! The limits of a level and of a run. Within them no arithmetic overflows.

use std::fmt;

use crate::geometry::Fixed;

/// Coordinates and sizes in a level, in units.
pub const COORDINATE: Fixed = Fixed::whole(10_000_000);
/// Speeds and accelerations, in a level and in a run.
pub const SPEED: Fixed = Fixed::whole(1_000_000);
/// Where positions saturate in a run, in units.
pub const POSITION: Fixed = Fixed::whole(1_000_000_000);
pub const OBJECTS: usize = 1_000_000;
pub const FILE_MIB: u64 = 256;
/// What a link may inflate to.
#[cfg(feature = "formats")]
pub const LINK_MIB: u64 = 8;
/// In a game, and in the file that it saves them in.
#[cfg(feature = "formats")]
pub const TRIES: usize = 10_000;
pub const TICKS: u64 = 100_000_000;
/// In a level, and in a layer.
pub const SHEETS: usize = 4096;
pub const SHEET_TILES: u32 = 100_000;
/// In pixels.
#[cfg(feature = "formats")]
pub const IMAGE_SIDE: u32 = 16_384;
/// In all the images of a level, which then take 512 MiB.
#[cfg(feature = "formats")]
pub const IMAGE_PIXELS: usize = 1 << 27;
pub const LAYERS: usize = 1000;
/// In tiles.
pub const LAYER_SIDE: usize = 16_384;
/// In all the layers of a level.
pub const CELLS: usize = 64_000_000;

/// Shows a number with commas between its thousands.
pub struct Grouped<T>(pub T);

impl<T: fmt::Display> fmt::Display for Grouped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.0.to_string();
        let first_digit = usize::from(text.starts_with('-'));
        let mut end = text.find('.').unwrap_or(text.len());
        while end > first_digit + 3 {
            end -= 3;
            text.insert(end, ',');
        }
        f.pad(&text)
    }
}

/// "1 replay", "2,000 replays", "3 tries"
#[cfg(feature = "solver")]
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix("ry")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{} {stem}ries", Grouped(count)),
        (_, None) => format!("{} {noun}s", Grouped(count)),
    }
}
