//! Finds how far each body could get in this tick, and groups those that could meet.
//!
//! A body's reach covers its own move, the shoves of its neighbours and the moves of the platforms
//! that it touches. If a body leaves its reach after all, the reach grows and the tick is solved
//! again, so the estimate decides only the speed and never the result.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};

use super::island::{Intent, Island, Member, Normal, Pair};
use super::slide::Solver;
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::index::Index;
use crate::sim::World;
use crate::sim::scene::{Scene, Thing};
use crate::sim::state::State;
use crate::sim::track::Waypoint;

/// One body's part in the tick.
struct Plan {
    body: usize,
    intent: Intent,
    /// Around the moves that it may make or be shoved into, and those that platforms may add.
    moves: Rect,
    rides: Rect,
    reach: Rect,
    /// Its share of `Planner::scenery`.
    scenery: Range<usize>,
    near_motion: bool,
    queued: bool,
    /// Another plan of its island, or itself. Following these leads to one plan for each island.
    leader: usize,
    /// Its place among its island's members.
    seat: usize,
}

/// Buffers that outlive a tick, so that planning allocates nothing.
#[derive(Default)]
pub struct Planner {
    plans: Vec<Plan>,
    plan_of_body: Vec<Option<usize>>,
    queue: VecDeque<usize>,
    scenery: Vec<(Thing, Range<usize>)>,
    waypoints: Vec<Waypoint>,
    /// Each plan with each body that is near it.
    neighbours: Vec<(usize, usize)>,
    order: Vec<(usize, usize, usize)>,
    nearby: Vec<usize>,
    islands: Vec<Island>,
    island_count: usize,
    pub solver: Solver,
}

/// What planning reads, and the index in which it files each reach.
pub struct Setting<'a> {
    pub world: &'a World,
    pub state: &'a State,
    pub body_index: &'a mut Index,
}

impl Setting<'_> {
    fn scene(&self) -> Scene<'_> {
        Scene { world: self.world, state: self.state, body_index: self.body_index }
    }
}

/// Side by side is no meeting, but lying on top is: it makes one the other's ground.
fn may_meet(a: Rect, b: Rect) -> bool {
    a.shares(b, Axis::X) && a.shared_length(b, Axis::Y) >= Fixed::ZERO
}

/// Around `rect` after any move within `moves`.
fn spread(rect: Rect, moves: Rect) -> Rect {
    Rect::at(rect.corner() + moves.corner(), rect.size() + moves.size())
}

impl Planner {
    pub fn begin(&mut self, body_count: usize) {
        for plan in self.plans.drain(..) {
            self.plan_of_body[plan.body] = None;
        }
        self.plan_of_body.resize(body_count, None);
        self.scenery.clear();
        self.waypoints.clear();
        self.neighbours.clear();
    }

    pub fn add(&mut self, body: usize, rect: Rect, intent: Intent) -> usize {
        let index = self.plans.len();
        let rising = intent.by.y > Fixed::ZERO;
        let sidestep = Vec2::new(if rising { intent.corner_correction } else { Fixed::ZERO }, 0);
        let moves = Rect::spanning(Vec2::ZERO, intent.by).grown(sidestep);
        self.plans.push(Plan {
            body,
            intent,
            moves,
            rides: Rect::default(),
            reach: spread(rect, moves),
            scenery: 0..0,
            near_motion: false,
            queued: true,
            leader: index,
            seat: 0,
        });
        self.plan_of_body[body] = Some(index);
        self.queue.push_back(index);
        index
    }

    /// Moves the bodies that were added, and the sleepers that they disturb.
    pub fn solve(&mut self, mut setting: Setting<'_>, intent_of: impl Fn(usize) -> Intent) {
        let reaches = self.plans.iter().map(|plan| (plan.body as u32, Some(plan.reach)));
        setting.body_index.set_all(reaches);
        while !self.queue.is_empty() {
            while let Some(index) = self.queue.pop_front() {
                self.plans[index].queued = false;
                self.survey_scenery(index, &mut setting);
                self.survey_bodies(index, &mut setting, &intent_of);
            }
            self.form_islands(setting.scene());
            for island in 0..self.island_count {
                self.solver.solve(setting.scene(), &mut self.islands[island], &self.waypoints);
                self.widen_outgrown_reaches(island, &mut setting);
            }
        }
    }

