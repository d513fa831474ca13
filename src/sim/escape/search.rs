//! One body's best-first search for the nearest free place.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::region::{Region, rank};
use super::room::Room;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::sim::scene::{Scene, Thing};

/// Whose a region is.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// The room's, under that key.
    Room(u32),
    /// The room's, if it outlasts the search.
    New,
    /// This search's alone: it is what is left for this body, and smaller ones may have more.
    Search,
}

pub struct Search<'a> {
    scene: Scene<'a>,
    me: Thing,
    /// Where the sides let the body go.
    allowed: Region,
    /// A region that has been split is gone.
    regions: Vec<Option<(Region, Owner)>>,
    queue: BinaryHeap<Reverse<((i128, Fixed, bool, bool), usize)>>,
}

impl<'a> Search<'a> {
    pub fn new(scene: Scene<'a>, me: Thing) -> Self {
        let mut allowed = Region::everywhere();
        if let Some([left, right]) = scene.walls(me.rect) {
            (allowed.low.x, allowed.high.x) = (left.rect.right(), right.rect.x - me.rect.w);
        } else if let Some(lap) = scene.world.seam().map(|seam| seam.width()) {
            (allowed.low.x, allowed.high.x) = (me.rect.x - lap, me.rect.x + lap);
        }
        Self { scene, me, allowed, regions: Vec::new(), queue: BinaryHeap::new() }
    }

    /// The way out, if it is found without help after looking at that many places.
    pub fn alone(mut self, most_places: usize) -> Option<Vec2> {
        self.offer(self.allowed, Owner::Search);
        (0..most_places).find_map(|_| self.try_nearest(None))
    }

    /// The way out, among the room's regions and `freed`. The room keeps what is learnt.
    pub fn in_room(mut self, room: &mut Room, freed: impl Iterator<Item = Region>) -> Option<Vec2> {
        freed.for_each(|region| self.offer(region, Owner::New));
        let home = Rect::at(self.me.rect.corner(), Vec2::ZERO);
        let (mut radius, mut fetched) = (self.me.rect.w.max(self.me.rect.h), None::<Rect>);
        let way = loop {
            let area = home.grown(Vec2::new(radius, radius));
            room.near(area, |key, rect| {
                if !fetched.is_some_and(|fetched| fetched.touches(rect)) {
                    self.offer(Region::of(rect), Owner::Room(key));
                }
            });
            let is_all = area.contains(Region::everywhere().rect());
            let limit = if is_all { i128::MAX } else { Vec2::new(radius, 0).length_squared() };
            let way = self.try_within(limit, room);
            if way.is_some() || is_all {
                break way;
            }
            (radius, fetched) = (radius * 2, Some(area));
        };
        let kept = self.regions.into_iter().flatten().filter(|(_, owner)| *owner == Owner::New);
        kept.for_each(|(region, _)| room.add(region));
        way
    }

    fn try_within(&mut self, length_squared: i128, room: &mut Room) -> Option<Vec2> {
        while self
            .queue
            .peek()
            .is_some_and(|Reverse(((nearest, ..), _))| *nearest <= length_squared)
        {
            if let Some(way) = self.try_nearest(Some(room)) {
                return Some(way);
            }
        }
        None
    }

    fn way_into(&self, region: Region) -> Option<Vec2> {
        let home = self.me.rect.corner();
        Some(region.within(self.allowed)?.nearest(home) - home)
    }

    fn offer(&mut self, region: Region, owner: Owner) {
        if let Some(way) = self.way_into(region) {
            self.queue.push(Reverse((rank(way), self.regions.len())));
        }
        self.regions.push(Some((region, owner)));
    }

    /// The move to the nearest place that is left, if that is free. If not, it is ruled out.
    fn try_nearest(&mut self, room: Option<&mut Room>) -> Option<Vec2> {
        let Reverse((_, index)) = self.queue.pop()?;
        let (region, owner) = self.regions[index]?;
        let way = self.way_into(region)?;
        let (scene, me, there) = (self.scene, self.me.handle, self.me.rect.moved(way));
        let blocked = |size| {
            let obstacle = scene.obstacle_at(me, Rect::at(there.corner(), size))?;
            Some(Region::blocked_by(obstacle.rect, size))
        };
        if let Some(room) = room.filter(|_| owner != Owner::Search) {
            if let Some(blocked) = blocked(room.size) {
                self.regions[index] = None;
                if let Owner::Room(key) = owner {
                    room.remove(key);
                }
                region.without(blocked).for_each(|part| self.offer(part, Owner::New));
                return None;
            } else if room.size == there.size() {
                return Some(way);
            }
        }
        let Some(blocked) = blocked(there.size()) else { return Some(way) };
        region.without(blocked).for_each(|part| self.offer(part, Owner::Search));
        None
    }
}
