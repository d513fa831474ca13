use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::scene::{Overlays, Theme};

const RECENT_FILES: usize = 8;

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
    pub near_misses: bool,
    /// Whether the solver runs after each edit.
    pub solver: bool,
    pub reach_map: bool,
    pub jump_windows: bool,
    /// The newest first.
    pub recent: Vec<PathBuf>,
    /// Whether the card that greets a newcomer has been closed.
    pub greeted: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: Theme::Dark,
            scale: 100,
            snap_to_grid: true,
            snap_to_objects: true,
            overlays: Overlays::default(),
            near_misses: false,
            solver: true,
            reach_map: false,
            jump_windows: false,
            recent: Vec::new(),
            greeted: false,
        }
    }
}

impl Preferences {
    pub(super) fn remember(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(RECENT_FILES);
    }
}
