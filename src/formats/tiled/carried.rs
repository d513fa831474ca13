//! All that a level has and a map has no place for, as custom properties named `cholla.…`.
//!
//! Each is an int, a float, a bool or a string, which is all that libGDX reads. A string holds JSON
//! if it starts with a bracket or a quote: a list, or a text that XML would not keep as it is.

use std::borrow::Cow;
use std::fmt::Write;

use serde::Deserialize;
use serde::de::DeserializeSeed;
use serde_json::{Value, json};

use crate::formats::import::{ImportReport, KIND_PROPERTY, quoted};
use crate::formats::xml;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::field::{self, Field};
use crate::level::text::Source;
use crate::level::wire::{KindAsKey, LevelFile, ObjectList, check_version};
use crate::level::{Level, Object, Prop, Props};

pub type CarriedProperties<'a> = Vec<(Cow<'a, str>, Prop)>;

const PREFIX: &str = "cholla.";
const VERSION_KEY: &str = "cholla.version";
const LAYER_KEY: &str = "cholla.layer";
/// Where an object's corner was when its `cholla.path` was written, measured as that is.
const PATH_START_KEY: &str = "cholla.path_start";
/// A game would find these in place of what libGDX itself puts under the same names.
const TAKEN_ON_OBJECTS: &[&str] =
    &["x", "y", "width", "height", "id", "type", "class", "rotation", "gid"];
const TAKEN_ON_MAPS: &[&str] = &[
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "orientation",
    "backgroundcolor",
    "hexsidelength",
    "staggeraxis",
    "staggerindex",
];

pub fn of_level(level: &Level) -> CarriedProperties<'_> {
    let mut properties = vec![(VERSION_KEY.into(), Prop::Int(level.version().into()))];
    // Layers of art have records of their own.
    let mut settings = level.settings.clone();
    settings.art_mut().layers.clear();
    let Value::Object(file) = json!(LevelFile::new(1, &settings, (), &level.replays)) else {
        return properties;
    };
    for (name, value) in file {
        match value {
            _ if matches!(&*name, "version" | "objects" | "props") => {}
            // It has more digits than an int or a float.
            _ if name == "seed" => properties.push((key(&name), Prop::Text(value.to_string()))),
            Value::Object(group) => properties.extend(
                group.iter().map(|(inner, value)| (key(&format!("{name}.{inner}")), packed(value))),
            ),
            value => properties.push((key(&name), packed(&value))),
        }
    }
    add_props(&mut properties, &level.settings.props, TAKEN_ON_MAPS);
    properties
}

/// `corner` is that of the level's bounds, from which a map measures.
pub fn of_object(object: &Object, corner: Vec2) -> CarriedProperties<'_> {
    let mut properties = Vec::new();
    if !xml::is_plain(&object.id) {
        properties.push((key("id"), packed(&json!(object.id))));
    }
    for (field, value) in Field::set_on(object) {
        let value = match value {
            _ if matches!(field, Field::Layer | Field::Props) => continue,
            field::Value::Whole(number) => Prop::Int(number.into()),
            field::Value::Count(number) => Prop::Int(number.into()),
            field::Value::Points(points) => {
                packed(&json!(points.into_iter().map(|at| at - corner).collect::<Vec<_>>()))
            }
            other => packed(&json!(other)),
        };
        properties.push((key(field.name()), value));
    }
    if !object.path_or_default().points.is_empty() {
        properties.push((PATH_START_KEY.into(), packed(&json!(object.rect.corner() - corner))));
    }
    add_props(&mut properties, &object.props, TAKEN_ON_OBJECTS);
    properties
}

/// What the map calls the objects that lie on no layer.
pub const DEFAULT_LAYER: &str = "objects";

pub fn of_layer(name: &str) -> CarriedProperties<'static> {
    let is_plain = !name.is_empty() && xml::is_plain(name);
    if is_plain { Vec::new() } else { vec![(LAYER_KEY.into(), packed(&name.into()))] }
}

fn key(name: &str) -> Cow<'static, str> {
    format!("{PREFIX}{name}").into()
}

/// A prop keeps its own name if every reader would get it right. The rest go together as JSON.
fn add_props<'a>(properties: &mut CarriedProperties<'a>, props: &'a Props, taken: &[&str]) {
    let mut awkward = serde_json::Map::new();
    for (name, value) in props {
        let name_fits = !name.is_empty()
            && xml::is_plain(name)
            && !name.starts_with(PREFIX)
            && !taken.contains(&name.as_str());
        let value_fits = match value {
            Prop::Int(number) => i32::try_from(*number).is_ok(),
            Prop::Text(text) => survives(text),
            Prop::Bool(_) | Prop::Float(_) => true,
        };
        if name_fits && value_fits {
            properties.push((name.into(), value.clone()));
        } else {
            awkward.insert(name.clone(), json!(value));
        }
    }
    if !awkward.is_empty() {
        properties.push((key("props"), packed(&awkward.into())));
    }
}

/// What is not plain goes into an element, whose text libGDX trims.
fn survives(text: &str) -> bool {
    xml::is_plain(text)
        || (text.trim() == text && text.chars().all(|c| xml::can_hold(c) && c != '\r'))
}

fn is_json(text: &str) -> bool {
    text.starts_with(['[', '{', '"'])
}

