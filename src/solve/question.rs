//! What the solver is asked.

use crate::geometry::Fixed;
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
}

impl Question {
    pub(super) fn seed_in(&self, world: &World) -> u64 {
        self.seed.unwrap_or(world.settings().seed)
    }
}