    pub fn islands(&self) -> &[Island] {
        if self.plans.is_empty() { &[] } else { &self.islands[..self.island_count] }
    }

    /// Extends a plan, and has it surveyed again if that is more than it had.
    fn widen(&mut self, index: usize, moves: Rect, rides: Rect, setting: &mut Setting<'_>) {
        let plan = &mut self.plans[index];
        if plan.moves.contains(moves) && plan.rides.contains(rides) {
            return;
        }
        (plan.moves, plan.rides) = (plan.moves.union(moves), plan.rides.union(rides));
        plan.reach = spread(spread(setting.state.bodies[plan.body].rect, plan.moves), plan.rides);
        setting.body_index.set(plan.body as u32, Some(plan.reach));
        if !std::mem::replace(&mut plan.queued, true) {
            self.queue.push_back(index);
        }
    }

    fn survey_scenery(&mut self, index: usize, setting: &mut Setting<'_>) {
        let scene = setting.scene();
        let plan = &mut self.plans[index];
        let (reach, first) = (plan.reach, self.scenery.len());
        let mut keep_if_near = |thing: Thing| {
            if may_meet(reach, thing.rect) {
                self.scenery.push((thing, 0..0));
            }
            ControlFlow::<()>::Continue(())
        };
        let _ = scene.try_fixtures(reach, &mut keep_if_near);
        for wall in scene.walls(scene.state.bodies[plan.body].rect).into_iter().flatten() {
            let _ = keep_if_near(wall);
        }
        let mut rides = Rect::default();
        plan.near_motion = scene.movers(reach, |thing, journey| {
            let start = self.waypoints.len();
            journey.into_iter().for_each(|journey| journey.plot(&mut self.waypoints));
            let offsets = self.waypoints[start..].iter().map(|at| at.corner - thing.rect.corner());
            let moves =
                offsets.fold(Rect::default(), |all, by| all.union(Rect::at(by, Vec2::ZERO)));
            if !may_meet(reach, spread(thing.rect, moves)) {
                return self.waypoints.truncate(start);
            }
            if thing.kind.is_footing() {
                rides = rides.union(moves);
            }
            self.scenery.push((thing, start..self.waypoints.len()));
        });
        plan.scenery = first..self.scenery.len();
        self.widen(index, Rect::default(), rides, setting);
    }

    fn survey_bodies(
        &mut self,
        index: usize,
        setting: &mut Setting<'_>,
        intent_of: &impl Fn(usize) -> Intent,
    ) {
        let (state, &Plan { body, reach, rides, .. }) = (setting.state, &self.plans[index]);
        let rect = state.bodies[body].rect;
        // The dip of a standing body into its ground shoves nothing: a floor of crates sleeps on.
        let lowest = if self.plans[index].intent.rides { rect.y + rides.y } else { reach.y };
        let lane = Rect { y: lowest, h: reach.top() - lowest, ..reach };
        let mut nearby = std::mem::take(&mut self.nearby);
        setting.body_index.near(reach, |other, _| nearby.push(other as usize));
        for other in nearby.drain(..).filter(|&other| other != body && state.in_play(other)) {
            let other_rect = state.bodies[other].rect;
            let other_reach =
                self.plan_of_body[other].map_or(other_rect, |plan| self.plans[plan].reach);
            // A sleeper that rests on this body or against it must follow in the same tick.
            let leans = self.plan_of_body[other].is_none()
                && if other_rect.y >= rect.top() {
                    may_meet(reach, other_rect)
                } else {
                    Normal::between(rect, other_rect)
                        .is_some_and(|way| way.part_of(intent_of(other).by) != Vec2::ZERO)
                };
            if !leans && !may_meet(reach, other_reach) {
                continue;
            }
            self.neighbours.push((index, other));
            let shove = match lane.shares(other_reach, Axis::Y) {
                true if other_rect.x >= rect.right() => {
                    (reach.right() - other_rect.x).max(Fixed::ZERO)
                }
                true if other_rect.right() <= rect.x => {
                    (reach.x - other_rect.right()).min(Fixed::ZERO)
                }
                _ => Fixed::ZERO,
            };
            // Platforms are passed on by themselves, so they are not counted in the shove too.
            let shove = match shove.signum() {
                1 => (shove - rides.right()).max(Fixed::ZERO),
                -1 => (shove - rides.x).min(Fixed::ZERO),
                _ => shove,
            };
            if leans || !shove.is_zero() || rides != Rect::default() {
                let plan = self.plan_of_body[other].unwrap_or_else(|| {
                    let plan = self.add(other, other_rect, intent_of(other));
                    setting.body_index.set(other as u32, Some(self.plans[plan].reach));
                    plan
                });
                self.widen(plan, Rect::spanning(Vec2::ZERO, Vec2::new(shove, 0)), rides, setting);
            }
        }
        self.nearby = nearby;
    }

