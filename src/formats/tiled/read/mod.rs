//! From a map's file, and the files that it names, to the model. Any of them may be XML or JSON.

mod data;
mod json;
mod shared;
mod values;
mod xml;

use std::path::PathBuf;

use shared::{LinkedReaders, Read, Shared};

use super::model::TiledMap;
use crate::formats::Format;
use crate::formats::import::{ImportMeter, ImportWatcher};
use crate::level::text::Source;

/// The map, and the other files that it was read from.
pub fn map(source: &Source, watcher: ImportWatcher<'_>) -> Read<(TiledMap, Vec<PathBuf>)> {
    let mut shared = Shared::new(ImportMeter::reading(watcher, source.text.len()), readers_for);
    shared.meter.reach(0)?;
    let read = if is_json(source) { json::map } else { xml::map };
    Ok((read(source, &mut shared)?, shared.into_files()))
}

fn readers_for(source: &Source) -> LinkedReaders {
    match is_json(source) {
        true => LinkedReaders { tileset: json::tileset, template: json::template },
        false => LinkedReaders { tileset: xml::tileset, template: xml::template },
    }
}

fn is_json(source: &Source) -> bool {
    matches!(Format::of(source), Format::Tmj | Format::Json | Format::Ldtk)
}
