//! Decides which moving object carries each body of an island, and how much of its move gets there.

use super::impact::Normal;
use super::island::{Island, Pair};
use super::obstacle::Blocks;
use super::slide::Sliding;
use crate::geometry::{Axis, Fixed, Vec2};
use crate::level::Kind;
use crate::sim::situation::Thing;
use crate::sim::support::SurfaceTraits;

impl Sliding<'_> {
    /// A body rides on what it stands on, or on whatever carries the body that it stands on.
    pub(super) fn choose_carriers(&mut self) {
        self.resolver.riders.clear();
        let bodies_carry = self.situation.world.settings().physics.bodies_carry;
        if !bodies_carry && self.island.obstacles.iter().all(|obstacle| obstacle.course.is_empty())
        {
            return;
        }
        let mut stacked: Vec<_> = (self.island.pairs.iter())
            .filter_map(|pair| {
                let members = &self.island.members;
                let normal = pair.normal(members).filter(|normal| normal.axis == Axis::Y)?;
                let high = if normal.positive { pair.a } else { pair.b };
                Some((high, pair.other(high, members)?))
            })
            .collect();
        stacked.sort_unstable_by_key(|(high, (low, _))| (*high, *low));
        let mut order = std::mem::take(&mut self.resolver.order);
        order.clear();
        order.extend(0..self.island.members.len());
        order.sort_unstable_by_key(|&index| self.island.members[index].thing.rect.y);
        for &index in &order {
            let beneath = &stacked[stacked.partition_point(|(high, _)| *high < index)..];
            let beneath = beneath.iter().take_while(|(high, _)| *high == index);
            let (carrier, base) =
                self.carrier(index, beneath.map(|(_, low)| *low)).unwrap_or_default();
            let base = base.filter(|_| carrier.is_some() || bodies_carry);
            let travel = self.travel_of(carrier);
            let member = &mut self.island.members[index];
            (member.carrier, member.base) = (carrier, base);
            member.wanted += travel;
            self.resolver.riders.extend(member.base.and(Some(index)));
        }
        self.resolver.order = order;
    }

    pub(super) fn travel_of(&self, carrier: Option<usize>) -> Vec2 {
        carrier.map_or(Vec2::ZERO, |index| self.island.obstacles[index].travel(self.waypoints))
    }

    /// For the rest of the tick, the member rides on that obstacle.
    pub(super) fn change_carrier(&mut self, index: usize, support: usize) {
        let way_left = |carrier: Option<usize>| {
            let obstacle = &self.island.obstacles[carrier?];
            Some(self.waypoints[obstacle.course.clone()].last()?.corner - obstacle.corner())
        };
        let carrier = self.moving_surface(support);
        let [new, old] = [carrier, self.island.members[index].carrier].map(way_left);
        let member = &mut self.island.members[index];
        member.wanted += new.unwrap_or_default() - old.unwrap_or_default();
        (member.carrier, member.base, member.withheld) = (carrier, None, Fixed::ZERO);
    }

    /// The obstacle that carries a member, and the member between the two if there is one.
    fn carrier(
        &self,
        index: usize,
        beneath: impl Iterator<Item = (usize, Thing)>,
    ) -> Option<(Option<usize>, Option<usize>)> {
        let (member, obstacles) = (&self.island.members[index], &self.island.obstacles);
        let rect = member.thing.rect;
        if let Some(ladder) = member.intent.ladder {
            let held =
                member.obstacles.clone().find(|&i| obstacles[i].thing.handle == ladder.handle);
            return Some((held, None));
        }
        let scenery = (member.obstacles.clone())
            .filter(|&i| obstacles[i].blocks != Blocks::Nothing && obstacles[i].thing.bears(rect))
            .filter(|&i| obstacles[i].thing.kind.is_footing())
            .map(|i| (self.moving_surface(i), obstacles[i].thing, None));
        let bodies = beneath.map(|(i, thing)| (self.island.members[i].carrier, thing, Some(i)));
        // Of several supports, the one that will still be there wins, then the one most underfoot.
        let score = |carrier, support: Thing| {
            let travel = self.travel_of(carrier);
            ((travel.y, support.underfoot(rect), travel != Vec2::ZERO), support.handle)
        };
        let best = scenery.chain(bodies).reduce(|best, next| {
            let [a, b] = [next, best].map(|(carrier, thing, _)| score(carrier, thing));
            if self.situation.world.outranks(a, b) { next } else { best }
        });
        let (carrier, _, base) = best.filter(|_| member.intent.rides)?;
        Some((carrier, base))
    }

    /// What moves as the top of that obstacle does: itself, or for a belt its band.
    fn moving_surface(&self, index: usize) -> Option<usize> {
        let obstacle = &self.island.obstacles[index];
        let mut later = index + 1..self.island.members[obstacle.member].obstacles.end;
        let is_its_band = |it: &Thing| it.surface.is_band && it.handle == obstacle.thing.handle;
        match obstacle.thing.surface {
            SurfaceTraits { is_belt: true, .. } => {
                later.find(|&i| is_its_band(&self.island.obstacles[i].thing))
            }
            SurfaceTraits { uphill, .. } => (uphill == 0).then_some(index),
        }
    }

    /// Once the sideways moves are resolved: a body that is held back passes on only as much of its
    /// carrier's move as it makes, and where bodies carry, a crate passes on all that it makes. Says
    /// whether that changes anything for a rider.
    pub(super) fn hold_riders_back(&mut self) -> bool {
        let held = [false, true].map(|rightwards| self.held_back(rightwards));
        let Island { members, obstacles, .. } = &mut *self.island;
        let (mut any, bodies_carry) = (false, self.situation.world.settings().physics.bodies_carry);
        for &rider in &self.resolver.riders {
            let Some(base) = members[rider].base else { continue };
            let whole = members[rider].carrier.map_or(Fixed::ZERO, |it| obstacles[it].motion.x);
            if bodies_carry && members[base].thing.kind == Kind::Crate {
                let withheld = whole - members[base].motion.x;
                any |= std::mem::replace(&mut members[rider].withheld, withheld) != withheld;
                continue;
            }
            if members[rider].carrier.is_none() {
                continue;
            }
            let mut withheld = members[base].withheld;
            if held[usize::from(whole > Fixed::ZERO)][base] {
                let offered = whole - withheld;
                let [least, most] = [offered.min(Fixed::ZERO), offered.max(Fixed::ZERO)];
                withheld = whole - members[base].motion.x.clamp(least, most);
            }
            if withheld.abs() > members[rider].withheld.abs() {
                (members[rider].withheld, any) = (withheld, true);
            }
        }
        any
    }

    /// For each member, whether its row presses that way on something that does not ride along.
    /// Between bodies that ride together, a push only slides one out from under its rider.
    fn held_back(&self, rightwards: bool) -> Vec<bool> {
        let Island { members, obstacles, pairs, .. } = &*self.island;
        let back = Normal { axis: Axis::X, positive: !rightwards };
        let mut held = vec![false; members.len()];
        for stop in self.resolver.stops.iter().filter(|stop| stop.leans && stop.normal == back) {
            held[obstacles[stop.index].member] = true;
        }
        for joint in self.resolver.joints.iter().filter(|it| it.leans && it.normal.axis == Axis::X)
        {
            let Pair { a, b, .. } = pairs[joint.index];
            held[if joint.normal == back { a } else { b }] |=
                members[a].carry(obstacles).x != members[b].carry(obstacles).x;
        }
        self.resolver.press.extend_row(&mut held, back.positive, |link| {
            members[link.low].motion.x == members[link.high].motion.x
        });
        held
    }
}
