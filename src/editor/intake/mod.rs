//! An image on its way into the level, with a guess at what it is for and how it is cut.

mod blocks;
mod cuts;
mod pixels;

use std::path::PathBuf;

pub use blocks::filling_layout;

use pixels::Pixels;

use crate::geometry::Fixed;
use crate::images::Bitmap;
use crate::level::art::{Arrangement, Sheet};
use crate::level::{Kind, Object};
use crate::sim::World;

/// The most pixels that are looked at. A larger image is judged by its size, which takes no time.
const MOST_STUDIED: usize = 1 << 20;
/// An image with no tiles and no longer side than this, in pixels, is taken for a sprite.
const LARGEST_SPRITE: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageUse {
    Skin,
    Sprite,
    Tiles,
    Picture,
    Reference,
}

/// Who is to wear a new look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Kind(Kind),
    Selection,
    Nobody,
}

impl Audience {
    pub fn kind(self) -> Option<Kind> {
        if let Self::Kind(kind) = self { Some(kind) } else { None }
    }
}

impl From<Option<Kind>> for Audience {
    fn from(kind: Option<Kind>) -> Self {
        kind.map_or(Self::Nobody, Self::Kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Skin(Arrangement),
    Sprite,
}

/// How a new look is made from a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outfitting {
    pub cut: Cut,
    /// A sprite's tile, or the top-left one of a skin.
    pub at: u32,
    pub audience: Audience,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewImage {
    pub path: PathBuf,
    pub used_as: ImageUse,
    /// Its scale is left to [`Self::scaled_sheet`].
    pub sheet: Sheet,
    pub layout: Arrangement,
    pub at: u32,
    pub audience: Audience,
}

impl NewImage {
    /// `sheet` has the image's name and size, and is cut up here unless it `is_cut` already.
    pub(super) fn guess(path: PathBuf, sheet: Sheet, is_cut: bool, image: &Bitmap) -> Self {
        let pixels = (image.pixels().len() <= MOST_STUDIED).then(|| Pixels::new(image));
        let cut = if is_cut {
            Some(sheet.clone())
        } else {
            pixels.as_ref().and_then(|it| cuts::by_gutters(&sheet, it))
        };
        let cuts = cut.clone().map_or_else(|| cuts::even(&sheet), |cut| vec![cut]);
        let plain = |used_as, sheet| (used_as, sheet, Arrangement::Single, 0);
        let block = pixels.as_ref().and_then(|it| blocks::find(&cuts, it));
        let frames = || cuts::by_clearings(&sheet, pixels.as_ref()?).filter(|_| cut.is_none());
        let grid = cut.clone().or_else(|| cuts::by_seams(&cuts, pixels.as_ref()?));
        // With no sign of its tiles, only a usual size of them speaks for a layout.
        let usual = cuts.iter().filter(|it| cuts::is_usual(it.tile.0) && it.tile.0 >= 16).cloned();
        let mut likely =
            grid.clone().map_or_else(|| usual.collect(), |grid| vec![grid]).into_iter();
        let (used_as, sheet, layout, at) = if let Some((sheet, layout, at)) = block {
            (ImageUse::Skin, sheet, layout, at)
        } else if let Some(frames) = frames() {
            plain(ImageUse::Sprite, frames)
        } else if let Some((layout, sheet)) = likely.find_map(|it| Some((filling_layout(&it)?, it)))
        {
            (ImageUse::Skin, sheet, layout, 0)
        } else if let Some(grid) = grid {
            plain(if grid.rows() == 1 { ImageUse::Sprite } else { ImageUse::Tiles }, grid)
        } else if sheet.size.0.max(sheet.size.1) <= LARGEST_SPRITE {
            let is_ground = sheet.size.0 == sheet.size.1 && pixels.is_some_and(|it| it.is_opaque());
            plain(if is_ground { ImageUse::Skin } else { ImageUse::Sprite }, sheet)
        } else {
            plain(ImageUse::Picture, Sheet { tile: (16, 16), ..sheet })
        };
        Self { path, used_as, sheet, layout, at, audience: Audience::Nobody }
    }

    /// Gives it that use, and the wearers that are likeliest for it.
    pub fn use_as(&mut self, used_as: ImageUse, has_selection: bool) {
        self.used_as = used_as;
        self.audience = match used_as {
            ImageUse::Sprite if has_selection => Audience::Selection,
            ImageUse::Sprite => Audience::Kind(Kind::Player),
            _ => Audience::Kind(Kind::Solid),
        };
    }

    /// A tile fills a cell of the grid. A sprite is about as high as its box, in whole pixels.
    pub(super) fn scaled_sheet(&self, world: &World, selected: Option<&Object>) -> Sheet {
        let (settings, (width, height)) = (world.settings(), self.sheet.tile);
        let wearer = match self.audience {
            Audience::Kind(kind) => world.objects().find(|it| it.kind == kind),
            Audience::Selection => selected,
            Audience::Nobody => None,
        };
        let scale = match settings.art.sheet(&self.sheet.name) {
            Some(known) if known.tile == self.sheet.tile => known.scale,
            _ if self.used_as == ImageUse::Sprite => {
                let ratio = wearer.map_or(settings.editor.grid, |it| it.rect.h).to_f64()
                    / f64::from(height.max(1));
                (if ratio >= 1.0 { ratio.round() } else { 1.0 / ratio.recip().round() }).into()
            }
            // Rounded up, so that no sliver of a cell is left for a second tile.
            _ => Fixed::from_millionths(
                (settings.editor.grid.millionths() - 1) / i64::from(width.max(1)) + 1,
            ),
        };
        Sheet {
            scale: scale.clamp(Fixed::from_millionths(1000), Fixed::whole(1000)),
            ..self.sheet.clone()
        }
    }
}

#[cfg(test)]
pub(super) mod tests;