pub fn packed(value: &Value) -> Prop {
    match value {
        Value::Bool(flag) => Prop::Bool(*flag),
        // A whole number too, so that a game finds one type under one name.
        Value::Number(number) => Prop::Float(number.as_f64().unwrap_or_default()),
        Value::String(text) if survives(text) && !is_json(text) => Prop::Text(text.clone()),
        other => Prop::Text(other.to_string().chars().fold(String::new(), |mut text, c| {
            let _ = match xml::can_hold(c) {
                true => text.write_char(c),
                false => write!(text, "\\u{:04x}", u32::from(c)),
            };
            text
        })),
    }
}

pub fn unpacked(value: Prop) -> Result<Value, serde_json::Error> {
    match value {
        Prop::Text(text) if is_json(&text) => serde_json::from_str(&text),
        other => Ok(json!(other)),
    }
}

/// Takes Cholla's own out of `props`, and gives them without their prefix.
fn take_ours(props: &mut Props) -> Vec<(String, Prop)> {
    let ours = props.extract_if(.., |name, _| name.starts_with(PREFIX));
    ours.map(|(name, value)| (name[PREFIX.len()..].to_owned(), value)).collect()
}

fn about(name: &str, cause: impl std::fmt::Display) -> String {
    format!("the property {}: {cause}", quoted(&key(name)))
}

/// Whether Cholla wrote the map that has these properties. It fails if a newer Cholla did.
pub fn is_whole_level(props: &Props) -> Result<bool, String> {
    let version = props.get(VERSION_KEY);
    version.and_then(Prop::as_i64).map_or(Ok(()), check_version).map_err(|it| it.cause)?;
    Ok(version.is_some())
}

/// The level of a map with these properties and sizes, as yet without objects.
pub fn empty_level(
    map: &Source,
    mut props: Props,
    size: Vec2,
    tile: Vec2,
) -> Result<Level, String> {
    let mut file = json!({ "version": 1, "bounds": Rect::at(Vec2::ZERO, size), "objects": [] });
    if !is_whole_level(&props)? {
        file["editor"] = json!({ "grid": tile.x });
    }
    for (name, value) in take_ours(&mut props) {
        let value = match value {
            Prop::Text(digits) if name == "seed" => serde_json::from_str(&digits),
            other => unpacked(other),
        };
        let slot = match name.split_once('.') {
            Some((group, inner)) if file[group].is_null() || file[group].is_object() => {
                &mut file[group][inner]
            }
            _ => &mut file[&name],
        };
        *slot = value.map_err(|error| about(&name, error))?;
    }
    let failed = |cause: String| format!("in the map's `{PREFIX}` properties: {cause}");
    let file = LevelFile::<ObjectList<KindAsKey<Object>>>::deserialize(file);
    let file = file.map_err(|error| failed(error.to_string()))?;
    let shared = file.art.as_deref().map(|name| map.shared_kit(name));
    let mut level = file.into_level(None, shared).map_err(|invalid| invalid.cause)?;
    level.settings.props.append(&mut props);
    // The map was rounded up to whole tiles. If that no longer fits, someone has resized it.
    let bounds = &mut level.settings.bounds;
    for (side, of_map, tile) in [(&mut bounds.w, size.x, tile.x), (&mut bounds.h, size.y, tile.y)] {
        if !(Fixed::ZERO..tile).contains(&(of_map - *side)) {
            *side = of_map;
        }
    }
    Ok(level)
}

/// The name of a layer in the level. A new name that was given in Tiled wins.
pub fn layer_name(in_map: String, props: &mut Props) -> String {
    let carried = props.remove(LAYER_KEY).and_then(|value| unpacked(value).ok());
    match carried.as_ref().and_then(Value::as_str) {
        Some("") if in_map.trim_end_matches('_') == DEFAULT_LAYER => String::new(),
        Some(name) if xml::holdable(name) == in_map => name.to_owned(),
        _ => in_map,
    }
}

/// Turns an object's `cholla.` props back into its fields. Gives the corner that its path starts
/// from, if the map says: the object may have been moved since.
pub fn restore(object: &mut Object, report: &mut ImportReport) -> Result<Option<Vec2>, String> {
    let (ours, mut path_start) = (take_ours(&mut object.props), None);
    if ours.is_empty() {
        return Ok(None);
    }
    for (name, value) in ours {
        let value = unpacked(value).map_err(|error| about(&name, error))?;
        match (&*name, Field::named(&name)) {
            ("id", _) => {
                let id = value.as_str().filter(|id| xml::holdable(id) == object.id.as_str());
                object.id = id.map_or_else(|| object.id.clone(), Into::into);
            }
            ("props", _) => {
                object.props.append(&mut Props::deserialize(value).map_err(|e| about(&name, e))?);
            }
            (_, Some(field)) if field.suits(object.kind) => {
                field.set(object, field.deserialize(value).map_err(|error| about(&name, error))?);
            }
            _ if key(&name) == KIND_PROPERTY => {}
            _ if key(&name) == PATH_START_KEY => {
                path_start = Some(Vec2::deserialize(value).map_err(|error| about(&name, error))?);
            }
            _ => report
                .left_out("a property names no field of its object's kind", quoted(&key(&name))),
        }
    }
    // A spawner suits the fields of every kind, and has only those of the one that it makes.
    if object.kind == crate::level::Kind::Spawner {
        Field::clear_foreign(object);
    }
    Ok(path_start)
}
