//! Breakpoints along a take. One body stands in the player's place, and is judged as each tick ends.

use std::sync::Arc;

use super::keep::TraceTake;
use super::solids::TickSolids;
use super::tick::{TraceBody, TraceTick};
use crate::explain::BodyReading;
use crate::geometry::Rect;
use crate::id::Id;
use crate::level::Status;
use crate::replay::Breakpoint;

#[derive(Default)]
pub struct Alarms {
    breakpoints: Arc<[Breakpoint]>,
    /// For each, whether it held in the last tick.
    held: Vec<bool>,
}

impl Alarms {
    pub fn new(breakpoints: &Arc<[Breakpoint]>) -> Self {
        Self { breakpoints: Arc::clone(breakpoints), held: vec![false; breakpoints.len()] }
    }

    pub fn are(&self, breakpoints: &[Breakpoint]) -> bool {
        *self.breakpoints == *breakpoints
    }

    pub fn reset(&mut self) {
        self.held.fill(false);
    }

    /// Those that the breakpoints name.
    pub fn objects(&self) -> Vec<Id> {
        let named = self.breakpoints.iter().filter_map(|breakpoint| match breakpoint {
            Breakpoint::Contact(id) => Some(id.clone()),
            _ => None,
        });
        named.collect()
    }

    /// Call it once for each tick. Gives the place of the first that starts to hold.
    pub fn tripped(
        &mut self,
        take: &TraceTake,
        tick: &TraceTick,
        body: &TraceBody,
        reading: &BodyReading,
    ) -> Option<usize> {
        let mut tripped = None;
        for (place, (breakpoint, held)) in self.breakpoints.iter().zip(&mut self.held).enumerate() {
            let holds = match breakpoint {
                Breakpoint::Contact(id) => meets(take, tick, body, id),
                Breakpoint::Overlap(percent) => reading.overlap > percent.to_f32(),
                Breakpoint::Speed(speed) => reading.velocity.length() > *speed,
                Breakpoint::Death => tick.status == Status::Dead || tells_of_death(take, tick.tick),
                Breakpoint::Signal(_) => false,
            };
            tripped = tripped.or((holds && !*held).then_some(place));
            *held = holds;
        }
        tripped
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
