//! A world as the editor's document: changing it in place, and what only an editor looks up.
//!
//! No run comes here. It lies within `sim` so that nothing else can touch a world's indexes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::shared_object::SharedObject;
use super::switchboard::Switchboard;
use super::world::{Catalog, Key, World};
use crate::id::Id;
use crate::level::{Object, Settings};

/// Objects to put under their keys, sorted by key. `None` removes one.
pub struct ObjectChanges(Vec<(Key, Option<SharedObject>)>);

impl FromIterator<(Key, Option<Object>)> for ObjectChanges {
    fn from_iter<I: IntoIterator<Item = (Key, Option<Object>)>>(changes: I) -> Self {
        let (mut keys, mut objects) = (Vec::new(), Vec::new());
        for (key, object) in changes {
            keys.push((key, object.is_some()));
            objects.extend(object);
        }
        let mut objects = SharedObject::all(objects);
        let change = |(key, is_put)| (key, if is_put { objects.next() } else { None });
        Self(keys.into_iter().map(change).collect())
    }
}

impl ObjectChanges {
    /// Puts the objects under those keys, one each.
    pub fn putting(keys: impl IntoIterator<Item = Key>, objects: Vec<Object>) -> Self {
        Self(keys.into_iter().zip(SharedObject::all(objects).map(Some)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, Option<&Object>)> {
        self.0.iter().map(|(key, object)| (*key, object.as_deref()))
    }

    /// What goes under `key`, if that changes.
    pub fn get(&self, key: Key) -> Option<Option<&Object>> {
        let place = self.0.binary_search_by_key(&key, |(key, _)| *key).ok()?;
        Some(self.0[place].1.as_deref())
    }

    /// Adds the changes to the keys that have none yet.
    pub fn fill_from(&mut self, other: Self) {
        self.0.extend(other.0);
        self.0.sort_by_key(|(key, _)| *key);
        self.0.dedup_by_key(|(key, _)| *key);
    }

    /// Drops those that would leave the world as it is.
    pub fn forget_unchanged(&mut self, world: &World) {
        self.0.retain(|(key, object)| object.as_deref() != world.get(*key));
    }
}

impl World {
    /// Takes settings that are valid. Nothing is indexed again.
    pub(crate) fn set_settings(&mut self, settings: Settings) {
        self.settings = Arc::new(settings);
    }

    /// Makes the changes, and gives those that take them back. The result must be valid.
    pub(crate) fn edit(&mut self, mut changes: ObjectChanges) -> ObjectChanges {
        let catalog = Arc::make_mut(&mut self.catalog);
        (catalog.natures, catalog.seats, catalog.sifted, catalog.switchboard) = Default::default();
        let end = changes.0.last().map_or(0, |(key, _)| *key as usize + 1);
        if end > catalog.objects.len() {
            catalog.objects.resize(end, None);
            catalog.fixtures.resize(end, None);
        }
        catalog.change_ids(&changes);
        // One pass, since so many objects may change that they overflow every cache.
        let mut drawn = std::mem::take(&mut catalog.drawn);
        drawn.set_all(changes.0.iter_mut().map(|(key, object)| {
            let rect = object.as_ref().map(|new| new.rect);
            *object = catalog.replace(*key, object.take());
            (*key, rect)
        }));
        catalog.drawn = drawn;
        catalog.extents.tidy();
        changes
    }

    /// The first key that no object has had.
    pub(crate) fn next_key(&self) -> Key {
        self.catalog.objects.len() as Key
    }

    pub(crate) fn first_body(&self) -> Option<Key> {
        self.catalog().bodies.values().next().copied()
    }

    /// The spawner that would give this id to something that it makes.
    pub(crate) fn spawner_named_in(&self, id: &str) -> Option<Key> {
        self.spawned_handle(id).map(|handle| handle.key)
    }
}

/// The id may have passed to another object already.
fn remove_own(keys: &mut BTreeMap<Id, Key>, id: &Id, key: Key) {
    if keys.get(id) == Some(&key) {
        keys.remove(id);
    }
}

impl Catalog {
    /// In loops of their own, where the processor can wait for many cache misses at once.
    fn change_ids(&mut self, changes: &ObjectChanges) {
        let (mut leaving, mut entering) = (Vec::new(), Vec::new());
        for (key, new) in changes.iter() {
            let old = self.objects[key as usize].as_deref();
            if !old.zip(new).is_some_and(|(old, new)| old.id.is_same(&new.id)) {
                leaving.extend(old.map(|old| (old.id.as_str(), key)));
                entering.extend(new.map(|new| (new.id.as_str(), key)));
            }
        }
        leaving.into_iter().for_each(|(id, key)| self.keys.remove(id, key));
        self.keys.reserve(entering.len());
        entering.into_iter().for_each(|(id, key)| self.keys.insert(id, key));
    }

    /// Changes all but `keys` and `drawn`, and gives what was under the key.
    fn replace(&mut self, key: Key, new: Option<SharedObject>) -> Option<SharedObject> {
        let old = self.objects[key as usize].take();
        old.iter().for_each(|old| self.leave(key, old));
        new.iter().for_each(|new| self.enter(key, new));
        self.objects[key as usize] = new;
        old
    }

    /// Undoes [`Self::enter`].
    fn leave(&mut self, key: Key, old: &Object) {
        self.census.count(old, -1);
        if Switchboard::concerns(old) {
            remove_own(&mut self.logical, &old.id, key);
        }
        if self.fixtures[key as usize].take().is_none() {
            remove_own(&mut self.bodies, &old.id, key);
            remove_own(&mut self.spawners, &old.id, key);
            if self.tracks.remove(&key).is_some() {
                self.extents.set(key, None);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_objects_can_trade_ids() {
        let mut world = crate::testing::world(
            r#"Crate(id: "a", rect: (0, 0, 8, 8)), Crate(id: "b", rect: (16, 0, 8, 8))"#,
        );
        let filed = |world: &World| {
            ["a", "b"].map(|id| (world.key_of(id), world.catalog().bodies.get(id).copied()))
        };
        let traded = [(0, "b"), (1, "a")]
            .map(|(key, id)| (key, Some(Object { id: id.into(), ..world.at(key).clone() })));
        let undo = world.edit(traded.into_iter().collect());
        assert_eq!((world.len(), filed(&world)), (2, [(Some(1), Some(1)), (Some(0), Some(0))]));
        world.edit(undo);
        assert_eq!((world.len(), filed(&world)), (2, [(Some(0), Some(0)), (Some(1), Some(1))]));
    }
}
