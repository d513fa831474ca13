//! TMX maps, TSX tilesets and TX templates.

mod art;
mod properties;

use std::sync::Arc;

use super::data;
use super::shared::{Read, Shared};
use super::values::{check_orientation, check_tile_side, not_a, size, size_of, typed};
use crate::formats::import::{Pixels, quoted, whole_number};
use crate::formats::tiled::model::{
    LayerContent, MapLayer, MapObject, ObjectShape, Template, Tile, TileChunk, TiledMap, Tileset,
    Tilesets, alignment,
};
use crate::formats::tiled::style::LayerImage;
use crate::formats::xml::{Element, XmlCursor};
use crate::geometry::Vec2;
use crate::host::finish;
use crate::level::text::Source;
use crate::level::{LevelError, Prop};

pub async fn map(source: &Source, shared: &mut Shared<'_>) -> Read<TiledMap> {
    let (mut reader, root) = TmxReader::open(source, shared, "map")?;
    let map = reader.map(&root).await?;
    reader.close(map)
}

pub fn tileset(source: &Source, shared: &mut Shared<'_>) -> Read<Tileset> {
    let (mut reader, root) = TmxReader::open(source, shared, "tileset")?;
    let tileset = reader.tileset(&root)?;
    reader.close(tileset)
}

pub fn template(source: &Source, shared: &mut Shared<'_>) -> Read<Template> {
    let (mut reader, root) = TmxReader::open(source, shared, "template")?;
    let template = reader.template(&root)?;
    reader.close(template)
}

struct TmxReader<'a, 's, 'w> {
    source: &'a Source,
    xml: XmlCursor<'a>,
    shared: &'s mut Shared<'w>,
}

/// Two attributes that are zero if they are missing.
fn pair(element: &Element<'_>, [x, y]: [&str; 2]) -> Result<Vec2, LevelError> {
    let length = |name| element.parsed(name, Pixels::parse).map(Option::unwrap_or_default);
    Ok(Vec2 { x: length(x)?, y: length(y)? })
}

fn own_size(element: &Element<'_>) -> Result<Option<Vec2>, LevelError> {
    Ok(size(element.parsed("width", Pixels::parse)?, element.parsed("height", Pixels::parse)?))
}

/// Tiled 1.9 alone calls it `class`.
fn class(element: &Element<'_>) -> String {
    element
        .get("type")
        .filter(|it| !it.is_empty())
        .or(element.get("class"))
        .unwrap_or_default()
        .into()
}

fn points(text: &str) -> Result<Vec<Vec2>, String> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').ok_or_else(|| format!("{} is not x,y", quoted(pair)))?;
        Ok(Vec2 { x: Pixels::parse(x)?, y: Pixels::parse(y)? })
    };
    text.split_ascii_whitespace().map(point).collect()
}

impl<'a, 's, 'w> TmxReader<'a, 's, 'w> {
    fn open(
        source: &'a Source,
        shared: &'s mut Shared<'w>,
        root_name: &str,
    ) -> Read<(Self, Element<'a>)> {
        let (xml, root) = XmlCursor::open(source)?;
        if root.name != root_name {
            return Err(root.error(not_a(root_name, root.name)).into());
        }
        Ok((Self { source, xml, shared }, root))
    }

    /// Gives back what was read, if the file ends properly.
    fn close<T>(self, value: T) -> Read<T> {
        self.xml.close()?;
        Ok(value)
    }

    async fn map(&mut self, root: &Element<'a>) -> Read<TiledMap> {
        root.parsed("orientation", check_orientation)?;
        let side = |name| root.required(name, |text| check_tile_side(Pixels::parse(text)?));
        let tile = Vec2 { x: side("tilewidth")?, y: side("tileheight")? };
        let is_infinite =
            root.parsed("infinite", |text| typed("bool", text))? == Some(Prop::Bool(true));
        let count = |name| match is_infinite {
            true => root.parsed(name, whole_number).map(Option::unwrap_or_default),
            false => root.required(name, whole_number),
        };
        let size = [count("width")?, count("height")?];
        let (mut properties, mut tilesets, mut layers) =
            (Vec::new(), Tilesets::default(), Vec::new());
        while let Some(child) = self.xml.child(root)? {
            match child.name {
                "properties" => properties::read(&mut self.xml, &child, &mut properties)?,
                "tileset" => self.link_tileset(&child, &mut tilesets)?,
                _ => layers.extend(self.layer(&child, size).await?),
            }
        }
        let (size, (classes, project_fault)) = ((!is_infinite).then_some(size), Default::default());
        let style = art::of_map(root);
        Ok(TiledMap { size, tile, style, properties, tilesets, layers, classes, project_fault })
    }

