//! What an image most likely is. The surer signs are heeded first.

use super::scan::Scan;
use super::{ImageUse, blocks, cuts, filling_layout};
use crate::images::Bitmap;
use crate::level::art::{Arrangement, Sheet};

/// The most pixels that are looked at. A larger image is judged by its size, which takes no time.
const MOST_STUDIED: usize = 1 << 20;
/// An image with no tiles and no longer side than this, in pixels, is taken for a sprite.
const LARGEST_SPRITE: u32 = 128;
const USUAL_TILE: (u32, u32) = (16, 16);

pub struct ImageGuess {
    pub used_as: ImageUse,
    pub sheet: Sheet,
    pub layout: Arrangement,
    pub at: u32,
}

impl ImageGuess {
    fn plain(used_as: ImageUse, sheet: Sheet) -> Self {
        Self { used_as, sheet, layout: Arrangement::Single, at: 0 }
    }

    fn block((sheet, layout, at): (Sheet, Arrangement, u32)) -> Self {
        Self { used_as: ImageUse::Skin, sheet, layout, at }
    }

    fn filled(sheet: &Sheet) -> Option<Self> {
        Some(Self::block((sheet.clone(), filling_layout(sheet)?, 0)))
    }

    /// For an image whose tiles are known.
    fn of_tiles(sheet: Sheet, pixels: Option<&Scan<'_>>) -> Self {
        let block = pixels.and_then(|it| blocks::find(std::slice::from_ref(&sheet), it));
        let used_as = if sheet.rows() == 1 { ImageUse::Sprite } else { ImageUse::Tiles };
        (block.map(Self::block).or_else(|| Self::filled(&sheet)))
            .unwrap_or_else(|| Self::plain(used_as, sheet))
    }

    fn by_pixels(whole: &Sheet, pixels: &Scan<'_>) -> Option<Self> {
        let (even, of_tiles) = (cuts::even(whole), |sheet| Self::of_tiles(sheet, Some(pixels)));
        let apart = cuts::by_clearings(whole, pixels);
        // The room between figures can pass for the gutters of tiles of some odd size.
        let is_usual = |it: &Sheet| cuts::is_usual(it.tile.0) && cuts::is_usual(it.tile.1);
        let has_frames = apart.as_ref().is_some_and(|it| is_usual(it) && it.tile != it.size);
        let guttered = cuts::by_gutters(whole, pixels).filter(|it| is_usual(it) || !has_frames);
        (guttered.or_else(|| cuts::by_extrusion(whole, pixels)).map(of_tiles))
            .or_else(|| blocks::find(&cuts::plausible(&even, pixels), pixels).map(Self::block))
            .or_else(|| apart.map(|it| Self::plain(ImageUse::Sprite, it)))
            .or_else(|| cuts::by_seams(&even, pixels).map(of_tiles))
    }

    fn by_size(whole: Sheet, is_opaque: bool) -> Self {
        let (width, height) = whole.size;
        let is_likely = |it: &&Sheet| cuts::is_usual(it.tile.0) && (16..=64).contains(&it.tile.0);
        match cuts::even(&whole).iter().filter(is_likely).find_map(Self::filled) {
            Some(guess) => guess,
            None if width >= 3 * height && width % height == 0 && height <= LARGEST_SPRITE => {
                Self::plain(ImageUse::Sprite, Sheet { tile: (height, height), ..whole })
            }
            None if width.max(height) > LARGEST_SPRITE => {
                Self::plain(ImageUse::Picture, Sheet { tile: USUAL_TILE, ..whole })
            }
            None if width == height && is_opaque => Self::plain(ImageUse::Skin, whole),
            None => Self::plain(ImageUse::Sprite, whole),
        }
    }

    /// `sheet` is the image as one tile, unless it `is_cut` already.
    pub fn of(sheet: Sheet, is_cut: bool, image: &Bitmap) -> Self {
        let pixels = (image.pixels().len() <= MOST_STUDIED).then(|| Scan::new(image));
        if is_cut {
            return Self::of_tiles(sheet, pixels.as_ref());
        }
        let seen = pixels.as_ref().and_then(|it| Self::by_pixels(&sheet, it));
        seen.unwrap_or_else(|| Self::by_size(sheet, pixels.is_some_and(|it| it.is_opaque())))
    }
}
