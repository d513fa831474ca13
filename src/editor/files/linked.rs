//! The files that a level names: its tuning file and its reference image.

use std::path::{Path, PathBuf};

use crate::editor::Editor;
use crate::editor::document::Content;
use crate::files::write_atomically;
use crate::geometry::{Fixed, Rect};
use crate::level::ReferenceImage;
use crate::level::text::{Source, read_tuning};

/// How a level at `level` names `file`: relative to its folder, with slashes.
fn link(file: &Path, level: Option<&Path>) -> String {
    let relative =
        level.and_then(Path::parent).and_then(|folder| pathdiff::diff_paths(file, folder));
    relative.as_deref().unwrap_or(file).to_string_lossy().replace('\\', "/")
}

impl Editor {
    fn resolve(&self, name: &str) -> PathBuf {
        let level = Source { path: self.files.path.clone(), ..Source::default() };
        level.sibling(name).unwrap_or_else(|| name.into())
    }

    pub(super) fn tuning_path(&self) -> Option<PathBuf> {
        self.settings().tuning.as_ref().map(|tuning| self.resolve(&tuning.file))
    }

    pub fn image_path(&self) -> Option<PathBuf> {
        self.settings().editor.image.as_ref().map(|image| self.resolve(&image.file))
    }

    /// Makes the links good for a level at `path`, as part of the gesture under way.
    pub(super) fn rebase_links(&mut self, path: &Path) {
        if self.path().and_then(Path::parent) == path.parent() {
            return;
        }
        let [tuning, image] = [self.tuning_path(), self.image_path()].map(|file| {
            let file = file.map(|file| file.canonicalize().unwrap_or(file)).unwrap_or_default();
            link(&file, Some(path))
        });
        let rebased = self.preview_settings(|settings| {
            settings.tuning.iter_mut().for_each(|it| it.file.clone_from(&tuning));
            settings.editor.image.iter_mut().for_each(|it| it.file.clone_from(&image));
        });
        rebased.unwrap_or_else(|refusal| self.warn(refusal));
    }

    /// The image gets one unit for each pixel, from the level's bottom-left corner.
    pub(super) fn use_image(&mut self, path: &Path) {
        let (width, height) = match image::image_dimensions(path) {
            Ok((width, height)) => (Fixed::whole(width.into()), Fixed::whole(height.into())),
            Err(error) => {
                return self.fail("Cannot use the image", format!("{}: {error}", path.display()));
            }
        };
        let file = link(path, self.path());
        self.change_settings("Add a reference image", |settings| {
            let rect = Rect { w: width, h: height, ..settings.bounds };
            settings.editor.image = Some(ReferenceImage { file, rect, opacity: 50.into() });
        });
    }

    pub(super) fn use_tuning(&mut self, path: &Path) {
        match read_tuning(path, &link(path, self.path())) {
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
    pub(super) fn reload_tuning(&mut self) {
        let Some((path, old)) = self.tuning_path().zip(self.settings().tuning.as_ref()) else {
            return;
        };
        if read_tuning(&path, &old.file).is_ok_and(|now| now == *old) {
            return;
        }
        let source = Source {
            path: Some(self.files.path.clone().unwrap_or(path)),
            ..self.document.content().source()
        };
        match source.read() {
            Ok(level) => {
                let was_saved = !self.document.is_modified();
                self.replace_content("Reload the tuning", Content::new(source, level));
                if was_saved {
                    self.document.mark_saved();
                }
                self.say("Reloaded the tuning file");
            }
            Err(error) => self.warn(format!("Not reloaded: {error}")),
        }
    }
}
