use std::sync::Arc;

use crate::sim::Key;

/// A set of objects. Undo steps share it instead of copying it.
#[derive(Clone, Debug, Default, Eq)]
pub struct Selection(Arc<[Key]>);

impl PartialEq for Selection {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self.0 == other.0
    }
}

impl Selection {
    /// In the file's order.
    pub fn keys(&self) -> &[Key] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = Key> + Clone {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn contains(&self, key: Key) -> bool {
        self.0.binary_search(&key).is_ok()
    }

    /// The one object, if there is just one.
    pub fn single(&self) -> Option<Key> {
        if let [key] = *self.0 { Some(key) } else { None }
    }

    #[must_use]
    pub fn toggled(&self, key: Key) -> Self {
        let added = (!self.contains(key)).then_some(key);
        self.iter().filter(|other| *other != key).chain(added).collect()
    }

    /// Whether both are one and the same, without comparing their keys.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl FromIterator<Key> for Selection {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        let mut keys: Vec<_> = keys.into_iter().collect();
        keys.sort_unstable();
        keys.dedup();
        Self(keys.into())
    }
}
