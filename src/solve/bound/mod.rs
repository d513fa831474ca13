//! A bound on where the player can get, which errs only on the generous side.
//!
//! This is the one second model of movement. The player is a point, its bottom-left corner, in the
//! [`space`] that still solids and cacti leave free. It may launch from any part of a [`zones`]
//! that it has reached, and then go wherever that space leads under the curve of a [`flight`].
//! Whatever the model leaves out either only hinders the player, or makes the chart no proof:
//! [`scope`] says which.

mod allowance;
mod chart;
mod crates;
mod explain;
mod flight;
mod model;
mod scope;
mod space;
mod tilting;
mod zones;

pub use chart::{Chart, Hop};
pub use tilting::qualified;
pub use zones::ZoneRole;

use super::mechanics::{Mechanic, Mechanics};
use super::meter::{Meter, Stop};
use super::verdict::Proof;
use crate::sim::World;
use allowance::{Allowance, Halt};
use flight::Tilt;

pub enum Survey {
    Unbeatable(Proof),
    /// Nothing is proved. A chart, if one could be made, still shows a search the way.
    Open(Option<Box<Chart>>),
    /// It would take more work than was allowed.
    TooLarge,
}

/// Charts a level in at most `work` small steps.
pub async fn survey(
    world: &World,
    mechanics: &Mechanics,
    work: usize,
    meter: &mut Meter,
) -> Result<Survey, Stop> {
    if !mechanics.uses(Mechanic::Goals) {
        return Ok(Survey::Unbeatable(Proof::NoGoal));
    } else if !mechanics.uses(Mechanic::Player) && !mechanics.uses(Mechanic::VitalCrates) {
        return Ok(Survey::Unbeatable(Proof::NoPlayer));
    }
    let allowance = &mut Allowance::new(meter, work);
    match model::chart(world, mechanics, Tilt::Own, allowance).await {
        Ok(Some(chart)) if chart.proves_unbeatable() => {
            Ok(explain::explain(world, chart, allowance)
                .await
                .map_or(Survey::Open(None), Survey::Unbeatable))
        }
        Ok(chart) => Ok(Survey::Open(chart.map(Box::new))),
        Err(Halt::TooLarge) => Ok(Survey::TooLarge),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}
