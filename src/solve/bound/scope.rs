//! The levels for which a chart is a proof. In any other the bound gives way, and proves nothing.

use crate::solve::mechanics::{Mechanic, Mechanics};

/// Whether the model has all that may help the player.
pub fn covers(mechanics: &Mechanics) -> bool {
    use Mechanic::*;
    let wraps = mechanics.uses(Wrapping);
    mechanics.iter().all(|mechanic| match mechanic {
        // Modelled by a flight.
        Gravity | SidewaysTilt | UpwardTilt | TiltSteering | Running | Jumping | FallGravity
        | AirJumps | CoyoteTime | CornerCorrection | Climbing | Propulsion => true,
        // Modelled by the space and its zones.
        Walls | Wrapping | Player | Solids | Ladders | Rungs | Cacti | Goals | Springs
        | ForgivingCacti | MovingSensors => true,
        // Modelled by where crates can get, however they are pushed.
        GravityScale | Priorities | CarryingCrates => true,
        // Left out, since they allow no run that the model does not.
        Inertia | JumpCut | JumpBuffer | RisingView | SpawnedCacti | Enemies | Grip => true,
        // Each of these may take the player far past a side, or be where it comes in.
        Crates | MovingFooting | Slopes | Zones | Belts | Stomping | SpawnedStomping => !wraps,
        Stepping | EdgeCorrection | WallSliding | WallJumping | Dashing | AimedDashing
        | Momentum => !wraps,
        // Modelled by the cast and its shoves. What blocks nothing there may yet be wrapped into.
        Conditions | GivingWay => !wraps,
        VitalCrates | SpawnedFooting | SpawnedGoals | SpawnedZones => false,
    })
}

/// Whether the bound can only take the player to fly, so that walls alone stop it.
pub fn grants_flight(mechanics: &Mechanics) -> bool {
    use Mechanic::*;
    let carries = [MovingFooting, Belts, CarryingCrates].into_iter().any(|it| mechanics.uses(it));
    mechanics.uses(SpawnedStomping) || mechanics.uses(Momentum) && mechanics.uses(Crates) && carries
}

/// Whether the chart of a proof is as good to steer by as one with guesses would be.
pub fn is_plain(mechanics: &Mechanics) -> bool {
    use Mechanic::*;
    let guessed = [Crates, Stomping, Slopes, Zones, WallSliding, WallJumping, Dashing, Momentum];
    covers(mechanics) && !guessed.into_iter().any(|it| mechanics.uses(it))
}
