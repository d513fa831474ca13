//! Goals that lead nowhere.

use std::collections::HashMap;
use std::path::Path;

use super::{Warning, of_each};
use crate::formats::{Format, RonSort};
use crate::host::Host;
use crate::sim::World;

/// The goals whose next level cannot be played. `level` is the file that their links start from.
pub async fn dead_links(host: &Host, level: &Path, world: &World) -> Vec<Warning> {
    let mut flaws = HashMap::new();
    let found = of_each(world, usize::MAX, |key, goal| {
        let name = Some(&goal.logic_or_default().next).filter(|name| !name.is_empty())?;
        let flaw = flaws.entry(name.clone()).or_insert_with(|| link_flaw(host, level, name));
        let message = format!("`{}` leads nowhere: {}", goal.id, flaw.as_ref()?);
        Some(Warning { message, objects: vec![key], area: goal.rect, fix: None })
    });
    found.await.0
}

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
