//! A Tiled map with its tilesets and templates. Y points down.

use std::sync::Arc;

use foldhash::HashMap;

use super::style::{LayerImage, LayerStyle, MapStyle, TilesetImage};
use crate::formats::import::art::MapImage;
use crate::formats::import::{MapProperty, TileNumber};
use crate::geometry::{Fixed, Vec2};
use crate::level::Flip;

pub struct TiledMap {
    /// Columns and rows. An infinite map has none.
    pub size: Option<[u32; 2]>,
    pub tile: Vec2,
    pub style: MapStyle,
    pub properties: Vec<MapProperty>,
    pub tilesets: Tilesets,
    pub layers: Vec<MapLayer>,
    pub classes: ClassDefaults,
    /// Why the project that has the classes could not be read.
    pub project_fault: Option<String>,
}

/// The members of each class.
pub type ClassDefaults = HashMap<String, Vec<MapProperty>>;

/// What the report says of a property that refers to an object.
pub const OBJECT_REFERENCE: &str = "an object property became that object's number in Tiled";

pub struct MapLayer {
    pub name: String,
    pub class: String,
    /// From its group's origin.
    pub offset: Vec2,
    pub properties: Vec<MapProperty>,
    /// Its own or its group's.
    pub has_parallax: bool,
    /// Its own.
    pub style: LayerStyle,
    pub content: LayerContent,
}

pub enum LayerContent {
    Tiles(Vec<TileChunk>),
    Objects(Vec<MapObject>),
    Group(Vec<MapLayer>),
    Image(LayerImage),
}

impl MapLayer {
    /// `factors` are Tiled's own. Before it had them, games used a property.
    pub fn take_parallax(&mut self, factors: [Option<f64>; 2]) {
        let is_named = |name: &str| {
            name.get(.."parallax".len()).is_some_and(|it| it.eq_ignore_ascii_case("parallax"))
        };
        let own = self.properties.iter().filter(|it| is_named(&it.name));
        let own = own.map(|it| it.value.as_f64().or_else(|| it.value.as_str()?.parse().ok()));
        // As a property, 0 may well mean none.
        let mut all = factors.into_iter().chain(own.filter(|it| *it != Some(0.0))).flatten();
        if all.any(|factor| factor != 1.0) {
            self.has_parallax = true;
            if let LayerContent::Group(inner) = &mut self.content {
                inner.iter_mut().for_each(|layer| layer.take_parallax(factors));
            }
        }
    }
}

impl TiledMap {
    /// Every layer, those in groups too.
    pub fn all_layers(&self) -> impl Iterator<Item = &MapLayer> {
        let mut waiting: Vec<_> = self.layers.iter().collect();
        std::iter::from_fn(move || {
            let layer = waiting.pop()?;
            if let LayerContent::Group(inner) = &layer.content {
                waiting.extend(inner);
            }
            Some(layer)
        })
    }
}

/// A block of tiles, row by row. A finite layer is one chunk.
pub struct TileChunk {
    /// The column and the row of its first tile.
    pub start: [i32; 2],
    pub columns: u32,
    pub gids: Vec<u32>,
}

/// An object as it is written. What it leaves out comes from its template.
#[derive(Default)]
pub struct MapObject {
    pub id: Option<u32>,
    pub name: String,
    pub class: String,
    pub position: Vec2,
    pub width: Option<Fixed>,
    pub height: Option<Fixed>,
    /// In degrees, clockwise.
    pub rotation: Option<Fixed>,
    pub gid: Option<u32>,
    pub is_visible: Option<bool>,
    pub shape: Option<ObjectShape>,
    pub properties: Vec<MapProperty>,
    pub template: Option<Arc<Template>>,
}

/// Any shape but a rectangle.
pub enum ObjectShape {
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Text(String),
}

pub struct Template {
    /// Its file's name, without the extension.
    pub name: String,
    pub object: MapObject,
    /// Its gid refers to these, not to the map's.
    pub tilesets: Tilesets,
}

impl MapObject {
    pub fn inherited<'a, T>(&'a self, field: impl Fn(&'a Self) -> Option<T>) -> Option<T> {
        field(self).or_else(|| field(&self.template.as_ref()?.object))
    }

    pub fn name(&self) -> &str {
        self.inherited(|it| (!it.name.is_empty()).then_some(&*it.name)).unwrap_or_default()
    }

    pub fn class(&self) -> &str {
        self.inherited(|it| (!it.class.is_empty()).then_some(&*it.class)).unwrap_or_default()
    }

    /// The template's first, so that the object's own override them.
    pub fn all_properties(&self) -> impl Iterator<Item = &MapProperty> {
        self.template.iter().flat_map(|it| &it.object.properties).chain(&self.properties)
    }

    pub fn tile<'a>(&'a self, of_the_map: &'a Tilesets) -> Option<PlacedTile<'a>> {
        let (gid, tilesets) = match (self.gid, &self.template) {
            (Some(gid), _) => (gid, of_the_map),
            (None, Some(template)) => (template.object.gid?, &template.tilesets),
            (None, None) => return None,
        };
        tilesets.find(gid)
    }
}

#[derive(Default)]
pub struct Tileset {
    pub name: String,
    pub tile_size: Vec2,
    /// How far its tiles are drawn from their places.
    pub offset: Vec2,
    /// Where a tile object's anchor is, in halves of its size from its top-left corner.
    pub alignment: Option<[i64; 2]>,
    /// Whether a layer draws its tiles at the map's tile size.
    pub fits_the_grid: bool,
    pub keeps_aspect: bool,
    pub atlas: TilesetImage,
    pub properties: Vec<MapProperty>,
    /// Only those that have something to say.
    pub tiles: HashMap<u32, Tile>,
}

