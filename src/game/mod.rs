//! Playing a level as a game: screens, tries, the best score and reloading. No GUI here.

mod accelerometer;
mod campaign;
mod carrying_on;
mod controls;
mod gamepad;
mod handheld;
mod live_input;
mod logbook;
mod metronome;
mod onward;
mod picture;
mod recording;
mod reload;
pub mod scheme;
mod scores;
mod sparks;

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use campaign::Campaign;
pub use campaign::Standings;
pub use controls::Controls;
pub use gamepad::Gamepad;
pub use handheld::{Device, Fingers, Handheld};
pub use live_input::LiveInput;
pub use metronome::Metronome;
pub use recording::Recording;
pub use reload::Reloader;
pub use scores::Scores;
use sparks::{SPARK_LIFE, Spark};

use crate::formats::{PlayedLevel, Tries};
use crate::geometry::Vec2;
use crate::host::Host;
use crate::images::Images;
use crate::input::{Action, Buttons, Script};
use crate::level::{Replay, Status};
use crate::scene::ArtCache;
use crate::sim::{Run, World};

/// After a try ends, presses are ignored for this long, so that a late jump does not skip the score.
const END_GRACE: Duration = Duration::from_millis(350);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Start,
    Playing,
    Paused,
    GameOver,
    Won,
}

pub struct Playthrough {
    host: Host,
    screen: Screen,
    run: Run,
    /// The run one tick earlier. A frame is drawn between the two.
    previous: Run,
    /// All of this try's inputs. They are what a reload and a recording are made from.
    script: Script,
    seed: u64,
    input: LiveInput,
    /// What a reload would otherwise have taken from the score.
    carried_score: i64,
    since_end: Duration,
    /// `None` for a level that is no file, and so leads nowhere.
    campaign: Option<Campaign>,
    /// Where each try of the first level starts, if not where the level says.
    start_at: Option<Vec2>,
    scores: Scores,
    beat_best: bool,
    pub sparks: Vec<Spark>,
    art_cache: ArtCache,
    /// Where each try is written when it ends.
    recording: Option<Box<dyn recording::TrySink>>,
    /// The first level's latest tries that are over, oldest first. Of those with no input, at most one.
    tries: Vec<Replay>,
    /// The tries of every level that are over.
    logbook: Tries,
    /// What the logbook calls this level. It takes a pass over the objects.
    played_level: OnceCell<Arc<PlayedLevel>>,
    /// What went wrong with a file: the level, the scores or the recording.
    pub trouble: Option<String>,
}

