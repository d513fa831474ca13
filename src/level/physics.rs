//! The values that tune a run. [`schema`](super::schema) explains the attributes.

use serde::{Deserialize, Serialize};

use super::schema::FieldType;
use super::schema::Heading::*;
use super::schema::Unit::*;
use super::schema::declare::{choices, tunable};
use super::schema::ranges::{UNSIGNED, between};
use crate::geometry::{Fixed, Vec2};

tunable!(
    #[overrides(PhysicsOverrides, in_files = "Physics")]
    /// The forces and limits of a level.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Physics {
        /// In units/s², downwards.
        #[field(default = Fixed::whole(1800))]
        #[about(unit(Acceleration), slider(0.0, 6000.0, 10.0))]
        #[about(label("Gravity"), help("Pulls the player and the crates down"))]
        pub gravity: Fixed,
        /// The greatest downward speed, in units/s.
        #[field(default = Fixed::whole(2000))]
        #[about(valid(UNSIGNED), unit(Speed), slider(0.0, 4000.0, 10.0), under(World))]
        #[about(label("Max fall"), help("The greatest downward speed"))]
        pub max_fall: Fixed,
        /// The accelerometer in m/s², as a pull: +x to the right, +y up.
        #[field(default = Vec2::ZERO)]
        #[about(label("Tilt"), unit(Accelerometer), slider(-10.0, 10.0, 0.1))]
        #[about(first("Tilt x", "The accelerometer, as a pull to the right"))]
        #[about(second("Tilt y", "The accelerometer, as a pull upwards"))]
        pub tilt: Vec2,
        /// Units/s² for each m/s² of tilt.
        #[field(default = Vec2::new(100, 100))]
        #[about(label("Tilt gain"), unit(Gain), slider(0.0, 500.0, 5.0), under(World))]
        #[about(first("Tilt gain x", "Units/s² for each m/s² of tilt; when steering, units/s"))]
        #[about(second("Tilt gain y", "Units/s² for each m/s² of tilt"))]
        pub tilt_gain: Vec2,
        /// What tilt does.
        #[field(default = TiltMode::Accelerate)]
        #[about(under(World), label("Tilt"), help("What the accelerometer does"))]
        pub tilt_mode: TiltMode,
        /// What the left and right of the bounds do to bodies.
        #[field(default = Sides::Walls)]
        #[about(under(World), label("Sides"), help("What the left and right of the bounds do"))]
        pub sides: Sides,
        /// Ticks per second, 10 to 1000.
        #[field(default = 60)]
        #[about(valid(between(10, 1000)), unit(Hertz), slider(10.0, 240.0, 5.0), under(World))]
        #[about(label("Tick rate"))]
        #[about(help(
            "Ticks a second. Inputs are counted in ticks, so this changes their timing"
        ))]
        pub tick_rate: u32,
        /// A slope is ground if its height over its width is at most this.
        #[field(default = Fixed::ONE)]
        #[about(since(2), valid(UNSIGNED), slider(0.0, 4.0, 0.05), under(World))]
        #[about(label("Max slope"))]
        #[about(help("A slope is ground if its height over its width is at most this"))]
        pub max_slope: Fixed,
        /// Whether a crate carries what stands on it sideways.
        #[field(default = false)]
        #[about(since(2), under(World), label("Crates carry"))]
        #[about(help("A crate that is pushed takes along what stands on it"))]
        pub bodies_carry: bool,
    }
);

