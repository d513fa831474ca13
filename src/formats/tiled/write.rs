//! A level as a map that Tiled opens and libGDX loads: object layers of plain rectangles.

use std::borrow::Cow;
use std::fmt::{self, Write};

use serde::Serialize;

use super::carried::{self, CarriedProperties, DEFAULT_LAYER};
use crate::formats::json;
use crate::formats::xml::{self, InAttribute, InElement};
use crate::geometry::Fixed;
use crate::level::{Kind, Level, Prop};

const FORMAT_VERSION: &str = "1.10";
const TILE_SIZES: std::ops::RangeInclusive<i64> = 1..=4096;

// The fields of these three are the keys of Tiled's JSON.
#[derive(Serialize)]
struct WrittenMap<'a> {
    #[serde(rename = "type")]
    sort: &'static str,
    version: &'static str,
    orientation: &'static str,
    renderorder: &'static str,
    width: i64,
    height: i64,
    tilewidth: i64,
    tileheight: i64,
    infinite: bool,
    nextlayerid: usize,
    nextobjectid: usize,
    #[serde(serialize_with = "as_json")]
    properties: CarriedProperties<'a>,
    tilesets: [(); 0],
    layers: Vec<WrittenLayer<'a>>,
}

#[derive(Serialize)]
struct WrittenLayer<'a> {
    #[serde(rename = "type")]
    sort: &'static str,
    id: usize,
    name: Cow<'a, str>,
    x: u8,
    y: u8,
    opacity: u8,
    visible: bool,
    draworder: &'static str,
    #[serde(serialize_with = "as_json", skip_serializing_if = "Vec::is_empty")]
    properties: CarriedProperties<'a>,
    objects: Vec<WrittenObject<'a>>,
}

#[derive(Serialize)]
struct WrittenObject<'a> {
    /// Its position in the level, from 1, which brings back the order across layers.
    id: usize,
    name: Cow<'a, str>,
    #[serde(rename = "type")]
    kind: Kind,
    x: Fixed,
    y: Fixed,
    width: Fixed,
    height: Fixed,
    rotation: u8,
    visible: bool,
    #[serde(serialize_with = "as_json", skip_serializing_if = "Vec::is_empty")]
    properties: CarriedProperties<'a>,
}

pub fn write_json(level: &Level) -> Vec<u8> {
    json::to_bytes(&WrittenMap::of(level))
}

pub fn write_xml(level: &Level) -> Vec<u8> {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = WrittenMap::of(level).write_xml(&mut text);
    text.into()
}

impl<'a> WrittenMap<'a> {
    fn of(level: &'a Level) -> Self {
        let (bounds, grid) = (level.settings.bounds, level.settings.editor.grid);
        let is_usable = Fixed::whole(grid.floor()) == grid && TILE_SIZES.contains(&grid.floor());
        let tile = if is_usable { grid.floor() } else { 16 };
        let tiles = |side: Fixed| -(-side.millionths()).div_euclid(Fixed::whole(tile).millionths());
        // libGDX flips y about this edge, and not about the top of the bounds.
        let top = bounds.y + Fixed::whole(tiles(bounds.h) * tile);

        let (mut layers, mut by_name) =
            (Vec::<WrittenLayer<'_>>::new(), foldhash::HashMap::default());
        for (object, id) in level.objects.iter().zip(1..) {
            let index = *by_name.entry(&*object.layer).or_insert_with(|| {
                layers.push(WrittenLayer::new(&object.layer, layers.len() + 1));
                layers.len() - 1
            });
            layers[index].objects.push(WrittenObject {
                id,
                name: xml::holdable(&object.id),
                kind: object.kind,
                x: object.rect.x - bounds.x,
                y: top - object.rect.top(),
                width: object.rect.w,
                height: object.rect.h,
                rotation: 0,
                visible: true,
                properties: carried::of_object(object, bounds.corner()),
            });
        }
        if layers.is_empty() {
            layers.push(WrittenLayer::new("", 1));
        }
        if let Some(unnamed) = layers.iter_mut().find(|layer| layer.name.is_empty()) {
            unnamed.name = DEFAULT_LAYER.into();
            while by_name.contains_key(&*unnamed.name) {
                unnamed.name += "_";
            }
        }
        Self {
            sort: "map",
            version: FORMAT_VERSION,
            orientation: "orthogonal",
            renderorder: "right-down",
            width: tiles(bounds.w),
            height: tiles(bounds.h),
            tilewidth: tile,
            tileheight: tile,
            infinite: false,
            nextlayerid: layers.len() + 1,
            nextobjectid: level.objects.len() + 1,
            properties: carried::of_level(level),
            tilesets: [],
            layers,
        }
    }

    fn write_xml(&self, out: &mut String) -> fmt::Result {
        let Self {
            version, orientation, renderorder, width, height, tilewidth, tileheight, ..
        } = self;
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(out, r#"<map version="{version}" orientation="{orientation}""#)?;
        write!(out, r#" renderorder="{renderorder}" width="{width}" height="{height}""#)?;
        write!(out, r#" tilewidth="{tilewidth}" tileheight="{tileheight}" infinite="0""#)?;
        writeln!(
            out,
            r#" nextlayerid="{}" nextobjectid="{}">"#,
            self.nextlayerid, self.nextobjectid
        )?;
        as_xml(out, &self.properties, " ")?;
        for WrittenLayer { id, name, properties, objects, .. } in &self.layers {
            writeln!(out, r#" <objectgroup id="{id}" name="{}">"#, InAttribute(name))?;
            as_xml(out, properties, "  ")?;
            for WrittenObject { id, name, kind, x, y, width, height, properties, .. } in objects {
                write!(out, r#"  <object id="{id}" name="{}" type="{kind}""#, InAttribute(name))?;
                write!(out, r#" x="{x}" y="{y}" width="{width}" height="{height}""#)?;
                if properties.is_empty() {
                    writeln!(out, "/>")?;
                } else {
                    writeln!(out, ">")?;
                    as_xml(out, properties, "   ")?;
                    writeln!(out, "  </object>")?;
                }
            }
            writeln!(out, " </objectgroup>")?;
        }
        writeln!(out, "</map>")
    }
}

impl<'a> WrittenLayer<'a> {
    fn new(name: &'a str, id: usize) -> Self {
        Self {
            sort: "objectgroup",
            id,
            name: xml::holdable(name),
            x: 0,
            y: 0,
            opacity: 1,
            visible: true,
            draworder: "topdown",
            properties: carried::of_layer(name),
            objects: Vec::new(),
        }
    }
}

fn as_xml(out: &mut String, properties: &CarriedProperties<'_>, indent: &str) -> fmt::Result {
    if properties.is_empty() {
        return Ok(());
    }
    writeln!(out, "{indent}<properties>")?;
    for (name, value) in properties {
        write!(out, r#"{indent} <property name="{}""#, InAttribute(name))?;
        match value {
            Prop::Bool(flag) => writeln!(out, r#" type="bool" value="{flag}"/>"#),
            Prop::Int(number) => writeln!(out, r#" type="int" value="{number}"/>"#),
            Prop::Float(number) => writeln!(out, r#" type="float" value="{number:?}"/>"#),
            Prop::Text(text) if xml::is_plain(text) => writeln!(out, r#" value="{text}"/>"#),
            // libGDX decodes entities here, and not in attributes.
            Prop::Text(text) => writeln!(out, ">{}</property>", InElement(text)),
        }?;
    }
    writeln!(out, "{indent}</properties>")
}

fn as_json<S: serde::Serializer>(
    properties: &CarriedProperties<'_>,
    to: S,
) -> Result<S::Ok, S::Error> {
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
