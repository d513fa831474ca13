//! The numbers in a value, for boxes and sliders.

use super::Value;
use crate::geometry::{Axis, Fixed, Vec2};

impl Value {
    /// The number in it, if it has one. The axis picks the half of a pair.
    pub fn number(&self, axis: Axis) -> Option<Fixed> {
        match *self {
            Self::Number(number) | Self::MaybeNumber(Some(number)) => Some(number),
            Self::Whole(number) => Some(number.into()),
            Self::Count(number) => Some(Fixed::whole(number.into())),
            Self::Pair(pair) | Self::MaybePair(Some(pair)) => Some(pair.on(axis)),
            _ => None,
        }
    }

    /// The value with its number replaced. Without a number, an optional value is cleared.
    pub fn with_number(self, axis: Axis, number: Option<Fixed>) -> Self {
        let with_half = |mut pair: Vec2, number| {
            *pair.on_mut(axis) = number;
            pair
        };
        match (self, number) {
            (Self::MaybeNumber(_), number) => Self::MaybeNumber(number),
            (Self::MaybePair(pair), number) => {
                Self::MaybePair(number.map(|it| with_half(pair.unwrap_or(Vec2::new(it, it)), it)))
            }
            (Self::Number(_), Some(number)) => Self::Number(number),
            // A whole number that is out of range stays so, to be refused by name.
            (Self::Whole(_), Some(number)) => {
                Self::Whole(number.round().clamp(i32::MIN.into(), i32::MAX.into()) as i32)
            }
            (Self::Count(_), Some(number)) => {
                Self::Count(number.round().try_into().unwrap_or(u32::MAX))
            }
            (Self::Pair(pair), Some(number)) => Self::Pair(with_half(pair, number)),
            (value, _) => value,
        }
    }

    /// The axes that pick different numbers of it: both for a pair, and otherwise one.
    pub fn axes(&self) -> &'static [Axis] {
        if matches!(self, Self::Pair(_) | Self::MaybePair(_)) { &Axis::BOTH } else { &[Axis::X] }
    }
}
