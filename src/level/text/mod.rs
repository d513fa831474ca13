//! A level as text. `ron` reads and writes the values; this module keeps what `ron` drops: the
//! comments, the layout, the encoding, and where each value stands.

mod layout;

#[cfg(feature = "app")]
mod patch;
mod read;
mod source;
mod syntax;
mod tokens;
mod write;

pub use layout::standard_layout;

#[cfg(feature = "app")]
pub use patch::{Revision, patch};
pub use read::{TuningReader, read_objects, read_tuning};
#[cfg(test)]
pub use source::Encoding;
pub use source::Source;
pub use write::write;

pub use super::wire::{inline, object_line};

#[cfg(test)]
#[cfg(feature = "app")]
mod tests;
