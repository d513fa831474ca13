//! Storage on the computer's own file system.

mod replace;

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::storage::{Claim, Stamp, Storage};
use crate::reading::{Disk, ReadFiles};

impl Storage for Disk {
    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }
    /// The file keeps its permissions, and a link to it stays a link.
    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        match fs::metadata(path) {
            // Renaming would replace a device or a pipe instead of writing to it.
            Ok(metadata) if !metadata.is_file() => return fs::write(path, contents),
            // Renaming would also succeed where the user has forbidden writing.
            Ok(metadata) if metadata.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            _ => {}
        }
        replace::replace(&self.behind_links(path), contents)
    }

    fn read_part(&self, path: &Path, from: u64, most: usize) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::with_capacity(most));
        file.seek(SeekFrom::Start(from))?;
        file.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let entry = fs::metadata(path).ok()?;
        let modified =
            entry.modified().ok().and_then(|it| it.duration_since(SystemTime::UNIX_EPOCH).ok());
        Some(Stamp { modified: modified.unwrap_or_default(), bytes: entry.len() })
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn claim(&self, path: &Path) -> io::Result<Option<Box<dyn Claim>>> {
        // Windows can neither lock nor truncate a file that is only appended to.
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Not every file system has locks. There, every claim succeeds.
        let is_taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Box::new(file) as _))
    }

    /// Hard links count too.
    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        // Opening a pipe to compare it would wait for ever.
        self.is_file(a) && self.is_file(b) && same_file::is_same_file(a, b).unwrap_or(false)
    }
}

impl Claim for File {
    fn text(&mut self) -> io::Result<String> {
        self.rewind()?;
        io::read_to_string(self)
    }

    fn set_text(&mut self, text: &str) -> io::Result<()> {
        self.set_len(0)?;
        self.rewind()?;
        self.write_all(text.as_bytes())
    }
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

        Disk.write(&link, b"new").unwrap();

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

        let message = Disk.write_own(&path, b"new").unwrap_err().to_string();

        assert!(message.contains("level.ron") && message.contains("read-only"), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    }
}
