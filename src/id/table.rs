//! Finding an object by its id.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// The places of ids in a list that its user keeps. It holds no ids itself, so it is a third of the
/// size of a map, clones as a plain copy, and grows without looking at them.
#[derive(Clone, Default)]
pub struct IdTable {
    entries: HashTable<IdEntry>,
    hasher: RandomState,
}

#[derive(Clone, Copy, PartialEq)]
struct IdEntry {
    hash: u32,
    place: u32,
}

/// The table takes bits from both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl IdTable {
    fn hash(&self, id: &str) -> u32 {
        self.hasher.hash_one(id) as u32
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn reserve(&mut self, more: usize) {
        self.entries.reserve(more, |entry| widened(entry.hash));
    }

    /// `id_at` gives the id at a place that has been inserted.
    pub fn find<'a>(&self, id: &str, id_at: impl Fn(u32) -> &'a str) -> Option<u32> {
        let hash = self.hash(id);
        let is_it = |entry: &IdEntry| entry.hash == hash && id_at(entry.place) == id;
        self.entries.find(widened(hash), is_it).map(|entry| entry.place)
    }

    /// Until one of them is removed, an id may be at two places.
    pub fn insert(&mut self, id: &str, place: u32) {
        let hash = self.hash(id);
        self.entries.insert_unique(widened(hash), IdEntry { hash, place }, |it| widened(it.hash));
    }

    #[cfg(feature = "editor")]
    pub fn remove(&mut self, id: &str, place: u32) {
        let entry = IdEntry { hash: self.hash(id), place };
        if let Ok(found) = self.entries.find_entry(widened(entry.hash), |it| *it == entry) {
            found.remove();
        }
    }
}
