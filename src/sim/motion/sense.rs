//! Judges what a body passes through: all that does not block it from every side.

use super::member::Fate;
use super::obstacle::{Blocks, Obstacle};
use super::part::Part;
use super::passage::{BodyPassage, PassedShape};
use super::slide::Sliding;
use crate::geometry::{Cut, Fraction, Vec2};
use crate::level::Kind;
use crate::sim::state::Cause;

impl Sliding<'_> {
    /// Looks along one member's `step`, in which obstacles make that `part` of their moves.
    #[inline]
    pub(super) fn sense(&mut self, index: usize, step: Vec2, part: Part, until: i64) {
        let member = &self.island.members[index];
        let is_open = |it: &Obstacle| it.blocks != Blocks::Everything;
        if member.squeeze.is_none()
            && self.island.obstacles[member.obstacles.clone()].iter().any(is_open)
            && self.note_peaks(index, step, part, until)
            && self.island.members[index].fate.is_none()
        {
            self.island.members[index].fate = self.fate(index, step, part, until);
        }
    }

    /// Says whether the member passes through something that may end the run.
    fn note_peaks(&mut self, index: usize, step: Vec2, part: Part, until: i64) -> bool {
        let mut may_end = false;
        for obstacle in self.island.members[index].obstacles.clone() {
            if self.island.obstacles[obstacle].blocks != Blocks::Everything
                && let Some(passage) = self.passage(obstacle, step, part)
                && let Some(entry) = passage.entry()
            {
                let (peak, passed) =
                    (passage.peak(Fraction::ONE), &mut self.island.obstacles[obstacle]);
                if passed.peak.is_none() {
                    passed.entered = self.now + entry.of(until - self.now);
                }
                passed.peak = passed.peak.filter(|old| old.area >= peak.area).or(Some(peak));
                may_end |= passed.thing.kind.is_lethal() || passed.thing.kind == Kind::Goal;
            }
        }
        may_end
    }

    /// A member's way past one of its obstacles. The first piece of a thing stands for all of them.
    #[inline]
    fn passage(&self, index: usize, body_step: Vec2, part: Part) -> Option<BodyPassage> {
        let obstacle = &self.island.obstacles[index];
        let other_step = part.of_move(obstacle.motion);
        let other = match self.situation.world.seam() {
            Some(_) => self.shape_at_seam(index, other_step)?,
            None => PassedShape::Whole(obstacle.thing.rect),
        };
        let body = self.island.members[obstacle.member].thing.rect;
        Some(BodyPassage { body, body_step, other, other_step })
    }

    fn shape_at_seam(&self, index: usize, step: Vec2) -> Option<PassedShape> {
        let (all, first) = (&self.island.obstacles, &self.island.obstacles[index]);
        let own = &self.island.members[first.member].obstacles;
        let is_piece = |it: &&Obstacle| it.thing.handle == first.thing.handle;
        if all[own.start..index].iter().rev().any(|it| is_piece(&it)) {
            return None;
        }
        let pieces = all[index..own.end].iter().filter(is_piece);
        if first.cut.is_none() && pieces.clone().nth(1).is_none() {
            return Some(PassedShape::Whole(first.thing.rect));
        }
        let cut =
            |it: &Obstacle| it.cut.as_deref().copied().unwrap_or(Cut::nowhere(it.thing.rect, step));
        Some(PassedShape::Pieces(pieces.map(cut).collect()))
    }

    /// The earliest win or death along the step.
    fn fate(&self, index: usize, step: Vec2, part: Part, until: i64) -> Option<Fate> {
        let (world, member) = (self.situation.world, &self.island.members[index]);
        let earliest =
            |counts: fn(&Obstacle) -> bool,
             when: &dyn Fn(&Obstacle, &BodyPassage) -> Option<Fraction>| {
                let met = member.obstacles.clone().filter_map(|index| {
                    let obstacle = Some(&self.island.obstacles[index]).filter(|it| counts(it))?;
                    let passage = self.passage(index, step, part)?;
                    Some((when(obstacle, &passage)?, obstacle.thing.handle, passage))
                });
                met.min_by_key(|(at, handle, _)| (*at, world.rank(*handle)))
            };
        let pit = world.settings().bounds.y;
        let goal = earliest(|it| it.thing.kind == Kind::Goal, &|_, way| {
            way.entry().filter(|at| way.body.moved(at.of_move(step)).top() >= pit)
        });
        // A cactus must kill strictly before the goal is reached: a tie wins.
        let deadline = goal.as_ref().map_or(Fraction::ONE, |(entry, ..)| *entry);
        // An enemy that has just been stomped kills no more.
        let killer = earliest(|it| it.thing.kind.is_lethal() && it.impact.is_none(), &|it, way| {
            way.covering(world.at(it.thing.handle.key).lethal_overlap, deadline)
        });
        let death = killer.map(|(at, handle, way)| {
            let covered = way.peak(deadline).percent();
            let cause = match way.at_entry() {
                Some((body, enemy)) if world.at(handle.key).acting_kind() == Kind::Enemy => {
                    let (below_top, from_below) = (enemy.top() - body.y, body.top() <= enemy.y);
                    Cause::Enemy { covered, below_top, from_below }
                }
                _ => Cause::Cactus(covered),
            };
            (at, handle, cause)
        });
        let (at, handle, cause) = death.or(goal.map(|(at, handle, _)| (at, handle, Cause::Goal)))?;
        Some(Fate { time: self.now + at.of(until - self.now), cause, object: Some(handle) })
    }
}
