//! What playback shows of a document.

use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use super::{Playback, RunKey};
use crate::editor::document::{Document, TakeId};
use crate::editor::view::View;
use crate::explain::{Phase, TickStory};
use crate::frames::{Focus, Frame, FrameSource, MarkKind, Timeline};
use crate::geometry::Vec2;
use crate::input::Script;
use crate::replay::{Breakpoint, Rerun};
use crate::sim::Key;

#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub(super) playback: &'a Playback,
    pub(super) document: &'a Document,
}

impl<'a> Showing<'a> {
    pub fn playhead(self) -> u64 {
        self.playback.playhead
    }

    pub fn is_playing(self) -> bool {
        self.playback.is_playing
    }

    pub fn is_driving(self) -> bool {
        self.playback.driver.is_some()
    }

    pub fn is_editing_lane(self) -> bool {
        self.playback.lane_drag.is_some()
    }

    pub fn shows_plots(self) -> bool {
        self.playback.shows_plots
    }

    /// Its place among [`super::SPEEDS`].
    pub fn speed_index(self) -> usize {
        self.playback.speed_index()
    }

    pub fn looped(self) -> Option<Range<u64>> {
        self.playback.looped.clone().filter(|ticks| ticks.start < self.length())
    }

    /// If that has been deleted, the last that is left.
    pub fn shown_take(self) -> TakeId {
        match self.playback.shown {
            shown if shown == TakeId::Idle || self.document.take(shown).is_some() => shown,
            _ => self.document.takes().next_back().map_or(TakeId::Idle, |(id, _)| id),
        }
    }

    /// The inputs on the timeline.
    pub fn script(self) -> &'a Script {
        static IDLE: LazyLock<Script> = LazyLock::new(Script::default);
        let driven = self.playback.driver.as_ref().map(|driver| &driver.take);
        driven.or(self.document.take(self.shown_take())).map_or(&IDLE, |take| &take.inputs)
    }

    pub(super) fn seed(self) -> u64 {
        let own = self.document.take(self.shown_take()).and_then(|take| take.seed);
        own.unwrap_or(self.document.settings().seed)
    }

    /// The timeline's last tick: a whole second past the inputs, and at least ten seconds.
    pub fn length(self) -> u64 {
        if let Some(run) = self.recorded() {
            return *run.ticks.end();
        }
        let rate = self.document.tick_rate();
        let usual = (self.script().ticks().div_ceil(rate) + 1).max(10) * rate;
        let asked = self.playback.length.filter(|_| !self.is_driving());
        asked.unwrap_or(usual).min(crate::limits::TICKS)
    }

    /// The body that is explained and plotted: the selected one, or else the player or a crate.
    pub fn watched_body(self) -> Option<Key> {
        if let Some(run) = self.recorded() {
            return run.watched;
        }
        let world = self.document.world();
        let selected =
            self.document.selection().single().filter(|&key| world.at(key).kind.is_body());
        selected.or_else(|| world.player()).or_else(|| world.first_body())
    }

    pub(super) fn run_key(self) -> RunKey {
        RunKey {
            revision: self.document.revisions().runs,
            take: self.shown_take(),
            ticks: self.length(),
            breakpoints: Arc::clone(self.document.breakpoints()),
            is_compared: self.playback.pinned.is_some(),
            plotted: self.playback.shows_plots.then(|| self.watched_body()).flatten(),
        }
    }

    /// The simulation of the level and the inputs as they stand, once it has been started.
    pub(in crate::editor) fn rerun(self) -> Option<&'a Rerun> {
        let (key, rerun) = self.playback.rerun.as_ref()?;
        key.serves(&self.run_key()).then_some(rerun)
    }

    /// The memory that the run holds.
    pub fn bytes(self) -> usize {
        self.rerun().map_or(0, Rerun::bytes)
    }

    fn source(self) -> Option<&'a dyn FrameSource> {
        match (&self.playback.driver, self.recorded()) {
            (_, Some(run)) => Some(&run.cursor),
            (Some(driver), None) => driver.source(self.document),
            (None, None) => self.rerun().map(|rerun| rerun as _),
        }
    }

    /// As much of the run as is known.
    pub fn timeline(self) -> Option<&'a Timeline> {
        self.source()?.timeline()
    }

    /// The first breakpoint that trips after `from` and up to `to`, with its tick.
    pub(in crate::editor) fn first_break(self, from: u64, to: u64) -> Option<(u64, Breakpoint)> {
        let marks = &self.timeline()?.marks;
        let ahead = &marks[marks.partition_point(|mark| mark.tick <= from)..];
        ahead.iter().take_while(|mark| mark.tick <= to).find_map(|mark| match mark.kind {
            MarkKind::Break(which) => {
                Some((mark.tick, self.document.breakpoints().get(which)?.clone()))
            }
            _ => None,
        })
    }

    /// An earlier run that is shown beside this one.
    pub fn pinned(self) -> Option<&'a Timeline> {
        match self.recorded() {
            Some(run) => run.pinned.as_ref()?.timeline(),
            None => self.playback.pinned.as_ref().map(|(_, timeline)| timeline),
        }
    }

    /// What is in view at the playhead, once the run has been worked out that far.
    pub fn frame(self, view: &View) -> Rc<Option<Frame>> {
        let Some((source, tick)) = self.source().and_then(|it| Some((it, it.tick()?))) else {
            return Rc::default();
        };
        let (area, sought) = (view.viewport().visible(), view.pointed_at().cloned());
        let inspected = self.document.selection().single();
        let has_art = !self.document.settings().art.is_empty();
        let focus = Focus { area, body: self.watched_body(), sought, inspected, has_art };
        self.playback
            .frame
            .get((self.playback.sources, tick, focus.clone()), || source.frame(&focus))
    }

    /// The watched body's way through the tick at the playhead, while playback is paused.
    pub fn explanation(self) -> Option<&'a TickStory> {
        self.source().filter(|source| source.tick() == Some(self.playhead()))?.explanation()
    }

    /// The stage of that tick which the canvas shows, with its place.
    pub fn phase(self) -> Option<(usize, &'a Phase)> {
        let index = self.playback.phase?;
        Some((index, self.explanation()?.phases.get(index)?))
    }

    /// The player's middle at each of the ticks that were just played by hand.
    pub fn driven_way(self) -> &'a [Vec2] {
        /// In seconds.
        const TAIL: u64 = 3;
        let all = self.playback.driver.as_ref().map_or(&[][..], |driver| &driver.centers);
        &all[all.len().saturating_sub((TAIL * self.document.tick_rate()) as usize)..]
    }
}
