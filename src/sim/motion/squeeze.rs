//! What gives way when a body, or a row of them, has no room left.

use super::impact::Impact;
use super::island::Island;
use super::member::{Fate, Squeeze};
use super::obstacle::{Blocks, Obstacle};
use super::slide::{Flush, Resolver, Sliding};
use crate::geometry::{Axis, Fixed, Vec2};
use crate::sim::state::Cause;

impl Sliding<'_> {
    /// Something has no room. A rung gives way; failing that, one body is squeezed.
    pub(super) fn relieve_squeeze(&mut self, axis: Axis) {
        let obstacle = |stop: &Flush| &self.island.obstacles[stop.index];
        // The victim is the body against the slower jaw: the anvil, not the hammer.
        let anvil = self.jaws(axis).min_by_key(|stop| {
            let Obstacle { blocks, member, thing, .. } = obstacle(stop);
            let speed = obstacle(stop).face_motion(stop.normal).abs();
            (*blocks == Blocks::Everything, speed, *member, self.situation.world.rank(thing.handle))
        });
        let Some(anvil) = anvil else { return };
        if obstacle(&anvil).blocks == Blocks::FromAbove {
            return self.give_way(anvil.index);
        }
        let [by, against] = [self.hammer(anvil), anvil].map(|it| obstacle(&it).thing.handle);
        let victim = obstacle(&anvil).member;
        if !self.slip_out_of_squeeze(victim, axis) {
            self.squeeze(victim, Squeeze { by, against });
        }
    }

    /// The obstacles whose moves the rows in front of them have no room for.
    fn jaws(&self, axis: Axis) -> impl Iterator<Item = Flush> {
        self.resolver.stops.iter().copied().filter(move |stop| {
            let obstacle = &self.island.obstacles[stop.index];
            let slot = self.resolver.press.slots[obstacle.member];
            let by = obstacle.face_motion(stop.normal);
            stop.normal.axis == axis
                && if stop.normal.positive { by > slot.most } else { by < slot.least }
        })
    }

    /// Of the jaws at the other end of the anvil's row, the one that closes in fastest.
    fn hammer(&self, anvil: Flush) -> Flush {
        let obstacles = &self.island.obstacles;
        let row =
            self.resolver.press.row_from(obstacles[anvil.index].member, anvil.normal.positive);
        let opposite = self.jaws(anvil.normal.axis).filter(|stop| {
            stop.normal == anvil.normal.reversed() && row[obstacles[stop.index].member]
        });
        let order = |stop: &Flush| {
            let obstacle = &obstacles[stop.index];
            let by = obstacle.face_motion(stop.normal);
            let receding = if stop.normal.positive { -by } else { by };
            (receding, self.situation.world.rank(obstacle.thing.handle))
        };
        opposite.min_by_key(order).unwrap_or(anvil)
    }

    fn give_way(&mut self, rung: usize) {
        self.island.obstacles[rung].blocks = Blocks::Nothing;
        self.resolver.stops.retain(|stop| stop.index != rung);
        let Island { members, obstacles, .. } = &mut *self.island;
        // The band of a belt is listed right after it.
        let band =
            obstacles.get(rung + 1).is_some_and(|it| it.thing.surface.is_band).then_some(rung + 1);
        for member in members {
            member.carrier.take_if(|carrier| *carrier == rung || Some(*carrier) == band);
        }
    }

    fn squeeze(&mut self, victim: usize, squeeze: Squeeze) {
        let Island { members, obstacles, pairs, .. } = &mut *self.island;
        let Resolver { stops, joints, .. } = &mut *self.resolver;
        stops.retain(|stop| {
            let obstacle = &mut obstacles[stop.index];
            if obstacle.member == victim {
                obstacle.impact.get_or_insert(Impact::square(stop.normal, self.now));
            }
            obstacle.member != victim
        });
        joints.retain(|joint| pairs[joint.index].a != victim && pairs[joint.index].b != victim);
        let member = &mut members[victim];
        member.squeeze = Some(squeeze);
        member.fate.get_or_insert(squeeze.fate(self.now));
        (member.soon, member.later, member.carrier) = (Vec2::ZERO, Vec2::ZERO, None);
        (member.base, member.withheld) = (None, Fixed::ZERO);
    }
}

impl Squeeze {
    pub fn fate(self, time: i64) -> Fate {
        Fate { time, cause: Cause::Squeezed { against: self.against }, object: Some(self.by) }
    }
}
