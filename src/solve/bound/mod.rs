//! A bound on where the player can get, which errs only on the generous side.
//!
//! This is the one second model of movement. The player is a point, its bottom-left corner, in the
//! [`space`] that still solids and cacti leave free. It may launch from any part of a [`zones`]
//! that it has reached, and then go wherever that space leads under the curve of a [`flight`].
//! Whatever the model leaves out either only hinders the player, or makes the chart no proof:
//! [`scope`] says which. The [`cast`] says what becomes of things that come and go.

mod allowance;
mod cast;
mod chart;
mod crates;
mod explain;
mod flight;
mod guesses;
mod model;
mod outset;
mod scope;
mod shoves;
mod signals;
mod space;
mod tilting;
mod zones;

pub use cast::{Cast, Casting, Presence, gives_way};
pub use chart::{Chart, Hop, ZonePiece};
pub use tilting::qualified;
pub use zones::ZoneRole;

use super::mechanics::{Mechanic, Mechanics};
use super::meter::{Meter, Stop};
use super::verdict::Proof;
use crate::sim::{Key, Run, World};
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
    match model::chart(&world.start(), mechanics, Tilt::Own, allowance).await {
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

/// The proof, if the bound finds one in `work` small steps, that no buttons win from this moment of
/// a run on. The run must be going still, and have come here by buttons alone.
pub async fn hopeless(
    run: &Run,
    mechanics: &Mechanics,
    work: usize,
    meter: &mut Meter,
) -> Result<Option<Proof>, Stop> {
    let allowance = &mut Allowance::new(meter, work);
    match model::chart(run, mechanics, Tilt::Own, allowance).await {
        Ok(Some(chart)) if chart.proves_unbeatable() => {
            Ok(explain::explain(run.world(), chart, allowance).await)
        }
        Ok(_) | Err(Halt::TooLarge) => Ok(None),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

/// A chart to steer by, which proves nothing: of the level as it is cast, with those switches, and
/// with the hops from everywhere. It takes what it needs from `work`, and is `None` without enough.
pub async fn sketch(
    world: &World,
    cast: Cast,
    switches: &[Key],
    work: &mut usize,
    meter: &mut Meter,
) -> Result<Option<Chart>, Stop> {
    let allowance = &mut Allowance::new(meter, *work);
    let chart = model::sketch(world, cast, switches, allowance).await;
    *work = allowance.left;
    match chart {
        Ok(chart) => Ok(chart),
        Err(Halt::TooLarge) => Ok(None),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}
