//! How high and how far the player can get without touching anything. Units and seconds, as floats.

use super::guesses::{DashReach, launch_speed};
use super::zones::ZoneRole;
use crate::geometry::{Fixed, Vec2};
use crate::level::{Kind, Object, Settings, Sides, TiltMode};
use crate::limits;
use crate::sim::World;

/// Added to each height, in units. It is far more than rounding can give.
const MARGIN: f64 = 0.000_01;

/// The tilt that the bound reckons with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tilt {
    /// The level's own.
    Own,
    /// Any pull to the left or to the right, on top of that.
    AnySideways,
}

/// The limits of the player's movement in one level.
pub struct Abilities {
    /// The greatest speeds to the left and to the right. Tilt makes one of them infinite.
    pub speeds: [f64; 2],
    /// How far a ceiling's corner may shift the player.
    pub sidestep: f64,
    pub tick: f64,
    pub dash: DashReach,
    /// What rounding can add to a speed, at a millionth of a unit each tick.
    creep: f64,
    /// The pull downwards while rising, and while falling.
    slowing: f64,
    falling: f64,
    max_fall: f64,
    jump: f64,
    wall_jump: f64,
    air_jumps: f64,
    climb: f64,
    coyote: f64,
    /// The greatest upward speed that anything in the level gives.
    fastest: f64,
    wraps: bool,
}

/// The acceleration that the level's tilt gives to bodies.
pub fn tilt_pull(settings: &Settings) -> Vec2 {
    let physics = &settings.physics;
    match physics.tilt_mode {
        TiltMode::Steer => Vec2::ZERO,
        TiltMode::Accelerate => {
            physics.tilt.zip(physics.tilt_gain, |tilt, gain| (tilt * gain).within(limits::SPEED))
        }
    }
}

/// The pull downwards at that factor on gravity, as it is once rounded to a gain for each tick.
pub fn weight(settings: &Settings, factor: Fixed) -> f64 {
    let gravity = (settings.physics.gravity * factor).within(limits::SPEED);
    let rate = i64::from(settings.physics.tick_rate);
    ((gravity - tilt_pull(settings).y) / rate * rate).to_f64()
}

impl Abilities {
    pub fn of(world: &World, player: &Object, tilt: Tilt) -> Self {
        let settings @ Settings { physics, movement, .. } = world.settings();
        let tick = 1.0 / f64::from(physics.tick_rate);
        let creep = 0.000_002 / tick;
        // A crate that pushes the player hands its speed on.
        let bodies = world.objects().filter(|object| object.kind.is_body());
        let own = bodies.map(|it| it.velocity.x.abs().max(it.drive.unwrap_or_default().abs()));
        let speed =
            own.fold(movement.run_speed.max(launch_speed(world)), Fixed::max).to_f64() + creep;
        let pulls = |way| tilt == Tilt::AnySideways || way == tilt_pull(settings).x.signum();
        let [mut slowing, mut falling] =
            [Fixed::ONE, movement.fall_gravity].map(|it| weight(settings, it));
        if physics.gravity < Fixed::ZERO {
            // Falling then means going up.
            slowing = slowing.min(falling);
            falling = slowing;
        }
        let has_ladders = world.objects().any(|it| it.kind == Kind::Ladder);
        let springs = world.objects().filter(|it| it.kind == Kind::Rung).map(|it| it.bounce);
        Self {
            speeds: [-1, 1].map(|way| if pulls(way) { f64::INFINITY } else { speed }),
            sidestep: movement.corner_correction.to_f64(),
            tick,
            dash: DashReach::of(settings),
            creep,
            slowing,
            falling,
            max_fall: physics.max_fall.to_f64(),
            jump: movement.jump_speed.to_f64(),
            wall_jump: movement.wall_jump.map_or(0.0, |it| it.y.to_f64()),
            air_jumps: movement.air_jumps.into(),
            climb: if has_ladders { movement.climb_speed.to_f64() } else { 0.0 },
            coyote: physics.ticks_in(movement.coyote_time) as f64 * tick,
            fastest: springs.fold(player.velocity.y, Fixed::max).to_f64(),
            wraps: physics.sides == Sides::Wrap,
        }
    }

    /// Whether nothing is sure to bring the player down.
    pub fn is_weightless(&self) -> bool {
        self.slowing <= 0.0 || self.falling < 0.0
    }

