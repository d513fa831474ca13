//! Saved games: the state of a run as text, which any later release reads.

mod fitting;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::hash::StableHasher;
use super::rules::walks;
use super::run::Run;
use super::state::State;
use super::world::World;
use crate::geometry::Vec2;
use crate::input::Action;
use crate::level::text::Source;
use crate::level::wire::inline;
use crate::level::{LevelError, Rises};

const VERSION: u32 = 1;

/// Why a saved game cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It is no saved game, or it has been cut short or changed. The text says how.
    #[error("the saved game is damaged: {0}")]
    Damaged(String),
    /// A later release wrote it, in this version of the format.
    #[error("the saved game has version {0}, and this Cholla reads up to {VERSION}")]
    Newer(u32),
    /// It was saved in another level, or before this one's objects changed.
    #[error("the game was saved in another level, or this one's objects have changed since")]
    OtherLevel,
}

#[derive(Deserialize)]
struct SavedGame {
    level: u64,
    check: u64,
    run: SavedProgress,
}

#[derive(Serialize, Deserialize)]
struct SavedProgress {
    state: State,
    queued: Vec<Queued>,
}

/// An action that waits for the next tick. A script could not hold all that a game may queue.
#[derive(Serialize, Deserialize)]
enum Queued {
    Tilt(Vec2),
    Place(Vec2),
    Kick(Vec2),
    Off(String),
    On(String),
    Respawn,
}

impl Queued {
    fn of(action: &Action) -> Self {
        match action {
            Action::Tilt(tilt) => Self::Tilt(*tilt),
            Action::Place(corner) => Self::Place(*corner),
            Action::Kick(velocity) => Self::Kick(*velocity),
            Action::Off(id) => Self::Off(id.to_string()),
            Action::On(id) => Self::On(id.to_string()),
            Action::Respawn => Self::Respawn,
        }
    }

    fn into_action(self) -> Action {
        match self {
            Self::Tilt(tilt) => Action::Tilt(tilt),
            Self::Place(corner) => Action::Place(corner),
            Self::Kick(velocity) => Action::Kick(velocity),
            Self::Off(id) => Action::Off(id.into()),
            Self::On(id) => Action::On(id.into()),
            Self::Respawn => Action::Respawn,
        }
    }
}

impl Run {
    /// The run as text, for a saved game. [`World::resume`] goes on from it.
    ///
    /// ```
    /// use cholla::{Buttons, Level, World};
    ///
    /// let world = World::new(Level::load("levels/first-steps.ron")?)?;
    /// let mut run = world.start();
    /// run.step(Buttons::JUMP);
    /// let saved: String = run.save();
    /// assert_eq!(world.resume(&saved)?.hash(), run.hash());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self) -> String {
        let queued = self.pending.iter().map(Queued::of).collect();
        let progress = SavedProgress { state: self.lasting_state().clone(), queued };
        sealed(&self.world, &inline(&progress))
    }
}

impl World {
    /// Goes on from what [`Run::save`] wrote, exactly as that run would have. It has no events or
    /// contacts until its next tick.
    ///
    /// The level's tuning, art and text may have changed since. Its objects must have the same
    /// order, ids, kinds, shapes, routes and wiring.
    ///
    /// # Errors
    /// If the text is damaged, newer than this library, or of another level.
    pub fn resume(&self, saved: impl AsRef<[u8]>) -> Result<Run, SaveError> {
        let damaged = |cause: &str| SaveError::Damaged(cause.to_owned());
        let unread = |error: LevelError| SaveError::Damaged(error.to_string());
        let source = Source::decode(saved.as_ref().to_vec(), None).map_err(unread)?;
        let version = source.outer_field("version").and_then(|it| it.parse().ok());
        if let Some(version) = version.filter(|version| *version > VERSION) {
            return Err(SaveError::Newer(version));
        }
        let SavedGame { level, check, run: SavedProgress { state, queued } } =
            source.parse_ron().map_err(unread)?;
        if source.outer_field("run").map(|run| checksum(level, run)) != Some(check) {
            return Err(damaged("it has been changed since it was written"));
        }
        if level != self.layout() {
            return Err(SaveError::OtherLevel);
        }
        let mut run = Run::resume(self.clone(), fitting::fitted(self, state).map_err(damaged)?);
        run.pending = queued.into_iter().map(Queued::into_action).collect();
        Ok(run)
    }

    /// A fingerprint of all that a state refers to. Saves hold it, so it must never change.
    fn layout(&self) -> u64 {
        let mut hasher = StableHasher::default();
        hasher.word(self.settings().physics.tick_rate.into());
        for (key, object) in self.entries() {
            let (logic, path) = (object.logic_or_default(), object.path_or_default());
            let rises_left = object.terrain_or_default().rises == Rises::Left;
            hasher.word(key.into()).text(&object.id).rect(object.rect);
            hasher.word(object.kind.code().into()).word(object.acting_kind().code().into());
            hasher.flags([walks(object), logic.sight.is_some(), rises_left, path.looped]);
            hasher.vector(object.velocity).number(path.speed).number(path.wait).number(path.phase);
            path.points.iter().for_each(|point| _ = hasher.vector(*point));
            hasher.text(&logic.signal).text(&logic.when).text(&logic.moves_when);
        }
        hasher.finish()
    }
}

fn sealed(world: &World, run: &str) -> String {
    let level = world.layout();
    let check = checksum(level, run);
    format!("SavedGame(version: {VERSION}, level: {level}, check: {check}, run: {run})\n")
}

/// Space does not count, so that a file survives another line ending or indent.
fn checksum(level: u64, run: &str) -> u64 {
    let mut hasher = StableHasher::default();
    run.split_whitespace().flat_map(str::bytes).for_each(|byte| _ = hasher.word(byte.into()));
    hasher.word(level).finish()
}

/// How a saved game holds buttons.
pub(super) mod as_bits {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::input::Buttons;

    pub fn serialize<S: Serializer>(buttons: &Buttons, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(buttons.bits())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Buttons, D::Error> {
        Buttons::from_bits(u32::deserialize(deserializer)?).ok_or(Error::custom("no such buttons"))
    }
}
