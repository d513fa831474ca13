//! Names for the files in an output folder.

use std::collections::HashSet;

/// Windows keeps these for itself, with a digit after them too.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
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
        let letters = stem.strip_suffix(|c: char| c.is_ascii_digit()).unwrap_or(&stem);
        if stem.is_empty() || DEVICES.iter().any(|device| letters.eq_ignore_ascii_case(device)) {
            stem.insert_str(0, "level_");
        }
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let mut stems = std::iter::once(stem.clone()).chain(numbered);
        stems.find(|stem| self.taken.insert(stem.to_lowercase())).unwrap_or_default()
    }
}
