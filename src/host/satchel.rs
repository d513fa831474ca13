//! The storage of a page in a browser, which sees no disk but only the files that it is handed.
//!
//! Each folder at the top is a *bundle*: files that were handed over together. Nothing is known of
//! what lay above one, so a `..` that leads out of it stays in the path, and links are saved as they
//! were written.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, io};

use super::clock::Clock;
use super::storage::{Claim, Stamp, Storage, WriteError};
use crate::reading::{EntrySort, ReadFiles};

/// Files in memory, and a list of the changes for the page to store. Clones share everything.
#[derive(Clone)]
pub struct Satchel {
    clock: Arc<dyn Clock>,
    stored: Arc<Mutex<StoredFiles>>,
}

/// A file that has been written or removed.
#[derive(Debug, PartialEq, Eq)]
pub struct SatchelChange {
    pub path: PathBuf,
    pub bytes: Option<Arc<[u8]>>,
    /// The time since 1970.
    pub modified: Duration,
    /// Whether it came through [`Storage::write_own`], or is a removal.
    pub is_own: bool,
}

#[derive(Default)]
struct StoredFiles {
    files: BTreeMap<PathBuf, (Arc<[u8]>, Stamp)>,
    /// The paths that files have named, each with the last file that did.
    named: BTreeMap<PathBuf, PathBuf>,
    changes: BTreeMap<PathBuf, SatchelChange>,
    revision: u64,
}

fn plain(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::from("/"), |mut whole, part| {
        match part {
            Component::ParentDir if whole.file_name().is_some() && whole.iter().count() > 2 => {
                whole.pop();
            }
            Component::ParentDir | Component::Normal(_) => whole.push(part),
            _ => {}
        }
        whole
    })
}

/// As on the disks of Windows and macOS, the case does not count.
fn ends_alike(path: &Path, end: &Path) -> bool {
    let mut parts = path.iter().rev();
    end.iter().rev().all(|part| parts.next().is_some_and(|it| it.eq_ignore_ascii_case(part)))
}

impl StoredFiles {
    /// The file at `path` or, for a folder, all those under it.
    fn under<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = (&'a PathBuf, Stamp)> {
        let from_there = self.files.range(path.to_owned()..).map(|(file, it)| (file, it.1));
        from_there.take_while(move |(file, _)| file.starts_with(path))
    }

    /// A picker loses the folders that files were in. So where a file names one that is not there,
    /// another of its bundle stands in whose own path is the end of that name.
    fn find(&self, path: &Path) -> PathBuf {
        let path = plain(path);
        let stand_in = || {
            let namer = self.named.get(&path).filter(|_| !self.files.contains_key(&path))?;
            let bundle = Satchel::bundle_of(if namer.parent().is_some() { namer } else { &path });
            let fits = |file: &&PathBuf| {
                *file != namer && file.strip_prefix(&bundle).is_ok_and(|it| ends_alike(&path, it))
            };
            let fitting = self.under(&bundle).map(|(file, _)| file).filter(fits);
            fitting.max_by_key(|file| file.iter().count()).cloned()
        };
        stand_in().unwrap_or(path)
    }

    fn set(&mut self, path: PathBuf, bytes: Option<Arc<[u8]>>, modified: Duration) {
        self.revision += 1;
        match bytes {
            Some(bytes) => {
                let stamp = Stamp { modified, bytes: bytes.len() as u64 };
                self.files.insert(path, (bytes, stamp))
            }
            None => self.files.remove(&path),
        };
    }
}

impl Satchel {
    pub fn new(clock: Arc<dyn Clock>) -> Self {
        Self { clock, stored: Arc::default() }
    }

    fn bundle_of(path: &Path) -> PathBuf {
        path.iter().take(2).collect()
    }

    /// Puts a file as the page has stored it, which is no change. `None` removes it.
    pub fn restore(&self, path: &Path, bytes: Option<Vec<u8>>, modified: Duration) {
        self.stored().set(plain(path), bytes.map(Arc::from), modified);
    }

    /// Only the last change to each file is listed.
    pub fn take_changes(&self) -> Vec<SatchelChange> {
        std::mem::take(&mut self.stored().changes).into_values().collect()
    }

    /// It changes with the files, and with the names that have been looked for.
    pub fn revision(&self) -> u64 {
        self.stored().revision
    }

