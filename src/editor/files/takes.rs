//! The takes that were played and not kept, stored among Cholla's own files, one file a level.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{FilesMut, Home};
use crate::host::{Host, WriteError, fingerprint};
use crate::level::Replay;
use crate::level::text::{inline, standard_layout};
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
fn read(host: &Host, file: &Path) -> Vec<Replay> {
    let parsed = host.load(file).and_then(|source| source.parse_ron::<TakesFile>());
    parsed.into_iter().flat_map(|it| it.takes).filter_map(|it| it.into_replay().ok()).collect()
}

/// What a level's takes are filed under: its file, the one that it was made from, or its bare name.
fn label(home: &Home) -> PathBuf {
    home.made_from.first().filter(|_| home.path.is_none()).cloned().unwrap_or_else(|| home.origin())
}

fn file_for(host: &Host, level: &Path) -> Option<PathBuf> {
    let real = level.has_root().then(|| host.storage.real_path(level)).flatten();
    let name = fingerprint(real.as_deref().unwrap_or(level).as_os_str().as_encoded_bytes());
    Some(host.data_folder.as_ref()?.join(format!("takes/{name:016x}.ron")))
}

fn forget_old_levels(host: &Host, folder: &Path) {
    let mut files = host.storage.list(folder);
    files.sort_by_cached_key(|file| std::cmp::Reverse(host.storage.stamp(file)));
    for file in files.iter().skip(MOST_LEVELS) {
        let _ = host.storage.remove(file);
    }
}

/// The level and its takes, as they were last read or written.
#[derive(Default)]
pub struct StoredTakes {
    level: PathBuf,
    takes: Arc<[Option<Replay>]>,
}

impl StoredTakes {
    fn store(
        &mut self,
        host: &Host,
        level: PathBuf,
        takes: &Arc<[Option<Replay>]>,
    ) -> Result<(), WriteError> {
        let before =
            std::mem::replace(self, Self { level: level.clone(), takes: Arc::clone(takes) });
        let known = if before.level == level { before.takes } else { Arc::default() };
        let Some(file) = file_for(host, &level).filter(|_| known != *takes) else { return Ok(()) };
        // Another window may have the same file open. Two levels with no file only share a name.
        let mut all = if level.has_root() { read(host, &file) } else { Vec::new() };
        all.retain(|it| !known.iter().chain(&**takes).flatten().any(|ours| ours == it));
        all.extend(takes.iter().flatten().cloned());
        let newest = all[all.len().saturating_sub(MOST_TAKES)..].iter().map(ReplayEntry::from);
        let contents =
            TakesFile { version: 1, level: level.display().to_string(), takes: newest.collect() };
        host.storage.write_own(&file, standard_layout(&inline(&contents), "Takes").as_bytes())?;
        forget_old_levels(host, &file.with_file_name(""));
        Ok(())
    }
}

impl FilesMut<'_> {
    /// Takes that are being dragged or typed in wait until that is done.
    pub(super) fn store_takes(&mut self) {
        let (level, takes) = (label(&self.files.home), &self.edit.content().takes);
        let stored = &mut self.files.takes;
        let is_stored = stored.level == level && Arc::ptr_eq(&stored.takes, takes);
        if !is_stored
            && !self.edit.in_gesture()
            && let Err(cause) = stored.store(self.host, level, takes)
        {
            self.edit.outbox.warn(format!("The takes are not stored: {cause}"));
        }
    }

    /// Brings back what was played in the level that has just been opened.
    pub(super) fn restore_takes(&mut self) {
        let level = label(&self.files.home);
        for take in file_for(self.host, &level).iter().flat_map(|file| read(self.host, file)) {
            self.edit.add_take(Some(take));
        }
        self.files.takes = StoredTakes { level, takes: Arc::clone(&self.edit.content().takes) };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_format_of_the_takes_file_still_reads() {
        let takes =
            super::read(&crate::host::Host::desktop(), "tests/frozen/v1/takes.ron".as_ref());
        let found: Vec<_> =
            takes.iter().map(|it| (&*it.name, it.inputs.ticks(), it.seed)).collect();
        assert_eq!(found, [("take 1", 72, None), ("take 2", 30, Some(7))]);
    }
}
