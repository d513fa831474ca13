//! What dashes, walls, steps, zones and momentum add to a flight at the most.

use std::f64::consts::FRAC_1_SQRT_2;

use super::envelope::MARGIN;
use super::flight::weight;
use crate::geometry::Fixed;
use crate::level::{Kind, Object, Settings};
use crate::sim::World;

/// One way to spend the dashes of a flight. In units and seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct DashPlan {
    /// A dash that began on the ground is not counted once it has left. If it goes on for longer
    /// than coyote time, it is too late to jump.
    pub forgoes_jump: bool,
    /// Each starts the fall afresh.
    pub count: f64,
    pub across: f64,
    pub up: f64,
    /// The time spent rising after those that went up.
    pub coasting: f64,
    /// What the end of an upward dash adds, where the flight may begin in the middle of one.
    pub leftover_up: f64,
}

impl DashPlan {
    /// Between them they allow every use of the dashes. `slowing` must be positive.
    pub fn all(Settings { physics, movement, .. }: &Settings, slowing: f64) -> Vec<Self> {
        let tick = 1.0 / f64::from(physics.tick_rate);
        let seconds = physics.ticks_in(movement.dash_time) as f64 * tick;
        let (speed, count) = (movement.dash_speed.to_f64(), f64::from(movement.dashes));
        if speed * seconds * count == 0.0 {
            return vec![Self::default()];
        }
        let (run, whole) = (movement.run_speed.to_f64(), speed * seconds + MARGIN);
        let (coast, diagonal) = (speed.min(run), whole * FRAC_1_SQRT_2 + MARGIN);
        let coasted = coast.powi(2) / (2.0 * slowing) + slowing * tick.powi(2) / 8.0;
        let in_grace = seconds.min((physics.ticks_in(movement.coyote_time) + 1) as f64 * tick);
        let aims: &[_] = match movement.dash_aims {
            false => &[(whole, 0.0)],
            true if count == 1.0 => &[(whole, 0.0), (diagonal, diagonal), (0.0, whole)],
            true => &[(whole, whole)],
        };
        let plans = aims.iter().flat_map(|&(across, up)| {
            let rises = f64::from(u8::from(up > 0.0));
            let with_jump = Self {
                forgoes_jump: false,
                count,
                across: count * across + (speed - run).max(0.0) * in_grace,
                up: count * rises * (up + coasted),
                coasting: count * rises * (coast / slowing + tick),
                leftover_up: if movement.dash_aims { whole + coasted } else { 0.0 },
            };
            let across = count * across + whole;
            [with_jump, Self { forgoes_jump: true, count: count + 1.0, across, ..with_jump }]
        });
        plans.collect()
    }
}

/// The greatest speeds that a level's objects give, in units/s, and what else of them bears on flights.
#[derive(Clone, Copy, Default)]
pub struct Boosts {
    /// What `keeps_momentum` takes along, sideways and upwards.
    pub carried: [f64; 2],
    /// Of running, in the fastest zone.
    pub run: f64,
    pub stomp: f64,
    pub has_zones: bool,
    /// Whether a zone pulls upwards, so that no speed is sure to be the greatest.
    pub has_updraught: bool,
    pub has_steep_slopes: bool,
    /// Crates count, since one may fall away.
    pub has_fleeting_ground: bool,
}

impl Boosts {
    pub fn of(world: &World) -> Self {
        let mut boosts = Self::default();
        world.objects().for_each(|object| boosts.add(world.settings(), object));
        boosts
    }

    fn add(&mut self, settings @ Settings { physics, movement, .. }: &Settings, object: &Object) {
        let (terrain, raise) = (object.terrain_or_default(), |most: &mut f64, to: Fixed| {
            *most = most.max(to.to_f64())
        });
        if movement.keeps_momentum && object.kind.is_fixture() && object.kind.is_footing() {
            let on_path = object.path.as_ref().map_or(Fixed::ZERO, |path| path.speed);
            raise(&mut self.carried[0], terrain.belt.abs() + object.velocity.x.abs().max(on_path));
            raise(&mut self.carried[1], object.velocity.y.max(on_path));
        }
        self.has_fleeting_ground |=
            object.kind == Kind::Crate || object.kind.is_footing() && object.logic.is_some();
        match object.acting_kind() {
            Kind::Enemy => raise(&mut self.stomp, object.logic_or_default().stomp),
            Kind::Zone => {
                self.has_zones = true;
                self.run = self.run.max(movement.run_speed.to_f64() * terrain.run_scale.to_f64());
                self.has_updraught |= [Fixed::ONE, movement.fall_gravity]
                    .into_iter()
                    .any(|it| weight(settings, it * object.gravity_scale) < 0.0);
            }
            _ => {
                let wedge = object.silhouette().wedge();
                self.has_steep_slopes |=
                    wedge.is_some_and(|it| it.is_steeper_than(physics.max_slope));
            }
        }
    }

    /// How much further a flight gets, in units, for starting faster than `speed`, and for being
    /// pushed aside by a steep slope in the time that it may still jump.
    pub fn extra_way(&self, Settings { physics, movement, .. }: &Settings, speed: f64) -> f64 {
        let tick = 1.0 / f64::from(physics.tick_rate);
        let away = movement.wall_jump.map_or(0.0, |it| it.x.to_f64());
        let excess = (away.max(self.run) + self.carried[0] - speed).max(0.0);
        let locked = movement.wall_jump.map_or(0, |_| physics.ticks_in(movement.wall_jump_lock));
        let control = movement.air_accel.unwrap_or(movement.run_accel);
        let control_each_tick = control.share(physics.tick_rate).to_f64();
        let fading = match control.is_zero() || excess == 0.0 {
            true => 0.0,
            false => excess.powi(2) * tick / (2.0 * control_each_tick),
        };
        let grace = (physics.ticks_in(movement.coyote_time) + 1) as f64 * tick;
        let pushed = match movement.wall_jump {
            _ if !self.has_steep_slopes => 0.0,
            Some(_) => physics.max_fall.to_f64() * grace,
            None => {
                let heaviest = physics.gravity * movement.fall_gravity.max(Fixed::ONE);
                heaviest.to_f64().abs() * grace.powi(2) / 2.0
                    + movement.climb_speed.to_f64() * grace
            }
        };
        excess * (locked + 2) as f64 * tick + fading + pushed
    }
}
