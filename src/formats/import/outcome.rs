//! What an import is asked for, and what comes of it.

use std::path::PathBuf;

use super::{ImportReport, MappingRow, Rules, quoted, report};
use crate::geometry::Vec2;
use crate::level::{Kind, Level, LevelError};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// What overrules the default mapping.
    pub rules: Rules,
    /// Which level of an LDtk project: one of [`Imported::level_names`]. `None` takes the first that
    /// holds anything.
    pub level: Option<String>,
    /// Whether to take slopes, enemies and all else that may need version 2 of the level file.
    pub is_full: bool,
    /// A point of the level, for [`Imported::picked`].
    pub pick: Option<Vec2>,
}

/// A valid level, and how it came about.
#[derive(Clone, Debug)]
pub struct Imported {
    pub level: Level,
    pub report: ImportReport,
    /// Ordered by subject, and then as the file has them.
    pub mapping: Vec<MappingRow>,
    /// The rows that overrule the object and the tiles at [`ImportOptions::pick`].
    pub picked: Vec<MappingRow>,
    /// The names of an LDtk project's levels. Other files hold one level, and give none.
    pub level_names: Vec<String>,
    /// Whether Cholla wrote the file, so that it holds physics and replays as well as geometry.
    pub is_whole_level: bool,
    /// The other files of a map that it was made from: tilesets, templates and separate levels.
    pub linked_files: Vec<PathBuf>,
}

impl Imported {
    /// What a map's level lacks to be played, such as "no floor and no goal".
    pub fn lack(&self) -> Option<String> {
        const NEEDS: [(&str, &[Kind]); 3] = [
            ("no floor", &[Kind::Solid, Kind::Rung, Kind::Slope]),
            ("no player", &[Kind::Player]),
            ("no goal", &[Kind::Goal]),
        ];
        let has = |kinds: &[Kind]| self.level.objects.iter().any(|it| kinds.contains(&it.kind));
        let lacking = NEEDS.iter().filter(|(_, kinds)| !self.is_whole_level && !has(kinds));
        match &lacking.map(|(what, _)| *what).collect::<Vec<_>>()[..] {
            [] => None,
            [one] => Some((*one).into()),
            [others @ .., last] => Some(format!("{} and {last}", others.join(", "))),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    File(#[from] LevelError),
    #[error("there is no level {}; the file has {}", quoted(wanted), report::listed(names))]
    NoSuchLevel { wanted: String, names: Vec<String> },
}
