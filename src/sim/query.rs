//! Asking a run what is where.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::logic_state::{LogicState, Walker};
use super::motion::{Intent, Island, IslandMember, Resolver};
use super::rules::walks;
use super::run::Run;
use super::situation::Thing;
use super::state::ThingHandle;
use super::track::TICK;
use super::world::Key;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::Id;
use crate::level::{Kind, Object};
use crate::limits;

/// An object as it is at the current tick.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Placed<'a> {
    /// Its id. A spawned object has its spawner's, with a number: `cacti#3`.
    pub id: Id,
    /// Its kind. A spawned object has the kind that was spawned.
    pub kind: Kind,
    /// Where it is now.
    pub rect: Rect,
    /// In units/s. A body's leaves out the motion of what carries it.
    pub velocity: Vec2,
    /// Whether it is a body, or an enemy on foot, that stands on something.
    pub grounded: bool,
    /// The object as the level has it, or its spawner: for its tag, layer and props.
    pub object: &'a Object,
    #[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only views read it"))]
    pub(crate) key: Key,
}

/// Where a box ends up when it is swept through a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// The box at the end of its move.
    pub rect: Rect,
    /// What stopped it or lies under it, earliest first.
    pub hits: Vec<Hit>,
    /// What it passed through or ended in: all that does not block, enemies included, by id.
    pub crossed: Vec<Id>,
}

/// Something that stopped a swept box.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The obstacle. The walls at the sides of a level are called `bounds`.
    pub id: Id,
    /// The unit vector from the obstacle to the box.
    pub normal: Vec2,
    /// The correction that it made to the move, along the normal.
    pub push: Vec2,
    /// The part of the move, from 0 to 1, that was made before the hit.
    pub fraction: f64,
    /// Whether the box could stand on what it hit there. A slope's normal does not point straight up.
    pub is_ground: bool,
}

