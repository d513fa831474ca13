//! Whether a proof about the buttons also holds for a player who tilts.

use super::{Meter, Reason, bound};
use crate::level::{Kind, TiltMode};
use crate::sim::World;

/// The reason, marked as one for the buttons alone unless tilting is sure not to help. `work` is
/// what a second look by the bound may take.
pub fn qualified(world: &World, reason: Reason, work: usize, meter: &mut Meter<'_>) -> Reason {
    match may_help(world, &reason, work, meter) {
        true => Reason::ButtonsAlone(Box::new(reason)),
        false => reason,
    }
}

fn may_help(world: &World, reason: &Reason, work: usize, meter: &mut Meter<'_>) -> bool {
    let (physics, movement) = (&world.settings().physics, &world.settings().movement);
    let [sideways, upwards] = [physics.tilt_gain.x, physics.tilt_gain.y].map(|it| !it.is_zero());
    match reason {
        Reason::NoGoal | Reason::NoPlayer => false,
        // The bound allows any steering up to `run_speed` already. The exact search does not.
        _ if physics.tilt_mode == TiltMode::Steer => {
            let steers = sideways && !movement.run_speed.is_zero() && world.player().is_some();
            steers && matches!(reason, Reason::Exhausted { .. })
        }
        Reason::Sealed { .. } => sideways && seam_hides_something(world),
        Reason::Exhausted { .. } => sideways || upwards,
        _ => upwards || (sideways && !bound::defies_sideways_tilt(world, work, meter)),
    }
}

/// The bound charts one step at running speed past a side that wraps. A faster player may get to
/// what sticks out further, or get round it.
fn seam_hides_something(world: &World) -> bool {
    let Some(seam) = world.seam() else { return false };
    let bounds = world.settings().bounds;
    world.entries().any(|(key, object)| {
        let is_all_round = object.rect.x <= bounds.x && object.rect.right() >= bounds.right();
        let can_matter = matches!(object.kind, Kind::Solid | Kind::Cactus | Kind::Goal);
        can_matter && !is_all_round && !seam.holds(world.range_of(key).0)
    })
}
