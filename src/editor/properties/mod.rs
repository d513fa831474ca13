//! All that can be typed or slid, by name.

pub mod knobs;

pub use knobs::Knob;

use crate::editor::document::{Document, TakeId};
use crate::geometry::Axis;
use crate::level::field::Field;
use crate::sim::Key;

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Property {
    Id(Key),
    Corner(Axis),
    Size(Axis),
    /// The axis picks the half of a pair, and means nothing otherwise.
    Field(Field, Axis),
    PathPoint(usize, Axis),
    Knob(&'static Knob),
    Name,
    Hint,
    Seed,
    PropName(Owner, String),
    PropValue(Owner, String),
    LayerName(String),
    TakeName(TakeId),
    Inputs,
    /// The timeline's, in seconds.
    Length,
}

/// Whose props are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Selection,
    Level,
}

impl Owner {
    /// Those that the level has, or that any selected object has.
    pub fn prop_names(self, document: &Document) -> Vec<String> {
        match self {
            Self::Selection => document.summary().props.keys().cloned().collect(),
            Self::Level => document.settings().props.keys().cloned().collect(),
        }
    }
}
