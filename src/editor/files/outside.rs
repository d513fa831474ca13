//! Changes that another program makes to the open file, or to its tuning file.

use super::Question;
use crate::background::Watcher;
use crate::editor::document::{Change, Content};
use crate::editor::{Editor, Selection};
use crate::level::LevelError;
use crate::level::text::Source;

type Theirs = Result<Source, LevelError>;

impl Editor {
    /// What the file holds now, if that is not what was last read or written here.
    pub(super) fn outside_change(&self) -> Option<Theirs> {
        let now = Source::load(self.path()?);
        let is_known = match (&now, &self.files.on_disk) {
            (Ok(now), Some(known)) => (&now.text, now.encoding) == (&known.text, known.encoding),
            (Err(_), None) => !self.path()?.exists(),
            _ => false,
        };
        (!is_known).then_some(now)
    }

    pub(super) fn watch_files(&mut self) {
        let paths = self.files.path.iter().cloned().chain(self.tuning_path()).collect();
        Watcher::aim(&mut self.files.watcher, paths, &self.host.waker);
        // The news keeps until the user's hands are free.
        let is_busy = self.document.in_gesture()
            || self.is_dragging()
            || self.draft.is_some()
            || self.question().is_some();
        if !is_busy && self.files.watcher.as_ref().is_some_and(Watcher::has_news) {
            self.look_at_files();
        }
    }

    /// Follows the file if there is no unsaved work, and asks if there is.
    pub fn look_at_files(&mut self) {
        self.files.orphaned = false;
        let Some(theirs) = self.outside_change() else { return self.reload_tuning() };
        match theirs.and_then(Content::read) {
            Ok(_) if self.document.is_modified() => {
                self.files.question = Some(Question::Conflict { flaw: None })
            }
            Ok(content) => self.load_over(content),
            // It may be half written, or in the middle of a merge. The level here is still whole.
            Err(error) => {
                self.files.orphaned = true;
                self.warn(format!("Not reloaded: {error}"));
            }
        }
    }

    pub(super) fn ask_about(&mut self, theirs: &Theirs) {
        let flaw = theirs
            .as_ref()
            .map_err(LevelError::clone)
            .and_then(|it| it.read_with(&Source::tuning_or_defaults))
            .err();
        self.files.question =
            Some(Question::Conflict { flaw: flaw.map(|error| error.to_string()) });
    }

    pub(super) fn reload(&mut self) {
        self.files.after_save = None;
        let Some(path) = self.path() else { return };
        match Source::load(path).and_then(Content::read) {
            Ok(content) => self.load_over(content),
            Err(error) => self.fail("Cannot reload the level", error),
        }
    }

    fn load_over(&mut self, content: Content) {
        let source = content.as_opened().clone();
        self.replace_content("Reload", content);
        self.document.mark_saved();
        (self.files.on_disk, self.files.orphaned) = (Some(source.into()), false);
        self.say(format!("Reloaded {}. Undo brings back what was here", self.file_name()));
    }

    /// Takes another version of the level as one undo step. The takes stay, and the selection too.
    pub(in crate::editor) fn replace_content(&mut self, label: &str, content: Content) {
        self.interrupt();

        let selection: Selection =
            self.selected().filter_map(|object| content.world.key_of(&object.id)).collect();
        self.preview(Change::Everything(content));
        self.selection = selection;
        self.commit(label);
    }
}
