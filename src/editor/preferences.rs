use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::formats::{ImportOptions, Rules};
use crate::level::text::Source;
use crate::scene::{ArtView, Overlays, Theme};

const RECENT_FILES: usize = 8;
const RECENT_MAPS: usize = 50;

/// What the editor remembers about its user, whatever level is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// The size of the interface, in percent.
    pub scale: u16,
    pub snap_to_grid: bool,
    pub snap_to_objects: bool,
    pub overlays: Overlays,
    pub art_view: ArtView,
    pub near_misses: bool,
    /// Whether the solver runs after each edit.
    pub solver: bool,
    pub reach_map: bool,
    pub jump_windows: bool,
    /// It shows only in a level that has testers' tries.
    pub heat_map: bool,
    /// The newest first.
    pub recent: Vec<PathBuf>,
    /// The choices made for the maps that were imported last, the newest first.
    pub imports: Vec<ImportChoices>,
    pub sidebar: bool,
    /// Whether the card that greets a newcomer has been closed.
    pub greeted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportChoices {
    map: PathBuf,
    /// The text of a rules file.
    rules: String,
    level: Option<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: Theme::Dark,
            scale: 100,
            snap_to_grid: true,
            snap_to_objects: true,
            overlays: Overlays::default(),
            art_view: ArtView::default(),
            near_misses: false,
            solver: true,
            reach_map: false,
            jump_windows: false,
            heat_map: true,
            recent: Vec::new(),
            imports: Vec::new(),
            sidebar: true,
            greeted: false,
        }
    }
}

/// A change to the preferences.
pub struct Prefer(Box<dyn FnOnce(&mut Preferences)>);

impl Prefer {
    pub fn that(change: impl FnOnce(&mut Preferences) + 'static) -> Self {
        Self(Box::new(change))
    }
}

impl Preferences {
    pub(super) fn apply(&mut self, Prefer(change): Prefer) {
        change(self);
    }
    pub(super) fn choices_for(&self, map: &Path) -> Option<ImportOptions> {
        let choices = self.imports.iter().find(|choices| choices.map == map)?;
        let rules = Rules::read(&Source::from_text(&choices.rules)).ok()?;
        Some(ImportOptions { rules, level: choices.level.clone(), ..ImportOptions::default() })
    }

    pub(super) fn remember_choices(&mut self, map: &Path, options: &ImportOptions) {
        let (rules, level) = (options.rules.to_ron(), options.level.clone());
        self.imports.retain(|choices| choices.map != map);
        self.imports.insert(0, ImportChoices { map: map.to_owned(), rules, level });
        self.imports.truncate(RECENT_MAPS);
    }

    pub(super) fn last_map(&self) -> Option<&Path> {
        self.imports.first().map(|choices| choices.map.as_path())
    }

    pub(super) fn remember(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(RECENT_FILES);
    }
}
