//! A map as TMX.

use std::fmt::{self, Write};

use super::wire::{
    AttributeValue, Attributes, WrittenImage, WrittenLayer, WrittenMap, WrittenObject, WrittenTile,
    WrittenTiles, WrittenTileset,
};
use crate::formats::tiled::carried::CarriedProperties;
use crate::formats::xml::{self, InAttribute, InElement};
use crate::geometry::Fixed;
use crate::level::Prop;

/// Each with a space before it.
impl fmt::Display for Attributes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(name, value)| match value {
            AttributeValue::Flag(flag) => write!(f, r#" {name}="{}""#, u8::from(*flag)),
            AttributeValue::Number(number) => write!(f, r#" {name}="{number}""#),
            AttributeValue::Text(text) => write!(f, r#" {name}="{}""#, InAttribute(text)),
        })
    }
}

impl WrittenMap<'_> {
    pub fn write_xml(&self, out: &mut String) -> fmt::Result {
        let Self {
            version, orientation, renderorder, width, height, tilewidth, tileheight, ..
        } = self;
        let Self { style, nextlayerid, nextobjectid, .. } = self;
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(out, r#"<map version="{version}" orientation="{orientation}""#)?;
        write!(out, r#" renderorder="{renderorder}" width="{width}" height="{height}""#)?;
        write!(out, r#" tilewidth="{tilewidth}" tileheight="{tileheight}" infinite="0"{style}"#)?;
        writeln!(out, r#" nextlayerid="{nextlayerid}" nextobjectid="{nextobjectid}">"#)?;
        properties(out, &self.properties, " ")?;
        self.tilesets.iter().try_for_each(|it| tileset(out, it))?;
        self.layers.iter().try_for_each(|it| layer(out, it))?;
        writeln!(out, "</map>")
    }
}

fn tileset(out: &mut String, tileset: &WrittenTileset) -> fmt::Result {
    writeln!(out, " <tileset{}>", tileset.attributes)?;
    tileset.tileoffset.iter().try_for_each(|it| writeln!(out, "  <tileoffset{it}/>"))?;
    properties(out, &tileset.properties, "  ")?;
    image(out, tileset.image.as_ref(), "  ")?;
    for WrittenTile { attributes, image: own, animation } in &tileset.tiles {
        writeln!(out, "  <tile{attributes}>")?;
        image(out, own.as_ref(), "   ")?;
        if !animation.is_empty() {
            writeln!(out, "   <animation>")?;
            animation.iter().try_for_each(|frame| writeln!(out, "    <frame{frame}/>"))?;
            writeln!(out, "   </animation>")?;
        }
        writeln!(out, "  </tile>")?;
    }
    writeln!(out, " </tileset>")
}

fn image(out: &mut String, image: Option<&WrittenImage>, indent: &str) -> fmt::Result {
    let Some(WrittenImage { image, imagewidth, imageheight, transparentcolor }) = image else {
        return Ok(());
    };
    write!(out, r#"{indent}<image source="{}""#, InAttribute(image))?;
    if let Some(color) = transparentcolor {
        write!(out, r#" trans="{}""#, &color.to_string()[1..7])?;
    }
    writeln!(out, r#" width="{imagewidth}" height="{imageheight}"/>"#)
}

fn layer(out: &mut String, layer: &WrittenLayer<'_>) -> fmt::Result {
    let WrittenLayer { id, name, opacity, attributes, .. } = layer;
    let tag = if layer.tiles.is_some() { "layer" } else { layer.sort };
    write!(out, r#" <{tag} id="{id}" name="{}""#, InAttribute(name))?;
    if let Some(WrittenTiles { width, height, .. }) = layer.tiles {
        write!(out, r#" width="{width}" height="{height}""#)?;
    }
    if *opacity != Fixed::ONE {
        write!(out, r#" opacity="{opacity}""#)?;
    }
    if layer.draworder == Some("index") {
        out.push_str(r#" draworder="index""#);
    }
    writeln!(out, "{}{attributes}>", if layer.visible { "" } else { r#" visible="0""# })?;
    properties(out, &layer.properties, "  ")?;
    image(out, layer.image.as_ref(), "  ")?;
    if let Some(WrittenTiles { width, data, .. }) = &layer.tiles {
        out.push_str(r#"  <data encoding="csv">"#);
        for row in data.chunks(*width) {
            out.push('\n');
            row.iter().try_for_each(|gid| write!(out, "{gid},"))?;
        }
        out.pop();
        out.push_str("\n</data>\n");
    }
    layer.objects.iter().flatten().try_for_each(|it| object(out, it))?;
    writeln!(out, " </{tag}>")
}

fn object(out: &mut String, object: &WrittenObject<'_>) -> fmt::Result {
    let WrittenObject { id, name, class, x, y, width, height, rotation, .. } = object;
    write!(out, r#"  <object id="{id}" name="{}" type="{class}""#, InAttribute(name))?;
    object.gid.iter().try_for_each(|gid| write!(out, r#" gid="{gid}""#))?;
    write!(out, r#" x="{x}" y="{y}" width="{width}" height="{height}""#)?;
    if *rotation != 0 {
        write!(out, r#" rotation="{rotation}""#)?;
    }
    if object.properties.is_empty() {
        return writeln!(out, "/>");
    }
    writeln!(out, ">")?;
    properties(out, &object.properties, "   ")?;
    writeln!(out, "  </object>")
}

fn properties(out: &mut String, properties: &CarriedProperties<'_>, indent: &str) -> fmt::Result {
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
