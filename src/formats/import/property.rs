//! A custom property of Tiled or a field of LDtk, as one of a level's props.

use serde_json::Value;

use super::words::spells;
use crate::geometry::Fixed;
use crate::level::{Prop, Props};

#[derive(Clone, Debug)]
pub struct MapProperty {
    pub name: String,
    pub value: Prop,
    /// What the report says, if the value only stands in for the real one.
    pub approximation: Option<&'static str>,
}

impl MapProperty {
    /// A null is a field that was never filled in, and gives no property.
    pub fn from_json(name: String, value: Value) -> Option<Self> {
        let stand_in = |what| (Prop::Text(value.to_string()), Some(what));
        let (value, approximation) = match value {
            Value::Null => return None,
            Value::Bool(flag) => (Prop::Bool(flag), None),
            Value::Number(ref number) => {
                (number.as_i64().map(Prop::Int).or(number.as_f64().map(Prop::Float))?, None)
            }
            Value::String(ref text) => (Prop::Text(text.clone()), None),
            Value::Array(_) => stand_in("a list property became JSON text"),
            Value::Object(_) => stand_in("a class, point or reference property became JSON text"),
        };
        Some(Self { name, value, approximation })
    }
}

/// The value of a property with one of those names, if it is a number of a sensible size.
pub fn number_among(props: &Props, names: &[&str]) -> Option<Fixed> {
    let (_, value) = props.iter().find(|(key, _)| names.iter().any(|name| spells(key, name)))?;
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok())?;
    (number.abs() <= 1e6).then(|| number.into())
}

/// A small speed is in tiles, or per frame, and the map does not say which.
pub fn speed_among(props: &Props) -> Option<Fixed> {
    number_among(props, &["speed", "movespeed"]).filter(|speed| speed.abs() >= Fixed::whole(16))
}
