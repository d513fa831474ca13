//! Numbers and lists in other editors' files, checked as they are read.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::quoted;
use crate::geometry::Fixed;
use crate::level::validate;
use crate::limits::{self, Grouped};

/// A length in a map, small enough that sums of many cannot overflow.
#[derive(Clone, Copy, Default)]
pub struct Pixels(pub Fixed);

impl Pixels {
    /// A map measures from its own corner, which may lie at a far end of a level's range.
    pub const MOST: Fixed = Fixed::from_millionths(4 * limits::COORDINATE.millionths());

    pub fn parse(text: &str) -> Result<Fixed, String> {
        // Most are whole, and those parse several times as fast.
        let number = text.parse::<i32>().map(Fixed::from).or_else(|_| text.parse());
        Self::check(number.map_err(|_| format!("{} is not a number", quoted(text)))?)
    }

    fn check(length: Fixed) -> Result<Fixed, String> {
        if length.abs() <= Self::MOST {
            return Ok(length);
        }
        Err(beyond_the_limit())
    }
}

pub fn beyond_the_limit() -> String {
    format!("coordinates and sizes must lie within ±{}", Grouped(limits::COORDINATE))
}

impl<'de> Deserialize<'de> for Pixels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::check(Fixed::deserialize(deserializer)?).map(Self).map_err(Error::custom)
    }
}

/// Reads a whole number, which some tools write as `20.0`.
pub fn whole_number<T: TryFrom<i64>>(text: &str) -> Result<T, String> {
    let with_a_point = || {
        let number = text.parse::<Fixed>().ok()?;
        (Fixed::whole(number.floor()) == number).then(|| number.floor())
    };
    let number = text.parse::<i64>().ok().or_else(with_a_point);
    let number = number.ok_or_else(|| format!("{} is not a whole number", quoted(text)))?;
    T::try_from(number).map_err(|_| {
        let count = 1_i128 << (8 * size_of::<T>());
        let least = if T::try_from(-1).is_ok() { -count / 2 } else { 0 };
        format!("{} is not from {} to {}", quoted(text), Grouped(least), Grouped(least + count - 1))
    })
}

/// A value that bears only on art. One of the wrong type counts as missing, and refuses no map.
#[derive(Clone, Copy)]
pub struct Loose<T>(pub Option<T>);

impl<T> Default for Loose<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Loose<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(T::deserialize(serde_json::Value::deserialize(deserializer)?).ok()))
    }
}

/// A list of objects that stops reading at the most that a level can hold.
pub struct Capped<T>(pub Vec<T>);

impl<T> Default for Capped<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Capped<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(CappedVisitor(PhantomData))
    }
}

struct CappedVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for CappedVisitor<T> {
    type Value = Capped<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Capped<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == limits::OBJECTS {
                return Err(Error::custom(validate::too_many_objects()));
            }
            list.push(item);
        }
        Ok(Capped(list))
    }
}
