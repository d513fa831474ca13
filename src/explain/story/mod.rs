//! One body's tick, stage by stage, with the reasons for what happened.
//!
//! The tick is an ordinary one, run on a copy. The simulation leaves a [`Note`] wherever it
//! decides something, and this module only puts what it left into words.

mod logic;
mod reasons;
mod terrain;

use std::collections::BTreeSet;

use crate::geometry::{Rect, Vec2};
use crate::id::Id;
use crate::input::Script;
use crate::sim::log::Note;
use crate::sim::motion::{Impact, Island, IslandMember};
use crate::sim::situation::Thing;
use crate::sim::track::TICK;
use crate::sim::{Key, Run, State, World};

#[derive(Clone, Debug, PartialEq)]
pub struct TickStory {
    pub body: Id,
    /// Empty for a body that is switched off, or whose run has ended.
    pub phases: Vec<Phase>,
    /// Whole sentences, the weightiest first.
    pub reasons: Vec<TickReason>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TickReason {
    pub topic: Topic,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Death,
    Win,
    IgnoredPress,
    Other,
}

/// A stage of a tick, and where the body was at it.
#[derive(Clone, Debug, PartialEq)]
pub struct Phase {
    pub rect: Rect,
    pub kind: PhaseKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PhaseKind {
    /// In units/s². `own` is the rest: running, braking, and what `max_fall` holds back.
    Forces {
        gravity: Vec2,
        tilt: Vec2,
        own: Vec2,
        before: Vec2,
        after: Vec2,
    },
    Wanted {
        by: Vec2,
    },
    /// `fraction` is the part of the tick that had passed, from 0 to 1.
    Impact {
        other: Id,
        other_rect: Rect,
        fraction: f64,
        normal: Vec2,
        push: Vec2,
    },
    /// It passed through something. The phase's rectangle is where the two shared the most.
    Covered {
        other: Id,
        other_rect: Rect,
        percent: f64,
    },
    Slide {
        by: Vec2,
    },
    Result {
        by: Vec2,
        velocity: Vec2,
        ground: Option<Id>,
    },
}

impl TickStory {
    /// Follows the body under `key` through the script's next tick. The run stays where it is.
    pub fn of_next(run: &Run, script: &Script, key: Key) -> Option<Self> {
        let body = run.situation().body_under(key)?;
        let (before, mut run) = (run, run.clone());
        let notes = run.step_observing(script, body);
        let moved = run.islands().iter().find_map(|island| {
            Some((island, island.members.iter().position(|member| member.body == body)?))
        });
        let narrator = Narrator { run: &run, world: run.world(), state: run.state() };
        Some(Self {
            body: run.world().at(key).id.clone(),
            phases: moved
                .map(|(island, me)| narrator.phases(&notes, island, me))
                .unwrap_or_default(),
            reasons: narrator.reasons(before, body, &notes, moved),
        })
    }
}

/// A run just after the tick that is told.
struct Narrator<'a> {
    run: &'a Run,
    world: &'a World,
    state: &'a State,
}

impl Narrator<'_> {
    fn phases(&self, notes: &[Note], island: &Island, me: usize) -> Vec<Phase> {
        let member = &island.members[me];
        let at_start = |kind| Phase { rect: member.start, kind };
        let mut phases: Vec<_> =
            notes.iter().filter_map(|note| self.forces(*note, member)).map(at_start).collect();
        phases.push(at_start(PhaseKind::Wanted { by: member.wanted }));

        let mut impacts = impacts(island, me).into_iter().peekable();
        let (mut rect, mut has_hit) = (member.start, false);
        for leg in &island.legs {
            while let Some((other, impact)) = impacts.next_if(|it| it.1.time <= leg.start_time) {
                let (normal, push) = impact.measures(&other, member.correction());
                let kind = PhaseKind::Impact {
                    other: self.world.id_of(other.handle),
                    other_rect: other.rect,
                    fraction: impact.time as f64 / TICK as f64,
                    normal,
                    push,
                };
                phases.push(Phase { rect, kind });
                has_hit = true;
            }
            if has_hit && leg.end != rect {
                let by = leg.end.corner() - rect.corner();
                phases.push(Phase { rect, kind: PhaseKind::Slide { by } });
            }
            rect = leg.end;
        }

        for obstacle in &island.obstacles[member.obstacles.clone()] {
            if let Some(peak) = obstacle.peak.filter(|_| !obstacle.thing.surface.is_band) {
                let (other, percent) = (self.world.id_of(obstacle.thing.handle), peak.percent());
                phases.push(Phase {
                    rect: peak.body,
                    kind: PhaseKind::Covered { other, other_rect: peak.other, percent },
                });
            }
        }

        let body = &self.state.bodies[member.body];
        let ground = body.ground.map(|ground| self.world.id_of(ground));
        let by = body.rect.corner() - member.start.corner();
        let kind = PhaseKind::Result { by, velocity: body.velocity, ground };
        phases.push(Phase { rect: body.rect, kind });
        phases
    }

    fn forces(&self, note: Note, member: &IslandMember) -> Option<PhaseKind> {
        let Note::Forces { velocity: before, gravity, tilt } = note else { return None };
        let (after, gravity) = (member.intent.velocity, Vec2::new(0, -gravity));
        let rate = i64::from(self.world.settings().physics.tick_rate);
        let in_a_tick = (gravity + tilt).map(|it| it / rate);
        let own = (after - before - in_a_tick).map(|it| it * rate);
        Some(PhaseKind::Forces { gravity, tilt, own, before, after })
    }
}

/// All that a member pressed on, by time, each with the normal that points at the member.
fn impacts(island: &Island, me: usize) -> Vec<(Thing, Impact)> {
    let obstacles = island.obstacles[island.members[me].obstacles.clone()].iter();
    let obstacles = obstacles.filter_map(|it| Some((it.thing, it.impact?)));
    let bodies = neighbours(island, me).map(|(_, thing, impact)| (thing, impact));
    let mut all: Vec<_> = obstacles.chain(bodies).collect();
    all.sort_by_key(|(_, impact)| impact.time);
    // It may press on two pieces of one thing at the seam, and on a slope as floor and as flank.
    let mut seen = BTreeSet::new();
    all.retain(|(it, impact)| {
        let (normal, _) = impact.measures(it, Vec2::ZERO);
        seen.insert((it.handle, normal.x, normal.y))
    });
    all
}

/// The members that `me` pressed on or was pressed by, where it met them. Each normal points at `me`.
fn neighbours(island: &Island, me: usize) -> impl Iterator<Item = (usize, Thing, Impact)> {
    island.pairs.iter().filter_map(move |pair| {
        let (mut impact, (other, thing)) = (pair.impact?, pair.other(me, &island.members)?);
        if pair.b == me {
            impact.normal = impact.normal.reversed();
        }
        Some((other, thing, impact))
    })
}

#[cfg(test)]
mod tests;