    /// What that file has named so far, and what those have named in turn.
    pub fn named_by(&self, file: &Path) -> Vec<PathBuf> {
        let (stored, mut found) = (self.stored(), BTreeSet::new());
        let mut namers = vec![stored.find(file)];
        while let Some(namer) = namers.pop() {
            let named = stored.named.iter().filter(|(_, by)| **by == namer).map(|(it, _)| it);
            namers.extend(named.filter(|it| found.insert(*it)).map(|it| stored.find(it)));
        }
        found.into_iter().cloned().collect()
    }

    fn stored(&self) -> MutexGuard<'_, StoredFiles> {
        self.stored.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn bytes(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        let stored = self.stored();
        let lacking = || io::Error::new(io::ErrorKind::NotFound, "the page has not been given it");
        Ok(Arc::clone(&stored.files.get(&stored.find(path)).ok_or_else(lacking)?.0))
    }

    fn change(&self, path: &Path, bytes: Option<Arc<[u8]>>, is_own: bool) {
        /// The finest that a browser's date is.
        const INSTANT: Duration = Duration::from_millis(1);
        let mut stored = self.stored();
        let path = stored.find(path);
        let earliest = stored.files.get(&path).map(|(_, stamp)| stamp.modified + INSTANT);
        let modified = self.clock.date().max(earliest.unwrap_or_default());
        stored.set(path.clone(), bytes.clone(), modified);
        stored.changes.insert(path.clone(), SatchelChange { path, bytes, modified, is_own });
    }
}

impl fmt::Debug for Satchel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Satchel").finish_non_exhaustive()
    }
}

impl ReadFiles for Satchel {
    fn read(&self, path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
        self.bytes(path).map(|bytes| (bytes.len() as u64 <= most).then(|| bytes.to_vec()))
    }

    fn sort_of(&self, path: &Path) -> Option<EntrySort> {
        let stored = self.stored();
        let path = stored.find(path);
        let is_file = *stored.under(&path).next()?.0 == path;
        Some(if is_file { EntrySort::File } else { EntrySort::Folder })
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let (folder, stored) = (plain(folder), self.stored());
        let first_step = |(path, _): (&PathBuf, _)| {
            let step = path.strip_prefix(&folder).ok()?.iter().next()?;
            (step != "..").then(|| folder.join(step))
        };
        stored.under(&folder).filter_map(first_step).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn beside(&self, file: &Path, name: &str) -> PathBuf {
        let path = file.with_file_name("").join(name.replace('\\', "/"));
        let mut stored = self.stored();
        let (named, namer) = (plain(&path), stored.find(file));
        // A level with no file repeats what its map has named.
        let is_news = !stored.named.contains_key(&named);
        if is_news || file.has_root() {
            stored.named.insert(named, namer);
        }
        stored.revision += u64::from(is_news);
        path
    }
}

impl Storage for Satchel {
    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.change(path, Some(contents.into()), false);
        Ok(())
    }

    fn write_own(&self, path: &Path, contents: &[u8]) -> Result<(), WriteError> {
        self.change(path, Some(contents.into()), true);
        Ok(())
    }

    fn read_part(&self, path: &Path, from: u64, most: usize) -> io::Result<Vec<u8>> {
        let bytes = self.bytes(path)?;
        let rest = usize::try_from(from).ok().and_then(|it| bytes.get(it..)).unwrap_or_default();
        Ok(rest[..rest.len().min(most)].to_vec())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.bytes(path).map(|_| self.change(path, None, true))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let bytes = self.bytes(from)?;
        self.change(from, None, true);
        self.change(to, Some(bytes), true);
        Ok(())
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    /// A folder's is that of its newest file.
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let stored = self.stored();
        stored.under(&stored.find(path)).map(|(_, stamp)| stamp).max()
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        plain(path)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        Some(self.stored().find(path))
    }

    /// It always succeeds, since a page restores no file that another tab has claimed.
    fn claim(&self, path: &Path) -> io::Result<Option<Box<dyn Claim>>> {
        Ok(Some(Box::new(SatchelClaim { satchel: self.clone(), path: path.to_owned() })))
    }
}

struct SatchelClaim {
    satchel: Satchel,
    path: PathBuf,
}

impl Claim for SatchelClaim {
    fn text(&mut self) -> io::Result<String> {
        let bytes = self.satchel.bytes(&self.path).unwrap_or_default();
        String::from_utf8(bytes.to_vec()).map_err(io::Error::other)
    }

    fn set_text(&mut self, text: &str) -> io::Result<()> {
        self.satchel.write_own(&self.path, text.as_bytes()).map_err(io::Error::other)
    }
}
