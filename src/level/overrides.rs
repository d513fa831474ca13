//! Which of a level's values are its own, and which come from its tuning file.

use super::schema::Value;
use super::{SettingField, Settings, Tuning};

impl Tuning {
    /// `None` for a setting that no tuning file holds.
    pub fn get(&self, setting: SettingField) -> Option<Value> {
        match setting {
            SettingField::Physics(slot) => Some((slot.get)(&self.physics)),
            SettingField::Movement(slot) => Some((slot.get)(&self.movement)),
            SettingField::Camera(_) | SettingField::Game(_) => None,
        }
    }

    pub fn set(&mut self, setting: SettingField, value: Value) {
        match setting {
            SettingField::Physics(slot) => (slot.set)(&mut self.physics, value),
            SettingField::Movement(slot) => (slot.set)(&mut self.movement, value),
            SettingField::Camera(_) | SettingField::Game(_) => {}
        }
    }

    /// Whatever each of the two is called.
    pub fn has_values_of(&self, other: &Self) -> bool {
        (self.physics, self.movement) == (other.physics, other.movement)
    }
}

impl Settings {
    /// The level's tuning file, if it has one that could be read.
    pub(crate) fn shared_tuning(&self) -> Option<&Tuning> {
        self.tuning.as_ref().filter(|tuning| tuning.flaw.is_none())
    }

    /// The tuning file's value, if the level has another.
    pub(crate) fn overridden(&self, setting: SettingField) -> Option<Value> {
        self.shared_tuning()?.get(setting).filter(|shared| *shared != setting.get(self))
    }

    pub(crate) fn overrides(&self) -> impl Iterator<Item = SettingField> {
        SettingField::tunable().filter(|setting| self.overridden(*setting).is_some())
    }

    /// Gives the level the tuning file's value.
    pub(crate) fn drop_override(&mut self, setting: SettingField) {
        if let Some(shared) = self.overridden(setting) {
            setting.set(self, shared);
        }
    }

    /// Gives the tuning file the level's value.
    pub(crate) fn publish(&mut self, setting: SettingField) {
        let own = setting.get(self);
        self.tuning.iter_mut().for_each(|tuning| tuning.set(setting, own.clone()));
    }
}
