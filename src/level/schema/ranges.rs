//! The ranges that most numbers of a level must keep to.

use std::ops::RangeInclusive;

use crate::geometry::Fixed;
use crate::limits;

pub type Allowed = RangeInclusive<Fixed>;

pub const SMALLEST: Fixed = Fixed::from_millionths(1);
pub const SIZE: Allowed = SMALLEST..=limits::COORDINATE;
pub const COORDINATE: Allowed = around_zero(limits::COORDINATE);
/// Speeds and accelerations. Times and factors borrow it, which keeps their products in range.
pub const SIGNED: Allowed = around_zero(limits::SPEED);
pub const UNSIGNED: Allowed = Fixed::ZERO..=limits::SPEED;
pub const POSITIVE: Allowed = SMALLEST..=limits::SPEED;
pub const PERCENT: Allowed = between(0, 100);

pub const fn between(least: i64, most: i64) -> Allowed {
    Fixed::whole(least)..=Fixed::whole(most)
}

const fn around_zero(limit: Fixed) -> Allowed {
    Fixed::from_millionths(-limit.millionths())..=limit
}
