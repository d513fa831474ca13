//! After an island has moved: the velocity that each body keeps, and what it stands on.

use super::impact::{Impact, Normal};
use super::island::Island;
use super::member::IslandMember;
use super::obstacle::{Blocks, Obstacle};
use super::press::Slot;
use super::slide::Sliding;
use crate::geometry::{Axis, Fixed, Vec2};
use crate::level::Kind;
use crate::sim::track::TICK;

impl Sliding<'_> {
    pub(super) fn settle(&mut self) {
        for axis in Axis::BOTH {
            self.keep_unblocked_velocity(axis);
        }
        self.stand_on_scenery();
        if !self.island.pairs.is_empty() {
            self.stand_on_bodies();
        }
    }

    /// The same contest as for the moves, among all that pressed on each other during the tick.
    fn keep_unblocked_velocity(&mut self, axis: Axis) {
        let Island { members, obstacles, pairs, .. } = &*self.island;
        let on_axis = |impact: Option<Impact>| impact.map(|i| i.normal).filter(|n| n.axis == axis);
        let impacts = obstacles.iter().map(|it| it.impact).chain(pairs.iter().map(|it| it.impact));
        if impacts.filter_map(on_axis).next().is_none() {
            return;
        }
        // A body alone against still things keeps what does not point into them.
        if pairs.is_empty() && obstacles.iter().all(|it| it.course.is_empty()) {
            let Island { members, obstacles, .. } = &mut *self.island;
            for obstacle in &*obstacles {
                let Some(normal) = on_axis(obstacle.impact) else { continue };
                let velocity = &mut members[obstacle.member].velocity;
                *velocity -= normal.reversed().part_of(*velocity);
            }
            return;
        }
        let press = &mut self.resolver.press;
        press.start(
            members
                .iter()
                .map(|member| Slot::new(member.velocity.on(axis), Fixed::ZERO, member.priority)),
            pairs.iter().filter_map(|pair| Some(self.island.link(*pair, on_axis(pair.impact)?))),
        );
        let tick_rate = i64::from(self.situation.world.settings().physics.tick_rate);
        for obstacle in obstacles {
            let Some(normal) = on_axis(obstacle.impact) else { continue };
            let IslandMember { carrier, missed, .. } = members[obstacle.member];
            let carried =
                carrier.map(|index| obstacles[index].travel(self.waypoints) - Vec2::new(missed, 0));
            let travel =
                Vec2::along(axis, obstacle.at_face(normal, obstacle.travel(self.waypoints)));
            let travel = travel - carried.unwrap_or_default();
            // A body may follow an obstacle that recedes, but takes no speed from one that pushes.
            let receding = normal.reversed().part_of(travel).on(axis) * tick_rate;
            press.slots[obstacle.member].bound(normal.positive, receding);
        }
        press.spread_bounds();
        press.resolve(axis == Axis::X);
        for (member, slot) in self.island.members.iter_mut().zip(&press.slots) {
            *member.velocity.on_mut(axis) = slot.result;
        }
    }

    fn stand_on_scenery(&mut self) {
        let Island { members, obstacles, .. } = &mut *self.island;
        for member in members {
            // A wind may press a body that is gaining speed upwards along from tile to tile.
            let holds_it_up = |it: &Obstacle| {
                it.impact.is_some_and(|impact| impact.normal.is_ground())
                    && it.thing.is_level_with(member.thing.rect)
            };
            let rises = member.velocity.y > Fixed::ZERO
                && !(member.intent.by.y < Fixed::ZERO
                    && obstacles[member.obstacles.clone()].iter().any(holds_it_up));
            for obstacle in &mut obstacles[member.obstacles.clone()] {
                let (rect, ground) = (member.thing.rect, obstacle.thing);
                let presses = !rises || obstacle.impact.is_some();
                if obstacle.blocks == Blocks::Nothing
                    || obstacle.is_flank
                    || !ground.bears(rect)
                    || !presses
                {
                    continue;
                }
                // Arriving exactly flush, or sliding onto the next tile, is resting too. But an
                // enemy is no ground, and only coming down on it counts.
                let is_ground = ground.kind != Kind::Enemy;
                if is_ground || rect.y < member.start.y {
                    let is_slanted = ground.slants_under(rect);
                    obstacle.impact.get_or_insert(Impact {
                        normal: Normal::UP,
                        time: TICK,
                        is_slanted,
                    });
                }
                if is_ground {
                    member.stand_on(self.situation.world, ground);
                }
            }
        }
    }

    /// A body is ground only while it is not falling or rising itself.
    fn stand_on_bodies(&mut self) {
        let Island { members, pairs, .. } = &mut *self.island;
        let order = &mut self.resolver.order;
        order.clear();
        order.extend(0..pairs.len());
        let lower_edge = |index: usize| {
            members[pairs[index].a].thing.rect.y.min(members[pairs[index].b].thing.rect.y)
        };
        order.sort_unstable_by_key(|&index| (lower_edge(index), index));
        for &index in &*order {
            let pair = &mut pairs[index];
            let normal = pair.normal(members);
            let Some(normal) = normal.filter(|normal| normal.axis == Axis::Y) else { continue };
            let (high, low) = if normal.positive { (pair.a, pair.b) } else { (pair.b, pair.a) };
            let bears = members[high].velocity.y <= Fixed::ZERO || pair.impact.is_some();
            if bears && members[low].velocity.y.is_zero() && members[low].squeeze.is_none() {
                pair.impact.get_or_insert(Impact::square(normal, TICK));
                if let Some((_, ground)) = pair.other(high, members) {
                    members[high].stand_on(self.situation.world, ground);
                }
            }
        }
    }
}
