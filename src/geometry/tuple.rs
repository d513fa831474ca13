//! Reads a tuple of numbers, with an error that says which numbers were wanted.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, SeqAccess, Visitor};

use super::Fixed;
use super::fixed::{NumberVisitor, read_number};

pub fn numbers<'de, D: Deserializer<'de>, const N: usize>(
    deserializer: D,
    wanted: &'static str,
) -> Result<[Fixed; N], D::Error> {
    deserializer.deserialize_tuple(N, Numbers(wanted))
}

struct Numbers<const N: usize>(&'static str);

impl<'de, const N: usize> Visitor<'de> for Numbers<N> {
    type Value = [Fixed; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let (wanted, mut numbers) = (self.0, [Fixed::ZERO; N]);
        for (found, number) in numbers.iter_mut().enumerate() {
            *number = items.next_element_seed(Member(wanted))?.ok_or_else(|| {
                A::Error::custom(format_args!("expected {wanted}, but found only {found}"))
            })?;
        }
        match items.next_element::<IgnoredAny>()? {
            None => Ok(numbers),
            Some(_) => Err(A::Error::custom(format_args!(
                "expected {wanted}, but found more; decimals take a point, not a comma"
            ))),
        }
    }
}

/// One of the numbers.
struct Member(&'static str);

impl<'de> DeserializeSeed<'de> for Member {
    type Value = Fixed;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Fixed, D::Error> {
        read_number(deserializer, self)
    }
}

impl Visitor<'_> for Member {
    type Value = Fixed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NumberVisitor.expecting(f)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Fixed, E> {
        NumberVisitor.visit_f64(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Fixed, E> {
        NumberVisitor.visit_i64(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Fixed, E> {
        NumberVisitor.visit_u64(value)
    }

    /// To `ron`, the `x` of `(x: 0, y: 0)` is a unit.
    fn visit_unit<E: Error>(self) -> Result<Fixed, E> {
        Err(E::custom(format_args!("expected {}; a name cannot stand here", self.0)))
    }
}
