//! The file in which a tester hands in their tries. `docs/sharing.md` describes it.

mod played;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use played::PlayedLevel;
use serde::{Deserialize, Serialize};

use crate::input::Script;
use crate::level::schema::whole;
use crate::level::text::{Source, inline, standard_layout};
use crate::level::validate::{Invalid, PlaceStep};
use crate::level::wire::{Seed, check_version_up_to};
use crate::level::{LevelError, Status};
use crate::limits::{self, Grouped, counted};

const VERSION: u32 = 1;

/// One go at a level, from its start to a win, a last death, or wherever the tester left it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Try {
    pub seed: u64,
    pub outcome: Status,
    pub inputs: Script,
    pub level: Arc<PlayedLevel>,
}

/// The tries of one game, the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tries(pub Vec<Try>);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tries", deny_unknown_fields)]
struct TriesFile {
    #[serde(deserialize_with = "whole")]
    version: i64,
    levels: Vec<PlayedLevel>,
    tries: Vec<TryEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Try", deny_unknown_fields)]
struct TryEntry {
    /// Its place among the levels, from 0.
    #[serde(deserialize_with = "whole")]
    level: i64,
    seed: Seed,
    outcome: Status,
    inputs: String,
}

impl Tries {
    pub fn read(source: &Source) -> Result<Self, LevelError> {
        let file = source.parse_ron::<TriesFile>();
        let tries = file.and_then(|it| it.into_tries().map_err(|invalid| source.locate(invalid)));
        tries.map_err(|error| source.version_error(VERSION).unwrap_or(error))
    }

    pub fn to_ron(&self) -> String {
        let mut levels = Vec::new();
        let entry = |it: &Try| {
            let level = levels.iter().position(|known| *known == *it.level).unwrap_or_else(|| {
                levels.push(PlayedLevel::clone(&it.level));
                levels.len() - 1
            });
            let (seed, inputs) = (Seed(it.seed), it.inputs.to_string());
            TryEntry { level: level as i64, seed, outcome: it.outcome, inputs }
        };
        let tries = self.0.iter().map(entry).collect();
        standard_layout(&inline(&TriesFile { version: VERSION.into(), levels, tries }), "Tries")
    }
}

impl Try {
    /// How many of them each level has: "3 tries of `a.ron`, 1 try of `b.ron`".
    pub fn tally<'a>(tries: impl IntoIterator<Item = &'a Self>) -> String {
        const MOST_NAMED: usize = 6;
        let mut counts = BTreeMap::new();
        for it in tries {
            *counts.entry(it.level.title()).or_default() += 1;
        }
        let part =
            |(title, count): (&&str, &usize)| format!("{} of `{title}`", counted(*count, "try"));
        let mut parts: Vec<_> = counts.iter().take(MOST_NAMED).map(part).collect();
        match counts.len() {
            0 => parts.push("no tries".into()),
            1..=MOST_NAMED => {}
            all => parts.push(format!("and those of {}", counted(all - MOST_NAMED, "other level"))),
        }
        parts.join(", ")
    }
}

impl TriesFile {
    fn into_tries(self) -> Result<Tries, Invalid> {
        check_version_up_to(VERSION, self.version)?;
        if self.tries.len() > limits::TRIES {
            let cause = format!("a file holds at most {} tries", Grouped(limits::TRIES));
            return Err(Invalid::new("tries", cause));
        }
        let levels: Vec<_> = self.levels.into_iter().map(Arc::new).collect();
        let tries = self.tries.into_iter().enumerate().map(|(index, entry)| {
            let located =
                |bad: Invalid| bad.inside(PlaceStep::Item(index)).inside(PlaceStep::Field("tries"));
            entry.into_try(&levels).map_err(located)
        });
        tries.collect::<Result<_, _>>().map(Tries)
    }
}

impl TryEntry {
    fn into_try(self, levels: &[Arc<PlayedLevel>]) -> Result<Try, Invalid> {
        let level =
            usize::try_from(self.level).ok().and_then(|it| levels.get(it)).ok_or_else(|| {
                let known = counted(levels.len(), "level");
                let cause =
                    format!("there is no level {}; the file has {known}, from 0", self.level);
                Invalid::new("level", cause)
            })?;
        let inputs = self.inputs.parse::<Script>();
        let inputs = inputs.map_err(|error| Invalid::new("inputs", error.to_string()))?;
        Ok(Try { seed: self.seed.0, outcome: self.outcome, inputs, level: Arc::clone(level) })
    }
}