impl Run {
    pub(crate) fn describe(&self, thing: Thing) -> Placed<'_> {
        let (situation, Thing { handle, kind, rect, .. }) = (self.situation(), thing);
        let body = kind.is_body().then(|| situation.body_under(handle.key)).flatten();
        let body = body.map(|body| &self.state.bodies[body]);
        let velocity = body.map_or_else(|| situation.velocity_of(handle), |body| body.velocity);
        let (id, object) = (self.world.id_of(handle), self.world.at(handle.key));
        let ground = match self.state.walker(handle) {
            Some(walker) => walker.ground,
            None if kind == Kind::Enemy && walks(object) => situation.ground_of(thing),
            None => body.and_then(|body| body.ground),
        };
        let grounded = ground.is_some();
        Placed { id, kind, rect, velocity, grounded, object, key: handle.key }
    }

    /// The player, if the level has one and it is not switched off.
    pub fn player(&self) -> Option<Placed<'_>> {
        let player = self.state.player.filter(|&body| self.state.bodies[body].is_present())?;
        Some(self.describe(self.situation().body(player)))
    }

    /// The object with that id, unless it is switched off or gone.
    pub fn get(&self, id: &str) -> Option<Placed<'_>> {
        Some(self.describe(self.situation().thing(self.world.handle_of(id)?)?))
    }

    /// All that can move: the player and the crates, objects in motion, enemies, and spawned ones.
    pub fn moving(&self) -> Vec<Placed<'_>> {
        let situation = self.situation();
        let present =
            (0..self.state.bodies.len()).filter(|&body| self.state.bodies[body].is_present());
        let mut movers = Vec::new();
        self.for_each_mover(|thing| movers.push(thing));
        movers.sort_unstable_by_key(|it| (it.handle.serial > 0, self.world.rank(it.handle)));
        let things = present.map(|body| situation.body(body)).chain(movers);
        things.map(|thing| self.describe(thing)).collect()
    }

    /// Visits [`Run::moving`] without the bodies that are asleep, in an order that seldom changes.
    ///
    /// Each comes with a pair that names it within its world, its place, and a way to learn the
    /// rest. It is for the packages in `engines`, and promises nothing.
    #[doc(hidden)]
    pub fn for_each_awake<'a>(
        &'a self,
        mut visit: impl FnMut((u32, u32), Rect, &dyn Fn() -> Placed<'a>),
    ) {
        for &seat in &self.state.awake {
            let body = &self.state.bodies[seat];
            if body.is_present() {
                visit((body.key, 0), body.rect, &|| self.describe(self.situation().body(seat)));
            }
        }
        self.for_each_mover(|thing| {
            visit((thing.handle.key, thing.handle.serial), thing.rect, &|| self.describe(thing));
        });
    }

    /// All that can move but the bodies.
    pub(super) fn for_each_mover(&self, mut visit: impl FnMut(Thing)) {
        let situation = self.situation();
        self.world.moving().filter_map(|key| Some(situation.mover(key)?.0)).for_each(&mut visit);
        self.state.walkers().map(Walker::thing).for_each(&mut visit);
        situation.spawned().for_each(|(thing, _)| visit(thing));
    }

    /// How many switches of that signal are active.
    pub fn signal(&self, name: &str) -> u32 {
        let value = |logic: &LogicState| Some(logic.values[self.world.switchboard().signal(name)?]);
        self.state.logic.as_deref().and_then(value).unwrap_or(0)
    }

    /// Each signal that the level's switches and conditions name, with its value, by name.
    pub fn signals(&self) -> impl Iterator<Item = (&str, u32)> {
        self.state.logic.iter().flat_map(|logic| {
            let names = self.world.switchboard().signals.iter().map(String::as_str);
            names.zip(logic.values.iter().copied())
        })
    }

    /// Everything that overlaps `area` now, by id. With [`Run::view`], that is what to draw.
    pub fn overlapping(&self, area: Rect) -> Vec<Placed<'_>> {
        self.matching(area, |thing| thing.overlaps(area))
    }

    /// Everything that contains `point` now, edges included, by id.
    pub fn at_point(&self, point: Vec2) -> Vec<Placed<'_>> {
        let spot = Rect::at(point, Vec2::ZERO);
        self.matching(spot, |thing| thing.wedge().is_none_or(|wedge| wedge.touches(spot)))
    }

    fn matching(&self, area: Rect, wanted: impl Fn(&Thing) -> bool) -> Vec<Placed<'_>> {
        let (situation, mut things) = (self.situation(), Vec::new());
        let _: ControlFlow<()> = situation.try_originals(area, |thing| {
            things.push(thing);
            ControlFlow::Continue(())
        });
        // A player whose run has ended collides with nothing, but is still there to be seen.
        let ended = self
            .state
            .player
            .filter(|&body| self.state.ending.is_some() && self.state.bodies[body].is_present());
        things.extend(
            ended.map(|body| situation.body(body)).filter(|player| player.rect.touches(area)),
        );
        things.retain(wanted);
        things.sort_unstable_by_key(|thing| self.world.rank(thing.handle));
        things.into_iter().map(|thing| self.describe(thing)).collect()
    }

    /// Sweeps a box through the level as it is now, for a game that moves its own characters.
    ///
    /// The box slides as the player would: solids, slopes, crates and walls block it, and so do the
    /// tops of rungs and ladders. If it starts on the ground and is not moved up, it follows slopes
    /// down as well as up. It pushes nothing, and passes through the level's own player.
    /// Beyond a side that wraps it meets what is at the other, but it is not moved there.
    ///
    /// ```
    /// use cholla::{Level, Rect, Vec2, World};
    ///
    /// let text = r#"(version: 1, bounds: (0, 0, 99, 99), objects: [Solid(id: "floor", rect: (0, 0, 99, 10))])"#;
    /// let run = World::new(Level::from_ron(text)?)?.start();
    /// let slide = run.sweep(Rect::new(0, 20, 8, 8), Vec2::new(30, -40));
    /// assert_eq!(slide.rect, Rect::new(30, 10, 8, 8));
    /// assert_eq!(slide.hits[0].id, "floor");
    /// assert_eq!(slide.hits[0].push, Vec2::new(0, 30));
    /// # Ok::<(), cholla::LevelError>(())
    /// ```
    pub fn sweep(&self, rect: Rect, by: Vec2) -> Slide {
        let legal = |part: Fixed| part.within(limits::POSITION);
        let size =
            rect.size().map(|side| side.clamp(Fixed::from_millionths(1), limits::COORDINATE));
        let rect = Rect::at(rect.corner().map(legal), size);
        let me = Thing::plain(ThingHandle { key: Key::MAX, serial: 1 }, Kind::Player, rect);
        let swept = self.world.seam().map_or(by.map(legal), |seam| seam.shortened(by.map(legal)));
        let (situation, is_hilly) = (self.situation(), self.world.catalog().census.slopes > 0);
        let rides = is_hilly && situation.ground_of(me).is_some();
        let intent = Intent { by: swept, velocity: swept, rides, ..Intent::default() };
        let mut member = IslandMember::new(0, me, intent);
        member.vital = true;
        let (mut island, mut area) = (Island::default(), rect.swept(swept));
        // What it starts inside does not stop it.
        let heeds =
            |it: &Thing| it.kind != Kind::Player && !(it.kind == Kind::Slope && it.overlaps(rect));
        loop {
            island.isolate(situation, member.clone(), area, heeds);
            Resolver::default().solve(situation, &mut island, &[]);
            let hull = island.members[0].hull;
            if area.contains(hull) {
                break;
            }
            area = area.union(hull.grown(hull.size() - rect.size()));
        }

        let member = &island.members[0];
        island.obstacles.sort_unstable_by_key(|o| {
            (o.impact.map(|at| at.time), self.world.rank(o.thing.handle))
        });
        let hits = island.obstacles.iter().filter_map(|obstacle| {
            let impact = obstacle.impact?;
            let (normal, push) = impact.measures(&obstacle.thing, member.correction());
            let is_ground = if impact.is_slanted {
                !obstacle.thing.surface.is_steep
            } else {
                impact.normal.is_ground()
            };
            Some(Hit {
                id: self.world.id_of(obstacle.thing.handle),
                normal,
                push,
                fraction: impact.time as f64 / TICK as f64,
                is_ground,
            })
        });
        let mut seen = HashSet::new();
        let hits = hits.filter(|hit| seen.insert((hit.id.clone(), hit.normal)));
        let crossed = island.obstacles.iter().filter(|obstacle| obstacle.peak.is_some());
        let mut crossed: Vec<_> =
            crossed.map(|obstacle| self.world.id_of(obstacle.thing.handle)).collect();
        crossed.sort_unstable();
        let is_free = member.correction().x.is_zero();
        let laps_left_out = if is_free { by.map(legal) - swept } else { Vec2::ZERO };
        Slide { rect: member.thing.rect.moved(laps_left_out), hits: hits.collect(), crossed }
    }
}
