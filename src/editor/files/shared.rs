//! Writing to the files that levels share: tuning files and art files.
//!
//! They have no unsaved state. A finished edit is written at once, and so is its undoing.

use std::path::{Path, PathBuf};

use super::FilesMut;
use crate::host::file_name;
use crate::level::Settings;
use crate::level::text::Source;
use crate::store::{Output, Refusal};

/// What this sitting has written to shared files.
#[derive(Default)]
pub struct SharedWrites(Vec<SharedWrite>);

struct SharedWrite {
    path: PathBuf,
    before: Source,
    after: String,
}

impl SharedWrites {
    fn has_touched(&self, path: &Path) -> bool {
        self.0.iter().any(|write| write.path == path)
    }

    /// The texts that `now` was made from. Undo writes one of those again, to give back its bytes.
    pub fn texts_before(&self, path: &Path, now: &Source) -> impl Iterator<Item = &Source> {
        let writes = self.0.iter().filter(move |it| it.path == path && it.after == now.text);
        writes.map(|write| &write.before)
    }
}

/// Why a value of a shared file is not written.
pub fn changed_outside(path: &Path, name: &str) -> String {
    format!("{}: `{name}` has been changed by another program", file_name(path))
}

impl FilesMut<'_> {
    /// Brings the shared files up to date with the edits of them that are finished.
    pub(in crate::editor) fn write_shared_files(&mut self) {
        self.write_retunings();
        self.write_restylings();
    }

    /// `before` is what the file holds now.
    pub(super) fn write_shared(
        &mut self,
        path: &Path,
        before: Source,
        output: Output,
    ) -> Result<(), Refusal> {
        let writes = &mut self.files.shared_writes;
        // Undo ends with the level, so the file as this sitting found it is kept.
        let backs_up = self.host.data_folder.is_some() && !writes.has_touched(path);
        output.in_place().backing_up(backs_up).write(self.host)?;
        let after = self.host.load(path)?.text;
        writes.0.push(SharedWrite { path: path.to_owned(), before, after });
        Ok(())
    }

    /// Takes the settings that a write to a shared file has left.
    pub(super) fn note_shared_write(&mut self, path: &Path, settings: Settings) {
        self.edit.retune(settings);
        self.edit.outbox.say(format!("Saved {}", file_name(path)));
        self.files.folder.look_again();
    }
}
