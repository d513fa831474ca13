//! Wrapping sides: a body whose centre crosses one side comes in at the other.

use super::Tick;
use crate::geometry::{Fixed, Fraction, Rect, Vec2};
use crate::level::Sides;
use crate::sim::motion::{Intent, Island, Member, Planner, Solver};
use crate::sim::report::EventKind;

impl Tick<'_> {
    pub(super) fn wrap(&mut self, planner: &mut Planner) {
        if self.world.settings().physics.sides != Sides::Wrap {
            return;
        }
        let members = planner.islands().iter().flat_map(|island| &island.members);
        let mut crossers: Vec<_> = members
            .filter(|member| {
                member.squeeze.is_none() && self.overshoot(member.thing.rect).is_some()
            })
            .map(|member| (member.body, member.start, member.intent))
            .collect();
        crossers.sort_unstable_by_key(|(body, ..)| *body);
        for (body, start, intent) in crossers {
            if self.state.in_play(body) {
                self.report.note(EventKind::Wrap, body, None);
                self.come_round(body, start, intent, &mut planner.solver);
            }
        }
    }

    /// How far past a side the centre is.
    fn overshoot(&self, rect: Rect) -> Option<Fixed> {
        let (bounds, x) = (self.world.settings().bounds, rect.center().x);
        Some(x - x.clamp(bounds.x, bounds.right())).filter(|past| !past.is_zero())
    }

    /// Makes the part of the move that lay past the side again from the other side, swept, so that
    /// a fast body skips nothing there. After one whole lap, further laps would meet nothing new.
    fn come_round(&mut self, body: usize, mut start: Rect, intent: Intent, solver: &mut Solver) {
        let width = self.world.settings().bounds.w;
        let part_lap = |past: Fixed| Fixed::from_millionths(past.millionths() % width.millionths());
        let mut island = Island::default();
        for first_lap in [true, false] {
            let end = self.state.bodies[body].rect;
            let Some(past) = self.overshoot(end) else { return };
            let lap = Vec2::new(width * past.signum(), 0);
            let by = end.corner() - start.corner();
            let crossed_now = by.x.signum() == past.signum() && past.abs() <= by.x.abs();
            let rise =
                if crossed_now { Fraction::ratio(past, by.x).of_move(by).y } else { Fixed::ZERO };
            let entry = end.moved(-Vec2::new(past, rise) - lap);
            let me = self.scene().body(body).handle;
            let exit = entry.moved(Vec2::new(part_lap(past), rise));
            // Put inside something, it escapes from there. What it would clear hides nothing.
            let buried = self.scene().find(entry, |thing| {
                let holds = thing.rect.overlaps(entry) && thing.rect.overlaps(exit);
                thing.kind.is_impassable() && thing.handle != me && holds
            });
            if buried.is_some() || !crossed_now {
                return self.teleport(body, exit);
            }
            self.teleport(body, entry);
            let by = Vec2::new(if first_lap { past } else { part_lap(past) }, rise);
            let velocity = self.state.bodies[body].velocity;
            let rest =
                Intent { by, velocity, rides: false, corner_correction: Fixed::ZERO, ..intent };
            island.isolate(self.scene(), Member::of(self.scene(), body, rest), |_| true);
            solver.solve(self.scene(), &mut island, &[]);
            // What happens after the side happens after all that happened before it.
            island.members[0].fate = island.members[0].fate.filter(|_| self.fate.is_none());
            self.report.add_contacts(&island);
            self.commit_island(&island);
            self.body_index.set(body as u32, Some(self.state.bodies[body].rect));
            self.state.bodies[body].unsettled =
                self.scene().obstacle_at(me, self.state.bodies[body].rect).is_some();
            start = entry;
        }
    }
}
