//! Cholla's own JSON: the level file's fields, with each object's kind as a key.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::level::text::Source;
use crate::level::wire::{KindAsKey, LevelFile, ObjectList};
use crate::level::{Level, LevelError, Object};

pub fn read(source: &Source) -> Result<Level, LevelError> {
    let parsed = serde_json::from_str::<LevelFile<ObjectList<KindAsKey<Object>>>>(&source.text);
    source.finish(parsed.map_err(|error| located(source, &error)))
}

pub fn located(source: &Source, error: &serde_json::Error) -> LevelError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    // Its column counts bytes, and ours counts characters.
    let line = source.text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let column = line.char_indices().take_while(|(at, _)| *at < error.column()).count();
    LevelError::new(source.path.as_deref(), Some((error.line().max(1), column.max(1))), cause)
}

pub fn write(level: &Level) -> Vec<u8> {
    let objects: Vec<_> = level.objects.iter().map(KindAsKey).collect();
    to_bytes(&LevelFile::new(&level.settings, objects, &level.replays))
}

/// One top-level field a line, and in its lists one object a line, so that diffs stay small.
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
    /// Whether the top-level list being written holds objects.
    spread: bool,
}

impl Formatter for OneALine {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open.push(b'[');
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open.pop();
        let was_spread = self.open == b"{" && std::mem::take(&mut self.spread);
        out.write_all(if was_spread { b"\n  ]" } else { b"]" })
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        let on_own_line = self.open == b"{[";
        self.spread |= on_own_line;
        self.open.push(b'{');
        out.write_all(if on_own_line { b"\n    {" } else { b"{" })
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
