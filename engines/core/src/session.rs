//! Starting a run, changing it, and keeping it.

use std::sync::Arc;

use cholla::{Action, Buttons, Replay, Run, ScreenRotation};

use crate::journal::Journal;
use crate::records::Vec2;
use crate::{Act, Error, ErrorCode, Result, Stage};

/// The limits of a replay: for speeds in units/s, for places in units, and for its ticks.
const FASTEST: f64 = 1e6;
const FARTHEST: f64 = 1e7;
const MOST_TICKS: u64 = 100_000_000;

/// One play-through of a [`Stage`], which records itself. A clone is a snapshot.
#[derive(Clone)]
pub struct Session {
    pub(crate) stage: Arc<Stage>,
    pub(crate) run: Run,
    /// The seed and the inputs, unless it began from a saved game or they have outgrown a replay.
    recording: Option<(u64, Journal)>,
    /// The place of the stored replay that it plays.
    replay: Option<usize>,
}

impl Session {
    /// A run at tick 0, with that seed or the level's own.
    pub fn start(stage: Arc<Stage>, seed: Option<u64>) -> Self {
        let seed = seed.unwrap_or(stage.world.settings().seed);
        let (run, recording) =
            (stage.world.start_with_seed(seed), Some((seed, Journal::default())));
        Self { stage, run, recording, replay: None }
    }

    /// A run at tick 0 of a stored replay, for [`Self::step_replay`] to play.
    pub fn start_replay(stage: Arc<Stage>, name: &str) -> Result<Self> {
        let Some(place) = stage.replays.iter().position(|replay| replay.name == name) else {
            let names: Vec<_> = stage.replays.iter().map(|it| format!("`{}`", it.name)).collect();
            let stored = if names.is_empty() { "none".into() } else { names.join(", ") };
            let cause = format!("there is no replay `{name}`; the level has {stored}");
            return Err(Error::new(ErrorCode::NotFound, cause));
        };
        let Replay { seed, ref inputs, .. } = stage.replays[place];
        // Acting is how a run tells that an action names no object.
        let mut trial = stage.world.start();
        let mut actions = (1..=inputs.ticks()).flat_map(|tick| inputs.actions_at(tick));
        actions.try_for_each(|action| trial.act(action.clone()))?;
        Ok(Self { replay: Some(place), ..Self::start(stage, seed) })
    }

    /// Goes on from what [`Self::save`] wrote, in any language.
    pub fn resume(stage: Arc<Stage>, saved: &[u8]) -> Result<Self> {
        Ok(Self { run: stage.world.resume(saved)?, stage, recording: None, replay: None })
    }

    /// The level that it runs in.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    /// Advances by one tick, with those bits of [`Button`](crate::Button) held.
    pub fn step(&mut self, buttons: u32) -> Result<()> {
        let held = Buttons::from_bits(buttons);
        let held =
            held.ok_or_else(|| Error::argument(format!("{buttons} is no set of buttons")))?;
        self.run.step(held);
        self.recording.take_if(|(_, journal)| journal.is_full() || self.run.tick() > MOST_TICKS);
        self.recording.iter_mut().for_each(|(_, journal)| journal.hold(held));
        Ok(())
    }

    /// Plays the next tick of its stored replay. Once that is over it does nothing, and says no.
    pub fn step_replay(&mut self) -> Result<bool> {
        let place = self.replay.ok_or_else(|| Error::argument("the run is of no stored replay"))?;
        let (script, tick) = (&self.stage.replays[place].inputs, self.run.tick() + 1);
        if self.run.has_played(script) {
            return Ok(false);
        }
        self.run.step_script(script);
        if let Some((_, journal)) = &mut self.recording {
            script.actions_at(tick).iter().for_each(|action| journal.act(action.clone()));
            journal.hold(script.buttons_at(tick));
        }
        Ok(true)
    }

    /// Queues an action for the start of the next tick.
    pub fn act(&mut self, act: Act<'_>) -> Result<()> {
        let action = match act {
            Act::Tilt(tilt) => Action::Tilt(tilt.within(FASTEST)?),
            Act::Place(corner) => Action::Place(corner.within(FARTHEST)?),
            Act::Kick(velocity) => Action::Kick(velocity.within(FASTEST)?),
            Act::Off(id) => Action::Off(id.into()),
            Act::On(id) => Action::On(id.into()),
            Act::Respawn => Action::Respawn,
        };
        self.run.act(action.clone())?;
        if let Some((_, journal)) = &mut self.recording {
            journal.act(action);
        }
        Ok(())
    }

    pub(crate) fn restore(&mut self, snapshot: Self) -> Result<()> {
        if !Arc::ptr_eq(&self.stage, &snapshot.stage) {
            return Err(Error::argument("the snapshot is of another level"));
        }
        *self = snapshot;
        Ok(())
    }

    /// The run as text, for a saved game.
    pub fn save(&self) -> String {
        self.run.save()
    }

    /// A level file for the editor, with all of this run as a replay of that name.
    pub fn recording(&self, name: &str) -> Result<String> {
        let cause = "the run has no recording: it began from a saved game, or is too long";
        let (seed, journal) =
            self.recording.as_ref().ok_or_else(|| Error::new(ErrorCode::NotRecorded, cause))?;
        if name.is_empty() {
            return Err(Error::argument("a replay needs a name"));
        }
        let mut replay = Replay::new(name, journal.script());
        (replay.seed, replay.expect) = (Some(*seed), Some(self.run.status()));
        Ok(self.stage.world.to_ron_with(replay))
    }
}

/// The tilt for a reading of Android's accelerometer, given its reading in the neutral pose. Both
/// are as the sensor reports them, and the screen is turned by 0, 90, 180 or 270 degrees.
pub fn accelerometer_tilt(reading: Vec2, neutral: Vec2, degrees: i32) -> Result<Vec2> {
    let rotation = match degrees {
        0 => ScreenRotation::Deg0,
        90 => ScreenRotation::Deg90,
        180 => ScreenRotation::Deg180,
        270 => ScreenRotation::Deg270,
        _ => return Err(Error::argument(format!("{degrees} is not 0, 90, 180 or 270 degrees"))),
    };
    let (reading, neutral) = (reading.exact()?.to_f32(), neutral.exact()?.to_f32());
    match Action::from_android_accelerometer_rotated(reading, neutral, rotation) {
        Action::Tilt(tilt) => Ok(tilt.into()),
        _ => Err(Error::new(ErrorCode::Internal, "the accelerometer gave no tilt")),
    }
}
