//! Edits of the tuning file and the art file. They are steps of the level's history, but belong in
//! other files.

use super::Document;
use crate::editor::kit::KitName;
use crate::level::art::{Kit, SharedKit};
use crate::level::{SettingField, Settings, Tuning};

/// Where a change goes, to something that the level takes from a file which it shares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Destination {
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

/// A change to the entries of an art file.
#[derive(Clone, Debug)]
pub struct Restyling {
    /// As the level names it.
    pub file: String,
    pub from: Kit,
    pub to: Kit,
}

fn readable_art(settings: &Settings) -> Option<&SharedKit> {
    settings.art.shared.as_ref().filter(|shared| shared.flaw.is_none())
}

impl Restyling {
    pub(super) fn between(before: &Settings, after: &Settings) -> Option<Self> {
        let (from, to) = (readable_art(before)?, readable_art(after)?);
        (from.file == to.file && from != to).then(|| Self {
            file: to.file.clone(),
            from: from.kit.clone(),
            to: to.kit.clone(),
        })
    }

    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

impl Document {
    /// Where new art goes, and changes to that of the art file.
    pub fn art_destination(&self) -> Destination {
        readable_art(self.settings()).map_or(Destination::Level, |_| self.art_destination)
    }

    /// Where a change to that entry goes. What is the level's own stays so.
    pub fn destination_of(&self, name: &KitName) -> Destination {
        self.settings().art.own.entry(name).map_or(self.art_destination(), |_| Destination::Level)
    }

    pub(in crate::editor) fn aim_art(&mut self, destination: Destination) {
        self.art_destination = destination;
    }

    /// The oldest first.
    pub(in crate::editor) fn take_restylings(&mut self) -> Vec<Restyling> {
        std::mem::take(&mut self.restylings)
    }
}

/// Whether the level's own file would hold the same for both.
pub(super) fn differ_only_in_shared_values(before: &Settings, after: &Settings) -> bool {
    if Restyling::between(before, after).is_some() {
        let mut following = before.clone();
        following.art_mut().shared.clone_from(&after.art.shared);
        return following == *after;
    }
    let Some(Retuning { to, .. }) = Retuning::between(before, after) else { return false };
    let mut following = before.clone();
    following.inherit_from(to);
    following == *after && before.overrides().count() == after.overrides().count()
}
