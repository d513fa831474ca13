//! Cholla's own JSON: the level file's fields, with each object's kind as a key.

use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::ser::{Formatter, Serializer};

use crate::level::text::{Source, TuningReader};
use crate::level::wire::{KindAsKey, LevelFile, ObjectList};
use crate::level::{Level, LevelError, Object};

pub fn read(source: &Source, tuning: TuningReader<'_>) -> Result<Level, LevelError> {
    source.finish(parse::<LevelFile<ObjectList<KindAsKey<Object>>>>(source), tuning)
}

/// Reads any JSON file, Tiled's and LDtk's too.
pub fn parse<T: DeserializeOwned>(source: &Source) -> Result<T, LevelError> {
    serde_json::from_str(&source.text).map_err(|error| located(source, &error))
}

fn located(source: &Source, error: &serde_json::Error) -> LevelError {
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ") {
        _ if source.text.trim().is_empty() => "the file is empty",
        _ if error.is_eof() => "the file ends too soon; a bracket is open, or it is cut short",
        Some(("expected value", _)) => "expected a JSON value; JSON has no comments, and no NaN",
        Some(("recursion limit exceeded", _)) => "brackets nest over 127 deep",
        Some((cause, _)) => cause,
        None => &message,
    };
    // Its lines end only with a feed, and its columns count bytes.
    let before = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    source.error_at(
        source.text.floor_char_boundary(offset),
        cause.replace("expected f64", "expected a number"),
    )
}

pub fn write(level: &Level) -> Vec<u8> {
    let objects: Vec<_> = level.objects.iter().map(KindAsKey).collect();
    to_bytes(&LevelFile::of(level, objects))
}

/// One top-level field a line, and in its lists one object or one row of tiles a line, so that diffs stay small.
#[expect(clippy::expect_used, reason = "writing plain data into memory cannot fail")]
pub fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut serializer = Serializer::with_formatter(&mut bytes, OneALine::default());
    value.serialize(&mut serializer).expect("the data is plain");
    bytes.push(b'\n');
    bytes
}

#[derive(Default)]
struct OneALine {
    /// The brackets that are open.
    open: Vec<u8>,
    /// The depth of each open list whose objects have their own lines.
    spread: Vec<usize>,
    /// Whether the last key was a layer's `rows`.
    is_in_rows: bool,
}

fn new_line<W: ?Sized + Write>(out: &mut W, depth: usize) -> io::Result<()> {
    out.write_all(&b"\n        "[..=2 * depth])
}

impl OneALine {
    fn start_a_line<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        let depth = self.open.len();
        if self.spread.last() != Some(&depth) {
            self.spread.push(depth);
        }
        new_line(out, depth / 2 + 1)
    }
}

impl Formatter for OneALine {
    fn begin_string<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if self.is_in_rows && self.open == b"{[{[" {
            self.start_a_line(out)?;
        }
        out.write_all(b"\"")
    }

    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if self.open == b"{[{" {
            self.is_in_rows = text == "rows";
        }
        out.write_all(text.as_bytes())
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open.push(b'[');
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if let Some(depth) = self.spread.pop_if(|depth| *depth == self.open.len()) {
            new_line(out, depth / 2)?;
        }
        self.open.pop();
        out.write_all(b"]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        // A Tiled map keeps its objects one list further down, in its layers.
        if self.open == b"{[" || self.open == b"{[{[" {
            self.start_a_line(out)?;
        }
        self.open.push(b'{');
        out.write_all(b"{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open.pop();
        out.write_all(if self.open.is_empty() { b"\n}" } else { b"}" })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(match (self.open.len(), first) {
            (1, true) => b"\n  ",
            (1, false) => b",\n  ",
            (_, true) => b"",
            (_, false) => b", ",
        })
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
