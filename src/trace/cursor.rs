//! A place in a take, as the frames and the timeline that the views read.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::keep::TraceTake;
use super::stills::TraceHeader;
use super::tick::{TraceBody, TraceContact, TraceTick};
use super::tripping::Alarms;
use crate::dress::Stance;
use crate::explain::{BodyReading, Posture, TickStory};
use crate::frames::{Actor, Focus, Frame, FrameSource, Mark, MarkKind, Timeline, Trail};
use crate::geometry::{Fixed, Rect, Silhouette, Vec2};
use crate::id::Id;
use crate::level::{Kind, Object};
use crate::replay::Breakpoint;
use crate::sim::{Contact, EventKind};

/// A smaller push is what is left of the game's floats, in units.
const ROUNDING: Fixed = Fixed::from_millionths(200);

/// It borrows nothing, so the take can grow meanwhile. Its keys are those of [`TraceTake::level`].
#[derive(Default)]
pub struct TakeCursor {
    shown: Option<ShownTick>,
    timeline: Timeline,
    /// The take, and the body whose trail and readings the timeline has.
    charted: Option<(usize, Option<Id>)>,
    /// The last tick on the timeline.
    charted_tick: Option<TraceTick>,
    alarms: Alarms,
}

struct ShownTick {
    header: TraceHeader,
    /// The one that was asked for, which the game may have skipped.
    tick: u64,
    now: TraceTick,
    before: Option<TraceTick>,
    actors: Vec<Actor>,
    lead: Option<Id>,
}

impl TakeCursor {
    /// Goes to a tick, or to the nearest that the take has. It takes as long as reading two ticks.
    pub fn seek(&mut self, take: &TraceTake, tick: u64) {
        self.shown = take.first_tick().zip(take.last_tick()).and_then(|(first, last)| {
            let (tick, header) = (tick.clamp(first, last), take.header().clone());
            let now = take.at(tick)?;
            let before = take.before(now.tick);
            let earlier = by_id(before.as_ref());
            let actors = now.bodies.iter().filter_map(|body| {
                let since = before.as_ref().map(|before| now.tick - before.tick);
                let velocity = velocity(body, earlier.get(&body.id).copied().zip(since), &header);
                let (id, kind, posture) = (body.id.clone(), body.kind, Posture::Plain);
                let (rect, key) = (body.rect?, take.key_of(body)?);
                let (is_airborne, faces_left) =
                    (body.grounded == Some(false), velocity.x.signum() < 0);
                let stance = Stance { is_airborne, faces_left, ..Stance::default() };
                Some(Actor { id, kind, rect, velocity, key, priority: 0, posture, stance })
            });
            let charted = self.charted.as_ref().and_then(|(_, body)| body.as_ref());
            let (actors, lead) =
                (actors.collect(), charted.or(take.lead().map(|it| &it.id)).cloned());
            Some(ShownTick { header, tick, now, before, actors, lead })
        });
    }

    /// The tick that is shown, and the one that was printed before it.
    pub fn shown(&self) -> Option<(&TraceTick, Option<&TraceTick>)> {
        self.shown.as_ref().map(|shown| (&shown.now, shown.before.as_ref()))
    }

    /// Has the timeline mark where these start to hold for the charted body.
    pub fn break_on(&mut self, breakpoints: &Arc<[Breakpoint]>) {
        if !self.alarms.are(breakpoints) {
            (self.alarms, self.charted) = (Alarms::new(breakpoints), None);
        }
    }

