//! Tiled's maps, as XML and as JSON.
//!
//! `read` gives one [`model`] for both, `build` makes a level of it, and `write` goes the other
//! way. What a map has no place for is [`carried`] in custom properties.

mod build;
mod carried;
mod model;
mod read;
mod write;

pub use write::{write_json, write_xml};

use super::import::{ImportError, Imported, Rules, Watcher};
use crate::level::text::Source;

pub fn import(
    source: &Source,
    rules: &Rules,
    watcher: Watcher<'_>,
) -> Result<Imported, ImportError> {
    build::level(read::map(source, watcher)?, source.path.as_deref(), rules, watcher)
}
