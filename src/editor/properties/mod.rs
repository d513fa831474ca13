//! All that can be typed or slid, by name.

pub mod knobs;
mod layer;

pub use knobs::Knob;
pub use layer::{LayerColor, LayerNumber};

use crate::editor::document::{Document, TakeId};
use crate::editor::kit::KitName;
use crate::geometry::Axis;
use crate::level::field::Field;
use crate::level::{Acts, Kind, Object};
use crate::sim::Key;
use crate::sim::rules::{gives_way, has_clock, walks};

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
    LayerNumber(String, LayerNumber),
    LayerColor(String, LayerColor),
    SignalName(String),
    Art(KitName, ArtDetail),
    TakeName(TakeId),
    Inputs,
    /// The timeline's, in seconds.
    Length,
}

/// What can be typed of a sheet, a skin or a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArtDetail {
    Name,
    Tile(Axis),
    Margin(Axis),
    Spacing,
    Scale,
    SeeThrough,
    Tag,
    Offset(Axis),
    /// Frames a second.
    Rate,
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

/// Whether the mechanic that a field belongs to is on, so that the field could do something.
pub fn has_effect(field: Field, object: &Object) -> bool {
    let (logic, kind) = (object.logic_or_default(), object.acting_kind());
    match field {
        Field::Walk | Field::TurnsAtEdges => walks(object),
        Field::Acts => !logic.signal.is_empty(),
        Field::Lasts => logic.acts == Acts::Hold,
        Field::MovesWhen => has_clock(object),
        Field::Breaks => kind == Kind::Solid,
        Field::Returns => gives_way(object),
        _ => true,
    }
}
