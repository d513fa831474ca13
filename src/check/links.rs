//! Goals that lead nowhere.

use std::path::Path;

use crate::formats::{Format, RonSort};
use crate::host::Host;

/// Why the level at `level` cannot go on to the one that it calls `name`, as a clause.
pub fn link_flaw(host: &Host, level: &Path, name: &str) -> Option<String> {
    let file = host.storage.linked_file(level, name);
    let flaw = if host.storage.is_file(&file) {
        // What else is wrong with a level is told where that is checked.
        let source = host.load(&file).ok().filter(|it| Format::of(it) == Format::Ron)?;
        let sort = Some(RonSort::of(&source)).filter(|sort| *sort != RonSort::Level)?;
        format!("is {}, not a level", sort.noun())
    } else if host.storage.exists(&file) {
        "is not a file".into()
    } else {
        "is missing".into()
    };
    Some(format!("the next level, `{name}`, {flaw}"))
}
