//! The level model, its validation, and reading and writing it as RON.

mod error;
pub(crate) mod field;
mod ids;
mod kind;
mod object;
mod physics;
mod props;
mod settings;
pub(crate) mod text;
pub(crate) mod validate;
pub(crate) mod wire;

use std::path::Path as FilePath;

pub use error::LevelError;
pub use kind::Kind;
pub use object::{Object, Path, Spawn};
pub use physics::{Movement, Physics, Sides, TiltMode};
pub use props::{Prop, Props};
use serde::{Deserialize, Serialize};
pub use settings::{Camera, CameraMode, Click, Game, Scenery, Settings};
pub(crate) use settings::{EditorData, ReferenceImage, Tuning};

use crate::geometry::Rect;
use crate::input::Script;

/// The newest version of the level file, and the one that is written.
pub(crate) const VERSION: u32 = 1;

/// All that a level file holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// What applies to the level as a whole.
    pub settings: Settings,
    /// The objects, in the file's order. The order never affects a run.
    pub objects: Vec<Object>,
    /// Recorded runs, with the outcomes expected of them.
    pub replays: Vec<Replay>,
}

impl Level {
    /// An empty level with default settings.
    pub fn new(bounds: Rect) -> Self {
        Self { settings: Settings::new(bounds), objects: Vec::new(), replays: Vec::new() }
    }

    /// Reads and validates a level file, and the tuning file that it names.
    ///
    /// # Errors
    /// If either file cannot be read or is not valid. The error names the place and the cause.
    pub fn load(path: impl AsRef<FilePath>) -> Result<Self, LevelError> {
        text::Source::load(path.as_ref())?.read()
    }

    /// Reads and validates the contents of a level file, as text or as bytes.
    ///
    /// # Errors
    /// If it is not a valid level, or if it names a tuning file, which only [`Level::load`] can
    /// find. `cholla convert --strip` writes levels that need none.
    pub fn from_ron(contents: impl AsRef<[u8]>) -> Result<Self, LevelError> {
        text::Source::decode(contents.as_ref().to_vec(), None)?.read()
    }

    /// The level as RON, in the standard layout.
    pub fn to_ron(&self) -> String {
        text::write(self)
    }

    /// The stored replay of that name.
    pub fn replay(&self, name: &str) -> Option<&Replay> {
        self.replays.iter().find(|replay| replay.name == name)
    }
}

/// How a run stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Status {
    /// Neither won nor lost.
    #[default]
    Running,
    /// A goal was reached.
    Won,
    /// The player died.
    Dead,
}

/// A recorded run that is kept in a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// What the editor and the command line call it.
    pub name: String,
    /// What was pressed.
    pub inputs: Script,
    /// How it should stand at the script's end. With `None`, any outcome passes.
    pub expect: Option<Status>,
    /// The seed to run it with, instead of the level's.
    pub seed: Option<u64>,
}

impl Replay {
    /// A replay that expects nothing and uses the level's seed.
    pub fn new(name: impl Into<String>, inputs: Script) -> Self {
        Self { name: name.into(), inputs, ..Self::default() }
    }
}
