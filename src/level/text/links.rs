//! Finding the files that a level names.

use std::fs;
use std::path::{Path, PathBuf};

/// The file that a symbolic link stands for. Unlike `canonicalize`, this leaves other paths as they
/// are, and follows a link whose target does not exist yet.
pub fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

/// The file that the level at `level` calls `name`. Backslashes count as slashes on any platform.
///
/// A level behind a symbolic link means the file beside its real self. Only if there is none does
/// one beside the link count.
pub fn linked_file(level: &Path, name: &str) -> PathBuf {
    let beside = |file: &Path| file.with_file_name("").join(name.replace('\\', "/"));
    let (real, apparent) = (beside(&behind_links(level)), beside(level));
    if !real.exists() && apparent.exists() { apparent } else { real }
}
