//! Breakpoints along a take. One body stands in the player's place, and is judged as each tick ends.

use super::keep::TraceTake;
use super::solids::TickSolids;
use super::tick::{TraceBody, TraceTick};
use crate::explain::BodyReading;
use crate::geometry::Rect;
use crate::id::Id;
use crate::level::Status;
use crate::replay::Breakpoint;

/// The objects that some breakpoints name.
pub fn named_by<'a>(breakpoints: impl Iterator<Item = &'a Breakpoint>) -> Vec<Id> {
    let named = breakpoints.filter_map(|breakpoint| match breakpoint {
        Breakpoint::Contact(id) => Some(id.clone()),
        _ => None,
    });
    named.collect()
}

pub fn holds(
    breakpoint: &Breakpoint,
    take: &TraceTake,
    tick: &TraceTick,
    body: &TraceBody,
    reading: &BodyReading,
) -> bool {
    match breakpoint {
        Breakpoint::Contact(id) => meets(take, tick, body, id),
        Breakpoint::Overlap(percent) => reading.overlap > percent.to_f32(),
        Breakpoint::Speed(speed) => reading.velocity.length() > *speed,
        Breakpoint::Death => tick.status == Status::Dead || tells_of_death(take, tick.tick),
        Breakpoint::Signal(_) => false,
    }
}

/// By the game's own word, or because the two touch.
fn meets(take: &TraceTake, tick: &TraceTick, body: &TraceBody, other: &Id) -> bool {
    let is_pair = |a: &Id, b: &Id| *a == body.id && b == other;
    let touches = |rect: Rect| {
        let around = TickSolids::new(&take.header().stills, tick).around(&body.id, rect);
        let mut named = around.iter().filter(|it| it.id == other);
        let other_body = tick.body(other).filter(|it| it.id != body.id && !it.is_platform());
        named.any(|it| it.shape.wedge().is_none_or(|wedge| wedge.touches(rect)))
            || other_body.and_then(|it| it.rect).is_some_and(|it| it.touches(rect))
    };
    tick.contacts.iter().any(|it| is_pair(&it.a, &it.b) || is_pair(&it.b, &it.a))
        || body.rect.is_some_and(touches)
}

fn tells_of_death(take: &TraceTake, tick: u64) -> bool {
    let events = take.events().range(take.events().partition_point(|it| it.tick < tick)..);
    events.take_while(|it| it.tick == tick).any(|it| it.kind == "death")
}
