use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_asset::{Asset, AssetPath};
use bevy_reflect::TypePath;
use cholla::{LevelError, Replay, RunRecorder, SaveError, World};

use crate::loader::Source;
use crate::{Run, RunError};

/// A level that is ready to run. Clones share all of it.
///
/// It reads as its [`cholla::World`], for the settings, the objects and the images.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Level(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    world: World,
    replays: Vec<Replay>,
    source: Option<Source>,
}

impl Level {
    /// Takes a level that a game has read or made by itself.
    ///
    /// # Errors
    /// If it breaks a rule of the file format, which one that was just read never does.
    pub fn new(level: cholla::Level) -> Result<Self, LevelError> {
        Self::with_source(level, None)
    }

    pub(crate) fn with_source(
        mut level: cholla::Level,
        source: Option<Source>,
    ) -> Result<Self, LevelError> {
        let replays = std::mem::take(&mut level.replays);
        Ok(Self(Arc::new(Contents { world: World::new(level)?, replays, source })))
    }

    /// The replays that its file holds.
    pub fn replays(&self) -> &[Replay] {
        &self.0.replays
    }

    /// Where the asset server finds a file that the level names: an image, or a goal's `next`.
    pub fn linked_path(&self, name: &str) -> AssetPath<'static> {
        let nowhere = AssetPath::from_path(Path::new(""));
        beside(self.path().unwrap_or(&nowhere), name)
    }

    /// A run at tick 0, with the level's own seed.
    pub fn start(&self) -> Run {
        self.start_with_seed(self.settings().seed)
    }

    /// A run at tick 0, with another seed for the spawners.
    pub fn start_with_seed(&self, seed: u64) -> Run {
        Run::start(self, seed, None)
    }

    /// A run at tick 0 that plays a stored replay, and takes no buttons from its controls.
    ///
    /// # Errors
    /// If the level has no replay of that name, or that switches an object which it does not have.
    pub fn start_replay(&self, name: &str) -> Result<Run, RunError> {
        let place = RunRecorder::find_replay(self, self.replays(), name)?;
        let seed = self.replays()[place].seed.unwrap_or(self.settings().seed);
        Ok(Run::start(self, seed, Some(place)))
    }

    /// Goes on from what [`cholla::Run::save`] wrote, in any language.
    ///
    /// # Errors
    /// If the text is damaged, newer than this library, or of another level.
    pub fn resume(&self, saved: impl AsRef<[u8]>) -> Result<Run, SaveError> {
        Ok(Run::resume(self, self.0.world.resume(saved)?))
    }

    pub(crate) fn source(&self) -> Option<&Source> {
        self.0.source.as_ref()
    }

    pub(crate) fn path(&self) -> Option<&AssetPath<'static>> {
        self.source().map(|source| &source.path)
    }

    /// Whether the two came from one load.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Level {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0.world
    }
}

/// The name is not parsed as an asset path, in which `#` would begin a label.
pub fn beside(level: &AssetPath<'_>, name: &str) -> AssetPath<'static> {
    level.resolve_embed(&AssetPath::from_path_buf(PathBuf::from(name.replace('\\', "/"))))
}
