use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Arrangement, Flip, Joins, Sheet};
use crate::geometry::{Fixed, Vec2};
use crate::level::Kind;
use crate::level::schema::is_default;

/// The art that levels can share. It is all that an art file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Art", default, deny_unknown_fields)]
pub struct Kit {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sheets: Vec<Sheet>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skins: Vec<Skin>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sprites: Vec<Sprite>,
}

#[cfg(feature = "formats")]
impl Kit {
    /// This kit, with the other's entries added or in the place of their namesakes.
    pub fn overlaid(mut self, other: &Self) -> Self {
        let is_look = |name: &str| {
            other.skins.iter().any(|it| it.name == name)
                || other.sprites.iter().any(|it| it.name == name)
        };
        self.sheets.retain(|sheet| other.sheets.iter().all(|it| it.name != sheet.name));
        self.skins.retain(|skin| !is_look(&skin.name));
        self.sprites.retain(|sprite| !is_look(&sprite.name));
        self.sheets.extend_from_slice(&other.sheets);
        self.skins.extend_from_slice(&other.skins);
        self.sprites.extend_from_slice(&other.sprites);
        self
    }
}

/// An art file, as it was when it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SharedKit {
    /// As written in the level: relative to the level's folder.
    pub file: String,
    /// Its images are relative to the level's folder too.
    pub kit: Kit,
    /// Why the file could not be read. The kit is then empty.
    pub flaw: Option<String>,
}

/// Tiles that cover an object, whatever its size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skin {
    /// What an object's `look` calls it.
    pub name: String,
    /// It dresses every plain object of this kind. One for solids dresses slopes too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<Kind>,
    pub sheet: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Arrangement,
    /// The top-left tile of the layout.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: u32,
    /// Tiles that take the place of the layout's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tiles: BTreeMap<Joins, u32>,
    /// One tile that rises to the right from corner to corner, and then perhaps the two that rise
    /// as far between them. With none, a slope is cut from the top tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slopes: Vec<u32>,
    /// What lies right under the foot of a slope's tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub under_slope: Option<u32>,
}

impl Skin {
    /// The tile for a cell that joins those neighbours, in a sheet of so many columns.
    pub fn tile(&self, joins: Joins, columns: u32) -> u32 {
        // The tile for a cell with no inner corner serves the others too, unless they have their own.
        let has_all = matches!(self.layout, Arrangement::Blob | Arrangement::BlobSquare);
        let filled = || self.tiles.get(&joins.filled()).filter(|_| !has_all);
        let own = self.tiles.get(&joins.plain()).or_else(filled);
        own.copied().unwrap_or_else(|| {
            let (column, row) = self.layout.place(joins);
            self.at + row * columns + column
        })
    }
}

/// One image for an object, which changes with what the object is doing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sprite {
    /// What an object's `look` calls it.
    pub name: String,
    /// It stands for every object of this kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<Kind>,
    /// It stands for every marker with this tag. Or empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: String,
    pub sheet: String,
    /// From the middle of the box's bottom to that of the image, in units. It turns round with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: Vec2,
    /// The size that the image is stretched to, in units, if it is not its tile's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<Vec2>,
    /// Whether the image is stretched to the size of the box.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fit: bool,
    /// How it shows while its object faces right.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip: Flip,
    /// Frames a second.
    #[serde(default = "usual_rate", skip_serializing_if = "is_usual_rate")]
    pub fps: Fixed,
    /// The tiles of its frames. These also stand in for any of the others that are empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub run: Vec<u32>,
    /// The first while it rises, and the last while it falls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub jump: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub climb: Vec<u32>,
    /// For a switch that is on, and the checkpoint that was reached last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub active: Vec<u32>,
}

fn usual_rate() -> Fixed {
    Fixed::whole(8)
}

fn is_usual_rate(rate: &Fixed) -> bool {
    *rate == usual_rate()
}

impl Sprite {
    /// One that always shows that tile.
    #[cfg(feature = "formats")]
    pub fn new(name: &str, sheet: &str, tile: u32) -> Self {
        Self {
            name: name.to_owned(),
            kind: None,
            tag: String::new(),
            sheet: sheet.to_owned(),
            offset: Vec2::ZERO,
            size: None,
            fit: false,
            flip: Flip::default(),
            fps: usual_rate(),
            idle: vec![tile],
            run: Vec::new(),
            jump: Vec::new(),
            climb: Vec::new(),
            active: Vec::new(),
        }
    }

    /// Each list of frames, with the name of its field.
    pub fn frames(&self) -> [(&'static str, &[u32]); 5] {
        let Self { idle, run, jump, climb, active, .. } = self;
        [("idle", idle), ("run", run), ("jump", jump), ("climb", climb), ("active", active)]
    }
}
