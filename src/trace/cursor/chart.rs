//! Putting a take on the timeline, a stretch at a time.

use std::sync::Arc;

use foldhash::HashSet;

use super::TakeCursor;
use super::inference::reading;
use crate::frames::{Mark, MarkKind, Timeline, Trail};
use crate::id::Id;
use crate::level::Kind;
use crate::replay::{Breakpoint, Tripwires};
use crate::sim::EventKind;
use crate::trace::keep::TraceTake;
use crate::trace::tick::{TraceBody, TraceTick};
use crate::trace::tripping::{holds, named_by};

impl TakeCursor {
    /// Has the timeline mark where these start to hold for the charted body.
    pub fn break_on(&mut self, breakpoints: &Arc<[Breakpoint]>) {
        if !self.tripwires.breakpoints().eq(&**breakpoints) {
            (self.tripwires, self.charted) = (Tripwires::new(breakpoints), None);
        }
    }

    /// Puts up to `most` further ticks on the timeline, and says whether that has caught up. The
    /// trail and the readings are of that body, or of the take's lead. It is the frames' player.
    pub fn chart(&mut self, take: &TraceTake, body: Option<&Id>, most: usize) -> bool {
        let body = body.or(take.lead().map(|lead| &lead.id));
        let subject = Some((take.number(), body.cloned()));
        if self.charted != subject {
            (self.charted, self.charted_tick, self.timeline) = (subject, None, Timeline::default());
            self.tripwires.reset();
        }
        self.forget_before(take.first_tick().unwrap_or(0));
        let next = self.timeline.known.map_or(0, |known| known + 1);
        let (named, known_marks) =
            (named_by(self.tripwires.breakpoints()), self.timeline.marks.len());
        let others: HashSet<_> = take.platforms().chain(&named).collect();
        for tick in take.ticks_of(next, |id| Some(id) == body || others.contains(id)).take(most) {
            if let Some(body) = body.and_then(|id| tick.body(id)) {
                self.add(take, &tick, body);
            }
            (self.timeline.known, self.charted_tick) = (Some(tick.tick), Some(tick));
        }
        let timeline = &mut self.timeline;
        (timeline.tick_rate, timeline.length) =
            (take.header().tick_rate, take.last_tick().unwrap_or(0));
        let events = take.events().range(take.events().partition_point(|it| it.tick < next)..);
        let events = events.take_while(|event| Some(event.tick) <= timeline.known);
        timeline.marks.extend(events.filter_map(|event| {
            Some(Mark { tick: event.tick, kind: MarkKind::Event(EventKind::named(&event.kind)?) })
        }));
        timeline.marks[known_marks..].sort_by_key(|mark| mark.tick);
        timeline.known == take.last_tick()
    }

    fn add(&mut self, take: &TraceTake, tick: &TraceTick, body: &TraceBody) {
        let (Some(rect), Some(key)) = (body.rect, take.key_of(body)) else { return };
        let (before, timeline) = (self.charted_tick.as_ref(), &mut self.timeline);
        let reading = reading(body, tick, before, take.header());
        let tripped = reading.and_then(|reading| {
            self.tripwires.tripped_by(|it| holds(it, take, tick, body, &reading))
        });
        timeline
            .marks
            .extend(tripped.map(|it| Mark { tick: tick.tick, kind: MarkKind::Break(it) }));
        timeline.readings.extend(reading.map(|reading| (tick.tick, reading)));
        timeline.placements.extend(body.manner.placed.then_some(tick.tick));
        if timeline.trails.is_empty() {
            let (kind, size) = (Kind::Player, rect.size());
            timeline.trails.push(Trail { key, kind, size, points: Vec::new() });
        }
        let points = &mut timeline.trails[0].points;
        if points.last().is_none_or(|(_, corner)| *corner != rect.corner()) {
            points.push((tick.tick, rect.corner()));
        }
    }

    /// Lets go of what the take has dropped, once that is enough to be worth the moving.
    fn forget_before(&mut self, first: u64) {
        fn trim<T>(list: &mut Vec<T>, is_dropped: impl Fn(&T) -> bool) {
            let dropped = list.partition_point(is_dropped);
            if dropped > list.len() / 8 {
                list.drain(..dropped);
            }
        }
        let Timeline { marks, readings, placements, trails, .. } = &mut self.timeline;
        trim(marks, |mark| mark.tick < first);
        trim(readings, |(tick, _)| *tick < first);
        trim(placements, |tick| *tick < first);
        trails.iter_mut().for_each(|trail| trim(&mut trail.points, |(tick, _)| *tick < first));
    }
}
