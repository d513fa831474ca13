//! Reading a header.

use foldhash::HashSet;
use serde::de::DeserializeSeed;

use super::json::{JsonCursor, Scanned};
use super::{number, words};
use crate::geometry::{Fixed, Rect};
use crate::id::Id;
use crate::level::field::Field;
use crate::level::wire::ids;
use crate::level::{Kind, Object, Rises, validate};
use crate::limits;
use crate::sim::rules::has_route;
use crate::trace::axes::TraceAxes;
use crate::trace::stills::Stills;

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
    /// Whether any of those four has a value of the right type.
    has_settings: bool,
    has_rects: bool,
    has_other_keys: bool,
}

impl<'a> HeaderKeys<'a> {
    /// Passes over the value of any key.
    pub fn note(&mut self, json: &mut JsonCursor<'a>, key: &str) -> Scanned {
        json.peek();
        let (start, value) = (json.clone(), json.skip()?);
        match key {
            "trace" => self.version = number::count(value),
            "y" => self.y = Some(start),
            "anchor" => self.anchor = Some(start),
            "tick_rate" => self.tick_rate = Some(start),
            "objects" if value.starts_with(['[', '{']) => {
                (self.objects, self.has_rects) = (Some(start), value.contains("\"rect\""));
            }
            _ => self.has_other_keys = true,
        }
        self.has_settings |= match key {
            "y" | "anchor" => value.starts_with('"'),
            _ => self.tick_rate.is_some() || self.objects.is_some(),
        };
        Ok(())
    }

    /// For a line with no bodies. A game that logs in JSON may use a header's words, so only the
    /// first header is given the benefit of the doubt.
    pub fn make_a_header(&self, is_first: bool) -> bool {
        self.version.is_some()
            || (self.has_settings && (is_first || self.has_rects || !self.has_other_keys))
    }

    /// For the first tick of a take.
    pub fn ride_on_a_tick(&self) -> bool {
        self.version.is_some() && self.has_settings
    }

    pub fn version_warning(&self) -> Option<String> {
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
        let read =
            |mut json: JsonCursor<'a>| json.word_as("a `tick_rate` from 1 to 1,000,000", rate);
        Ok(self.tick_rate.clone().map(read).transpose()?.map(|rate| rate.round() as u32))
    }

    /// An object that cannot be read raises a warning, and the others are kept.
    pub fn stills(&self, axes: TraceAxes, warnings: &mut Vec<String>) -> Stills {
        let (mut objects, mut numbered, mut count) = (Vec::new(), HashSet::default(), 0);
        let Some(mut json) = self.objects.clone() else { return Stills::default() };
        let listed = json.list(|json| {
            count += 1;
            if count > limits::OBJECTS {
                return Err(json.error(validate::too_many_objects()));
            }
            match object(&mut json.clone(), axes, &mut numbered, warnings) {
                Ok(object) => objects.push(object),
                Err(flaw) => warnings.push(format!("object {count} is left out: {}", flaw.cause)),
            }
            json.skip().map(drop)
        });
        let which = if count > 0 { "further " } else { "" };
        warnings
            .extend(listed.err().map(|it| format!("{which}`objects` are left out: {}", it.cause)));
        let mut stills = Stills::of(objects);
        stills.numbered = numbered;
        stills
    }
}

fn is_second(value: &Option<JsonCursor<'_>>, [first, second]: [&str; 2]) -> Scanned<bool> {
    let Some(json) = value else { return Ok(false) };
    match json
        .clone()
        .text()
        .map(|text| text.trim().to_ascii_lowercase().replace("centre", "center"))
    {
        Ok(text) if text == first || text == second => Ok(text == second),
        _ => Err(json.expected(&format!("\"{first}\" or \"{second}\""))),
    }
}

/// If its id is a number, that is added to `numbered`.
fn object(
    json: &mut JsonCursor<'_>,
    axes: TraceAxes,
    numbered: &mut HashSet<Id>,
    warnings: &mut Vec<String>,
) -> Scanned<Object> {
    let (mut object, mut rect) = (Object::new(Kind::Solid, "", Rect::default()), None);
    let (mut rises, mut fields) = (None, Vec::new());
    json.object(|json, key| {
        match key {
            "id" => {
                let is_number = json.peek() != Some(b'"');
                let name = words::optional(json, key, warnings, words::name)?;
                object.id = name.as_deref().unwrap_or_default().into();
                numbered.extend(is_number.then(|| object.id.clone()));
            }
            "kind" => object.kind = words::kind(json, warnings)?,
            "rect" => rect = words::rect(json)?,
            "rises" => rises = words::optional(json, key, warnings, words::rises)?,
            _ => {
                let text = json.skip()?;
                fields.extend(Field::named(key).map(|field| (field, text)));
            }
        }
        Ok(())
    })?;
    // Until it has its id, so that one that is made up has the game's own numbers.
    object.rect = rect.ok_or_else(|| json.error("it lacks a `rect` of four numbers"))?;
    if object.id.is_empty() {
        object.id = ids::derived(&object).into();
    }
    object.rect = axes.to_cholla(object.rect);
    validate::object(&object).map_err(|invalid| json.error(invalid.cause))?;
    if (object.kind, rises) == (Kind::Slope, Some(Rises::Left)) {
        object.terrain.get_or_insert_default().rises = Rises::Left;
    }
    for (field, text) in fields {
        match with_field(&object, field, text) {
            _ if !field.applies_to(&object) => {}
            Some(changed) => object = changed,
            None => warnings.push(format!(
                "an object's `{}` is not as a level has it, and is left out",
                field.name()
            )),
        }
    }
    if has_route(&object) {
        warnings
            .push("an object that moves is left out; print it among each tick's `bodies`".into());
    }
    Ok(object)
}

/// Unless the text is no value that the field may have.
fn with_field(object: &Object, field: Field, text: &str) -> Option<Object> {
    let mut object = object.clone();
    field.set(&mut object, field.deserialize(&mut serde_json::Deserializer::from_str(text)).ok()?);
    validate::object(&object).is_ok().then_some(object)
}
