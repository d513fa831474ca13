//! TMJ maps, TSJ tilesets and TJ templates.

mod wire;

use std::rc::Rc;

use serde_json::Value;
use wire::ListOr;

use super::data;
use super::shared::{Read, Shared};
use super::values::{OBJECT_REFERENCE, check_orientation, check_tile_side, not_a, size, typed};
use crate::formats::import::{MapProperty, Pixels, quoted};
use crate::formats::json::parse;
use crate::formats::tiled::model::{
    LayerContent, MapLayer, MapObject, ObjectShape, Template, Tile, TileChunk, TiledMap, Tileset,
    Tilesets, alignment,
};
use crate::geometry::{Fixed, Vec2};
use crate::level::LevelError;
use crate::level::text::Source;
use crate::level::validate::{Invalid, PlaceStep};

pub fn map(source: &Source, shared: &mut Shared<'_>) -> Read<TiledMap> {
    TmjReader { source, shared, place: Vec::new() }.map(parse(source)?)
}

pub fn tileset(source: &Source, shared: &mut Shared<'_>) -> Read<Tileset> {
    TmjReader { source, shared, place: Vec::new() }.tileset(parse(source)?)
}

pub fn template(source: &Source, shared: &mut Shared<'_>) -> Read<Template> {
    let wire::TmjTemplate { tileset, object } = parse(source)?;
    let (mut reader, mut tilesets) =
        (TmjReader { source, shared, place: Vec::new() }, Tilesets::default());
    if let Some(tileset) = tileset.filter(|_| !reader.shared.is_in_tileset) {
        reader.within("tileset", |reader| reader.link_tileset(tileset, &mut tilesets))?;
    }
    let bare = wire::TmjObject { template: None, ..object };
    Ok(Template { object: reader.within("object", |reader| reader.object(bare))?, tilesets })
}

struct TmjReader<'a, 'w> {
    source: &'a Source,
    shared: &'a mut Shared<'w>,
    /// The way to the value that is being looked at.
    place: Vec<PlaceStep>,
}

fn error(source: &Source, place: &[PlaceStep], key: &'static str, cause: String) -> LevelError {
    source.locate(Invalid { place: [place, &[PlaceStep::Field(key)]].concat(), cause })
}

fn length(pixels: Option<Pixels>) -> Option<Fixed> {
    pixels.map(|Pixels(length)| length)
}

fn point(wire::TmjPoint { x, y }: wire::TmjPoint) -> Vec2 {
    Vec2 { x: x.0, y: y.0 }
}

/// Tiled 1.9 alone calls it `class`.
fn class(sort: Option<String>, class: Option<String>) -> String {
    sort.filter(|sort| !sort.is_empty()).or(class).unwrap_or_default()
}

impl TmjReader<'_, '_> {
    fn at<T>(&self, key: &'static str, result: Result<T, String>) -> Result<T, LevelError> {
        result.map_err(|cause| error(self.source, &self.place, key, cause))
    }

    fn required<T>(&self, key: &'static str, value: Option<T>) -> Result<T, LevelError> {
        self.at(key, value.ok_or_else(|| format!("the map lacks its `{key}`")))
    }

    fn expect(&self, wanted: &str, found: Option<&str>) -> Result<(), LevelError> {
        let other = found.filter(|found| ["map", "tileset", "template", "world"].contains(found));
        let other = other.filter(|other| *other != wanted);
        self.at("type", other.map_or(Ok(()), |other| Err(not_a(wanted, other))))
    }

