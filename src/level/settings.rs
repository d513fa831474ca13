use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::art::Art;
use super::schema::is_default;
use super::{Camera, Game, Movement, Physics, Props};
use crate::geometry::{Fixed, Rect};

/// What applies to a level as a whole.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The level's title.
    pub name: String,
    /// The playing field. Objects may lie outside it.
    pub bounds: Rect,
    /// Decides what spawners make.
    pub seed: u64,
    /// Whether `cholla check` fails unless the solver finds a route.
    pub beatable: bool,
    /// Forces and limits, with any tuning file already applied.
    pub physics: Physics,
    /// How the player handles, with any tuning file already applied.
    pub movement: Movement,
    /// What a game shows.
    pub camera: Camera,
    /// Scoring, and how `cholla play` presents the level.
    pub game: Game,
    /// The game's own data.
    pub props: Props,
    pub(crate) tuning: Option<Tuning>,
    pub(crate) editor: EditorData,
    pub(crate) art: Arc<Art>,
}

impl Settings {
    pub(crate) fn new(bounds: Rect) -> Self {
        Self {
            name: String::new(),
            bounds,
            seed: 0,
            beatable: false,
            physics: Physics::default(),
            movement: Movement::default(),
            camera: Camera::default(),
            game: Game::default(),
            props: Props::new(),
            tuning: None,
            editor: EditorData::default(),
            art: Arc::default(),
        }
    }

    #[cfg(feature = "formats")]
    pub(crate) fn art_mut(&mut self) -> &mut Art {
        Arc::make_mut(&mut self.art)
    }

    /// The values that the level's own fields override.
    pub(crate) fn inherited(&self) -> (Physics, Movement) {
        self.tuning.as_ref().map(|tuning| (tuning.physics, tuning.movement)).unwrap_or_default()
    }

    /// Why the tuning file that the level names could not be read.
    #[cfg(feature = "formats")]
    pub(crate) fn tuning_flaw(&self) -> Option<&str> {
        self.tuning.as_ref()?.flaw.as_deref()
    }

    /// The camera's view at tick 0, before it has found the player.
    pub(crate) fn first_view(&self) -> Rect {
        self.camera.view.unwrap_or(self.bounds)
    }
}

/// A file of values that several levels share, as it was when it was read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tuning {
    /// As written in the level: relative to the level's folder.
    pub file: String,
    pub physics: Physics,
    pub movement: Movement,
    /// Why the file could not be read. The values are then stand-ins.
    pub flaw: Option<String>,
}

/// What only the editor uses. It never affects a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Editor", default, deny_unknown_fields)]
pub struct EditorData {
    /// The side of a cell, in units.
    #[serde(skip_serializing_if = "is_default_grid")]
    pub grid: Fixed,
    /// Names of layers.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: BTreeSet<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub locked: BTreeSet<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<ReferenceImage>,
}

const DEFAULT_GRID: Fixed = Fixed::whole(16);

fn is_default_grid(grid: &Fixed) -> bool {
    *grid == DEFAULT_GRID
}

impl Default for EditorData {
    fn default() -> Self {
        Self { grid: DEFAULT_GRID, hidden: BTreeSet::new(), locked: BTreeSet::new(), image: None }
    }
}

/// A picture behind the level, to trace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Image", deny_unknown_fields)]
pub struct ReferenceImage {
    /// Relative to the level's folder.
    pub file: String,
    pub rect: Rect,
    /// In percent.
    pub opacity: Fixed,
}
