//! Telling what a level looks like from what a run reads of it.

use std::sync::Arc;

use super::{EditorData, Object, Settings};

impl Settings {
    /// All that a run could depend on.
    pub(crate) fn without_looks(&self) -> Self {
        Self { editor: EditorData::default(), art: Arc::default(), ..self.clone() }
    }
}

impl Object {
    /// Whether no run can tell the two apart.
    pub(crate) fn differs_only_in_looks(&self, other: &Self) -> bool {
        let plain = |object: &Self| Self {
            layer: String::new(),
            group: String::new(),
            appearance: None,
            ..object.clone()
        };
        self.rect == other.rect && plain(self) == plain(other)
    }
}
