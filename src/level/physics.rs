//! The values that tune a run, and the partial lists of them that files hold.

use serde::{Deserialize, Serialize};

use super::wire::maybe_whole;
use crate::geometry::{Fixed, Vec2};

/// Defines a group of values with its defaults, and its twin in which every value is optional.
macro_rules! tunable {
    (
        $(#[doc = $doc:literal])* $name:ident as $file_name:literal, $overrides:ident {
            $($(#[doc = $field_doc:literal])* $(@[$serde:meta])? $field:ident: $type:ty = $default:expr,)*
        }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $field_doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        #[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
        #[serde(rename = $file_name, default, deny_unknown_fields)]
        pub struct $overrides {
            $($(#[$serde])? #[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }

        impl $overrides {
            /// What must be written to turn `base` into `values`.
            pub fn between(base: $name, values: $name) -> Self {
                Self { $($field: (values.$field != base.$field).then_some(values.$field),)* }
            }

            pub fn or(self, other: Self) -> Self {
                Self { $($field: self.$field.or(other.$field),)* }
            }

            pub fn over(self, base: $name) -> $name {
                $name { $($field: self.$field.unwrap_or(base.$field),)* }
            }
        }
    };
}

tunable! {
    /// The forces and limits of a level.
    Physics as "Physics", PhysicsOverrides {
        /// In units/s², downwards.
        gravity: Fixed = Fixed::whole(1800),
        /// The greatest downward speed, in units/s.
        max_fall: Fixed = Fixed::whole(2000),
        /// The accelerometer in m/s², as a pull: +x to the right, +y up.
        tilt: Vec2 = Vec2::ZERO,
        /// Units/s² for each m/s² of tilt.
        tilt_gain: Vec2 = Vec2::new(100, 100),
        /// What tilt does.
        tilt_mode: TiltMode = TiltMode::Accelerate,
        /// What the left and right of the bounds do to bodies.
        sides: Sides = Sides::Walls,
        /// Ticks per second, 10 to 1000.
        @[serde(deserialize_with = "maybe_whole")]
        tick_rate: u32 = 60,
    }
}

tunable! {
    /// How the player handles.
    Movement as "Movement", MovementOverrides {
        /// In units/s.
        run_speed: Fixed = Fixed::whole(240),
        /// In units/s². Zero starts and stops at once.
        run_accel: Fixed = Fixed::whole(2400),
        /// Slowing down on the ground, in units/s². `None` follows `run_accel`.
        run_brake: Option<Fixed> = None,
        /// Control in the air, in units/s². `None` follows `run_accel`.
        air_accel: Option<Fixed> = None,
        /// In units/s.
        jump_speed: Fixed = Fixed::whole(600),
        /// The factor on a jump's upward speed when the button is let go.
        jump_cut: Fixed = Fixed::from_millionths(500_000),
        /// The factor on gravity while the player falls.
        fall_gravity: Fixed = Fixed::ONE,
        /// Further jumps in the air.
        @[serde(deserialize_with = "maybe_whole")]
        air_jumps: u32 = 0,
        /// Seconds after walking off an edge in which a jump still works.
        coyote_time: Fixed = Fixed::from_millionths(100_000),
        /// Seconds before landing in which a press is remembered.
        jump_buffer: Fixed = Fixed::from_millionths(80_000),
        /// A rising head that clips a corner by up to this many units slides past it.
        corner_correction: Fixed = Fixed::whole(4),
        /// In units/s.
        climb_speed: Fixed = Fixed::whole(120),
    }
}

impl Physics {
    /// The nearest whole number of ticks.
    pub(crate) fn ticks_in(&self, seconds: Fixed) -> u64 {
        (seconds * i64::from(self.tick_rate)).round().unsigned_abs()
    }
}

/// What the accelerometer does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TiltMode {
    /// Tilt × gain adds to the acceleration of the player and the crates.
    Accelerate,
    /// Tilt x × gain x is the player's speed, as in phone jumping games.
    Steer,
}

/// What the left and right of a level's bounds do to bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sides {
    /// They block.
    Walls,
    /// Nothing.
    Open,
    /// A body whose centre crosses one comes in at the other.
    Wrap,
}
