//! A bound on where the player can get, which errs only on the generous side.
//!
//! This is the one second model of movement. The player is a point, its bottom-left corner, in the
//! [`space`] that still solids and cacti leave free. It may launch from any part of a [`zones`]
//! that it has reached, and then go wherever that space leads under the curve of a [`flight`].
//! Whatever the model leaves out either only hinders the player, or makes the chart no proof:
//! [`scope`] says which. The [`cast`] says what becomes of things that come and go, and the
//! [`proof_search`] lets it grow with the switches and the crates that the player gets to.

mod allowance;
mod cast;
mod chart;
mod crates;
mod envelope;
mod explain;
mod feats;
mod flight;
mod footing;
mod guesses;
mod launch;
mod locks;
mod model;
mod outset;
mod proof_search;
mod roofs;
mod scope;
mod shoves;
mod signals;
mod slopes;
mod space;
mod tilting;
mod tracking;
mod walkers;
mod zones;

pub use cast::{Cast, Casting, Presence};
pub use chart::{Chart, Hop, ZonePiece};
pub use tilting::qualified;
pub use zones::ZoneRole;

use super::mechanics::{Mechanic, Mechanics};
use super::meter::{Meter, Stop};
use super::terms::RouteTerms;
use super::verdict::Proof;
use crate::sim::{Key, Run, World};
use allowance::{Allowance, Halt};
use flight::Tilt;
use outset::Outset;
use proof_search::Finding;

pub enum Survey {
    Unbeatable(Proof),
    /// Nothing is proved. A chart, if one could be made, still shows a search the way.
    Open(Option<Box<Chart>>),
    /// The same, where a proof would take more work than was allowed.
    TooLarge(Option<Box<Chart>>),
}

/// Looks for a proof in at most `work` small steps. Failing that, charts the level in as many.
pub async fn survey(
    start: &Run,
    mechanics: &Mechanics,
    terms: &RouteTerms,
    work: usize,
    meter: &mut Meter,
) -> Result<Survey, Stop> {
    if !mechanics.uses(Mechanic::Goals) {
        return Ok(Survey::Unbeatable(Proof::NoGoal));
    } else if !mechanics.uses(Mechanic::Player) && !mechanics.uses(Mechanic::VitalCrates) {
        return Ok(Survey::Unbeatable(Proof::NoPlayer));
    }
    let Some(outset) = Outset::of(start) else { return Ok(Survey::Open(None)) };
    let steers_too = scope::is_plain(mechanics) && terms.is_empty();
    let allowance = &mut Allowance::new(meter, work);
    let case = (&outset, mechanics, terms);
    Ok(match proof_search::examine(case, Tilt::Own, steers_too, allowance).await {
        Ok(Finding::Proved(proof)) => Survey::Unbeatable(proof),
        Ok(Finding::Open(chart)) if steers_too => Survey::Open(chart),
        Ok(Finding::Open(_)) => Survey::Open(guide(start, work, meter).await?),
        Err(Halt::TooLarge) if steers_too => Survey::TooLarge(None),
        Err(Halt::TooLarge) => Survey::TooLarge(guide(start, work, meter).await?),
        Err(Halt::Stopped(stop)) => return Err(stop),
    })
}

/// The proof, if the bound finds one in `work` small steps, that no buttons win from this moment of
/// a run on. The run must be going still, and have come here by buttons alone.
pub async fn hopeless(
    run: &Run,
    mechanics: &Mechanics,
    work: usize,
    meter: &mut Meter,
) -> Result<Option<Proof>, Stop> {
    let Some(outset) = Outset::of(run) else { return Ok(None) };
    let (allowance, terms) = (&mut Allowance::new(meter, work), RouteTerms::default());
    match proof_search::examine((&outset, mechanics, &terms), Tilt::Own, false, allowance).await {
        Ok(Finding::Proved(proof)) => Ok(Some(proof)),
        Ok(Finding::Open(_)) | Err(Halt::TooLarge) => Ok(None),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

/// A chart to steer by from that start, if one can be made in `work` small steps. It proves nothing.
pub async fn guide(
    start: &Run,
    work: usize,
    meter: &mut Meter,
) -> Result<Option<Box<Chart>>, Stop> {
    let Some(outset) = Outset::of(start) else { return Ok(None) };
    match model::guide(&outset, &mut Allowance::new(meter, work)).await {
        Ok(chart) => Ok(chart.map(Box::new)),
        Err(Halt::TooLarge) => Ok(None),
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
