//! Bodies with nothing in their way, in open air or along the ground. Most are such, and need no
//! island. This is only a short cut, and a property test holds it to what an island would do.

use super::may_meet;
use super::member::Intent;
use super::pressing::Pressing;
use super::reach::{BodyRole, Planner, Setting, spread};
use super::surroundings::Surroundings;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Settings, Sides};
use crate::sim::seam::Seam;
use crate::sim::situation::Situation;
use crate::sim::state::{State, ThingHandle};

#[derive(Clone, Copy)]
pub struct FreeFlight {
    pub body: usize,
    pub intent: Intent,
    pub(super) reach: Rect,
    /// The move upwards that it makes.
    pub rise: Fixed,
    /// Whether it goes along ground, which takes all of its speed downwards.
    pub is_grounded: bool,
    /// What it stands on in the end.
    pub ground: Option<ThingHandle>,
}

impl FreeFlight {
    /// Whether a body that starts at `rect` stays clear of the sides, and does not fall out.
    #[inline]
    fn stays_in_level(&self, Settings { physics, bounds, .. }: &Settings, rect: Rect) -> bool {
        let is_between_sides = bounds.x <= self.reach.x && self.reach.right() <= bounds.right();
        (is_between_sides || physics.sides == Sides::Open) && self.reach.y + rect.h > bounds.y
    }

    #[inline]
    fn may_tread(&self) -> bool {
        let Intent { by, velocity, rides, ladder, is_player, .. } = self.intent;
        // Only an island can fall asleep.
        let may_sleep = by.x.is_zero() && !is_player;
        rides && by.y < Fixed::ZERO && velocity.y <= Fixed::ZERO && !may_sleep && ladder.is_none()
    }

    #[inline(never)]
    fn is_in_open_air(&self, state: &State, around: &Surroundings) -> bool {
        // A jump leaves behind what is underfoot, and no move meets a slope that lies well below.
        let takes_off = self.intent.by.y > Fixed::ZERO && !self.intent.rides;
        around.within(state, self.reach).all(|it| {
            (takes_off && it.rect.top() <= self.reach.y)
                || it.wedge().is_some_and(|wedge| wedge.is_under(self.reach))
        })
    }
}

impl Planner {
    /// Takes an awake body into the tick. If it goes along the ground, it adds to `pressings`.
    #[inline(always)]
    pub fn add(
        &mut self,
        situation: Situation<'_>,
        body: usize,
        intent: Intent,
        pressings: &mut Vec<Pressing>,
    ) {
        let (Situation { world, state, .. }, place) = (situation, self.flights.len());
        let (rect, listed) = (state.bodies[body].rect, pressings.len());
        let (reach, around) = (spread(rect, intent.moves()), &mut self.surroundings[body]);
        around.cover(world, reach, intent.by);
        let is_above_all = around.are_below(reach);
        let (rise, is_grounded, ground) = (intent.by.y, false, None);
        let flight =
            self.flights.push_mut(FreeFlight { body, intent, reach, rise, is_grounded, ground });
        let is_free = intent.by != Vec2::ZERO
            && (is_above_all
                || (flight.may_tread() && flight.treads(situation, around, pressings))
                || flight.is_in_open_air(state, around))
            && flight.stays_in_level(world.settings(), rect)
            && !situation.is_near_motion(&flight.reach)
            && !(situation.fears_enemies(body)
                && self.parade.comes_within(world.seam(), flight.reach));
        if is_free {
            self.roles[body] = BodyRole::Flying(place as u32);
        } else if let Some(flight) = self.flights.pop() {
            pressings.truncate(listed);
            self.plan(situation, body, flight.intent);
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
    #[inline]
    pub fn flights(&self) -> &[FreeFlight] {
        &self.flights
    }

    /// Forgets the flights of those that have been given plans, and what they pressed on.
    pub(super) fn drop_planned_flights(
        &mut self,
        situation: Situation<'_>,
        pressings: &mut Vec<Pressing>,
    ) {
        let Self { flights, roles, .. } = self;
        let mut any_was_grounded = false;
        for place in (0..flights.len()).rev() {
            if roles[flights[place].body].plan().is_some() {
                any_was_grounded |= flights.swap_remove(place).is_grounded;
                if let Some(moved) = flights.get(place) {
                    roles[moved.body] = BodyRole::Flying(place as u32);
                }
            }
        }
        if any_was_grounded {
            let still_flies = |body: usize| roles[body].plan().is_none();
            pressings.retain(|it| situation.body_under(it.a.handle.key).is_some_and(still_flies));
        }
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
    #[inline]
    fn need_plans(&self, setting: &Setting<'_>, a: usize, b: usize) -> bool {
        match (self.roles[a], self.roles[b]) {
            (BodyRole::Flying(_), BodyRole::Idle) | (BodyRole::Idle, BodyRole::Flying(_)) => true,
            (BodyRole::Flying(first), BodyRole::Flying(second)) => {
                let [first, second] = [first, second].map(|it| &self.flights[it as usize]);
                let (bodies, gain) = (&setting.state.bodies, first.intent.by - second.intent.by);
                first.is_grounded
                    || second.is_grounded
                    || may_meet(bodies[a].rect.swept(gain), bodies[b].rect)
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
