//! Whether a proof about the buttons also holds for a player who tilts.

use super::allowance::Allowance;
use super::flight::Tilt;
use super::model;
use crate::level::Kind;
use crate::sim::World;
use crate::solve::mechanics::{Mechanic, Mechanics};
use crate::solve::meter::Meter;
use crate::solve::verdict::Proof;

/// The proof, marked as one for the buttons alone unless tilting is sure not to help. `work` is
/// what a second look by the bound may take.
pub async fn qualified(
    world: &World,
    mechanics: &Mechanics,
    proof: Proof,
    work: usize,
    meter: &mut Meter,
) -> Proof {
    let allowance = &mut Allowance::new(meter, work);
    match world.settings().game.tilts && may_help(world, mechanics, &proof, allowance).await {
        true => Proof::ButtonsAlone(Box::new(proof)),
        false => proof,
    }
}

async fn may_help(
    world: &World,
    mechanics: &Mechanics,
    proof: &Proof,
    allowance: &mut Allowance<'_>,
) -> bool {
    let sideways = mechanics.uses(Mechanic::SidewaysTilt);
    let upwards = mechanics.uses(Mechanic::UpwardTilt);
    match proof {
        Proof::NoGoal | Proof::NoPlayer | Proof::ButtonsAlone(_) => false,
        Proof::StartsOn(_) | Proof::Contradiction(_) => false,
        // The bound allows any steering up to `run_speed` already. The exact search does not.
        _ if mechanics.uses(Mechanic::TiltSteering) => {
            let steers =
                sideways && mechanics.uses(Mechanic::Running) && mechanics.uses(Mechanic::Player);
            steers && matches!(proof, Proof::Exhausted { .. })
        }
        Proof::Sealed { .. } => sideways && seam_hides_something(world),
        Proof::Exhausted { .. } => sideways || upwards,
        Proof::Gap { .. } | Proof::Height { .. } | Proof::OutOfReach { .. } => {
            upwards || (sideways && !defies_sideways_tilt(world, mechanics, allowance).await)
        }
    }
}

/// Whether no goal is reached, however hard the level is tilted to the left and to the right.
async fn defies_sideways_tilt(
    world: &World,
    mechanics: &Mechanics,
    allowance: &mut Allowance<'_>,
) -> bool {
    let chart = model::chart(&world.start(), mechanics, Tilt::AnySideways, allowance).await;
    matches!(chart, Ok(Some(chart)) if chart.proves_unbeatable())
}

/// The bound charts one step at running speed past a side that wraps. A faster player may get to
/// what sticks out further, or get round it.
fn seam_hides_something(world: &World) -> bool {
    let Some(seam) = world.seam() else { return false };
    let bounds = world.settings().bounds;
    world.entries().any(|(key, object)| {
        let is_all_round = object.rect.x <= bounds.x && object.rect.right() >= bounds.right();
        let can_matter = match object.kind {
            Kind::Solid | Kind::Cactus | Kind::Goal | Kind::Enemy | Kind::Slope | Kind::Zone => {
                true
            }
            Kind::Player
            | Kind::Checkpoint
            | Kind::Ladder
            | Kind::Rung
            | Kind::Crate
            | Kind::Marker
            | Kind::Spawner => false,
        };
        can_matter && !is_all_round && !seam.holds(world.range_of(key).0)
    })
}
