//! Keeping the files that a level names the same, when it is written to another folder.

use std::path::{Path, PathBuf, absolute};

use crate::host::Storage;

/// What a level at `to` must call the file that one at `from` calls `name`.
pub fn renamed(storage: &dyn Storage, from: &Path, to: &Path, name: &str) -> String {
    let [from, to] = [from, to].map(|path| absolute(path).unwrap_or_else(|_| path.to_owned()));
    // The folder of `to` may be yet to make.
    let mut folders = to.ancestors().skip(1).enumerate();
    let (unmade, folder) = folders.find(|(_, it)| storage.is_folder(it)).unwrap_or((0, &to));
    let beside: PathBuf = if unmade == 0 { to.clone() } else { folder.join("level") };
    let home = |file: &Path| storage.real_path(storage.behind_links(file).parent()?);
    if Path::new(name).has_root() || (unmade == 0 && home(&from) == home(&beside)) {
        return name.to_owned();
    }
    let link = storage.link(Some(&beside), &storage.linked_file(&from, name));
    if Path::new(&link).has_root() { link } else { "../".repeat(unmade) + &link }
}
