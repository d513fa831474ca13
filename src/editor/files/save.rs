use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Purpose, Question};
use crate::editor::Editor;
use crate::editor::document::Content;
use crate::files::{file_name, is_same_file};
use crate::level::text::Source;
use crate::store::{Consent, Output, Refusal};

impl Editor {
    /// Never overwrites what someone else wrote without asking.
    pub(in crate::editor) fn save(&mut self) {
        self.interrupt();
        let Some(path) = self.files.path.clone() else { return self.pick(Purpose::SaveAs) };
        match self.outside_change().filter(|_| path.is_file()) {
            Some(theirs) => self.ask_about(&theirs),
            None => {
                self.write(&path, None);
            }
        }
    }

    pub(super) fn save_as(&mut self, path: &Path, consent: Consent) {
        match self.path().is_some_and(|own| is_same_file(own, path)) {
            true => self.save(),
            false => {
                self.write(path, Some(consent));
            }
        }
    }

    /// Saves over an outside change, which is put aside first.
    pub(super) fn overwrite(&mut self) {
        let Some(path) = self.files.path.clone() else { return };
        if self.write(&path, Some(Consent::Given)) {
            self.say(format!(
                "Saved. The other version is kept in {}",
                self.backups(&path).display()
            ));
        }
    }

    /// Saves the level in a fresh text, since the one that was opened cannot be made to hold it.
    pub(super) fn save_plainly(&mut self, path: &Path) {
        self.replace_content("Drop the comments and the layout", self.document.content().retyped());
        self.write(path, Some(Consent::Given));
    }

    fn backups(&self, path: &Path) -> PathBuf {
        let beside = || path.with_file_name("");
        self.host.data_folder.as_ref().map_or_else(beside, |data| data.join("overwritten"))
    }

    pub(super) fn back_up(&self, path: &Path) -> std::io::Result<()> {
        if !path.is_file() {
            return Ok(());
        }
        let (folder, moment) = (self.backups(path), SystemTime::UNIX_EPOCH.elapsed());
        std::fs::create_dir_all(&folder)?;
        let name = format!("{}-{}", moment.unwrap_or_default().as_millis(), file_name(path));
        std::fs::copy(path, folder.join(name)).map(drop)
    }

    /// Says whether it worked. If not, both the file and the document are as they were. No consent
    /// is needed to replace the very text that was last read or written.
    fn write(&mut self, path: &Path, consent: Option<Consent>) -> bool {
        self.interrupt();
        let content: Content = self.document.content().moved_to(path);
        let source = Source { path: Some(path.to_owned()), ..content.source() };
        let output = Output::level(path, source.encoding.encode(&source.text), &content.level());
        let is_written = match (output, consent) {
            (Err(Refusal::Altered { path, flaw }), _) => {
                self.files.question = Some(Question::Retype { path, flaw });
                false
            }
            (output, Some(consent)) => self.store(Purpose::SaveAs, path, output, consent),
            (output, None) => (output.and_then(|it| it.in_place().write()))
                .map_err(|refusal| self.fail(Purpose::SaveAs.failure(), refusal))
                .is_ok(),
        };
        if !is_written {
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
