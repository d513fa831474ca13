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
        // Modelled by how high crates can get, wherever they are pushed.
        GravityScale | Priorities => true,
        // Left out, since they allow no run that the model does not.
        Inertia | JumpCut | JumpBuffer | RisingView | SpawnedCacti | Enemies => true,
        Crates => !wraps,
        // What moves may carry the player far past a side, or be where it comes in.
        MovingFooting => !wraps,
        // Modelled by the cast and its shoves. What blocks nothing there may yet be wrapped into.
        Conditions | GivingWay => !wraps,
        VitalCrates | SpawnedFooting | SpawnedGoals | Stomping => false,
        Slopes | Zones | Belts | Grip | Stepping | EdgeCorrection | WallSliding | WallJumping
        | Dashing | AimedDashing | Momentum | CarryingCrates => false,
    })
}
