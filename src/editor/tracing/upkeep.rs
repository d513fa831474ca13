//! Bringing the document, the playhead and the timeline up to date with a trace.

use std::rc::Rc;
use std::time::Duration;

use super::feed::FeedState;
use super::{Comparison, Digest, FeedStatus, PlayheadMode, TraceSource, Tracing, TracingMut};
use crate::editor::document::Content;
use crate::geometry::{Fixed, Rect};
use crate::host::Host;
use crate::id::Id;
use crate::level::Level;
use crate::level::text::Source;
use crate::trace::{TakeCursor, Trace, TraceFinding, TraceTake, exact_move};

/// Of each frame, for putting ticks on the timeline and comparing them.
const SHARE: Duration = Duration::from_millis(6);
/// How many ticks are charted between two looks at the clock.
const STRETCH: usize = 256;

/// What the document holds until a trace has a tick.
pub fn empty_stage(host: &Host) -> Content {
    stage_of(host, Level::new(Rect::new(0, 0, 1280, 720)))
}

/// It is never saved, so it needs no text.
fn stage_of(host: &Host, level: Level) -> Content {
    Content::new(Source { files: host.files(), ..Source::default() }, level)
}

impl TracingMut<'_> {
    /// `patience` is how long to go on with what one frame has no time for.
    pub fn refresh(&mut self, patience: Duration) {
        while self.tracing.feed.listen(patience) == FeedStatus::Outdated {
            let playhead_mode = self.mode_for_a_new_run();
            self.read_again(self.tracing.source().clone());
            self.tracing.playhead_mode = playhead_mode;
            self.playback.outbox.say("The file has changed, and is read again");
        }
        self.tracing
            .comparison
            .iter_mut()
            .for_each(|it| it.take_news(self.playback.host, patience));
        self.playback.recorded();
        let feed = Rc::clone(&self.tracing.feed);
        let state = feed.lock();
        let (trace, from) = (state.trace(), self.playback.showing().playhead());
        let has_just_ended = self.take_news(&state);
        let Some(take) = self.stage(trace) else { return };
        if self.tracing.is_following() {
            self.playback.put_playhead(u64::MAX);
        } else if let PlayheadMode::Returning { take: number, tick } = self.tracing.playhead_mode {
            self.playback.put_playhead(tick);
            if take.number() == number && take.last_tick() >= Some(tick) {
                self.tracing.playhead_mode = PlayheadMode::Held;
            }
        }

        let watch = self.playback.host.stopwatch();
        let has_time = || watch.elapsed() < SHARE.max(patience);
        self.chart(take, &has_time);
        self.hold_at_a_breakpoint(from);
        if has_just_ended && self.tracing.playhead_mode == PlayheadMode::Following {
            self.show_the_upshot(trace);
        }
        let Some(take) = self.stage(trace) else { return };
        // The upshot may be in another take, or of another body.
        let mut is_done = self.chart(take, &has_time);
        self.seek(take);
        is_done &= self.compare(trace, take, &has_time);
        if self.tracing.is_following() {
            self.keep_body_in_view();
        }
        if !is_done && !matches!(self.tracing.digest.flow, FeedStatus::Loading(_)) {
            (self.playback.host.waker)();
        }
    }

    /// A playhead that was at rest keeps its place, to show what a fix has changed there.
    fn mode_for_a_new_run(&self) -> PlayheadMode {
        match self.tracing.playhead_mode {
            playhead_mode @ (PlayheadMode::Following | PlayheadMode::Returning { .. }) => {
                playhead_mode
            }
            _ if self.tracing.digest.ticks == 0 => PlayheadMode::Following,
            PlayheadMode::Guided | PlayheadMode::Held => PlayheadMode::Returning {
                take: self.tracing.take,
                tick: self.playback.showing().playhead(),
            },
        }
    }

    /// As when a game that is run again writes its file again. The view, the body and the pin stay.
    pub(super) fn read_again(&mut self, source: TraceSource) {
        let (host, old) = (self.playback.host, &mut *self.tracing);
        let fresh = Tracing::open(host, source, None);
        let mut comparison = old.comparison.take();
        comparison.iter_mut().for_each(Comparison::start_over);
        let (has_been_framed, chosen_body) = (old.has_been_framed, old.chosen_body.take());
        *old = Tracing { has_been_framed, chosen_body, comparison, ..fresh };
        *self.playback.recorded() = Default::default();
        self.playback.pause();
        self.playback.put_playhead(0);
        self.playback.document.restage(empty_stage(host));
    }

    /// Says whether the trace has become whole.
    fn take_news(&mut self, state: &FeedState) -> bool {
        let tracing = &mut *self.tracing;
        if state.revision == tracing.digest.revision {
            return false;
        }
        let digest = Digest::of(state, Some(&tracing.digest));
        let before = std::mem::replace(&mut tracing.digest, digest);
        if tracing.playhead_mode == PlayheadMode::Guided && !tracing.digest.is_whole() {
            tracing.playhead_mode = PlayheadMode::Following;
        }
        let newest = tracing.digest.takes.end.saturating_sub(1);
        match tracing.playhead_mode {
            PlayheadMode::Following => tracing.take = newest,
            PlayheadMode::Returning { take, .. } => tracing.take = take.min(newest),
            PlayheadMode::Guided | PlayheadMode::Held => {}
        }
        tracing.digest.is_whole() && !before.is_whole()
    }

    /// Gives the document the objects of the shown take, or of the oldest if that has been dropped.
    pub(super) fn stage<'t>(&mut self, trace: &'t Trace) -> Option<&'t TraceTake> {
        let take = trace.take(self.tracing.take).or_else(|| trace.takes().next())?;
        let (document, cast) = (&mut *self.playback.document, take.cast());
        let staged = self.tracing.staged.replace((take.number(), cast.len()));
        let newcomers = staged.filter(|it| it.0 == take.number()).map(|it| &cast[it.1..]);
        match newcomers {
            Some([]) => {}
            // The first body decides the grid.
            Some(new)
                if new.len() < cast.len()
                    && new.iter().all(|it| document.world().key_of(&it.id).is_none()) =>
            {
                document.add_stand_ins(new);
            }
            _ => {
                let mut level = take.level();
                self.tracing.cell = cell_of(take);
                level.settings.editor.grid = self.tracing.cell;
                document.restage(stage_of(self.playback.host, level));
                self.tracing.sought = None;
            }
        }
        let chosen = self.tracing.chosen_body.as_ref();
        let is_known = |id: &&Id| {
            cast.iter().any(|it| it.id == **id)
                || self.tracing.chosen_finding.as_ref().is_some_and(|it| it.body == **id)
        };
        let watched = chosen.filter(is_known).or(take.lead().map(|lead| &lead.id)).cloned();
        let key = watched.as_ref().and_then(|id| self.playback.document.world().key_of(id));
        let run = self.playback.recorded();
        (run.ticks, run.watched) = (take.first_tick()?..=take.last_tick()?, key);
        let tracing = &mut *self.tracing;
        (tracing.take, tracing.axes, tracing.watched) =
            (take.number(), take.header().axes, watched);
        self.playback.put_playhead(self.playback.showing().playhead());
        if !cast.is_empty() && !std::mem::replace(&mut self.tracing.has_been_framed, true) {
            self.frame_the_start(take);
        }
        Some(take)
    }

    /// Says whether the timeline has caught up.
    fn chart(&mut self, take: &TraceTake, has_time: &impl Fn() -> bool) -> bool {
        let breakpoints = self.playback.document.breakpoints().clone();
        let cursor = &mut self.playback.recorded().cursor;
        cursor.break_on(&breakpoints);
        in_stretches(has_time, || cursor.chart(take, self.tracing.watched.as_ref(), STRETCH))
    }

    /// A breakpoint that trips in a running game holds the view there.
    fn hold_at_a_breakpoint(&mut self, from: u64) {
        if self.tracing.is_following()
            && let Some((tick, breakpoint)) = self.playback.showing().first_break(from, u64::MAX)
        {
            self.tracing.playhead_mode = PlayheadMode::Held;
            self.playback.put_playhead(tick);
            self.playback.outbox.say(format!("Held by a breakpoint ({breakpoint}) at tick {tick}"));
        }
    }

    /// The first finding whose ticks are kept, or else the whole of a sound run.
    fn show_the_upshot(&mut self, trace: &Trace) {
        let is_kept = |finding: &&TraceFinding| {
            trace.take(finding.take).is_some_and(|it| it.first_tick() <= Some(finding.best_tick()))
        };
        match self.tracing.digest.findings.iter().find(is_kept).cloned() {
            Some(finding) => self.go_to(trace, finding),
            None => {
                self.playback.put_playhead(if self.tracing.is_piped() { u64::MAX } else { 0 });
                self.fit_all();
            }
        }
        self.tracing.playhead_mode = PlayheadMode::Guided;
    }

    fn seek(&mut self, take: &TraceTake) {
        let (tick, body) = (self.playback.showing().playhead(), self.tracing.watched.clone());
        let sought = Some((take.number(), tick, body.clone()));
        if self.tracing.sought != sought {
            self.tracing.sought = sought;
            self.tracing.exact = body.and_then(|body| exact_move(take, &body, tick));
            self.playback.recorded().cursor.seek(take, tick);
            self.playback.forget_frame();
        }
    }

    /// Says whether that has caught up.
    fn compare(&mut self, trace: &Trace, take: &TraceTake, has_time: &impl Fn() -> bool) -> bool {
        let tick = self.playback.showing().playhead();
        let cursor = &mut self.playback.recorded().pinned;
        let Tracing { comparison: Some(comparison), feed, watched, .. } = &mut *self.tracing else {
            *cursor = None;
            return true;
        };
        let other = Rc::clone(&comparison.feed);
        let state = (!Rc::ptr_eq(&other, feed)).then(|| other.lock());
        let pinned = state.as_ref().map_or(trace, |it| it.trace()).take(comparison.take());
        if comparison.is_fresh() || pinned.is_none() {
            *cursor = None;
        }
        let Some(pinned) = pinned else { return true };
        let cursor = cursor.get_or_insert_with(TakeCursor::default);
        let is_charted = in_stretches(has_time, || cursor.chart(pinned, watched.as_ref(), STRETCH));
        if !cursor.is_at(pinned, tick) {
            cursor.seek(pinned, tick);
        }
        in_stretches(has_time, || comparison.advance([pinned, take])) && is_charted
    }
}

/// Takes steps until one says that it was the last, and says whether there was time for that.
fn in_stretches(has_time: &impl Fn() -> bool, mut step: impl FnMut() -> bool) -> bool {
    while !step() {
        if !has_time() {
            return false;
        }
    }
    true
}

fn cell_of(take: &TraceTake) -> Fixed {
    let size = take.lead().map_or(32.0, |lead| lead.rect.w.max(lead.rect.h).to_f64());
    size.log2().round().clamp(-6.0, 12.0).exp2().into()
}
