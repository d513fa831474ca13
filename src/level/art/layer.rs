use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::grid::too_many_cells;
use super::{Color, TileGrid};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::schema::is_default;
use crate::limits;

/// A place in the order of drawing. It holds a picture, then tiles, then the objects that name it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Layer", deny_unknown_fields)]
pub struct ArtLayer {
    pub name: String,
    /// Whether it is in front of the player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub front: bool,
    /// Whether games leave it out, with its objects. They collide all the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub invisible: bool,
    /// Whether it is drawn for the designer although it is invisible, as a map's collision tiles
    /// are in Tiled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guide: bool,
    /// Whether it came from a map, so that the next import replaces it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub imported: bool,
    /// In percent.
    #[serde(default = "opaque", skip_serializing_if = "is_opaque")]
    pub opacity: Fixed,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Option<Color>,
    /// How fast its picture and tiles pass through the view. With 1 they keep up with the level.
    #[serde(default = "in_step", skip_serializing_if = "is_in_step")]
    pub parallax: Vec2,
    /// With the middle of the view here, parallax leaves it where it is drawn. `None` stands for
    /// the middle of the camera's first view.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchor: Option<Vec2>,
    /// A colour that fills the level's bounds, behind its picture.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fill: Option<Color>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<LayerPicture>,
    /// The names of the sheets that its tiles are from. A tile layer has at least one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sheets: Vec<String>,
    /// The size of a cell, in units.
    #[serde(default = "usual_cell", skip_serializing_if = "is_usual_cell")]
    pub cell: Vec2,
    /// The top-left corner of the first row's first cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Vec2,
    /// Whether tiles that overlap are drawn from the right, and whether from the bottom.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reversed: (bool, bool),
    #[serde(default, skip_serializing_if = "TileGrid::is_empty")]
    pub rows: TileGrid,
}

/// A whole image in a layer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Picture", deny_unknown_fields)]
pub struct LayerPicture {
    /// Relative to the level's folder.
    pub image: String,
    /// The image's, in pixels.
    pub size: (u32, u32),
    pub rect: Rect,
    /// Whether it goes on without end sideways, and up and down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: (bool, bool),
    /// A colour of the image that stands for nothing there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub see_through: Option<Color>,
}

/// Each row gives a default for serde, and the test for it.
macro_rules! defaults {
    ($($value:ident, $is_value:ident: $type:ty = $default:expr;)*) => {$(
        fn $value() -> $type {
            $default
        }

        fn $is_value(value: &$type) -> bool {
            *value == $value()
        }
    )*};
}

defaults! {
    opaque, is_opaque: Fixed = Fixed::whole(100);
    in_step, is_in_step: Vec2 = Vec2::new(1, 1);
    usual_cell, is_usual_cell: Vec2 = Vec2::new(16, 16);
}

impl ArtLayer {
    /// An empty one, behind the player.
    #[cfg(feature = "formats")]
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            front: false,
            invisible: false,
            guide: false,
            imported: false,
            opacity: opaque(),
            tint: None,
            parallax: in_step(),
            anchor: None,
            fill: None,
            picture: None,
            sheets: Vec::new(),
            cell: usual_cell(),
            origin: Vec2::ZERO,
            reversed: (false, false),
            rows: TileGrid::default(),
        }
    }

    /// Its tint and its opacity as one.
    pub fn color(&self) -> Color {
        let opacity = self.opacity.scaled(255, 100).round().clamp(0, 255) as u8;
        self.tint.unwrap_or(Color::WHITE).times(Color([255, 255, 255, opacity]))
    }

    /// Whether a map's editor leaves it out too.
    #[cfg(feature = "formats")]
    pub fn is_hidden_in_maps(&self) -> bool {
        self.invisible && !self.guide
    }

    #[cfg(feature = "formats")]
    pub fn holds_tiles(&self) -> bool {
        !self.sheets.is_empty() || !self.rows.is_empty()
    }

    /// Whether it shows anything but objects.
    #[cfg(feature = "formats")]
    pub fn has_art(&self) -> bool {
        self.holds_tiles() || self.picture.is_some() || self.fill.is_some()
    }

    pub fn has_parallax(&self) -> bool {
        !is_in_step(&self.parallax)
    }

    /// The column and the row of the cell at a point. They are below 0 before the first.
    pub fn cell_at(&self, point: Vec2) -> (i64, i64) {
        let Self { origin, cell, .. } = *self;
        ((point.x - origin.x).div_floor(cell.x), (origin.y - point.y).div_floor(cell.y))
    }

    pub fn cell_rect(&self, column: i64, row: i64) -> Rect {
        let Self { origin, cell, .. } = *self;
        Rect::at(Vec2 { x: origin.x + cell.x * column, y: origin.y - cell.y * (row + 1) }, cell)
    }
}

/// A list of layers that stops reading at the limit of cells, which a short text could pass by far.
#[derive(Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct ArtLayers(pub Vec<ArtLayer>);

impl<'de> Deserialize<'de> for ArtLayers {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for ArtLayers {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of layers")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        let mut cells = 0;
        while let Some(layer) = items.next_element::<ArtLayer>()? {
            cells += layer.rows.room();
            if cells > limits::CELLS {
                return Err(Error::custom(too_many_cells()));
            }
            self.0.push(layer);
        }
        Ok(self)
    }
}
