//! Any files are refused, or imported as a valid level that survives each export that can be read.
//!
//! A line `@@ NAME` starts another file, which the first may name: a tileset, a template, an LDtk
//! level, a Tiled project, or a tuning or art file. One called `rules.ron` overrules the mapping.
#![no_main]

use std::path::Path;

use cholla::formats::{self, Format, ImportOptions, Rules, export};
use cholla::{Vec2, World};
use cholla_fuzz::{host_with, open, write};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split("\n@@ ");
    let first = parts.next().map(|text| ("first", text));
    let files = parts.filter_map(|part| part.split_once('\n')).chain(first);
    let host = host_with(files.map(|(name, text)| (name, text.as_bytes())));
    let Ok(source) = host.load(Path::new("first")) else { return };

    let rules = host.load(Path::new("rules.ron")).and_then(|it| Rules::read(&it));
    let (rules, pick) = (rules.unwrap_or_default(), Some(Vec2::new(8, 8)));
    let options = ImportOptions { rules, pick, ..ImportOptions::default() };
    let plain = formats::import_all(&source, &options, &|_| {}).unwrap_or_default();

    let Some(full) = open(&host, "first") else { return };
    for imported in plain {
        World::new(formats::reimport(&full.level, &imported)).expect("an update is valid");
        World::new(imported.level).expect("an import is valid");
    }
    for format in [Format::Ron, Format::Json, Format::Tmx, Format::Tmj] {
        let loaded = formats::Loaded { source: source.clone(), level: full.level.clone() };
        let exported = export(loaded, format, false).unwrap();
        write(&host, "first", &exported.bytes);
        let again = open(&host, "first").map(|loaded| loaded.level);
        assert_eq!(
            again,
            Some(exported.level),
            "in:\n{}",
            String::from_utf8_lossy(&exported.bytes)
        );
    }
});
