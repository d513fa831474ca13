//! What sleeping crates would have reported, had they been awake. It is worked out when asked.
//!
//! A sleeper leans only on fixtures and on other sleepers, since anything else would have woken it.
//! So the sleepers are solved as one island with nothing else in it.

use std::ops::ControlFlow;

use super::motion::{Island, IslandMember, Pair, Resolver, may_meet};
use super::run::Run;
use super::situation::Thing;
use super::tick::crate_intent;
use crate::geometry::{Rect, Vec2};

impl Run {
    /// Where a body slept through the last tick, if it did. It may have been woken and moved since.
    fn bed_of(&self, body: usize) -> Option<Rect> {
        let (now, displaced) = (&self.state.bodies[body], &self.report.displaced);
        if now.asleep || self.report.roused.binary_search(&body).is_err() {
            return (now.asleep && now.is_present()).then_some(now.rect);
        }
        let first_move = displaced.get(displaced.partition_point(|(moved, _)| *moved < body));
        let before = first_move.filter(|(moved, _)| *moved == body).map(|(_, rect)| *rect);
        now.is_present().then_some(before.unwrap_or(now.rect))
    }

    /// The last tick of those of `bodies`, in their order by id, that slept through it.
    pub(super) fn resting(&self, bodies: impl Iterator<Item = usize>) -> Island {
        let (situation, mut island) = (self.situation(), Island::default());
        let sleepers: Vec<_> = bodies.filter_map(|it| Some((it, self.bed_of(it)?))).collect();
        for (seat, &(body, bed)) in sleepers.iter().enumerate() {
            let mut intent = crate_intent(situation, body).0;
            intent.by = self.world.seam().map_or(intent.by, |seam| seam.shortened(intent.by));
            let mut member = IslandMember::of(situation, body, intent);
            (member.thing.rect, member.start) = (bed, bed);
            island.add_member(member);
            let reach = bed.swept(intent.by);
            let _: ControlFlow<()> = self.world.try_fixtures_and_images(reach, |thing| {
                if may_meet(reach, thing.rect) && !self.state.is_off(thing.handle) {
                    island.add_obstacle(situation, thing, 0..0);
                }
                ControlFlow::Continue(())
            });
            for wall in situation.walls(bed).into_iter().flatten() {
                island.add_obstacle(situation, wall, 0..0);
            }
            for (other, rect, lap) in self.sleepers_beside(body, bed) {
                match sleepers.binary_search_by_key(&other, |(body, _)| *body) {
                    Ok(b) if b > seat => {
                        island.pairs.push(Pair { a: seat, b, lap: lap.x, impact: None });
                    }
                    Ok(_) => {}
                    Err(_) => {
                        island.add_obstacle(
                            situation,
                            Thing { rect, ..situation.body(other) },
                            0..0,
                        );
                    }
                }
            }
        }
        if !sleepers.is_empty() {
            Resolver::default().solve(situation, &mut island, &[]);
        }
        island
    }

    /// Each other sleeper that touched `bed`: where it did, and on which lap that is.
    fn sleepers_beside(&self, body: usize, bed: Rect) -> Vec<(usize, Rect, Vec2)> {
        let (index, seam) = (self.situation().body_index, self.world.seam());
        // The index has those that were moved in their new places.
        let moved = self.report.displaced.iter().filter(|_| !self.report.roused.is_empty());
        let mut near: Vec<_> = moved.map(|(other, _)| *other).collect();
        let laps = seam.into_iter().flat_map(|seam| seam.laps_of(index, bed));
        for lap in laps.chain([Vec2::ZERO]) {
            index.near(bed.moved(-lap), |other, _| near.push(other as usize));
        }
        near.sort_unstable();
        near.dedup();
        let beds =
            near.into_iter().filter_map(|it| Some((it, self.bed_of(it).filter(|_| it != body)?)));
        let images = beds.flat_map(|(other, rect)| {
            let laps = seam.into_iter().flat_map(move |seam| seam.laps_between(rect, bed));
            laps.chain([Vec2::ZERO]).map(move |lap| (other, rect.moved(lap), lap))
        });
        images.filter(|(_, rect, _)| rect.touches(bed)).collect()
    }
}
