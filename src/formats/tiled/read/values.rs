//! The values that XML and JSON spell alike, and the messages about them.

use crate::formats::import::art::{MapImage, image_size, units};
use crate::formats::import::quoted;
use crate::geometry::{Fixed, Vec2};
use crate::level::Prop;
use crate::level::text::Source;

pub fn check_orientation(name: &str) -> Result<(), String> {
    if name.eq_ignore_ascii_case("orthogonal") {
        return Ok(());
    }
    Err(format!("this map is {}, and only orthogonal maps can be imported", quoted(name)))
}

pub fn check_tile_side(side: Fixed) -> Result<Fixed, String> {
    if side > Fixed::ZERO { Ok(side) } else { Err(format!("it must be above 0, not {side}")) }
}

pub fn not_a(wanted: &str, found: &str) -> String {
    match found {
        "tileset" | "template" | "world" | "map" => {
            format!("this is a Tiled {found}, not a {wanted}")
        }
        _ => format!("this is not a Tiled {wanted}: it holds {}", quoted(found)),
    }
}

pub fn size(width: Option<Fixed>, height: Option<Fixed>) -> Option<Vec2> {
    Some(Vec2 { x: width?, y: height? })
}

/// That of a tile's image, where the tileset does not give it.
pub fn size_of(tileset: &Source, image: Option<&MapImage>) -> Option<Vec2> {
    image_size(&tileset.files, image?.path()).map(units)
}

/// A property's value from its text, by the name of its type. Colours, files and enums are text.
pub fn typed(type_name: &str, text: &str) -> Result<Prop, String> {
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

/// Like [`typed`], but as Tiled does it opens what is odd, and gives the report's words for that.
pub fn leniently_typed(type_name: &str, text: &str) -> (Prop, Option<&'static str>) {
    match typed(type_name, text) {
        Ok(value) => (value, None),
        Err(_) => match typed(type_name, "0").ok().filter(|_| text.trim().is_empty()) {
            Some(zero) => (zero, Some("a property without a value became 0 or false")),
            None => {
                (Prop::Text(text.into()), Some("a property that does not fit its type became text"))
            }
        },
    }
}

/// A file's name without its folder and its extension.
pub fn stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned()
}
