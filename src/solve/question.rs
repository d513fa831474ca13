//! What the solver is asked.

use super::terms::{MOST_VIA, RouteTerms};
use crate::geometry::Fixed;
use crate::id::Id;
use crate::input::Script;
use crate::level::Status;
use crate::limits;
use crate::sim::{Run, World};

/// What a run must achieve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    /// Reach a goal.
    #[default]
    Win,
    /// Not be lost within this many ticks. A win before then counts.
    Survive(u64),
}

impl Aim {
    /// Surviving for that long at the world's tick rate, within the limit on a run's length.
    pub fn survive(world: &World, seconds: Fixed) -> Self {
        Self::Survive(world.settings().physics.ticks_in(seconds).clamp(1, limits::TICKS))
    }

    pub(super) fn is_met(self, run: &Run) -> bool {
        match run.status() {
            Status::Won => true,
            Status::Dead => false,
            Status::Running => matches!(self, Self::Survive(ticks) if run.tick() >= ticks),
        }
    }

    /// Whether two states that differ only in their tick have different prospects.
    pub(super) fn counts_ticks(self, world: &World) -> bool {
        self != Self::Win || world.keeps_time()
    }
}

/// The default asks whether the level can be won with its own seed.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// What a run must achieve.
    pub aim: Aim,
    /// A seed for the spawners, in place of the level's.
    pub seed: Option<u64>,
    /// Inputs to try before any search, such as the route from before an edit. Only their buttons
    /// `L R U D J` are used.
    pub hint: Option<Script>,
    /// What the player must touch on its way, in any order. The verdict is unknown if there are
    /// more than [`MOST_VIA`], or if the level lacks one.
    pub via: Vec<Id>,
    /// What it must never touch.
    pub avoid: Vec<Id>,
}

impl Question {
    /// Its `via` and `avoid` in words, each clause after a space: " by way of `gem`".
    pub fn conditions(&self) -> String {
        let clause = |words: &str, ids: &[Id], joint: &str| {
            let ids: Vec<_> = ids.iter().map(|id| format!("`{id}`")).collect();
            if ids.is_empty() { String::new() } else { format!(" {words} {}", ids.join(joint)) }
        };
        clause("by way of", &self.via, " and ") + &clause("without touching", &self.avoid, " or ")
    }

    /// `None` if its `via` cannot be kept track of.
    pub(super) fn terms_in(&self, world: &World) -> Option<RouteTerms> {
        let mut via: Vec<_> = self.via.iter().map(|id| world.key_of(id)).collect::<Option<_>>()?;
        via.sort_by_key(|key| &world.at(*key).id);
        via.dedup();
        let avoid = self.avoid.iter().filter_map(|id| world.key_of(id)).collect();
        (via.len() <= MOST_VIA).then(|| RouteTerms { via: via.into(), avoid })
    }

    pub(super) fn seed_in(&self, world: &World) -> u64 {
        self.seed.unwrap_or(world.settings().seed)
    }
}
