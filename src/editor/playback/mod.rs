//! The run that follows the level: its timeline, and the tick that is shown.

mod driving;
mod lanes;
mod moment;
mod takes;
mod transport;

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use lanes::{LANES, LaneEdit, tilt_steps};
pub use takes::TakeId;
pub use transport::SPEEDS;

use super::Editor;
use crate::background::Job;
use crate::game::Clock;

use crate::input::Script;
use crate::replay::{Breakpoint, Chunk, Recorder, Request, Timeline};
use crate::scene::Viewport;
use crate::sim::{Key, Run, Trace};

/// How often a long run shows how far it has come.
const PROGRESS_PERIOD: Duration = Duration::from_millis(60);

/// How much of a frame a new run, or a seek, may take before it goes on in the background.
const FRAME_SHARE: Duration = Duration::from_millis(12);

/// In screen points.
const SMALLEST_TRACED: f32 = 90.0;

#[derive(Default)]
pub struct Playback {
    shown: TakeId,
    playhead: u64,
    playing: bool,
    /// Whether the view is to go with the player to where the playhead was just put.
    follows: bool,
    /// Steps along [`SPEEDS`] from the normal speed.
    gear: isize,
    looped: Option<Range<u64>>,
    /// In ticks, if the user has asked for a length.
    length: Option<u64>,
    clock: Clock,

    pinned: Option<Timeline>,
    plotted: Option<Key>,
    /// Which stage of the traced tick the canvas shows.
    phase: Option<usize>,
    driver: Option<driving::Driver>,
    pub lane_drag: Option<lanes::LaneDrag>,
    generation: u64,
    results: Results,
}

/// All that is worked out from the level. An edit drops it whole, so none of it is ever stale.
#[derive(Default)]
struct Results {
    timeline: Option<Timeline>,
    job: Option<Job<Chunk>>,
    moment: Option<moment::Moment>,
    seeker: Option<Job<moment::Moment>>,
}

impl Playback {
    pub fn invalidate(&mut self) {
        if let Some(job) = std::mem::take(&mut self.results).job {
            job.stop();
        }
        self.generation += 1;
    }

    /// Changes whenever the run does.
    pub fn generation(&self) -> u64 {
        self.generation
    }
}

/// Records until the run ends, which it says, or until the time is up.
fn record_for(recorder: &mut Recorder, time: Duration, cancelled: impl Fn() -> bool) -> bool {
    let started = Instant::now();
    while recorder.step() {
        if started.elapsed() >= time || cancelled() {
            return false;
        }
    }
    true
}

impl Editor {
    /// As much of the run as is known.
    pub fn timeline(&self) -> Option<&Timeline> {
        self.playback.results.timeline.as_ref()
    }

    /// The run at the playhead, once it has been worked out that far.
    pub fn current_run(&self) -> Option<&Run> {
        Some(&self.playback.results.moment.as_ref()?.run)
    }

    pub fn playhead(&self) -> u64 {
        self.playback.playhead
    }

    pub fn tick_rate(&self) -> u64 {
        self.settings().physics.tick_rate.into()
    }

    /// The timeline's last tick: a whole second past the inputs, and at least ten seconds.
    pub fn length(&self) -> u64 {
        let seconds = self.script().ticks().div_ceil(self.tick_rate()) + 1;
        let usual = seconds.max(10) * self.tick_rate();
        self.playback
            .length
            .filter(|_| !self.is_driving())
            .unwrap_or(usual)
            .min(crate::limits::TICKS)
    }

    pub(super) fn set_length(&mut self, ticks: Option<u64>) {
        self.playback.length = ticks;
        self.playback.invalidate();
    }

    /// The body that is traced and plotted: the selected one, or else the player or a crate.
    pub fn watched_body(&self) -> Option<Key> {
        let selected = self.selection.single().filter(|&key| self.world().at(key).kind.is_body());
        selected.or_else(|| self.world().player()).or_else(|| self.world().first_body())
    }

    /// Plots cost memory, so they are recorded only while a view says that it shows them.
    pub fn show_plots(&mut self, shown: bool) {
        let plotted = self.watched_body().filter(|_| shown);
        if std::mem::replace(&mut self.playback.plotted, plotted) != plotted && shown {
            self.playback.invalidate();
        }
    }

    /// The watched body's way through the tick at the playhead, while playback is paused.
    pub fn trace(&self) -> Option<&Trace> {
        let moment = self.playback.results.moment.as_ref()?;
        moment.trace.as_ref().filter(|_| moment.run.tick() == self.playhead())
    }

    pub fn phase(&self) -> Option<usize> {
        self.playback.phase.filter(|phase| self.trace().is_some_and(|it| *phase < it.phases.len()))
    }

    /// A tick's moves are a few units long, so this zooms in on the body if it is small.
    pub fn show_phase(&mut self, phase: Option<usize>) {
        self.playback.phase = phase;
        if let Some(body) =
            self.trace().zip(self.phase()).map(|(trace, phase)| trace.phases[phase].rect)
        {
            if self.viewport.area_of(body).size().max_elem() < SMALLEST_TRACED {
                self.viewport =
                    Viewport::fitting(body.grown(body.size()), self.viewport.screen, 28.0);
                self.fitted = false;
            }
            self.reveal(body);
        }
    }

    /// An earlier run that is shown beside this one.
    pub fn pinned(&self) -> Option<&Timeline> {
        self.playback.pinned.as_ref()
    }

    pub(super) fn toggle_pin(&mut self) {
        if self.playback.pinned.take().is_none() {
            self.playback.pinned = self.playback.results.timeline.take_if(|it| it.is_complete());
        }
        self.playback.invalidate();
    }

    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.document.content().breakpoints
    }

    pub fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) {
        self.document.toggle_breakpoint(breakpoint);
        self.playback.invalidate();
    }

    pub(super) fn refresh_playback(&mut self, patience: Duration) {
        if self.is_driving() {
            return self.refresh_driven_run();
        }
        self.playback.playhead = self.playhead().min(self.length());
        if self.timeline().is_none() {
            self.start_recording();
        }
        let Results { timeline: Some(timeline), job, .. } = &mut self.playback.results else {
            return;
        };
        while let Some(chunk) = job.as_ref().and_then(|job| job.next(patience)) {
            timeline.absorb(chunk);
        }
        self.refresh_moment(patience);
        self.follow_seek();
    }

    /// Most runs are done within the frame. The rest of a longer one goes to another thread.
    fn start_recording(&mut self) {
        let request = Request {
            world: self.world().clone(),
            script: Arc::new(Script::clone(self.script())),
            seed: self.seed(),
            ticks: self.length(),
            breakpoints: self.breakpoints().to_vec(),
        };
        let plotted = self.playback.plotted.filter(|&key| self.world().get(key).is_some());
        let rival = self.pinned().map(|pinned| pinned.request.clone());
        let mut timeline = Timeline::new(request.clone());
        let mut recorder =
            LazyCell::new(move || Recorder::new(request).plotting(plotted).against(rival));
        let mut done = false;
        if !self.is_heavy() {
            done = record_for(&mut recorder, FRAME_SHARE, || false);
            timeline.absorb(recorder.take_chunk());
        }
        self.playback.results.timeline = Some(timeline);
        self.playback.results.job = (!done).then(|| {
            Job::spawn(&self.host.waker, move |worker| {
                while !done && !worker.is_cancelled() {
                    done = record_for(&mut recorder, PROGRESS_PERIOD, || worker.is_cancelled());
                    worker.report(recorder.take_chunk());
                }
            })
        });
    }
}