tunable!(
    #[overrides(MovementOverrides, in_files = "Movement")]
    /// How the player handles.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Movement {
        /// In units/s.
        #[field(default = Fixed::whole(240))]
        #[about(valid(UNSIGNED), unit(Speed), slider(0.0, 1000.0, 5.0), under(Running))]
        #[about(label("Run speed"), help("The speed that Left and Right reach"))]
        pub run_speed: Fixed,
        /// In units/s². Zero starts and stops at once.
        #[field(default = Fixed::whole(2400))]
        #[about(valid(UNSIGNED), unit(Acceleration), slider(0.0, 10000.0, 50.0), under(Running))]
        #[about(label("Run accel"), help("How fast a run builds up. 0 starts and stops at once"))]
        pub run_accel: Fixed,
        /// Slowing down on the ground, in units/s². `None` follows `run_accel`.
        #[field(default = None)]
        #[about(valid(UNSIGNED), unit(Acceleration), slider(0.0, 10000.0, 50.0), under(Running))]
        #[about(follows("run_accel"), label("Run brake"))]
        #[about(help(
            "Slowing down on the ground. It follows the run's acceleration until it is set"
        ))]
        pub run_brake: Option<Fixed>,
        /// Control in the air, in units/s². `None` follows `run_accel`.
        #[field(default = None)]
        #[about(valid(UNSIGNED), unit(Acceleration), slider(0.0, 10000.0, 50.0), under(Running))]
        #[about(follows("run_accel"), label("Air accel"))]
        #[about(help("Control in the air. It follows the run's acceleration until it is set"))]
        pub air_accel: Option<Fixed>,
        /// In units/s.
        #[field(default = Fixed::whole(600))]
        #[about(valid(UNSIGNED), unit(Speed), slider(0.0, 2000.0, 5.0), under(Jumping))]
        #[about(label("Jump speed"), help("The upward speed that a jump starts with"))]
        pub jump_speed: Fixed,
        /// The factor on a jump's upward speed when the button is let go.
        #[field(default = Fixed::from_millionths(500_000))]
        #[about(valid(between(0, 1)), unit(Factor), slider(0.0, 1.0, 0.05), under(Jumping))]
        #[about(label("Jump cut"))]
        #[about(help("The factor on the rise when Jump is let go. 1 gives a fixed height"))]
        pub jump_cut: Fixed,
        /// The factor on gravity while the player falls.
        #[field(default = Fixed::ONE)]
        #[about(valid(UNSIGNED), unit(Factor), slider(0.0, 4.0, 0.05), under(Jumping))]
        #[about(label("Fall gravity"), help("The factor on gravity while the player falls"))]
        pub fall_gravity: Fixed,
        /// Further jumps in the air.
        #[field(default = 0)]
        #[about(valid(UNSIGNED), slider(0.0, 5.0, 1.0), under(Jumping))]
        #[about(label("Air jumps"), help("Further jumps in the air"))]
        pub air_jumps: u32,
        /// Seconds after walking off an edge in which a jump still works.
        #[field(default = Fixed::from_millionths(100_000))]
        #[about(valid(UNSIGNED), unit(Seconds), slider(0.0, 0.5, 0.01), under(Forgiveness))]
        #[about(label("Coyote time"))]
        #[about(help("A jump still works this long after walking off an edge"))]
        pub coyote_time: Fixed,
        /// Seconds before landing in which a press is remembered.
        #[field(default = Fixed::from_millionths(80_000))]
        #[about(valid(UNSIGNED), unit(Seconds), slider(0.0, 0.5, 0.01), under(Forgiveness))]
        #[about(label("Jump buffer"), help("A press this long before a landing still jumps"))]
        pub jump_buffer: Fixed,
        /// A rising head that clips a corner by up to this many units slides past it.
        #[field(default = Fixed::whole(4))]
        #[about(valid(UNSIGNED), unit(Length), slider(0.0, 16.0, 0.5), under(Forgiveness))]
        #[about(label("Corner slip"))]
        #[about(help(
            "Corner correction: a rising head that clips a corner by this much slides past it"
        ))]
        pub corner_correction: Fixed,
        /// In units/s.
        #[field(default = Fixed::whole(120))]
        #[about(valid(UNSIGNED), unit(Speed), slider(0.0, 600.0, 5.0), under(Running))]
        #[about(label("Climb speed"), help("On ladders"))]
        pub climb_speed: Fixed,
        /// A grounded player walks up a ledge this high or lower, in units.
        #[field(default = Fixed::ZERO)]
        #[about(
            since(2),
            valid(UNSIGNED),
            unit(Length),
            slider(0.0, 32.0, 0.5),
            under(Forgiveness)
        )]
        #[about(label("Step height"), help("The player walks up a ledge this high or lower"))]
        pub step_height: Fixed,
        /// A player that climbs down into an opening, or is about to be squeezed, and is off by up
        /// to this many units, slides past the corner.
        #[field(default = Fixed::ZERO)]
        #[about(
            since(2),
            valid(UNSIGNED),
            unit(Length),
            slider(0.0, 16.0, 0.5),
            under(Forgiveness)
        )]
        #[about(label("Edge slip"))]
        #[about(help(
            "Edge correction: off by this much, a climber slips into an opening, and out of a squeeze"
        ))]
        pub edge_correction: Fixed,
        /// The greatest downward speed while the player steers into a solid's side, in units/s.
        #[field(default = None)]
        #[about(since(2), valid(UNSIGNED), unit(Speed), slider(0.0, 600.0, 5.0), under(Walls))]
        #[about(
            label("Wall slide"),
            help("The greatest downward speed while steering into a wall")
        )]
        pub wall_slide: Option<Fixed>,
        /// The velocity of a jump off a wall, in units/s: x away from it, and y up.
        #[field(default = None)]
        #[about(since(2), valid(UNSIGNED), unit(Speed), slider(0.0, 1200.0, 5.0), under(Walls))]
        #[about(label("Wall jump"), help("Jump in the air pushes off a wall"))]
        #[about(first("Away", "The speed away from the wall"))]
        #[about(second("Up", "The upward speed of a wall jump"))]
        pub wall_jump: Option<Vec2>,
        /// Seconds after a wall jump, its own tick included, in which Left and Right are ignored.
        #[field(default = Fixed::from_millionths(150_000))]
        #[about(since(2), valid(UNSIGNED), unit(Seconds), slider(0.0, 0.5, 0.01), under(Walls))]
        #[about(needs("wall_jump"), label("Lock"))]
        #[about(help("Left and Right are ignored for this long after a wall jump"))]
        pub wall_jump_lock: Fixed,
        /// In units/s. With zero there is no dash.
        #[field(default = Fixed::ZERO)]
        #[about(since(2), valid(UNSIGNED), unit(Speed), slider(0.0, 2000.0, 10.0), under(Dash))]
        #[about(label("Dash speed"), help("The speed of a dash. With 0 there is none"))]
        pub dash_speed: Fixed,
        /// How long a dash lasts, in seconds.
        #[field(default = Fixed::from_millionths(150_000))]
        #[about(since(2), valid(UNSIGNED), unit(Seconds), slider(0.0, 0.5, 0.01), under(Dash))]
        #[about(needs("dash_speed"), label("Dash time"), help("How long a dash lasts"))]
        pub dash_time: Fixed,
        /// Dashes until the player next stands, climbs, bounces or stomps.
        #[field(default = 1)]
        #[about(since(2), valid(UNSIGNED), slider(0.0, 5.0, 1.0), under(Dash))]
        #[about(needs("dash_speed"), label("Dashes"), help("Dashes until the next landing"))]
        pub dashes: u32,
        /// Whether Up and Down aim a dash too.
        #[field(default = false)]
        #[about(since(2), under(Dash), needs("dash_speed"))]
        #[about(label("Aims"), help("Up and Down aim a dash too, in eight directions"))]
        pub dash_aims: bool,
        /// Whether a player that leaves something in motion, or a belt, takes its velocity along.
        #[field(default = false)]
        #[about(since(2), under(Running), label("Momentum"))]
        #[about(help("A player that leaves a lift or a belt takes its velocity along"))]
        pub keeps_momentum: bool,
    }
);

impl Physics {
    /// The nearest whole number of ticks.
    pub(crate) fn ticks_in(&self, seconds: Fixed) -> u64 {
        (seconds * i64::from(self.tick_rate)).round().unsigned_abs()
    }
}

choices!(
    /// What the accelerometer does.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum TiltMode {
        /// Tilt × gain adds to the acceleration of the player and the crates.
        #[label = "Accelerates bodies"]
        Accelerate,
        /// Tilt x × gain x is the player's speed, as in phone jumping games.
        #[label = "Steers the player"]
        Steer,
    }
);

choices!(
    /// What the left and right of a level's bounds do to bodies.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum Sides {
        /// They block.
        #[label = "Walls"]
        Walls,
        /// Nothing.
        #[label = "Open"]
        Open,
        /// A body whose centre crosses one comes in at the other.
        #[label = "Wrap round"]
        Wrap,
    }
);
