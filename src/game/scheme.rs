//! Which of the controls a level has a use for.

use crate::geometry::Vec2;
use crate::input::Buttons;
use crate::level::{Click, Kind, TiltMode};
use crate::sim::World;

/// What tilt is to a level's player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TiltRole {
    Unused,
    /// It pulls at things, and the game is played by other means.
    Extra,
    /// It does what Left and Right do.
    Steers,
}

impl TiltRole {
    pub fn of(world: &World) -> Self {
        let (settings, gain) = (world.settings(), world.settings().physics.tilt_gain);
        match settings.physics.tilt_mode {
            _ if !settings.game.tilts => Self::Unused,
            TiltMode::Steer if can_run(world) && !gain.x.is_zero() => Self::Steers,
            TiltMode::Steer => Self::Unused,
            TiltMode::Accelerate if !can_run(world) && !gain.x.is_zero() => Self::Steers,
            TiltMode::Accelerate if gain == Vec2::ZERO => Self::Unused,
            TiltMode::Accelerate => Self::Extra,
        }
    }
}

pub fn can_run(world: &World) -> bool {
    world.player().is_some() && !world.settings().movement.run_speed.is_zero()
}

/// Whether the player gets about by Left and Right, and not by tilt.
pub fn runs_by_buttons(world: &World) -> bool {
    can_run(world) && TiltRole::of(world) != TiltRole::Steers
}

/// Whether a finger on the picture is a click. A thumb that has missed Left must not jump.
pub fn a_tap_clicks(world: &World) -> bool {
    world.settings().game.click == Click::Swap || !runs_by_buttons(world)
}

/// Whether the player is told to drag when there is no sensor. A game of one button does not.
pub fn invites_a_drag(world: &World) -> bool {
    match TiltRole::of(world) {
        TiltRole::Unused => false,
        TiltRole::Extra => runs_by_buttons(world),
        TiltRole::Steers => true,
    }
}

/// The buttons that are worth their room on a screen. It takes a pass over the objects.
pub fn useful_buttons(world: &World, has_tilt: bool) -> Buttons {
    let (settings, movement) = (world.settings(), &world.settings().movement);
    let sideways = Buttons::LEFT | Buttons::RIGHT;
    let of_anybody = Buttons::SWAP.when(settings.game.click == Click::Swap)
        | sideways.when(TiltRole::of(world) == TiltRole::Steers && !has_tilt);

    let of_kind = |kind| world.objects().filter(move |it| it.acting_kind() == kind);
    let climbs = of_kind(Kind::Ladder).next().is_some();
    // Nobody stands on a spring.
    let drops = of_kind(Kind::Rung).any(|rung| rung.bounce.is_zero());
    let dashes = !movement.dash_speed.is_zero();
    let jumps = !movement.jump_speed.is_zero() || movement.wall_jump.is_some();
    let of_player = sideways.when(runs_by_buttons(world) || dashes)
        | (Buttons::UP | Buttons::DOWN).when(climbs || (dashes && movement.dash_aims))
        | (Buttons::DOWN | Buttons::JUMP).when(drops)
        | Buttons::JUMP.when(jumps || climbs)
        | Buttons::DASH.when(dashes);
    of_anybody | of_player.when(world.player().is_some())
}