    async fn layer(&mut self, element: &Element<'a>, map_size: [u32; 2]) -> Read<Option<MapLayer>> {
        let mut content = match element.name {
            "layer" => LayerContent::Tiles(Vec::new()),
            "objectgroup" => LayerContent::Objects(Vec::new()),
            "group" => LayerContent::Group(Vec::new()),
            "imagelayer" => LayerContent::Image(LayerImage {
                image: None,
                repeats: ["repeatx", "repeaty"]
                    .map(|it| art::flag(element, it) == Some(true))
                    .into(),
            }),
            _ => return Ok(None),
        };
        let (mut offset, mut properties) = (pair(element, ["offsetx", "offsety"])?, Vec::new());
        // Before Tiled 0.15 an image layer had these for its offset.
        if element.name == "imagelayer" && element.get("offsetx").is_none() {
            offset += art::point(element, ["x", "y"]);
        }
        while let Some(child) = self.xml.child(element)? {
            self.shared.meter.reach(self.xml.offset()).await;
            match (child.name, &mut content) {
                ("properties", _) => properties::read(&mut self.xml, &child, &mut properties)?,
                ("object", LayerContent::Objects(objects)) => {
                    self.shared.budget.take_object().map_err(|cause| child.error(cause))?;
                    objects.push(self.object(&child)?);
                }
                ("data", LayerContent::Tiles(chunks)) => {
                    self.tiles(&child, &child, element, map_size, chunks).await?;
                }
                ("image", LayerContent::Image(shown)) => {
                    shown.image = art::image(self.source, &child);
                }
                (_, LayerContent::Group(layers)) => {
                    layers.extend(Box::pin(self.layer(&child, map_size)).await?);
                }
                _ => {}
            }
        }
        let (name, class) = (element.text("name"), element.text("class"));
        let style = art::of_layer(element);
        let mut layer =
            MapLayer { name, class, offset, properties, has_parallax: false, style, content };
        layer.take_parallax(art::parallax(element));
        Ok(Some(layer))
    }

    /// Reads `holder`, which is `data` or one of its chunks. `frame` gives its place and its size.
    async fn tiles(
        &mut self,
        data: &Element<'a>,
        holder: &Element<'a>,
        frame: &Element<'a>,
        map_size: [u32; 2],
        chunks: &mut Vec<TileChunk>,
    ) -> Read<()> {
        let count = |name, or| frame.parsed(name, whole_number).map(|count| count.unwrap_or(or));
        let place = |name| frame.parsed(name, whole_number).map(Option::unwrap_or_default);
        let size = [count("width", map_size[0])?, count("height", map_size[1])?];
        let start = [place("x")?, place("y")?];
        let (text_start, mut text, mut listed) = (self.xml.offset(), String::new(), Vec::new());
        while let Some(child) = self.xml.child_or_text(holder, |more| text.push_str(&more))? {
            self.shared.meter.reach(self.xml.offset()).await;
            match child.name {
                "chunk" => Box::pin(self.tiles(data, &child, &child, map_size, chunks)).await?,
                "tile" => listed.push(child.parsed("gid", whole_number)?.unwrap_or(0)),
                _ => {}
            }
        }
        if listed.is_empty() && text.trim().is_empty() {
            return Ok(());
        }
        let failed = |cause: String| holder.error(cause);
        let expected = self.shared.budget.take_tiles(size).map_err(failed)?;
        let gids = match data.get("encoding").unwrap_or_default() {
            "" => data::of_length(listed, expected).map_err(failed)?,
            "base64" => {
                data::base64(&text, &data.text("compression"), expected).await.map_err(failed)?
            }
            "csv" => data::csv(&text, expected).await.map_err(|(index, cause)| {
                let rest = &self.source.text[text_start..];
                let at = rest.splitn(index + 1, ',').last().unwrap_or_default().trim_start();
                self.source.error_at(self.source.text.len() - at.len(), cause)
            })?,
            other => {
                let cause = format!("unknown encoding {}; Tiled has csv and base64", quoted(other));
                return Err(data.error_in("encoding", cause).into());
            }
        };
        chunks.push(TileChunk { start, columns: size[0], gids });
        Ok(())
    }

    fn object(&mut self, element: &Element<'a>) -> Read<MapObject> {
        let mut object = self.bare_object(element)?;
        if let Some(name) = element.get("template") {
            let blame = |cause| element.error_in("template", cause);
            object.template = Some(self.shared.template(self.source, name, &blame)?);
        }
        Ok(object)
    }

