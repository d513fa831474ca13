//! The way from level to level, and what the levels behind add up to.

use std::path::{Path, PathBuf};

use crate::level::text::Source;
use crate::level::{Level, LevelError};
use crate::reading::SharedFiles;
use crate::sim::World;

/// What one level, or several together, came to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standings {
    pub levels: usize,
    pub score: i64,
    pub seconds: f64,
    pub deaths: u32,
}

impl std::ops::Add for Standings {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            levels: self.levels + other.levels,
            score: self.score + other.score,
            seconds: self.seconds + other.seconds,
            deaths: self.deaths + other.deaths,
        }
    }
}

pub type LevelReader = fn(Source) -> Result<Level, LevelError>;

pub struct Campaign {
    files: SharedFiles,
    read: LevelReader,
    /// The level that the game was started in, as it was then: the editor's may be unsaved.
    first: (PathBuf, World),
    file: PathBuf,
    /// Of the levels that were won on the way here.
    pub behind: Standings,
}

impl Campaign {
    pub fn new(files: SharedFiles, read: LevelReader, file: &Path, world: &World) -> Self {
        let (file, behind) = (file.to_owned(), Standings::default());
        Self { files, read, first: (file.clone(), world.clone()), file, behind }
    }

    /// The file of the level that is being played.
    pub fn file(&self) -> &Path {
        &self.file
    }

    pub fn files(&self) -> &SharedFiles {
        &self.files
    }

    pub fn is_in_first_level(&self) -> bool {
        self.behind.levels == 0
    }

    /// Moves on to the level that a goal calls `name`, unless that cannot be read.
    pub fn go_on(&mut self, name: &str, won: Standings) -> Result<World, LevelError> {
        let file = self.files.linked_file(&self.file, name);
        let level = (self.read)(Source::load_from(&self.files, &file)?)?;
        (self.file, self.behind) = (file, self.behind + won);
        Ok(World::from_valid(level.settings, level.objects))
    }

    pub fn start_over(&mut self) -> World {
        (self.file, self.behind) = (self.first.0.clone(), Standings::default());
        self.first.1.clone()
    }
}
