//! Where files are read from. A level finds the files that it names wherever it came from itself.

use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Files that can be read: a disk, or what a browser has been given.
pub trait ReadFiles: Debug + Send + Sync {
    /// The file's bytes, or `None` if there are more than `most`.
    fn read(&self, path: &Path, most: u64) -> io::Result<Option<Vec<u8>>>;

    /// What is at that path, behind any links.
    fn sort_of(&self, path: &Path) -> Option<EntrySort>;

    /// What is in a folder, in no order.
    #[cfg(feature = "host")]
    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether a text that has no path of its own can find a file here.
    fn goes_by_name(&self) -> bool {
        false
    }

    /// What a symbolic link says, if that is one.
    fn link_target(&self, _path: &Path) -> Option<PathBuf> {
        None
    }

    #[cfg(feature = "host")]
    fn is_file(&self, path: &Path) -> bool {
        self.sort_of(path) == Some(EntrySort::File)
    }

    fn exists(&self, path: &Path) -> bool {
        self.sort_of(path).is_some()
    }

    /// The file that a symbolic link stands for. This leaves other paths as they are, and follows a
    /// link whose target does not exist yet.
    fn behind_links(&self, path: &Path) -> PathBuf {
        const MOST_LINKS: usize = 40;
        let follow = |path: &PathBuf| Some(path.parent()?.join(self.link_target(path)?));
        let chain = std::iter::successors(Some(path.to_owned()), follow);
        chain.take(MOST_LINKS).last().unwrap_or_default()
    }

    /// The path that `file` calls `name`. Backslashes count as slashes anywhere.
    fn beside(&self, file: &Path, name: &str) -> PathBuf {
        file.with_file_name("").join(name.replace('\\', "/"))
    }

    /// The file that the level at `level` calls `name`.
    ///
    /// A level behind a symbolic link means the file beside its real self. Only if there is none
    /// does one beside the link count.
    fn linked_file(&self, level: &Path, name: &str) -> PathBuf {
        let beside = |file: &Path| self.beside(file, name);
        let (real, apparent) = (beside(&self.behind_links(level)), beside(level));
        if real != apparent && !self.exists(&real) && self.exists(&apparent) {
            apparent
        } else {
            real
        }
    }
}

pub type SharedFiles = Arc<dyn ReadFiles>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntrySort {
    File,
    Folder,
    /// A pipe or a device, which may never end and cannot be read twice.
    Stream,
}

/// The computer's own file system.
#[derive(Debug)]
pub struct Disk;

impl ReadFiles for Disk {
    fn read(&self, path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
        // Of a folder, Windows would say that access is denied.
        let file = File::open(path).map_err(|cause| {
            if path.is_dir() { io::ErrorKind::IsADirectory.into() } else { cause }
        })?;
        let length = file.metadata()?.len();
        if length > most {
            return Ok(None);
        }
        // A pipe reports no length, so the read is capped as well.
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(most.saturating_add(1)).read_to_end(&mut bytes)?;
        Ok((bytes.len() as u64 <= most).then_some(bytes))
    }

    fn sort_of(&self, path: &Path) -> Option<EntrySort> {
        Some(match fs::metadata(path).ok()? {
            entry if entry.is_file() => EntrySort::File,
            entry if entry.is_dir() => EntrySort::Folder,
            _ => EntrySort::Stream,
        })
    }

    fn link_target(&self, path: &Path) -> Option<PathBuf> {
        fs::read_link(path).ok()
    }

    #[cfg(feature = "host")]
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }
}

/// Files that a game has handed over, by what a level calls them.
#[derive(Debug)]
pub struct Supplied(pub Vec<(String, Vec<u8>)>);

impl Supplied {
    fn find(&self, path: &Path) -> Option<&[u8]> {
        let is_it = |name: &str| NoFiles.linked_file(Path::new(""), name) == path;
        self.0.iter().find(|(name, _)| is_it(name)).map(|(_, bytes)| &**bytes)
    }
}

impl ReadFiles for Supplied {
    fn read(&self, path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "it was not supplied");
        let bytes = self.find(path).ok_or_else(missing)?;
        Ok((bytes.len() as u64 <= most).then(|| bytes.to_vec()))
    }

    fn sort_of(&self, path: &Path) -> Option<EntrySort> {
        self.find(path).map(|_| EntrySort::File)
    }

    fn goes_by_name(&self) -> bool {
        true
    }
}

/// What a text that came from no file can reach.
#[derive(Debug)]
pub struct NoFiles;

impl ReadFiles for NoFiles {
    fn read(&self, _: &Path, _: u64) -> io::Result<Option<Vec<u8>>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn sort_of(&self, _: &Path) -> Option<EntrySort> {
        None
    }
}
