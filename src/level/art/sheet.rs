use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Color;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::schema::is_default;

/// An image that is cut into tiles of one size, which are counted from 0, row by row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub name: String,
    /// Relative to the level's folder. An art file has it relative to its own.
    pub image: String,
    /// The image's, in pixels. Tiles keep their numbers when the image grows or goes missing.
    pub size: (u32, u32),
    /// In pixels.
    pub tile: (u32, u32),
    /// Pixels to the left of the first tile, and above it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: (u32, u32),
    /// Pixels between two tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: u32,
    /// Units a pixel.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub scale: Fixed,
    /// From the bottom-left corner of a layer's cell to that of its tile, in units.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: Vec2,
    /// A colour of the image that stands for nothing there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub see_through: Option<Color>,
    /// For a tile, those that show in its place in turn, each with its milliseconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub animations: BTreeMap<u32, Vec<(u32, u32)>>,
}

fn one() -> Fixed {
    Fixed::ONE
}

fn is_one(number: &Fixed) -> bool {
    *number == Fixed::ONE
}

impl Sheet {
    #[cfg(feature = "formats")]
    pub fn new(name: &str, image: &str, size: (u32, u32), tile: (u32, u32)) -> Self {
        Self {
            name: name.to_owned(),
            image: image.to_owned(),
            size,
            tile,
            margin: (0, 0),
            spacing: 0,
            scale: Fixed::ONE,
            offset: Vec2::ZERO,
            see_through: None,
            animations: BTreeMap::new(),
        }
    }

    fn fitting(&self, size: u32, margin: u32, tile: u32) -> u32 {
        let room = size.saturating_sub(margin).saturating_add(self.spacing);
        (room / tile.saturating_add(self.spacing).max(1)).max(1)
    }

    pub fn columns(&self) -> u32 {
        self.fitting(self.size.0, self.margin.0, self.tile.0)
    }

    #[cfg(feature = "formats")]
    pub fn rows(&self) -> u32 {
        self.fitting(self.size.1, self.margin.1, self.tile.1)
    }

    #[cfg(feature = "formats")]
    pub fn count(&self) -> u32 {
        self.columns().saturating_mul(self.rows())
    }

    /// A tile's size in units.
    pub fn tile_size(&self) -> Vec2 {
        Vec2 { x: self.scale * i64::from(self.tile.0), y: self.scale * i64::from(self.tile.1) }
    }

    /// Where a tile is in the image, in pixels from its top-left corner.
    pub fn source(&self, index: u32) -> Rect {
        let columns = self.columns();
        let start = |margin: u32, tile: u32, place: u32| {
            let pitch = i64::from(tile) + i64::from(self.spacing);
            Fixed::whole(i64::from(margin) + pitch * i64::from(place))
        };
        Rect {
            x: start(self.margin.0, self.tile.0, index % columns),
            y: start(self.margin.1, self.tile.1, index / columns),
            w: Fixed::whole(self.tile.0.into()),
            h: Fixed::whole(self.tile.1.into()),
        }
    }

    /// The tile at a point of the image.
    #[cfg(feature = "formats")]
    pub fn index_at(&self, pixel: Vec2) -> u32 {
        let place = |at: Fixed, margin: u32, tile: u32| {
            (at.floor() - i64::from(margin)) / (i64::from(tile) + i64::from(self.spacing))
        };
        let row = place(pixel.y, self.margin.1, self.tile.1).saturating_mul(self.columns().into());
        u32::try_from(row.saturating_add(place(pixel.x, self.margin.0, self.tile.0))).unwrap_or(0)
    }

    /// The tile that shows in the place of that one, so many seconds into a run.
    pub fn shown(&self, index: u32, seconds: f64) -> u32 {
        let Some(frames) = self.animations.get(&index) else { return index };
        let whole: u64 = frames.iter().map(|(_, lasts)| u64::from(*lasts)).sum();
        let mut left = (seconds * 1000.0) as u64 % whole.max(1);
        let current = frames.iter().find(|(_, lasts)| {
            left.checked_sub(u64::from(*lasts)).inspect(|rest| left = *rest).is_none()
        });
        current.map_or(index, |(tile, _)| *tile)
    }
}
