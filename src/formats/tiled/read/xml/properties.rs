//! Custom properties, with their lists and classes.

use serde_json::{Value, json};

use crate::formats::import::{MapProperty, quoted};
use crate::formats::tiled::read::values::{OBJECT_REFERENCE, typed};
use crate::formats::xml::{Element, XmlCursor};
use crate::level::LevelError;

pub fn read<'a>(
    xml: &mut XmlCursor<'a>,
    list: &Element<'a>,
    into: &mut Vec<MapProperty>,
) -> Result<(), LevelError> {
    while let Some(child) = xml.child(list)? {
        if child.name == "property" {
            let mut property = MapProperty::from_json(child.text("name"), value(xml, &child)?);
            if let Some(property) =
                property.as_mut().filter(|_| child.get("type") == Some("object"))
            {
                property.approximation = Some(OBJECT_REFERENCE);
            }
            into.extend(property);
        }
    }
    Ok(())
}

/// Of a property, a member or a list's item, shaped as in a JSON map.
fn value<'a>(xml: &mut XmlCursor<'a>, element: &Element<'a>) -> Result<Value, LevelError> {
    match element.get("type").unwrap_or("string") {
        "class" => {
            let mut members = serde_json::Map::new();
            while let Some(list) = xml.child(element)? {
                while let Some(member) = xml.child(&list)? {
                    members.insert(member.text("name"), value(xml, &member)?);
                }
            }
            Ok(members.into())
        }
        "list" => {
            let mut items = Vec::new();
            while let Some(item) = xml.child(element)? {
                items.push(value(xml, &item)?);
            }
            Ok(items.into())
        }
        type_name => {
            let text = match element.get("value") {
                Some(text) => text.to_owned(),
                None => xml.text(element)?,
            };
            let value = typed(type_name, &text).map_err(|cause| {
                let name = quoted(&element.text("name"));
                element.error_in("value", format!("the property {name}: {cause}"))
            })?;
            Ok(json!(value))
        }
    }
}
