//! What a level looks like. None of it affects a run.

mod arrangement;
mod color;
mod grid;
mod kit;
mod layer;
#[cfg(feature = "formats")]
mod renumbering;
mod sheet;
mod tile;

pub use arrangement::{Arrangement, Joins};
pub use color::Color;
use color::is_color;
pub use grid::{TileGrid, too_long, too_many_cells};
pub use kit::{Kit, SharedKit, Skin, Sprite};
pub use layer::{ArtLayer, ArtLayers, LayerPicture};
#[cfg(feature = "editor")]
pub use renumbering::Renumbering;
pub use sheet::Sheet;
pub use tile::{Flip, TileRef};

use super::schema::Value;

/// All of a level's art.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    /// The art file that it shares with other levels.
    pub shared: Option<SharedKit>,
    /// An entry here replaces one of the same name in the art file.
    pub own: Kit,
    /// From the back to the front.
    pub layers: Vec<ArtLayer>,
}

impl Art {
    pub fn is_empty(&self) -> bool {
        self.shared.is_none() && self.own == Kit::default() && self.layers.is_empty()
    }

    /// The shared kit, then the level's own.
    pub fn kits(&self) -> impl DoubleEndedIterator<Item = &Kit> {
        self.shared.iter().map(|shared| &shared.kit).chain([&self.own])
    }

    #[cfg(feature = "formats")]
    pub fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.kits().rev().flat_map(|kit| &kit.sheets).find(|sheet| sheet.name == name)
    }

    #[cfg(feature = "formats")]
    pub fn layer(&self, name: &str) -> Option<&ArtLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// Each image that it names, relative to the level's folder. One may come more than once.
    pub fn images(&self) -> impl Iterator<Item = &str> {
        let sheets = self.kits().flat_map(|kit| &kit.sheets).map(|sheet| &*sheet.image);
        let pictures = self.layers.iter().filter_map(|layer| Some(&*layer.picture.as_ref()?.image));
        sheets.chain(pictures)
    }

    /// Each path that is relative to the level's folder, for when the level moves.
    #[cfg(feature = "formats")]
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let shared = self.shared.iter_mut().flat_map(|SharedKit { file, kit, .. }| {
            std::iter::once(file).chain(kit.sheets.iter_mut().map(|sheet| &mut sheet.image))
        });
        let own = self.own.sheets.iter_mut().map(|sheet| &mut sheet.image);
        let pictures = self.layers.iter_mut().filter_map(|layer| layer.picture.as_mut());
        shared.chain(own).chain(pictures.map(|picture| &mut picture.image))
    }

    /// Takes in what the art file holds, so that the level no longer needs it.
    #[cfg(feature = "formats")]
    pub fn absorb_shared(&mut self) {
        if let Some(shared) = self.shared.take_if(|shared| shared.flaw.is_none()) {
            self.own = shared.kit.overlaid(&self.own);
        }
    }
}

/// The rule of a field that holds a colour as text, or nothing.
pub(super) fn is_color_or_empty(value: &Value) -> Result<(), String> {
    match value {
        Value::Text(text) if !text.is_empty() => is_color(text),
        _ => Ok(()),
    }
}
