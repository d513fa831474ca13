//! The run that follows the level: which inputs it has, which tick is shown, and how that moves.

mod driving;
mod lanes;
mod recorded;
mod showing;
mod takes;
mod transport;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

pub use lanes::{LANES, LaneEdit, tilt_steps};
pub use showing::Showing;
pub use transport::SPEEDS;

use crate::editor::document::{Document, TakeId};
use crate::editor::ends::Ends;
use crate::editor::memo::Memo;
use crate::editor::outbox::Outbox;
use crate::editor::view::View;
use crate::frames::{Focus, Frame, FrameSource, Timeline};
use crate::game::{Controls, Metronome};
use crate::geometry::{Fixed, Vec2};
use crate::host::Host;
use crate::input::Script;
use crate::level::{Replay, Status};
use crate::replay::{Breakpoint, Plan, Rerun};
use crate::sim::Key;

#[derive(Clone, Debug)]
pub enum PlaybackVerb {
    /// Lets that much real time pass. The controls count only while the user has the player.
    Advance(Duration, Controls),
    /// Pauses there.
    Seek(u64),
    /// Also brings the player into view.
    GoTo(u64),
    PlayPause,
    /// Picks one of [`SPEEDS`].
    SetSpeed(usize),
    SetLoop(Option<Range<u64>>),
    TogglePin,
    ToggleBreakpoint(Breakpoint),
    /// Plots cost memory, so they are recorded only while a view says that it shows them.
    ShowPlots(bool),
    ShowPhase(Option<usize>),

    /// Plays on from the playhead. If the run has ended there, it is from the last checkpoint after a
    /// death, or else from the start.
    TakeControl,
    /// Plays from the level's start, or with the player put at that corner.
    TakeControlAfresh(Option<Vec2>),
    /// Goes back to the last checkpoint or the start as an input, and takes control if need be.
    Respawn,
    GiveControlBack,

    ShowTake(TakeId),
    /// Puts a run that was just played on the timeline, with the playhead at its end.
    AddPlayed(Replay),
    /// Moves a take into the level, expecting it to end as it does now.
    KeepTake(TakeId),
    /// Shows a route of the solver's: as a take, or to `keep` in the level as a test. Its name gets
    /// a number.
    UseRoute {
        route: Replay,
        keep: bool,
    },
    /// Gives a stored replay a route of the solver's, and shows it.
    ReplaceInputs(usize, Script),
    Expect(usize, Option<Status>),
    DeleteTake(TakeId),
    DeleteTries,

    PressLane(LaneEdit, u64),
    /// To that tick, and that tilt in m/s².
    DragLane(u64, Fixed),
    ReleaseLane,
}

impl PlaybackVerb {
    pub(super) fn ends(&self) -> Ends {
        use PlaybackVerb::*;
        match self {
            Advance(..) | SetSpeed(_) | SetLoop(_) | TogglePin | ToggleBreakpoint(_)
            | ShowPlots(_) | ShowPhase(_) | DragLane(..) | ReleaseLane => Ends::Nothing,
            // These give control back by themselves. The playhead may move during a drag.
            Seek(_) | GoTo(_) | PlayPause | GiveControlBack => Ends::Nothing,
            KeepTake(_) | Expect(..) | Respawn => Ends::Dragging,
            TakeControl
            | TakeControlAfresh(_)
            | ShowTake(_)
            | AddPlayed(_)
            | UseRoute { .. }
            | ReplaceInputs(..)
            | DeleteTake(_)
            | DeleteTries
            | PressLane(..) => Ends::Driving,
        }
    }
}

#[derive(Default)]
pub struct Playback {
    shown: TakeId,
    playhead: u64,
    is_playing: bool,
    /// What the view does once the frame at the playhead is there.
    follow: Option<transport::Follow>,
    /// Steps along [`SPEEDS`] from the normal speed.
    gear: isize,
    looped: Option<Range<u64>>,
    /// In ticks, if the user has asked for a length.
    length: Option<u64>,
    metronome: Metronome,
    /// An earlier run that is shown beside this one.
    pinned: Option<(Plan, Timeline)>,
    shows_plots: bool,
    /// Which stage of the explained tick the canvas shows.
    phase: Option<usize>,
    driver: Option<driving::Driver>,
    lane_drag: Option<lanes::LaneDrag>,

    rerun: Option<(RunKey, Rerun)>,
    recorded: Option<recorded::RecordedRun>,
    /// Counts the sources of frames that there have been.
    sources: u64,
    frame: Memo<(u64, u64, Focus), Option<Frame>>,
}

/// All that a rerun depends on. It is shown only while this is as it was.
#[derive(Clone, PartialEq)]
struct RunKey {
    revision: u64,
    take: TakeId,
    ticks: u64,
    breakpoints: Arc<[Breakpoint]>,
    is_compared: bool,
    plotted: Option<Key>,
}

impl RunKey {
    /// Readings that nobody wants any more do no harm.
    fn serves(&self, wanted: &Self) -> bool {
        *self == Self { plotted: wanted.plotted.or(self.plotted), ..wanted.clone() }
    }
}

/// Playback at work, with what it is handed for that.
pub(super) struct PlaybackMut<'a> {
    pub playback: &'a mut Playback,
    pub document: &'a mut Document,
    pub view: &'a mut View,
    pub outbox: &'a mut Outbox,
    pub host: &'a Host,
}

