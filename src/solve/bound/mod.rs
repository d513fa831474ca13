//! A bound on where the player can get, which errs only on the generous side.
//!
//! This is the one second model of movement. The player is a point, its bottom-left corner, in the
//! [`space`] that still solids and cacti leave free. It may launch from any part of a [`zones`]
//! that it has reached, and then go wherever that space leads under the curve of a [`flight`].
//! Whatever the model leaves out either only hinders the player, or makes the chart no proof.

mod chart;
mod crates;
mod explain;
mod flight;
mod model;
mod space;
mod zones;

pub use chart::{Chart, Hop};
pub use zones::Role;

use super::{Meter, Reason, Stop, has_goal};
use crate::sim::World;
use flight::Tilt;

pub enum Survey {
    Unbeatable(Reason),
    /// Nothing is proved. A chart, if one could be made, still shows a search the way.
    Open(Option<Box<Chart>>),
    /// It would take more work than was allowed.
    TooLarge,
}

/// Why charting ended early.
enum Halt {
    Stopped(Stop),
    TooLarge,
}

/// What is left of the work that charting may take.
struct Allowance<'m, 'w> {
    meter: &'m mut Meter<'w>,
    left: usize,
}

impl Allowance<'_, '_> {
    fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.meter.pulse().map_err(Halt::Stopped)?;
        self.left = self.left.checked_sub(steps).ok_or(Halt::TooLarge)?;
        Ok(())
    }
}

/// Charts a level in at most `work` small steps.
pub fn survey(world: &World, work: usize, meter: &mut Meter<'_>) -> Result<Survey, Stop> {
    if !has_goal(world) {
        return Ok(Survey::Unbeatable(Reason::NoGoal));
    } else if world.player().is_none() && !world.objects().any(|object| object.vital) {
        return Ok(Survey::Unbeatable(Reason::NoPlayer));
    }
    let allowance = &mut Allowance { meter, left: work };
    match model::chart(world, Tilt::Own, allowance) {
        Ok(Some(chart)) if chart.proves_unbeatable() => {
            Ok(explain::explain(world, chart, allowance)
                .map_or(Survey::Open(None), Survey::Unbeatable))
        }
        Ok(chart) => Ok(Survey::Open(chart.map(Box::new))),
        Err(Halt::TooLarge) => Ok(Survey::TooLarge),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

/// Whether at most `work` small steps prove that no goal is reached, however hard the level is
/// tilted to the left and to the right.
pub fn defies_sideways_tilt(world: &World, work: usize, meter: &mut Meter<'_>) -> bool {
    let chart = model::chart(world, Tilt::AnySideways, &mut Allowance { meter, left: work });
    matches!(chart, Ok(Some(chart)) if chart.proves_unbeatable())
}
