//! Finds how far each body could get in this tick, and what it could meet there.
//!
//! A body's reach covers its own move, the shoves of its neighbours and the moves of the platforms
//! that it touches. If a body leaves its reach after all, the reach grows and the tick is solved
//! again, so the estimate decides only the speed and never the result.

use std::collections::VecDeque;
use std::ops::Range;

use super::flight::FreeFlight;
use super::impact::Normal;
use super::island::Island;
use super::may_meet;
use super::member::{Intent, IslandMember};
use super::obstacle::Obstacle;
use super::parade::Parade;
use super::pressing::Pressing;
use super::slide::Resolver;
use super::surroundings::Surroundings;
use super::survey::Sightings;
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::index::Index;
use crate::level::Kind;
use crate::sim::situation::Situation;
use crate::sim::state::State;
use crate::sim::world::World;

/// The part in the tick of a body that may meet something.
pub(super) struct BodyPlan {
    pub body: usize,
    pub intent: Intent,
    /// Around the moves that it may make or be shoved into, and those that platforms may add.
    moves: Rect,
    rides: Rect,
    reach: Rect,
    /// Its share of the survey.
    pub scenery: Range<usize>,
    pub near_motion: bool,
    queued: bool,
    /// Another plan of its island, or itself. Following these leads to one plan for each island.
    pub leader: usize,
    /// Its place among its island's members.
    pub seat: usize,
}

/// What a body does in this tick, with its place among the flights or the plans.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BodyRole {
    Idle,
    Flying(u32),
    Planned(u32),
}

impl BodyRole {
    pub fn plan(self) -> Option<usize> {
        if let Self::Planned(plan) = self { Some(plan as usize) } else { None }
    }
}

/// Buffers that outlive a tick, so that planning allocates nothing.
#[derive(Default)]
pub struct Planner {
    /// One for each body, as are the surroundings.
    pub(super) roles: Vec<BodyRole>,
    pub(super) surroundings: Vec<Surroundings>,
    pub(super) flights: Vec<FreeFlight>,
    pub(super) plans: Vec<BodyPlan>,
    queue: VecDeque<usize>,
    pub(super) survey: Sightings,
    /// The enemies on foot, which move before the bodies do.
    pub parade: Parade,
    /// Each plan with each body that is near it, and the lap on which it is.
    pub(super) neighbours: Vec<(usize, usize, Fixed)>,
    pub(super) order: Vec<(usize, usize, usize)>,
    pub(super) nearby: Vec<usize>,
    pub(super) islands: Vec<Island>,
    pub(super) island_count: usize,
    pub resolver: Resolver,
}

/// What planning reads, and the index in which it files each reach.
pub struct Setting<'a> {
    pub world: &'a World,
    pub state: &'a State,
    pub body_index: &'a mut Index,
}

impl Setting<'_> {
    pub(super) fn situation(&self) -> Situation<'_> {
        Situation { world: self.world, state: self.state, body_index: self.body_index }
    }
}

/// Around `rect` after any move within `moves`.
#[inline]
pub(super) fn spread(rect: Rect, moves: Rect) -> Rect {
    Rect::at(rect.corner() + moves.corner(), rect.size() + moves.size())
}

/// Around the moves that an intent may lead to, on ground that may rise and fall.
#[inline]
pub(super) fn moves_over_slopes(situation: Situation<'_>, intent: &Intent) -> Rect {
    let follows = intent.rides && situation.world.catalog().census.slopes > 0;
    if follows { intent.moves().grown(Vec2::new(0, intent.by.x.abs())) } else { intent.moves() }
}

impl Planner {
    #[inline]
    pub fn begin(&mut self, body_count: usize) {
        self.flights.iter().for_each(|flight| self.roles[flight.body] = BodyRole::Idle);
        self.flights.clear();
        if !self.plans.is_empty() || self.roles.len() != body_count {
            self.forget_plans(body_count);
        }
    }

