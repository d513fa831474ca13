//! What is where at one tick: the world and a state, read together.

use std::ops::ControlFlow;

use super::logic_state::LogicState;
use super::seam::Seam;
use super::state::{Spawned, State, ThingHandle};
use super::support::Finish;
use super::track::Journey;
use super::world::{Key, World};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::index::Index;
use crate::level::{Kind, Sides};
use crate::limits;

/// Something in a run, where it is now.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    pub handle: ThingHandle,
    /// For a spawned object, the kind that was spawned.
    pub kind: Kind,
    pub rect: Rect,
    pub surface: Finish,
}

impl Thing {
    pub fn moved(self, by: Vec2) -> Self {
        Self { rect: self.rect.moved(by), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub world: &'a World,
    pub state: &'a State,
    /// For each body, a box that contains it.
    pub body_index: &'a Index,
}

impl<'a> Situation<'a> {
    pub fn body(&self, index: usize) -> Thing {
        let body = &self.state.bodies[index];
        let kind = if self.state.player == Some(index) { Kind::Player } else { Kind::Crate };
        Thing::plain(ThingHandle::placed(body.key), kind, body.rect)
    }

    /// Whether there are enemies, and they can kill that body.
    #[inline]
    pub fn fears_enemies(&self, body: usize) -> bool {
        self.state.logic.is_some()
            && self.world.nature(body).vital
            && self.world.switchboard().has_enemies
    }

    /// A body's priority as it is now.
    pub fn priority(&self, body: usize) -> i32 {
        let priority = self.world.nature(body).priority;
        if self.state.swapped { -priority } else { priority }
    }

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

    /// The place among the state's bodies of the player or a crate.
    pub fn body_under(&self, key: Key) -> Option<usize> {
        self.world.seat_of(key)
    }

    /// Where something is, unless it is switched off or gone.
    pub fn thing(&self, handle: ThingHandle) -> Option<Thing> {
        let object = self.world.get(handle.key)?;
        if let Some(walker) = self.state.walker(handle) {
            (!walker.off).then(|| walker.thing())
        } else if handle.serial > 0 {
            let spawned = self.state.spawned(handle).filter(|spawned| !spawned.off)?;
            Some(Thing::of(handle, object.acting_kind(), spawned.rect, object))
        } else if object.kind.is_body() {
            let body = self.body_under(handle.key)?;
            self.state.bodies[body].is_present().then(|| self.body(body))
        } else {
            let drawn = Thing::of(handle, object.kind, object.rect, object)
                .among(&self.world.settings().physics);
            let now = self.mover(handle.key).map_or(drawn, |(thing, _)| thing);
            (!self.state.is_off(handle)).then_some(now)
        }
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
    #[inline]
    pub fn is_near_motion(&self, area: Rect) -> bool {
        let comes_near =
            |(it, journey): (Thing, _)| range_in_a_tick(it.rect, journey).touches(area);
        !self.is_all_still()
            && (self
                .world
                .catalog()
                .extents
                .try_near(area, |_, _| ControlFlow::Break(()))
                .is_break()
                || self.spawned().any(comes_near))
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

    /// All that a body in `area` would touch now, until the visitor breaks. Bodies and walking
    /// enemies are included, and so are images across the seam.
    #[inline]
    pub fn try_near<T>(
        &self,
        area: Rect,
        mut visit: impl FnMut(Thing) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.try_all_but_walkers(area, &mut visit)?;
        self.try_walkers(area, self.world.seam(), visit)
    }

    /// Walkers are in no index, and neither block nor bear anything.
    #[inline]
    fn try_all_but_walkers<T>(
        &self,
        area: Rect,
        mut visit: impl FnMut(Thing) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.try_scenery(area, &mut visit)?;
        self.try_bodies(area, &mut visit)?;
        match self.world.seam() {
            Some(seam) => self.try_images(seam, area, &mut visit),
            None => ControlFlow::Continue(()),
        }
    }

    fn try_walkers<T>(
        &self,
        area: Rect,
        seam: Option<Seam>,
        mut visit: impl FnMut(Thing) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        for walker in self.state.walkers() {
            if walker.rect.touches(area) {
                visit(walker.thing())?;
            }
            let Some(seam) = seam else { continue };
            let images = seam.laps_between(walker.rect, area).map(|lap| walker.thing().moved(lap));
            images.filter(|image| image.rect.touches(area)).try_for_each(&mut visit)?;
        }
        ControlFlow::Continue(())
    }

    /// The same without images: each thing once, where it is.
    pub fn try_originals<T>(
        &self,
        area: Rect,
        mut visit: impl FnMut(Thing) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.try_scenery(area, &mut visit)?;
        self.try_walkers(area, None, &mut visit)?;
        self.try_bodies(area, visit)
    }

    fn try_images<T>(
        &self,
        seam: Seam,
        area: Rect,
        visit: &mut dyn FnMut(Thing) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        seam.try_images(area, visit, |source, visit| self.try_scenery(source, visit))?;
        seam.laps_of(self.body_index, area)
            .try_for_each(|lap| self.try_bodies(area.moved(-lap), |body| visit(body.moved(lap))))
    }

    fn try_scenery<T>(
        &self,
        area: Rect,
        mut visit: impl FnMut(Thing) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.world.try_fixtures(area, |thing| match self.state.is_off(thing.handle) {
            true => ControlFlow::Continue(()),
            false => visit(thing),
        })?;
        let mut flow = ControlFlow::Continue(());
        self.movers(area, |thing, _| {
            if flow.is_continue() && thing.rect.touches(area) {
                flow = visit(thing);
            }
        });
        flow
    }

    fn try_bodies<T>(
        &self,
        area: Rect,
        mut visit: impl FnMut(Thing) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.body_index.try_near(area, |index, _| {
            let thing = self.body(index as usize);
            if self.state.in_play(index as usize) && thing.rect.touches(area) {
                visit(thing)
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    pub fn near(&self, area: Rect, mut visit: impl FnMut(Thing)) {
        let _: ControlFlow<()> = self.try_near(area, |thing| {
            visit(thing);
            ControlFlow::Continue(())
        });
    }

    /// Whether a body at `rect` overlaps that scenery, here or across the seam.
    pub fn overlaps(&self, rect: Rect, scenery: Thing) -> bool {
        self.world.with_images(scenery.rect, rect).any(|piece| piece.overlaps(rect))
    }

    /// Any one of the things that touch `area` and pass the test.
    pub fn find(&self, area: Rect, wanted: impl Fn(&Thing) -> bool) -> Option<Thing> {
        let pick = |thing| {
            if wanted(&thing) { ControlFlow::Break(thing) } else { ControlFlow::Continue(()) }
        };
        self.try_near(area, pick).break_value()
    }

    /// Any solid, slope or other body that `body` would overlap at `rect`.
    pub fn obstacle_at(&self, body: ThingHandle, rect: Rect) -> Option<Thing> {
        self.find_but_walkers(rect, |it| {
            it.kind.is_impassable() && it.handle != body && it.overlaps(rect)
        })
    }

    /// The same without slopes.
    pub fn box_at(&self, body: ThingHandle, rect: Rect) -> Option<Thing> {
        let is_box = |kind: Kind| kind.is_impassable() && kind != Kind::Slope;
        self.find_but_walkers(rect, |it| {
            is_box(it.kind) && it.handle != body && it.rect.overlaps(rect)
        })
    }

    /// The zone that acts on a body at `rect`.
    #[inline]
    pub fn zone_at(&self, rect: Rect) -> Option<Key> {
        (self.world.catalog().census.zones > 0).then(|| self.find_zone(rect.center()))?
    }

    fn find_zone(&self, point: Vec2) -> Option<Key> {
        let mut first = None::<ThingHandle>;
        let _: ControlFlow<()> = self.try_scenery(Rect::at(point, Vec2::ZERO), |it| {
            if it.kind == Kind::Zone
                && first.is_none_or(|other| self.world.rank(it.handle) < self.world.rank(other))
            {
                first = Some(it.handle);
            }
            ControlFlow::Continue(())
        });
        first.map(|zone| zone.key)
    }

    #[inline]
    fn find_but_walkers(&self, rect: Rect, wanted: impl Fn(&Thing) -> bool) -> Option<Thing> {
        let pick = |it: Thing| match wanted(&it) {
            true => ControlFlow::Break(it),
            false => ControlFlow::Continue(()),
        };
        self.try_all_but_walkers(rect, pick).break_value()
    }

    /// Of the things that touch `area`, walkers aside, the one with the highest score. Ties go by id.
    pub fn best(&self, area: Rect, score: impl Fn(&Thing) -> Option<Fixed>) -> Option<Thing> {
        let mut best: Option<(Fixed, Thing)> = None;
        let _: ControlFlow<()> = self.try_all_but_walkers(area, |thing| {
            if let Some(score) = score(&thing)
                && best.is_none_or(|(top, other)| {
                    self.world.outranks((score, thing.handle), (top, other.handle))
                })
            {
                best = Some((score, thing));
            }
            ControlFlow::Continue(())
        });
        best.map(|(_, thing)| thing)
    }

    /// The left and right walls for a body at `rect`. One that starts outside the bounds is not
    /// pulled in; it just cannot go further out.
    pub fn walls(&self, rect: Rect) -> Option<[Thing; 2]> {
        let settings = self.world.settings();
        let (bounds, far) = (settings.bounds, limits::POSITION + limits::POSITION);
        let wall = |x| {
            Thing::plain(
                ThingHandle::BOUNDS,
                Kind::Solid,
                Rect { x, y: -far, w: far, h: far + far },
            )
        };
        (settings.physics.sides == Sides::Walls)
            .then(|| [wall(bounds.x.min(rect.x) - far), wall(bounds.right().max(rect.right()))])
    }

    /// What the body stands on, judged by geometry alone.
    pub fn ground_under(&self, index: usize) -> Option<ThingHandle> {
        self.ground_of(self.body(index))
    }

    /// The same for a body or an enemy.
    pub fn ground_of(&self, body: Thing) -> Option<ThingHandle> {
        let holds = |kind: Kind| match body.kind {
            Kind::Enemy => kind.holds_enemies(),
            _ => kind.is_footing() && (kind != Kind::Ladder || body.kind == Kind::Player),
        };
        let support = |thing: &Thing| {
            (holds(thing.kind) && thing.bears(body.rect)).then(|| thing.underfoot(body.rect))
        };
        // Just under its feet, which leaves out the rest of a pile that it may be in.
        let sole = Rect { y: body.rect.y - Fixed::from_millionths(1), h: Fixed::ZERO, ..body.rect };
        self.best(sole, support).map(|thing| thing.handle)
    }

    /// The camera's view.
    pub fn view(&self) -> Rect {
        Rect::at(self.state.view, self.world.settings().first_view().size())
    }
}

impl World {
    /// Scenery that never moves and touches `area`, switched off or not.
    fn try_fixtures<T>(
        &self,
        area: Rect,
        mut visit: impl FnMut(Thing) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let catalog = self.catalog();
        catalog.fixture_index().try_near(area, |key, rect| match catalog.fixtures[key as usize] {
            Some((kind, surface)) => {
                let thing = Thing { handle: ThingHandle::placed(key), kind, rect, surface };
                visit(thing.among(&self.settings().physics))
            }
            None => ControlFlow::Continue(()),
        })
    }

    /// The same with their images across the seam.
    pub(super) fn try_fixtures_and_images<T>(
        &self,
        area: Rect,
        mut visit: impl FnMut(Thing) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.try_fixtures(area, &mut visit)?;
        let Some(seam) = self.seam() else { return ControlFlow::Continue(()) };
        seam.try_images(area, &mut visit, |source, visit| self.try_fixtures(source, visit))
    }

    /// Whether the first has the higher score, or the same score and the earlier id.
    pub(super) fn outranks<S: Ord>(&self, a: (S, ThingHandle), b: (S, ThingHandle)) -> bool {
        a.0.cmp(&b.0).then_with(|| self.rank(b.1).cmp(&self.rank(a.1))).is_gt()
    }
}

/// Around all the places that a thing at `rect` may get to during a tick.
pub fn range_in_a_tick(rect: Rect, journey: Option<Journey<'_>>) -> Rect {
    journey.map_or(rect, |journey| rect.grown(journey.track.longest_step(journey.tick_rate)))
}
