//! Wrapping sides: a body whose centre has crossed one side comes in at the other.
//!
//! Its move has met all that is across the [seam](crate::sim::seam) already. Only what sticks out
//! of the bounds differs between where it was and where it is put.

use super::Tick;
use crate::geometry::Vec2;
use crate::level::Kind;
use crate::sim::event::EventKind;
use crate::sim::motion::{Fate, Intent, Island, IslandMember, Planner, Resolver};
use crate::sim::report::Happening;
use crate::sim::seam::Seam;
use crate::sim::situation::Thing;
use crate::sim::track::TICK;

impl Tick<'_> {
    #[inline(never)]
    pub(super) fn wrap(&mut self, seam: Seam, planner: &mut Planner) {
        let members = planner.islands().iter().flat_map(|island| &island.members);
        let crossers: Vec<_> = members
            .filter(|member| member.squeeze.is_none() && self.state.in_play(member.body))
            .filter_map(|member| Some((member.body, way_round(seam, member)?)))
            .collect();
        for &(body, by) in &crossers {
            self.report.note(EventKind::Wrap, body, None);
            let rect = self.state.bodies[body].rect.moved(by);
            self.state.bodies[body].rect = rect;
            self.body_index.set(body as u32, Some(rect));
        }
        for (body, _) in crossers {
            self.state.bodies[body].unsettled |= self.is_misplaced(body);
            self.sense_beyond_the_side(seam, body, &mut planner.resolver);
        }
    }

    /// Whether a body has come in within something, or has left its ground behind.
    fn is_misplaced(&self, body: usize) -> bool {
        let (situation, ground) = (self.situation(), self.state.bodies[body].ground);
        let Thing { handle, rect, .. } = situation.body(body);
        let bears = |it: &Thing| Some(it.handle) == ground && it.bears(rect);
        // A squeezed player is in nobody's way, though the run has not ended yet.
        let is_squeezed =
            |it: &Happening| it.kind == EventKind::Squeeze && Some(it.body) == self.state.player;
        let buries = |it: &Thing| {
            it.kind.is_impassable()
                && it.handle != handle
                && it.overlaps(rect)
                && (it.kind != Kind::Player || !self.report.happenings.iter().any(is_squeezed))
        };
        situation.find(rect, buries).is_some()
            || (ground.is_some() && situation.find(rect, bears).is_none())
    }

    /// Judges what blocks nothing and sticks out where a body has come in.
    fn sense_beyond_the_side(&mut self, seam: Seam, body: usize, resolver: &mut Resolver) {
        let situation = self.situation();
        let sticks_out = |it: &Thing| {
            !it.kind.is_footing()
                && situation.thing(it.handle).is_some_and(|whole| !seam.holds(whole.rect))
        };
        let mut island = Island::default();
        let member = IslandMember::of(situation, body, Intent::default());
        island.isolate(situation, member, situation.body(body).rect, sticks_out);
        resolver.solve(situation, &mut island, &[]);
        self.report.add_later_touches(&island);
        if let Some(fate) = island.members[0].fate {
            self.meet_fate(body, Fate { time: TICK, ..fate });
        }
    }
}

/// The move by whole laps that wraps a member. One that went just one lap past a side is left on it.
fn way_round(seam: Seam, member: &IslandMember) -> Option<Vec2> {
    let end = member.thing.rect;
    let (way, past) = (seam.way_back(end)?, seam.overshoot(end));
    let is_back_on_side =
        past.abs() == seam.width() && (end.x - member.start.x).abs() >= past.abs();
    Some(if is_back_on_side { Vec2::new(-past, 0) } else { way })
}
