//! Playing the level by hand, inside the editor. What is played becomes a take.

use std::time::Duration;

use super::{Playback, PlaybackMut, SPEEDS, tilt_steps};
use crate::editor::document::Document;
use crate::explain::TickStory;
use crate::frames::{Focus, Frame, FrameSource, Timeline};
use crate::game::{Controls, LiveInput};
use crate::geometry::{Rect, Vec2};
use crate::input::{Action, Script};
use crate::level::{Replay, Status};
use crate::replay::{Rerun, Tripwires, capture};
use crate::sim::Run;

pub struct Driver {
    pub(super) take: Replay,
    /// How many ticks were there before the user took over.
    inherited: u64,
    input: LiveInput,
    tripwires: Option<Tripwires>,
    pub(super) centers: Vec<Vec2>,
    /// With the document's revision that it is a run of.
    live: Option<(u64, LiveRun)>,
}

/// A run that has no future yet, and so no timeline.
struct LiveRun(Run);

impl FrameSource for LiveRun {
    fn timeline(&self) -> Option<&Timeline> {
        None
    }

    fn tick(&self) -> Option<u64> {
        Some(self.0.tick())
    }

    fn frame(&self, focus: &Focus) -> Option<Frame> {
        Some(capture(&self.0, focus))
    }

    fn explanation(&self) -> Option<&TickStory> {
        None
    }
}

impl Driver {
    pub(super) fn source(&self, document: &Document) -> Option<&dyn FrameSource> {
        let (revision, live) = self.live.as_ref()?;
        (*revision == document.revisions().runs).then_some(live)
    }

    pub(super) fn release_world(&mut self) {
        self.live = None;
    }
}

fn has_died_past_a_checkpoint(run: &Run) -> bool {
    run.status() == Status::Dead && run.state().logic.as_ref().is_some_and(|it| it.saved.is_some())
}

impl PlaybackMut<'_> {
    fn run_at_playhead(&self) -> Option<&Run> {
        self.showing().rerun().and_then(Rerun::run)
    }

    pub(super) fn take_control(&mut self) {
        self.refresh(Duration::ZERO);
        if self.run_at_playhead().is_some_and(has_died_past_a_checkpoint) {
            return self.respawn();
        }
        let is_running = self.run_at_playhead().is_some_and(|run| run.status() == Status::Running);
        self.drive_on_from(if is_running { self.playback.playhead } else { 0 });
    }

    pub(super) fn respawn(&mut self) {
        if self.playback.driver.is_none() {
            self.refresh(Duration::ZERO);
            self.drive_on_from(self.playback.playhead);
        }
        let Some(Driver { take, centers, .. }) = &mut self.playback.driver else { return };
        if !take.inputs.actions_at(take.inputs.ticks() + 1).contains(&Action::Respawn) {
            take.inputs.act(Action::Respawn);
        }
        centers.clear();
    }

    fn drive_on_from(&mut self, tick: u64) {
        let inputs = self.showing().script().resized(tick);
        // That run has played these very inputs already.
        let run = self.run_at_playhead().filter(|run| run.tick() == inputs.ticks()).cloned();
        self.start_driving(inputs, run);
    }

    pub(super) fn take_control_afresh(&mut self, corner: Option<Vec2>) {
        let mut script = Script::default();
        if let Some(corner) = corner {
            script.act(Action::Place(corner));
        }
        self.start_driving(script, None);
    }

    fn start_driving(&mut self, inputs: Script, run: Option<Run>) {
        let seed = self.document.take(self.showing().shown_take()).and_then(|take| take.seed);
        let tilt = tilt_steps(&inputs)
            .last()
            .filter(|_| self.document.settings().game.tilts)
            .map_or(Vec2::ZERO, |(_, tilt)| tilt);
        self.playback.driver = Some(Driver {
            inherited: inputs.ticks(),
            take: Replay { seed, ..Replay::new("", inputs) },
            input: LiveInput::tilted(tilt),
            tripwires: None,
            centers: Vec::new(),
            live: run.map(|run| (self.document.revisions().runs, LiveRun(run))),
        });
        (self.playback.rerun, self.playback.is_playing) = (None, false);
        self.playback.sources += 1;
        self.outbox.hush();
    }

    pub(super) fn give_control_back(&mut self) {
        let Some(Driver { take, inherited, .. }) = self.playback.driver.take() else { return };
        if take.inputs.ticks() > inherited {
            self.add_played(take);
        }
    }

    /// After an edit, all that was played is run again in the changed level.
    pub(super) fn refresh_driven_run(&mut self) {
        let seed = self.showing().seed();
        let Playback { driver: Some(driver), playhead, sources, .. } = &mut *self.playback else {
            return;
        };
        if driver.source(self.document).is_none() {
            let (mut run, script) =
                (self.document.world().start_with_seed(seed), &driver.take.inputs);
            (0..script.ticks()).for_each(|_| run.step_script(script));
            (*playhead, *sources) = (run.tick(), *sources + 1);
            driver.live = Some((self.document.revisions().runs, LiveRun(run)));
        }
    }

    pub(super) fn drive(&mut self, elapsed: Duration, controls: &Controls) {
        self.refresh_driven_run();
        let (speed, breakpoints) =
            (SPEEDS[self.playback.speed_index()], self.document.breakpoints());
        let Playback { driver: Some(driver), playhead, .. } = &mut *self.playback else { return };
        let Some((_, LiveRun(run))) = &mut driver.live else { return };
        let tripwires = driver.tripwires.get_or_insert_with(|| Tripwires::after(breakpoints, run));
        for _ in 0..driver.input.frame(run, controls, elapsed, speed) {
            driver.input.tick(run, &mut driver.take.inputs, controls);
            driver.centers.extend(run.player_rect().map(Rect::center));
            *playhead = run.tick();
            if run.status() != Status::Running {
                if has_died_past_a_checkpoint(run) {
                    self.outbox.say("Enter respawns at the last checkpoint");
                }
                return self.give_control_back();
            } else if tripwires.tripped(run).is_some() {
                self.give_control_back();
                return self.outbox.say("Paused by a breakpoint. Enter goes on");
            }
        }
    }
}
