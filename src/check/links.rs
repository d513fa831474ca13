//! Goals that lead nowhere.

use std::collections::HashMap;
use std::path::Path;

use super::{Warning, of_each};
use crate::formats::{self, Format, RonSort};
use crate::host::Host;
use crate::sim::World;

/// The goals whose next level cannot be played. `level` is the file that their links start from.
pub async fn dead_links(host: &Host, level: &Path, world: &World) -> Vec<Warning> {
    let mut flaws = HashMap::new();
    let found = of_each(world, usize::MAX, |key, goal| {
        let name = Some(&goal.logic_or_default().next).filter(|name| !name.is_empty())?;
        let flaw = flaws.entry(name.clone()).or_insert_with(|| link_flaw(host, level, name));
        let message = format!("`{}` leads nowhere: {}", goal.id, flaw.as_ref()?);
        Some(Warning::about(world, key, message))
    });
    found.await.0
}

/// Why the level at `level` cannot go on to the one that it calls `name`, as a clause.
pub fn link_flaw(host: &Host, level: &Path, name: &str) -> Option<String> {
    let file = host.storage.linked_file(level, name);
    let flaw = if host.storage.is_file(&file) {
        what_else(host, &file)?
    } else if host.storage.exists(&file) {
        "is not a file".into()
    } else {
        "is missing".into()
    };
    Some(format!("the next level, `{name}`, {flaw}"))
}

/// What a file is instead, if it is no level. What is wrong with one is told where that is checked.
fn what_else(host: &Host, file: &Path) -> Option<String> {
    let is_level = match host.load(file) {
        Ok(source) if Format::of(&source) == Format::Ron => match RonSort::of(&source) {
            RonSort::Level => RonSort::shows_a_level(&source),
            sort => return Some(format!("is {}, not a level", sort.noun())),
        },
        Ok(source) => formats::read(source).is_ok(),
        Err(_) => false,
    };
    (!is_level).then(|| "cannot be read as a level".into())
}
