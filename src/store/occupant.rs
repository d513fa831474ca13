//! What a file holds before it is written.

use std::path::Path;

use crate::formats::{self, Format, GamePage, RonFile, RonSort};
use crate::host::Host;
use crate::level::text::Source;
use crate::level::{Level, LevelError};
use crate::limits::{FILE_MIB, counted};
use crate::trace::{TraceOptions, TraceReader};

/// Whether a file is another game's trace: by its name, or because it begins with ticks.
pub fn is_trace(host: &Host, path: &Path) -> bool {
    /// In bytes.
    const BEGINNING: usize = 1 << 20;
    let has =
        |extension: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let begins_with_ticks = || {
        let bytes = host.storage.read_part(path, 0, BEGINNING).unwrap_or_default();
        TraceReader::read(&bytes, TraceOptions::default()).tick_count() > 0
    };
    has("jsonl")
        || has("ndjson")
        || (!has("ron") && host.storage.is_file(path) && begins_with_ticks())
}

/// What would be lost if a file in that format were written at `path`. That is nothing if there is
/// no file or an empty one, or one of the same sort that Cholla can make.
pub fn at_stake(host: &Host, path: &Path, format: Option<Format>) -> Option<String> {
    let bytes = || host.storage.read(path, FILE_MIB << 20).ok().flatten().unwrap_or_default();
    if !host.storage.holds_anything(path)
        || format.is_some_and(|it| it.is_picture() && formats::is_our_picture(&bytes(), it))
    {
        return None;
    }
    if Format::for_output(path).is_ok_and(Format::is_picture)
        && format.is_none_or(Format::is_picture)
    {
        return Some("a picture that is not as Cholla drew it".into());
    }
    if is_trace(host, path) {
        return Some("a trace".into());
    }
    let source = match host.load(path) {
        Ok(source) => source,
        Err(error) => return Some(unreadable("something", &error)),
    };
    let found = Format::of(&source);
    let unless_same = |holds: String| (format != Some(found)).then_some(holds);
    match found {
        Format::Tmx | Format::Tmj => match formats::foreign_work(&source) {
            Ok(None) => unless_same(format!("a level as a .{} map", found.extension())),
            Ok(work) => work,
            Err(_) => Some("something other than a map that Cholla wrote".into()),
        },
        Format::Html if GamePage::is_as_made(&source.text) => unless_same("a game's page".into()),
        Format::Html => Some("a web page that is not as Cholla made it".into()),
        Format::Ldtk => Some("an LDtk project".into()),
        Format::Json => match formats::read_with(source, &Source::tuning) {
            Ok(loaded) => unless_same(describe(&loaded.level, "JSON")),
            Err(error) => Some(unreadable("JSON", &error)),
        },
        _ => match RonFile::read(&source, &Source::tuning) {
            Ok(RonFile::Level(level)) => unless_same(describe(&level, "RON")),
            Ok(RonFile::Tuning(_)) => Some("tuning that other levels may use".into()),
            Ok(RonFile::Art(_)) => Some("art that other levels may use".into()),
            Ok(RonFile::Rules(_)) => Some("import rules".into()),
            Ok(RonFile::Tries(_)) => Some("a tester's tries".into()),
            Err(error) => Some(match RonSort::of(&source) {
                _ if source.top_level_names().is_empty() => "other text".into(),
                sort => unreadable(sort.noun(), &error),
            }),
        },
    }
}

fn describe(level: &Level, language: &str) -> String {
    let (objects, replays) = (level.objects.len(), level.replays.len());
    format!(
        "a {language} level with {} and {}",
        counted(objects, "object"),
        counted(replays, "replay")
    )
}

fn unreadable(what: &str, error: &LevelError) -> String {
    let unplaced = error.cause();
    format!("{what} that Cholla cannot read ({unplaced})")
}
