//! How a field is declared once, for the model, the files, validation and the inspector alike.
//!
//! A declaration is an ordinary struct inside one of the macros of [`declare`]:
//!
//! ```text
//! /// In units/s.
//! #[field(default = Fixed::whole(120))]
//! #[about(valid(UNSIGNED), unit(Speed), slider(0.0, 600.0, 5.0), under(Running))]
//! #[about(label("Climb speed"), help("On ladders"))]
//! pub climb_speed: Fixed,
//! ```
//!
//! Each item of `about` calls the method of [`About`] that has its name. The field's type is any
//! [`FieldType`], and decides how it is read, written and edited.

mod about;
pub mod declare;
#[cfg(feature = "editor")]
mod numbers;
pub mod ranges;
mod slot;
mod value;

pub use about::{About, Heading, Unit};
pub use slot::FieldSlot;
#[cfg(feature = "formats")]
pub use value::maybe_whole;
pub use value::{FieldType, Value, Variant, whole};

/// For `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
