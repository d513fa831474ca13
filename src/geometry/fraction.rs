use std::cmp::Ordering;

use super::{Fixed, Vec2};

/// Fractions that cannot be exact are rounded to this many steps.
const STEPS: i64 = 1 << 42;

/// An exact part of a move. Ratios compare without rounding, so a corner hit is told exactly.
#[derive(Clone, Copy, Debug)]
pub struct Fraction {
    numerator: i64,
    /// Above zero.
    denominator: i64,
}

impl Fraction {
    pub const ZERO: Self = Self::new(0, 1);
    pub const ONE: Self = Self::new(1, 1);

    pub const fn new(numerator: i64, denominator: i64) -> Self {
        debug_assert!(denominator != 0);
        let sign = denominator.signum();
        Self { numerator: numerator * sign, denominator: denominator * sign }
    }

    pub fn ratio(part: Fixed, whole: Fixed) -> Self {
        Self::new(part.millionths(), whole.millionths())
    }

    /// For `0 <= part <= whole`. It is exact if both fit, and otherwise right to 18 digits.
    pub fn near(part: i128, whole: i128) -> Self {
        let excess = whole.ilog2().saturating_sub(61);
        Self::new((part >> excess) as i64, (whole >> excess) as i64)
    }

    pub fn is_zero(self) -> bool {
        self.numerator == 0
    }

    /// This part of `whole`, with halves rounded up.
    ///
    /// That rounding keeps order and ignores whole shifts. So when every box of a scene advances
    /// by one fraction, boxes that meet end exactly flush, and boxes that are apart never overlap.
    pub fn of(self, whole: i64) -> i64 {
        if whole == 0 || self.is_one() {
            return whole;
        }
        let twice = 2 * i128::from(whole) * i128::from(self.numerator);
        let denominator = i128::from(self.denominator);
        (twice + denominator).div_euclid(2 * denominator) as i64
    }

    pub fn is_one(self) -> bool {
        self.numerator == self.denominator
    }

    pub fn of_move(self, by: Vec2) -> Vec2 {
        by.map(|length| Fixed::from_millionths(self.of(length.millionths())))
    }

    /// Halfway between two fractions, clamped to the move and rounded far below a millionth of it.
    pub fn midway(self, other: Self) -> Self {
        let steps =
            |f: Self| i128::from(f.numerator) * i128::from(STEPS) / i128::from(f.denominator);
        Self::new(((steps(self) + steps(other)) / 2).clamp(0, STEPS.into()) as i64, STEPS)
    }

    /// This part of the way from one point of a move to another, rounded in the same way.
    pub fn between(self, from: Self, to: Self) -> Self {
        Self::new(from.of(STEPS) + self.of(to.of(STEPS) - from.of(STEPS)), STEPS)
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| i128::from(a.numerator) * i128::from(b.denominator);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}
