//! Choosing the reader for a file.

use std::path::Path;

use super::import::{ImportError, ImportListener, ImportOptions, ImportReport, Imported};
use super::{Format, json, ldtk, ron_file, tiled};
use crate::host::finish;
use crate::level::LevelError;
use crate::level::text::Source;

/// Reads one level from a file in any format.
pub fn import(path: &Path, options: &ImportOptions) -> Result<Imported, ImportError> {
    import_source(&Source::load(path)?, options, &|_| {})
}

/// Like [`import`], for a text that has been read already.
pub fn import_source(
    source: &Source,
    options: &ImportOptions,
    listener: ImportListener<'_>,
) -> Result<Imported, ImportError> {
    finish(import_in_slices(source, options, listener))
}

/// An import by the default mapping.
pub fn import_by_default(source: &Source, is_full: bool) -> Result<Imported, LevelError> {
    let options = ImportOptions { is_full, ..ImportOptions::default() };
    match import_source(source, &options, &|_| {}) {
        Ok(imported) => Ok(imported),
        Err(ImportError::File(error)) => Err(error),
        Err(other) => Err(LevelError::new(source.path.as_deref(), None, other.to_string())),
    }
}

/// Like [`import_source`], as work that pauses. Dropping it cancels it.
pub async fn import_in_slices(
    source: &Source,
    options: &ImportOptions,
    listener: ImportListener<'_>,
) -> Result<Imported, ImportError> {
    let whole = |level| Imported {
        level,
        report: ImportReport::default(),
        mapping: Vec::new(),
        picked: Vec::new(),
        level_names: Vec::new(),
        is_whole_level: true,
        linked_files: Vec::new(),
    };
    let imported = match Format::of(source) {
        Format::Ldtk => {
            return ldtk::Project::read(source, listener).await?.import(options, listener).await;
        }
        Format::Tmx | Format::Tmj => tiled::import(source, options, listener).await?,
        Format::Json => whole(json::read(source, &Source::tuning)?),
        Format::Html => {
            let cause = "this is a web page, not a level; play it in a browser, \
                or open the level that it was made from";
            return Err(ImportError::File(LevelError::new(source.path.as_deref(), None, cause)));
        }
        _ => whole(ron_file::level(source, &Source::tuning)?),
    };
    let name = &imported.level.settings.name;
    match options.level.clone().filter(|wanted| wanted != name) {
        Some(wanted) => {
            let names = [name.clone()].into_iter().filter(|name| !name.is_empty()).collect();
            Err(ImportError::NoSuchLevel { wanted, names })
        }
        None => Ok(imported),
    }
}

/// Reads every level of a file. Each has only its own name among its `level_names`.
pub fn import_all(
    source: &Source,
    options: &ImportOptions,
    listener: ImportListener<'_>,
) -> Result<Vec<Imported>, ImportError> {
    if Format::of(source) == Format::Ldtk {
        return finish(async {
            ldtk::Project::read(source, listener).await?.import_all(options, listener).await
        });
    }
    Ok(vec![import_source(source, options, listener)?])
}
