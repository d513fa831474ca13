//! The declared fields of objects, for code that treats them all alike: the file formats,
//! validation and the inspector.

use std::sync::LazyLock;

pub use super::object::Field;
use super::schema::About;
pub use super::schema::Value;
use super::{Appearance, Kind, Logic, Object, Path, Spawn, Terrain};
use crate::geometry::Rect;

static BLANK: LazyLock<Object> = LazyLock::new(|| Object::new(Kind::Solid, "", Rect::default()));

impl Field {
    pub fn named(name: &str) -> Option<Self> {
        // From the end, where the ones are that most objects have.
        Self::ALL.iter().copied().rfind(|field| field.name() == name)
    }

    pub fn about(self) -> &'static About {
        &self.slot().about
    }

    /// What files call it.
    pub fn name(self) -> &'static str {
        self.about().name
    }

    pub fn get(self, object: &Object) -> Value {
        (self.slot().get)(object)
    }

    /// Ignores a value of another variant than the field's own.
    pub fn set(self, object: &mut Object, value: Value) {
        (self.slot().set)(object, value);
        // One spelling for the defaults, so that equal objects compare equal.
        object.path.take_if(|path| **path == Path::DEFAULT);
        object.spawn.take_if(|spawn| **spawn == Spawn::DEFAULT);
        object.terrain.take_if(|terrain| **terrain == Terrain::DEFAULT);
        object.logic.take_if(|logic| **logic == Logic::DEFAULT);
        object.appearance.take_if(|appearance| **appearance == Appearance::DEFAULT);
    }

    #[cfg(feature = "formats")]
    pub fn default_value(self) -> Value {
        self.get(&BLANK)
    }

    /// The field that switches this one on: while that is at its default, this does nothing.
    #[cfg(feature = "editor")]
    pub fn needs(self) -> Option<Self> {
        self.about().needs.and_then(Self::named)
    }

    /// Whether an object of this kind may have the field. A spawner may have those of any kind
    /// that it can make.
    pub fn suits(self, kind: Kind) -> bool {
        self.about().owners.include(kind)
            || (kind == Kind::Spawner && Kind::ALL.into_iter().any(|made| self.is_handed_to(made)))
    }

    pub fn applies_to(self, object: &Object) -> bool {
        self.about().owners.include(object.kind) || self.is_handed_to(object.acting_kind())
    }

    /// Whether a spawner that makes this kind has the field, to hand it on.
    fn is_handed_to(self, made: Kind) -> bool {
        made.can_travel() && self.about().owners.include(made)
    }

    /// The fields of the object that are not at their defaults, with their values.
    pub fn set_on(object: &Object) -> impl Iterator<Item = (Self, Value)> {
        Self::all_set_on(object).map(|field| (field, field.get(object)))
    }

    /// The same without the values, which are copies.
    pub(super) fn all_set_on(object: &Object) -> impl Iterator<Item = Self> {
        let blank = &*BLANK;
        // Most objects set little but their layer, and one comparison is cheaper than two dozen.
        let fields: &[Self] = match (
            object.has_fields_of(blank),
            object.layer.is_empty() && object.group.is_empty() && object.props.is_empty(),
        ) {
            (true, true) => &[],
            (true, false) => &[Self::Layer, Self::Group, Self::Props],
            (false, _) => Self::ALL,
        };
        fields.iter().copied().filter(|field| !(field.slot().is_same)(object, blank))
    }

    /// Puts back to its default each field that the object's kind does not have.
    #[cfg(feature = "formats")]
    pub fn clear_foreign(object: &mut Object) {
        for field in Self::ALL {
            if !field.applies_to(object) {
                field.set(object, field.default_value());
            }
        }
    }
}

#[cfg(feature = "formats")]
impl Object {
    /// Puts those fields back to their defaults.
    pub(crate) fn unset(&mut self, fields: &[Field]) {
        for field in fields {
            field.set(self, field.default_value());
        }
    }
}
