//! From a map's file, and the files that it names, to the model. Any of them may be XML or JSON.

mod data;
mod json;
mod xml;

use std::path::PathBuf;
use std::rc::Rc;

use foldhash::HashMap;

use super::model::{Map, Template, Tileset};
use crate::formats::Format;
use crate::formats::import::{ImportError, Meter, Watcher, load_linked, quoted};
use crate::geometry::{Fixed, Vec2};
use crate::level::text::Source;
use crate::level::{LevelError, Prop};

type Read<T> = Result<T, ImportError>;

/// The map, and the other files that it was read from.
pub fn map(source: &Source, watcher: Watcher<'_>) -> Read<(Map, Vec<PathBuf>)> {
    let mut shared = Shared {
        meter: Meter::reading(watcher, source.text.len()),
        budget: data::Budget::default(),
        tilesets: HashMap::default(),
        templates: HashMap::default(),
        is_in_tileset: false,
    };
    shared.meter.reach(0)?;
    let read = if is_json(source) { json::map } else { xml::map };
    let map = read(source, &mut shared)?;
    let templates = shared.templates.into_keys().map(|(path, _)| path);
    Ok((map, shared.tilesets.into_keys().chain(templates).collect()))
}

fn is_json(source: &Source) -> bool {
    matches!(Format::of(source), Format::Tmj | Format::Json | Format::Ldtk)
}

/// What the readers of one map's files have in common.
struct Shared<'a> {
    meter: Meter<'a>,
    budget: data::Budget,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<(PathBuf, bool), Rc<Template>>,
    /// A collision shape needs no tileset, and its template could name the one that is being read.
    is_in_tileset: bool,
}

/// Makes the error for a cause, at the place that names another file.
type Blame<'a> = &'a dyn Fn(String) -> LevelError;

impl Shared<'_> {
    fn tileset(&mut self, from: &Source, name: &str, blame: Blame<'_>) -> Read<Rc<Tileset>> {
        // Tiled's own tiles for automapping are built into it.
        if name.starts_with(":/") || name.starts_with("qrc:") {
            return Ok(Rc::default());
        }
        let path = locate(from, name);
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(Rc::clone(known));
        }
        let source = load_linked(from, &path, "tileset", name, blame)?;
        let read = if is_json(&source) { json::tileset } else { xml::tileset };
        let tileset = Rc::new(read(&source, self)?);
        self.tilesets.insert(path, Rc::clone(&tileset));
        Ok(tileset)
    }

    fn template(&mut self, from: &Source, name: &str, blame: Blame<'_>) -> Read<Rc<Template>> {
        let key = (locate(from, name), self.is_in_tileset);
        if let Some(known) = self.templates.get(&key) {
            return Ok(Rc::clone(known));
        }
        let source = load_linked(from, &key.0, "template", name, blame)?;
        let read = if is_json(&source) { json::template } else { xml::template };
        let template = Rc::new(read(&source, self)?);
        self.templates.insert(key, Rc::clone(&template));
        Ok(template)
    }
}

fn locate(from: &Source, name: &str) -> PathBuf {
    from.sibling(name).unwrap_or_else(|| name.into())
}

fn check_orientation(name: &str) -> Result<(), String> {
    if name.eq_ignore_ascii_case("orthogonal") {
        return Ok(());
    }
    Err(format!("this map is {}, and only orthogonal maps can be imported", quoted(name)))
}

fn check_tile_side(side: Fixed) -> Result<Fixed, String> {
    if side > Fixed::ZERO { Ok(side) } else { Err(format!("it must be above 0, not {side}")) }
}

fn not_a(wanted: &str, found: &str) -> String {
    match found {
        "tileset" | "template" | "world" | "map" => {
            format!("this is a Tiled {found}, not a {wanted}")
        }
        _ => format!("this is not a Tiled {wanted}: it holds {}", quoted(found)),
    }
}

fn size(width: Option<Fixed>, height: Option<Fixed>) -> Option<Vec2> {
    Some(Vec2 { x: width?, y: height? })
}

/// A property's value from its text, by the name of its type. Colours, files and enums are text.
fn typed(type_name: &str, text: &str) -> Result<Prop, String> {
    let not = |what| format!("{} is not {what}", quoted(text));
    let float = || text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    match type_name {
        "int" | "object" => (text.trim().parse().ok().map(Prop::Int))
            .or_else(|| Prop::Float(float()?).as_i64().map(Prop::Int))
            .ok_or_else(|| not("a whole number")),
        "float" => float().map(Prop::Float).ok_or_else(|| not("a finite number")),
        "bool" => match &*text.trim().to_ascii_lowercase() {
            "true" | "1" => Ok(Prop::Bool(true)),
            "false" | "0" => Ok(Prop::Bool(false)),
            _ => Err(not("true or false")),
        },
        _ => Ok(Prop::Text(text.to_owned())),
    }
}

const OBJECT_REFERENCE: &str = "an object property became that object's number in Tiled";
