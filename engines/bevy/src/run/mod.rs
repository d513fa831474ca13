//! A run that records itself.

mod reloading;

use std::fmt;
use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use cholla::{Action, Buttons, Replay, RunRecorder, Vec2, World};

use crate::{Clock, Controls, Level, Objects, RunError, View};

/// One play-through of a [`Level`], which records itself.
///
/// It reads as its [`cholla::Run`], for the score, the drawing, contacts, signals, sweeps, the hash
/// and saving. So `clone()` copies only that: [`Self::snapshot`] keeps the recording too.
///
/// Assign another run to it at any time, and the entities follow. Beside a
/// [`LevelRoot`](crate::LevelRoot), change the level by that one's handle: only runs of its asset
/// hot-reload, and a run of any other level is replaced when a new handle has loaded.
#[derive(Component)]
#[require(Clock, Controls, Objects, View, Transform)]
#[cfg_attr(feature = "visibility", require(bevy_camera::visibility::Visibility))]
pub struct Run {
    now: Snapshot,
    /// The same for as long as only the plugin steps it.
    history: History,
}

/// Tells a run from those that have replaced it, or that it has been stepped or restored to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct History {
    run: u64,
    leaps: u64,
}

/// A run as it was, to go back to.
#[derive(Clone)]
pub struct Snapshot {
    level: Level,
    run: cholla::Run,
    recorder: RunRecorder,
    /// The last one that the game gave, for a run that takes over after a reload.
    tilt: Option<Vec2>,
    /// The place of the stored replay that it plays.
    replay: Option<usize>,
    /// The actions for the next tick. Those of a saved game are not known.
    queued: Option<Vec<Action>>,
}

impl Run {
    fn new(now: Snapshot) -> Self {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        Self { now, history: History { run: RUNS.fetch_add(1, Ordering::Relaxed), leaps: 0 } }
    }

    pub(crate) fn start(level: &Level, seed: u64, replay: Option<usize>) -> Self {
        let (run, recorder) = (World::start_with_seed(level, seed), RunRecorder::from_start());
        let (level, queued) = (level.clone(), Some(Vec::new()));
        Self::new(Snapshot { level, run, recorder, tilt: None, replay, queued })
    }

    pub(crate) fn resume(level: &Level, run: cholla::Run) -> Self {
        let (level, recorder) = (level.clone(), RunRecorder::default());
        Self::new(Snapshot { level, run, recorder, tilt: None, replay: None, queued: None })
    }

    /// The level that it runs in.
    pub fn level(&self) -> &Level {
        &self.now.level
    }

    /// Queues an action for the start of the next tick.
    ///
    /// # Errors
    /// If it names an object that the level does not have, or is beyond what a replay can hold.
    pub fn act(&mut self, action: Action) -> Result<(), RunError> {
        let Snapshot { run, recorder, tilt, queued, .. } = &mut self.now;
        recorder.act(run, action.clone())?;
        if let Action::Tilt(given) = action {
            *tilt = Some(given);
        }
        if let Some(queued) = queued {
            queued.push(action);
        }
        Ok(())
    }

    /// Advances by one tick at once, as for a rollback. It writes no [`RunEvent`](crate::RunEvent),
    /// and the entities cut to the outcome. [`Clock::advance`] asks for a tick with all of that.
    pub fn step(&mut self, held: Buttons) {
        self.history.leaps += 1;
        self.step_holding(held);
    }

    /// The same for the next tick of its stored replay. Without one it does nothing, and says no.
    pub fn step_replay(&mut self) -> bool {
        let is_due = self.is_replay() && !self.has_played();
        if is_due {
            self.history.leaps += 1;
            self.step_as_stored();
        }
        is_due
    }

    /// Whether it plays a stored replay.
    pub fn is_replay(&self) -> bool {
        self.now.replay.is_some()
    }

    /// Whether it plays a stored replay, and that is over. It then ticks no more.
    pub fn has_played(&self) -> bool {
        self.stored().is_some_and(|replay| self.now.run.has_played(&replay.inputs))
    }

    /// The run as it is now, with its recording.
    pub fn snapshot(&self) -> Snapshot {
        self.now.clone()
    }

    /// Goes back to a snapshot, or forward.
    ///
    /// # Errors
    /// If that is of another level, or from before a reload.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RunError> {
        if !self.level().is(&snapshot.level) {
            return Err(RunError::OtherLevel);
        }
        self.now = snapshot.clone();
        self.history.leaps += 1;
        Ok(())
    }

    /// A level file for the editor, with all of this run as a replay of that name.
    ///
    /// # Errors
    /// If the name is empty, or the run began from a saved game, had its course changed by a
    /// reload, or has outgrown a replay.
    pub fn recording(&self, name: &str) -> Result<String, RunError> {
        self.now.recorder.recording(&self.now.run, name)
    }

    pub(crate) fn history(&self) -> History {
        self.history
    }

    pub(crate) fn has_queued(&self) -> bool {
        self.now.queued.as_ref().is_none_or(|queued| !queued.is_empty())
    }

    /// A tick of the plugin's. It gives the actions that acted, if they are known.
    pub(crate) fn take_turn(&mut self, held: Buttons) -> Option<Vec<Action>> {
        if self.is_replay() { self.step_as_stored() } else { self.step_holding(held) }
    }

    fn stored(&self) -> Option<&Replay> {
        self.level().replays().get(self.now.replay?)
    }

    fn step_holding(&mut self, held: Buttons) -> Option<Vec<Action>> {
        self.now.recorder.step(&mut self.now.run, held);
        self.now.queued.replace(Vec::new())
    }

    fn step_as_stored(&mut self) -> Option<Vec<Action>> {
        let Snapshot { level, run, recorder, replay, queued, .. } = &mut self.now;
        let script = &level.replays().get((*replay)?)?.inputs;
        recorder.step_script(run, script);
        let mut actions = queued.replace(Vec::new())?;
        actions.extend_from_slice(script.actions_at(run.tick()));
        Some(actions)
    }
}

impl Deref for Run {
    type Target = cholla::Run;

    fn deref(&self) -> &cholla::Run {
        &self.now.run
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.now.run.fmt(f)
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Snapshot").field(&self.run).finish()
    }
}
