//! A level as text. `ron` reads and writes the values; this module keeps what `ron` drops: the
//! comments, the layout, the encoding, and where each value stands.

mod art;
mod layout;
mod radix;
mod read;
mod source;
mod syntax;
mod tokens;
mod write;

pub use layout::standard_layout;
pub use source::Source;
pub use write::write;

#[cfg(feature = "formats")]
mod patch;
#[cfg(feature = "formats")]
mod restamp;
#[cfg(feature = "formats")]
mod survey;
#[cfg(feature = "formats")]
mod tuning;
#[cfg(feature = "formats")]
pub use {
    super::wire::inline,
    patch::{LevelParts, patch, patch_kit, patch_tuning},
    read::TuningReader,
    restamp::restamped,
};

#[cfg(feature = "editor")]
mod copied;
#[cfg(feature = "editor")]
pub use {super::wire::object_line, art::read_shared_kit, copied::read_objects, read::read_tuning};

#[cfg(feature = "app")]
mod positions;

#[cfg(test)]
#[cfg(feature = "app")]
pub use source::Encoding;
#[cfg(test)]
#[cfg(feature = "app")]
mod tests;
