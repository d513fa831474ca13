//! Bodies with nothing in their way: in open air, on level ground or on one slope. Most are such, and need no
//! island. This is only a short cut, and a property test holds it to what an island would do.

use super::may_meet;
use super::member::Intent;
use super::reach::{BodyRole, Planner, Setting, spread};
use super::surroundings::Surroundings;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Kind, Sides};
use crate::sim::seam::Seam;
use crate::sim::situation::{Situation, Thing};

#[derive(Clone, Copy)]
pub struct FreeFlight {
    pub body: usize,
    pub intent: Intent,
    pub(super) reach: Rect,
    /// Whether it goes along solid ground, which takes all of its move downwards.
    pub is_grounded: bool,
    /// How far that ground lifts it.
    pub rise: Fixed,
}

/// Whether the things are level ground, some of which is under the body already.
#[inline(always)]
fn is_level_ground<'a>(rect: Rect, things: impl Iterator<Item = &'a Thing>) -> bool {
    let mut is_borne = false;
    for thing in things {
        if thing.kind != Kind::Solid || thing.surface.is_belt || !thing.is_level_with(rect) {
            return false;
        }
        is_borne |= rect.stands_on(thing.rect);
    }
    is_borne
}

/// Whether something within reach can be met, which a slope that lies well below cannot.
#[inline]
fn is_in_the_way(thing: &Thing, reach: Rect) -> bool {
    thing.wedge().is_none_or(|wedge| !wedge.is_under(reach))
}

/// How far a walk rises that stays on one diagonal, with nothing else near, and around where it goes.
#[inline(never)]
fn walk_on_slope(
    situation: Situation<'_>,
    around: &mut Surroundings,
    rect: Rect,
    by: Vec2,
) -> Option<(Fixed, Rect)> {
    let slope =
        *around.within(situation, rect).find(|it| it.kind == Kind::Slope && it.bears(rect))?;
    let (wedge, end) = (slope.wedge()?, rect.moved(Vec2::new(by.x, 0)));
    let is_on_diagonal =
        |it: Rect| Fixed::ZERO < wedge.run_of(it) && wedge.run_of(it) <= slope.rect.w;
    if slope.surface.is_belt
        || slope.surface.is_steep
        || !is_on_diagonal(rect)
        || !is_on_diagonal(end)
    {
        return None;
    }
    let rise = wedge.height_at(wedge.run_of(end)) - rect.y;
    let reach = rect.swept(Vec2::new(by.x, rise));
    around.cover(situation, reach, by);
    (around.within(situation, reach).count() == 1).then_some((rise, reach))
}

impl Planner {
    /// Takes an awake body into the tick.
    #[inline(always)]
    pub fn add(&mut self, situation: Situation<'_>, body: usize, intent: Intent) {
        let (rect, settings) = (situation.state.bodies[body].rect, situation.world.settings());
        let mut reach = spread(rect, intent.moves());
        let surroundings = &mut self.surroundings[body];
        surroundings.cover(situation, reach, intent.by);
        let crosses_a_side = settings.physics.sides != Sides::Open
            && (reach.x < settings.bounds.x || reach.right() > settings.bounds.right());
        let presses_down =
            intent.rides && intent.by.y < Fixed::ZERO && intent.velocity.y <= Fixed::ZERO;
        let may_sleep = intent.by.x.is_zero() && situation.state.player != Some(body);
        let walks = presses_down && !may_sleep && intent.ladder.is_none();
        let mut is_grounded = walks && is_level_ground(rect, surroundings.within(situation, reach));
        let mut rise = Fixed::ZERO;
        if walks
            && !is_grounded
            && situation.world.catalog().census.slopes > 0
            && let Some(walk) = walk_on_slope(situation, surroundings, rect, intent.by)
        {
            ((rise, reach), is_grounded) = (walk, true);
        }
        // Only an island can fall asleep, or keep the legs of an observed body.
        let needs_island = intent.by == Vec2::ZERO
            || intent.observed
            || crosses_a_side
            || (!is_grounded
                && surroundings.within(situation, reach).any(|it| is_in_the_way(it, reach)))
            || situation.is_near_motion(reach)
            || (situation.fears_enemies(body)
                && self.parade.comes_within(situation.world.seam(), reach));
        if needs_island {
            self.plan(situation, body, intent);
        } else {
            self.roles[body] = BodyRole::Flying(self.flights.len() as u32);
            self.flights.push(FreeFlight { body, intent, reach, is_grounded, rise });
        }
    }

