//! Recording a run as a replay, for the packages in `engines`.

use super::journal::Journal;
use super::{Run, UnknownObject, World};
use crate::geometry::{Fixed, Vec2};
use crate::input::{Action, Buttons, Script};
use crate::level::Replay;
use crate::limits;

/// What a run or a level could not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The level has no such replay.
    #[error("there is no replay `{name}`; the level has {}", listed(stored))]
    NoReplay {
        /// What was asked for.
        name: String,
        /// The names that there are.
        stored: Vec<String>,
    },
    /// An action names an object that the level does not have.
    #[error(transparent)]
    UnknownObject(#[from] UnknownObject),
    /// An action has a speed beyond a million or a place beyond ten million, as no replay can.
    #[error("`{0}` is out of range: a speed is at most a million, and a place ten million")]
    OutOfRange(Action),
    /// The snapshot is of another level, or of this one before a reload.
    #[error("the snapshot is of another level")]
    OtherLevel,
    /// No inputs lead from the level's start to this run, or they have outgrown a replay.
    #[error("the run has no recording: it began from a saved game or other tuning, or is too long")]
    NotRecorded,
    /// A recording was given an empty name.
    #[error("a replay needs a name")]
    Unnamed,
}

fn listed(names: &[String]) -> String {
    let names: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

/// Changes one run, and keeps its inputs. The default keeps none, as for a saved game.
#[derive(Clone, Default)]
pub struct RunRecorder {
    /// The inputs, unless they would not lead from the start to the run, or fit in a replay.
    journal: Option<Journal>,
}

impl RunRecorder {
    /// The greatest speed that a replay holds, in units/s.
    pub const FASTEST: Fixed = limits::SPEED;
    /// The farthest place that a replay holds, in units.
    pub const FARTHEST: Fixed = limits::COORDINATE;

    /// For a run at tick 0.
    pub fn from_start() -> Self {
        Self { journal: Some(Journal::default()) }
    }

    /// The place among `replays` of the one with that name, if `world` can play it.
    pub fn find_replay(world: &World, replays: &[Replay], name: &str) -> Result<usize, RunError> {
        let names = || replays.iter().map(|replay| &replay.name);
        let place = names().position(|it| it == name).ok_or_else(|| RunError::NoReplay {
            name: name.to_owned(),
            stored: names().cloned().collect(),
        })?;
        replays[place].inputs.actions().try_for_each(|(_, it)| world.knows_target_of(it))?;
        Ok(place)
    }

    /// The seed that a run began with, even if it has been saved since.
    pub fn seed_of(run: &Run) -> u64 {
        run.state.seed
    }

    /// [`Run::act`], for an action that a replay can hold.
    pub fn act(&mut self, run: &mut Run, action: Action) -> Result<(), RunError> {
        if !fits_a_replay(&action) {
            return Err(RunError::OutOfRange(action));
        }
        run.act(action.clone())?;
        if let Some(journal) = &mut self.journal {
            journal.act(action);
        }
        Ok(())
    }

    /// [`Run::step`].
    #[inline]
    pub fn step(&mut self, run: &mut Run, held: Buttons) {
        run.step(held);
        self.close_tick(run.tick(), held);
    }

    /// [`Run::step_script`].
    pub fn step_script(&mut self, run: &mut Run, script: &Script) {
        run.step_script(script);
        if let Some(journal) = &mut self.journal {
            script.actions_at(run.tick()).iter().for_each(|action| journal.act(action.clone()));
        }
        self.close_tick(run.tick(), script.buttons_at(run.tick()));
    }

    #[inline]
    fn close_tick(&mut self, tick: u64, held: Buttons) {
        self.journal.take_if(|journal| journal.is_full() || tick > limits::TICKS);
        self.journal.iter_mut().for_each(|journal| journal.hold(held));
    }

    /// Goes on with a run that has moved to another world, if the inputs lead to it there too.
    pub fn carry_over_to(&mut self, run: &Run) {
        self.journal.take_if(|journal| {
            let (script, mut again) = (journal.script(), run.world.start_with_seed(run.state.seed));
            (0..script.ticks()).for_each(|_| again.step_script(&script));
            again.hash() != run.hash()
        });
    }

    /// A level file for the editor, with all of the run as a replay of that name.
    pub fn recording(&self, run: &Run, name: &str) -> Result<String, RunError> {
        let journal = self.journal.as_ref().ok_or(RunError::NotRecorded)?;
        if name.is_empty() {
            return Err(RunError::Unnamed);
        }
        let mut replay = Replay::new(name, journal.script());
        (replay.seed, replay.expect) = (Some(run.state.seed), Some(run.status()));
        Ok(run.world.to_ron_with(replay))
    }
}

fn fits_a_replay(action: &Action) -> bool {
    let within = |it: &Vec2, most: Fixed| it.map(|part| part.within(most)) == *it;
    match action {
        Action::Tilt(speed) | Action::Kick(speed) => within(speed, RunRecorder::FASTEST),
        Action::Place(corner) => within(corner, RunRecorder::FARTHEST),
        Action::Off(_) | Action::On(_) | Action::Respawn => true,
    }
}
