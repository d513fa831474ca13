//! Playing the level by hand, inside the editor. What is played becomes a take.

use std::time::Duration;

use crate::editor::Editor;
use crate::game::{Clock, Controls, Latch};
use crate::geometry::{Rect, Vec2};
use crate::input::{Action, Script};
use crate::level::{Replay, Status};
use crate::scene::{Picture, Role};
use crate::sim::Run;

/// How much of the way just played is drawn, in seconds.
const TAIL: u64 = 3;

pub struct Driver {
    pub(super) take: Replay,
    /// How many ticks were there before the user took over.
    inherited: u64,
    tilt: Vec2,
    clock: Clock,
    latch: Latch,
    centers: Vec<Vec2>,
}

impl Editor {
    pub fn is_driving(&self) -> bool {
        self.playback.driver.is_some()
    }

    /// Plays on from the playhead, or from the start if the run has ended there.
    pub(in crate::editor) fn take_control(&mut self) {
        let is_running = self.current_run().is_some_and(|run| run.status() == Status::Running);
        self.start_driving(self.script().resized(if is_running { self.playhead() } else { 0 }));
    }

    /// Plays from the level's start, or with the player put at that corner.
    pub(in crate::editor) fn take_control_afresh(&mut self, corner: Option<Vec2>) {
        let mut script = Script::default();
        corner.into_iter().for_each(|corner| script.act(Action::Place(corner)));
        self.start_driving(script);
    }

    /// Where the player's corner would be, were it put at the pointer.
    pub(in crate::editor) fn corner_at_pointer(&self) -> Option<Vec2> {
        let size = self.world().at(self.world().player()?).rect.size();
        let corner = self.pointer - size.map(|side| side / 2);
        Some(corner.map(|it| crate::Fixed::whole(it.round()).within(crate::limits::COORDINATE)))
    }

    fn start_driving(&mut self, inputs: Script) {
        self.release_control();
        let seed = self.take(self.shown_take()).and_then(|take| take.seed);
        let tilt = super::tilt_steps(&inputs).last().map_or(Vec2::ZERO, |(_, tilt)| tilt);
        self.playback.driver = Some(Driver {
            inherited: inputs.ticks(),
            take: Replay { seed, ..Replay::new("", inputs) },
            tilt,
            clock: Clock::default(),
            latch: Latch::default(),
            centers: Vec::new(),
        });
        (self.playback.playing, self.notice) = (false, None);
        self.playback.invalidate();
    }

    /// Keeps what was played as a take.
    pub(in crate::editor) fn release_control(&mut self) {
        let Some(Driver { take, inherited, .. }) = self.playback.driver.take() else { return };
        self.playback.invalidate();
        if take.inputs.ticks() > inherited {
            self.add_take(take);
        }
    }

    /// Puts a run that was just played on the timeline, with the playhead at its end.
    pub fn add_take(&mut self, take: Replay) {
        if take.inputs.ticks() > 0 {
            // A slider may be half way through a drag. It keeps what it has done.
            self.commit("Tune");
            (self.playback.playhead, self.playback.length, self.playback.looped) =
                (take.inputs.ticks(), None, None);
            self.preview_new_take(
                Replay { name: self.free_take_name("take"), expect: None, ..take },
                false,
            );
            self.commit("Record a take");
        }
    }

    /// After an edit, all that was played is run again in the changed level.
    pub(super) fn refresh_driven_run(&mut self) {
        if self.current_run().is_none() {
            let mut run = self.world().start_with_seed(self.seed());
            (0..self.script().ticks()).for_each(|_| run.step_script(self.script()));
            (self.playback.playhead, self.playback.results.run) = (run.tick(), Some(run));
        }
    }

    pub(super) fn drive(&mut self, elapsed: Duration, controls: &Controls) {
        self.refresh_driven_run();
        let pace = self.tick_rate() as f64 * self.speed();
        let (Some(driver), Some(run)) = (&mut self.playback.driver, &mut self.playback.results.run)
        else {
            return;
        };
        driver.latch.observe(controls.buttons(run.world()));
        let mut ended = false;
        for _ in 0..driver.clock.ticks_due(elapsed, pace) {
            driver.tick(run, controls);
            ended = run.status() != Status::Running
                || self.playback.breakpoints.iter().any(|it| it.holds(run));
            if ended {
                break;
            }
        }
        self.playback.playhead = run.tick();
        if ended {
            self.release_control();
        }
    }

    pub(in crate::editor) fn draw_driven_trail(&self, picture: &mut Picture) {
        let Some(driver) = &self.playback.driver else { return };
        let tail = &driver.centers
            [driver.centers.len().saturating_sub((TAIL * self.tick_rate()) as usize)..];
        let half_way_round = self.settings().bounds.w / 2;
        for stretch in tail.chunk_by(|a, b| (a.x - b.x).abs() < half_way_round) {
            let mut points: Vec<_> =
                stretch.iter().map(|at| picture.view.screen_from_world(*at)).collect();
            points.dedup_by(|a, b| a.distance(*b) < 2.0);
            picture.line(points, 2.0, Role::Past.faded(0.6));
        }
    }
}

impl Driver {
    fn tick(&mut self, run: &mut Run, controls: &Controls) {
        let (script, tilt) = (&mut self.take.inputs, controls.tilt(run));
        if std::mem::replace(&mut self.tilt, tilt) != tilt {
            script.act(Action::Tilt(tilt));
        }
        script.hold(self.latch.take(), 1);
        run.step_script(script);
        self.centers.extend(run.player_rect().map(Rect::center));
    }
}
