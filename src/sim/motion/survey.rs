//! The scenery that something may meet during a tick, with the courses of what moves.

use std::ops::Range;

use super::island::Island;
use super::may_meet;
use super::reach::spread;
use crate::geometry::{Cut, Rect, Vec2};
use crate::sim::situation::{Situation, Thing};
use crate::sim::support::SurfaceTraits;
use crate::sim::track::{Journey, TICK, Waypoint};

#[derive(Default)]
pub(super) struct Sightings {
    /// Each with its waypoints, and its cut if it is the image of something moving past a side.
    pub things: Vec<(Thing, Range<usize>, Option<Box<Cut>>)>,
    pub waypoints: Vec<Waypoint>,
}

impl Sightings {
    #[inline]
    pub fn clear(&mut self) {
        self.things.clear();
        self.waypoints.clear();
    }

    #[inline]
    pub fn add_still(&mut self, situation: Situation<'_>, thing: Thing) {
        self.things.push((thing, 0..0, None));
        if thing.surface.is_belt {
            self.add_band(situation, thing, 0..0);
        }
    }

    /// Lists a point that follows a belt's course and runs along with its surface, to carry riders.
    fn add_band(&mut self, situation: Situation<'_>, belt: Thing, course: Range<usize>) {
        let (world, corner, first) = (situation.world, belt.rect.corner(), self.waypoints.len());
        let step = world.at(belt.handle.key).terrain_or_default().belt
            / world.settings().physics.tick_rate.into();
        if course.is_empty() {
            self.waypoints.extend([0, TICK].map(|time| Waypoint { time, corner }));
        }
        self.waypoints.extend_from_within(course);
        self.waypoints[first..].iter_mut().for_each(|at| at.corner.x += step.scaled(at.time, TICK));
        let (rect, surface) = (
            Rect::at(corner, Vec2::ZERO),
            SurfaceTraits { is_band: true, ..SurfaceTraits::default() },
        );
        self.things.push((Thing { rect, surface, ..belt }, first..self.waypoints.len(), None));
    }

    /// Lists the sides of the level that something at `rect` may meet within `reach`.
    #[inline]
    pub fn add_walls(&mut self, situation: Situation<'_>, rect: Rect, reach: Rect) {
        let bounds = situation.world.settings().bounds;
        if bounds.x <= reach.x && reach.right() <= bounds.right() {
            return;
        }
        for wall in situation.walls(rect).into_iter().flatten() {
            if may_meet(reach, wall.rect) {
                self.add_still(situation, wall);
            }
        }
    }

    /// Lists what moves or was spawned, comes within `reach` and passes the test. If any ever could
    /// come near, it returns a box around the moves that they may give a body.
    #[inline]
    pub fn add_movers(
        &mut self,
        situation: Situation<'_>,
        reach: Rect,
        heeds: impl Fn(&Thing) -> bool,
    ) -> Option<Rect> {
        let mut rides = Rect::default();
        let mut add = |thing: Thing, journey, image| {
            if heeds(&thing) {
                rides = rides.union(self.add_mover(situation, reach, thing, journey, image));
            }
        };
        let mut is_near = situation.movers(reach, |thing, journey| add(thing, journey, None));
        if let Some(seam) = situation.world.seam() {
            for lap in seam.laps(reach) {
                is_near |= situation.movers(seam.source(reach, lap), |thing, journey| {
                    add(thing, journey, Some(seam.cut(thing.rect, lap)));
                });
            }
        }
        is_near.then_some(rides)
    }

    /// Lists one of them, or that image of it, and returns a box around the moves that it may give.
    fn add_mover(
        &mut self,
        situation: Situation<'_>,
        reach: Rect,
        thing: Thing,
        journey: Option<Journey<'_>>,
        image: Option<Cut>,
    ) -> Rect {
        let start = self.waypoints.len();
        journey
            .into_iter()
            .for_each(|journey| journey.plot(thing.rect.corner(), &mut self.waypoints));
        let offsets = self.waypoints[start..].iter().map(|at| at.corner - thing.rect.corner());
        let moves = offsets.fold(Rect::default(), |all, by| all.union(Rect::at(by, Vec2::ZERO)));
        let rect = image.map_or(thing.rect, |cut| cut.whole);
        let range = spread(rect, moves);
        let shown = image.map_or(Some(range), |cut| Cut { whole: range, ..cut }.part());
        if !shown.is_some_and(|shown| may_meet(reach, shown)) {
            self.waypoints.truncate(start);
            return Rect::default();
        }
        if image.is_some() {
            let lap = rect.corner() - thing.rect.corner();
            self.waypoints[start..].iter_mut().for_each(|at| at.corner += lap);
        }
        let cut = image.filter(|_| shown != Some(range)).map(Box::new);
        self.things.push((Thing { rect, ..thing }, start..self.waypoints.len(), cut));
        if thing.surface.is_belt {
            self.add_band(situation, Thing { rect, ..thing }, start..self.waypoints.len());
        }
        if thing.kind.is_footing() { moves } else { Rect::default() }
    }

    /// Gives the island's newest member that part of the list to run into.
    #[inline]
    pub fn hand_to(&self, island: &mut Island, situation: Situation<'_>, part: Range<usize>) {
        for (thing, course, cut) in &self.things[part] {
            match cut {
                Some(cut) => island.add_cut(situation, *thing, course.clone(), **cut),
                None => island.add_obstacle(situation, *thing, course.clone()),
            }
        }
    }
}
