//! A world as the editor's document: changing it in place, and what only an editor looks up.
//!
//! No run comes here. It lies within `sim` so that nothing else can touch a world's indexes.

use std::sync::Arc;

use super::switchboard::Switchboard;
use super::world::{Catalog, Key, World};
use crate::geometry::Rect;
use crate::id::Id;
use crate::level::{Object, Settings};

impl World {
    /// Takes settings that are valid. Nothing is indexed again.
    pub(crate) fn set_settings(&mut self, settings: Settings) {
        self.settings = Arc::new(settings);
    }

    /// Puts each object under its key, or with `None` removes it. The result must be valid.
    pub(crate) fn edit(&mut self, changes: &[(Key, Option<Arc<Object>>)]) {
        let catalog = Arc::make_mut(&mut self.catalog);
        (catalog.natures, catalog.seats, catalog.sifted, catalog.switchboard) = Default::default();
        // All leave before any enters, since an id may pass from one object to another.
        for (key, new) in changes {
            catalog.leave(*key, new.as_deref());
        }
        let entering = changes.iter().filter_map(|(key, new)| Some((&new.as_ref()?.id, *key)));
        let new_ids = entering.filter(|(id, key)| catalog.id_at(*key) != Some(id));
        let new_ids: Vec<_> = new_ids.map(|(id, key)| (id.clone(), key)).collect();
        catalog.keys.reserve(new_ids.len());
        catalog.keys.extend(new_ids);
        for (key, new) in changes {
            match new {
                Some(new) => catalog.enter(*key, Arc::clone(new)),
                None => {
                    if let Some(slot) = catalog.objects.get_mut(*key as usize) {
                        *slot = None;
                    }
                }
            }
        }
        let rects = changes.iter().map(|(key, new)| (*key, new.as_ref().map(|new| new.rect)));
        catalog.drawn.set_all(rects);
        catalog.extents.tidy();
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

impl Catalog {
    fn id_at(&self, key: Key) -> Option<&Id> {
        Some(&self.objects.get(key as usize)?.as_ref()?.id)
    }

    /// Undoes the filing of whatever is under `key`, before `successor` takes its place.
    fn leave(&mut self, key: Key, successor: Option<&Object>) {
        let Some(Some(old)) = self.objects.get(key as usize) else { return };
        if successor.is_none_or(|new| new.id != old.id) {
            self.keys.remove(&old.id);
        }
        self.census.count(old, -1);
        if Switchboard::concerns(old) {
            self.logical.remove(&old.id);
        }
        if self.fixtures[key as usize].take().is_none() {
            self.bodies.remove(&old.id);
            self.spawners.remove(&old.id);
            if self.tracks.remove(&key).is_some() {
                self.extents.set(key, None::<Rect>);
            }
        }
    }
}