    fn within<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        self.place.push(PlaceStep::Field(key));
        let value = read(self);
        self.place.pop();
        value
    }

    fn each<Item, T>(
        &mut self,
        key: &'static str,
        items: Vec<Item>,
        mut read: impl FnMut(&mut Self, Item) -> Read<T>,
    ) -> Read<Vec<T>> {
        self.within(key, |reader| {
            let values = items.into_iter().enumerate().map(|(index, item)| {
                reader.place.push(PlaceStep::Item(index));
                let value = read(reader, item);
                reader.place.pop();
                value
            });
            values.collect()
        })
    }

    fn map(&mut self, map: wire::TmjMap) -> Read<TiledMap> {
        self.expect("map", map.sort.as_deref())?;
        self.at("orientation", map.orientation.as_deref().map_or(Ok(()), check_orientation))?;
        let side = |key, side| {
            let checked = check_tile_side(self.required(key, length(side))?);
            self.at(key, checked.map_err(|cause| format!("`{key}`: {cause}")))
        };
        let tile =
            Vec2 { x: side("tilewidth", map.tilewidth)?, y: side("tileheight", map.tileheight)? };
        let size = match map.infinite {
            true => None,
            false => {
                Some([self.required("width", map.width)?, self.required("height", map.height)?])
            }
        };
        let mut tilesets = Tilesets::default();
        self.each("tilesets", map.tilesets, |reader, it| reader.link_tileset(it, &mut tilesets))?;
        let properties = self.properties(map.properties, &map.propertytypes)?;
        let layers = self.layers(map.layers, size.unwrap_or_default())?;
        Ok(TiledMap { size, tile, properties, tilesets, layers })
    }

    fn layers(&mut self, layers: Vec<wire::TmjLayer>, map_size: [u32; 2]) -> Read<Vec<MapLayer>> {
        self.each("layers", layers, |reader, mut layer| {
            let (name, class) = (std::mem::take(&mut layer.name), std::mem::take(&mut layer.class));
            let offset = Vec2 { x: layer.offsetx.0, y: layer.offsety.0 };
            let properties = reader.properties(layer.properties.take(), &layer.propertytypes)?;
            let content = match (layer.layers.take(), layer.objects.take()) {
                (Some(inner), _) => LayerContent::Group(reader.layers(inner, map_size)?),
                (_, Some(objects)) => LayerContent::Objects(reader.objects(objects.0)?),
                _ if layer.sort == "imagelayer" => LayerContent::Image,
                _ => LayerContent::Tiles(reader.chunks(layer, map_size)?),
            };
            Ok(MapLayer { name, class, offset, properties, content })
        })
    }

    fn chunks(&mut self, mut layer: wire::TmjLayer, map_size: [u32; 2]) -> Read<Vec<TileChunk>> {
        let compression = layer.compression.take().unwrap_or_default();
        let read = |reader: &mut Self, chunk: wire::TmjLayer| {
            let Some(data) = chunk.data else { return Ok(None) };
            reader.shared.meter.advance(1)?;
            let size = [chunk.width.unwrap_or(map_size[0]), chunk.height.unwrap_or(map_size[1])];
            let gids = reader.shared.budget.take_tiles(size).and_then(|expected| match data {
                ListOr::List(gids) => {
                    data::of_length(gids.into_iter().map(|gid| gid.0).collect(), expected)
                }
                ListOr::Other(text) => data::base64(&text, &compression, expected),
            });
            Ok(Some(TileChunk {
                start: [chunk.x, chunk.y],
                columns: size[0],
                gids: reader.at("data", gids)?,
            }))
        };
        let chunks = self.each("chunks", std::mem::take(&mut layer.chunks), read)?;
        Ok(chunks.into_iter().chain([read(self, layer)?]).flatten().collect())
    }

    fn objects(&mut self, objects: Vec<wire::TmjObject>) -> Read<Vec<MapObject>> {
        self.each("objects", objects, Self::object)
    }

    fn object(&mut self, object: wire::TmjObject) -> Read<MapObject> {
        let room = self.shared.budget.take_object();
        self.at("id", room)?;
        let blame = |cause| error(self.source, &self.place, "template", cause);
        let template = object.template.map(|name| self.shared.template(self.source, &name, &blame));
        let points = |list: Vec<wire::TmjPoint>| list.into_iter().map(point).collect();
        let shape = (object.polygon.map(points).map(ObjectShape::Polygon))
            .or(object.polyline.map(points).map(ObjectShape::Polyline))
            .or(object.text.map(|it| ObjectShape::Text(it.text)))
            .or(object.ellipse.then_some(ObjectShape::Ellipse))
            .or(object.capsule.then_some(ObjectShape::Capsule))
            .or(object.point.then_some(ObjectShape::Point));
        Ok(MapObject {
            id: object.id,
            name: object.name.unwrap_or_default(),
            class: class(object.sort, object.class),
            position: Vec2 { x: object.x.0, y: object.y.0 },
            width: length(object.width),
            height: length(object.height),
            rotation: length(object.rotation),
            gid: object.gid.map(|gid| gid.0),
            shape,
            template: template.transpose()?,
            properties: self.properties(object.properties, &object.propertytypes)?,
        })
    }

    fn properties(
        &mut self,
        list: wire::TmjProperties,
        types: &wire::Types,
    ) -> Read<Vec<MapProperty>> {
        let list = match list {
            None => return Ok(Vec::new()),
            Some(ListOr::List(list)) => list,
            Some(ListOr::Other(by_name)) => {
                Vec::from_iter(by_name.into_iter().map(|(name, value)| wire::TmjProperty {
                    sort: types.get(&name).cloned().unwrap_or_default(),
                    name,
                    value,
                }))
            }
        };
        let read =
            self.each("properties", list, |reader, wire::TmjProperty { name, sort, value }| {
                if !matches!(&*sort, "int" | "float" | "bool" | "object") {
                    let value = if sort == "list" { bare_items(value) } else { value };
                    return Ok(MapProperty::from_json(name, value));
                }
                // The type decides, since JSON writes a float of 1.0 as 1.
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                let named = |cause| format!("the property {}: {cause}", quoted(&name));
                let value = reader.at("value", typed(&sort, &text).map_err(named))?;
                Ok(Some(MapProperty {
                    name,
                    value,
                    approximation: (sort == "object").then_some(OBJECT_REFERENCE),
                }))
            })?;
        Ok(read.into_iter().flatten().collect())
    }

    fn link_tileset(&mut self, mut tileset: wire::TmjTileset, into: &mut Tilesets) -> Read<()> {
        let first_gid = tileset.firstgid.take().map_or(1, |gid| gid.0);
        let blame = |cause| error(self.source, &self.place, "source", cause);
        let tileset = match &tileset.source {
            Some(name) => self.shared.tileset(self.source, name, &blame)?,
            None => Rc::new(self.tileset(tileset)?),
        };
        into.insert(first_gid, tileset);
        Ok(())
    }

    fn tileset(&mut self, mut set: wire::TmjTileset) -> Read<Tileset> {
        self.expect("tileset", set.sort.as_deref())?;
        let tiles = match set.tiles {
            Some(ListOr::List(tiles)) => tiles,
            Some(ListOr::Other(by_id)) => {
                by_id.into_iter().map(|(id, tile)| wire::TmjTile { id, ..tile }).collect()
            }
            None => Vec::new(),
        };
        self.shared.is_in_tileset = true;
        let tiles = self.each("tiles", tiles, |reader, tile| Ok((tile.id, reader.tile(tile)?)))?;
        self.shared.is_in_tileset = false;
        let mut tiles: foldhash::HashMap<_, _> = tiles.into_iter().collect();
        for (id, properties) in set.tileproperties {
            let types = set.tilepropertytypes.remove(&id).unwrap_or_default();
            tiles.entry(id).or_default().properties = self.properties(properties, &types)?;
        }
        Ok(Tileset {
            tile_size: Vec2 { x: set.tilewidth.0, y: set.tileheight.0 },
            offset: point(set.tileoffset),
            alignment: self.at("objectalignment", alignment(&set.objectalignment))?,
            fits_the_grid: set.tilerendersize == "grid",
            keeps_aspect: set.fillmode == "preserve-aspect-fit",
            tiles,
        })
    }

    fn tile(&mut self, tile: wire::TmjTile) -> Read<Tile> {
        let shapes = tile.objectgroup.and_then(|group| group.objects).unwrap_or_default().0;
        Ok(Tile {
            class: class(tile.sort, tile.class),
            size: size(
                length(tile.width.or(tile.imagewidth)),
                length(tile.height.or(tile.imageheight)),
            ),
            properties: self.properties(tile.properties, &wire::Types::new())?,
            shapes: self.within("objectgroup", |reader| reader.objects(shapes))?,
        })
    }
}

/// A list's items without the `type` that Tiled wraps each in, as they come from XML.
fn bare_items(list: Value) -> Value {
    let Value::Array(items) = list else { return list };
    let bare = |mut item: Value| item.get_mut("value").map(Value::take).map_or(item, bare_items);
    items.into_iter().map(bare).collect()
}
