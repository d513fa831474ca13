//! A place in a take, as the frames and the timeline that the views read.

mod chart;
mod inference;

use foldhash::HashMap;
use inference::{by_id, reading, velocity};

use super::keep::TraceTake;
use super::solids::TickSolids;
use super::stills::TraceHeader;
use super::tick::TraceTick;
use crate::dress::Stance;
use crate::explain::{Posture, TickStory};
use crate::frames::{Actor, Focus, Frame, FrameSource, Timeline};
use crate::id::Id;
use crate::level::Object;
use crate::replay::Tripwires;

/// It borrows nothing, so the take can grow meanwhile. Its keys are those of [`TraceTake::level`].
#[derive(Default)]
pub struct TakeCursor {
    shown: Option<ShownTick>,
    timeline: Timeline,
    /// The take, and the body whose trail and readings the timeline has.
    charted: Option<(usize, Option<Id>)>,
    /// The last tick on the timeline.
    charted_tick: Option<TraceTick>,
    tripwires: Tripwires,
}

struct ShownTick {
    /// The number of its take.
    take: usize,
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
            Some(ShownTick { take: take.number(), header, tick, now, before, actors, lead })
        });
    }

    pub fn is_at(&self, take: &TraceTake, tick: u64) -> bool {
        self.shown.as_ref().is_some_and(|it| (it.take, it.tick) == (take.number(), tick))
    }

    /// The tick that is shown, and the one that was printed before it.
    pub fn shown(&self) -> Option<(&TraceTick, Option<&TraceTick>)> {
        self.shown.as_ref().map(|shown| (&shown.now, shown.before.as_ref()))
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
        let solids = TickSolids::new(&header.stills, now);
        header.stills.near(focus.area, |key, _, shape| {
            let object @ Object { id, kind, rect, .. } = &header.stills.objects()[key as usize];
            off.extend((!solids.has(object)).then_some(key));
            // The views look for a crate among the actors, even if it is said to stand still.
            if object.may_move() && solids.has(object) {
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
