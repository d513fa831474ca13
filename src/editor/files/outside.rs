//! Changes that another program makes to the open file, or to the files that it shares.

use super::{FilesMut, Prompt};
use crate::editor::document::Content;
use crate::level::LevelError;
use crate::level::text::Source;

type FileOnDisk = Result<Source, LevelError>;

impl FilesMut<'_> {
    /// What the file holds now, if that is not what was last read or written here.
    pub(super) fn outside_change(&self) -> Option<FileOnDisk> {
        let now = self.host.load(self.files.path()?);
        let is_known = match (&now, &self.files.home.on_disk) {
            (Ok(now), Some(known)) => (&now.text, now.encoding) == (&known.text, known.encoding),
            (Err(_), None) => !self.host.storage.exists(self.files.path()?),
            _ => false,
        };
        (!is_known).then_some(now)
    }

    /// News keeps until the user's hands are free.
    pub(super) fn watch_files(&mut self, is_busy: bool) {
        let paths =
            [self.files.home.path.clone(), self.tuning_path(), self.edit.content().art_path()];
        self.files.watch.aim(self.host, paths.into_iter().flatten().collect());
        if !is_busy && self.files.watch.has_news() {
            self.look_at_files();
        }
        // Undo can bring back values that the tuning file no longer has.
        if !self.edit.in_gesture() && self.files.checked_tuning != self.edit.settings().tuning {
            self.reload_tuning();
            self.files.checked_tuning.clone_from(&self.edit.settings().tuning);
        }
        if !self.edit.in_gesture() && self.files.checked_art != self.edit.settings().art.shared {
            self.reload_art();
            self.files.checked_art.clone_from(&self.edit.settings().art.shared);
        }
    }

    pub(super) fn look_at_files(&mut self) {
        self.files.home.is_orphaned = false;
        self.files.folder.look_again();
        self.reload_art();
        let Some(theirs) = self.outside_change() else { return self.reload_tuning() };
        match theirs.and_then(Content::read) {
            Ok(_) if self.edit.is_modified() => {
                self.files.prompt = Some(Prompt::Conflict { flaw: None })
            }
            Ok(content) => self.load_over(content),
            // It may be half written, or in the middle of a merge. The level here is still whole.
            Err(error) => {
                self.files.home.is_orphaned = true;
                self.edit.outbox.warn(format!("Not reloaded: {error}"));
            }
        }
    }

    pub(super) fn ask_about(&mut self, theirs: &FileOnDisk) {
        let flaw = theirs
            .as_ref()
            .map_err(LevelError::clone)
            .and_then(|it| it.read_with(&Source::tuning_or_defaults))
            .err();
        self.files.prompt = Some(Prompt::Conflict { flaw: flaw.map(|error| error.to_string()) });
    }

    pub(super) fn reload(&mut self) {
        self.files.after_save = None;
        let Some(path) = self.files.path() else { return };
        match self.host.load(path).and_then(Content::read) {
            Ok(content) => self.load_over(content),
            Err(error) => self.fail("Cannot reload the level", error),
        }
    }

    fn load_over(&mut self, content: Content) {
        let source = content.as_opened().clone();
        self.edit.replace_content("Reload", content);
        self.edit.mark_saved();
        (self.files.home.on_disk, self.files.home.is_orphaned) = (Some(source.into()), false);
        self.edit
            .outbox
            .say(format!("Reloaded {}. Undo brings back what was here", self.files.file_name()));
    }
}
