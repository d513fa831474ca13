//! Tiled's maps, as XML and as JSON.
//!
//! `read` gives one [`model`] for both, `build` makes a level of it, and `write` goes the other
//! way. What a map has no place for is [`carried`] in custom properties, as is the [`record`] of
//! each layer of art.

mod build;
mod carried;
mod copies;
mod grid;
mod model;
mod read;
mod record;
mod style;
mod write;

use model::LayerContent;
pub use write::{write_json, write_xml};

use super::import::art::MISSING_IMAGE;
use super::import::{Concern, ImportError, ImportListener, ImportOptions, Imported};
use crate::host::finish;
use crate::level::text::Source;
use crate::limits::counted;

pub async fn import(
    source: &Source,
    options: &ImportOptions,
    listener: ImportListener<'_>,
) -> Result<Imported, ImportError> {
    let (map, linked_files) = read::map(source, listener).await?;
    let imported = build::level(&map, source, options, listener).await?;
    Ok(Imported { linked_files, ..imported })
}

/// Describes a map if it holds anything that an export would not write again: because Cholla did
/// not make it, or because someone has since added to it in Tiled.
pub fn foreign_work(source: &Source) -> Result<Option<String>, ImportError> {
    let (map, _) = finish(read::map(source, &|_| {}))?;
    let count = |wanted: fn(&LayerContent) -> bool| {
        map.all_layers().filter(|it| wanted(&it.content) && !record::is_untouched(it)).count()
    };
    let parts = [
        (count(|it| matches!(it, LayerContent::Tiles(_))), "tile layer"),
        (count(|it| matches!(it, LayerContent::Image(_))), "image layer"),
        (count(|it| matches!(it, LayerContent::Group(_))), "group"),
    ];
    let parts = parts.into_iter().filter(|(count, _)| *count > 0);
    let mut parts: Vec<_> = parts.map(|(count, noun)| counted(count, noun)).collect();
    let has_tilesets = map.tilesets.all().any(|it| record::sheet_name(it).is_none());
    parts.extend(has_tilesets.then(|| "its tilesets".into()));
    if !parts.is_empty() {
        return Ok(Some(format!("a Tiled map with {}", parts.join(" and "))));
    }
    let options = ImportOptions::default();
    let imported = finish(build::level(&map, source, &options, &|_| {}))?;
    if !imported.is_whole_level {
        return Ok(Some("a Tiled map that Cholla did not write".into()));
    }
    let mut notes = imported.report.notes.iter();
    let inexact = notes.find(|note| note.concern != Concern::Guessed && note.what != MISSING_IMAGE);
    Ok(inexact.map(|note| format!("a map with work from Tiled that a level cannot hold ({note})")))
}
