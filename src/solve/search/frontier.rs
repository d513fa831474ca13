//! The states that wait to be tried, and which is next.
//!
//! States of one place and grain share a bucket, which gets dearer each time that it is drawn from.
//! So effort goes first to what is new and near the goal, and spreads out from there if that fails.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::moves::WholeMove;
use super::novelty::{FIRST_FINE, Place, price};
use super::record::JumpRecord;
use crate::solve::hashed::{Map, mix};
use crate::solve::terms::Visited;

/// The most states that wait in a bucket of a fine grain.
const ROOM: usize = 24;
/// One in so many of a bucket's later states gets to wait too. The first may have slid off an edge.
const WAIT_EVERY: u32 = 8;
/// How many places nearer to the goal a bucket must be to make up for one unit of price.
const PLACES_PER_PRICE: f64 = 0.5;

/// A state, as the way to get to it: so many ticks into a move from a node.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub node: u32,
    pub action: WholeMove,
    pub ticks: u32,
    /// Ticks and presses since the start.
    pub cost: u32,
    /// The guide's stage, and the piece of its chart that the player was last in.
    pub stage: u16,
    pub piece: Option<u32>,
    pub visited: Visited,
    /// Only a careful search keeps it.
    pub jumps: JumpRecord,
    /// What an observer made of it.
    pub tag: u32,
}

impl Prospect {
    pub const START: Self = Self {
        node: 0,
        action: WholeMove::IDLE,
        ticks: 0,
        cost: 0,
        stage: 0,
        piece: None,
        visited: Visited(0),
        jumps: JumpRecord::NONE,
        tag: 0,
    };
}

/// How widely to try moves from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thoroughness {
    /// It also waits to see what comes by.
    Patient,
    Coarse,
    Fine,
}

struct Ranked {
    rank: u32,
    prospect: Prospect,
}

