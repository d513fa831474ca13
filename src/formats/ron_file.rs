//! The sorts of RON file that lie in a folder of levels.

use serde::de::IgnoredAny;

use super::{Rules, Tries};
use crate::level::art::Kit;
use crate::level::text::{Source, TuningReader};
use crate::level::{Level, LevelError, Tuning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RonSort {
    Level,
    Tuning,
    Art,
    Rules,
    Tries,
}

impl RonSort {
    /// What a text is meant to be, even if it is broken.
    pub fn of(source: &Source) -> Self {
        let names = source.top_level_names();
        let has = |signs: &[&str]| names.iter().any(|name| signs.contains(&&**name));
        // Where a stray character comes before a level's bracket, its names are not found.
        let is_readable =
            || has(&["physics", "movement"]) || source.parse_ron::<IgnoredAny>().is_ok();
        if has(&["Level", "bounds", "objects", "replays", "name"]) && !has(&["Tries"]) {
            Self::Level
        } else if has(&["Tries", "tries"]) {
            Self::Tries
        } else if has(&["Art"]) || has(&["sheets", "skins", "sprites"]) && !has(&["version"]) {
            Self::Art
        } else if has(&["Rules", "layers", "classes", "values", "properties", "names", "tiles"])
            || names == ["version"]
        {
            Self::Rules
        } else if !names.is_empty() && !has(&["version"]) && is_readable() {
            Self::Tuning
        } else {
            Self::Level
        }
    }

    /// Whether a text has something that only a level has.
    #[cfg(feature = "editor")]
    pub fn shows_a_level(source: &Source) -> bool {
        source.top_level_names().iter().any(|it| ["Level", "bounds", "objects"].contains(&&**it))
    }

    pub const fn noun(self) -> &'static str {
        match self {
            Self::Level => "a level",
            Self::Tuning => "a tuning file",
            Self::Art => "an art file",
            Self::Rules => "a rules file",
            Self::Tries => "a file of tries",
        }
    }
}

/// What a RON file means.
#[derive(Debug, PartialEq)]
pub enum RonFile {
    Level(Box<Level>),
    Tuning(Box<Tuning>),
    Art(Kit),
    Rules(Rules),
    Tries(Tries),
}

impl RonFile {
    /// Reads a text as the sort of file that it is meant to be.
    pub fn read(source: &Source, tuning: TuningReader<'_>) -> Result<Self, LevelError> {
        let as_tuning = || source.read_tuning("").map(|it| Self::Tuning(it.into()));
        // Telling the sort takes a pass over the text, which a valid level is spared.
        source.read_with(tuning).map(|it| Self::Level(it.into())).or_else(|error| {
            match RonSort::of(source) {
                // `()` is a tuning file, with nothing to tell it by.
                RonSort::Level => as_tuning().map_err(|_| error),
                RonSort::Tuning => as_tuning(),
                RonSort::Art => source.read_kit().map(Self::Art),
                RonSort::Rules => Rules::read(source).map(Self::Rules),
                RonSort::Tries => Tries::read(source).map(Self::Tries),
            }
        })
    }

    pub const fn sort(&self) -> RonSort {
        match self {
            Self::Level(_) => RonSort::Level,
            Self::Tuning(_) => RonSort::Tuning,
            Self::Art(_) => RonSort::Art,
            Self::Rules(_) => RonSort::Rules,
            Self::Tries(_) => RonSort::Tries,
        }
    }
}

/// Reads a RON level, and says so if the text is another sort of file.
pub fn level(source: &Source, tuning: TuningReader<'_>) -> Result<Level, LevelError> {
    source.read_with(tuning).map_err(|error| match RonSort::of(source) {
        RonSort::Level => error,
        other => source.error_at(0, format!("this is {}, not a level", other.noun())),
    })
}
