use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};

const SCALE: i64 = 1_000_000;

/// A number that is exact to six decimals.
///
/// Sums are exact, and products round to the nearest millionth, symmetrically about zero.
/// That is why a run gives the same bits on every platform.
///
/// ```
/// use cholla::Fixed;
///
/// assert_eq!(Fixed::from(0.1) + Fixed::from(0.2), Fixed::from(0.3));
/// assert_eq!((Fixed::from(1) / 3).to_string(), "0.333333");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i64);

impl Fixed {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One.
    pub const ONE: Self = Self(SCALE);
    /// Where conversions and products saturate: past every limit, with room left for sums.
    const CEILING: i64 = 1_000_000_000_000 * SCALE;

    /// A whole number, in a constant.
    pub(crate) const fn whole(value: i64) -> Self {
        Self(value * SCALE)
    }

    /// The number that is this many millionths.
    pub const fn from_millionths(millionths: i64) -> Self {
        Self(millionths)
    }

    /// The number as a count of millionths.
    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    /// The nearest `f32`, for drawing.
    pub fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }

    /// The number without its sign.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub(crate) const fn signum(self) -> i64 {
        self.0.signum()
    }

    pub(crate) const fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// The nearest whole number.
    pub(crate) fn round(self) -> i64 {
        mul_div(self.0, 1, SCALE)
    }

    pub(crate) fn floor(self) -> i64 {
        self.0.div_euclid(SCALE)
    }

    /// How many times `step`, which is above 0, goes into it, rounded down.
    pub(crate) fn div_floor(self, step: Self) -> i64 {
        self.0.div_euclid(step.0)
    }

    /// `self * numerator / denominator`, rounded once.
    #[inline]
    pub(crate) fn scaled(self, numerator: i64, denominator: i64) -> Self {
        Self(mul_div(self.0, numerator, denominator))
    }

    /// Clamped to `±limit`.
    pub(crate) fn within(self, limit: Self) -> Self {
        self.max(-limit).min(limit)
    }
}

/// `numerator / denominator` to the nearest whole number, with halves away from zero.
pub(crate) fn div_round(numerator: i128, denominator: i128) -> i128 {
    // Most moves are along one axis, and a 128-bit division is dear.
    if numerator == 0 {
        return 0;
    }
    let half = denominator.abs() / 2;
    (numerator + if numerator < 0 { -half } else { half }) / denominator
}

/// `a * b / c`, rounded like [`div_round`] and saturating.
#[inline]
fn mul_div(a: i64, b: i64, c: i64) -> i64 {
    // A 128-bit division costs several times a 64-bit one, and most products are small.
    match a.checked_mul(b) {
        Some(0) => 0,
        Some(product) if (-Fixed::CEILING..=Fixed::CEILING).contains(&product) => {
            let half = (c.unsigned_abs() / 2) as i64;
            (if product < 0 { product - half } else { product + half }) / c
        }
        _ => wide_mul_div(a, b, c),
    }
}

#[cold]
fn wide_mul_div(a: i64, b: i64, c: i64) -> i64 {
    let ceiling = i128::from(Fixed::CEILING);
    div_round(i128::from(a) * i128::from(b), c.into()).clamp(-ceiling, ceiling) as i64
}

impl From<i32> for Fixed {
    fn from(value: i32) -> Self {
        Self::whole(value.into())
    }
}

/// Rounds to the nearest millionth. Infinities saturate, and NaN gives zero.
impl From<f64> for Fixed {
    fn from(value: f64) -> Self {
        // Most numbers in a file are whole, and need no rounding.
        if f64::from(value as i32) == value {
            return (value as i32).into();
        }
        let scaled = (value.abs() * SCALE as f64).clamp(0.0, Self::CEILING as f64);
        let rounds_up = if (scaled.fract() - 0.5).abs() < 0.01 {
            // This close to a half, binary rounding could decide. The digits as typed should.
            let digits = value.to_string();
            let decimals = digits.split_once('.').map_or("", |(_, decimals)| decimals);
            decimals.as_bytes().get(6).is_some_and(|digit| *digit >= b'5')
        } else {
            scaled.fract() > 0.5
        };
        let magnitude = scaled as i64 + i64::from(rounds_up);
        Self(if value < 0.0 { -magnitude } else { magnitude })
    }
}

