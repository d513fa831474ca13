//! Reading a header.

use serde::de::DeserializeSeed;

use super::json::{JsonCursor, Scanned};
use super::{number, words};
use crate::geometry::{Fixed, Rect};
use crate::level::field::Field;
use crate::level::wire::ids;
use crate::level::{Kind, Object, validate};
use crate::limits;
use crate::trace::axes::TraceAxes;

/// Of the format.
pub const VERSION: u64 = 1;
pub const DEFAULT_TICK_RATE: u32 = 60;

/// Where a line has the keys of a header. They mean nothing unless it turns out to be one.
#[derive(Default)]
pub struct HeaderKeys<'a> {
    version: Option<u64>,
    y: Option<JsonCursor<'a>>,
    anchor: Option<JsonCursor<'a>>,
    tick_rate: Option<JsonCursor<'a>>,
    objects: Option<JsonCursor<'a>>,
}

impl<'a> HeaderKeys<'a> {
    /// Passes over the value of any key.
    pub fn note(&mut self, json: &mut JsonCursor<'a>, key: &str) -> Scanned {
        json.peek();
        let (start, value) = (json.clone(), json.skip()?);
        match key {
            "trace" => self.version = number::count(value),
            "y" if value.starts_with('"') => self.y = Some(start),
            "anchor" => self.anchor = Some(start),
            "tick_rate" => self.tick_rate = Some(start),
            "objects" if value.starts_with(['[', '{']) => self.objects = Some(start),
            _ => {}
        }
        Ok(())
    }

    pub fn has_version(&self) -> bool {
        self.version.is_some()
    }

    pub fn has_any(&self) -> bool {
        let keys = [&self.y, &self.anchor, &self.tick_rate, &self.objects];
        self.has_version() || keys.into_iter().any(Option::is_some)
    }

    pub fn doubt(&self) -> Option<String> {
        let version = self.version.filter(|version| *version != VERSION)?;
        Some(format!("this trace is of version {version}, and is read as one of version {VERSION}"))
    }

    /// `top` is the height from which a y that points down is measured.
    pub fn axes(&self, top: Fixed) -> Scanned<TraceAxes> {
        Ok(TraceAxes {
            ceiling: is_second(&self.y, ["up", "down"])?.then_some(top),
            is_centered: is_second(&self.anchor, ["corner", "center"])?,
        })
    }

    pub fn tick_rate(&self) -> Scanned<Option<u32>> {
        let rate = |word| number::finite(word).filter(|rate| (0.5..=1e6).contains(rate));
        let read = |mut json: JsonCursor<'a>| json.word_as("a `tick_rate` of 1 or more", rate);
        Ok(self.tick_rate.clone().map(read).transpose()?.map(|rate| rate.round() as u32))
    }

    /// An object that cannot be read raises a doubt, and the others are kept.
    pub fn objects(&self, axes: TraceAxes, doubts: &mut Vec<String>) -> Scanned<Vec<Object>> {
        let (mut objects, mut count) = (Vec::new(), 0);
        let Some(mut json) = self.objects.clone() else { return Ok(objects) };
        json.list(|json| {
            count += 1;
            if count > limits::OBJECTS {
                return Err(json.misreading(validate::too_many_objects()));
            }
            match object(&mut json.clone(), axes, doubts) {
                Ok(object) => objects.push(object),
                Err(flaw) => doubts.push(format!("object {count} is left out: {}", flaw.cause)),
            }
            json.skip().map(drop)
        })?;
        Ok(objects)
    }
}

fn is_second(value: &Option<JsonCursor<'_>>, [first, second]: [&str; 2]) -> Scanned<bool> {
    let Some(json) = value else { return Ok(false) };
    match json.clone().text().map(|text| text.to_ascii_lowercase().replace("centre", "center")) {
        Ok(text) if text == first || text == second => Ok(text == second),
        _ => Err(json.expected(&format!("\"{first}\" or \"{second}\""))),
    }
}

fn object(json: &mut JsonCursor<'_>, axes: TraceAxes, doubts: &mut Vec<String>) -> Scanned<Object> {
    let (mut object, mut rect) = (Object::new(Kind::Solid, "", Rect::default()), None);
    json.object(|json, key| {
        match key {
            "id" => object.id = (*words::name(json)?).into(),
            "kind" => object.kind = words::kind(json, doubts)?,
            "rect" => rect = words::rect(json)?,
            _ => {
                let value = &mut serde_json::Deserializer::from_str(json.skip()?);
                match Field::named(key).map(|field| (field, field.deserialize(value))) {
                    Some((field, Ok(value))) => field.set(&mut object, value),
                    Some(_) => doubts.push(format!("an object's `{key}` is not as a level has it")),
                    None => {}
                }
            }
        }
        Ok(())
    })?;
    // Until it has its id, so that one that is made up has the game's own numbers.
    object.rect = rect.ok_or_else(|| json.misreading("it lacks a `rect` of four numbers"))?;
    if object.id.is_empty() {
        object.id = ids::derived(&object).into();
    }
    object.rect = axes.to_cholla(object.rect);
    let fields: Vec<_> = Field::set_on(&object).map(|(field, _)| field).collect();
    if fields.into_iter().any(|field| !field.applies_to(&object)) {
        Field::clear_foreign(&mut object);
    }
    validate::object(&object).map_err(|invalid| json.misreading(invalid.cause))?;
    Ok(object)
}
