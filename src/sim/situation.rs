//! What is where at one tick: the world and a state, read together.

use std::ops::ControlFlow;

use super::seam::Seam;
use super::state::{State, ThingHandle};
use super::support::SurfaceTraits;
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
    pub surface: SurfaceTraits,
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
    #[inline(always)]
    pub fn zone_at(self, rect: Rect) -> Option<Key> {
        (self.world.catalog().census.zones > 0).then(|| self.find_zone(rect.center()))?
    }

    #[inline(never)]
    fn find_zone(self, point: Vec2) -> Option<Key> {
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
    #[inline]
    pub(super) fn outranks<S: Ord>(&self, a: (S, ThingHandle), b: (S, ThingHandle)) -> bool {
        if a.0 == b.0 { self.comes_before(a.1, b.1) } else { a.0 > b.0 }
    }

    #[inline(never)]
    fn comes_before(&self, a: ThingHandle, b: ThingHandle) -> bool {
        self.rank(a) < self.rank(b)
    }
}