    /// Without its template.
    fn bare_object(&mut self, element: &Element<'a>) -> Read<MapObject> {
        let mut object = MapObject {
            id: element.parsed("id", whole_number)?,
            name: element.text("name"),
            class: class(element),
            position: pair(element, ["x", "y"])?,
            width: element.parsed("width", Pixels::parse)?,
            height: element.parsed("height", Pixels::parse)?,
            rotation: element.parsed("rotation", Pixels::parse)?,
            gid: element.parsed("gid", whole_number)?,
            is_visible: art::flag(element, "visible"),
            ..MapObject::default()
        };
        while let Some(child) = self.xml.child(element)? {
            object.shape = Some(match child.name {
                "ellipse" => ObjectShape::Ellipse,
                "capsule" => ObjectShape::Capsule,
                "point" => ObjectShape::Point,
                "polygon" => ObjectShape::Polygon(child.required("points", points)?),
                "polyline" => ObjectShape::Polyline(child.required("points", points)?),
                "text" => ObjectShape::Text(self.xml.text(&child)?),
                "properties" => {
                    properties::read(&mut self.xml, &child, &mut object.properties)?;
                    continue;
                }
                _ => continue,
            });
        }
        Ok(object)
    }

    fn link_tileset(&mut self, element: &Element<'a>, into: &mut Tilesets) -> Read<()> {
        let first_gid = element.parsed("firstgid", whole_number)?.unwrap_or(1);
        let blame = |cause| element.error_in("source", cause);
        let tileset = match element.get("source") {
            Some(name) => self.shared.tileset(self.source, name, &blame)?,
            None => Arc::new(self.tileset(element)?),
        };
        into.insert(first_gid, tileset);
        Ok(())
    }

    fn tileset(&mut self, element: &Element<'a>) -> Read<Tileset> {
        let mut tileset = Tileset {
            name: element.text("name"),
            tile_size: pair(element, ["tilewidth", "tileheight"])?,
            alignment: element.parsed("objectalignment", alignment)?.flatten(),
            fits_the_grid: element.get("tilerendersize") == Some("grid"),
            keeps_aspect: element.get("fillmode") == Some("preserve-aspect-fit"),
            atlas: art::atlas(element),
            ..Tileset::default()
        };
        self.shared.is_in_tileset = true;
        while let Some(child) = self.xml.child(element)? {
            match child.name {
                "tileoffset" => tileset.offset = pair(&child, ["x", "y"])?,
                "image" => tileset.atlas.image = art::image(self.source, &child),
                "properties" => properties::read(&mut self.xml, &child, &mut tileset.properties)?,
                "tile" => {
                    tileset.tiles.insert(child.required("id", whole_number)?, self.tile(&child)?);
                }
                _ => {}
            }
        }
        self.shared.is_in_tileset = false;
        Ok(tileset)
    }

    fn tile(&mut self, element: &Element<'a>) -> Read<Tile> {
        let mut tile = Tile { class: class(element), size: own_size(element)?, ..Tile::default() };
        while let Some(child) = self.xml.child(element)? {
            match child.name {
                "properties" => properties::read(&mut self.xml, &child, &mut tile.properties)?,
                "image" => {
                    tile.image = art::image(self.source, &child);
                    tile.corner = (art::count(element, "x"), art::count(element, "y"));
                    let given = tile.size.or(own_size(&child)?);
                    tile.size = given.or_else(|| size_of(self.source, tile.image.as_ref()));
                }
                "animation" => {
                    while let Some(frame) = self.xml.child(&child)? {
                        tile.frames
                            .push(["tileid", "duration"].map(|it| art::count(&frame, it)).into());
                    }
                }
                _ => {
                    if let Some(MapLayer {
                        content: LayerContent::Objects(shapes),
                        properties,
                        ..
                    }) = finish(self.layer(&child, [0; 2]))?
                    {
                        // Old files keep the tile's properties there.
                        tile.properties.splice(..0, properties);
                        tile.shapes = shapes;
                    }
                }
            }
        }
        Ok(tile)
    }

    fn template(&mut self, root: &Element<'a>) -> Read<Template> {
        let (mut object, mut tilesets) = (None, Tilesets::default());
        while let Some(child) = self.xml.child(root)? {
            match child.name {
                "tileset" if !self.shared.is_in_tileset => {
                    self.link_tileset(&child, &mut tilesets)?
                }
                "object" => object = Some(self.bare_object(&child)?),
                _ => {}
            }
        }
        let object = object.ok_or_else(|| root.error("this template holds no object"))?;
        Ok(Template { name: String::new(), object, tilesets })
    }
}
