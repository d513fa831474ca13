//! Edits of the tuning file. They are steps of the level's history, but belong in another file.

use crate::level::{SettingField, Settings, Tuning};

/// Where a change goes, to a value that the level takes from its tuning file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TuningTarget {
    /// It becomes an override.
    #[default]
    Level,
    File,
}

/// A change to the values of a tuning file.
#[derive(Clone, Debug)]
pub struct Retuning {
    pub from: Tuning,
    pub to: Tuning,
}

impl Retuning {
    pub(super) fn between(before: &Settings, after: &Settings) -> Option<Self> {
        let (from, to) = (before.shared_tuning()?, after.shared_tuning()?);
        (from.file == to.file && from != to).then(|| Self { from: from.clone(), to: to.clone() })
    }

    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// The settings that it changes.
    pub fn settings(&self) -> impl Iterator<Item = SettingField> {
        SettingField::tunable().filter(|it| self.from.get(*it) != self.to.get(*it))
    }
}

/// Whether the level's own file would hold the same for both.
pub(super) fn differ_only_in_shared_values(before: &Settings, after: &Settings) -> bool {
    let Some(Retuning { to, .. }) = Retuning::between(before, after) else { return false };
    let mut following = before.clone();
    following.inherit_from(to);
    following == *after && before.overrides().count() == after.overrides().count()
}
