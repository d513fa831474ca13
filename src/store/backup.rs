//! Keeping what a file held before the user gave it up.

use std::path::{Path, PathBuf};

use crate::host::{Host, WriteError, file_name};

/// Among Cholla's own files, or if there are none beside the file.
pub fn backup_folder(host: &Host, file: &Path) -> PathBuf {
    host.data_folder
        .as_ref()
        .map_or_else(|| file.with_file_name(""), |data| data.join("overwritten"))
}

pub fn put_aside(host: &Host, file: &Path) -> Result<(), WriteError> {
    if !host.storage.holds_anything(file) {
        return Ok(());
    }
    let name = format!("{}-{}", host.clock.date().as_millis(), file_name(file));
    let backup = backup_folder(host, file).join(name);
    let bytes =
        host.storage.read(file, u64::MAX).map_err(|cause| WriteError::new(&backup, cause))?;
    host.storage.write_own(&backup, &bytes.unwrap_or_default())
}
