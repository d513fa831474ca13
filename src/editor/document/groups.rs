//! Groups. A group is a name that objects share, and they are selected as one.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use super::{Document, Selection};
use crate::sim::Key;

/// The members of each group, in the file's order.
pub type Groups = HashMap<String, Vec<Key>>;

impl Document {
    pub fn groups(&self) -> Rc<Groups> {
        self.groups.get(self.revisions.objects, || {
            let mut groups = Groups::default();
            for (key, object) in self.world().entries().filter(|(_, it)| !it.group.is_empty()) {
                groups.entry(object.group.clone()).or_default().push(key);
            }
            groups
        })
    }

    /// Those objects, and all in their groups that is neither hidden nor locked.
    pub fn with_their_groups(&self, keys: impl IntoIterator<Item = Key>) -> Selection {
        let mut keys: Vec<_> = keys.into_iter().collect();
        let names = keys.iter().filter_map(|key| Some(&self.world().get(*key)?.group));
        for name in names.filter(|name| !name.is_empty()).collect::<BTreeSet<_>>() {
            keys.extend(
                self.groups()[name].iter().filter(|it| self.can_pick(self.world().at(**it))),
            );
        }
        keys.into_iter().collect()
    }

    /// The group that the selection is the whole of, if it is just that.
    pub fn selected_group(&self) -> Option<&str> {
        let first = self.selection.iter().next()?;
        let name = &self.world().get(first)?.group;
        (!name.is_empty() && self.with_their_groups([first]) == self.selection).then_some(name)
    }
}
