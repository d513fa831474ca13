//! Starting a run, changing it, and keeping it.

use std::sync::Arc;

use cholla::{Action, Buttons, Run, RunError, RunRecorder, ScreenRotation};

use crate::records::Vec2;
use crate::{Act, Error, ErrorCode, Result, Stage};

/// One play-through of a [`Stage`], which records itself. A clone is a snapshot.
#[derive(Clone)]
pub struct Session {
    pub(crate) stage: Arc<Stage>,
    pub(crate) run: Run,
    recorder: RunRecorder,
    /// The place of the stored replay that it plays.
    replay: Option<usize>,
}

impl Session {
    /// A run at tick 0, with that seed or the level's own.
    pub fn start(stage: Arc<Stage>, seed: Option<u64>) -> Self {
        let seed = seed.unwrap_or(stage.world.settings().seed);
        let run = stage.world.start_with_seed(seed);
        Self { stage, run, recorder: RunRecorder::from_start(), replay: None }
    }

    /// A run at tick 0 of a stored replay, for [`Self::step_replay`] to play.
    pub fn start_replay(stage: Arc<Stage>, name: &str) -> Result<Self> {
        let place = RunRecorder::find_replay(&stage.world, &stage.replays, name)?;
        let seed = stage.replays[place].seed;
        Ok(Self { replay: Some(place), ..Self::start(stage, seed) })
    }

    /// Goes on from what [`Self::save`] wrote, in any language.
    pub fn resume(stage: Arc<Stage>, saved: &[u8]) -> Result<Self> {
        let run = stage.world.resume(saved)?;
        Ok(Self { stage, run, recorder: RunRecorder::default(), replay: None })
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
        self.recorder.step(&mut self.run, held);
        Ok(())
    }

    /// Plays the next tick of its stored replay. Once that is over it does nothing, and says no.
    pub fn step_replay(&mut self) -> Result<bool> {
        let place = self.replay.ok_or_else(|| Error::argument("the run is of no stored replay"))?;
        let script = &self.stage.replays[place].inputs;
        if self.run.has_played(script) {
            return Ok(false);
        }
        self.recorder.step_script(&mut self.run, script);
        Ok(true)
    }

    /// Queues an action for the start of the next tick.
    pub fn act(&mut self, act: Act<'_>) -> Result<()> {
        let (fastest, farthest) = (RunRecorder::FASTEST.to_f64(), RunRecorder::FARTHEST.to_f64());
        let action = match act {
            Act::Tilt(tilt) => Action::Tilt(tilt.within(fastest)?),
            Act::Place(corner) => Action::Place(corner.within(farthest)?),
            Act::Kick(velocity) => Action::Kick(velocity.within(fastest)?),
            Act::Off(id) => Action::Off(id.into()),
            Act::On(id) => Action::On(id.into()),
            Act::Respawn => Action::Respawn,
        };
        Ok(self.recorder.act(&mut self.run, action)?)
    }

    pub(crate) fn restore(&mut self, snapshot: Self) -> Result<()> {
        if !Arc::ptr_eq(&self.stage, &snapshot.stage) {
            return Err(RunError::OtherLevel.into());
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
        Ok(self.recorder.recording(&self.run, name)?)
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        let code = match error {
            RunError::UnknownObject(unknown) => return unknown.into(),
            RunError::NoReplay { .. } => ErrorCode::NotFound,
            RunError::NotRecorded => ErrorCode::NotRecorded,
            _ => return Self::argument(error.to_string()),
        };
        Self::new(code, error.to_string())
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
