//! Whether a proof about the buttons also holds for a player who tilts.

use super::allowance::Allowance;
use super::flight::Tilt;
use super::outset::Outset;
use super::proof_search::{Finding, examine};
use crate::level::Kind;
use crate::sim::{Run, World};
use crate::solve::mechanics::{Mechanic, Mechanics};
use crate::solve::meter::Meter;
use crate::solve::terms::RouteTerms;
use crate::solve::verdict::Proof;

/// The proof for that moment of a run, marked as one for the buttons alone unless tilting is sure
/// not to help. `work` is what a second look by the bound may take.
pub async fn qualified(
    run: &Run,
    mechanics: &Mechanics,
    terms: &RouteTerms,
    proof: Proof,
    work: usize,
    meter: &mut Meter,
) -> Proof {
    let (allowance, case) = (&mut Allowance::new(meter, work), (run, mechanics, terms));
    match run.world().settings().game.tilts && may_help(case, &proof, allowance).await {
        true => Proof::ButtonsAlone(Box::new(proof)),
        false => proof,
    }
}

async fn may_help(
    case @ (run, mechanics, _): (&Run, &Mechanics, &RouteTerms),
    proof: &Proof,
    allowance: &mut Allowance<'_>,
) -> bool {
    let sideways = mechanics.uses(Mechanic::SidewaysTilt);
    let upwards = mechanics.uses(Mechanic::UpwardTilt);
    let has_logic = mechanics.uses(Mechanic::Conditions) || mechanics.uses(Mechanic::GivingWay);
    match proof {
        Proof::NoGoal | Proof::NoPlayer | Proof::ButtonsAlone(_) => false,
        Proof::StartsOn(_) | Proof::Contradiction(_) => false,
        // The bound allows any steering up to `run_speed` already. The exact search does not.
        _ if mechanics.uses(Mechanic::TiltSteering) => {
            let steers =
                sideways && mechanics.uses(Mechanic::Running) && mechanics.uses(Mechanic::Player);
            steers && matches!(proof, Proof::Exhausted { .. })
        }
        _ if !sideways && !upwards => false,
        Proof::Exhausted { .. } => true,
        Proof::Sealed { .. } if !has_logic => sideways && seam_hides_something(run.world()),
        // What seals a goal off, or keeps a door shut, may do so only for a player who jumps.
        Proof::Sealed { .. } | Proof::Locked { .. } if upwards => {
            !defies(case, Tilt::Any, allowance).await
        }
        Proof::Sealed { .. }
        | Proof::Locked { .. }
        | Proof::Gap { .. }
        | Proof::Height { .. }
        | Proof::Roof { .. }
        | Proof::OutOfReach { .. } => upwards || !defies(case, Tilt::AnySideways, allowance).await,
    }
}

/// Whether there is a proof still, however hard the level is tilted in that way.
async fn defies(
    (run, mechanics, terms): (&Run, &Mechanics, &RouteTerms),
    tilt: Tilt,
    allowance: &mut Allowance<'_>,
) -> bool {
    let Some(outset) = Outset::of(run) else { return false };
    let finding = examine((&outset, mechanics, terms), tilt, false, allowance).await;
    matches!(finding, Ok(Finding::Proved(_)))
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
