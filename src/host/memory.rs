//! Storage with no disk behind it.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::storage::{Claim, Stamp, Storage};
use crate::reading::{EntrySort, ReadFiles};

/// Files by their paths. A folder exists while there is a file in it. Clones share everything.
#[derive(Clone, Debug, Default)]
pub struct Memory(Arc<Mutex<MemoryFiles>>);

#[derive(Debug, Default)]
struct MemoryFiles {
    files: BTreeMap<PathBuf, (Vec<u8>, Stamp)>,
    claimed: BTreeSet<PathBuf>,
    /// It stands in for the time in each stamp.
    writes: u64,
}

impl Memory {
    fn stored(&self) -> MutexGuard<'_, MemoryFiles> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self, path: &Path) -> io::Result<(Vec<u8>, Stamp)> {
        Ok(self.stored().files.remove(&self.absolute(path)).ok_or(io::ErrorKind::NotFound)?)
    }
}

impl ReadFiles for Memory {
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let (folder, stored) = (self.absolute(folder), self.stored());
        let first_step =
            |path: &PathBuf| Some(folder.join(path.strip_prefix(&folder).ok()?.iter().next()?));
        stored.files.keys().filter_map(first_step).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
        let stored = self.stored();
        let (bytes, stamp) =
            stored.files.get(&self.absolute(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok((stamp.bytes <= most).then(|| bytes.clone()))
    }

    fn sort_of(&self, path: &Path) -> Option<EntrySort> {
        let path = self.absolute(path);
        let stored = self.stored();
        let (first, _) = stored.files.range(path.clone()..).next()?;
        first
            .starts_with(&path)
            .then(|| if *first == path { EntrySort::File } else { EntrySort::Folder })
    }
}

impl Storage for Memory {
    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let mut stored = self.stored();
        stored.writes += 1;
        let stamp =
            Stamp { modified: Duration::from_nanos(stored.writes), bytes: contents.len() as u64 };
        stored.files.insert(self.absolute(path), (contents.to_vec(), stamp));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.take(path).map(drop)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let file = self.take(from)?;
        self.stored().files.insert(self.absolute(to), file);
        Ok(())
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    /// A folder's is that of its newest file.
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let (path, stored) = (self.absolute(path), self.stored());
        stored
            .files
            .iter()
            .filter(|(file, _)| file.starts_with(&path))
            .map(|(_, (_, stamp))| *stamp)
            .max()
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.components().fold(PathBuf::from("/"), |mut whole, part| {
            match part {
                Component::Normal(name) => whole.push(name),
                Component::ParentDir => _ = whole.pop(),
                _ => {}
            }
            whole
        })
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        Some(self.absolute(path))
    }

    fn claim(&self, path: &Path) -> io::Result<Option<Box<dyn Claim>>> {
        let path = self.absolute(path);
        let is_free = self.stored().claimed.insert(path.clone());
        Ok(is_free.then(|| Box::new(Held { memory: self.clone(), path }) as _))
    }
}

struct Held {
    memory: Memory,
    path: PathBuf,
}

impl Claim for Held {
    fn text(&mut self) -> io::Result<String> {
        let bytes = self.memory.read(&self.path, u64::MAX).ok().flatten().unwrap_or_default();
        String::from_utf8(bytes).map_err(io::Error::other)
    }

    fn set_text(&mut self, text: &str) -> io::Result<()> {
        self.memory.write(&self.path, text.as_bytes())
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.memory.stored().claimed.remove(&self.path);
    }
}
