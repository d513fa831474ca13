//! Where a run was lost.

use crate::geometry::Vec2;
use crate::level::Status;
use crate::sim::state::Cause;
use crate::sim::{Outcome, Run};

#[derive(Clone, Debug, PartialEq)]
pub struct Death {
    /// The middle of the body. For a fall, the place on the edge where it left.
    pub at: Vec2,
    pub outcome: Outcome,
}

impl Death {
    /// The death that the run's last tick brought.
    pub(super) fn just_now(run: &Run) -> Option<Self> {
        let is_new = |tick| tick == run.tick() && run.status() == Status::Dead;
        let ending = run.state().ending.as_ref().filter(|it| is_new(it.tick))?;
        let mut at = run.state().bodies[ending.body].rect.center();
        match ending.cause {
            Cause::BelowBounds => at.y = run.world().settings().bounds.y,
            Cause::BelowView => at.y = run.view().y,
            Cause::Goal | Cause::Cactus(_) | Cause::Enemy { .. } | Cause::Squeezed { .. } => {}
        }
        Some(Self { at, outcome: run.outcome()? })
    }
}
