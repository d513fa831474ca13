//! Where the objects in motion and the spawned ones are, by their clocks.

use super::logic_state::LogicState;
use super::situation::{Situation, Thing};
use super::state::{Spawned, ThingHandle};
use super::track::Journey;
use super::world::Key;
use crate::geometry::{Rect, Vec2};
use crate::level::Kind;
use std::ops::ControlFlow;

impl<'a> Situation<'a> {
    /// `set_off` is what its clock said as it appeared.
    fn journey(&self, handle: ThingHandle, home: Vec2, set_off: u64) -> Option<Journey<'a>> {
        let track = self.world.catalog().tracks.get(&handle.key)?;
        let (age, is_halted) = match &self.state.logic {
            None => (self.state.tick - set_off, false),
            Some(logic) => self.age(logic, handle, set_off),
        };
        let tick_rate = self.world.settings().physics.tick_rate;
        Some(Journey { track, home, age, is_halted, tick_rate })
    }

    fn age(&self, logic: &LogicState, handle: ThingHandle, set_off: u64) -> (u64, bool) {
        let waits = self.world.at(handle.key).logic_or_default().sight.is_some();
        let set_off = if waits { logic.sighting(handle) } else { Some(set_off) };
        let (now, is_halted) = self.clock(handle);
        set_off.map_or((0, true), |set_off| (now - set_off, is_halted))
    }

    /// The ticks by which something moves, and whether they stand still. What a respawn brings
    /// back has a clock that goes back with it.
    pub fn clock(&self, handle: ThingHandle) -> (u64, bool) {
        let Some(logic) = &self.state.logic else { return (self.state.tick, false) };
        let goes_back = handle.serial > 0 || self.world.at(handle.key).kind == Kind::Enemy;
        match self.world.switchboard().control(handle.key).motion {
            Some(relay) => (logic.relays[relay].clock, !logic.relays[relay].holds),
            None if goes_back => (self.state.run_time(), false),
            None => (self.state.tick, false),
        }
    }

    /// A placed object in motion, or an enemy that waits.
    pub fn mover(&self, key: Key) -> Option<(Thing, Journey<'a>)> {
        let (object, handle) = (self.world.at(key), ThingHandle::placed(key));
        if !object.kind.is_fixture()
            || self.state.is_off(handle)
            || self.is_afoot(object.kind, handle)
        {
            return None;
        }
        let journey = self.journey(handle, object.rect.corner(), 0)?;
        let rect = Rect::at(journey.corner(), object.rect.size());
        Some((Thing::of(handle, object.kind, rect, object), journey))
    }

    #[inline]
    fn is_afoot(&self, kind: Kind, handle: ThingHandle) -> bool {
        kind == Kind::Enemy && self.state.walker(handle).is_some()
    }

    /// Where scenery is, or would be if it were switched on.
    pub fn place_of(&self, handle: ThingHandle) -> Option<Rect> {
        if handle.serial > 0 {
            return self.state.spawned(handle).map(|spawned| spawned.rect);
        }
        let home = self.world.get(handle.key)?.rect;
        let journey = self.journey(handle, home.corner(), 0);
        Some(journey.map_or(home, |journey| Rect::at(journey.corner(), home.size())))
    }

    /// The velocity of scenery or of an enemy, in units/s.
    pub fn velocity_of(&self, handle: ThingHandle) -> Vec2 {
        if let Some((walker, logic)) = self.state.walker(handle).zip(self.state.logic.as_ref()) {
            let is_held_up = walker.is_held_up(&logic.relays);
            return if is_held_up { Vec2::new(0, walker.velocity.y) } else { walker.velocity };
        }
        let journey = if handle.serial == 0 {
            self.mover(handle.key).map(|(_, journey)| journey)
        } else {
            self.state.spawned(handle).and_then(|it| self.journey_of_spawned(handle.key, it))
        };
        journey.map_or(Vec2::ZERO, Journey::velocity)
    }

    pub fn journey_of_spawned(&self, spawner: Key, spawned: &Spawned) -> Option<Journey<'a>> {
        self.journey(
            ThingHandle { key: spawner, serial: spawned.serial },
            spawned.home,
            spawned.set_off,
        )
    }

    /// All that spawners have made, but for the enemies that are afoot.
    pub fn spawned(&self) -> impl Iterator<Item = (Thing, Option<Journey<'a>>)> + use<'a> {
        let situation = *self;
        self.state.spawners.iter().flat_map(move |spawner| {
            let object = situation.world.at(spawner.key);
            let kind = object.acting_kind();
            spawner.alive.iter().filter(|spawned| !spawned.off).filter_map(move |spawned| {
                let handle = ThingHandle { key: spawner.key, serial: spawned.serial };
                let thing = Thing::of(handle, kind, spawned.rect, object);
                (!situation.is_afoot(kind, handle))
                    .then(|| (thing, situation.journey_of_spawned(spawner.key, spawned)))
            })
        })
    }

    /// Moving and spawned scenery that may touch `area` during the coming tick, and some more.
    /// Says whether any ever could, switched off or not.
    #[inline]
    pub fn movers(&self, area: Rect, visit: impl FnMut(Thing, Option<Journey<'a>>)) -> bool {
        !self.is_all_still() && self.find_movers(area, visit)
    }

    /// What [`Self::movers`] would say, without the cost of finding where they are.
    #[inline(always)]
    pub fn is_near_motion(&self, area: &Rect) -> bool {
        !self.is_all_still() && self.finds_motion(*area)
    }

    fn finds_motion(self, area: Rect) -> bool {
        let comes_near =
            |(it, journey): (Thing, _)| range_in_a_tick(it.rect, journey).touches(area);
        let extents = &self.world.catalog().extents;
        extents.try_near(area, |_, _| ControlFlow::Break(())).is_break()
            || self.spawned().any(comes_near)
    }

    #[inline]
    fn is_all_still(&self) -> bool {
        self.world.catalog().tracks.is_empty() && self.state.spawners.is_empty()
    }

    fn find_movers(&self, area: Rect, mut visit: impl FnMut(Thing, Option<Journey<'a>>)) -> bool {
        let mut any = false;
        self.world.catalog().extents.near(area, |key, _| {
            any = true;
            if let Some((thing, journey)) = self.mover(key) {
                visit(thing, Some(journey));
            }
        });
        for (thing, journey) in self.spawned() {
            if range_in_a_tick(thing.rect, journey).touches(area) {
                any = true;
                visit(thing, journey);
            }
        }
        any
    }
}

/// Around all the places that a thing at `rect` may get to during a tick.
pub fn range_in_a_tick(rect: Rect, journey: Option<Journey<'_>>) -> Rect {
    journey.map_or(rect, |journey| rect.grown(journey.track.longest_step(journey.tick_rate)))
}
