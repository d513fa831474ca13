//! What the layers and tilesets of an exported map say about the art that they stand for.
//!
//! Each layer of art has one layer in the map with its record. Skins and sprites have none: the map
//! holds copies of how they look, which an import passes over.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::carried::{packed, unpacked};
use super::grid::counts;
use super::model::{LayerContent, MapLayer, MapObject, Tileset};
use super::style::LayerImage;
use crate::formats::import::MapProperty;
use crate::formats::import::art::MapSheets;
use crate::formats::xml;
use crate::geometry::Fixed;
use crate::host::fingerprint;
use crate::level::art::{ArtLayer, TileGrid, TileRef};
use crate::level::{Color, Prop};

const RECORD_KEY: &str = "cholla.art_layer";
const COPY_KEY: &str = "cholla.copy";
const CHECKSUM_KEY: &str = "cholla.checksum";
const SHEET_KEY: &str = "cholla.sheet";
const SKIN_KEY: &str = "cholla.written";
pub const KEYS: [&str; 4] = [RECORD_KEY, COPY_KEY, CHECKSUM_KEY, SKIN_KEY];
/// The class of a tile object that only shows a piece of art.
pub const COPY_CLASS: &str = "cholla.copy";

type Property = (Cow<'static, str>, Prop);

#[derive(Serialize, Deserialize)]
pub struct LayerRecord {
    /// In the level's list.
    pub place: usize,
    /// In the map's coordinates. It has its tiles only if the map's layer cannot.
    pub layer: ArtLayer,
}

/// What a skin's layer held when it was written, by which an import tells the strokes on it. It has
/// no gids, which Tiled changes when a tileset grows.
#[derive(Serialize, Deserialize)]
pub struct SkinRecord {
    pub sheet: String,
    /// How many the sheet had.
    pub columns: u32,
    pub rows: TileGrid,
}

impl SkinRecord {
    pub fn property(&self) -> Property {
        (SKIN_KEY.into(), packed(&serde_json::json!(self)))
    }

    pub fn of(layer: &MapLayer) -> Option<Self> {
        Self::deserialize(unpacked(value(&layer.properties, SKIN_KEY)?.clone()).ok()?).ok()
    }
}

fn value<'a>(properties: &'a [MapProperty], key: &str) -> Option<&'a Prop> {
    properties.iter().find(|it| it.name == key).map(|it| &it.value)
}

pub fn copy_mark() -> Property {
    (COPY_KEY.into(), Prop::Bool(true))
}

pub fn sheet_mark(name: &str) -> Property {
    (SHEET_KEY.into(), packed(&name.into()))
}

/// By this an import knows whether tiles have been painted since.
pub fn checksum(gids: &[u32]) -> Property {
    let bytes: Vec<_> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    (CHECKSUM_KEY.into(), Prop::Text(format!("{:016x}", fingerprint(&bytes))))
}

pub fn sheet_name(tileset: &Tileset) -> Option<String> {
    Some(unpacked(value(&tileset.properties, SHEET_KEY)?.clone()).ok()?.as_str()?.to_owned())
}

pub fn is_copy(object: &MapObject) -> bool {
    object.class == COPY_CLASS
}

pub fn is_a_copy(layer: &MapLayer) -> bool {
    value(&layer.properties, COPY_KEY).is_some()
}

/// Whether Cholla wrote it, and it holds no objects.
pub fn is_only_art(layer: &MapLayer) -> bool {
    matches!(layer.content, LayerContent::Tiles(_) | LayerContent::Image(_))
        && (is_a_copy(layer) || value(&layer.properties, RECORD_KEY).is_some())
}

/// Whether it holds the picture or the very tiles that Cholla wrote.
pub fn is_untouched(layer: &MapLayer) -> bool {
    let written = value(&layer.properties, CHECKSUM_KEY);
    is_only_art(layer)
        && match &layer.content {
            LayerContent::Tiles(chunks) => {
                matches!(&chunks[..], [only] if written == Some(&checksum(&only.gids).1))
            }
            _ => true,
        }
}

