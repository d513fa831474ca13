//! From a map's file, and the files that it names, to the model. Any of them may be XML or JSON.

mod data;

mod json;
mod project;
mod shared;
mod values;
mod xml;

use std::path::PathBuf;

use shared::{LinkedReaders, Read, Shared};

use super::model::{LayerContent, MapLayer, TiledMap};
use crate::formats::Format;
use crate::formats::import::{ImportListener, ImportMeter};
use crate::level::text::Source;

/// The map, and the other files that it was read from.
pub async fn map(source: &Source, listener: ImportListener<'_>) -> Read<(TiledMap, Vec<PathBuf>)> {
    let mut shared = Shared::new(ImportMeter::reading(listener, source.text.len()), readers_for);
    shared.meter.reach(0).await;
    let mut map = match is_json(source) {
        true => json::map(source, &mut shared).await?,
        false => xml::map(source, &mut shared).await?,
    };
    let mut files = shared.into_files();
    if let Some(project) = has_classes(&map).then(|| project::nearest(source)).flatten() {
        match project::classes(source, &project) {
            Ok(classes) => map.classes = classes,
            Err(error) => map.project_fault = Some(error.to_string()),
        }
        files.push(project);
    }
    Ok((map, files))
}

/// A map that Cholla wrote has kinds for classes, and holds all of its level.
fn has_classes(map: &TiledMap) -> bool {
    let in_layer = |layer: &MapLayer| match &layer.content {
        _ if !layer.class.is_empty() => true,
        LayerContent::Objects(all) => {
            all.iter().any(|it| !it.class().is_empty() || it.template.is_some())
        }
        _ => false,
    };
    map.properties.iter().all(|it| it.name != "cholla.version")
        && (map.tilesets.tiles().any(|tile| !tile.class.is_empty())
            || map.all_layers().any(in_layer))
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
