//! How high crates can get. Up to there, the bound lets the player stand anywhere.

use super::flight::weight;
use super::zones::{Zone, ZoneRole};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Kind;
use crate::sim::state::Body;
use crate::sim::{Key, Run, World};
use crate::solve::hashed::Map;
use crate::solve::scale::touching;

pub struct Crates<'a> {
    world: &'a World,
    bodies: Map<Key, &'a Body>,
    /// Those that rest, and that nothing has been found to disturb.
    sleepers: Vec<Key>,
    /// Springs, and what moves up or down, that no crate has been found to get to. By their bottoms,
    /// like the sleepers, with the lowest last.
    lifts: Vec<Key>,
    /// The top of the highest disturbed crate at rest or on a lift, and that crate.
    highest: Option<(f64, Key)>,
    /// Of the disturbed crates: the greatest upward speed, and the least pull downwards.
    speed: f64,
    weight: f64,
    /// The height of all bodies on top of each other.
    stack: f64,
}

impl<'a> Crates<'a> {
    /// `sleepers` are the crates that the simulation finds at rest in the next tick. Sorted.
    pub fn new(run: &'a Run, sleepers: &[Key]) -> Self {
        let world = run.world();
        let footing =
            world.entries().filter(|(_, it)| it.kind.is_fixture() && it.kind.is_footing());
        let lifts = footing
            .filter(|(key, it)| world.range_of(*key).0.h != it.rect.h || !it.bounce.is_zero());
        let mut lifts: Vec<_> = lifts.map(|(key, _)| key).collect();
        let bodies = world.objects().filter(|object| object.kind.is_body());
        let stack = bodies.fold(0.0, |stack, body| stack + body.rect.h.to_f64());
        let crates = run.state().bodies.iter();
        let crates = crates.filter(|it| !it.removed && world.at(it.key).kind == Kind::Crate);
        let bodies: Map<_, _> = crates.clone().map(|body| (body.key, body)).collect();
        let (mut sleepers, awake): (Vec<_>, Vec<_>) =
            crates.map(|body| body.key).partition(|key| sleepers.binary_search(key).is_ok());
        sleepers.sort_by_cached_key(|key| -bodies[key].rect.y);
        lifts.sort_by_cached_key(|&key| -world.range_of(key).0.y);
        let mut crates = Self {
            world,
            bodies,
            sleepers,
            lifts,
            highest: None,
            speed: 0.0,
            weight: f64::INFINITY,
            stack,
        };
        awake.into_iter().for_each(|key| crates.disturb(key));
        crates
    }

    /// Lets a crate move, and so disturb all that is not wholly above it.
    pub fn disturb(&mut self, key: Key) {
        self.wake(key);
        loop {
            let (world, ceiling) = (self.world, self.ceiling());
            let is_below = |key: &mut Key| world.range_of(*key).0.y.to_f64() <= ceiling;
            if let Some(sleeper) =
                self.sleepers.pop_if(|key| self.bodies[key].rect.y.to_f64() <= ceiling)
            {
                self.wake(sleeper);
            } else if let Some((lift, (top, _))) =
                self.lifts.pop_if(is_below).zip(self.highest.as_mut())
            {
                let (range, step) = world.range_of(lift);
                *top = top.max((range.top() + step.y).to_f64() + self.stack);
                self.speed = self.speed.max(world.at(lift).bounce.to_f64());
            } else {
                break;
            }
        }
    }

    fn wake(&mut self, key: Key) {
        let (object, body) = (self.world.at(key), self.bodies[&key]);
        let top = body.rect.top().to_f64();
        self.highest = self.highest.filter(|(highest, _)| *highest >= top).or(Some((top, key)));
        self.speed = self.speed.max(body.velocity.y.to_f64());
        self.weight = self.weight.min(weight(self.world.settings(), object.gravity_scale));
    }

    /// Bodies never lift each other, so a crate rises only by a lift, a spring or its own speed.
    fn ceiling(&self) -> f64 {
        let tick = 1.0 / f64::from(self.world.settings().physics.tick_rate);
        match self.highest {
            None => f64::NEG_INFINITY,
            Some(_) if self.weight < 0.0 => f64::INFINITY,
            Some((top, _)) if self.speed == 0.0 => top,
            Some((top, _)) => top + self.speed * (0.501 * self.speed / self.weight + tick),
        }
    }

    /// One zone for all the disturbed crates, and one around each sleeper.
    pub fn zones(&self, universe: Rect, size: Vec2) -> impl Iterator<Item = Zone> {
        let h = Fixed::from(self.ceiling()).min(universe.top()) - universe.y;
        let disturbed = self.highest.filter(|_| h >= Fixed::ZERO);
        let sleeper = move |&key| Zone {
            rect: touching(self.bodies[&key].rect, size),
            role: ZoneRole::Sleeper,
            key,
        };
        let all = disturbed.map(|(_, key)| Zone {
            rect: Rect { h, ..universe },
            role: ZoneRole::Crates,
            key,
        });
        self.sleepers.iter().map(sleeper).chain(all)
    }
}
