use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The game's own data on an object or a level. Cholla keeps it and never reads it.
pub type Props = BTreeMap<String, Prop>;

/// One value of [`Props`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Prop {
    /// `true` or `false`.
    Bool(bool),
    /// A number written without a decimal point.
    Int(i64),
    /// Any other number. It keeps all the precision of an `f64`.
    Float(f64),
    /// Text.
    Text(String),
}

impl Prop {
    /// The value, if it is `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The value, if it is a whole number.
    pub fn as_i64(&self) -> Option<i64> {
        match *self {
            Self::Int(value) => Some(value),
            Self::Float(value) if (value as i64) as f64 == value => Some(value as i64),
            _ => None,
        }
    }

    /// The value, if it is a number.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(value) => Some(value as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }

    /// The value, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(value) = self { Some(value) } else { None }
    }
}

impl<'de> Deserialize<'de> for Prop {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PropVisitor)
    }
}

struct PropVisitor;

impl Visitor<'_> for PropVisitor {
    type Value = Prop;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true, false, a number or quoted text")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Prop, E> {
        Ok(Prop::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Prop, E> {
        Ok(Prop::Int(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Prop, E> {
        let too_large =
            |_| E::custom(format_args!("{value} is too large a whole number; quote it"));
        value.try_into().map(Prop::Int).map_err(too_large)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Prop, E> {
        Ok(Prop::Float(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Prop, E> {
        Ok(Prop::Text(value.to_owned()))
    }
}

/// Reads props, refusing a repeated key, whose first value a plain map would drop.
pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Props, D::Error> {
    deserializer.deserialize_map(PropsVisitor)
}

struct PropsVisitor;

impl<'de> Visitor<'de> for PropsVisitor {
    type Value = Props;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map like {\"key\": \"red\"}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Props, A::Error> {
        let mut props = Props::new();
        while let Some(key) = entries.next_key::<String>()? {
            if props.contains_key(&key) {
                return Err(de::Error::custom(format_args!("the prop `{key}` is given twice")));
            }
            props.insert(key, entries.next_value()?);
        }
        Ok(props)
    }
}
