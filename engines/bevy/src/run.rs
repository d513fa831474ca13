//! A run that records itself.

use std::fmt;
use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use cholla::{Action, Buttons, Replay, Status, Vec2, World};

use crate::journal::Journal;
use crate::{Clock, Controls, Level, Objects, Reload, RunError, View};

/// The limits of a replay: for speeds in units/s, for places in units, and for its ticks.
const FASTEST: f64 = 1e6;
const FARTHEST: f64 = 1e7;
const MOST_TICKS: u64 = 100_000_000;

/// One play-through of a [`Level`], which records itself.
///
/// It reads as its [`cholla::Run`], for the score, the drawing, contacts, signals, sweeps, the hash
/// and saving. Assign another run to it at any time, and the entities follow.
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
    seed: u64,
    /// The inputs, unless they would not lead here from the start.
    journal: Option<Journal>,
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
        let (run, journal) = (World::start_with_seed(level, seed), Some(Journal::default()));
        let queued = Some(Vec::new());
        Self::new(Snapshot { level: level.clone(), run, seed, journal, replay, queued })
    }

    pub(crate) fn resume(level: &Level, run: cholla::Run) -> Self {
        let (level, seed) = (level.clone(), level.settings().seed);
        Self::new(Snapshot { level, run, seed, journal: None, replay: None, queued: None })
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
        if !is_in_range(&action) {
            return Err(RunError::OutOfRange(action));
        }
        self.now.run.act(action.clone())?;
        self.note(action);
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
        let journal = self.now.journal.as_ref().ok_or(RunError::NotRecorded)?;
        if name.is_empty() {
            return Err(RunError::Unnamed);
        }
        let mut replay = Replay::new(name, journal.script());
        (replay.seed, replay.expect) = (Some(self.now.seed), Some(self.status()));
        Ok(self.level().to_ron_with(replay))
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

    fn note(&mut self, action: Action) {
        self.now.journal.iter_mut().for_each(|journal| journal.act(action.clone()));
        self.now.queued.iter_mut().for_each(|queued| queued.push(action.clone()));
    }

    fn close_tick(&mut self, held: Buttons) -> Option<Vec<Action>> {
        self.now.journal.iter_mut().for_each(|journal| journal.hold(held));
        self.now.journal.take_if(|journal| journal.is_full() || self.now.run.tick() > MOST_TICKS);
        self.now.queued.replace(Vec::new())
    }

    fn step_holding(&mut self, held: Buttons) -> Option<Vec<Action>> {
        self.now.run.step(held);
        self.close_tick(held)
    }

    fn step_as_stored(&mut self) -> Option<Vec<Action>> {
        let (level, tick) = (self.level().clone(), self.tick() + 1);
        let script = &level.replays().get(self.now.replay?)?.inputs;
        self.now.run.step_script(script);
        script.actions_at(tick).iter().for_each(|action| self.note(action.clone()));
        self.close_tick(script.buttons_at(tick))
    }

    /// Goes on in a level that has been loaded again.
    pub(crate) fn move_to(&mut self, level: &Level) -> Reload {
        if let Some(replay) = self.stored() {
            *self = level.start_replay(&replay.name).unwrap_or_else(|_| level.start());
        } else if let Ok(run) = World::resume(level, self.save()) {
            let Snapshot { seed, journal, queued, .. } = self.snapshot();
            let journal = journal.filter(|journal| leads_to(journal, seed, &run));
            let level = level.clone();
            *self = Self::new(Snapshot { level, run, seed, journal, replay: None, queued });
            return Reload::CarriedOn;
        } else {
            self.restart_in(level);
        }
        Reload::Restarted
    }

    fn restart_in(&mut self, level: &Level) {
        let is_in_play = self.status() == Status::Running && self.tick() > 0;
        let pose = self.player().filter(|_| is_in_play).map(|it| (it.rect.corner(), it.velocity));
        let has_own_seed = self.now.seed != self.level().settings().seed;
        *self = if has_own_seed { level.start_with_seed(self.now.seed) } else { level.start() };
        if let Some((corner, velocity)) = pose {
            // A player who is out of range is left at the start.
            _ = self.act(Action::Place(corner));
            _ = self.act(Action::Kick(velocity));
        }
    }
}

fn is_in_range(action: &Action) -> bool {
    let within = |it: &Vec2, most: f64| it.x.to_f64().abs().max(it.y.to_f64().abs()) <= most;
    match action {
        Action::Tilt(speed) | Action::Kick(speed) => within(speed, FASTEST),
        Action::Place(corner) => within(corner, FARTHEST),
        _ => true,
    }
}

fn leads_to(journal: &Journal, seed: u64, run: &cholla::Run) -> bool {
    let (script, mut again) = (journal.script(), run.world().start_with_seed(seed));
    (0..script.ticks()).for_each(|_| again.step_script(&script));
    again.hash() == run.hash()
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
