//! What stands in for a part of an image that cannot be shown.

use std::sync::{Arc, LazyLock};

use emath::{Rect as Area, pos2, vec2};

use super::Bitmap;
use crate::level::Color;

/// Of one stand-in, in pixels.
const SIDE: usize = 16;
/// Muted, and as clear on a light ground as on a dark one.
const HUES: [[u8; 3]; 7] = [
    [0x8E, 0x86, 0xB0],
    [0x72, 0x98, 0xB0],
    [0x76, 0xA4, 0x94],
    [0xA2, 0xA2, 0x74],
    [0xB4, 0x94, 0x74],
    [0xB0, 0x80, 0x8C],
    [0x90, 0x94, 0x9C],
];
/// A source with a longer side is a backdrop, which must not hide the level.
const LARGEST_TILE: f32 = 256.0;

/// A framed and struck-out square in each hue, and then a faint wash.
static SHEET: LazyLock<Arc<Bitmap>> = LazyLock::new(|| {
    Arc::new(Bitmap::from_fn([SIDE * (HUES.len() + 1), SIDE], |x, y| {
        let ([red, green, blue], across) = (HUES[x / SIDE % HUES.len()], x % SIDE);
        let is_line = across == 0 || y == 0 || across + y == SIDE;
        let alpha = match x / SIDE < HUES.len() {
            true if is_line => 190,
            true => 120,
            false => 28,
        };
        Color([red, green, blue, alpha])
    }))
});

/// The hue follows from the place in the image, so that neighbours in a sheet differ.
pub(super) fn standing_in_for(source: Area) -> (Arc<Bitmap>, Area) {
    let place = source.min.to_vec2() / source.size();
    let which = match source.size().max_elem() > LARGEST_TILE {
        true => HUES.len(),
        false => (place.x + 3.0 * place.y.floor()) as usize % HUES.len(),
    };
    let side = SIDE as f32;
    (Arc::clone(&SHEET), Area::from_min_size(pos2(which as f32 * side, 0.0), vec2(side, side)))
}

pub(super) fn nothing() -> (Arc<Bitmap>, Area) {
    static CLEAR: LazyLock<Arc<Bitmap>> = LazyLock::new(|| Arc::new(Bitmap::clear([1, 1])));
    (Arc::clone(&CLEAR), CLEAR.area())
}