    fn leader_of(&mut self, mut index: usize) -> usize {
        while self.plans[index].leader != index {
            let next = self.plans[self.plans[index].leader].leader;
            self.plans[index].leader = next;
            index = next;
        }
        index
    }

    fn form_islands(&mut self, scene: Scene<'_>) {
        // A pair of moving bodies is listed once, under the later body.
        for (plan, other) in &mut self.neighbours {
            let body = self.plans[*plan].body;
            if let Some(other_plan) = self.plan_of_body[*other].filter(|_| body < *other) {
                (*plan, *other) = (other_plan, body);
            }
        }
        self.neighbours.sort_unstable();
        self.neighbours.dedup();
        for entry in 0..self.neighbours.len() {
            let (plan, other) = self.neighbours[entry];
            if let Some(other_plan) = self.plan_of_body[other] {
                let (a, b) = (self.leader_of(plan), self.leader_of(other_plan));
                self.plans[a.max(b)].leader = a.min(b);
            }
        }
        self.order.clear();
        for index in 0..self.plans.len() {
            let leader = self.leader_of(index);
            self.order.push((leader, self.plans[index].body, index));
        }
        self.order.sort_unstable();
        self.island_count = 0;
        for group in self.order.chunk_by(|a, b| a.0 == b.0) {
            if self.islands.len() == self.island_count {
                self.islands.push(Island::default());
            }
            let island = &mut self.islands[self.island_count];
            self.island_count += 1;
            island.clear();
            for (seat, &(_, body, index)) in group.iter().enumerate() {
                self.plans[index].seat = seat;
                let plan = &self.plans[index];
                island.near_motion |= plan.near_motion;
                island.add_member(Member::of(scene, body, plan.intent));
                for (thing, course) in &self.scenery[plan.scenery.clone()] {
                    island.add_obstacle(scene, *thing, course.clone());
                }
                let listed =
                    &self.neighbours[self.neighbours.partition_point(|(of, _)| *of < index)..];
                for &(_, other) in listed.iter().take_while(|(of, _)| *of == index) {
                    match self.plan_of_body[other] {
                        Some(other) => island.pairs.push(Pair {
                            a: self.plans[other].seat,
                            b: seat,
                            impact: None,
                        }),
                        None => island.add_obstacle(scene, scene.body(other), 0..0),
                    }
                }
            }
        }
    }

    fn widen_outgrown_reaches(&mut self, island: usize, setting: &mut Setting<'_>) {
        for seat in 0..self.islands[island].members.len() {
            let Member { body, start, hull, .. } = self.islands[island].members[seat];
            if let Some(index) =
                self.plan_of_body[body].filter(|&i| !self.plans[i].reach.contains(hull))
            {
                // Twice what was needed, so that few rounds are.
                let [back, forth] =
                    [hull.corner() - start.corner(), hull.far_corner() - start.far_corner()];
                self.widen(
                    index,
                    Rect::spanning(back + back, forth + forth),
                    Rect::default(),
                    setting,
                );
            }
        }
    }
}
