//! A map that is about to be written. The fields are the keys of Tiled's JSON.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use crate::formats::tiled::carried::CarriedProperties;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Color, Prop};

#[derive(Serialize)]
pub struct WrittenMap<'a> {
    #[serde(rename = "type")]
    pub sort: &'static str,
    pub version: &'static str,
    pub orientation: &'static str,
    pub renderorder: &'static str,
    pub width: i64,
    pub height: i64,
    pub tilewidth: i64,
    pub tileheight: i64,
    pub infinite: bool,
    #[serde(flatten)]
    pub style: Attributes,
    pub nextlayerid: usize,
    pub nextobjectid: usize,
    #[serde(serialize_with = "as_json")]
    pub properties: CarriedProperties<'a>,
    pub tilesets: Vec<WrittenTileset>,
    pub layers: Vec<WrittenLayer<'a>>,
}

#[derive(Serialize)]
pub struct WrittenTileset {
    #[serde(flatten)]
    pub attributes: Attributes,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tileoffset: Option<Attributes>,
    #[serde(flatten)]
    pub image: Option<WrittenImage>,
    #[serde(serialize_with = "as_json")]
    pub properties: CarriedProperties<'static>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<WrittenTile>,
}

#[derive(Serialize)]
pub struct WrittenTile {
    #[serde(flatten)]
    pub attributes: Attributes,
    #[serde(flatten)]
    pub image: Option<WrittenImage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub animation: Vec<Attributes>,
}

#[derive(Clone, Serialize)]
pub struct WrittenImage {
    pub image: String,
    pub imagewidth: u32,
    pub imageheight: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transparentcolor: Option<Color>,
}

#[derive(Serialize)]
pub struct WrittenLayer<'a> {
    #[serde(rename = "type")]
    pub sort: &'static str,
    pub id: usize,
    pub name: Cow<'a, str>,
    pub x: u8,
    pub y: u8,
    pub opacity: Fixed,
    pub visible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draworder: Option<&'static str>,
    #[serde(flatten)]
    pub attributes: Attributes,
    #[serde(serialize_with = "as_json", skip_serializing_if = "Vec::is_empty")]
    pub properties: CarriedProperties<'a>,
    #[serde(flatten)]
    pub image: Option<WrittenImage>,
    #[serde(flatten)]
    pub tiles: Option<WrittenTiles>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<Vec<WrittenObject<'a>>>,
}

#[derive(Serialize)]
pub struct WrittenTiles {
    pub width: usize,
    pub height: usize,
    pub data: Vec<u32>,
}

#[derive(Serialize)]
pub struct WrittenObject<'a> {
    /// Its position in the level, from 1, which brings back the order across layers.
    pub id: usize,
    pub name: Cow<'a, str>,
    #[serde(rename = "type")]
    pub class: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gid: Option<u32>,
    pub x: Fixed,
    pub y: Fixed,
    pub width: Fixed,
    pub height: Fixed,
    pub rotation: u8,
    pub visible: bool,
    #[serde(serialize_with = "as_json", skip_serializing_if = "Vec::is_empty")]
    pub properties: CarriedProperties<'a>,
}

impl<'a> WrittenLayer<'a> {
    /// As yet without its id, and empty.
    pub fn new(sort: &'static str, name: Cow<'a, str>) -> Self {
        let (draworder, attributes, properties, image, tiles, objects) = Default::default();
        let (id, x, y, opacity, visible) = (0, 0, 0, Fixed::ONE, true);
        Self {
            sort,
            id,
            name,
            x,
            y,
            opacity,
            visible,
            draworder,
            attributes,
            properties,
            image,
            tiles,
            objects,
        }
    }

    pub fn moved(mut self, offset: Vec2) -> Self {
        self.attributes.pair(["offsetx", "offsety"], Some(offset).filter(|it| *it != Vec2::ZERO));
        self
    }

    pub fn of_objects(name: Cow<'a, str>, objects: Vec<WrittenObject<'a>>) -> Self {
        Self {
            draworder: Some("topdown"),
            objects: Some(objects),
            ..Self::new("objectgroup", name)
        }
    }
}

impl WrittenObject<'_> {
    /// As yet without its id.
    pub fn new(class: &'static str, Rect { x, y, w: width, h: height }: Rect) -> Self {
        let (id, name, gid, rotation, properties) = Default::default();
        Self { id, name, class, gid, x, y, width, height, rotation, visible: true, properties }
    }
}

/// Values that XML and JSON have under the same names.
#[derive(Default)]
pub struct Attributes(pub Vec<(&'static str, AttributeValue)>);

#[derive(Serialize)]
#[serde(untagged)]
pub enum AttributeValue {
    Flag(bool),
    Number(Fixed),
    Text(String),
}

impl Attributes {
    pub fn counts(all: impl IntoIterator<Item = (&'static str, u32)>) -> Self {
        let number = |count: u32| AttributeValue::Number(Fixed::whole(count.into()));
        Self(all.into_iter().map(|(name, count)| (name, number(count))).collect())
    }

    pub fn flag(&mut self, name: &'static str, is_set: bool) {
        self.0.extend(is_set.then_some((name, AttributeValue::Flag(true))));
    }

    pub fn text(&mut self, name: &'static str, text: Option<String>) {
        self.0.extend(text.map(|text| (name, AttributeValue::Text(text))));
    }

    pub fn pair(&mut self, names: [&'static str; 2], pair: Option<Vec2>) {
        let numbers = pair.into_iter().flat_map(|it| [it.x, it.y]).map(AttributeValue::Number);
        self.0.extend(names.into_iter().zip(numbers));
    }
}

impl Serialize for Attributes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

fn as_json<S: Serializer>(properties: &CarriedProperties<'_>, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct WrittenProperty<'a> {
        name: &'a str,
        #[serde(rename = "type")]
        sort: &'static str,
        value: &'a Prop,
    }
    to.collect_seq(properties.iter().map(|(name, value)| {
        let sort = match value {
            Prop::Bool(_) => "bool",
            Prop::Int(_) => "int",
            Prop::Float(_) => "float",
            Prop::Text(_) => "string",
        };
        WrittenProperty { name, sort, value }
    }))
}
