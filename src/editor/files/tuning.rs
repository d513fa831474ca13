//! The tuning file: using one, following it, and writing to it what the designer changes.

use std::path::{Path, PathBuf};

use super::FilesMut;
use super::shared::changed_outside;
use crate::editor::document::Retuning;
use crate::editor::purpose::Purpose;

use crate::level::text::{Source, read_tuning};
use crate::level::{Settings, Tuning};
use crate::store::{Consent, Output, Refusal};

impl FilesMut<'_> {
    pub(super) fn tuning_path(&self) -> Option<PathBuf> {
        self.edit.content().tuning_path()
    }

    /// The settings that the level's text gives over that tuning, whatever file it names now. Only
    /// the text knows which values are the level's own.
    fn settings_over(&self, tuning: &Tuning) -> Option<Settings> {
        settings_of(&self.edit.content().source(), tuning)
    }

    pub(super) fn use_tuning(&mut self, path: &Path) {
        let name = self.edit.content().link_to(&*self.host.storage, path);
        match read_tuning(&self.host.files(), path, &name) {
            Ok(tuning) => {
                let found =
                    self.edit.settings().tuning_flaw().and_then(|_| self.settings_over(&tuning));
                self.edit.change_settings("Use a tuning file", |settings| match found {
                    Some(found) => *settings = found,
                    None => settings.inherit_from(tuning),
                });
            }
            Err(error) => self.fail("Cannot use the tuning file", error),
        }
    }

    /// Moves the level's physics and movement into a file that other levels can use too.
    pub(super) fn share_tuning(&mut self, path: &Path, consent: Consent) {
        let settings = self.edit.settings().clone();
        let is_own =
            self.tuning_path().is_some_and(|own| self.host.storage.is_same_file(&own, path));
        if is_own && settings.shared_tuning().is_some() {
            return self.edit.publish_overrides(&settings.overrides().collect::<Vec<_>>());
        }
        let (physics, movement) = (settings.physics, settings.movement);
        let values = Tuning { physics, movement, ..Tuning::default() };
        let patched =
            self.host.load(path).ok().and_then(|it| Output::retuned(path, &it, &values).ok());
        let output = patched.map_or_else(|| Output::tuning(path, &settings), Ok);
        if self.store(Purpose::ShareTuning, output, consent) {
            self.use_tuning(path);
        }
    }

    /// Reads the level's text again, over whatever its tuning file holds now.
    pub(super) fn reload_tuning(&mut self) {
        let Some((path, old)) = self.tuning_path().zip(self.edit.settings().tuning.as_ref()) else {
            return;
        };
        // A file that has just gone or broken leaves the values that it had.
        let now = read_tuning(&self.host.files(), &path, &old.file)
            .unwrap_or_else(|error| Tuning { flaw: Some(error.to_string()), ..old.clone() });
        if let Some(settings) = (now != *old).then(|| self.settings_over(&now)).flatten() {
            self.edit.retune(settings);
            match now.flaw {
                Some(flaw) => self.edit.outbox.warn(format!("Not reloaded: {flaw}")),
                None => self.edit.outbox.say("Reloaded the tuning file"),
            }
        }
    }

    pub(super) fn write_retunings(&mut self) {
        for retuning in self.edit.take_retunings() {
            let path = self.edit.content().resolve(&retuning.to.file);
            match self.write_retuning(&path, &retuning) {
                Ok(()) => self.follow_own_write(&path),
                Err(cause) => self.keep_as_overrides(&retuning, &cause),
            }
        }
    }

    /// Changes only those values in the file as it is now, so that nobody's work is written over.
    fn write_retuning(&mut self, path: &Path, retuning: &Retuning) -> Result<(), String> {
        let source = self.host.load(path).map_err(|error| error.to_string())?;
        let theirs = source.read_tuning("").map_err(|error| error.to_string())?;
        let mut values = theirs.clone();
        for setting in retuning.settings() {
            let (now, wanted) = (theirs.get(setting), retuning.to.get(setting));
            if now != wanted && now != retuning.from.get(setting) {
                return Err(changed_outside(path, setting.about().name));
            }
            wanted.into_iter().for_each(|value| values.set(setting, value));
        }
        if values == theirs {
            return Ok(());
        }
        self.write_tuning(path, source, &values).map_err(|refusal| refusal.to_string())
    }

    fn write_tuning(
        &mut self,
        path: &Path,
        before: Source,
        values: &Tuning,
    ) -> Result<(), Refusal> {
        let undone = (self.files.shared_writes.texts_before(path, &before))
            .find(|text| text.read_tuning("").is_ok_and(|it| it.has_values_of(values)));
        let output = match undone {
            Some(earlier) => Output::tuning_as(path, earlier, values),
            None => Output::retuned(path, &before, values),
        };
        self.write_shared(path, before, output?)
    }

    fn follow_own_write(&mut self, path: &Path) {
        let settings = self.edit.settings().clone();
        // The saved text may spell out the old value, and would go on overriding the new one.
        let saved = self.files.home.on_disk.as_ref().filter(|_| !self.edit.is_modified());
        let saved =
            saved.zip(settings.tuning.as_ref()).and_then(|(text, it)| settings_of(text, it));
        if saved
            .is_some_and(|it| (it.physics, it.movement) != (settings.physics, settings.movement))
        {
            self.edit.mark_unsaved();
        }
        self.note_shared_write(path, settings);
    }

    /// The level keeps the values that its tuning file could not be given.
    fn keep_as_overrides(&mut self, retuning: &Retuning, cause: &str) {
        let mut settings = self.edit.settings().clone();
        for setting in retuning.settings() {
            let unwritten = settings.tuning.as_mut().zip(retuning.from.get(setting));
            unwritten.into_iter().for_each(|(tuning, value)| tuning.set(setting, value));
        }
        self.edit.keep_unsaved(settings);
        self.files.checked_tuning = None;
        self.edit.outbox.warn(format!("The value is an override in this level instead. {cause}"));
    }
}

fn settings_of(level: &Source, tuning: &Tuning) -> Option<Settings> {
    Some(level.read_with(&|_, _| Ok(tuning.clone())).ok()?.settings)
}
