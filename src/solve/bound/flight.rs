//! How high and how far a body can get without touching anything. Units and seconds, as floats.

use super::envelope::{Descent, Envelope, MARGIN};
use super::feats::{Boosts, DashPlan};
use super::guesses::{DashReach, launch_speed};
use super::roofs::SingleJump;
use super::zones::ZoneRole;
use crate::geometry::{Fixed, Vec2};
use crate::level::{Kind, Object, Settings, Sides, TiltMode};
use crate::limits;
use crate::sim::World;

/// The tilt that the bound reckons with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tilt {
    /// The level's own.
    Own,
    /// Any pull to the left or to the right, on top of that.
    AnySideways,
    /// Any pull at all.
    Any,
}

/// The limits of a body's movement in one level.
#[derive(Clone, Default)]
pub struct Abilities {
    /// The greatest speeds to the left and to the right. Tilt makes one of them infinite.
    pub speeds: [f64; 2],
    /// The greatest that it has even for a moment, tilt aside.
    pub top_speed: f64,
    /// How far a ceiling's corner may shift the player.
    pub sidestep: f64,
    pub descent: Descent,
    /// A guess, for a chart that only steers. One for a proof has `dash_plans` instead.
    pub dash: DashReach,
    dash_plans: Vec<DashPlan>,
    /// What any flight may go sideways for free.
    extra_way: f64,
    /// Whether there is no telling how fast it may rise.
    pub may_fly: bool,
    heeds_roofs: bool,
    /// Whether no ground can vanish from under it.
    has_lasting_ground: bool,
    /// Whether nothing holds it up in coyote time, after the first tick.
    falls_freely: bool,
    /// Whether no mover is a ladder or a zone, which would hold the player up for a whole tick.
    has_plain_movers: bool,
    jump: f64,
    /// Unless a jump may have another speed than that.
    jump_cut: Option<f64>,
    wall_jump: Option<f64>,
    wall_slide: Option<f64>,
    air_jumps: f64,
    climb: f64,
    coyote: f64,
    step: f64,
    /// The greatest upward speed that anything in the level gives.
    fastest: f64,
    /// A slope lifts only what rises more slowly than this.
    overtaken: f64,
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
    /// Of a crate or an enemy that goes no faster than that, and has that pull on it.
    pub fn passive(settings: &Settings, speed: f64, pull: f64) -> Self {
        let tick = 1.0 / f64::from(settings.physics.tick_rate);
        let (creep, max_fall) = (0.000_002 / tick, settings.physics.max_fall.to_f64());
        Self {
            speeds: [speed + creep; 2],
            top_speed: speed + creep,
            descent: Descent { tick, slowing: pull, falling: pull, max_fall, creep },
            dash_plans: vec![DashPlan::default()],
            ..Self::default()
        }
    }

    /// The player's, with what is left to dashes, walls and momentum only guessed.
    pub fn guessed(world: &World, player: &Object) -> Self {
        let plain = Self::plain(world, player, launch_speed(world).to_f64(), Tilt::Own);
        Self { dash: DashReach::of(world.settings()), ..plain }
    }

    /// The player's, which no run exceeds.
    pub fn of(world: &World, player: &Object, tilt: Tilt) -> Self {
        let (settings @ Settings { physics, movement, .. }, boosts) =
            (world.settings(), Boosts::of(world));
        let (run, [carried, lifted]) = (movement.run_speed.to_f64(), boosts.carried);
        // What is left of a speed that a moving wall has cut counts as the player's own.
        let mut it = Self::plain(world, player, run.max(carried) + carried, tilt);
        let (away, up) = movement.wall_jump.map_or((0.0, 0.0), |it| (it.x.to_f64(), it.y.to_f64()));
        let dash = movement.dash_speed.to_f64();
        it.extra_way = boosts.extra_way(settings, it.top_speed);
        it.top_speed =
            it.top_speed.max(away.max(boosts.run).max(dash) + carried + it.descent.creep);
        it.jump += lifted;
        it.jump_cut = (lifted == 0.0).then(|| movement.jump_cut.to_f64());
        it.step = movement.step_height.to_f64();
        let after_dash = if movement.dash_aims { dash.min(run) } else { 0.0 };
        it.fastest = it.fastest.max(boosts.stomp).max(up).max(after_dash);
        if !boosts.has_zones && it.speeds.iter().all(|speed| speed.is_finite()) {
            it.overtaken = it.top_speed * physics.max_slope.to_f64() + it.descent.creep;
        }
        it.may_fly = boosts.has_updraught || tilt == Tilt::Any;
        if !it.is_weightless() {
            it.dash_plans = DashPlan::all(settings, it.descent.slowing);
        }
        it.has_plain_movers = !boosts.has_zones && it.climb == 0.0;
        it.has_lasting_ground = !boosts.has_fleeting_ground;
        // A zone may make a jump rise more slowly.
        it.heeds_roofs = !boosts.has_zones && !it.has_second_wind();
        it.falls_freely = it.heeds_roofs
            && !boosts.has_steep_slopes
            && movement.wall_slide.is_none()
            && movement.wall_jump.is_none();
        it
    }

