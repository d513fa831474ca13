//! A level and a run turned into plain shapes with named colours. It knows no GUI toolkit.

mod art;
mod backdrop;
mod collisions;
mod coverage;
mod debugging;
mod dressing;
mod findings;
mod grid;
mod heat;
mod labels;
mod motion;
mod overlays;
mod palette;
mod patrols;
mod picture;
mod piece;
mod silhouettes;
mod solution;
mod stage;
mod thumbnail;
mod trails;
mod viewport;
mod wires;

pub use art::{Figure, Look};
pub use collisions::{Collisions, FoundOverlap, OverlapSort};
pub use dressing::{ArtCache, ArtView, Dresser};
pub use heat::Glow;
pub use labels::{Label, PlacedLabel};
pub use overlays::Overlays;
pub use palette::{HUES, Ink, Role, SIGNAL_COLOURS, Theme};
pub use picture::{Picture, Shape};
pub use piece::Piece;
pub use stage::Stage;
pub use thumbnail::Thumbnail;
pub use viewport::Viewport;
pub use wires::{Curve, Wire};

/// A place on the screen, in points from the top-left corner, with y pointing down.
pub type Point = emath::Pos2;
/// A move on the screen.
pub type Offset = emath::Vec2;
/// A rectangle on the screen.
pub type Area = emath::Rect;

/// A direction in the level as one on the screen, with its length unchanged.
fn on_screen(vector: crate::Vec2) -> Offset {
    Offset::new(vector.x.to_f32(), -vector.y.to_f32())
}

/// A number for a label: at most two decimals, unless that would show a small value as zero.
pub fn brief(value: f64) -> String {
    let decimals = if value != 0.0 && value.abs() < 0.01 { 6 } else { 2 };
    let text = format!("{value:.decimals$}");
    let text = text.trim_end_matches('0').trim_end_matches('.');
    if text == "-0" { "0".into() } else { text.into() }
}

pub fn brief_pair(vector: crate::Vec2) -> String {
    format!("({}, {})", brief(vector.x.to_f64()), brief(vector.y.to_f64()))
}
