//! What the state of the devices means in a given level.

use super::scheme::{TiltRole, can_run};
use crate::geometry::{Fixed, Vec2};
use crate::input::Buttons;
use crate::level::{Click, TiltMode};
use crate::sim::{Run, World};

/// What an arrow key tilts by, and the mouse at most, in m/s².
const FULL_TILT: f64 = 4.0;

/// The state of the devices in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    pub keys: Buttons,
    /// The mouse button, which does what the level says.
    pub click: bool,
    /// Where the mouse is in the world, while it is what steers.
    pub pointer: Option<Vec2>,
    /// Whether the right mouse button is down, which tilts towards the pointer.
    pub leaning: bool,
    /// What an accelerometer or a stick tilts by, in m/s².
    pub sensed: Vec2,
}

/// Where nobody can run, Left and Right are free to tilt.
fn arrows_tilt(world: &World) -> bool {
    !can_run(world)
}

/// The tilt for a stick or a drag, which goes from -1 to 1. At its end it steers at full speed.
pub(super) fn tilt_of_lean(world: &World, lean: [f32; 2]) -> Vec2 {
    let (physics, movement) = (&world.settings().physics, &world.settings().movement);
    let full = match physics.tilt_mode {
        TiltMode::Steer if !physics.tilt_gain.x.is_zero() => {
            movement.run_speed.to_f64() / physics.tilt_gain.x.to_f64()
        }
        _ => FULL_TILT,
    };
    let [x, y] = lean.map(|it| f64::from(it.clamp(-1.0, 1.0)) * full);
    Vec2::new(x, y)
}

impl Controls {
    pub fn buttons(&self, world: &World) -> Buttons {
        let jump = self.keys.contains(Buttons::JUMP);
        match world.settings().game.click {
            // With nobody to jump, the jump key is the game's one button.
            Click::Swap => {
                self.keys | Buttons::SWAP.when(self.click || (jump && world.player().is_none()))
            }
            // Where nobody runs, Up is what people try first.
            Click::Jump => {
                self.keys
                    | Buttons::JUMP
                        .when(self.click || (arrows_tilt(world) && self.keys.contains(Buttons::UP)))
            }
        }
    }

    /// Of what is sensed, only what acts in this level, so that the rest is not recorded.
    fn sensed_in(&self, world: &World) -> Vec2 {
        let physics = &world.settings().physics;
        let acting = self.sensed.zip(physics.tilt_gain, |tilt, gain| tilt * gain.signum().abs());
        match physics.tilt_mode {
            _ if TiltRole::of(world) == TiltRole::Unused => Vec2::ZERO,
            TiltMode::Steer => Vec2::new(acting.x, 0),
            TiltMode::Accelerate => acting,
        }
    }

    /// The accelerometer's reading, to a tenth so that a resting hand records nothing.
    pub fn tilt(&self, run: &Run) -> Vec2 {
        let (settings, view) = (run.world().settings(), run.view());
        let lean =
            |offset: Fixed, range: Fixed| (offset.to_f64() / range.to_f64()).clamp(-1.0, 1.0);
        let gain = settings.physics.tilt_gain.x.to_f64();
        let (x, y) = match (self.pointer, run.player_rect()) {
            _ if !settings.game.tilts => (0.0, 0.0),
            // The player heads for the pointer, at full speed until it is near.
            (Some(pointer), Some(player))
                if settings.physics.tilt_mode == TiltMode::Steer && gain != 0.0 =>
            {
                let full = settings.movement.run_speed.to_f64() / gain;
                (lean(pointer.x - player.center().x, view.w / 8) * full, 0.0)
            }
            (Some(pointer), _) if self.leaning => {
                let offset = pointer - view.center();
                (lean(offset.x, view.w / 2) * FULL_TILT, lean(offset.y, view.h / 2) * FULL_TILT)
            }
            _ if arrows_tilt(run.world()) && self.keys.horizontal() != 0 => {
                (self.keys.horizontal() as f64 * FULL_TILT, 0.0)
            }
            _ => {
                let sensed = self.sensed_in(run.world());
                (sensed.x.to_f64(), sensed.y.to_f64())
            }
        };
        Vec2::new((x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0)
            .map(|it| it.within(crate::limits::SPEED))
    }
}
