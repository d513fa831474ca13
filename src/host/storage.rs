use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::reading::{EntrySort, ReadFiles};

/// Files that can be written too.
pub trait Storage: ReadFiles {
    /// Replaces a file's contents in one step, so that a failure leaves the old ones whole.
    ///
    /// It asks nothing. A user's files go through `store`.
    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()>;

    /// At most so many of a file's bytes, from that one on.
    fn read_part(&self, path: &Path, from: u64, most: usize) -> io::Result<Vec<u8>> {
        let all = self.read(path, u64::MAX)?.unwrap_or_default();
        Ok(all.into_iter().skip(from as usize).take(most).collect())
    }

    fn remove(&self, path: &Path) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Makes a folder, and those above it.
    fn make_folder(&self, path: &Path) -> io::Result<()>;

    fn stamp(&self, path: &Path) -> Option<Stamp>;

    /// The path from the top, with links left as they are.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// The one path of something that exists, without links or `..`.
    fn real_path(&self, path: &Path) -> Option<PathBuf>;

    /// Takes a small file for this program alone, making it if need be. `None` says that another
    /// program has it.
    fn claim(&self, path: &Path) -> io::Result<Option<Box<dyn Claim>>>;

    /// What `~` stands for.
    fn home(&self) -> Option<PathBuf> {
        None
    }

    /// Whether two names stand for one file.
    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        self.is_file(a) && self.real_path(a) == self.real_path(b)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.sort_of(path) == Some(EntrySort::Folder)
    }

    /// Whether there is a file with something in it.
    fn holds_anything(&self, path: &Path) -> bool {
        self.is_file(path) && self.stamp(path).is_some_and(|stamp| stamp.bytes > 0)
    }

    /// Writes one of Cholla's own files, making its folder if need be.
    fn write_own(&self, path: &Path, contents: &[u8]) -> Result<(), WriteError> {
        let folder = path.parent().map_or(Ok(()), |folder| self.make_folder(folder));
        folder
            .and_then(|()| self.write(path, contents))
            .map_err(|cause| WriteError::new(path, cause))
    }

    /// What the level at `from` calls `file`: a path from its folder if there is one, with slashes.
    fn link(&self, from: Option<&Path>, file: &Path) -> String {
        // `..` leads out of the real folder, not out of a symbolic link to it.
        let real_folder = |path: &Path| self.real_path(path.parent()?);
        // Its own folder may be missing.
        let through =
            |above: &Path| Some(self.real_path(above)?.join(file.strip_prefix(above).ok()?));
        let real = file.ancestors().skip(1).find_map(through).unwrap_or_else(|| file.to_owned());
        let folder = from.and_then(|from| real_folder(&self.behind_links(from)));
        let way = match folder.and_then(|folder| pathdiff::diff_paths(&real, folder)) {
            // It is on another of Windows' drives, and its real path begins with `\\?\`.
            Some(way) if way.has_root() => self.absolute(file),
            way => way.unwrap_or_else(|| file.to_owned()),
        };
        way.to_string_lossy().replace('\\', "/")
    }
}

/// A file that no other program can claim until this is dropped, or this program ends.
pub trait Claim: Send {
    fn text(&mut self) -> io::Result<String>;

    fn set_text(&mut self, text: &str) -> io::Result<()>;
}

/// Enough to tell that a file has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp {
    /// The time since 1970.
    pub modified: Duration,
    pub bytes: u64,
}

/// A write that failed, with the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: cannot write the file: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl WriteError {
    pub fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), cause }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether Windows may take a file of that name for a device, whatever its extension.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split_once('.').map_or(name, |(stem, _)| stem).trim_end();
    let stem = stem.to_ascii_lowercase();
    match stem.strip_suffix(|c| matches!(c, '0'..='9' | '¹' | '²' | '³')) {
        Some(port) => matches!(port, "com" | "lpt"),
        None => matches!(&*stem, "con" | "prn" | "aux" | "nul"),
    }
}

/// A number that stands for these bytes in every build, for Cholla's own files to hold (FNV-1a).
pub fn fingerprint(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01B3);
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, mix)
}
