//! The ways that the enemies on foot take through a tick, kept for the bodies that may meet them.

use std::ops::Range;

use super::island::Island;
use super::may_meet;
use super::member::Intent;
use super::survey::Sightings;
use super::walk::Legs;
use crate::geometry::{Rect, Vec2};
use crate::sim::event::Mishap;
use crate::sim::logic_state::Walker;
use crate::sim::seam::Seam;
use crate::sim::situation::{Situation, Thing};
use crate::sim::track::{TICK, Waypoint};

#[derive(Default)]
pub struct Parade {
    paces: Vec<Pace>,
    turns: Vec<Waypoint>,
    legs: Legs,
    /// Whether a walker may have ended up in a solid: by wrapping, or in too many impacts.
    pub may_be_buried: bool,
}

struct Pace {
    start: Thing,
    end: Vec2,
    /// Around every place on its way.
    hull: Rect,
    /// Its share of the turns.
    turns: Range<usize>,
}

impl Parade {
    pub fn clear(&mut self) {
        self.paces.clear();
        self.turns.clear();
        self.may_be_buried = false;
    }

    /// Moves a walker along its beat, and says whether it could. This is only a short cut, and a
    /// property test holds it to what [`Self::walk`] would do.
    #[inline]
    pub fn stroll(&mut self, walker: &mut Walker, is_held_up: bool) -> bool {
        let Some(beat) = walker.beat else { return false };
        let step = beat.step * if is_held_up { 0 } else { walker.velocity.x.signum() };
        let (start, end) = (walker.thing(), Rect { x: walker.rect.x + step, ..walker.rect });
        if !step.is_zero() && (end.x <= beat.left || beat.right <= end.right()) {
            return false;
        }
        walker.rect = end;
        let hull = Rect { x: end.x.min(start.rect.x), w: end.w + step.abs(), ..end };
        self.paces.push(Pace { start, end: end.corner(), hull, turns: 0..0 });
        true
    }

    /// Moves a walker by all the rules. `scenery` has neither bodies nor walkers in it.
    pub fn walk(
        &mut self,
        scenery: Situation<'_>,
        walker: &mut Walker,
        intent_at: impl Fn(Rect) -> Intent,
        mishaps: &mut Vec<Mishap>,
    ) {
        self.legs.walk(scenery, walker, intent_at, mishaps);
        let (member, Island { legs, gave_up, .. }) = self.legs.way();
        self.may_be_buried |= *gave_up || scenery.world.seam().is_some();
        let (first, mut time) = (self.turns.len(), 0);
        for [leg, next] in legs.array_windows() {
            // Impacts may follow each other within one instant, and waypoints may not.
            time = next.start_time.max(time + 1);
            self.turns.extend((time < TICK).then_some(Waypoint { time, corner: leg.end.corner() }));
        }
        self.paces.push(Pace {
            start: Thing { rect: member.start, ..member.thing },
            end: member.thing.rect.corner(),
            hull: member.hull,
            turns: first..self.turns.len(),
        });
    }

    /// Each walker as it set out, where its corner got to, and a box around its way.
    #[cfg(feature = "app")]
    pub fn ways(&self) -> impl Iterator<Item = (Thing, Vec2, Rect)> {
        self.paces.iter().map(|pace| (pace.start, pace.end, pace.hull))
    }

    /// Visits each pace that comes within `reach`, with the lap on which it does.
    #[inline]
    fn near(&self, seam: Option<Seam>, reach: Rect, mut visit: impl FnMut(&Pace, Vec2)) {
        let originals = self.paces.iter().filter(|pace| may_meet(reach, pace.hull));
        originals.for_each(|pace| visit(pace, Vec2::ZERO));
        let Some(seam) = seam else { return };
        for pace in self.paces.iter().filter(|pace| !(seam.holds(reach) && seam.holds(pace.hull))) {
            let laps = seam.laps_between(pace.hull, reach);
            laps.filter(|lap| may_meet(reach, pace.hull.moved(*lap)))
                .for_each(|lap| visit(pace, lap));
        }
    }

    pub(super) fn comes_within(&self, seam: Option<Seam>, reach: Rect) -> bool {
        let mut any = false;
        self.near(seam, reach, |_, _| any = true);
        any
    }

    pub(super) fn add_to(&self, survey: &mut Sightings, seam: Option<Seam>, reach: Rect) {
        self.near(seam, reach, |pace, lap| {
            let first = survey.waypoints.len();
            let course = std::iter::once(Waypoint { time: 0, corner: pace.start.rect.corner() })
                .chain(self.turns[pace.turns.clone()].iter().copied())
                .chain([Waypoint { time: TICK, corner: pace.end }]);
            survey.waypoints.extend(course.map(|at| Waypoint { corner: at.corner + lap, ..at }));
            survey.things.push((pace.start.moved(lap), first..survey.waypoints.len(), None));
        });
    }
}
