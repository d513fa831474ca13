//! Names for the files in an output folder.

use std::collections::HashSet;
use std::path::Path;

use crate::host::{Storage, is_device_name};

/// In bytes.
const LONGEST: usize = 100;

#[derive(Default)]
pub struct FileNames {
    /// In lower case, since many file systems ignore case.
    taken: HashSet<String>,
}

impl FileNames {
    /// A stem that no other level has. It holds no dot and no slash, so it stays in the folder.
    pub fn stem_for(&mut self, level: &str) -> String {
        let mut stem = level.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        stem.truncate(stem.floor_char_boundary(LONGEST));
        if stem.is_empty() || is_device_name(&stem) {
            stem.insert_str(0, "level_");
        }
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let mut stems = std::iter::once(stem.clone()).chain(numbered);
        stems.find(|stem| self.taken.insert(stem.to_lowercase())).unwrap_or_default()
    }
}

/// Whether two files that are yet to be written would be one.
pub fn are_alike(storage: &dyn Storage, a: &Path, b: &Path) -> bool {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let [a, b] = [a, b].map(|path| storage.absolute(path));
    a == b || (ignores_case && a.as_os_str().eq_ignore_ascii_case(b))
}
