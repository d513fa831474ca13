//! Objects on the clipboard.

use super::Source;
use super::syntax::Group;
use crate::level::validate::{self, Invalid};
use crate::level::wire::{KindAsName, ObjectList};
use crate::level::{LevelError, Object};

/// Reads objects as they are copied from a level file: some lines of it, a list, or all of it.
pub fn read_objects(text: &str) -> Result<Vec<Object>, LevelError> {
    let text = text.trim_start_matches('\u{FEFF}');
    let list = Group::root(text).and_then(|root| match root.field(text, "objects") {
        Some(objects) => Some(objects.value.clone()),
        None => text[..root.inside.start].ends_with('[').then_some(0..text.len()),
    });
    let source =
        Source::from_text(list.map_or_else(|| format!("[{text}\n]"), |list| text[list].to_owned()));
    let objects = source.parse_ron::<ObjectList<KindAsName<Object>>>()?.named();
    for object in &objects {
        let named =
            |bad: Invalid| LevelError::new(None, None, format!("`{}`: {}", object.id, bad.cause));
        validate::object(object).map_err(named)?;
    }
    Ok(objects)
}
