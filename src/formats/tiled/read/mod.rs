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
use crate::formats::import::{ImportListener, ImportMeter};
use crate::level::text::Source;

/// The map, and the other files that it was read from.
pub async fn map(source: &Source, listener: ImportListener<'_>) -> Read<(TiledMap, Vec<PathBuf>)> {
    let mut shared = Shared::new(ImportMeter::reading(listener, source.text.len()), readers_for);
    shared.meter.reach(0).await;
    let map = match is_json(source) {
        true => json::map(source, &mut shared).await?,
        false => xml::map(source, &mut shared).await?,
    };
    Ok((map, shared.into_files()))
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