impl Playback {
    /// For a level that has just been opened.
    pub(super) fn new(document: &Document) -> Self {
        let shown = if document.replays().is_empty() { TakeId::Idle } else { TakeId::Stored(0) };
        Self { shown, ..Self::default() }
    }

    pub(super) fn of<'a>(&'a self, document: &'a Document) -> Showing<'a> {
        Showing { playback: self, document }
    }

    pub(super) fn set_length(&mut self, ticks: Option<u64>) {
        self.length = ticks;
    }

    /// Lets go of the world before its objects change, since an edit copies a world that is shared.
    /// That only saves time: what is stale is never shown anyway.
    pub(super) fn release_world(&mut self) {
        if let Some((_, rerun)) = self.rerun.take() {
            rerun.stop();
        }
        self.driver.iter_mut().for_each(driving::Driver::release_world);
    }
}

impl PlaybackMut<'_> {
    pub fn showing(&self) -> Showing<'_> {
        self.playback.of(self.document)
    }

    pub fn apply(&mut self, verb: PlaybackVerb) {
        use PlaybackVerb::*;
        match verb {
            Advance(elapsed, controls) => self.advance(elapsed, &controls),
            Seek(tick) => self.seek(tick),
            GoTo(tick) => {
                self.seek(tick);
                self.playback.follow = Some(transport::Follow::Reveal);
            }
            PlayPause => self.toggle_playing(),
            SetSpeed(index) => self.playback.set_speed(index),
            SetLoop(ticks) => self.playback.looped = ticks.filter(|ticks| !ticks.is_empty()),
            TogglePin => self.toggle_pin(),
            ToggleBreakpoint(breakpoint) => self.document.toggle_breakpoint(breakpoint),
            ShowPlots(shown) => self.playback.shows_plots = shown,
            ShowPhase(phase) => self.show_phase(phase),
            TakeControl => self.take_control(),
            TakeControlAfresh(corner) => self.take_control_afresh(corner),
            Respawn => self.respawn(),
            GiveControlBack => self.give_control_back(),
            ShowTake(id) => self.show_take(id),
            AddPlayed(take) => self.add_played(take),
            KeepTake(id) => self.keep_take(id),
            UseRoute { route, keep } => self.use_route(route, keep),
            ReplaceInputs(replay, inputs) => self.replace_inputs(replay, inputs),
            Expect(replay, status) => {
                self.document.preview_take(TakeId::Stored(replay), |take| take.expect = status);
                self.document.commit("Change an expectation");
            }
            DeleteTake(id) => self.delete_take(id),
            DeleteTries => self.delete_tries(),
            PressLane(edit, tick) => self.press_lane(edit, tick),
            DragLane(tick, value) => self.drag_lane(tick, value),
            ReleaseLane => self.release_lane(),
        }
    }

    fn toggle_pin(&mut self) {
        let whole = self.showing().rerun().and_then(|rerun| {
            Some((rerun.plan().clone(), rerun.timeline().filter(|it| it.is_complete())?.clone()))
        });
        self.playback.pinned = whole.filter(|_| self.playback.pinned.is_none());
    }

    /// A tick's moves are a few units long, so this zooms in on the body if it is small.
    fn show_phase(&mut self, phase: Option<usize>) {
        /// In screen points.
        const SMALLEST: f32 = 90.0;
        self.playback.phase = phase;
        let Some(body) = self.showing().phase().map(|(_, phase)| phase.rect) else { return };
        if self.view.viewport().area_of(body).size().max_elem() < SMALLEST {
            self.view.fill_with(body.grown(body.size()));
        }
        self.view.reveal(body, self.document);
    }

    /// Works out the run as far as a frame allows. `patience` is how long to wait for the rest.
    pub fn refresh(&mut self, patience: Duration) {
        if self.playback.driver.is_some() {
            self.refresh_driven_run();
        } else if self.playback.recorded.is_none() {
            self.refresh_rerun(patience);
        }
        self.follow_player();
    }

    fn refresh_rerun(&mut self, patience: Duration) {
        self.playback.playhead = self.playback.playhead.min(self.showing().length());
        if self.showing().rerun().is_none() {
            let (showing, playback) = (self.showing(), &self.playback);
            let (key, rival) =
                (showing.run_key(), playback.pinned.as_ref().map(|(plan, _)| plan.clone()));
            let plan = Plan {
                world: self.document.world().clone(),
                script: Arc::new(showing.script().clone()),
                seed: showing.seed(),
                ticks: key.ticks,
                breakpoints: Arc::clone(&key.breakpoints),
            };
            // First, so that its thread does not compete with the new one.
            self.playback.rerun = None;
            let rerun = Rerun::start(self.host, plan, key.plotted, rival);
            self.playback.rerun = Some((key, rerun));
            self.playback.sources += 1;
        }
        let (tick, is_playing) = (self.playback.playhead, self.playback.is_playing);
        let explained = self.showing().watched_body().filter(|_| tick > 0 && !is_playing);
        if let Some((_, rerun)) = &mut self.playback.rerun {
            rerun.collect(patience);
            rerun.seek(self.host, tick, explained, patience);
        }
    }
}
