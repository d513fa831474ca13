//! Naming the level that follows this one.

use std::path::Path;

use super::FilesMut;
use crate::level::field::{Field, Value};

impl FilesMut<'_> {
    /// Makes that file the next level of the selected goals.
    pub(super) fn lead_to(&mut self, path: &Path) {
        let name = Value::Text(self.host.storage.link(self.edit.content().link_base(), path));
        self.edit.change_objects("Choose the next level", |object| {
            if Field::Next.applies_to(object) {
                Field::Next.set(object, name.clone());
            }
        });
    }
}
