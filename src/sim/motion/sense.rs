//! Judges what a body passes through: cacti, goals, markers, ladders and rungs.

use super::island::{Blocks, Fate, Obstacle, Peak};
use super::part::Part;
use super::slide::Sliding;
use crate::geometry::{Fixed, Fraction, Rect, Sweep, Vec2, deepest_offset, sweep};
use crate::level::Kind;
use crate::sim::Cause;
use crate::sim::track::TICK;

/// One straight stretch of a body's way past one obstacle.
#[derive(Clone, Copy)]
struct Passage {
    body: Rect,
    body_step: Vec2,
    other: Rect,
    other_step: Vec2,
}

impl Passage {
    fn relative(self) -> Vec2 {
        self.body_step - self.other_step
    }

    fn entry(self) -> Option<Fraction> {
        sweep(self.body, self.relative(), self.other).map(Sweep::start)
    }

    fn peak(self, until: Fraction) -> Peak {
        let at = deepest_offset(self.body, self.relative(), self.other, until);
        let other_step = at.of_move(self.other_step);
        let body = self.body.moved(at.of_move(self.relative()) + other_step);
        Peak { body, other: self.other.moved(other_step) }
    }

    /// When more than this percentage of the body is first covered, if that is before `deadline`.
    fn covering(self, percent: Fixed, deadline: Fraction) -> Option<Fraction> {
        let entry = self.entry().filter(|entry| *entry < deadline)?;
        if percent.is_zero() {
            return Some(entry);
        }
        let covered_by = |until| self.peak(until).exceeds(percent);
        covered_by(deadline).then(|| {
            let (mut safe, mut covered) = (-1, TICK);
            while covered - safe > 1 {
                let middle = (safe + covered) / 2;
                let reached = covered_by(Fraction::new(middle, TICK).min(deadline));
                *(if reached { &mut covered } else { &mut safe }) = middle;
            }
            Fraction::new(covered, TICK).min(deadline)
        })
    }
}

impl Peak {
    pub fn area(&self) -> i128 {
        self.body.shared_area(self.other)
    }

    /// Whether more than this percentage of the body is covered, compared exactly.
    pub fn exceeds(&self, percent: Fixed) -> bool {
        self.area() * 100_000_000 > self.body.exact_area() * i128::from(percent.millionths())
    }

    pub fn percent(&self) -> f64 {
        self.area() as f64 * 100.0 / self.body.exact_area() as f64
    }
}

impl Sliding<'_> {
    /// Looks along one member's `step`, in which obstacles make that `part` of their moves.
    pub(super) fn sense(&mut self, index: usize, step: Vec2, part: Part, until: i64) {
        let member = &self.island.members[index];
        if member.squeeze.is_some() {
            return;
        }
        let (body, range) = (member.thing.rect, member.obstacles.clone());
        let passage = |obstacle: &Obstacle| Passage {
            body,
            body_step: step,
            other: obstacle.thing.rect,
            other_step: part.of_move(obstacle.motion),
        };
        let mut met_any = false;
        for obstacle in &mut self.island.obstacles[range.clone()] {
            if obstacle.blocks != Blocks::Everything && passage(obstacle).entry().is_some() {
                met_any = true;
                let peak = passage(obstacle).peak(Fraction::ONE);
                obstacle.peak =
                    obstacle.peak.filter(|old| old.area() >= peak.area()).or(Some(peak));
            }
        }
        if !met_any || self.island.members[index].fate.is_some() {
            return;
        }
        let world = self.scene.world;
        let earliest = |kind: Kind, when: &dyn Fn(&Obstacle) -> Option<Fraction>| {
            let of_kind =
                self.island.obstacles[range.clone()].iter().filter(|o| o.thing.kind == kind);
            of_kind
                .filter_map(|o| Some((when(o)?, o.thing.handle, passage(o))))
                .min_by_key(|(at, handle, _)| (*at, world.rank(*handle)))
        };
        let pit = world.settings().bounds.y;
        let goal = earliest(Kind::Goal, &|goal| {
            passage(goal).entry().filter(|at| body.moved(at.of_move(step)).top() >= pit)
        });
        // A cactus must kill strictly before the goal is reached: a tie wins.
        let deadline = goal.map_or(Fraction::ONE, |(entry, ..)| entry);
        let cactus = earliest(Kind::Cactus, &|cactus| {
            passage(cactus).covering(world.at(cactus.thing.handle.key).lethal_overlap, deadline)
        });
        let death = cactus
            .map(|(at, handle, way)| (at, handle, Cause::Cactus(way.peak(deadline).percent())));
        let ending = death.or(goal.map(|(at, handle, _)| (at, handle, Cause::Goal)));
        self.island.members[index].fate = ending.map(|(at, handle, cause)| Fate {
            time: self.now + at.of(until - self.now),
            cause,
            object: Some(handle),
        });
    }
}
