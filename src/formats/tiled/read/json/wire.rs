//! The shape of Tiled's JSON, old and new, for serde. Keys of no use to a level are skipped.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::formats::import::{Capped, Loose, Pixels};
use crate::level::schema::{maybe_whole, whole};

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map")]
pub struct TmjMap {
    #[serde(rename = "type")]
    pub sort: Option<String>,
    pub orientation: Option<String>,
    #[serde(deserialize_with = "maybe_whole")]
    pub width: Option<u32>,
    #[serde(deserialize_with = "maybe_whole")]
    pub height: Option<u32>,
    pub tilewidth: Option<Pixels>,
    pub tileheight: Option<Pixels>,
    pub infinite: bool,
    pub backgroundcolor: Loose<String>,
    pub renderorder: Loose<String>,
    pub parallaxoriginx: Loose<Pixels>,
    pub parallaxoriginy: Loose<Pixels>,
    pub properties: TmjProperties,
    pub propertytypes: Types,
    pub tilesets: Vec<TmjTileset>,
    pub layers: Vec<TmjLayer>,
    /// Only a world has these two.
    pub maps: Option<Vec<TmjWorldMap>>,
    pub patterns: Option<serde::de::IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a map of a world")]
pub struct TmjWorldMap {
    pub file_name: String,
}

/// Also a chunk, which has the same keys for its tiles.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub struct TmjLayer {
    #[serde(rename = "type")]
    pub sort: String,
    pub name: String,
    pub class: String,
    pub offsetx: Pixels,
    pub offsety: Pixels,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub visible: Loose<bool>,
    pub opacity: Loose<f64>,
    pub tintcolor: Loose<String>,
    pub image: Loose<String>,
    pub imagewidth: Loose<Pixels>,
    pub imageheight: Loose<Pixels>,
    pub transparentcolor: Loose<String>,
    pub repeatx: Loose<bool>,
    pub repeaty: Loose<bool>,
    pub properties: TmjProperties,
    pub propertytypes: Types,
    #[serde(deserialize_with = "whole")]
    pub x: i32,
    #[serde(deserialize_with = "whole")]
    pub y: i32,
    #[serde(deserialize_with = "maybe_whole")]
    pub width: Option<u32>,
    #[serde(deserialize_with = "maybe_whole")]
    pub height: Option<u32>,
    pub compression: Option<String>,
    pub data: Option<ListOr<Gid, String>>,
    pub chunks: Vec<TmjLayer>,
    pub objects: Option<Capped<TmjObject>>,
    pub layers: Option<Vec<TmjLayer>>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Gid(#[serde(deserialize_with = "whole")] pub u32);

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub struct TmjObject {
    #[serde(deserialize_with = "maybe_whole")]
    pub id: Option<u32>,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub sort: Option<String>,
    pub class: Option<String>,
    pub x: Pixels,
    pub y: Pixels,
    pub width: Option<Pixels>,
    pub height: Option<Pixels>,
    pub rotation: Option<Pixels>,
    pub gid: Option<Gid>,
    pub visible: Loose<bool>,
    pub template: Option<String>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub polygon: Option<Vec<TmjPoint>>,
    pub polyline: Option<Vec<TmjPoint>>,
    pub text: Option<TmjText>,
    pub properties: TmjProperties,
    pub propertytypes: Types,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(expecting = "a point")]
pub struct TmjPoint {
    pub x: Pixels,
    pub y: Pixels,
}

#[derive(Deserialize)]
#[serde(expecting = "a text")]
pub struct TmjText {
    #[serde(default)]
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tileset")]
pub struct TmjTileset {
    #[serde(rename = "type")]
    pub sort: Option<String>,
    pub name: String,
    pub firstgid: Option<Gid>,
    pub source: Option<String>,
    pub tilewidth: Pixels,
    pub tileheight: Pixels,
    pub tileoffset: TmjPoint,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub image: Loose<String>,
    pub imagewidth: Loose<Pixels>,
    pub imageheight: Loose<Pixels>,
    pub transparentcolor: Loose<String>,
    pub margin: Loose<Gid>,
    pub spacing: Loose<Gid>,
    pub columns: Loose<Gid>,
    pub tilecount: Loose<Gid>,
    pub properties: Loose<Vec<TmjProperty>>,
    pub tiles: Option<ListOr<TmjTile, BTreeMap<u32, TmjTile>>>,
    pub tileproperties: BTreeMap<u32, TmjProperties>,
    pub tilepropertytypes: BTreeMap<u32, Types>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub struct TmjTile {
    #[serde(deserialize_with = "whole")]
    pub id: u32,
    #[serde(rename = "type")]
    pub sort: Option<String>,
    pub class: Option<String>,
    pub width: Option<Pixels>,
    pub height: Option<Pixels>,
    pub image: Option<String>,
    pub imagewidth: Option<Pixels>,
    pub imageheight: Option<Pixels>,
    pub properties: TmjProperties,
    pub objectgroup: Option<TmjLayer>,
    pub x: Loose<Gid>,
    pub y: Loose<Gid>,
    pub animation: Loose<Vec<TmjFrame>>,
}

#[derive(Deserialize)]
pub struct TmjFrame {
    pub tileid: Gid,
    pub duration: Gid,
}

#[derive(Deserialize)]
#[serde(expecting = "a template")]
pub struct TmjTemplate {
    pub tileset: Option<TmjTileset>,
    pub object: TmjObject,
}

/// Before Tiled 1.2 they were a map, with their [`Types`] beside them.
pub type TmjProperties = Option<ListOr<TmjProperty, BTreeMap<String, Value>>>;
pub type Types = BTreeMap<String, String>;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a property")]
pub struct TmjProperty {
    pub name: String,
    #[serde(rename = "type")]
    pub sort: String,
    pub value: Value,
}

/// Unlike an untagged enum, this needs no copy of the value and keeps the place of an error.
pub enum ListOr<Item, Other> {
    List(Vec<Item>),
    Other(Other),
}

impl<'de, Item: Deserialize<'de>, Other: Deserialize<'de>> Deserialize<'de>
    for ListOr<Item, Other>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListOrVisitor(PhantomData))
    }
}

struct ListOrVisitor<Item, Other>(PhantomData<(Item, Other)>);

impl<'de, Item: Deserialize<'de>, Other: Deserialize<'de>> Visitor<'de>
    for ListOrVisitor<Item, Other>
{
    type Value = ListOr<Item, Other>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(ListOr::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        Other::deserialize(MapAccessDeserializer::new(entries)).map(ListOr::Other)
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Other::deserialize(serde::de::value::StrDeserializer::new(text)).map(ListOr::Other)
    }
}
