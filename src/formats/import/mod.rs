//! What all importers share: the mapping to kinds, shapes as rectangles, the report, and merging.
//!
//! An importer reads its file, and hands each layer, object and cell to a [`Builder`] in the map's
//! own coordinates, with y pointing down.

mod builder;
mod cells;
mod mapper;
mod mapping;
mod numbers;
mod outline;
mod progress;
mod property;
mod reimport;
mod report;
mod rules;
mod words;

use std::path::{Path, PathBuf};

pub(super) use builder::{Builder, Naming};
pub(super) use cells::Cells;
pub(super) use mapper::{Decision, Form, LayerMeaning, Thing};
pub use mapping::{MappingRow, Reason};
pub(super) use numbers::{Capped, Pixels, whole_number};
pub(super) use outline::Outline;
pub(super) use progress::Meter;
pub use progress::{Progress, Watcher};
pub(super) use property::Property;
pub use reimport::reimport;
pub(super) use report::quoted;
pub use report::{Concern, Note, Report};
pub use rules::{Choice, RuleKey, Rules, Subject};
pub(super) use words::{KIND_PROPERTY, is_body_type};

use super::{Format, json, ldtk, ron_file, tiled};
use crate::level::text::Source;
use crate::level::{Level, LevelError};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// What overrules the default mapping.
    pub rules: Rules,
    /// Which level of an LDtk project: one of [`Imported::level_names`]. `None` takes the first.
    pub level: Option<String>,
}

/// A valid level, and how it came about.
#[derive(Clone, Debug)]
pub struct Imported {
    pub level: Level,
    pub report: Report,
    /// Ordered by subject, and then as the file has them.
    pub mapping: Vec<MappingRow>,
    /// The names of an LDtk project's levels. Other files hold one level, and give none.
    pub level_names: Vec<String>,
    /// Whether Cholla wrote the file, so that it holds physics and replays as well as geometry.
    pub is_whole_level: bool,
    /// The other files of a map that it was made from: tilesets, templates and separate levels.
    pub linked_files: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    File(#[from] LevelError),
    #[error("there is no level {}; the file has {}", quoted(wanted), report::listed(names))]
    NoSuchLevel { wanted: String, names: Vec<String> },
    #[error("the import was cancelled")]
    Cancelled,
}

/// Reads one level from a file in any format.
pub fn import(
    path: &Path,
    options: &ImportOptions,
    watcher: Watcher<'_>,
) -> Result<Imported, ImportError> {
    import_source(&Source::load(path)?, options, watcher)
}

/// Like [`import`], for a text that has been read already.
pub fn import_source(
    source: &Source,
    options: &ImportOptions,
    watcher: Watcher<'_>,
) -> Result<Imported, ImportError> {
    let whole = |level| Imported {
        level,
        report: Report::default(),
        mapping: Vec::new(),
        level_names: Vec::new(),
        is_whole_level: true,
        linked_files: Vec::new(),
    };
    let imported = match Format::of(source) {
        Format::Ldtk => return ldtk::Project::read(source, watcher)?.import(options, watcher),
        Format::Tmx | Format::Tmj => tiled::import(source, &options.rules, watcher)?,
        Format::Json => whole(json::read(source, &Source::tuning)?),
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
    rules: &Rules,
    watcher: Watcher<'_>,
) -> Result<Vec<Imported>, ImportError> {
    if Format::of(source) == Format::Ldtk {
        return ldtk::Project::read(source, watcher)?.import_all(rules, watcher);
    }
    let options = ImportOptions { rules: rules.clone(), level: None };
    Ok(vec![import_source(source, &options, watcher)?])
}

/// Reads a file that a map names. If it cannot be read, `blame` places the error in the map.
pub(super) fn load_linked(
    map: &Source,
    path: &Path,
    what: &str,
    name: &str,
    blame: &dyn Fn(String) -> LevelError,
) -> Result<Source, LevelError> {
    let unusable =
        |cause: &str| blame(format!("the {what} {} ({}): {cause}", quoted(name), path.display()));
    // Opening a pipe would wait for ever.
    if map.files.exists(path) && !map.files.is_file(path) {
        return Err(unusable("it is not a file"));
    }
    Source::load_from(&map.files, path).map_err(|error| match error.line_and_column() {
        Some(_) => error,
        None => unusable(error.cause()),
    })
}
