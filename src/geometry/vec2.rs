use std::fmt;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Fixed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }
}

/// A point, a move or a velocity. Y points up.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Vec2 {
    /// To the right.
    pub x: Fixed,
    /// Upwards.
    pub y: Fixed,
}

impl Vec2 {
    /// No move at all.
    pub const ZERO: Self = Self { x: Fixed::ZERO, y: Fixed::ZERO };

    /// A vector from integers, floats or [`Fixed`] numbers.
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// `[x, y]`, for drawing.
    pub fn to_f32(self) -> [f32; 2] {
        [self.x.to_f32(), self.y.to_f32()]
    }

    /// The vector that is `length` along `axis` and zero across it.
    pub(crate) fn along(axis: Axis, length: Fixed) -> Self {
        let mut vector = Self::ZERO;
        *vector.on_mut(axis) = length;
        vector
    }

    pub(crate) fn on(self, axis: Axis) -> Fixed {
        match axis {
            Axis::X => self.x,
            Axis::Y => self.y,
        }
    }

    pub(crate) fn on_mut(&mut self, axis: Axis) -> &mut Fixed {
        match axis {
            Axis::X => &mut self.x,
            Axis::Y => &mut self.y,
        }
    }

    #[inline]
    pub(crate) fn map(self, f: impl Fn(Fixed) -> Fixed) -> Self {
        Self { x: f(self.x), y: f(self.y) }
    }

    pub(crate) fn zip(self, other: Self, f: impl Fn(Fixed, Fixed) -> Fixed) -> Self {
        Self { x: f(self.x, other.x), y: f(self.y, other.y) }
    }

    /// In millionths, squared.
    pub(crate) fn length_squared(self) -> i128 {
        i128::from(self.x.millionths()).pow(2) + i128::from(self.y.millionths()).pow(2)
    }

    /// Rounded down to a millionth.
    pub(crate) fn length(self) -> Fixed {
        Fixed::from_millionths(self.length_squared().isqrt() as i64)
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, Fixed::add)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, Fixed::sub)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        self.map(Fixed::neg)
    }
}

impl fmt::Display for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl fmt::Debug for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Vec2 {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Vec2 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [x, y] = super::tuple::numbers(deserializer, "two numbers, (x, y)")?;
        Ok(Self { x, y })
    }
}
