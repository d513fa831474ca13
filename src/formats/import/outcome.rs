//! What an import is asked for, and what comes of it.

use std::path::PathBuf;

use super::{ImportReport, MappingRow, Rules, quoted, report};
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
    pub report: ImportReport,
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