    /// Around all the places that a body has been in during the tick, if it took part. One that flew
    /// is at `end` now.
    pub fn way_of(&self, body: usize, end: Rect) -> Option<Rect> {
        match self.roles[body] {
            BodyRole::Idle => None,
            BodyRole::Flying(flight) => Some(end.swept(-self.flights[flight as usize].intent.by)),
            BodyRole::Planned(_) => {
                let mut members = self.islands().iter().flat_map(|island| &island.members);
                members.find(|member| member.body == body).map(|member| member.hull)
            }
        }
    }

    /// The bodies that needed no island, once the tick is solved.
    pub fn flights(&self) -> impl Iterator<Item = &FreeFlight> {
        self.flights.iter().filter(|flight| matches!(self.roles[flight.body], BodyRole::Flying(_)))
    }

    /// The solids or the slope that a grounded flight goes along.
    pub fn ground_of(
        &self,
        situation: Situation<'_>,
        flight: &FreeFlight,
    ) -> impl Iterator<Item = &Thing> {
        self.surroundings[flight.body].within(situation, flight.reach)
    }

    /// Gives a plan to each flying body that may meet another, or that may wake a sleeper.
    pub(super) fn ground_crowded_flights(&mut self, setting: &Setting<'_>) {
        let mut crowded = std::mem::take(&mut self.nearby);
        let flying = self.flights.iter().map(|flight| flight.body as u32);
        setting.body_index.touching(flying, |a, b| {
            if self.need_plans(setting, a as usize, b as usize) {
                crowded.extend([a as usize, b as usize]);
            }
        });
        if let Some(seam) = setting.world.seam() {
            self.find_flights_near_images(seam, setting, &mut crowded);
        }
        crowded.drain(..).for_each(|body| self.ground(body, setting));
        self.nearby = crowded;
    }

    /// No flight leaves the sides, but a sleeper may hang over one into its way.
    fn find_flights_near_images(&self, seam: Seam, setting: &Setting<'_>, found: &mut Vec<usize>) {
        let Some(all) = setting.body_index.extent().filter(|all| !seam.holds(*all)) else { return };
        for flight in &self.flights {
            for lap in seam.laps_between(all, flight.reach) {
                setting.body_index.near(flight.reach.moved(-lap), |_, _| found.push(flight.body));
            }
        }
    }

    /// Whether two bodies whose reaches touch must give up any flight. A body with a plan is left
    /// to find the flights around it by itself.
    fn need_plans(&self, setting: &Setting<'_>, a: usize, b: usize) -> bool {
        match (self.roles[a], self.roles[b]) {
            (BodyRole::Flying(_), BodyRole::Idle) | (BodyRole::Idle, BodyRole::Flying(_)) => true,
            (BodyRole::Flying(first), BodyRole::Flying(second)) => {
                let is_grounded = |flight: u32| self.flights[flight as usize].is_grounded;
                let by = |flight: u32| self.flights[flight as usize].intent.by;
                let bodies = &setting.state.bodies;
                is_grounded(first)
                    || is_grounded(second)
                    || may_meet(bodies[a].rect.swept(by(first) - by(second)), bodies[b].rect)
            }
            _ => false,
        }
    }

    /// Gives the body a plan if it is flying.
    #[inline]
    pub(super) fn ground(&mut self, body: usize, setting: &Setting<'_>) {
        if let BodyRole::Flying(flight) = self.roles[body] {
            self.plan(setting.situation(), body, self.flights[flight as usize].intent);
        }
    }
}