/// Rounds to the nearest millionth. Infinities saturate, and NaN gives zero.
impl From<f32> for Fixed {
    fn from(value: f32) -> Self {
        f64::from(value).into()
    }
}

impl Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Fixed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Fixed {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Fixed {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Neg for Fixed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        self.scaled(other.0, SCALE)
    }
}

impl Mul<i64> for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i64) -> Self {
        self.scaled(factor, 1)
    }
}

/// Panics on a zero divisor, as integers do.
impl Fixed {
    /// As `self / count`, for a number that is known to be within the limits of a run.
    #[inline]
    pub(crate) fn share(self, count: u32) -> Self {
        let count = u64::from(count);
        let size = ((self.0.unsigned_abs() + count / 2) / count).cast_signed();
        Self(if self.0 < 0 { -size } else { size })
    }
}

impl Div<i64> for Fixed {
    type Output = Self;
    #[inline]
    fn div(self, divisor: i64) -> Self {
        self.scaled(1, divisor)
    }
}

/// The shortest exact decimal, or as many decimals as the format asks for.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.precision().is_some() {
            return self.to_f64().fmt(f);
        }
        let (magnitude, scale) = (self.0.unsigned_abs(), SCALE.unsigned_abs());
        let digits = format!("{}.{:06}", magnitude / scale, magnitude % scale);
        f.pad_integral(self.0 >= 0, "", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a finite decimal number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a number")]
pub struct ParseFixedError(String);

impl FromStr for Fixed {
    type Err = ParseFixedError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse::<f64>() {
            Ok(value) if value.is_finite() => Ok(value.into()),
            _ => Err(ParseFixedError(text.to_owned())),
        }
    }
}

impl Serialize for Fixed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % SCALE == 0 {
            serializer.serialize_i64(self.0 / SCALE)
        } else {
            serializer.serialize_f64(self.to_f64())
        }
    }
}

impl<'de> Deserialize<'de> for Fixed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_f64(NumberVisitor)
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = Fixed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Fixed, E> {
        if value.is_finite() {
            Ok(value.into())
        } else {
            Err(E::custom(format_args!("expected a finite number, found {value}")))
        }
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Fixed, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Fixed, E> {
        self.visit_f64(value as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn further_decimals_round_as_they_were_typed() {
        for (text, millionths) in [
            ("0.0000014", 1),
            ("0.0000015", 2),
            ("0.00000149999", 1),
            ("-0.0000015", -2),
            ("1.0000005", 1_000_001),
            ("9999999.9999995", 10_000_000_000_000),
        ] {
            assert_eq!(text.parse(), Ok(Fixed(millionths)), "{text}");
        }
    }

    #[test]
    fn division_is_symmetric_about_zero() {
        assert_eq!(Fixed(3) / 2, Fixed(2));
        assert_eq!(Fixed(-3) / 2, Fixed(-2));
        assert_eq!(Fixed(3) / -2, Fixed(-2));
        assert_eq!(div_round(-3, -2), 2);
    }

    #[test]
    fn prints_the_shortest_exact_decimal() {
        let printed = [0, 100 * SCALE, -250_000, 1].map(|n| Fixed(n).to_string());
        assert_eq!(printed, ["0", "100", "-0.25", "0.000001"]);
    }

    #[test]
    fn huge_values_saturate() {
        assert_eq!(Fixed::from(f64::INFINITY), Fixed(Fixed::CEILING));
        assert_eq!(Fixed::from(f64::NAN), Fixed::ZERO);
        assert_eq!(Fixed::from(-1e11) * Fixed::from(1e11), Fixed(-Fixed::CEILING));
    }
}
