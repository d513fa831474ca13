//! An image on its way into the level, with a guess at what it is for and how it is cut.

mod blocks;
mod cuts;
mod guess;
mod scan;

use std::path::{Path, PathBuf};

pub use cuts::filling_layout;

use guess::ImageGuess;

use super::document::Document;
use super::kit::KitName;
use crate::geometry::Fixed;
use crate::host::Storage;
use crate::images::Bitmap;
use crate::level::Kind;
use crate::level::art::{Arrangement, Sheet};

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
pub enum LookTarget {
    Kind(Kind),
    Selection,
    Nobody,
}

impl LookTarget {
    pub fn kind(self) -> Option<Kind> {
        if let Self::Kind(kind) = self { Some(kind) } else { None }
    }
}

impl From<Option<Kind>> for LookTarget {
    fn from(kind: Option<Kind>) -> Self {
        kind.map_or(Self::Nobody, Self::Kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookSort {
    Skin(Arrangement),
    Sprite,
}

/// How a new look is made from a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewLook {
    pub cut: LookSort,
    /// A sprite's tile, or the top-left one of a skin.
    pub at: u32,
    pub audience: LookTarget,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewImage {
    pub path: PathBuf,
    pub used_as: ImageUse,
    /// How it is cut. The sheet that the level gets is [`Self::sheet_in`].
    pub sheet: Sheet,
    pub layout: Arrangement,
    pub at: u32,
    pub audience: LookTarget,
}

impl NewImage {
    /// `sheet` has the image's name and size, and is cut up here unless it `is_cut` already.
    pub(super) fn guess(path: PathBuf, sheet: Sheet, is_cut: bool, image: &Bitmap) -> Self {
        let ImageGuess { used_as, sheet, layout, at } = ImageGuess::of(sheet, is_cut, image);
        Self { path, used_as, sheet, layout, at, audience: LookTarget::Nobody }
    }

    /// Gives it that use, and the wearers that are likeliest for it.
    pub fn use_as(&mut self, used_as: ImageUse, has_selection: bool) {
        self.used_as = used_as;
        self.audience = match used_as {
            ImageUse::Sprite if has_selection => LookTarget::Selection,
            ImageUse::Sprite => LookTarget::Kind(Kind::Player),
            _ => LookTarget::Kind(Kind::Solid),
        };
    }

    /// A tile fills a cell of the grid. A sprite is about as high as its box, in whole pixels.
    fn scale(&self, document: &Document) -> Fixed {
        let (grid, (width, height)) = (document.settings().editor.grid, self.sheet.tile);
        if self.used_as != ImageUse::Sprite {
            // Rounded up, so that no sliver of a cell is left for a second tile.
            return Fixed::from_millionths((grid.millionths() - 1) / i64::from(width.max(1)) + 1);
        }
        let wearer = match self.audience {
            LookTarget::Kind(kind) => document.world().objects().find(|it| it.kind == kind),
            LookTarget::Selection => document.selected().next(),
            LookTarget::Nobody => None,
        };
        let ratio = wearer.map_or(grid, |it| it.rect.h).to_f64() / f64::from(height.max(1));
        (if ratio >= 1.0 { ratio.round() } else { 1.0 / ratio.recip().round() }).into()
    }

    /// The level's sheet that cuts this image in this way, or else a new one.
    pub(super) fn sheet_in(&self, document: &Document, storage: &dyn Storage) -> Sheet {
        let cut = |it: &Sheet| (it.size, it.tile, it.margin, it.spacing);
        let mut known = sheets_of(&self.path, document, storage).into_iter();
        known.find(|it| cut(it) == cut(&self.sheet)).unwrap_or_else(|| {
            let Sheet { size, tile, margin, spacing, see_through, .. } = self.sheet;
            let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
            let name = document.settings().art.free_name(&KitName::Sheet(stem.into()));
            let image = document.content().link_to(storage, &self.path);
            let scale =
                self.scale(document).clamp(Fixed::from_millionths(1000), Fixed::whole(1000));
            Sheet { margin, spacing, see_through, scale, ..Sheet::new(&name, &image, size, tile) }
        })
    }
}

/// The level's sheets that are cut from that file.
pub(super) fn sheets_of(path: &Path, document: &Document, storage: &dyn Storage) -> Vec<Sheet> {
    let mut sheets = document.settings().art.whole_kit().sheets;
    sheets.retain(|it| storage.is_same_file(&document.content().resolve(&it.image), path));
    sheets
}

#[cfg(test)]
pub(super) mod tests;
