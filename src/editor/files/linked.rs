//! The files that a level names: its tuning file and its reference image.

use std::path::{Path, PathBuf};

use crate::editor::Editor;
use crate::files::write_atomically;
use crate::geometry::{Fixed, Rect};
use crate::level::ReferenceImage;
use crate::level::text::{Source, read_tuning};

impl Editor {
    pub(super) fn tuning_path(&self) -> Option<PathBuf> {
        self.settings().tuning.as_ref().map(|tuning| self.document.content().resolve(&tuning.file))
    }

    pub fn image_path(&self) -> Option<PathBuf> {
        self.settings()
            .editor
            .image
            .as_ref()
            .map(|image| self.document.content().resolve(&image.file))
    }

    /// The image gets one unit for each pixel, from the level's bottom-left corner.
    pub(super) fn use_image(&mut self, path: &Path) {
        let (width, height) = match image::image_dimensions(path) {
            Ok((width, height)) => (Fixed::whole(width.into()), Fixed::whole(height.into())),
            Err(error) => {
                return self.fail("Cannot use the image", format!("{}: {error}", path.display()));
            }
        };
        let file = self.document.content().link_to(path);
        self.change_settings("Add a reference image", |settings| {
            let rect = Rect { w: width, h: height, ..settings.bounds };
            settings.editor.image = Some(ReferenceImage { file, rect, opacity: 50.into() });
        });
    }

    pub(super) fn use_tuning(&mut self, path: &Path) {
        match read_tuning(path, &self.document.content().link_to(path)) {
            Ok(tuning) => {
                self.change_settings("Use a tuning file", |settings| settings.inherit_from(tuning))
            }
            Err(error) => self.fail("Cannot use the tuning file", error),
        }
    }

    /// Moves the level's physics and movement into a file that other levels can use too.
    pub(super) fn share_tuning(&mut self, path: &Path) {
        match write_atomically(path, self.settings().tuning_text().as_bytes()) {
            Ok(()) => self.use_tuning(path),
            Err(error) => self.fail("Cannot save the tuning file", error),
        }
    }

    /// Reads the level's text again, over whatever its tuning file holds now.
    pub(in crate::editor) fn reload_tuning(&mut self) {
        let Some((path, old)) = self.tuning_path().zip(self.settings().tuning.as_ref()) else {
            return;
        };
        if read_tuning(&path, &old.file).is_ok_and(|now| now == *old) {
            return;
        }
        let mut source: Source = self.document.content().source();
        // Without a file of its own, the level's link is a whole path, and good from anywhere.
        source.path.get_or_insert(path);
        match source.read() {
            Ok(level) => {
                self.playback.invalidate();
                self.document.retune(level.settings);
                self.say("Reloaded the tuning file");
            }
            Err(error) => self.warn(format!("Not reloaded: {error}")),
        }
    }
}
