//! One enemy's tick on foot: an island of its own among the scenery, and then where it heads next.

use std::ops::ControlFlow;

use super::beat::{beat_of, ledge_under};
use super::impact::Normal;
use super::island::Island;
use super::may_meet;
use super::member::{Intent, IslandMember};
use super::obstacle::Blocks;
use super::reach::{moves_over_slopes, spread};
use super::slide::Resolver;
use super::survey::Sightings;
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::sim::escape::way_out_alone;

use crate::sim::event::{EventKind, Mishap};
use crate::sim::logic_state::Walker;
use crate::sim::situation::{Situation, Thing};

/// Buffers that outlive a tick, so that walking allocates little.
#[derive(Default)]
pub(super) struct Legs {
    survey: Sightings,
    island: Island,
    resolver: Resolver,
}

impl Walker {
    /// Gets it out of any solid that it is in. `scenery` has no bodies.
    pub fn escape(&mut self, scenery: Situation<'_>) -> Option<Mishap> {
        self.rect = self.rect.moved(way_out_alone(scenery, self.thing())?);
        self.ground = scenery.ground_of(self.thing()).filter(|_| self.velocity.y <= Fixed::ZERO);
        self.beat = None;
        Some(Mishap { kind: EventKind::Escape, enemy: self.handle, object: None })
    }
}

impl Legs {
    /// `intent_at` gives the move that it wants from a place, on open ground.
    pub fn walk(
        &mut self,
        scenery: Situation<'_>,
        walker: &mut Walker,
        intent_at: impl Fn(Rect) -> Intent,
        mishaps: &mut Vec<Mishap>,
    ) {
        let world = scenery.world;
        mishaps.extend(walker.escape(scenery));
        let mut intent = Intent { observed: true, ..intent_at(walker.rect) };
        intent.by = world.seam().map_or(intent.by, |seam| seam.shortened(intent.by));
        let step = intent.by.x.abs();
        if scenery.state.logic.as_ref().is_some_and(|logic| walker.is_held_up(&logic.relays)) {
            (intent.by.x, intent.velocity.x) = (Fixed::ZERO, Fixed::ZERO);
        }
        let heading = intent.by.x.signum();
        let ledge = ledge_under(scenery, walker.rect, step);
        let ledge = ledge.filter(|_| walker.velocity.y <= Fixed::ZERO);
        intent.rides = ledge.is_some();

        let mut reaches_edge = false;
        let heeds_edges = world.at(walker.handle.key).logic_or_default().turns_at_edges;
        if let Some((left, right)) = ledge.filter(|_| heeds_edges) {
            let room = [walker.rect.x - left, right - walker.rect.right()];
            let [behind, ahead] = if heading > 0 { room } else { [room[1], room[0]] };
            // On ground that is no longer than itself, it would only spin.
            reaches_edge = ahead <= step && ahead.max(behind) > Fixed::ZERO;
            intent.by.x = step.min(ahead).max(Fixed::ZERO) * heading;
        }
        self.solve(scenery, IslandMember::new(0, walker.thing(), intent));

        let member = &self.island.members[0];
        let turns = (reaches_edge || self.is_walled(heading)) && !self.is_walled(-heading);
        if turns && heading != 0 {
            walker.velocity.x = -walker.velocity.x;
        }
        (walker.velocity.y, walker.ground) = match self.island.strongest_spring(world, member) {
            Some((speed, _)) => (speed, None),
            None => (member.velocity.y, member.ground),
        };
        let lap = world.seam().and_then(|seam| seam.way_back(member.thing.rect));
        walker.rect = member.thing.rect.moved(lap.unwrap_or_default());

        walker.beat = walker.ground.and_then(|_| beat_of(scenery, walker.rect, step));

        let (kind, object) = match member.squeeze {
            Some(squeeze) => (EventKind::Squeeze, Some(squeeze.by)),
            None if walker.rect.top() <= world.settings().bounds.y => (EventKind::Fall, None),
            None => return,
        };
        mishaps.push(Mishap { kind, enemy: walker.handle, object });
    }

    /// How the last walker moved.
    pub fn way(&self) -> (&IslandMember, &Island) {
        (&self.island.members[0], &self.island)
    }

    /// As for a body, the reach grows until the move stays within it.
    fn solve(&mut self, scenery: Situation<'_>, member: IslandMember) {
        // A hair wider, to find the walls that it ends flush with.
        let hair = Vec2::new(Fixed::from_millionths(1), 0);
        let mut reach =
            spread(member.start, moves_over_slopes(scenery, &member.intent)).grown(hair);
        let holds = |thing: &Thing| thing.kind.holds_enemies();
        loop {
            self.survey.clear();
            let _: ControlFlow<()> = scenery.world.try_fixtures_and_images(reach, |it| {
                if holds(&it) && may_meet(reach, it.rect) && !scenery.state.is_off(it.handle) {
                    self.survey.add_still(scenery, it);
                }
                ControlFlow::Continue(())
            });
            self.survey.add_walls(scenery, member.start, reach);
            self.survey.add_movers(scenery, reach, holds);
            self.island.clear();
            self.island.add_member(member.clone());
            self.survey.hand_to(&mut self.island, scenery, 0..self.survey.things.len());
            self.resolver.solve(scenery, &mut self.island, &self.survey.waypoints);
            let hull = self.island.members[0].hull.grown(hair);
            if reach.contains(hull) {
                return;
            }
            reach = reach.union(hull.grown(hull.size() - member.start.size()));
        }
    }

    /// Whether it has run into a wall on that side, or has ended flush with one.
    fn is_walled(&self, side: i64) -> bool {
        let back = Some(Normal { axis: Axis::X, positive: side < 0 });
        let rect = self.island.members[0].thing.rect;
        self.island
            .obstacles
            .iter()
            .filter(|it| it.blocks == Blocks::Everything)
            .any(|it| it.impact.map(|impact| impact.normal) == back || it.flush_with(rect) == back)
    }
}
