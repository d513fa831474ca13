//! What a route must touch on its way, and what it must never touch.

use std::sync::Arc;

use super::hashed::mix;
use super::question::Aim;
use crate::level::Status;
use crate::sim::identity::Identity;
use crate::sim::state::ThingHandle;
use crate::sim::{Key, Run};

/// The most objects that a route can be asked to touch.
pub const MOST_VIA: usize = u64::BITS as usize;

/// A question's `via` and `avoid` in one world. The default asks nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RouteTerms {
    pub via: Arc<[Key]>,
    pub avoid: Arc<[Key]>,
}

/// A bit for each of the `via` that a run has touched. A search keeps it beside the run's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Visited(pub u64);

/// How a run stands to what is asked of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attainment {
    Open,
    Achieved,
    /// It is lost, has touched what it must not, or has ended with something left out.
    Failed,
}

impl RouteTerms {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.via.is_empty() && self.avoid.is_empty()
    }

    /// Those of the `via` that are still to be touched.
    pub fn left(&self, visited: Visited) -> impl Iterator<Item = Key> {
        (0..).zip(&*self.via).filter(move |(bit, _)| visited.0 >> bit & 1 == 0).map(|(_, key)| *key)
    }

    /// What the player touches before the first tick.
    pub fn visited_at(&self, start: &Run) -> Visited {
        let touched = (0..).zip(&*self.via).filter(|(_, key)| start.is_touching(**key));
        Visited(touched.fold(0, |bits, (bit, _)| bits | 1 << bit))
    }

    /// One of the `avoid` that the player has touched in the last tick.
    pub fn trespass(&self, run: &Run) -> Option<Key> {
        self.avoid.iter().copied().find(|key| run.is_touching(*key))
    }

    /// To be called after each tick.
    #[inline(always)]
    pub fn judge(&self, aim: Aim, run: &Run, visited: &mut Visited) -> Attainment {
        if !self.is_empty() && !self.are_kept(aim, run, visited) {
            return Attainment::Failed;
        }
        match run.status() {
            Status::Dead => Attainment::Failed,
            _ if aim.is_met(run) => Attainment::Achieved,
            _ => Attainment::Open,
        }
    }

    fn are_kept(&self, aim: Aim, run: &Run, visited: &mut Visited) -> bool {
        visited.0 |= self.visited_at(run).0;
        let ends_early = aim.is_met(run) && self.left(*visited).next().is_some();
        !ends_early && self.trespass(run).is_none()
    }

    /// Two states share it only if the same buttons would attain the same from both.
    pub fn identity(&self, run: &Run, with_tick: bool, visited: Visited) -> Identity {
        let identity = run.identity(with_tick);
        if self.is_empty() {
            return identity;
        }
        // A run's own identity forgets which coins are gone, and a crate may have taken one.
        let is_gone = |key: &Key| run.state().off.contains(&ThingHandle::placed(*key));
        let gone = self.via.iter().chain(&*self.avoid).map(is_gone);
        identity.with([visited.0, gone.fold(0, |hash, is_gone| mix(hash, is_gone.into()))])
    }
}
