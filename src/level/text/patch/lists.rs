//! Patches the lists of a level's art, in which an item is a line.

use super::Patcher;
use crate::level::text::syntax::Group;

/// For a fresh field that is such a list, how many brackets deep it stands.
pub fn depth_of_list(field: &str) -> Option<usize> {
    let (name, value) = field.split_once(": ")?;
    match name {
        "sheets" | "skins" | "sprites" | "layers" if value.starts_with("[(") => Some(1),
        "rows" => Some(2),
        _ => None,
    }
}

fn items_of(list: &str) -> Vec<&str> {
    let items = Group::root(list).map(|group| group.items).unwrap_or_default();
    items.into_iter().map(|item| &list[item.value]).collect()
}

/// What tells an item from the others: a struct's first field, or all of a row.
fn name_of(item: &str) -> &str {
    let first = Group::root(item).and_then(|group| Some(group.items.first()?.value.clone()));
    first.map_or(item, |span| &item[span])
}

impl Patcher<'_> {
    /// Leaves alone what is alike at both ends, and edits the items between them in place.
    pub(super) fn list(&mut self, list: &Group, old: Option<&str>, new: &str, depth: usize) {
        if old == Some(new) {
            return;
        }
        let (old, new) = (items_of(old.unwrap_or("[]")), items_of(new));
        let is_alike = |(old, new): &(&&str, &&str)| name_of(old) == name_of(new);
        let head = old.iter().zip(&new).take_while(is_alike).count();
        // The text may end with empty rows, which `old` lacks. They are paired as any others.
        let tail = match old.len() == list.items.len() {
            true => old[head..].iter().rev().zip(new[head..].iter().rev()),
            false => [].iter().rev().zip([].iter().rev()),
        };
        let tail = tail.take_while(is_alike).count();
        let (written_end, new_end) = (list.items.len() - tail, new.len() - tail);
        let paired = written_end.min(new_end);
        let ends = (written_end..).zip(new_end..new.len());
        for (from, to) in (0..paired).map(|at| (at, at)).chain(ends) {
            self.value(list.items[from].value.clone(), old.get(from).copied(), new[to]);
        }
        let fresh = new[paired..new_end].iter().map(|item| self.splicer.spread(item, depth + 1));
        let added = fresh.map(|item| (paired, item)).collect();
        self.splicer.edit_list(list, (paired..written_end).collect(), added);
    }
}
