use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Purpose;
use crate::editor::Editor;
use crate::files::file_name;
use crate::files::write_atomically;

const CANNOT_SAVE: &str = "Cannot save the level";

impl Editor {
    /// Never overwrites what someone else wrote without asking.
    pub(in crate::editor) fn save(&mut self) {
        self.interrupt();
        let Some(path) = self.files.path.clone() else { return self.pick(Purpose::SaveAs) };
        match self.outside_change().filter(|_| path.is_file()) {
            Some(theirs) => self.ask_about(&theirs),
            None => self.save_as(&path),
        }
    }

    pub(super) fn save_as(&mut self, path: &Path) {
        self.write(path);
    }

    /// Saves over an outside change, which is put aside first.
    pub(super) fn overwrite(&mut self) {
        let Some(path) = self.files.path.clone() else { return };
        match self.back_up(&path) {
            Ok(backup) if self.write(&path) => {
                self.say(format!("Saved. The other version is kept in {}", backup.display()))
            }
            Ok(_) => {}
            Err(error) => {
                self.fail(CANNOT_SAVE, format!("The other version could not be put aside: {error}"))
            }
        }
    }

    fn back_up(&self, path: &Path) -> std::io::Result<PathBuf> {
        let beside = || path.with_file_name("");
        let folder =
            self.host.data_folder.as_ref().map_or_else(beside, |data| data.join("overwritten"));
        let moment = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let backup = folder.join(format!("{moment}-{}", file_name(path)));
        std::fs::create_dir_all(folder)?;
        std::fs::copy(path, &backup)?;
        Ok(backup)
    }

    /// Says whether it worked. If not, both the file and the document are as they were.
    fn write(&mut self, path: &Path) -> bool {
        self.interrupt();
        let source = self.document.content().source_at(path);
        if let Err(error) = write_atomically(path, &source.encoding.encode(&source.text)) {
            self.fail(CANNOT_SAVE, error);
            return false;
        }

        self.document.mark_saved();
        (self.files.path, self.files.on_disk, self.files.orphaned) =
            (Some(path.to_owned()), Some(source.into()), false);
        self.preferences.remember(path);
        self.say(format!("Saved {}", path.display()));
        if let Some(target) = self.files.after_save.take() {
            self.replace_with(target);
        }
        true
    }
}
