//! Writing files so that a failure leaves the old contents whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::reading::{Disk, ReadFiles};

/// A write that failed, with the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: cannot write the file: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// Replaces a file's contents in one step. It keeps its permissions, and a link to it stays a link.
///
/// It asks nothing, so it is for Cholla's own files. A user's go through `store`.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<(), WriteError> {
    replace(path, contents).map_err(|cause| WriteError { path: path.to_owned(), cause })
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    match fs::metadata(path) {
        // Renaming would replace a device or a pipe instead of writing to it.
        Ok(metadata) if !metadata.is_file() => return fs::write(path, contents),
        // Renaming would also succeed where the user has forbidden writing.
        Ok(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }
    let mut file = AtomicWriteFile::open(Disk.behind_links(path))?;
    file.write_all(contents)?;
    file.commit()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether two names stand for one file on a disk, through links of either sort too.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Opening a pipe to compare it would wait for ever.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// The file that the level at `from` calls `name`.
pub fn resolve_link(from: Option<&Path>, name: &str) -> PathBuf {
    Disk.linked_file(from.unwrap_or(Path::new("")), name)
}

/// What the file at `from` calls `file`: a path from its folder, with slashes.
pub fn link(from: Option<&Path>, file: &Path) -> String {
    // `..` leads out of the real folder, not out of a symbolic link to it.
    let real_folder = |path: &Path| path.parent()?.canonicalize().ok();
    let real = real_folder(file).map_or(file.to_owned(), |folder| folder.join(file_name(file)));
    let folder = from.and_then(|from| real_folder(&Disk.behind_links(from)));
    let relative = folder.and_then(|folder| pathdiff::diff_paths(&real, folder));
    relative.as_deref().unwrap_or(file).to_string_lossy().replace('\\', "/")
}

/// A number that stands for these bytes in every build, for Cholla's own files to hold (FNV-1a).
pub fn fingerprint(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01B3);
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, mix)
}

/// Where Cholla keeps its own files, under the user's home: recovery copies, takes and best scores.
pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "cholla").map(|dirs| dirs.data_local_dir().to_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn keeps_links_and_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real.ron"), folder.path().join("link.ron"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.ron", &link).unwrap();

        write_atomically(&link, b"new").unwrap();

        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "a temporary file was left");
    }

    #[test]
    fn a_read_only_file_is_refused_and_left_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.ron");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();

        let message = write_atomically(&path, b"new").unwrap_err().to_string();

        assert!(message.contains("level.ron") && message.contains("read-only"), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    }
}
