//! Custom properties, with their lists and classes.

use serde_json::{Value, json};

use crate::formats::import::MapProperty;
use crate::formats::tiled::model::OBJECT_REFERENCE;
use crate::formats::tiled::read::values::leniently_typed;
use crate::formats::xml::{Element, XmlCursor};
use crate::level::LevelError;

pub fn read<'a>(
    xml: &mut XmlCursor<'a>,
    list: &Element<'a>,
    into: &mut Vec<MapProperty>,
) -> Result<(), LevelError> {
    while let Some(child) = xml.child(list)? {
        if child.name == "property" {
            let mut oddity = (child.get("type") == Some("object")).then_some(OBJECT_REFERENCE);
            let property =
                MapProperty::from_json(child.text("name"), value(xml, &child, &mut oddity)?);
            into.extend(
                property.map(|it| MapProperty { approximation: oddity.or(it.approximation), ..it }),
            );
        }
    }
    Ok(())
}

/// Of a property, a member or a list's item, shaped as in a JSON map.
fn value<'a>(
    xml: &mut XmlCursor<'a>,
    element: &Element<'a>,
    oddity: &mut Option<&'static str>,
) -> Result<Value, LevelError> {
    match element.get("type").unwrap_or("string") {
        "class" => {
            let mut members = serde_json::Map::new();
            while let Some(list) = xml.child(element)? {
                while let Some(member) = xml.child(&list)? {
                    members.insert(member.text("name"), value(xml, &member, oddity)?);
                }
            }
            Ok(members.into())
        }
        "list" => {
            let mut items = Vec::new();
            while let Some(item) = xml.child(element)? {
                items.push(value(xml, &item, oddity)?);
            }
            Ok(items.into())
        }
        type_name => {
            let text = match element.get("value") {
                Some(text) => text.to_owned(),
                None => xml.text(element)?,
            };
            let (value, odd) = leniently_typed(type_name, &text);
            *oddity = odd.or(*oddity);
            Ok(json!(value))
        }
    }
}