    #[inline(never)]
    fn forget_plans(&mut self, body_count: usize) {
        self.plans.drain(..).for_each(|plan| self.roles[plan.body] = BodyRole::Idle);
        self.roles.resize(body_count, BodyRole::Idle);
        self.surroundings.resize_with(body_count, Surroundings::default);
        self.island_count = 0;
        self.survey.clear();
        self.neighbours.clear();
    }

    /// Takes a body into the tick that needs an island.
    #[inline(never)]
    pub fn plan(&mut self, situation: Situation<'_>, body: usize, mut intent: Intent) -> usize {
        let rect = situation.state.bodies[body].rect;
        if let Some(seam) = situation.world.seam() {
            intent.by = seam.shortened(intent.by);
        }
        let (index, moves) = (self.plans.len(), moves_over_slopes(situation, &intent));
        self.plans.push(BodyPlan {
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
        self.roles[body] = BodyRole::Planned(index as u32);
        self.queue.push_back(index);
        index
    }

    #[inline]
    pub fn has_islands(&self) -> bool {
        self.island_count > 0
    }

    /// Solves the tick if the level's only body flies, and so has nobody to meet.
    #[inline]
    pub fn solve_alone(&self, body_index: &mut Index) -> bool {
        let ([flight], [_]) = (&self.flights[..], &self.roles[..]) else { return false };
        body_index.move_only_entry(flight.reach);
        true
    }

    /// Moves the bodies that were added, and the sleepers that they disturb.
    #[inline(never)]
    pub fn solve(
        &mut self,
        mut setting: Setting<'_>,
        pressings: &mut Vec<Pressing>,
        intent_of: impl Fn(Situation<'_>, usize) -> Intent,
    ) {
        self.file_reaches(setting.body_index);
        if !self.flights.is_empty() {
            self.ground_crowded_flights(&setting);
        }
        if !self.queue.is_empty() {
            self.solve_plans(&mut setting, intent_of);
            self.drop_planned_flights(setting.situation(), pressings);
        }
    }

    #[inline(never)]
    fn file_reaches(&self, body_index: &mut Index) {
        let flying = self.flights.iter().map(|flight| (flight.body as u32, Some(flight.reach)));
        let planned = self.plans.iter().map(|plan| (plan.body as u32, Some(plan.reach)));
        body_index.set_all(flying.chain(planned));
    }

    #[inline(never)]
    fn solve_plans(
        &mut self,
        setting: &mut Setting<'_>,
        intent_of: impl Fn(Situation<'_>, usize) -> Intent,
    ) {
        let has_company = setting.state.bodies.len() > 1;
        while !self.queue.is_empty() {
            while let Some(index) = self.queue.pop_front() {
                self.plans[index].queued = false;
                self.survey_scenery(index, setting);
                if has_company {
                    self.survey_all_bodies(index, setting, &intent_of);
                }
            }
            self.form_islands(setting.situation());
            for island in 0..self.island_count {
                self.resolver.solve(
                    setting.situation(),
                    &mut self.islands[island],
                    &self.survey.waypoints,
                );
                self.widen_outgrown_reaches(island, setting);
                if has_company {
                    self.wake_struck_sleepers(island, setting, &intent_of);
                }
            }
        }
    }

    pub fn islands(&self) -> &[Island] {
        &self.islands[..self.island_count]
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
        let situation = setting.situation();
        let plan = &mut self.plans[index];
        let (reach, first) = (plan.reach, self.survey.things.len());
        let surroundings = &mut self.surroundings[plan.body];
        surroundings.cover(situation.world, reach, plan.intent.by);
        // Both push sideways what would otherwise be at rest.
        let mut is_restless = false;
        for thing in surroundings.within(situation.state, reach) {
            self.survey.add_still(situation, *thing);
            is_restless |= thing.surface.is_belt || thing.surface.is_steep;
        }
        self.survey.add_walls(situation, situation.state.bodies[plan.body].rect, reach);
        let rides = self.survey.add_movers(situation, reach, |_| true);
        let fears_enemies = situation.fears_enemies(plan.body);
        if fears_enemies {
            self.parade.add_to(&mut self.survey, situation.world.seam(), reach);
        }
        plan.scenery = first..self.survey.things.len();
        plan.near_motion = rides.is_some() || fears_enemies || is_restless;
        if let Some(rides) = rides {
            self.widen(index, Rect::default(), rides, setting);
        }
    }

    fn survey_all_bodies(
        &mut self,
        index: usize,
        setting: &mut Setting<'_>,
        intent_of: &impl Fn(Situation<'_>, usize) -> Intent,
    ) {
        self.survey_bodies(index, Vec2::ZERO, setting, intent_of);
        if let Some(seam) = setting.world.seam() {
            for lap in seam.laps_of(setting.body_index, self.plans[index].reach) {
                self.survey_bodies(index, lap, setting, intent_of);
            }
        }
    }

    /// Finds the bodies whose images on that lap are near a plan, by looking from that far back.
    fn survey_bodies(
        &mut self,
        index: usize,
        lap: Vec2,
        setting: &mut Setting<'_>,
        intent_of: &impl Fn(Situation<'_>, usize) -> Intent,
    ) {
        let (state, &BodyPlan { body, reach, rides, .. }) = (setting.state, &self.plans[index]);
        let (rect, reach) = (state.bodies[body].rect.moved(-lap), reach.moved(-lap));
        // The dip of a standing body into its ground shoves nothing: a floor of crates sleeps on.
        let lowest = if self.plans[index].intent.rides { rect.y + rides.y } else { reach.y };
        let lane = Rect { y: lowest, h: reach.top() - lowest, ..reach };
        let mut nearby = std::mem::take(&mut self.nearby);
        setting.body_index.near(reach, |other, _| nearby.push(other as usize));
        for other in nearby.drain(..).filter(|&other| other != body && state.in_play(other)) {
            self.ground(other, setting);
            let other_rect = state.bodies[other].rect;
            let other_reach =
                self.roles[other].plan().map_or(other_rect, |plan| self.plans[plan].reach);
            // A sleeper that rests on this body or against it must follow in the same tick.
            let leans = self.roles[other].plan().is_none()
                && if other_rect.y >= rect.top() {
                    may_meet(reach, other_rect)
                } else {
                    Normal::between(rect, other_rect).is_some_and(|way| {
                        way.part_of(intent_of(setting.situation(), other).by) != Vec2::ZERO
                    })
                };
            if !leans && !may_meet(reach, other_reach) {
                continue;
            }
            self.neighbours.push((index, other, lap.x));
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
                let plan = self.roles[other].plan().unwrap_or_else(|| {
                    let plan = self.plan(
                        setting.situation(),
                        other,
                        intent_of(setting.situation(), other),
                    );
                    setting.body_index.set(other as u32, Some(self.plans[plan].reach));
                    plan
                });
                self.widen(plan, Rect::spanning(Vec2::ZERO, Vec2::new(shove, 0)), rides, setting);
            }
        }
        self.nearby = nearby;
    }

    /// A sleeper holds still like a solid, which is right only for what rests on top of it, and
    /// only if it does not press back.
    fn wake_struck_sleepers(
        &mut self,
        island: usize,
        setting: &mut Setting<'_>,
        intent_of: &impl Fn(Situation<'_>, usize) -> Intent,
    ) {
        for index in 0..self.islands[island].obstacles.len() {
            let Obstacle { thing, impact, .. } = self.islands[island].obstacles[index];
            if thing.kind == Kind::Crate
                && let Some(impact) = impact
                && let Some(body) = setting.situation().body_under(thing.handle.key)
                && self.roles[body] == BodyRole::Idle
                && (!impact.normal.is_ground()
                    || intent_of(setting.situation(), body).by.y > Fixed::ZERO)
            {
                let plan =
                    self.plan(setting.situation(), body, intent_of(setting.situation(), body));
                setting.body_index.set(body as u32, Some(self.plans[plan].reach));
            }
        }
    }

    fn widen_outgrown_reaches(&mut self, island: usize, setting: &mut Setting<'_>) {
        for seat in 0..self.islands[island].members.len() {
            let IslandMember { body, start, hull, .. } = self.islands[island].members[seat];
            if let Some(index) =
                self.roles[body].plan().filter(|&i| !self.plans[i].reach.contains(hull))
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
