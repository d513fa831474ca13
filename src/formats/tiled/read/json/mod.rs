//! TMJ maps, TSJ tilesets and TJ templates.

mod art;
mod wire;

use std::sync::Arc;

use serde_json::Value;
use wire::ListOr;

use super::data;
use super::shared::{Read, Shared};
use super::values::{check_orientation, check_tile_side, leniently_typed, not_a, size, size_of};
use crate::formats::import::{MapProperty, Pixels, THINGS_AT_ONCE, quoted};
use crate::formats::json::parse;
use crate::formats::tiled::model::{
    LayerContent, MapLayer, MapObject, OBJECT_REFERENCE, ObjectShape, Template, Tile, TileChunk,
    TiledMap, Tileset, Tilesets, alignment,
};
use crate::geometry::{Fixed, Vec2};
use crate::host::{pause, pause_every};
use crate::level::LevelError;
use crate::level::text::Source;
use crate::level::validate::{Invalid, PlaceStep};

pub async fn map(source: &Source, shared: &mut Shared<'_>) -> Read<TiledMap> {
    TmjReader { source, shared, place: Vec::new() }.map(parse(source)?).await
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
    let object = reader.within("object", |reader| reader.object(bare))?;
    Ok(Template { name: String::new(), object, tilesets })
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
        let values = items.into_iter().enumerate().map(|(index, item)| {
            self.enter(key, index);
            let value = read(self, item);
            self.leave();
            value
        });
        values.collect()
    }

    /// Looks at an item of a list, until [`Self::leave`].
    fn enter(&mut self, key: &'static str, index: usize) {
        self.place.extend([PlaceStep::Field(key), PlaceStep::Item(index)]);
    }

    fn leave(&mut self) {
        self.place.truncate(self.place.len() - 2);
    }

    async fn map(&mut self, map: wire::TmjMap) -> Read<TiledMap> {
        pause().await;
        if map.maps.is_some() || map.patterns.is_some() {
            let first = map.maps.iter().flatten().next();
            let example = first.map(|it| format!(", such as {}", quoted(&it.file_name)));
            let cause = format!(
                "this is a Tiled world, which only arranges maps; open one of those{}",
                example.unwrap_or_default()
            );
            return Err(self.source.error_at(0, cause).into());
        }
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
        let (style, mut tilesets) = (art::of_map(&map), Tilesets::default());
        self.each("tilesets", map.tilesets, |reader, it| reader.link_tileset(it, &mut tilesets))?;
        let properties = self.properties(map.properties, &map.propertytypes)?;
        let layers = self.layers(map.layers, size.unwrap_or_default()).await?;
        let (classes, project_fault) = Default::default();
        Ok(TiledMap { size, tile, style, properties, tilesets, layers, classes, project_fault })
    }

    async fn layers(
        &mut self,
        layers: Vec<wire::TmjLayer>,
        map_size: [u32; 2],
    ) -> Read<Vec<MapLayer>> {
        let mut read = Vec::new();
        for (index, mut layer) in layers.into_iter().enumerate() {
            self.enter("layers", index);
            let (name, class) = (std::mem::take(&mut layer.name), std::mem::take(&mut layer.class));
            let mut offset = Vec2 { x: layer.offsetx.0, y: layer.offsety.0 };
            let properties = self.properties(layer.properties.take(), &layer.propertytypes)?;
            let (parallax, style) = ([layer.parallaxx, layer.parallaxy], art::of_layer(&layer));
            let content = match (layer.layers.take(), layer.objects.take()) {
                (Some(inner), _) => {
                    LayerContent::Group(Box::pin(self.layers(inner, map_size)).await?)
                }
                (_, Some(objects)) => LayerContent::Objects(self.objects(objects.0).await?),
                _ if layer.sort == "imagelayer" => {
                    // Before Tiled 0.15 these were its offset, and since then they are 0.
                    offset += Vec2::new(layer.x, layer.y);
                    LayerContent::Image(art::layer_image(self.source, &layer))
                }
                _ => LayerContent::Tiles(self.chunks(layer, map_size).await?),
            };
            let mut layer =
                MapLayer { name, class, offset, properties, has_parallax: false, style, content };
            layer.take_parallax(parallax);
            read.push(layer);
            self.leave();
        }
        Ok(read)
    }

    async fn chunks(
        &mut self,
        mut layer: wire::TmjLayer,
        map_size: [u32; 2],
    ) -> Read<Vec<TileChunk>> {
        let (compression, mut read) = (layer.compression.take().unwrap_or_default(), Vec::new());
        for (index, chunk) in std::mem::take(&mut layer.chunks).into_iter().enumerate() {
            self.enter("chunks", index);
            read.extend(self.chunk(chunk, &compression, map_size).await?);
            self.leave();
        }
        read.extend(self.chunk(layer, &compression, map_size).await?);
        Ok(read)
    }

    async fn chunk(
        &mut self,
        chunk: wire::TmjLayer,
        compression: &str,
        map_size: [u32; 2],
    ) -> Read<Option<TileChunk>> {
        let Some(data) = chunk.data else { return Ok(None) };
        pause().await;
        let size = [chunk.width.unwrap_or(map_size[0]), chunk.height.unwrap_or(map_size[1])];
        let room = self.shared.budget.take_tiles(size);
        let expected = self.at("data", room)?;
        let gids = match data {
            ListOr::List(gids) => {
                data::of_length(gids.into_iter().map(|gid| gid.0).collect(), expected)
            }
            ListOr::Other(text) => data::base64(&text, compression, expected).await,
        };
        let gids = self.at("data", gids)?;
        Ok(Some(TileChunk { start: [chunk.x, chunk.y], columns: size[0], gids }))
    }

    async fn objects(&mut self, objects: Vec<wire::TmjObject>) -> Read<Vec<MapObject>> {
        let mut read = Vec::with_capacity(objects.len());
        for (index, object) in objects.into_iter().enumerate() {
            pause_every(THINGS_AT_ONCE, index).await;
            self.enter("objects", index);
            read.push(self.object(object)?);
            self.leave();
        }
        Ok(read)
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
            is_visible: object.visible.0,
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
            self.each("properties", list, |_, wire::TmjProperty { name, sort, value }| {
                if !matches!(&*sort, "int" | "float" | "bool" | "object") {
                    let value = if sort == "list" { bare_items(value) } else { value };
                    return Ok(MapProperty::from_json(name, value));
                }
                // The type decides, since JSON writes a float of 1.0 as 1.
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                let (value, oddity) = leniently_typed(&sort, &text);
                let approximation = oddity.or((sort == "object").then_some(OBJECT_REFERENCE));
                Ok(Some(MapProperty { name, value, approximation }))
            })?;
        Ok(read.into_iter().flatten().collect())
    }

    fn link_tileset(&mut self, mut tileset: wire::TmjTileset, into: &mut Tilesets) -> Read<()> {
        let first_gid = tileset.firstgid.take().map_or(1, |gid| gid.0);
        let blame = |cause| error(self.source, &self.place, "source", cause);
        let tileset = match &tileset.source {
            Some(name) => self.shared.tileset(self.source, name, &blame)?,
            None => Arc::new(self.tileset(tileset)?),
        };
        into.insert(first_gid, tileset);
        Ok(())
    }

    fn tileset(&mut self, mut set: wire::TmjTileset) -> Read<Tileset> {
        self.expect("tileset", set.sort.as_deref())?;
        let atlas = art::atlas(self.source, &set);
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
            name: set.name,
            tile_size: Vec2 { x: set.tilewidth.0, y: set.tileheight.0 },
            offset: point(set.tileoffset),
            alignment: self.at("objectalignment", alignment(&set.objectalignment))?,
            fits_the_grid: set.tilerendersize == "grid",
            keeps_aspect: set.fillmode == "preserve-aspect-fit",
            atlas,
            properties: self.properties(set.properties.0.map(ListOr::List), &wire::Types::new())?,
            tiles,
        })
    }

    fn tile(&mut self, tile: wire::TmjTile) -> Read<Tile> {
        let group = tile.objectgroup.unwrap_or_default();
        let shapes = group.objects.unwrap_or_default().0;
        let image = art::image(
            self.source,
            tile.image.as_deref(),
            [tile.imagewidth, tile.imageheight],
            None,
        );
        // Old files keep the tile's properties on its shapes' group.
        let mut properties = self.properties(group.properties, &group.propertytypes)?;
        properties.append(&mut self.properties(tile.properties, &wire::Types::new())?);
        let given =
            size(length(tile.width.or(tile.imagewidth)), length(tile.height.or(tile.imageheight)));
        Ok(Tile {
            class: class(tile.sort, tile.class),
            size: given.or_else(|| size_of(self.source, image.as_ref())),
            image,
            corner: (art::count(tile.x), art::count(tile.y)),
            frames: art::frames(tile.animation),
            properties,
            shapes: self
                .within("objectgroup", |reader| reader.each("objects", shapes, Self::object))?,
        })
    }
}

/// A list's items without the `type` that Tiled wraps each in, as they come from XML.
fn bare_items(list: Value) -> Value {
    let Value::Array(items) = list else { return list };
    let bare = |mut item: Value| item.get_mut("value").map(Value::take).map_or(item, bare_items);
    items.into_iter().map(bare).collect()
}
