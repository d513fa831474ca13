//! The player's sideways speed.

use super::Tick;
use super::forces::{self, Medium, Ramp};
use crate::geometry::Fixed;
use crate::input::Buttons;
use crate::level::{Settings, TiltMode};
use crate::limits;
use crate::sim::log::Note;

impl Tick<'_> {
    /// As [`Self::running`] in the air, with a wall jump's lock and with momentum.
    #[inline(never)]
    pub(super) fn flying(
        &mut self,
        player: usize,
        held: Buttons,
        tilt: Fixed,
        medium: Medium<'_>,
    ) -> (Ramp, Fixed) {
        if let Some(ticks_left) = self.state.pilot.feats.locked.checked_sub(1) {
            self.state.pilot.feats.locked = ticks_left;
            self.report.log.write(player, Note::Locked { ticks_left });
            return (Ramp::steady(self.state.bodies[player].velocity.x), Fixed::ZERO);
        }
        self.take_momentum_along(player);
        let momentum = self.state.pilot.feats.momentum;
        self.state.bodies[player].velocity.x -= momentum;
        let (own, drift) = self.running(player, held, tilt, false, medium);
        self.state.bodies[player].velocity.x += momentum;
        let [before, after] =
            [own.before, own.after].map(|it| (it + momentum).within(limits::SPEED));
        (Ramp { before, after }, drift)
    }

    /// The speed, and the part of it that `tilt`, an acceleration, gave.
    #[inline(always)]
    pub(super) fn running(
        &self,
        player: usize,
        held: Buttons,
        tilt: Fixed,
        on_foot: bool,
        medium: Medium<'_>,
    ) -> (Ramp, Fixed) {
        let Settings { physics, movement, .. } = self.world.settings();
        let run_speed = medium.run_speed(movement.run_speed);
        let target = match held.horizontal() {
            0 if physics.tilt_mode == TiltMode::Steer => {
                let speed = forces::pull(physics, self.state).x.within(run_speed);
                return (Ramp::steady(speed), Fixed::ZERO);
            }
            0 => Fixed::ZERO,
            1.. => run_speed,
            _ => -run_speed,
        };
        if tilt.is_zero() && self.state.bodies[player].velocity.x == target {
            return (Ramp::steady(target), Fixed::ZERO);
        }
        self.changing_speed(player, target, tilt, on_foot)
    }

    #[inline(never)]
    fn changing_speed(
        &self,
        player: usize,
        target: Fixed,
        tilt: Fixed,
        on_foot: bool,
    ) -> (Ramp, Fixed) {
        let Settings { physics, movement, .. } = self.world.settings();
        let (accel, brake) = if on_foot {
            let grip = |it| self.gripping(player, it);
            (grip(movement.run_accel), grip(movement.run_brake.unwrap_or(movement.run_accel)))
        } else {
            let control = movement.air_accel.unwrap_or(movement.run_accel);
            (control, control)
        };
        forces::drifting(&self.state.bodies[player], tilt, physics, |speed| {
            approach(speed, target, accel, brake, physics.tick_rate)
        })
    }

    /// 1 if the player steers to the right, by the buttons or with `Steer` by tilting, and -1 if left.
    pub(super) fn steering(&self, held: Buttons) -> i64 {
        let physics = &self.world.settings().physics;
        match held.horizontal() {
            0 if physics.tilt_mode == TiltMode::Steer => {
                forces::pull(physics, self.state).x.signum()
            }
            way => way,
        }
    }

    /// An acceleration, as the ground allows it. Zero means at once, so nothing else becomes zero.
    #[inline]
    fn gripping(&self, player: usize, acceleration: Fixed) -> Fixed {
        let is_slippery = self.world.catalog().census.slippery > 0 && !acceleration.is_zero();
        match self.state.bodies[player].ground.filter(|_| is_slippery) {
            Some(ground) => (acceleration * self.world.at(ground.key).terrain_or_default().grip)
                .clamp(Fixed::from_millionths(1), limits::SPEED),
            None => acceleration,
        }
    }
}

/// Changes a speed towards `target`: at `brake` while that slows it, and then at `accel`.
/// Both are in units/s², and zero means at once.
fn approach(speed: Fixed, target: Fixed, accel: Fixed, brake: Fixed, tick_rate: u32) -> Ramp {
    if speed == target {
        return Ramp::steady(speed);
    }
    if speed < Fixed::ZERO {
        let mirrored = approach(-speed, -target, accel, brake, tick_rate);
        return Ramp { before: -mirrored.before, after: -mirrored.after };
    }
    let slowest = target.max(Fixed::ZERO).min(speed);
    let (excess, braking) = (speed - slowest, brake.share(tick_rate));
    let mut gain = accel.share(tick_rate);
    if !brake.is_zero() && !excess.is_zero() {
        if excess >= braking {
            return Ramp { before: speed, after: speed - braking };
        }
        // Turning round: only what braking leaves of the tick goes into speeding up.
        gain = gain.scaled((braking - excess).millionths(), braking.millionths());
    }
    let before = if brake.is_zero() { slowest } else { speed };
    match accel.is_zero() && target != slowest {
        true => Ramp::steady(target),
        false => Ramp { before, after: slowest + (target - slowest).within(gain) },
    }
}
