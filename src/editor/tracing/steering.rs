//! What the user asks of a trace.

use std::rc::Rc;

use super::{Comparison, PlayheadMode, TraceVerb, Tracing, TracingMut};
use crate::editor::document::Selection;
use crate::editor::playback::PlaybackVerb;
use crate::editor::view::{CLICK_SLOP, ViewVerb};
use crate::geometry::{Rect, Vec2};
use crate::id::Id;
use crate::trace::{TakeParting, Trace, TraceFinding};

impl Tracing {
    /// Ends a press, and gives its place if it was a click.
    pub(in crate::editor) fn let_go(&mut self) -> Option<Vec2> {
        self.grab.take().filter(|(_, is_pulled)| !is_pulled).map(|(at, _)| at)
    }
}

impl TracingMut<'_> {
    pub fn apply(&mut self, verb: TraceVerb) {
        let feed = Rc::clone(&self.tracing.feed);
        match verb {
            TraceVerb::CatchUp => {
                if !self.tracing.digest.is_whole() {
                    self.tracing.take = self.tracing.digest.takes.end.saturating_sub(1);
                }
                self.stage(feed.lock().trace());
                self.playback.apply(PlaybackVerb::GoTo(u64::MAX));
                self.tracing.playhead_mode = PlayheadMode::Following;
            }
            TraceVerb::Hold => self.tracing.playhead_mode = PlayheadMode::Held,
            TraceVerb::ShowTake(number) => {
                (self.tracing.take, self.tracing.playhead_mode) = (number, PlayheadMode::Held);
                self.stage(feed.lock().trace());
            }
            TraceVerb::GoToFinding(finding) => self.go_to(feed.lock().trace(), *finding),
            TraceVerb::GoToParting => {
                let parting = self.tracing.comparison().and_then(Comparison::parting).cloned();
                let Some(TakeParting { tick, body, rects }) = parting else { return };
                self.hold_at(tick, body);
                if let Some(area) = rects.into_iter().flatten().reduce(Rect::union) {
                    self.close_in_on(area);
                }
            }
            TraceVerb::Watch(body) => self.tracing.chosen_body = Some(body),
            TraceVerb::FitAll => self.fit_all(),
            TraceVerb::FrameSelection => self.frame_selection(),
            TraceVerb::TogglePin => self.toggle_pin(),
            TraceVerb::Tolerate(_) if self.tracing.is_piped() => {}
            TraceVerb::Tolerate(tolerance) => {
                let mut source = feed.source.clone();
                source.options.tolerance = tolerance;
                self.read_again(source);
            }
            TraceVerb::Grab(at) => self.tracing.grab = Some((at, false)),
            TraceVerb::Pull(to) => self.pull(to),
        }
    }

    pub(super) fn go_to(&mut self, trace: &Trace, finding: TraceFinding) {
        let first = trace.take(finding.take).and_then(|take| take.first_tick());
        if first.is_none_or(|first| finding.last_tick() < first) {
            let text = format!("Its ticks have been dropped. {}", finding.symptom());
            return self.playback.outbox.say(text);
        }
        let (tick, body, area) = (finding.best_tick(), finding.body.clone(), finding.area());
        (self.tracing.take, self.tracing.chosen_finding) = (finding.take, Some(finding));
        self.stage(trace);
        self.hold_at(tick, body);
        area.into_iter().for_each(|area| self.close_in_on(area));
    }

    fn hold_at(&mut self, tick: u64, body: Id) {
        (self.tracing.playhead_mode, self.tracing.chosen_body) = (PlayheadMode::Held, Some(body));
        self.playback.document.select(Selection::default());
        self.playback.pause();
        self.playback.put_playhead(tick);
    }

    fn toggle_pin(&mut self) {
        let Tracing { comparison, feed, digest, take, .. } = &mut *self.tracing;
        if comparison.take().is_none() {
            let name = match digest.takes.len() {
                0 | 1 => feed.source.name(),
                _ => format!("{}, take {take}", feed.source.name()),
            };
            *comparison = Some(Comparison::new(Rc::clone(feed), Some(*take), name));
        }
    }

    fn pull(&mut self, to: Vec2) {
        let Some((held, is_pulled)) = &mut self.tracing.grab else { return };
        let viewport = self.playback.view.viewport();
        let by = viewport.screen_from_world(to) - viewport.screen_from_world(*held);
        *is_pulled |= by.length() > CLICK_SLOP;
        if *is_pulled {
            self.playback.view.apply(ViewVerb::Pan(by), self.playback.document);
        }
    }
}
