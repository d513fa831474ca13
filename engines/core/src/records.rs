//! Answers as plain numbers, laid out as C would, with no padding.
//!
//! Y points up. A `f64` holds each of the simulation's numbers well enough to give it back exactly.

use cholla::Fixed;

use crate::{Error, Result};

/// A point, a move or a velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec2 {
    /// To the right.
    pub x: f64,
    /// Upwards.
    pub y: f64,
}

/// A rectangle, by its bottom-left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Rect {
    /// The left side.
    pub x: f64,
    /// The bottom.
    pub y: f64,
    /// The width.
    pub w: f64,
    /// The height.
    pub h: f64,
}

/// The `index` of a [`Ref`] to no object.
pub const NO_OBJECT: i32 = -1;
/// The `index` of a [`Ref`] to the walls at the sides of a level, whose id is `bounds`.
pub const BOUNDS: i32 = -2;

/// Names an object for as long as it exists, without the cost of text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Ref {
    /// Its place in the level's objects, or its spawner's. Below 0 it is none of them.
    pub index: i32,
    /// 0, or for a spawned object the number in its id: `cacti#3`.
    pub serial: u32,
}

impl Ref {
    pub(crate) const NOTHING: Self = Self { index: NO_OBJECT, serial: 0 };
}

/// The `kind` of what is no object.
pub const NO_KIND: u32 = 65535;

/// A bit of [`Placed::flags`]: it stands on something.
pub const GROUNDED: u32 = 1;
/// A bit of [`Placed::flags`]: it is a slope whose top corner is on the left.
pub const RISES_LEFT: u32 = 2;

/// An object as it is at the current tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Placed {
    /// Which object it is.
    pub object: Ref,
    /// The code of its kind.
    pub kind: u32,
    /// Whether it is grounded, and which way a slope rises.
    pub flags: u32,
    /// Where it is.
    pub rect: Rect,
    /// In units/s.
    pub velocity: Vec2,
}

impl Default for Placed {
    /// No object. Zeros would name the level's first, and call it the player.
    fn default() -> Self {
        let (rect, velocity) = Default::default();
        Self { object: Ref::NOTHING, kind: NO_KIND, flags: 0, rect, velocity }
    }
}

/// A bit of [`Drawn::flip`]: left and right change places.
pub const FLIP_HORIZONTAL: u32 = 1;
/// A bit of [`Drawn::flip`]: the top and the bottom change places.
pub const FLIP_VERTICAL: u32 = 2;
/// A bit of [`Drawn::flip`]: the top-right and the bottom-left corner change places, first of all.
pub const FLIP_DIAGONAL: u32 = 4;

/// One thing to draw. Colours are `0xRRGGBBAA`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Drawn {
    /// The code of what it is: an object with no art, an image or a fill.
    pub sort: u32,
    /// For an image, its place in the level's images. Otherwise -1.
    pub image: i32,
    /// For an object, which one it is.
    pub object: Ref,
    /// For an object, the code of its kind. Otherwise 65535, which is no kind's.
    pub kind: u32,
    /// For an object, whether it is grounded, and which way a slope rises.
    pub flags: u32,
    /// Its place in the level, which an image is stretched to fill.
    pub rect: Rect,
    /// For an image, the part to draw, in pixels from its top-left corner.
    pub source: Rect,
    /// For an image, how it is mirrored.
    pub flip: u32,
    /// A fill's colour, what each pixel of an image is multiplied by, or an object's own colour,
    /// which is white if it has none.
    pub color: u32,
    /// For an image, a colour of it that is not to be drawn, or 0.
    pub see_through: u32,
    /// Always 0.
    pub reserved: u32,
}

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Event {
    /// The code of what happened.
    pub kind: u32,
    /// The player, the crate or the enemy that it happened to.
    pub body: Ref,
    /// The other object, where there is one.
    pub object: Ref,
}

/// A body pressing on something during a tick. Resting is a contact too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Contact {
    /// The body: the player, if it is one of the two.
    pub a: Ref,
    /// What it pressed on.
    pub b: Ref,
    /// The unit vector from `b` to `a`.
    pub normal: Vec2,
    /// The correction that `b` made to `a`'s move.
    pub push: Vec2,
}

/// A bit of [`Hit::flags`]: the box could stand on what it hit.
pub const HIT_GROUND: u32 = 1;
/// A bit of [`Hit::flags`]: it does not block, so the box passed through it or ended in it.
pub const HIT_CROSSED: u32 = 2;

/// Something that a swept box met.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Hit {
    /// Which object it is.
    pub object: Ref,
    /// Whether it is ground, or was only crossed. Then the rest is 0.
    pub flags: u32,
    /// Always 0.
    pub reserved: u32,
    /// The unit vector from the obstacle to the box.
    pub normal: Vec2,
    /// The correction that it made to the move.
    pub push: Vec2,
    /// The part of the move, from 0 to 1, that was made before the hit.
    pub fraction: f64,
}

/// How rectangle A overlaps rectangle B.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Overlap {
    /// The shared rectangle.
    pub intersection: Rect,
    /// Its area.
    pub area: f64,
    /// That area as a percentage of A.
    pub percent_a: f64,
    /// That area as a percentage of B.
    pub percent_b: f64,
    /// That area as a percentage of the smaller rectangle.
    pub percent_smaller: f64,
    /// That area as a percentage of what the two cover together.
    pub percent_union: f64,
    /// For each axis, the shortest move that takes A out of B.
    pub depth: Vec2,
    /// The shorter of those two moves.
    pub push: Vec2,
}

/// How a run stands as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Summary {
    /// How many ticks have passed.
    pub tick: u64,
    /// The score by the level's own rules.
    pub score: i64,
    /// The code of running, won or dead.
    pub status: u32,
    /// How many times a second to step.
    pub tick_rate: u32,
    /// What the level's camera shows.
    pub view: Rect,
}

/// The width of all that the simulation's positions can reach, in units.
const WIDEST: f64 = 2e9;

fn within(number: f64, most: f64) -> Result<Fixed> {
    match number.abs() <= most {
        true => Ok(number.into()),
        false => Err(Error::argument(format!("{number} is no number within ±{most}"))),
    }
}

fn exact(number: f64) -> Result<Fixed> {
    within(number, WIDEST)
}

impl Vec2 {
    pub(crate) fn exact(self) -> Result<cholla::Vec2> {
        self.within(WIDEST)
    }

    pub(crate) fn within(self, most: f64) -> Result<cholla::Vec2> {
        Ok(cholla::Vec2::new(within(self.x, most)?, within(self.y, most)?))
    }
}

impl Rect {
    pub(crate) fn exact(self) -> Result<cholla::Rect> {
        if self.w < 0.0 || self.h < 0.0 {
            return Err(Error::argument("a rectangle's width and height cannot be negative"));
        }
        Ok(cholla::Rect::new(exact(self.x)?, exact(self.y)?, exact(self.w)?, exact(self.h)?))
    }
}

impl From<cholla::Vec2> for Vec2 {
    fn from(it: cholla::Vec2) -> Self {
        Self { x: it.x.to_f64(), y: it.y.to_f64() }
    }
}

impl From<cholla::Rect> for Rect {
    fn from(it: cholla::Rect) -> Self {
        Self { x: it.x.to_f64(), y: it.y.to_f64(), w: it.w.to_f64(), h: it.h.to_f64() }
    }
}
