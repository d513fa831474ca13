//! Playing the level by hand, inside the editor. What is played becomes a take.

use std::time::Duration;

use super::Playback;
use super::moment::Moment;
use crate::editor::Editor;
use crate::game::{Controls, Hands};
use crate::geometry::{Rect, Vec2};
use crate::input::{Action, Script};
use crate::level::{Replay, Status};
use crate::replay::Tripwires;
use crate::scene::{Picture, Role};

/// How much of the way just played is drawn, in seconds.
const TAIL: u64 = 3;

pub struct Driver {
    pub(super) take: Replay,
    /// How many ticks were there before the user took over.
    inherited: u64,
    hands: Hands,
    tripwires: Option<Tripwires>,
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
        if let Some(corner) = corner {
            script.act(Action::Place(corner));
        }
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
        // The run at the playhead has played these very inputs already.
        let moment =
            self.playback.results.moment.take().filter(|it| it.run.tick() == inputs.ticks());
        self.playback.invalidate();
        self.playback.results.moment = moment.map(|it| Moment::untraced(it.run));
        self.playback.driver = Some(Driver {
            inherited: inputs.ticks(),
            take: Replay { seed, ..Replay::new("", inputs) },
            hands: Hands::tilted(tilt),
            tripwires: None,
            centers: Vec::new(),
        });
        (self.playback.playing, self.notice) = (false, None);
    }

    /// Keeps what was played as a take.
    pub(in crate::editor) fn release_control(&mut self) {
        let Some(Driver { take, inherited, .. }) = self.playback.driver.take() else { return };
        self.playback.invalidate();
        if take.inputs.ticks() > inherited {
            self.add_played(take);
        }
    }

    /// Puts a run that was just played on the timeline, with the playhead at its end.
    pub fn add_played(&mut self, take: Replay) {
        self.playback.playhead = take.inputs.ticks();
        self.add_take("take", take);
        self.reveal_player();
    }

    /// After an edit, all that was played is run again in the changed level.
    pub(super) fn refresh_driven_run(&mut self) {
        if self.current_run().is_none() {
            let mut run = self.world().start_with_seed(self.seed());
            (0..self.script().ticks()).for_each(|_| run.step_script(self.script()));
            self.playback.playhead = run.tick();
            self.playback.results.moment = Some(Moment::untraced(run));
        }
    }

    pub(super) fn drive(&mut self, elapsed: Duration, controls: &Controls) {
        self.refresh_driven_run();
        let speed = self.speed();
        let breakpoints = &self.document.content().breakpoints;
        let Playback { driver: Some(driver), results, playhead, .. } = &mut self.playback else {
            return;
        };
        let Some(Moment { run, .. }) = &mut results.moment else { return };
        let tripwires = driver.tripwires.get_or_insert_with(|| Tripwires::after(breakpoints, run));
        for _ in 0..driver.hands.frame(run, controls, elapsed, speed) {
            driver.hands.tick(run, &mut driver.take.inputs, controls);
            driver.centers.extend(run.player_rect().map(Rect::center));
            *playhead = run.tick();
            if run.status() != Status::Running {
                return self.release_control();
            } else if tripwires.tripped(run) {
                self.release_control();
                return self.say("Paused by a breakpoint. Enter goes on");
            }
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
