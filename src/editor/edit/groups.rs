//! Grouping and ungrouping, and the groups of copies.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::Edit;
use crate::editor::document::Document;
use crate::level::Object;
use crate::limits::counted;

/// Gives out names of groups that neither the level has nor has been given before.
pub struct GroupNamer<'a> {
    document: &'a Document,
    given: HashSet<String>,
    /// For each stem, the last number that was tried.
    numbers: HashMap<String, u64>,
}

impl<'a> GroupNamer<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, given: HashSet::default(), numbers: HashMap::default() }
    }

    /// That name if it is free, and else the like of it with another number.
    fn name_like(&mut self, wanted: &str) -> String {
        let numbered = wanted.rsplit_once(' ').filter(|(_, number)| number.parse::<u64>().is_ok());
        let (stem, groups) = (numbered.map_or(wanted, |(stem, _)| stem), self.document.groups());
        let (mut name, number) = (wanted.to_owned(), self.numbers.entry(stem.into()).or_insert(1));
        while groups.contains_key(&name) || !self.given.insert(name.clone()) {
            *number += 1;
            name = format!("{stem} {number}");
        }
        name
    }

    /// Makes each group among objects that are about to be added a new one. A member that comes
    /// alone is in none.
    pub fn regroup(&mut self, copies: &mut [Object]) {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (place, copy) in copies.iter().enumerate().filter(|(_, it)| !it.group.is_empty()) {
            groups.entry(copy.group.clone()).or_default().push(place);
        }
        for (old, places) in groups {
            let new = if places.len() > 1 { self.name_like(&old) } else { String::new() };
            places.into_iter().for_each(|it| copies[it].group.clone_from(&new));
        }
    }
}

impl Edit<'_> {
    /// Groups do not nest, so this merges any that are selected.
    pub(super) fn group(&mut self) {
        let name = GroupNamer::new(self).name_like("group 1");
        let objects = counted(self.selection().len(), "object");
        self.outbox.say(format!("Grouped {objects} as `{name}`. Double-click reaches one of them"));
        self.change_objects("Group", |object| object.group.clone_from(&name));
    }

    pub(super) fn ungroup(&mut self) {
        self.change_objects("Ungroup", |object| object.group.clear());
    }
}