#[derive(Default)]
pub struct Tile {
    pub class: String,
    /// In a collection of images, each tile has its own.
    pub size: Option<Vec2>,
    pub image: Option<MapImage>,
    /// Where it starts in that image.
    pub corner: (u32, u32),
    /// The ids of the tiles of its animation, each with its milliseconds.
    pub frames: Vec<(u32, u32)>,
    pub properties: Vec<MapProperty>,
    pub shapes: Vec<MapObject>,
}

pub fn alignment(name: &str) -> Result<Option<[i64; 2]>, String> {
    const NAMES: [[&str; 3]; 3] = [
        ["topleft", "top", "topright"],
        ["left", "center", "right"],
        ["bottomleft", "bottom", "bottomright"],
    ];
    match (0..).zip(NAMES.as_flattened()).find(|(_, known)| **known == name) {
        Some((index, _)) => Ok(Some([index % 3, index / 3])),
        None if matches!(name, "" | "unspecified") => Ok(None),
        None => Err(format!("the alignments are {}", NAMES.as_flattened().join(", "))),
    }
}

/// Each tileset under its first gid.
#[derive(Default)]
pub struct Tilesets(std::collections::BTreeMap<u32, Arc<Tileset>>);

/// A tile, and how it is flipped. A map may use tiles that no tileset describes.
#[derive(Clone, Copy)]
pub struct PlacedTile<'a> {
    pub tileset: Option<&'a Tileset>,
    pub tile: Option<&'a Tile>,
    gid: u32,
    first_gid: u32,
}

/// The top four bits are flags.
const GID_BITS: u32 = u32::MAX >> 4;

pub const fn is_empty(gid: u32) -> bool {
    gid & GID_BITS == 0
}

impl Tilesets {
    pub fn all(&self) -> impl Iterator<Item = &Tileset> {
        self.0.values().map(|tileset| &**tileset)
    }

    pub fn insert(&mut self, first_gid: u32, tileset: Arc<Tileset>) {
        self.0.insert(first_gid, tileset);
    }

    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.0.values().flat_map(|tileset| tileset.tiles.values())
    }

    /// A gid without its flips.
    pub const fn number(gid: u32) -> u32 {
        gid & GID_BITS
    }

    /// In order, of the tiles that pass the test.
    pub fn numbers_of(&self, test: impl Fn(&Tile) -> bool) -> Vec<u32> {
        let all = self.0.iter().flat_map(|(first, set)| {
            set.tiles.iter().map(|(id, tile)| (first.saturating_add(*id), tile))
        });
        let mut numbers: Vec<_> = all.filter(|(_, tile)| test(tile)).map(|it| it.0).collect();
        numbers.sort_unstable();
        numbers
    }

    /// `None` for an empty cell.
    pub fn find(&self, gid: u32) -> Option<PlacedTile<'_>> {
        let found = self.0.range(..=gid & GID_BITS).next_back();
        let tile = found.and_then(|(first, set)| set.tiles.get(&((gid & GID_BITS) - first)));
        let (tileset, first_gid) = (found.map(|(_, set)| &**set), found.map_or(0, |it| *it.0));
        (!is_empty(gid)).then_some(PlacedTile { tileset, tile, gid, first_gid })
    }
}

impl<'a> PlacedTile<'a> {
    pub fn number(self) -> TileNumber<'a> {
        let (tileset, in_map) = (self.tileset.map_or("", |set| &set.name), self.gid & GID_BITS);
        TileNumber { tileset, id: in_map - self.first_gid, in_map }
    }

    /// The name of its own image's file, without its folder and its extension.
    pub fn image(self) -> &'a str {
        let stem = self.tile.and_then(|tile| tile.image.as_ref()?.path().file_stem()?.to_str());
        stem.unwrap_or_default()
    }

    pub fn flip(self) -> Flip {
        Flip::from_bits(self.gid)
    }

    pub fn class(self) -> &'a str {
        self.tile.map_or("", |tile| &tile.class)
    }

    pub fn properties(self) -> &'a [MapProperty] {
        self.tile.map_or(&[], |tile| &tile.properties)
    }

    /// The size of its image, before any flip.
    pub fn size(self, otherwise: Vec2) -> Vec2 {
        let sizes = [self.tile.and_then(|tile| tile.size), self.tileset.map(|set| set.tile_size)];
        let is_real = |size: &Vec2| size.x > Fixed::ZERO && size.y > Fixed::ZERO;
        sizes.into_iter().flatten().find(is_real).unwrap_or(otherwise)
    }

    /// A size or a point as the diagonal flip leaves it.
    pub fn transposed(self, pair: Vec2) -> Vec2 {
        if self.gid & (1 << 29) == 0 { pair } else { Vec2 { x: pair.y, y: pair.x } }
    }

    /// Where a point of its image, which has that size, is after the flips. The diagonal is first.
    pub fn flipped(self, point: Vec2, size: Vec2) -> Vec2 {
        let (point, size) = (self.transposed(point), self.transposed(size));
        Vec2 {
            x: if self.gid & (1 << 31) == 0 { point.x } else { size.x - point.x },
            y: if self.gid & (1 << 30) == 0 { point.y } else { size.y - point.y },
        }
    }
}
