//! Gravity and tilt, and how a change of speed becomes a move.

use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Physics, Settings, TiltMode};
use crate::limits;
use crate::sim::log::Note;
use crate::sim::motion::Intent;
use crate::sim::state::{Body, State};
use crate::sim::world::{Nature, World};

/// A speed as a tick starts, after any instant change such as a jump, and as it ends.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    pub before: Fixed,
    pub after: Fixed,
}

impl Ramp {
    pub fn steady(speed: Fixed) -> Self {
        Self { before: speed, after: speed }
    }

    #[inline]
    fn accelerated(speed: Fixed, acceleration: Fixed, physics: &Physics) -> Self {
        let gain = acceleration / physics.tick_rate.into();
        Self { before: speed, after: (speed + gain).within(limits::SPEED) }
    }
}

/// Tilt × gain: an acceleration, or with `Steer` a speed.
#[inline]
pub fn pull(physics: &Physics, state: &State) -> Vec2 {
    let tilt = physics.tilt + state.tilt;
    if tilt == Vec2::ZERO {
        return tilt;
    }
    tilt.zip(physics.tilt_gain, |tilt, gain| (tilt * gain).within(limits::SPEED))
}

/// The acceleration that tilt gives to bodies.
#[inline]
pub fn tilt_acceleration(physics: &Physics, state: &State) -> Vec2 {
    if physics.tilt_mode == TiltMode::Accelerate { pull(physics, state) } else { Vec2::ZERO }
}

#[inline]
pub fn gravity_on_player(settings: &Settings, rise: Fixed) -> Fixed {
    let gravity = settings.physics.gravity;
    let falls = rise.signum() != gravity.signum();
    if falls { scaled_gravity(&settings.physics, settings.movement.fall_gravity) } else { gravity }
}

#[inline]
fn gravity_on_crate(physics: &Physics, nature: &Nature) -> Fixed {
    scaled_gravity(physics, nature.gravity_scale)
}

/// Nearly every factor is 1, which needs no division.
#[inline]
fn scaled_gravity(physics: &Physics, factor: Fixed) -> Fixed {
    if factor == Fixed::ONE {
        physics.gravity
    } else {
        (physics.gravity * factor).within(limits::SPEED)
    }
}

/// The accelerations behind an intent, for the log.
pub fn note(world: &World, state: &State, index: usize, intent: &Intent) -> Note {
    let (settings, body) = (world.settings(), &state.bodies[index]);
    let tilt = tilt_acceleration(&settings.physics, state);
    let (gravity, tilt) = match intent.ladder {
        Some(_) => (Fixed::ZERO, Vec2::new(tilt.x, 0)),
        None if state.player == Some(index) => (gravity_on_player(settings, body.velocity.y), tilt),
        None => (gravity_on_crate(&settings.physics, world.nature(index)), tilt),
    };
    Note::Forces { velocity: body.velocity, gravity, tilt }
}

#[inline]
pub fn falling(speed: Fixed, gravity: Fixed, tilt: Fixed, physics: &Physics) -> Ramp {
    let ramp = Ramp::accelerated(speed, tilt - gravity, physics);
    Ramp { after: ramp.after.max(-physics.max_fall), ..ramp }
}

/// The horizontal speed of a body that also moves by itself, and the part of it that tilt gave.
/// `own` gets the rest of the speed, which is all of it once the tilt is zero.
#[inline]
pub fn drifting(
    body: &Body,
    tilt: Fixed,
    physics: &Physics,
    own: impl FnOnce(Fixed) -> Ramp,
) -> (Ramp, Fixed) {
    let drift = Ramp::accelerated(if tilt.is_zero() { tilt } else { body.drift }, tilt, physics);
    let own = own(body.velocity.x - drift.before);
    let sum = |a: Fixed, b: Fixed| (a + b).within(limits::SPEED);
    (
        Ramp { before: sum(own.before, drift.before), after: sum(own.after, drift.after) },
        drift.after,
    )
}

/// Moves by the mean of the speeds, which makes flight an exact parabola at any tick rate.
#[inline]
pub fn intent(rect: Rect, x: Ramp, y: Ramp, physics: &Physics) -> Intent {
    let distance = |ramp: Ramp| (ramp.before + ramp.after) / (2 * i64::from(physics.tick_rate));
    let aim = rect.corner() + Vec2 { x: distance(x), y: distance(y) };
    Intent {
        by: aim.map(|position| position.within(limits::POSITION)) - rect.corner(),
        velocity: Vec2 { x: x.after, y: y.after },
        ..Intent::default()
    }
}

/// What an enemy on foot means to do from `rect`. Tilt leaves it alone.
pub fn walker_intent(rect: Rect, velocity: Vec2, physics: &Physics) -> Intent {
    let y = falling(velocity.y, physics.gravity, Fixed::ZERO, physics);
    intent(rect, Ramp::steady(velocity.x), y, physics)
}

/// What a crate means to do, and the part of its speed that tilt gave.
#[inline]
pub fn crate_intent(world: &World, state: &State, index: usize) -> (Intent, Fixed) {
    let (physics, body) = (&world.settings().physics, &state.bodies[index]);
    let (nature, tilt) = (world.nature(index), tilt_acceleration(physics, state));
    let (x, drift) = match nature.drive {
        Some(drive) => drifting(body, tilt.x, physics, |_| Ramp::steady(drive)),
        None if body.is_standing() && tilt.x.is_zero() => (Ramp::steady(Fixed::ZERO), Fixed::ZERO),
        None => (Ramp::accelerated(body.velocity.x, tilt.x, physics), Fixed::ZERO),
    };
    let y = falling(body.velocity.y, gravity_on_crate(physics, nature), tilt.y, physics);
    (Intent { rides: body.is_standing(), ..intent(body.rect, x, y, physics) }, drift)
}