    fn plain(world: &World, player: &Object, least_speed: f64, tilt: Tilt) -> Self {
        let settings @ Settings { physics, movement, .. } = world.settings();
        // A crate that pushes the player hands its speed on.
        let bodies = world.objects().filter(|object| object.kind.is_body());
        let own = bodies.map(|it| it.velocity.x.abs().max(it.drive.unwrap_or_default().abs()));
        let speed = own.fold(movement.run_speed, Fixed::max).to_f64().max(least_speed);
        let pulls = |way| tilt != Tilt::Own || way == tilt_pull(settings).x.signum();
        let [mut slowing, mut falling] =
            [Fixed::ONE, movement.fall_gravity].map(|it| weight(settings, it));
        if physics.gravity < Fixed::ZERO {
            // Falling then means going up.
            slowing = slowing.min(falling);
            falling = slowing;
        }
        let passive = Self::passive(settings, speed, slowing);
        let has_ladders = world.objects().any(|it| it.kind == Kind::Ladder);
        let springs = world.objects().filter(|it| it.kind == Kind::Rung).map(|it| it.bounce);
        Self {
            speeds: [-1, 1].map(|way| if pulls(way) { f64::INFINITY } else { passive.top_speed }),
            sidestep: movement.corner_correction.to_f64(),
            descent: Descent { falling, ..passive.descent },
            jump: movement.jump_speed.to_f64(),
            wall_jump: movement.wall_jump.map(|it| it.y.to_f64()),
            wall_slide: movement.wall_slide.map(Fixed::to_f64),
            air_jumps: movement.air_jumps.into(),
            climb: if has_ladders { movement.climb_speed.to_f64() } else { 0.0 },
            coyote: physics.ticks_in(movement.coyote_time) as f64 * passive.descent.tick,
            fastest: springs.fold(player.velocity.y, Fixed::max).to_f64(),
            overtaken: f64::INFINITY,
            wraps: physics.sides == Sides::Wrap,
            ..passive
        }
    }

    /// A crate keeps in the air any speed that the player has given it, and hands it back.
    pub fn meet_crates(&mut self) {
        self.speeds = self.fastest_sideways();
    }

    /// Whether nothing is sure to bring the player down.
    pub fn is_weightless(&self) -> bool {
        self.may_fly || self.descent.slowing <= 0.0 || self.descent.falling < 0.0
    }

    /// Whether it can slow its own fall in the open air.
    pub fn has_second_wind(&self) -> bool {
        self.air_jumps > 0.0 || self.dash_plans[0].count > 0.0
    }

    /// To the left and to the right, even for a moment. Tilt makes one of them infinite.
    pub fn fastest_sideways(&self) -> [f64; 2] {
        self.speeds.map(|speed| speed.max(self.top_speed))
    }

    /// The greatest upward speed, a dash aside.
    pub fn fastest_rise(&self) -> f64 {
        self.jump.max(self.climb).max(self.fastest) + self.descent.creep
    }

    /// How far it may have fallen from a zone of that role by the time that it jumps.
    pub fn sinking(&self, role: ZoneRole) -> f64 {
        let Descent { tick, slowing, falling, max_fall, .. } = self.descent;
        let speed = match role {
            ZoneRole::Ground | ZoneRole::Spring(_) | ZoneRole::Start(_) | ZoneRole::Brake(_) => 0.0,
            _ if self.wall_jump.is_some() => max_fall.max(self.climb),
            _ => self.climb + falling * self.coyote,
        };
        // The tick in which it runs off an edge is level.
        let is_off_an_edge = role == ZoneRole::Ground && self.has_lasting_ground;
        let seconds = (self.coyote - if is_off_an_edge { tick } else { 0.0 }).max(0.0);
        speed * seconds + slowing.max(falling) * seconds.powi(2) / 2.0
    }

    /// That flight from a zone of that role and height, if a roof is sure to cut it short.
    pub fn single_jump(&self, role: ZoneRole, h: Fixed, flight: Envelope) -> Option<SingleJump> {
        let known = self.jump_cut.filter(|_| role == ZoneRole::Ground).map(|cut| (self.jump, cut));
        let sunk = h.to_f64() + self.sinking(role);
        (self.heeds_roofs && flight.highest.is_finite()).then_some(SingleJump {
            flight,
            sunk,
            known,
        })
    }

    /// Every real flight from a zone of that role stays under one of these.
    pub fn flights(&self, role: ZoneRole) -> impl Iterator<Item = Envelope> {
        self.dash_plans.iter().map(move |plan| self.flight_with(role, *plan))
    }

    pub fn highest(&self, role: ZoneRole) -> f64 {
        self.flights(role).fold(0.0, |highest, flight| flight.highest.max(highest))
    }

