//! The files that a level names: its tuning file and its reference image.

use std::io;
use std::path::{Path, PathBuf};

use super::FilesMut;
use crate::editor::properties::knobs::FIRST_OPACITY;
use crate::editor::purpose::Purpose;
use crate::geometry::{Fixed, Rect};
use crate::host::Storage;
use crate::level::text::{Source, read_tuning};
use crate::level::{ReferenceImage, Settings, Tuning};
use crate::limits::FILE_MIB;
use crate::store::{Consent, Output};

/// In pixels.
fn image_size(storage: &dyn Storage, path: &Path) -> image::ImageResult<(u32, u32)> {
    let bytes =
        storage.read(path, FILE_MIB << 20)?.ok_or(io::Error::from(io::ErrorKind::FileTooLarge))?;
    image::ImageReader::new(io::Cursor::new(bytes)).with_guessed_format()?.into_dimensions()
}

impl FilesMut<'_> {
    pub(super) fn tuning_path(&self) -> Option<PathBuf> {
        self.edit.settings().tuning.as_ref().map(|tuning| self.edit.content().resolve(&tuning.file))
    }

    /// The image gets one unit for each pixel, from the level's bottom-left corner.
    pub(super) fn use_image(&mut self, path: &Path) {
        let (width, height) = match image_size(&*self.host.storage, path) {
            Ok((width, height)) => (Fixed::whole(width.into()), Fixed::whole(height.into())),
            Err(error) => {
                return self.fail("Cannot use the image", format!("{}: {error}", path.display()));
            }
        };
        let file = self.edit.content().link_to(&*self.host.storage, path);
        self.edit.change_settings("Add a reference image", |settings| {
            let rect = Rect { w: width, h: height, ..settings.bounds };
            settings.editor.image = Some(ReferenceImage { file, rect, opacity: FIRST_OPACITY });
        });
    }

    /// The settings that the level's text gives over that tuning, whatever file it names now. Only
    /// the text knows which values are the level's own.
    fn settings_over(&self, tuning: &Tuning) -> Option<Settings> {
        let source: Source = self.edit.content().source();
        Some(source.read_with(&|_, _| Ok(tuning.clone())).ok()?.settings)
    }

    pub(super) fn use_tuning(&mut self, path: &Path) {
        match read_tuning(
            &self.host.files(),
            path,
            &self.edit.content().link_to(&*self.host.storage, path),
        ) {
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
        if self.store(Purpose::ShareTuning, Output::tuning(path, self.edit.settings()), consent) {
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
}
