//! Decides which moving object carries each body of an island.

use super::island::{Blocks, Normal};
use super::slide::Sliding;
use crate::geometry::{Axis, Rect, Vec2};
use crate::sim::state::Handle;

impl Sliding<'_> {
    /// A body rides on what it stands on, or on whatever carries the body that it stands on.
    pub(super) fn choose_carriers(&mut self) {
        if self.island.obstacles.iter().all(|obstacle| obstacle.course.is_empty()) {
            return;
        }
        let mut stacked: Vec<_> = (self.island.pairs.iter())
            .filter_map(|pair| {
                let [a, b] = [pair.a, pair.b].map(|index| self.island.members[index].thing.rect);
                let normal = Normal::between(a, b).filter(|normal| normal.axis == Axis::Y)?;
                let link = self.island.link(*pair, normal);
                Some((link.high, link.low))
            })
            .collect();
        stacked.sort_unstable();
        let mut order = std::mem::take(&mut self.solver.order);
        order.clear();
        order.extend(0..self.island.members.len());
        order.sort_unstable_by_key(|&index| self.island.members[index].thing.rect.y);
        for &index in &order {
            let beneath = &stacked[stacked.partition_point(|(high, _)| *high < index)..];
            let beneath = beneath.iter().take_while(|(high, _)| *high == index);
            let carrier = self.carrier(index, beneath.map(|(_, low)| *low));
            let travel = self.travel_of(carrier);
            let member = &mut self.island.members[index];
            member.carrier = carrier;
            member.wanted += travel;
        }
        self.solver.order = order;
    }

    pub(super) fn travel_of(&self, carrier: Option<usize>) -> Vec2 {
        carrier.map_or(Vec2::ZERO, |index| self.island.obstacles[index].travel(self.waypoints))
    }

    fn carrier(&self, index: usize, beneath: impl Iterator<Item = usize>) -> Option<usize> {
        let (member, obstacles) = (&self.island.members[index], &self.island.obstacles);
        let rect = member.thing.rect;
        if let Some(ladder) = member.intent.ladder {
            return member.obstacles.clone().find(|&i| obstacles[i].thing.handle == ladder);
        }
        let scenery = (member.obstacles.clone())
            .filter(|&i| {
                obstacles[i].blocks != Blocks::Nothing && rect.stands_on(obstacles[i].thing.rect)
            })
            .map(|i| (Some(i), obstacles[i].thing));
        let bodies =
            beneath.map(|i| (self.island.members[i].carrier, self.island.members[i].thing));
        // Of several supports, the one that will still be there wins, then the one most underfoot.
        let score = |carrier, support: Rect, handle: Handle| {
            let travel = self.travel_of(carrier);
            ((travel.y, rect.shared_length(support, Axis::X), travel != Vec2::ZERO), handle)
        };
        let best = scenery.chain(bodies).reduce(|best, next| {
            let [a, b] =
                [next, best].map(|(carrier, thing)| score(carrier, thing.rect, thing.handle));
            if self.scene.world.outranks(a, b) { next } else { best }
        });
        best.filter(|_| member.intent.rides)?.0
    }
}
