//! Gravity, tilt and zones, and how a change of speed becomes a move.

use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Object, Physics, Settings, TiltMode};
use crate::limits;
use crate::sim::log::Note;
use crate::sim::motion::Intent;
use crate::sim::situation::Situation;
use crate::sim::state::{Body, State};
use crate::sim::world::{Key, Nature, World};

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
        let gain = if acceleration.is_zero() {
            acceleration
        } else {
            acceleration.share(physics.tick_rate)
        };
        Self { before: speed, after: (speed + gain).within(limits::SPEED) }
    }
}

/// The zone that a body is in, if any.
#[derive(Clone, Copy)]
pub struct Medium<'a>(Option<&'a Object>);

impl<'a> Medium<'a> {
    #[inline]
    pub fn of(world: &'a World, zone: Option<Key>) -> Self {
        Self(zone.map(|zone| world.at(zone)))
    }

    #[inline]
    fn gravity(self, gravity: Fixed) -> Fixed {
        self.0.map_or(gravity, |zone| (gravity * zone.gravity_scale).within(limits::SPEED))
    }

    #[inline]
    pub fn run_speed(self, speed: Fixed) -> Fixed {
        self.0.map_or(speed, |zone| {
            (speed * zone.terrain_or_default().run_scale).within(limits::SPEED)
        })
    }

    pub fn is_water(self) -> bool {
        self.0.is_some_and(|zone| zone.terrain_or_default().swim)
    }

    #[inline(always)]
    pub fn falling(self, speed: Fixed, gravity: Fixed, tilt: Fixed, physics: &Physics) -> Ramp {
        let ramp = Ramp::accelerated(speed, tilt - self.gravity(gravity), physics);
        let max_fall = self.0.and_then(|zone| zone.terrain_or_default().max_fall);
        Ramp { after: ramp.after.max(-max_fall.unwrap_or(physics.max_fall)), ..ramp }
    }

    /// Moves by the mean of the speeds, which makes flight an exact parabola at any tick rate. Wind
    /// adds to the move, and not to the velocity.
    #[inline(always)]
    pub fn intent(self, rect: Rect, x: Ramp, y: Ramp, physics: &Physics) -> Intent {
        let mut twice = Vec2 { x: x.before + x.after, y: y.before + y.after };
        if let Some(zone) = self.0 {
            twice += zone.terrain_or_default().wind.map(|speed| speed * 2);
        }
        let aim = rect.corner() + twice.map(|speed| speed.share(2 * physics.tick_rate));
        Intent {
            by: aim.map(|position| position.within(limits::POSITION)) - rect.corner(),
            velocity: Vec2 { x: x.after, y: y.after },
            ..Intent::default()
        }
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
    let (gravity, factor) = (settings.physics.gravity, settings.movement.fall_gravity);
    let differs = factor != Fixed::ONE && rise.signum() != gravity.signum();
    if differs { scaled_gravity(&settings.physics, factor) } else { gravity }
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
pub fn note(situation: Situation<'_>, index: usize, intent: &Intent) -> Note {
    let Situation { world, state, .. } = situation;
    let (settings, body) = (world.settings(), &state.bodies[index]);
    let tilt = tilt_acceleration(&settings.physics, state);
    let (gravity, tilt) = match intent.ladder {
        Some(_) => (Fixed::ZERO, Vec2::new(tilt.x, 0)),
        None if intent.is_player && state.pilot.feats.dash.is_some() => (Fixed::ZERO, Vec2::ZERO),
        None if state.player == Some(index) => (gravity_on_player(settings, body.velocity.y), tilt),
        None => (gravity_on_crate(&settings.physics, world.nature(index)), tilt),
    };
    let gravity = Medium::of(world, situation.zone_at(body.rect)).gravity(gravity);
    Note::Forces { velocity: body.velocity, gravity, tilt }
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

/// What an enemy on foot means to do from `rect`. Tilt and zones leave it alone.
pub fn walker_intent(rect: Rect, velocity: Vec2, physics: &Physics) -> Intent {
    let y = Medium(None).falling(velocity.y, physics.gravity, Fixed::ZERO, physics);
    Medium(None).intent(rect, Ramp::steady(velocity.x), y, physics)
}

/// What a crate means to do, and the part of its speed that tilt gave.
#[inline(always)]
pub fn crate_intent(situation: Situation<'_>, index: usize) -> (Intent, Fixed) {
    let Situation { world, state, .. } = situation;
    let (physics, body) = (&world.settings().physics, &state.bodies[index]);
    let (nature, tilt) = (world.nature(index), tilt_acceleration(physics, state));
    let (x, drift) = match nature.drive {
        Some(drive) => drifting(body, tilt.x, physics, |_| Ramp::steady(drive)),
        None if body.is_standing() && tilt.x.is_zero() => (Ramp::steady(Fixed::ZERO), Fixed::ZERO),
        None => (Ramp::accelerated(body.velocity.x, tilt.x, physics), Fixed::ZERO),
    };
    let medium = Medium::of(world, situation.zone_at(body.rect));
    let y = medium.falling(body.velocity.y, gravity_on_crate(physics, nature), tilt.y, physics);
    (Intent { rides: body.is_standing(), ..medium.intent(body.rect, x, y, physics) }, drift)
}
