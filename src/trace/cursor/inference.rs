//! What a game does not print, worked out from what it does: contacts, velocities and readings.

use foldhash::{HashMap, HashSet};

use super::ShownTick;
use crate::explain::BodyReading;
use crate::geometry::{Fixed, Rect, Silhouette, Vec2};
use crate::id::Id;
use crate::level::Kind;
use crate::sim::Contact;
use crate::trace::solids::TickSolids;
use crate::trace::stills::TraceHeader;
use crate::trace::tick::{TraceBody, TraceContact, TraceTick};

/// A smaller push is what is left of the game's floats, in units.
const ROUNDING: Fixed = Fixed::from_millionths(200);

impl ShownTick {
    /// The game's own. A body that has none gets those that explain its push.
    pub fn contacts(&self, rects: &HashMap<&Id, Rect>, area: Rect) -> Vec<Contact> {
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
            if push.length() > ROUNDING {
                contacts.extend(self.contacts_behind(&body.id, rect, push));
            }
        }
        contacts
    }

    /// One for each axis on which a solid was in the way, of which the first has the whole push.
    /// If none was, the body's contact is with itself.
    fn contacts_behind(&self, id: &Id, body: Rect, push: Vec2) -> Vec<Contact> {
        let parts = [Vec2::new(push.x, 0), Vec2::new(0, push.y)].into_iter();
        let contacts = parts.filter(|part| part.length() > ROUNDING).filter_map(|part| {
            // A seam is in the way only of a body that has also sunk as far as it wanted to.
            let on_the_way = || self.contact_behind(id, body, body.moved(part - push), part);
            self.contact_behind(id, body, body, part).or_else(on_the_way)
        });
        let mut contacts: Vec<_> = contacts.collect();
        match contacts.first_mut() {
            Some(first) => first.push = push,
            None => {
                let (a, b, (normal, counter_push)) = (id.clone(), id.clone(), Default::default());
                let rects = [body, Rect::at(body.corner(), Vec2::ZERO)];
                contacts.push(Contact { a, b, normal, push, counter_push, rects });
            }
        }
        contacts
    }

    /// With the nearest solid on the side from which a push came, were the body at `place`.
    fn contact_behind(&self, id: &Id, body: Rect, place: Rect, push: Vec2) -> Option<Contact> {
        let normal = push.map(|part| Fixed::ONE * part.signum());
        let probe = place.moved(-push.zip(normal, |push, unit| push + unit));
        let way = place.union(probe);
        let around = TickSolids::new(&self.header.stills, &self.now).around(id, way);
        let stills = around.into_iter().filter(|it| it.kind.is_footing() && it.body.is_none());
        let mut solids: Vec<_> = stills.map(|it| (it.id, it.shape.rect)).collect();
        let others = self.actors.iter().filter(|it| it.kind.is_footing() && it.id != *id);
        solids.extend(others.map(|actor| (&actor.id, actor.rect)));
        // At speed the probe is clean through a thin solid. One that it is in already must get deeper.
        let gain = |rect: Rect| {
            rect.shared_area(if rect.overlaps(place) { probe } else { way })
                - rect.shared_area(place)
        };
        let (b, rect) =
            solids.into_iter().filter(|it| gain(it.1) > 0).max_by_key(|it| gain(it.1))?;
        let (a, b, rects) = (id.clone(), b.clone(), [body, rect]);
        Some(Contact { a, b, normal, push: Vec2::ZERO, counter_push: Vec2::ZERO, rects })
    }
}

pub fn by_id(tick: Option<&TraceTick>) -> HashMap<&Id, &TraceBody> {
    tick.into_iter().flat_map(|tick| &tick.bodies).map(|body| (&body.id, body)).collect()
}

/// The game's own, or else what its move comes to since it was `earlier`, so many ticks ago.
pub fn velocity(
    body: &TraceBody,
    earlier: Option<(&TraceBody, u64)>,
    header: &TraceHeader,
) -> Vec2 {
    let measured = || {
        let (earlier, ticks) = earlier.filter(|(_, ticks)| *ticks > 0)?;
        let moved = body.move_from(earlier, header.axes)?;
        Some(moved.map(|part| part.scaled(header.tick_rate.into(), ticks.cast_signed())))
    };
    body.velocity.or_else(measured).unwrap_or_default()
}

/// In the trace's own coordinates, since it is only for showing.
pub fn reading(
    body: &TraceBody,
    now: &TraceTick,
    before: Option<&TraceTick>,
    header: &TraceHeader,
) -> Option<BodyReading> {
    let rect = body.rect?;
    let earlier = before.and_then(|it| Some((it.body(&body.id)?, now.tick - it.tick)));
    let around = TickSolids::new(&header.stills, now).around(&body.id, rect);
    let covering = around.iter().filter(|it| it.kind != Kind::Zone);
    let overlaps = covering.filter_map(|it| Silhouette::from(rect).overlap(it.shape));
    let overlap = overlaps.map(|it| it.percent_a).fold(0.0, f64::max);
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
