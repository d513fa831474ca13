//! One body's best-first search for the nearest place that is free of boxes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::region::{Rank, Region, rank};
use super::room::Room;
use crate::geometry::{Rect, Vec2};
use crate::sim::situation::{Situation, Thing};

/// How many places are tried to show that a hole is too small.
const PLACES_IN_A_HOLE: usize = 24;

#[derive(Clone, Copy)]
struct EscapeCandidate {
    region: Region,
    /// Its key, if it came from the room.
    key: Option<u32>,
    standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// The room's smallest box may fit somewhere in it.
    Open,
    /// The same, but this body fits nowhere.
    Misfit,
    /// Its parts have taken its place.
    Split,
    /// It is what is left of a region for this body. Smaller ones may have more.
    Private,
}

pub struct EscapeSearch<'a> {
    situation: Situation<'a>,
    me: Thing,
    /// Where the sides let the body go.
    allowed: Region,
    candidates: Vec<EscapeCandidate>,
    queue: BinaryHeap<Reverse<(Rank, usize)>>,
}

impl<'a> EscapeSearch<'a> {
    pub fn new(situation: Situation<'a>, me: Thing) -> Self {
        let allowed = Region::open_to(situation, me.rect);
        Self { situation, me, allowed, candidates: Vec::new(), queue: BinaryHeap::new() }
    }

    /// The way out, if it is found without help after looking at that many places.
    pub fn alone(mut self, most_places: usize) -> Option<Vec2> {
        self.offer(self.allowed, None, Standing::Private);
        (0..most_places).find_map(|_| self.try_nearest(self.me.rect.size()))
    }

    /// The way out, among the room's regions and `freed`. The room keeps what is learnt.
    pub fn in_room(mut self, room: &mut Room, freed: impl Iterator<Item = Region>) -> Option<Vec2> {
        freed.for_each(|region| self.offer(region, None, Standing::Open));
        let way = self.look_through(room);
        for EscapeCandidate { region, key, standing } in self.candidates {
            match (standing, key) {
                (Standing::Split, Some(key)) => room.remove(key),
                (Standing::Open, None) => _ = room.add(region),
                (Standing::Misfit, _) => {
                    let key = key.unwrap_or_else(|| room.add(region));
                    room.note_misfit(key, self.me.rect.size());
                }
                _ => {}
            }
        }
        way
    }

    fn look_through(&mut self, room: &Room) -> Option<Vec2> {
        let mut known = room.nearest(self.me.rect.corner());
        loop {
            let limit = self.queue.peek().map_or(i128::MAX, |Reverse(((squared, ..), _))| *squared);
            match known.next_within(limit) {
                Some((key, _)) if !room.may_fit(key, self.me.rect.size()) => {}
                Some((key, rect)) => self.offer(Region::of(rect), Some(key), Standing::Open),
                None if self.queue.is_empty() => return None,
                None => {
                    if let Some(way) = self.try_nearest(room.size) {
                        return Some(way);
                    }
                }
            }
        }
    }

    fn place_in(&self, region: Region) -> Option<Vec2> {
        Some(region.within(self.allowed)?.nearest(self.me.rect.corner()))
    }

    fn offer(&mut self, region: Region, key: Option<u32>, standing: Standing) {
        if let Some(place) = self.place_in(region) {
            self.queue.push(Reverse((rank(place - self.me.rect.corner()), self.candidates.len())));
        }
        self.candidates.push(EscapeCandidate { region, key, standing });
    }

    /// The move to the nearest place that is left, if that is free. If not, it is ruled out: for
    /// all bodies of the room, if it is no place for a box of size `least` either.
    fn try_nearest(&mut self, least: Vec2) -> Option<Vec2> {
        let Reverse((_, index)) = self.queue.pop()?;
        let EscapeCandidate { region, standing, .. } = self.candidates[index];
        let (place, size) = (self.place_in(region)?, self.me.rect.size());
        let is_shared = standing == Standing::Open;
        if is_shared && let Some(blocked) = self.blocked(region, place, least) {
            self.candidates[index].standing = Standing::Split;
            region.without(blocked).for_each(|part| self.offer(part, None, Standing::Open));
            return None;
        }
        let is_known_free = is_shared && least == size;
        let blocked = if is_known_free { None } else { self.blocked(region, place, size) };
        match blocked {
            None => return Some(place - self.me.rect.corner()),
            Some(blocked) if is_shared && self.fits_nowhere(region.without(blocked).collect()) => {
                self.candidates[index].standing = Standing::Misfit;
            }
            Some(blocked) => {
                region.without(blocked).for_each(|part| self.offer(part, None, Standing::Private));
            }
        }
        None
    }

    /// Whether a few tries show that all of these regions are blocked.
    fn fits_nowhere(&self, mut regions: Vec<Region>) -> bool {
        for _ in 0..PLACES_IN_A_HOLE {
            let Some(region) = regions.pop() else { return true };
            let place = region.nearest(self.me.rect.corner());
            let Some(blocked) = self.blocked(region, place, self.me.rect.size()) else { break };
            regions.extend(region.without(blocked));
        }
        false
    }

    /// If a box of that size is in something at `place`, all the places at which it is in that.
    fn blocked(&self, region: Region, place: Vec2, size: Vec2) -> Option<Region> {
        // What is in the box at all the places nearby rules out far more than what only grazes it.
        let margin = size.map(|side| side * 7 / 16);
        let nearby = region.within(Region { low: place - margin, high: place + margin })?;
        let core = Rect::at(nearby.high, size - nearby.rect().size());
        let obstacle_at = |rect| self.situation.box_at(self.me.handle, rect);
        let obstacle = obstacle_at(core).or_else(|| obstacle_at(Rect::at(place, size)))?;
        Some(Region::blocked_by(obstacle.rect, size))
    }
}
