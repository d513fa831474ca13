//! The small values that headers and ticks share: names, kinds, vectors and rectangles.

use std::borrow::Cow;

use foldhash::HashMap;

use super::json::{JsonCursor, Scanned};
use super::number;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::Id;
use crate::level::{Kind, Rises};
use crate::limits;

/// In bytes.
pub const LONGEST_NAME: usize = 256;
/// A game may make up new ids for ever, so the names are forgotten when there are this many.
const MOST_NAMES: usize = 50_000;

/// Hands out one allocation for each name, however often it is printed.
#[derive(Default)]
pub struct NamePool {
    /// Each name, with the last line on which a body had it.
    names: HashMap<Id, (Id, u64)>,
    line: u64,
}

impl NamePool {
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
        return Err(json.error(format!("a name has at most {LONGEST_NAME} bytes")));
    }
    Ok(name)
}

/// Reads the value of a key that a line can do without. One of another form raises a warning.
#[inline]
pub fn optional<'a, T>(
    json: &mut JsonCursor<'a>,
    key: &str,
    warnings: &mut Vec<String>,
    read: impl FnOnce(&mut JsonCursor<'a>) -> Scanned<T>,
) -> Scanned<Option<T>> {
    let value = json.leniently(read)?;
    if value.is_none() {
        warnings.push(misshapen(key));
    }
    Ok(value)
}

#[cold]
pub fn misshapen(key: &str) -> String {
    format!("`{key}` does not have the form that a trace gives it, and is left out")
}

pub fn rises(json: &mut JsonCursor<'_>) -> Scanned<Rises> {
    match json.text()?.to_ascii_lowercase().as_str() {
        "left" => Ok(Rises::Left),
        "right" => Ok(Rises::Right),
        _ => Err(json.expected("\"Left\" or \"Right\"")),
    }
}

/// An unknown kind is taken as one that neither blocks nor is blocked, and raises a warning.
pub fn kind(json: &mut JsonCursor<'_>, warnings: &mut Vec<String>) -> Scanned<Kind> {
    let name = json.leniently(name)?.unwrap_or("?".into());
    let known = Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&name));
    Ok(known.unwrap_or_else(|| {
        let kinds = Kind::ALL.map(Kind::name).join(", ");
        warnings.push(format!(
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

/// As the trace has it, but within the limits of a run, and with a size that is not zero.
#[inline]
pub fn rect(json: &mut JsonCursor<'_>) -> Scanned<Option<Rect>> {
    if json.eats_null() {
        return Ok(None);
    }
    let side = |side: Fixed| match side.is_zero() {
        true => Fixed::from_millionths(1),
        false => side.within(limits::COORDINATE),
    };
    Ok(json.numbers("four numbers, [x, y, w, h]")?.map(|[x, y, w, h]| {
        let corner = Vec2 { x, y }.map(|part| part.within(limits::POSITION));
        Rect::at(corner, Vec2 { x: w, y: h }.map(side))
    }))
}

/// Whether [`rect`] has had to bring it within the limits.
#[inline]
pub fn is_at_a_limit(Rect { x, y, w, h }: Rect) -> bool {
    x.abs().max(y.abs()) == limits::POSITION || w.abs().max(h.abs()) == limits::COORDINATE
}

/// The start of a text, with no character cut in two.
pub fn start_of(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
