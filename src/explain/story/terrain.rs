//! What the ground and the air did to a body: slopes, steps, edges, lifts, belts, ice and zones.

use super::Narrator;
use super::reasons::rounded;
use crate::geometry::{Fixed, Vec2};
use crate::level::Terrain;
use crate::sim::motion::{Island, IslandMember};
use crate::sim::situation::Thing;
use crate::sim::state::ThingHandle;
use crate::sim::{Key, Run};

impl Narrator<'_> {
    pub(super) fn about_zone(&self, key: Key) -> String {
        let (zone, factor) = (self.world.at(key), |name, by| {
            (by != Fixed::ONE).then(|| format!("{name} is {by} times the usual"))
        });
        let Terrain { run_scale, max_fall, wind, swim, .. } = *zone.terrain_or_default();
        let effects = [
            (wind != Vec2::ZERO).then(|| format!("the wind carries it at {wind} units/s")),
            factor("gravity", zone.gravity_scale),
            factor("the run speed", run_scale),
            max_fall.map(|most| format!("it falls at no more than {most} units/s")),
            swim.then(|| "every press of Jump is a jump".into()),
        ];
        match effects.into_iter().flatten().collect::<Vec<_>>().join("; ") {
            effects if effects.is_empty() => format!("In `{}`, which changes nothing.", zone.id),
            effects => format!("In `{}`: {effects}.", zone.id),
        }
    }

    pub(super) fn about_terrain(
        &self,
        before: &Run,
        island: &Island,
        member: &IslandMember,
    ) -> Vec<String> {
        let obstacles = island.obstacles[member.obstacles.clone()].iter();
        let slanted = obstacles.filter(|it| it.impact.is_some_and(|impact| impact.is_slanted));
        let mut sentences: Vec<_> =
            slanted.filter_map(|it| self.about_slope(member, &it.thing)).collect();
        let carrier = member.carrier.map(|index| island.obstacles[index].thing.handle);
        let mut carried = member.wanted - member.intent.by - Vec2::new(member.shifted, 0);
        if member.intent.is_player {
            carried -= island.slipped + Vec2::new(0, island.stepped);
        }
        if let Some(carrier) = carrier.filter(|it| self.is_moving(before, *it))
            && carried != Vec2::ZERO
        {
            let belt = if self.terrain_of(carrier).belt.is_zero() { "" } else { "the belt " };
            let (carrier, by) = (self.named(carrier), carried.map(rounded));
            sentences.push(format!("Carried by {belt}{carrier}: {by} in this tick."));
        }
        if member.intent.is_player {
            sentences.extend(self.about_step(island, member));
            sentences.extend(self.about_slip(island));
            sentences.extend(self.about_grip(before, member));
            let momentum = rounded(self.state.pilot.feats.momentum);
            sentences.extend((!momentum.is_zero()).then(|| {
                format!("Momentum: it keeps {momentum} units/s from what it left, until it lands or hits a wall.")
            }));
        }
        sentences
    }

    fn terrain_of(&self, handle: ThingHandle) -> &Terrain {
        self.world.get(handle.key).map_or(&Terrain::DEFAULT, |it| it.terrain_or_default())
    }

    fn is_moving(&self, before: &Run, handle: ThingHandle) -> bool {
        let [from, to] = [before, self.run].map(|run| run.situation().place_of(handle));
        from != to || !self.terrain_of(handle).belt.is_zero()
    }

    fn about_slope(&self, member: &IslandMember, slope: &Thing) -> Option<String> {
        let (name, limit) = (self.named(slope.handle), self.world.settings().physics.max_slope);
        let exact = Fixed::from((slope.rect.h.to_f64() / slope.rect.w.to_f64()).min(1e9));
        // Rounding must not make it look like the limit.
        let gradient = Some(rounded(exact)).filter(|it| *it != limit).unwrap_or(exact);
        if slope.surface.is_steep {
            return Some(format!(
                "{name} is no ground: its gradient is {gradient}, and the limit {limit}."
            ));
        }
        let rise = member.thing.rect.y - member.start.y;
        let way = if rise > Fixed::ZERO { "up" } else { "down" };
        (member.intent.rides && member.ground == Some(slope.handle) && !rise.is_zero()).then(|| {
            format!("Followed {name} {way} by {}; its gradient is {gradient}.", rounded(rise.abs()))
        })
    }

    fn about_step(&self, island: &Island, member: &IslandMember) -> Option<String> {
        let rise = rounded(Some(island.stepped).filter(|it| !it.is_zero())?);
        let onto = member.ground.map(|it| format!(" onto {}", self.named(it))).unwrap_or_default();
        let most = self.world.settings().movement.step_height;
        Some(format!("Stepped up {rise}{onto}; the step height allows {most}."))
    }

    fn about_slip(&self, island: &Island) -> Option<String> {
        let by = rounded(Some(island.slipped).filter(|it| *it != Vec2::ZERO)?.length());
        let most = self.world.settings().movement.edge_correction;
        Some(format!("Slipped past an edge by {by}; edge slip allows {most}."))
    }

    fn about_grip(&self, before: &Run, member: &IslandMember) -> Option<String> {
        let body = &before.state().bodies[member.body];
        let ground = body.ground.filter(|_| body.velocity.x != member.intent.velocity.x)?;
        let grip = self.terrain_of(ground).grip;
        (grip != Fixed::ONE).then(|| {
            format!(
                "On {}, speeding up and braking are {grip} times the usual: that is its grip.",
                self.named(ground)
            )
        })
    }
}
