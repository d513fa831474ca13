//! The small values that headers and ticks share: names, kinds, vectors and rectangles.

use std::borrow::Cow;

use foldhash::HashMap;

use super::json::{JsonCursor, Scanned};
use super::number;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::Id;
use crate::level::Kind;
use crate::limits;

/// In bytes.
pub const LONGEST_NAME: usize = 256;
/// A game may make up new ids for ever, so the names are forgotten when there are this many.
const MOST_NAMES: usize = 50_000;

/// Hands out one allocation for each name, however often it is printed.
#[derive(Default)]
pub struct Glossary {
    /// Each name, with the last line on which a body had it.
    names: HashMap<Id, (Id, u64)>,
    line: u64,
}

impl Glossary {
    pub fn start_line(&mut self) {
        self.line += 1;
        if self.names.len() > MOST_NAMES {
            self.names = HashMap::default();
        }
    }

    pub fn id(&mut self, name: &str) -> Id {
        self.names.get(name).map(|(id, _)| id.clone()).unwrap_or_else(|| self.add(name, 0))
    }

    /// Also says whether another body of this line has had the name.
    pub fn body_id(&mut self, name: &str) -> (Id, bool) {
        match self.names.get_mut(name) {
            Some((id, line)) => (id.clone(), std::mem::replace(line, self.line) == self.line),
            None => (self.add(name, self.line), false),
        }
    }

    fn add(&mut self, name: &str, line: u64) -> Id {
        let id = Id::from(name);
        self.names.insert(id.clone(), (id.clone(), line));
        id
    }
}

/// An id: text, or a number as it is written.
#[inline]
pub fn name<'a>(json: &mut JsonCursor<'a>) -> Scanned<Cow<'a, str>> {
    let name = if json.peek() == Some(b'"') {
        json.text()?
    } else {
        let digits = |word: &'a str| number::finite(word).map(|_| word.trim_end_matches(".0"));
        json.word_as("text or a number", digits)?.into()
    };
    if name.len() > LONGEST_NAME {
        return Err(json.misreading(format!("a name has at most {LONGEST_NAME} bytes")));
    }
    Ok(name)
}

/// An unknown kind is taken as one that neither blocks nor is blocked, and raises a doubt.
pub fn kind(json: &mut JsonCursor<'_>, doubts: &mut Vec<String>) -> Scanned<Kind> {
    let name = name(json)?;
    let known = Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&name));
    Ok(known.unwrap_or_else(|| {
        let kinds = Kind::ALL.map(Kind::name).join(", ");
        doubts.push(format!(
            "unknown kind `{name}`, which is taken as a Marker, so nothing is found about it; the \
             kinds are {kinds}"
        ));
        Kind::Marker
    }))
}

#[inline]
pub fn vector(json: &mut JsonCursor<'_>) -> Scanned<Option<Vec2>> {
    let parts = json.numbers("two numbers, [x, y]")?;
    Ok(parts.map(|[x, y]| Vec2 { x, y }.map(|part| part.within(limits::POSITION))))
}

/// As the trace has it, but within the limits of a run, and with a size that is above zero.
#[inline]
pub fn rect(json: &mut JsonCursor<'_>) -> Scanned<Option<Rect>> {
    if json.eats_null() {
        return Ok(None);
    }
    let side = |side: Fixed| side.abs().clamp(Fixed::from_millionths(1), limits::COORDINATE);
    Ok(json.numbers("four numbers, [x, y, w, h]")?.map(|[x, y, w, h]| {
        let corner = Vec2 { x: x + w.min(Fixed::ZERO), y: y + h.min(Fixed::ZERO) };
        Rect::at(corner.map(|part| part.within(limits::POSITION)), Vec2 { x: w, y: h }.map(side))
    }))
}

/// The start of a text, with no character cut in two.
pub fn start_of(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