    /// The flight that no real one from a zone of that role can beat.
    pub fn flight(&self, role: ZoneRole) -> Envelope {
        let (first, from_ladder) = match role {
            ZoneRole::Air | ZoneRole::Goal | ZoneRole::Switch(_) | ZoneRole::Sleeper => {
                return Envelope::UNBOUNDED;
            }
            ZoneRole::Start(speed) => (speed.to_f64().max(0.0), false),
            ZoneRole::Ground | ZoneRole::Afloat => (self.jump, false),
            ZoneRole::Wall | ZoneRole::SheerWall => (self.wall_jump, false),
            ZoneRole::Spring(bounce) => (self.jump.max(bounce.to_f64()), false),
            ZoneRole::Ladder => (self.jump.max(self.climb), true),
            // These may move the player without taking away the speed that it came with.
            ZoneRole::Mover | ZoneRole::Crates => {
                (self.jump.max(self.climb).max(self.fastest), true)
            }
        };
        if self.is_weightless() {
            return Envelope::UNBOUNDED;
        }
        let gravity = self.slowing;
        let speed = self.creep + if self.air_jumps > 0.0 { self.jump } else { first };
        let first = speed.max(first + self.creep);
        // Leaving a ladder sideways, the player goes on rising, and may still jump.
        let coasting = (self.climb * self.coyote).min(self.climb.powi(2) / (2.0 * gravity));
        // A speed that is clamped within a tick moves the player more than a smooth one would.
        let is_clamped_at_once = self.max_fall < gravity * self.tick;
        let overshoot = if is_clamped_at_once { gravity * self.tick.powi(2) / 8.0 } else { 0.0 };
        let changes_at_apex = is_clamped_at_once || self.falling != gravity;
        let arcs = 1.0 + self.air_jumps;
        let grace = if matches!(role, ZoneRole::Start(_)) { 0.0 } else { self.coyote };
        let hang = speed / gravity + if changes_at_apex { self.tick } else { 0.0 };
        // The tick in which the player leaves may be spent level. From plain ground it could have
        // jumped instead. It may launch from past a side, and be charted back to there.
        let is_plain = role == ZoneRole::Ground && hang >= self.tick;
        let level_ticks = f64::from(u8::from(!is_plain) + 2 * u8::from(self.wraps));
        Envelope {
            lift: (first.powi(2) - speed.powi(2)) / (2.0 * gravity)
                + if from_ladder { coasting } else { 0.0 }
                + (arcs + 1.0) * (overshoot + MARGIN),
            delay: (first - speed) / gravity + grace + level_ticks * self.tick,
            arcs,
            apex: speed.powi(2) / (2.0 * gravity),
            hang,
            tick: self.tick,
            falling: self.falling,
            max_fall: self.max_fall,
            creep: self.creep,
            rise_speed: first.max(if from_ladder { self.climb + self.creep } else { 0.0 }),
        }
    }
}

/// A lift and a delay for free, and then equal arcs. An arc's height is concave in its length, so
/// no other timing of the air jumps gets higher.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    lift: f64,
    delay: f64,
    arcs: f64,
    /// The height of one arc, and the time until it starts to come down.
    apex: f64,
    hang: f64,
    tick: f64,
    falling: f64,
    max_fall: f64,
    creep: f64,
    rise_speed: f64,
}

impl Envelope {
    const UNBOUNDED: Self = Self {
        lift: f64::INFINITY,
        delay: 0.0,
        arcs: 1.0,
        apex: 0.0,
        hang: f64::INFINITY,
        tick: 0.0,
        falling: 0.0,
        max_fall: 0.0,
        creep: 0.0,
        rise_speed: f64::INFINITY,
    };

    pub fn highest(&self) -> f64 {
        self.lift + self.arcs * self.apex
    }

    /// The player is not at that height above its launch any sooner.
    pub fn earliest_at(&self, height: f64) -> f64 {
        (height - MARGIN).max(0.0) / self.rise_speed
    }

    /// Nor is it at that height or above any later. Minus infinity means never.
    pub fn latest_at(&self, height: f64) -> f64 {
        let drop = (self.highest() - height) / self.arcs;
        if drop < 0.0 {
            return f64::NEG_INFINITY;
        }
        let max_fall = self.max_fall - self.creep;
        if self.falling <= 0.0 || max_fall <= 0.0 {
            return f64::INFINITY;
        }
        let drop_to_max_fall = max_fall.powi(2) / (2.0 * self.falling);
        let fall = if drop <= drop_to_max_fall {
            (2.0 * drop / self.falling).sqrt()
        } else {
            max_fall / self.falling + (drop - drop_to_max_fall) / max_fall
        };
        // The tick that reaches `max_fall` falls less than a smooth curve would.
        let is_clamped = self.arcs > 1.0 || self.falling * (fall + self.tick) > max_fall;
        let lag = if is_clamped { self.tick / 2.0 } else { 0.0 };
        self.delay + self.arcs * (self.hang + lag + self.creep * 2.0 / self.falling + fall)
    }
}
