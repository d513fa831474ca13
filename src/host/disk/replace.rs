//! Replacing a file in one step, by renaming a finished draft over it.

use std::io::{self, Write};
use std::path::Path;

#[cfg(not(windows))]
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    file.write_all(contents)?;
    file.commit()
}

/// Windows refuses while another program has the file open, as a virus scanner or a game that
/// reloads it has for a moment. `AtomicWriteFile` would try once, and leave its draft behind.
#[cfg(windows)]
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    use std::hash::{BuildHasher, RandomState};

    let draft = path.with_file_name(format!(".cholla-{:016x}", RandomState::new().hash_one(path)));
    let mut file = std::fs::File::create_new(&draft)?;
    let written = file.write_all(contents).and_then(|()| file.sync_all());
    drop(file);
    written
        .and_then(|()| rename_patiently(&draft, path))
        .inspect_err(|_| _ = std::fs::remove_file(&draft))
}

#[cfg(windows)]
fn rename_patiently(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const PAUSES_MS: [u64; 7] = [0, 10, 20, 40, 80, 160, 320];

    for pause in PAUSES_MS {
        std::thread::sleep(std::time::Duration::from_millis(pause));
        match std::fs::rename(from, to) {
            Err(it) if matches!(it.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) => {}
            done => return done,
        }
    }
    let cause = "another program has it open, or you may not replace it";
    Err(io::Error::new(io::ErrorKind::PermissionDenied, cause))
}

#[cfg(all(test, windows))]
mod tests {
    use std::fs::{self, File};
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    #[test]
    fn a_file_that_a_game_holds_open_stays_whole_and_no_draft_is_left() {
        /// What C's `fopen` lets others do: read and write, but not delete.
        const SHARED: u32 = 0b011;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.ron");
        fs::write(&path, "old").unwrap();

        let held = File::options().read(true).share_mode(SHARED).open(&path).unwrap();
        let message = replace(&path, b"new").unwrap_err().to_string();
        assert!(message.contains("another program has it open"), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

        drop(held);
        replace(&path, b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}