impl Ord for Ranked {
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank.cmp(&self.rank)
    }
}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ranked {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl Eq for Ranked {}

/// A place in one of the queues: the lowest is first.
type Priority = [i64; 2];

/// The first queue trusts the guide. The second heeds it only in a tie, in case it is wrong. The
/// third is like the second but holds only what handles a crate, of which the guide knows nothing.
const QUEUES: usize = 3;
const TURNS: [usize; 4] = [0, 1, 0, 2];
/// How much dearer a place is where no jump is left. There are many, and most lead nowhere.
const AIR_PRICE: i64 = 3;

struct Bucket {
    place: Place,
    grain: usize,
    /// The lowest of its states', in places.
    estimate: f64,
    draws: u32,
    /// Those of them from which no moves were played.
    taken_back: u32,
    waiting: BinaryHeap<Ranked>,
    /// Its valid entry in each queue. Any others there are stale.
    entries: [Option<Priority>; QUEUES],
}

impl Bucket {
    fn priorities(&self) -> [Option<Priority>; QUEUES] {
        let Place { has_footing, has_crate, can_jump, .. } = self.place;
        let price = i64::from(self.draws + 1) * i64::from(price(self.grain));
        let price = if has_footing || can_jump { price } else { price * AIR_PRICE };
        let fixed = |places: f64| (places * 256.0) as i64;
        [
            Some([fixed(self.estimate + price as f64 * PLACES_PER_PRICE), 0]),
            Some([price, fixed(self.estimate)]),
            (has_footing && has_crate).then_some([price, fixed(self.estimate)]),
        ]
    }
}

#[derive(Default)]
pub struct Frontier {
    buckets: Vec<Bucket>,
    by_place: Map<u64, usize>,
    queues: [BinaryHeap<Reverse<(Priority, usize)>>; QUEUES],
    waiting: usize,
    draws: usize,
    last_drawn: Option<usize>,
}

impl Frontier {
    pub fn bytes(&self) -> usize {
        let entries = self.queues.iter().map(BinaryHeap::len).sum::<usize>();
        self.buckets.len() * (size_of::<Bucket>() + size_of::<(u64, usize)>())
            + self.waiting * size_of::<Ranked>()
            + entries * size_of::<(Priority, usize)>()
    }

    /// Drops the buckets that the guide would come to last, keeping about a quarter of the states.
    pub fn keep_best_quarter(&mut self) {
        let Self { mut buckets, waiting, draws, .. } = std::mem::take(self);
        buckets.retain(|bucket| !bucket.waiting.is_empty());
        buckets.sort_by_cached_key(|bucket| bucket.priorities()[0]);
        buckets.truncate(buckets.len().div_ceil(4));
        self.draws = draws;
        for (index, mut bucket) in buckets.into_iter().enumerate() {
            if self.waiting > waiting / 4 {
                break;
            }
            bucket.entries = Default::default();
            self.waiting += bucket.waiting.len();
            self.by_place.insert(mix(bucket.place.key, bucket.grain as i64), index);
            self.buckets.push(bucket);
            self.enter(index);
        }
    }

    pub fn has_room(&self, place: Place, grain: usize) -> bool {
        let bucket = || self.by_place.get(&mix(place.key, grain as i64));
        grain < FIRST_FINE || bucket().is_none_or(|&index| self.buckets[index].waiting.len() < ROOM)
    }

    pub fn push(&mut self, place: Place, grain: usize, prospect: Prospect, estimate: f64) {
        let index = *self.by_place.entry(mix(place.key, grain as i64)).or_insert_with(|| {
            let (waiting, entries) = Default::default();
            self.buckets.push(Bucket {
                place,
                grain,
                estimate,
                draws: 0,
                taken_back: 0,
                waiting,
                entries,
            });
            self.buckets.len() - 1
        });
        let bucket = &mut self.buckets[index];
        // The finest states differ so little that trying them in order would go nowhere.
        let shuffled = mix(prospect.node.into(), prospect.ticks.into()) as u32;
        let rank = if grain > FIRST_FINE { shuffled } else { prospect.cost };
        bucket.waiting.push(Ranked { rank, prospect });
        bucket.estimate = bucket.estimate.min(estimate);
        self.waiting += 1;
        self.enter(index);
    }

    /// Makes sure that a bucket is in its queues, no later than it should be.
    fn enter(&mut self, index: usize) {
        let bucket = &mut self.buckets[index];
        for (which, priority) in bucket.priorities().into_iter().enumerate() {
            if let Some(priority) = priority
                && bucket.entries[which].is_none_or(|entry| priority < entry)
            {
                bucket.entries[which] = Some(priority);
                self.queues[which].push(Reverse((priority, index)));
            }
        }
    }

    pub fn pop(&mut self) -> Option<(Prospect, Thoroughness)> {
        self.draws += 1;
        self.pop_from(TURNS[self.draws % TURNS.len()]).or_else(|| self.pop_from(0))
    }

    /// Says that no moves are played from the state that was drawn last, and gives its grain.
    pub fn take_back_draw(&mut self) -> Option<usize> {
        let bucket = &mut self.buckets[self.last_drawn.take()?];
        bucket.taken_back += 1;
        Some(bucket.grain)
    }

    fn pop_from(&mut self, which: usize) -> Option<(Prospect, Thoroughness)> {
        loop {
            let Reverse((priority, index)) = self.queues[which].pop()?;
            let bucket = &mut self.buckets[index];
            if bucket.entries[which].take_if(|entry| *entry == priority).is_none()
                || bucket.waiting.is_empty()
            {
                continue;
            }
            let next = if bucket.priorities()[which] == Some(priority) {
                bucket.waiting.pop()
            } else {
                None
            };
            let thoroughness = match (bucket.grain, bucket.draws - bucket.taken_back) {
                (0 | 1, 0) => Thoroughness::Patient,
                (_, draws) if draws % WAIT_EVERY == WAIT_EVERY - 1 => Thoroughness::Patient,
                (..FIRST_FINE, _) => Thoroughness::Coarse,
                _ => Thoroughness::Fine,
            };
            bucket.draws += u32::from(next.is_some());
            self.enter(index);
            if let Some(Ranked { prospect, .. }) = next {
                (self.waiting, self.last_drawn) = (self.waiting - 1, Some(index));
                return Some((prospect, thoroughness));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shedding_keeps_what_is_nearest_to_the_aim() {
        let mut frontier = Frontier::default();
        for node in (0..12).rev() {
            let place =
                Place { key: node.into(), has_footing: true, can_jump: true, has_crate: false };
            frontier.push(place, 0, Prospect { node, ..Prospect::START }, node.into());
        }
        frontier.keep_best_quarter();
        let drawn = std::iter::from_fn(|| frontier.pop()).map(|(prospect, _)| prospect.node);
        assert_eq!(drawn.collect::<Vec<_>>(), [0, 1, 2]);
    }
}
