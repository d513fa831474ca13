use std::path::Path;

use super::{FilesMut, Prompt};
use crate::editor::document::Content;
use crate::editor::purpose::Purpose;
use crate::level::text::Source;
use crate::store::{Consent, Output, Refusal, backup_folder};

impl FilesMut<'_> {
    /// Never overwrites what someone else wrote without asking.
    pub(super) fn save(&mut self) {
        if self.tracing.is_some() {
            return self.pick(Purpose::SaveTrace);
        }
        let Some(path) = self.files.home.path.clone() else {
            self.pick(Purpose::SaveAs);
            self.files.is_first_save = true;
            return;
        };
        match self.outside_change().filter(|_| self.host.storage.is_file(&path)) {
            Some(theirs) => self.ask_about(&theirs),
            None => _ = self.write(None, &path, None),
        }
    }

    pub(super) fn save_as(&mut self, path: &Path, consent: Consent) {
        match self.files.path().is_some_and(|own| self.host.storage.is_same_file(own, path)) {
            true => self.save(),
            false => _ = self.write(None, path, Some(consent)),
        }
    }

    /// Saves over an outside change, which is put aside first.
    pub(super) fn overwrite(&mut self) {
        let Some(path) = self.files.home.path.clone() else { return };
        if self.write(None, &path, Some(Consent::Given)) {
            let folder = backup_folder(self.host, &path);
            self.edit
                .outbox
                .say(format!("Saved. The other version is kept in {}", folder.display()));
        }
    }

    /// Saves the level in a fresh text, since the one that was opened cannot be made to hold it.
    pub(super) fn save_plainly(&mut self, path: &Path, consent: Option<Consent>) {
        self.write(Some(self.edit.content().retyped()), path, consent.or(Some(Consent::Given)));
    }

    /// Writes the level, or the `retyped` version of it, and says whether that worked. If not, both
    /// the file and the document are as they were. It takes no `consent` to replace the very text
    /// that was last read or written.
    fn write(&mut self, retyped: Option<Content>, path: &Path, consent: Option<Consent>) -> bool {
        let content =
            retyped.as_ref().unwrap_or(self.edit.content()).moved_to(&*self.host.storage, path);
        let source = Source { path: Some(path.to_owned()), ..content.source() };
        let output = Output::level(path, source.encoding.encode(&source.text), &content.level());
        let is_written = match (output, consent) {
            (Err(Refusal::Altered { path, flaw }), _) if retyped.is_none() => {
                self.files.prompt = Some(Prompt::Retype { path, flaw, consent });
                false
            }
            (output, Some(consent)) => self.store(Purpose::SaveAs, output, consent),
            (output, None) => (output.and_then(|it| it.in_place().write(self.host)))
                .map_err(|refusal| self.fail(Purpose::SaveAs.failure(), refusal))
                .is_ok(),
        };
        if !is_written {
            return false;
        }

        if let Some(content) = retyped {
            self.edit.replace_content("Drop the comments and the layout", content);
        }
        self.edit.mark_saved();
        self.edit.content().settle_at(path);
        let home = &mut self.files.home;
        (home.path, home.on_disk, home.is_orphaned) =
            (Some(path.to_owned()), Some(source.into()), false);
        self.files.folder.look_again();
        self.preferences.remember(path);
        self.edit.outbox.say(format!("Saved {}", path.display()));
        if let Some(target) = self.files.after_save.take() {
            self.replace_with(target);
        }
        true
    }
}