    /// The flight with no dash.
    pub fn flight(&self, role: ZoneRole) -> Envelope {
        self.flight_with(role, DashPlan::default())
    }

    /// The speed of the launch, and that with which it may go on rising until then.
    fn launch(&self, role: ZoneRole) -> Option<(f64, f64)> {
        let any = self.jump.max(self.climb).max(self.fastest);
        // A wall is remembered for a while, by a player that may be rising past its top.
        let past_wall = if self.wall_jump.is_some() { any } else { 0.0 };
        Some(match role {
            ZoneRole::Air | ZoneRole::Goal | ZoneRole::Switch(_) | ZoneRole::Sleeper => {
                return None;
            }
            ZoneRole::Start(speed) => (speed.to_f64().max(0.0), 0.0),
            ZoneRole::Brake(_) => (0.0, 0.0),
            ZoneRole::Ground | ZoneRole::Afloat | ZoneRole::OnCrate { .. } => (self.jump, 0.0),
            ZoneRole::Wall | ZoneRole::SheerWall => (self.wall_jump.unwrap_or(0.0), 0.0),
            ZoneRole::AnyWall => (self.wall_jump.unwrap_or(0.0), any),
            ZoneRole::Spring(bounce) => (self.jump.max(bounce.to_f64()), 0.0),
            ZoneRole::Ladder => (self.jump.max(self.climb), self.climb),
            // These may move the player without taking away the speed that it came with.
            ZoneRole::Slope if self.wall_jump.is_some() => (any, past_wall.min(self.overtaken)),
            ZoneRole::Slope => (self.jump.max(any.min(self.overtaken)), 0.0),
            ZoneRole::Mover | ZoneRole::Crates => (any, self.climb.max(past_wall)),
        })
    }

    fn flight_with(&self, role: ZoneRole, dashes: DashPlan) -> Envelope {
        let Some((first, coast)) = self.launch(role).filter(|_| !self.is_weightless()) else {
            return Envelope::unbounded();
        };
        let (first, coast) = if dashes.forgoes_jump { (0.0, 0.0) } else { (first, coast) };
        let Descent { tick, slowing: gravity, falling, max_fall, creep } = self.descent;
        let speed = creep + if self.air_jumps > 0.0 { self.jump } else { first };
        let first = speed.max(first + creep);
        // Leaving a ladder sideways, the player goes on rising, and may still jump.
        let coasted = self.coyote.min(coast / gravity);
        let coasting = coast * coasted - gravity * coasted.powi(2) / 2.0;
        // A speed that is clamped within a tick moves the player more than a smooth one would.
        let is_clamped_at_once = self.wall_slide.unwrap_or(max_fall).min(max_fall) < gravity * tick;
        let overshoot = if is_clamped_at_once { gravity * tick.powi(2) / 8.0 } else { 0.0 };
        let changes_at_apex = is_clamped_at_once || falling != gravity;
        let arcs = 1.0 + self.air_jumps;
        let is_airborne = matches!(role, ZoneRole::Start(_) | ZoneRole::Brake(_));
        let grace = if is_airborne || dashes.forgoes_jump { 0.0 } else { self.coyote };
        let hang = speed / gravity + if changes_at_apex { tick } else { 0.0 };
        // The tick in which the player leaves may be spent level. From plain ground it could have
        // jumped instead. It may launch from past a side, and be charted back to there.
        let is_plain = role == ZoneRole::Ground || role == ZoneRole::Mover && self.has_plain_movers;
        let is_plain = is_plain && hang >= tick;
        let level_ticks = f64::from(u8::from(!is_plain) + 2 * u8::from(self.wraps));
        // These may shift a player that is rising, by a dash or up a step.
        let shifts = matches!(role, ZoneRole::Slope | ZoneRole::Mover | ZoneRole::Crates);
        let lift = (first.powi(2) - speed.powi(2)) / (2.0 * gravity)
            + coasting
            + dashes.up
            + if shifts { self.step + dashes.leftover_up } else { 0.0 }
            + (arcs + 2.0) * (overshoot + MARGIN);
        let step = if is_airborne { 0.0 } else { self.step };
        let leaps = step > 0.0 || dashes.leftover_up > 0.0;
        let flight = Envelope {
            highest: (lift + arcs * speed.powi(2) / (2.0 * gravity)).max(step + MARGIN),
            delay: grace + level_ticks * tick,
            hang: (first - speed) / gravity
                + arcs * hang
                + dashes.coasting
                + if shifts && dashes.leftover_up > 0.0 {
                    self.fastest / gravity + tick
                } else {
                    0.0
                },
            spare: 0.0,
            sinking: if is_plain && self.falls_freely { (grace - tick).max(0.0) } else { 0.0 },
            falls: arcs + dashes.count,
            descent: self.descent,
            rise_speed: if leaps { f64::INFINITY } else { first.max(coast + creep) },
        };
        match self.extra_way + dashes.across {
            0.0 => flight,
            way => flight.with_spare(way / self.speeds[0].min(self.speeds[1])),
        }
    }
}
