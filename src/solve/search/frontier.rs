//! The states that wait to be tried, and which is next.
//!
//! States of one place and grain share a bucket, which gets dearer each time that it is drawn from.
//! So effort goes first to what is new and near the goal, and spreads out from there if that fails.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::moves::Move;
use super::novelty::{FIRST_FINE, price};
use crate::solve::hashed::{Map, mix};

/// The most states that wait in a bucket of a fine grain.
const ROOM: usize = 24;
/// How many places nearer to the goal a bucket must be to make up for one unit of price.
const PLACES_PER_PRICE: f64 = 0.5;

/// A state, as the way to get to it: so many ticks into a move from a node.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub node: u32,
    pub action: Move,
    pub ticks: u32,
    /// Ticks and presses since the start.
    pub cost: u32,
    /// The guide's piece that the player was last in.
    pub piece: Option<u32>,
}

impl Candidate {
    pub const START: Self = Self { node: 0, action: Move::IDLE, ticks: 0, cost: 0, piece: None };
}

/// How widely to try moves from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thoroughness {
    /// The first state of its place, and so the one that waits to see what comes by.
    First,
    Coarse,
    Fine,
}

struct Waiting {
    rank: u32,
    candidate: Candidate,
}

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank.cmp(&self.rank)
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl Eq for Waiting {}

/// A place in one of the two queues: the lowest is first.
type Priority = [i64; 2];

struct Bucket {
    grain: usize,
    /// The lowest of its states', in places.
    estimate: f64,
    draws: u32,
    waiting: BinaryHeap<Waiting>,
    /// Its valid entry in each queue. Any others there are stale.
    entries: [Option<Priority>; 2],
}

impl Bucket {
    /// The first queue trusts the guide. The second heeds it only in a tie, in case it is wrong.
    fn priorities(&self) -> [Priority; 2] {
        let price = i64::from(self.draws + 1) * i64::from(price(self.grain));
        let fixed = |places: f64| (places * 256.0) as i64;
        [[fixed(self.estimate + price as f64 * PLACES_PER_PRICE), 0], [price, fixed(self.estimate)]]
    }
}

#[derive(Default)]
pub struct Frontier {
    buckets: Vec<Bucket>,
    by_place: Map<u64, usize>,
    queues: [BinaryHeap<Reverse<(Priority, usize)>>; 2],
    waiting: usize,
    draws: usize,
}

impl Frontier {
    pub fn bytes(&self) -> usize {
        let entries = self.queues.iter().map(BinaryHeap::len).sum::<usize>();
        self.buckets.len() * (size_of::<Bucket>() + size_of::<(u64, usize)>())
            + self.waiting * size_of::<Waiting>()
            + entries * size_of::<(Priority, usize)>()
    }

    pub fn has_room(&self, place: u64, grain: usize) -> bool {
        let bucket = || self.by_place.get(&mix(place, grain as i64));
        grain < FIRST_FINE || bucket().is_none_or(|&index| self.buckets[index].waiting.len() < ROOM)
    }

    pub fn push(&mut self, place: u64, grain: usize, candidate: Candidate, estimate: f64) {
        let index = *self.by_place.entry(mix(place, grain as i64)).or_insert_with(|| {
            let (waiting, entries) = Default::default();
            self.buckets.push(Bucket { grain, estimate, draws: 0, waiting, entries });
            self.buckets.len() - 1
        });
        let bucket = &mut self.buckets[index];
        // The finest states differ so little that trying them in order would go nowhere.
        let shuffled = mix(candidate.node.into(), candidate.ticks.into()) as u32;
        let rank = if grain > FIRST_FINE { shuffled } else { candidate.cost };
        bucket.waiting.push(Waiting { rank, candidate });
        bucket.estimate = bucket.estimate.min(estimate);
        self.waiting += 1;
        self.enter(index);
    }

    /// Makes sure that a bucket is in both queues, no later than it should be.
    fn enter(&mut self, index: usize) {
        let bucket = &mut self.buckets[index];
        for (which, priority) in bucket.priorities().into_iter().enumerate() {
            if bucket.entries[which].is_none_or(|entry| priority < entry) {
                bucket.entries[which] = Some(priority);
                self.queues[which].push(Reverse((priority, index)));
            }
        }
    }

    pub fn pop(&mut self) -> Option<(Candidate, Thoroughness)> {
        self.draws += 1;
        let which = usize::from(self.draws.is_multiple_of(3));
        loop {
            let Reverse((priority, index)) = self.queues[which].pop()?;
            let bucket = &mut self.buckets[index];
            if bucket.entries[which].take_if(|entry| *entry == priority).is_none()
                || bucket.waiting.is_empty()
            {
                continue;
            }
            let next =
                if bucket.priorities()[which] == priority { bucket.waiting.pop() } else { None };
            let thoroughness = match (bucket.grain, bucket.draws) {
                (0, 0) => Thoroughness::First,
                (..FIRST_FINE, _) => Thoroughness::Coarse,
                _ => Thoroughness::Fine,
            };
            bucket.draws += u32::from(next.is_some());
            self.enter(index);
            if let Some(Waiting { candidate, .. }) = next {
                self.waiting -= 1;
                return Some((candidate, thoroughness));
            }
        }
    }
}
