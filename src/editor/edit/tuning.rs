//! Moving values between a level and its tuning file.

use super::Edit;
use crate::editor::document::Destination;
use crate::level::{SettingField, Settings, Tuning};

impl Edit<'_> {
    /// While the sliders edit the tuning file, gives that whatever has changed in `settings`. Values
    /// that change together belong together, so all stay the level's own if one of them was.
    pub(super) fn share_changes(&self, settings: &mut Settings) {
        let (now, original) = (self.settings(), self.original_settings());
        if self.tuning_target() == Destination::File
            && now.shared_tuning().is_some()
            && settings.tuning == now.tuning
            && !SettingField::tunable()
                .any(|it| original.overridden(it).is_some() && it.get(original) != it.get(settings))
        {
            let inherited = SettingField::tunable().filter(|it| original.overridden(*it).is_none());
            inherited.for_each(|setting| settings.publish(setting));
        }
    }

    pub(super) fn give_tuning(&mut self, values: Tuning) {
        let Some(file) = self.settings().shared_tuning().map(|it| it.file.clone()) else { return };
        self.change_settings("Put the tuning back", |it| {
            it.inherit_from(Tuning { file, ..values })
        });
    }

    pub(super) fn drop_overrides(&mut self, overrides: &[SettingField]) {
        self.change_settings("Drop an override", |settings| {
            overrides.iter().for_each(|setting| settings.drop_override(*setting));
        });
    }

    pub fn publish_overrides(&mut self, overrides: &[SettingField]) {
        self.change_settings("Publish an override", |settings| {
            overrides.iter().for_each(|setting| settings.publish(*setting));
        });
    }
}
