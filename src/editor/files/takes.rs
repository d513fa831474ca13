//! The takes that were played and not kept, stored among Cholla's own files, one file a level.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::editor::{Editor, Host};
use crate::files::{fingerprint, write_atomically};
use crate::level::Replay;
use crate::level::text::{Source, inline, standard_layout};
use crate::level::wire::ReplayEntry;

const MOST_TAKES: usize = 20;
const MOST_LEVELS: usize = 100;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Takes")]
struct TakesFile {
    version: u32,
    /// For a person who looks through the folder.
    level: String,
    takes: Vec<ReplayEntry>,
}

/// A missing or damaged file holds no takes.
fn read(file: &Path) -> Vec<Replay> {
    let parsed = Source::load(file).and_then(|source| source.parse_ron::<TakesFile>());
    parsed.into_iter().flat_map(|it| it.takes).filter_map(|it| it.into_replay().ok()).collect()
}

pub struct TakeShelf {
    folder: Option<PathBuf>,
    /// The level and its takes, as they were last read or written.
    shelved: Option<(PathBuf, Arc<[Option<Replay>]>)>,
}

impl TakeShelf {
    pub fn new(host: &Host) -> Self {
        Self { folder: host.data_folder.as_ref().map(|data| data.join("takes")), shelved: None }
    }

    fn file_for(&self, level: &Path) -> Option<PathBuf> {
        let real = level.is_absolute().then(|| level.canonicalize().ok()).flatten();
        let name = fingerprint(real.as_deref().unwrap_or(level).as_os_str().as_encoded_bytes());
        Some(self.folder.as_ref()?.join(format!("{name:016x}.ron")))
    }

    fn store(&mut self, level: PathBuf, takes: &Arc<[Option<Replay>]>) -> Result<(), String> {
        let before = self.shelved.replace((level.clone(), Arc::clone(takes)));
        let known =
            before.filter(|(old, _)| *old == level).map(|(_, takes)| takes).unwrap_or_default();
        let Some(file) = self.file_for(&level).filter(|_| known != *takes) else { return Ok(()) };
        // Another window may have the same level open.
        let mut all = read(&file);
        all.retain(|it| !known.iter().chain(&**takes).flatten().any(|ours| ours == it));
        all.extend(takes.iter().flatten().cloned());
        let newest = all[all.len().saturating_sub(MOST_TAKES)..].iter().map(ReplayEntry::from);
        let contents =
            TakesFile { version: 1, level: level.display().to_string(), takes: newest.collect() };
        // If the folder cannot be made, the write fails and says so.
        let _ = file.parent().map(fs::create_dir_all);
        let text = standard_layout(&inline(&contents), "Takes");
        write_atomically(&file, text.as_bytes()).map_err(|error| error.to_string())?;
        self.forget_old_levels();
        Ok(())
    }

    fn forget_old_levels(&self) {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files: Vec<_> = entries
            .filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path())))
            .collect();
        files.sort_unstable();
        for (_, file) in files.iter().rev().skip(MOST_LEVELS) {
            let _ = fs::remove_file(file);
        }
    }
}

impl Editor {
    /// Takes that are being dragged or typed in wait until that is done.
    pub(super) fn shelve_takes(&mut self) {
        let (level, takes) = (self.origin(), &self.document.content().takes);
        let shelf = &mut self.files.takes;
        let is_shelved =
            shelf.shelved.as_ref().is_some_and(|it| it.0 == level && Arc::ptr_eq(&it.1, takes));
        if !is_shelved
            && !self.document.in_gesture()
            && let Err(cause) = shelf.store(level, takes)
        {
            self.warn(format!("The takes are not stored: {cause}"));
        }
    }

    /// Brings back what was played in the level that has just been opened.
    pub(super) fn unshelve_takes(&mut self) {
        let level = self.origin();
        for take in self.files.takes.file_for(&level).iter().flat_map(|file| read(file)) {
            self.document.add_take(Some(take));
        }
        self.files.takes.shelved = Some((level, Arc::clone(&self.document.content().takes)));
    }

    /// Starts a level that has no past, and so no takes.
    pub(super) fn start_without_takes(&mut self) {
        self.files.takes.shelved = None;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_format_of_the_takes_file_still_reads() {
        let takes = super::read("tests/frozen/v1/takes.ron".as_ref());
        let found: Vec<_> =
            takes.iter().map(|it| (&*it.name, it.inputs.ticks(), it.seed)).collect();
        assert_eq!(found, [("take 1", 72, None), ("take 2", 30, Some(7))]);
    }
}