impl Playthrough {
    pub fn new(host: &Host, world: &World, scores: Scores, start_at: Option<Vec2>) -> Self {
        let run = world.start();
        let mut game = Self {
            host: host.clone(),
            screen: Screen::Start,
            previous: run.clone(),
            run,
            script: Script::default(),
            seed: 0,
            input: LiveInput::default(),
            carried_score: 0,
            since_end: Duration::ZERO,
            campaign: None,
            start_at,
            scores,
            beat_best: false,
            sparks: Vec::new(),
            art_cache: ArtCache::new(Images::new(host.files(), None)),
            recording: None,
            tries: Vec::new(),
            logbook: Tries::default(),
            played_level: OnceCell::new(),
            trouble: None,
        };
        game.reset();
        game
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn score(&self) -> i64 {
        self.run.score() + self.carried_score
    }

    pub fn best(&self) -> i64 {
        self.scores.best()
    }

    /// Whether the try that just ended set the best score.
    pub fn beat_best(&self) -> bool {
        self.beat_best
    }

    fn reset(&mut self) {
        self.seed = self.host.fresh_seed();
        self.run = self.run.world().start_with_seed(self.seed);
        (self.script, self.input, self.carried_score) = Default::default();
        (self.since_end, self.beat_best) = (Duration::ZERO, false);
        self.sparks.clear();
        if let Some(corner) = self.starting_corner() {
            self.script.act(Action::Place(corner));
            self.hold(Buttons::NONE);
        }
        self.previous = self.run.clone();
    }

    fn starting_corner(&self) -> Option<Vec2> {
        self.start_at.filter(|_| self.is_in_first_level())
    }

    /// Writes each try to that file as it ends, unless the file holds something else of value.
    pub fn record(&mut self, recording: Recording) -> Result<(), String> {
        recording.with(&self.host, self.run.world(), self.replay())?;
        self.recording = Some(Box::new(recording));
        Ok(())
    }

    /// Starts a new try at once.
    pub fn retry(&mut self) {
        self.abandon();
        self.reset();
        self.screen = Screen::Playing;
    }

    /// Keeps the score and the recording of a try that is left before it ends.
    pub fn abandon(&mut self) {
        if self.is_in_a_try() {
            self.keep_result();
        }
    }

    /// What any key or click does while the game is not running.
    pub fn confirm(&mut self) {
        match self.screen {
            Screen::Start | Screen::Paused => self.screen = Screen::Playing,
            Screen::GameOver if self.since_end >= END_GRACE => self.retry(),
            Screen::Won if self.since_end >= END_GRACE => self.go_on(),
            _ => return,
        }
        self.input.ignore_until_released();
    }

    pub fn pause(&mut self) {
        if self.screen == Screen::Playing {
            self.screen = Screen::Paused;
        }
    }

    /// Whether the picture changes without any input.
    pub fn is_animating(&self) -> bool {
        let is_over = matches!(self.screen, Screen::GameOver | Screen::Won);
        self.screen == Screen::Playing
            || (is_over && (!self.sparks.is_empty() || self.since_end < END_GRACE))
    }

    /// Lets that much real time pass.
    pub fn advance(&mut self, elapsed: Duration, controls: &Controls) {
        if self.screen == Screen::Paused {
            return;
        }
        self.sparks.iter_mut().for_each(|spark| spark.age += elapsed);
        self.sparks.retain(|spark| spark.age < SPARK_LIFE);
        if self.screen != Screen::Playing {
            self.since_end += elapsed;
            return;
        }
        let ticks = self.input.frame(&self.run, controls, elapsed, 1.0);
        for remaining in (0..ticks).rev() {
            if remaining == 0 {
                self.previous = self.run.clone();
            }
            let was_dead = self.run.status() == Status::Dead;
            if was_dead {
                self.respawn_when_due();
            }
            self.input.tick(&mut self.run, &mut self.script, controls);
            self.sparks.extend(sparks::of_last_tick(&self.run));
            match self.run.status() {
                // A respawn is a cut, not a glide.
                Status::Running if was_dead => self.previous = self.run.clone(),
                Status::Running => {}
                Status::Dead if was_dead || self.respawns() => {}
                Status::Dead | Status::Won => return self.finish(),
            }
        }
    }

    fn hold(&mut self, held: Buttons) {
        self.script.hold(held, 1);
        self.run.step_script(&self.script);
    }

    fn finish(&mut self) {
        self.screen = if self.run.status() == Status::Won { Screen::Won } else { Screen::GameOver };
        (self.previous, self.since_end) = (self.run.clone(), Duration::ZERO);
        self.keep_result();
    }

    fn keep_result(&mut self) {
        self.beat_best = self.score() > self.scores.best();
        let scored = self.scores.offer(&self.host, self.score());
        let replay = self.replay();
        let recorded =
            self.recording.as_mut().map(|it| it.save(&self.host, self.run.world(), replay));
        self.trouble = scored.err().or(recorded.and_then(Result::err)).or(self.trouble.take());
        self.note_try();
        if !self.is_in_first_level() {
            return;
        }
        self.tries.retain(|it| recording::has_input(&it.inputs));
        if self.tries.is_empty() || recording::has_input(&self.script) {
            self.tries.push(self.replay());
        }
        self.tries.drain(..self.tries.len().saturating_sub(recording::MOST_TRIES));
    }

    /// Ends the game, and gives the first level's tries in which somebody played, or else the last one.
    pub fn into_tries(mut self) -> Vec<Replay> {
        self.abandon();
        self.tries
    }

    /// This try so far, as a replay that expects what happened.
    pub fn replay(&self) -> Replay {
        let mut replay = Replay::new(recording::NAME, self.script.clone());
        (replay.expect, replay.seed) = (Some(self.run.status()), Some(self.seed));
        replay
    }
}

#[cfg(test)]
mod tests;
