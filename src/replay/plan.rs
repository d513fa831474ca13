use std::sync::Arc;

use super::Breakpoint;
use crate::frames::Timeline;
use crate::input::Script;
use crate::sim::seam::Seam;
use crate::sim::{Run, World};

/// Which run to lay out.
#[derive(Clone)]
pub struct Plan {
    pub world: World,
    pub script: Arc<Script>,
    pub seed: u64,
    pub ticks: u64,
    pub breakpoints: Arc<[Breakpoint]>,
}

impl Plan {
    pub(super) fn start(&self) -> Run {
        self.world.start_with_seed(self.seed)
    }

    /// What is known of the run before any of it has been simulated.
    pub(super) fn blank_timeline(&self) -> Timeline {
        let settings = self.world.settings();
        Timeline {
            tick_rate: settings.physics.tick_rate,
            length: self.ticks,
            placements: self.script.placements().collect(),
            lap: self.world.seam().map(Seam::width),
            ..Timeline::default()
        }
    }

    /// How many ticks to simulate between two pauses. A tick's cost follows the number of bodies.
    pub(super) fn stride(world: &World) -> u64 {
        (256 / world.body_count().max(1) as u64).max(1)
    }
}