impl LayerRecord {
    pub fn property(&self) -> Property {
        (RECORD_KEY.into(), packed(&serde_json::json!(self)))
    }

    pub fn of(layer: &MapLayer) -> Option<Self> {
        Self::deserialize(unpacked(value(&layer.properties, RECORD_KEY)?.clone()).ok()?).ok()
    }

    /// The recorded layer, with what has been done in Tiled to the one that was `found`.
    pub fn updated(
        self,
        found: ArtLayer,
        content: &LayerContent,
        sheets: &MapSheets<'_>,
    ) -> ArtLayer {
        let mut layer = self.layer;
        if xml::holdable(&layer.name) != found.name && !found.name.is_empty() {
            layer.name.clone_from(&found.name);
        }
        if matches!(content, LayerContent::Objects(_)) {
            return layer;
        }
        if found.invisible != (layer.is_hidden_in_maps() || layer.opacity.is_zero()) {
            (layer.invisible, layer.guide) = (found.invisible, false);
        }
        if found.tint != layer.tint.filter(|tint| *tint != Color::WHITE) {
            layer.tint = found.tint;
        }
        layer.opacity = unless_rounded(layer.opacity, found.opacity);
        layer.parallax = layer.parallax.zip(found.parallax, unless_rounded);
        match (content, &mut layer.picture, &found.picture) {
            (LayerContent::Tiles(_), ..) => take_tiles(&mut layer, &found),
            (
                LayerContent::Image(LayerImage { image: Some(image), .. }),
                Some(ours),
                Some(theirs),
            ) if sheets.is_called(image, &ours.image) => {
                let corner = ours.rect.corner().zip(theirs.rect.corner(), unless_rounded);
                (ours.rect.x, ours.rect.y, ours.repeats) = (corner.x, corner.y, theirs.repeats);
            }
            _ => layer.picture = found.picture,
        }
        layer
    }
}

/// Tiled saves about six digits.
fn unless_rounded(ours: Fixed, theirs: Fixed) -> Fixed {
    if (ours - theirs).abs() <= Fixed::ONE / 500 { ours } else { theirs }
}

/// The layer keeps its list of sheets, and its origin and its cells if all of the tiles lie in those.
fn take_tiles(layer: &mut ArtLayer, found: &ArtLayer) {
    if found.rows.is_empty() {
        return;
    }
    let places = found.sheets.iter().map(|name| {
        layer.sheets.iter().position(|it| it == name).unwrap_or_else(|| {
            layer.sheets.push(name.clone());
            layer.sheets.len() - 1
        })
    });
    let places: Vec<_> = places.collect();
    let renumbered = |tile: &TileRef| {
        let place = places.get(tile.sheet()).filter(|_| !tile.is_empty());
        place.and_then(|it| TileRef::new(*it, tile.index(), tile.flip())).unwrap_or_default()
    };
    // A tile stands in the bottom-left one of the map's cells that its own cell spans.
    let gathered = |[left, top]: [usize; 2], [across, down]: [usize; 2]| {
        let rows = (top + down - 1..found.rows.height()).step_by(down);
        let cells = |row| found.rows.row(row).iter().skip(left).step_by(across);
        TileGrid::from_rows(rows.map(|row| cells(row).map(renumbered).collect()))
    };
    let apart = layer.origin - layer.origin.zip(found.origin, unless_rounded);
    let span = counts(layer.cell, found.cell).filter(|span| !span.contains(&0));
    let rows = counts(apart, found.cell).zip(span).map(|(start, span)| gathered(start, span));
    layer.rows = rows.filter(|rows| rows.tiles() == found.rows.tiles()).unwrap_or_else(|| {
        (layer.origin, layer.cell) = (found.origin, found.cell);
        gathered([0; 2], [1; 2])
    });
}
