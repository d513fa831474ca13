use super::{About, Value};

/// A declared field, and the way to it in the `Whole` that holds it.
pub struct FieldSlot<Whole> {
    pub about: About,
    pub get: fn(&Whole) -> Value,
    /// Ignores a value of another sort than the field's own.
    pub set: fn(&mut Whole, Value),
    /// Compares without copying either value.
    pub is_same: fn(&Whole, &Whole) -> bool,
}

#[cfg(feature = "editor")]
impl<Whole> FieldSlot<Whole> {
    /// For constants, in which a name that is not there fails the build.
    pub const fn find(slots: &'static [Self], name: &str) -> &'static Self {
        match slots {
            // `==` on text is not `const`.
            [slot, ..] if slot.about.name.eq_ignore_ascii_case(name) => slot,
            [_, rest @ ..] => Self::find(rest, name),
            [] => panic!("no field has that name"),
        }
    }
}
