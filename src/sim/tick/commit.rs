//! Writes what the flights and the islands did into the state and the report.

use super::Tick;
use crate::geometry::{Axis, Fixed, Vec2};
use crate::level::Kind;
use crate::sim::event::EventKind;
use crate::sim::motion::{Intent, Island, IslandMember, Normal, Obstacle, Planner};
use crate::sim::report::Touch;
use crate::sim::track::TICK;

impl Tick<'_> {
    #[inline(never)]
    pub(super) fn put_to_sleep(&mut self, islands: &[Island]) {
        let world = self.world;
        let throws = |it: &Obstacle| {
            it.thing.kind == Kind::Rung
                && it.impact.is_some()
                && !world.at(it.thing.handle.key).bounce.is_zero()
        };
        for island in islands {
            let rests = !island.near_motion
                && !island.obstacles.iter().any(throws)
                && island.members.iter().all(|member| self.is_at_rest(member))
                && !passes_lift_on(island);
            for member in &island.members {
                self.state.wake(member.body);
                self.state.bodies[member.body].asleep = rests;
            }
        }
        let state = &mut *self.state;
        state.awake.retain(|&body| {
            let body = &mut state.bodies[body];
            // Crates that are gone need no ticks either.
            body.asleep |= body.removed;
            !body.asleep
        });
    }

    #[inline]
    pub(super) fn commit(&mut self, planner: &Planner) {
        for flight in planner.flights() {
            let (body, Intent { by, velocity, .. }) =
                (&mut self.state.bodies[flight.body], flight.intent);
            (body.rect, body.ground) =
                (body.rect.moved(Vec2::new(by.x, flight.rise)), flight.ground);
            body.velocity = if flight.is_grounded { Vec2::new(velocity.x, 0) } else { velocity };
        }
        if planner.has_islands() {
            self.commit_islands(planner.islands());
        }
    }

    #[inline(never)]
    fn commit_islands(&mut self, islands: &[Island]) {
        for island in islands {
            // The contacts of sleepers are worked out only when someone asks for them.
            if !self.state.bodies[island.members[0].body].asleep {
                self.report.add_contacts(island);
            }
        }
        islands.iter().for_each(|island| self.commit_island(island));
    }

    /// Whether the next tick would do to it just what this one did: nothing.
    fn is_at_rest(&self, member: &IslandMember) -> bool {
        let body = &self.state.bodies[member.body];
        member.thing.kind == Kind::Crate
            && member.thing.rect == member.start
            && [member.velocity, body.velocity] == [Vec2::ZERO; 2]
            && member.ground == body.ground
            && member.fate.is_none()
            && member.start.top() > self.world.settings().bounds.y
            && self.world.seam().is_none_or(|seam| seam.way_back(member.start).is_none())
            && self.world.nature(member.body).drive.is_none()
    }

    fn commit_island(&mut self, island: &Island) {
        let wraps = self.world.seam().is_some();
        for member in &island.members {
            self.note_impacts(island, member);
            let body = &mut self.state.bodies[member.body];
            if member.velocity.x != member.intent.velocity.x {
                let speed = member.velocity.x;
                body.drift = body.drift.clamp(speed.min(Fixed::ZERO), speed.max(Fixed::ZERO));
                if member.intent.is_player {
                    self.state.pilot.feats.lose_momentum();
                }
            }
            (body.rect, body.velocity, body.ground) =
                (member.thing.rect, member.velocity, member.ground);
            body.unsettled |= island.gave_up || (wraps && island.is_buried(member));
            if let Some((speed, spring)) = island.strongest_spring(self.world, member) {
                self.launch(member.body, speed);
                self.report.note(EventKind::Bounce, member.body, Some(spring));
            }
            if member.intent.is_player && self.state.logic.is_some() {
                self.stomp(island, member);
            }
            if member.thing.kind == Kind::Crate && member.thing.rect != member.start {
                self.leave_neighbours(member.start);
            }
            if let Some(fate) = member.fate.filter(|_| member.vital) {
                self.meet_fate(member.body, fate);
            }
            if let Some(squeeze) = member.squeeze {
                self.report.note(EventKind::Squeeze, member.body, Some(squeeze.by));
                self.lose(member.body, squeeze.fate(TICK));
            }
        }
    }

    fn note_impacts(&mut self, island: &Island, member: &IslandMember) {
        let (body, report) = (&self.state.bodies[member.body], &mut *self.report);
        if body.ground.is_none() && member.ground.is_some() {
            report.note(EventKind::Land, member.body, member.ground);
        }
        for obstacle in &island.obstacles[member.obstacles.clone()] {
            if let Some(peak) = obstacle.peak {
                let (other, entered) = (obstacle.thing, obstacle.entered);
                report.touches.push(Touch { body: member.body, other, peak, entered });
            }
            // Leaning on a wall is a contact in every tick, but a hit only in the first.
            let normal = obstacle.impact.map(|impact| impact.normal).filter(|n| !n.is_ground());
            let lost = |axis: Axis| body.velocity.on(axis).abs() > member.velocity.on(axis).abs();
            if normal.is_some_and(|normal| lost(normal.axis)) {
                report.note(EventKind::Hit, member.body, Some(obstacle.thing.handle));
            }
        }
    }

    /// Throws a body upwards off what it has landed on.
    pub(super) fn launch(&mut self, index: usize, speed: Fixed) {
        let body = &mut self.state.bodies[index];
        (body.velocity.y, body.ground) = (speed, None);
        if self.state.player == Some(index) {
            let pilot = &mut self.state.pilot;
            (pilot.can_cut, pilot.climbing, pilot.foothold, pilot.air_jumps_used) =
                (false, false, None, 0);
            body.velocity.x -= pilot.feats.momentum;
            pilot.feats.start_afresh();
        }
    }
}

/// Whether a body pulls upwards under one that does not. Asleep, the upper one would not pass that
/// pull on to what lands on it.
fn passes_lift_on(island: &Island) -> bool {
    let rises = |member: usize| island.members[member].intent.by.y > Fixed::ZERO;
    island.pairs.iter().any(|pair| match pair.impact.map(|impact| impact.normal) {
        Some(Normal::UP) => rises(pair.b) && !rises(pair.a),
        Some(Normal::DOWN) => rises(pair.a) && !rises(pair.b),
        _ => false,
    })
}