    /// Puts up to `most` further ticks on the timeline, and says whether that has caught up. The
    /// trail and the readings are of that body, or of the take's lead. It is the frames' player.
    pub fn chart(&mut self, take: &TraceTake, body: Option<&Id>, most: usize) -> bool {
        let body = body.or(take.lead().map(|lead| &lead.id));
        let subject = Some((take.number(), body.cloned()));
        if self.charted != subject {
            (self.charted, self.charted_tick, self.timeline) = (subject, None, Timeline::default());
            self.alarms.reset();
        }
        self.forget_before(take.first_tick().unwrap_or(0));
        let next = self.timeline.known.map_or(0, |known| known + 1);
        let (others, known_marks) = (self.alarms.objects(), self.timeline.marks.len());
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
        let tripped = reading.and_then(|it| self.alarms.tripped(take, tick, body, &it));
        timeline
            .marks
            .extend(tripped.map(|it| Mark { tick: tick.tick, kind: MarkKind::Break(it) }));
        timeline.readings.extend(reading.map(|reading| (tick.tick, reading)));
        timeline.placements.extend(body.placed.then_some(tick.tick));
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

impl FrameSource for TakeCursor {
    fn timeline(&self) -> Option<&Timeline> {
        self.timeline.known.map(|_| &self.timeline)
    }

    fn tick(&self) -> Option<u64> {
        self.shown.as_ref().map(|shown| shown.tick)
    }

    fn frame(&self, focus: &Focus) -> Option<Frame> {
        let shown @ ShownTick { header, now, before, actors, .. } = self.shown.as_ref()?;
        let actor = |id: &Id| actors.iter().find(|actor| actor.id == *id);
        let watched = actors.iter().find(|actor| Some(actor.key) == focus.body);
        let watched = watched.and_then(|actor| now.body(&actor.id));
        let (mut off, mut rects) = (Vec::new(), HashMap::default());
        let mut in_focus: Vec<_> =
            actors.iter().filter(|it| it.rect.touches(focus.area)).cloned().collect();
        let absent: HashSet<_> = now.off.iter().chain(actors.iter().map(|it| &it.id)).collect();
        header.stills.near(focus.area, |key, _, shape| {
            let object @ Object { id, kind, rect, .. } = &header.stills.objects()[key as usize];
            off.extend(absent.contains(id).then_some(key));
            // The views look for a crate among the actors, even if it is said to stand still.
            if object.may_move() && !absent.contains(id) {
                let (velocity, priority, posture, stance) = Default::default();
                let (id, kind, rect) = (id.clone(), *kind, *rect);
                in_focus.push(Actor { id, kind, rect, velocity, key, priority, posture, stance });
            }
            rects.extend((!now.contacts.is_empty()).then_some((id, shape.rect)));
        });
        off.sort_unstable();
        rects.extend(actors.iter().map(|actor| (&actor.id, actor.rect)));
        Some(Frame {
            tick: shown.tick,
            status: now.status,
            view: now.view.unwrap_or_default(),
            player: shown.lead.as_ref().and_then(actor).cloned(),
            actors: in_focus,
            off,
            contacts: shown.contacts(&rects, focus.area),
            reading: watched.and_then(|body| reading(body, now, before.as_ref(), header)),
            found: focus.sought.as_ref().and_then(actor).map(|actor| actor.rect),
            is_recorded: true,
            ..Frame::default()
        })
    }

    fn explanation(&self) -> Option<&TickStory> {
        None
    }
}

impl ShownTick {
    /// The game's own. A body that has none gets one for each axis on which it was pushed.
    fn contacts(&self, rects: &HashMap<&Id, Rect>, area: Rect) -> Vec<Contact> {
        let contact = |TraceContact { a, b, normal, push }| {
            let body = rects.get(&a).copied().filter(|rect| rect.touches(area))?;
            let rects = [body, rects.get(&b).copied().unwrap_or(body)];
            Some(Contact { a, b, normal, push, counter_push: Vec2::ZERO, rects })
        };
        let given: HashSet<_> = self.now.contacts.iter().map(|it| &it.a).collect();
        let mut contacts: Vec<_> = self.now.contacts.iter().cloned().filter_map(contact).collect();
        let earlier = by_id(self.before.as_ref().filter(|it| it.tick + 1 == self.now.tick));
        for body in self.now.bodies.iter().filter(|it| !given.contains(&it.id)) {
            let push = earlier.get(&body.id).and_then(|it| body.push_from(it, self.header.axes));
            let Some((rect, push)) = body.rect.filter(|it| it.touches(area)).zip(push) else {
                continue;
            };
            let parts = [Vec2::new(push.x, 0), Vec2::new(0, push.y)].into_iter();
            let parts = parts.filter(|push| push.length() > ROUNDING);
            contacts.extend(parts.filter_map(|push| self.contact_behind(&body.id, rect, push)));
        }
        contacts
    }

    /// With the nearest solid that lies against the side from which the push came.
    fn contact_behind(&self, id: &Id, body: Rect, push: Vec2) -> Option<Contact> {
        let normal = push.map(|part| Fixed::ONE * part.signum());
        let probe = body.moved(-push.zip(normal, |push, unit| push + unit));
        let mut solids: Vec<(&Id, Rect)> = Vec::new();
        self.header.stills.near(probe, |key, kind, shape| {
            let id = &self.header.stills.objects()[key as usize].id;
            solids.extend(
                (kind.is_footing() && !self.now.off.contains(id)).then_some((id, shape.rect)),
            );
        });
        let others = self.actors.iter().filter(|it| it.kind.is_footing() && it.id != *id);
        solids.extend(others.map(|actor| (&actor.id, actor.rect)));
        let gain = |rect: Rect| rect.shared_area(probe) - rect.shared_area(body);
        let (b, rect) =
            solids.into_iter().filter(|it| gain(it.1) > 0).max_by_key(|it| gain(it.1))?;
        let (a, b, rects) = (id.clone(), b.clone(), [body, rect]);
        Some(Contact { a, b, normal, push, counter_push: Vec2::ZERO, rects })
    }
}

fn by_id(tick: Option<&TraceTick>) -> HashMap<&Id, &TraceBody> {
    tick.into_iter().flat_map(|tick| &tick.bodies).map(|body| (&body.id, body)).collect()
}

/// The game's own, or else what its move comes to since it was `earlier`, so many ticks ago.
fn velocity(body: &TraceBody, earlier: Option<(&TraceBody, u64)>, header: &TraceHeader) -> Vec2 {
    let measured = || {
        let (earlier, ticks) = earlier.filter(|(_, ticks)| *ticks > 0)?;
        let moved = body.move_from(earlier, header.axes)?;
        Some(moved.map(|part| part.scaled(header.tick_rate.into(), ticks.cast_signed())))
    };
    body.velocity.or_else(measured).unwrap_or_default()
}

/// In the trace's own coordinates, since it is only for showing.
fn reading(
    body: &TraceBody,
    now: &TraceTick,
    before: Option<&TraceTick>,
    header: &TraceHeader,
) -> Option<BodyReading> {
    let (rect, mut overlap) = (body.rect?, 0.0_f64);
    let earlier = before.and_then(|it| Some((it.body(&body.id)?, now.tick - it.tick)));
    header.stills.near(rect, |key, kind, shape| {
        let id = &header.stills.objects()[key as usize].id;
        let covered = Silhouette::from(rect).overlap(shape).filter(|_| kind != Kind::Zone);
        overlap = covered
            .filter(|_| !now.off.contains(id))
            .map_or(overlap, |it| it.percent_a.max(overlap));
    });
    let own =
        earlier.filter(|(_, ticks)| *ticks == 1).and_then(|it| body.push_from(it.0, header.axes));
    let given = now.contacts.iter().filter(|it| it.a == body.id).map(|it| it.push);
    Some(BodyReading {
        corner: header.axes.to_trace(rect).corner(),
        velocity: header.axes.vector(velocity(body, earlier, header)),
        overlap: overlap as f32,
        push: own.into_iter().chain(given).map(Vec2::length).max().unwrap_or_default().to_f32(),
    })
}
