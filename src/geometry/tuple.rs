//! Reads a tuple of numbers, with an error that says which numbers were wanted.

use std::fmt;

use serde::de::{Deserializer, Error, IgnoredAny, SeqAccess, Visitor};

use super::Fixed;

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
        let mut numbers = [Fixed::ZERO; N];
        for (found, number) in numbers.iter_mut().enumerate() {
            *number = items.next_element()?.ok_or_else(|| {
                A::Error::custom(format_args!("expected {}, but found only {found}", self.0))
            })?;
        }
        match items.next_element::<IgnoredAny>()? {
            None => Ok(numbers),
            Some(_) => Err(A::Error::custom(format_args!(
                "expected {}, but found more; decimals take a point, not a comma",
                self.0
            ))),
        }
    }
}
