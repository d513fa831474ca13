//! The types that a field can have, and one type that holds any of them.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Kind, Props, props};

/// The value of any field. Each field always holds the same variant.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Number(Fixed),
    MaybeNumber(Option<Fixed>),
    Whole(i32),
    Count(u32),
    Flag(bool),
    Text(String),
    Pair(Vec2),
    MaybePair(Option<Vec2>),
    MaybeRect(Option<Rect>),
    Points(Vec<Vec2>),
    Kind(Kind),
    Variant(Variant),
    Props(Props),
}

/// One value of an enum that was declared with [`choices`](super::declare::choices).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// For each variant of the enum, its name in files and its label.
    pub(in crate::level) all: &'static [(&'static str, &'static str)],
    pub(in crate::level) index: usize,
}

impl Variant {
    /// What files call it.
    pub fn name(self) -> &'static str {
        self.all[self.index].0
    }

    /// Every variant of its enum, with its label.
    #[cfg(feature = "editor")]
    pub fn choices(self) -> Vec<(Self, &'static str)> {
        let labels = self.all.iter().map(|(_, label)| *label);
        labels.enumerate().map(|(index, label)| (Self { index, ..self }, label)).collect()
    }
}

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Variant", self.index as u32, self.name())
    }
}

/// A type that a declared field can have.
pub trait FieldType: PartialEq + DeserializeOwned {
    /// What an optional value is while it is not set.
    const OFF: Option<Self> = None;

    fn into_value(self) -> Value;

    /// Ignores a value of another sort.
    fn assign(&mut self, value: Value);

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }

    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::deserialize(from)
    }

    /// Reads it where a file may leave it to a tuning file.
    fn read_override<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Self>, D::Error> {
        Option::deserialize(from)
    }

    /// As [`Self::read_override`], where a `None` that is written differs from nothing written.
    fn read_mention<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Option<Self>>, D::Error> {
        Self::read_override(from).map(Some)
    }
}

/// Each row gives a type, the variant of [`Value`] that holds it, and any methods of its own.
macro_rules! field_types {
    ($($type:ty => $variant:ident { $($method:item)* })*) => {$(
        impl FieldType for $type {
            fn into_value(self) -> Value {
                Value::$variant(self)
            }

            fn assign(&mut self, value: Value) {
                if let Value::$variant(value) = value {
                    *self = value;
                }
            }

            $($method)*
        }
    )*};
}

field_types! {
    Fixed => Number {}
    Option<Fixed> => MaybeNumber { const OFF: Option<Self> = Some(None); }
    bool => Flag {}
    Vec2 => Pair {}
    Option<Vec2> => MaybePair { const OFF: Option<Self> = Some(None); }
    Option<Rect> => MaybeRect {}
    Vec<Vec2> => Points {}
    Kind => Kind {}
    i32 => Whole {
        fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            whole(from)
        }

        fn read_override<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Self>, D::Error> {
            whole(from).map(Some)
        }
    }
    u32 => Count {
        fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            whole(from)
        }

        fn read_override<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Self>, D::Error> {
            maybe_whole(from)
        }
    }
    String => Text {
        /// An empty `String` points at no memory, which makes a vectorised `memcmp` far slower
        /// than it is on a short text.
        fn is_same(&self, other: &Self) -> bool {
            if self.is_empty() { other.is_empty() } else { self == other }
        }
    }
    Props => Props {
        fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            props::read(from)
        }
    }
}

/// A type of whole number, with the range that a refusal names.
pub trait Whole: TryFrom<i64> {
    const RANGE: [i64; 2];
}

impl Whole for i32 {
    const RANGE: [i64; 2] = [Self::MIN as i64, Self::MAX as i64];
}

impl Whole for u32 {
    const RANGE: [i64; 2] = [0, Self::MAX as i64];
}

impl Whole for i64 {
    const RANGE: [i64; 2] = [Self::MIN, Self::MAX];
}

/// Reads a whole number, which people and tools also write as `60.0`.
pub fn whole<'de, D: Deserializer<'de>, T: Whole>(deserializer: D) -> Result<T, D::Error> {
    let number = Fixed::deserialize(deserializer)?;
    if Fixed::whole(number.floor()) != number {
        return Err(Error::custom(format_args!("expected a whole number, found {number}")));
    }
    T::try_from(number.floor()).map_err(|_| {
        let [least, most] = T::RANGE;
        let (side, limit) = if number < Fixed::ZERO { ("least", least) } else { ("most", most) };
        Error::custom(format_args!(
            "{number} is out of range: the {side} that can be read is {limit}"
        ))
    })
}

pub fn maybe_whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    whole(deserializer).map(Some)
}
