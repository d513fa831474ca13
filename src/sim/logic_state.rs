//! What signals, enemies, things that give way and checkpoints make a run remember.
//!
//! A run that has none of them has none of this. Times here are [`State::run_time`].

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::situation::Thing;
use super::state::{State, ThingHandle};
use super::switchboard::Switchboard;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Kind;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LogicState {
    /// The ticks that respawns have taken back.
    pub undone: u64,
    /// The switches that are active. Sorted.
    pub active: Vec<ThingHandle>,
    /// For each of the switchboard's signals, how many of those it has.
    #[serde(skip)]
    pub values: Vec<u32>,
    /// Each active plate, with the last time at which it still is if nothing is on it. Sorted.
    pub plates: Vec<(ThingHandle, u64)>,
    /// One for each of the switchboard's relays.
    pub relays: Vec<RelayState>,
    /// Whether a value has changed since the relays last followed.
    pub is_stale: bool,
    /// What has a `when`, and would be switched off even if that held. Sorted.
    pub dismissed: Vec<ThingHandle>,
    pub timers: Vec<Timer>,
    /// Each flying enemy that has seen the player, with what its clock said then. Sorted.
    pub sighted: Vec<(ThingHandle, u64)>,
    /// The enemies that have set off on foot. Sorted.
    pub walkers: Vec<Walker>,
    pub saved: Option<Arc<SavedRun>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RelayState {
    /// Whether its condition held as the last tick started.
    pub holds: bool,
    /// The ticks in which it has held, if anything moves by that.
    pub clock: u64,
}

/// Something that is about to give way, or to come back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub thing: ThingHandle,
    pub due: u64,
    pub is_gone: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walker {
    pub handle: ThingHandle,
    pub rect: Rect,
    /// In units/s. While it is held up by `moves_when`, x is the speed that it will go on with.
    pub velocity: Vec2,
    pub ground: Option<ThingHandle>,
    /// The relay of its `moves_when`.
    #[serde(skip)]
    pub relay: Option<usize>,
    /// A copy of what the state says of its handle, to spare each tick the search.
    pub off: bool,
    #[serde(skip)]
    pub beat: Option<Beat>,
}

/// A stretch of level ground on which nothing can happen to a walker, so that it needs no island.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    pub left: Fixed,
    pub right: Fixed,
    /// The length of one tick's walk.
    pub step: Fixed,
}

/// The run as it was when the player entered a checkpoint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    pub checkpoint: ThingHandle,
    /// It has no saved run of its own.
    pub state: State,
    #[serde(skip)]
    pub fingerprint: u64,
}

impl LogicState {
    /// Before any condition has acted.
    pub fn new(board: &Switchboard) -> Self {
        Self {
            values: vec![0; board.signals.len()],
            relays: vec![RelayState { holds: true, clock: 0 }; board.relays.len()],
            is_stale: true,
            ..Self::default()
        }
    }

    pub fn walker_index(&self, handle: ThingHandle) -> Option<usize> {
        self.walkers.binary_search_by_key(&handle, |walker| walker.handle).ok()
    }

    /// What a flying enemy's clock said when it saw the player.
    pub fn sighting(&self, handle: ThingHandle) -> Option<u64> {
        let place = self.sighted.binary_search_by_key(&handle, |(enemy, _)| *enemy);
        Some(self.sighted[place.ok()?].1)
    }
}

impl Walker {
    pub fn thing(&self) -> Thing {
        Thing::plain(self.handle, Kind::Enemy, self.rect)
    }

    #[inline]
    pub fn is_held_up(&self, relays: &[RelayState]) -> bool {
        self.relay.is_some_and(|relay| !relays[relay].holds)
    }
}

impl State {
    /// The tick, without those that respawns have taken back.
    #[inline]
    pub fn run_time(&self) -> u64 {
        self.tick - self.logic.as_ref().map_or(0, |logic| logic.undone)
    }

    #[inline]
    pub fn walker(&self, handle: ThingHandle) -> Option<&Walker> {
        let logic = self.logic.as_ref()?;
        Some(&logic.walkers[logic.walker_index(handle)?])
    }

    /// Those that are switched on.
    #[inline]
    pub fn walkers(&self) -> impl Iterator<Item = &Walker> {
        self.logic.as_ref().map_or(&[][..], |it| &it.walkers).iter().filter(|walker| !walker.off)
    }
}

/// Puts a handle into a sorted list or takes it out, and says whether that changed the list.
pub fn set_membership(list: &mut Vec<ThingHandle>, handle: ThingHandle, is_in: bool) -> bool {
    match (list.binary_search(&handle), is_in) {
        (Err(place), true) => list.insert(place, handle),
        (Ok(place), false) => drop(list.remove(place)),
        _ => return false,
    }
    true
}
