//! Ids for the objects that a file leaves unnamed.

use foldhash::{HashMap, HashMapExt, HashSet};

use super::object_line;
use crate::id::Id;
use crate::level::Object;

/// The id of an unnamed object that has no twin, such as `solid_0_-16_640_16`.
pub fn derived(object: &Object) -> String {
    let crate::Rect { x, y, w, h } = object.rect;
    format!("{}_{x}_{y}_{w}_{h}", object.kind.name().to_ascii_lowercase())
}

/// Names each object whose id is empty. The names do not depend on the order of the objects.
pub fn fill_in(objects: &mut [Object]) {
    // In the file's order, so that the ids lie in memory as their objects do. A large edit reads
    // them all, and waits for each one that lies elsewhere.
    let mut twins: Vec<(String, Vec<usize>)> = Vec::new();
    let mut places = HashMap::new();
    for (index, object) in objects.iter().enumerate().filter(|(_, object)| object.id.is_empty()) {
        let place = *places.entry(derived(object)).or_insert_with_key(|stem| {
            twins.push((stem.clone(), Vec::new()));
            twins.len() - 1
        });
        twins[place].1.push(index);
    }
    if twins.is_empty() {
        return;
    }
    let taken: HashSet<Id> = objects.iter().map(|object| object.id.clone()).collect();
    for (stem, indices) in &mut twins {
        if indices.len() > 1 {
            indices.sort_by_cached_key(|&index| object_line(&objects[index]));
        }
        let numbered = (2..).map(|number| format!("{stem}~{number}"));
        let names = std::iter::once(stem.clone()).chain(numbered);
        for (&index, name) in indices.iter().zip(names.filter(|name| !taken.contains(&**name))) {
            objects[index].id = name.into();
        }
    }
}
