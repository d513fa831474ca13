//! How high crates can get, where they cannot be followed one by one. Up to there, the bound lets
//! the player stand anywhere.

use super::cast::Presence;
use super::chart::Chart;
use super::envelope::{MARGIN, length};
use super::flight::{Abilities, weight};
use super::zones::{Zone, ZoneRole};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Kind, Object, Settings, Sides};
use crate::sim::state::Body;
use crate::sim::{Key, World};
use crate::solve::hashed::{Map, Set};
use crate::solve::scale::touching;

/// Whether it is a zone in which a crate may rise, or rise further.
fn is_buoyant(object: &Object) -> bool {
    let is_windy = object.terrain_or_default().wind.y > Fixed::ZERO;
    object.kind == Kind::Zone && (is_windy || object.gravity_scale != Fixed::ONE)
}

pub struct Crates<'a> {
    world: &'a World,
    bodies: Map<Key, &'a Body>,
    /// Those that rest, and that nothing has been found to disturb.
    sleepers: Vec<Key>,
    /// Springs, slopes, what moves up or down and zones that make things rise, which no crate has
    /// been found to get to. By their bottoms, like the sleepers, with the lowest last.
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
    /// `sleeps` says which of the crates stay at rest until another body comes.
    pub fn new(
        world: &'a World,
        crates: impl Iterator<Item = &'a Body>,
        sleeps: impl Fn(&Body) -> bool,
    ) -> Self {
        // An enemy may lift a player that has a crate on its head.
        let bears = |it: &Object| it.kind == Kind::Enemy && !it.logic_or_default().stomp.is_zero();
        let lifts = world.entries().filter(|(key, it)| {
            let is_footing = it.kind.is_fixture() && it.kind.is_footing() || bears(it);
            let rises = world.range_of(*key).0.h != it.rect.h || !it.bounce.is_zero();
            is_footing && (rises || it.kind == Kind::Slope) || is_buoyant(it)
        });
        let mut lifts: Vec<_> = lifts.map(|(key, _)| key).collect();
        let bodies = world.objects().filter(|object| object.kind.is_body() || bears(object));
        let stack = bodies.fold(0.0, |stack, body| stack + body.rect.h.to_f64());
        let crates: Vec<_> = crates.collect();
        let bodies: Map<_, _> = crates.iter().map(|&body| (body.key, body)).collect();
        let (mut sleepers, awake): (Vec<_>, Vec<_>) =
            crates.iter().map(|body| body.key).partition(|key| sleeps(bodies[key]));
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

    /// A crate that the player can touch may be brought anywhere. Says whether there was a new one.
    pub fn disturb_touched(&mut self, chart: &Chart) -> bool {
        let touched = chart.reached().filter(|piece| piece.role == ZoneRole::Sleeper);
        touched.map(|piece| self.disturb(piece.keys[0])).count() > 0
    }

    /// Around all that the disturbed crates may cover.
    pub fn extent(&self) -> Option<Rect> {
        let far = length(f64::INFINITY);
        self.highest.map(|_| Rect::new(-far, -far, far * 2, far + length(self.ceiling())))
    }

    /// Lets a crate move, and so disturb all that is not wholly above it.
    fn disturb(&mut self, key: Key) {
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
                if is_buoyant(world.at(lift)) {
                    self.weight = -1.0;
                }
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

    /// The part of the `universe` in which a player of that size may meet the disturbed crates. They
    /// get past no wall that goes from the level's bottom to above the underside of each.
    pub fn pen(&self, chart: &Chart, universe: Rect, size: Vec2) -> Rect {
        let (world, Settings { bounds, physics, .. }) = (self.world, self.world.settings());
        let sleepers: Set<_> = self.sleepers.iter().collect();
        let awake = self.bodies.values().filter(|it| !sleepers.contains(&it.key));
        let rects = awake.map(|it| it.rect);
        let flattest = rects.clone().map(|it| it.h).min();
        let Some((all, flattest)) = rects.reduce(Rect::union).zip(flattest) else {
            return universe;
        };
        // A crate that ends a tick under a wall is lost, so it would have to get through in one.
        let Abilities { speeds, top_speed, descent, .. } = chart.abilities;
        let stride = length(top_speed.max(speeds[0]).max(speeds[1]) * descent.tick + MARGIN);
        let may_hasten = |(key, it): (Key, &Object)| {
            let (range, step) = world.range_of(key);
            it.kind == Kind::Zone
                || !it.terrain_or_default().belt.is_zero()
                || step != Vec2::ZERO && range.y < bounds.y
                || it.kind == Kind::Slope && range.y < bounds.y
        };
        if chart.abilities.is_weightless()
            || self.speed > 0.0
            || physics.sides == Sides::Wrap
            || world.entries().any(may_hasten)
        {
            return universe;
        }
        let underside = length(self.ceiling() + MARGIN) - flattest;
        let (mut left, mut right) = (universe.x, universe.right());
        for (key, wall) in world.entries().filter(|(_, it)| it.kind == Kind::Solid) {
            let is_firm = chart.cast.presence(key) == Presence::Always
                && world.range_of(key).1 == Vec2::ZERO
                && wall.rect.w > stride;
            if !is_firm || wall.rect.y > bounds.y || wall.rect.top() <= underside {
                continue;
            } else if wall.rect.x >= all.right() {
                right = right.min(wall.rect.x);
            } else if wall.rect.right() <= all.x {
                left = left.max(wall.rect.right() - size.x);
            }
        }
        if left <= right { Rect { x: left, w: right - left, ..universe } } else { universe }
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
