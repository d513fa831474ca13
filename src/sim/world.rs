use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::Run;
use super::track::Track;
use crate::geometry::{Fixed, Rect};
use crate::id::Id;
use crate::index::Index;
use crate::level::{Kind, Level, LevelError, Object, Settings, validate};

/// An object's place in its world. Keys follow the file's order, and an edit never reuses one.
pub type Key = u32;

/// A level made ready to run. Runs only read it, so clones share all of it.
#[derive(Clone)]
pub struct World {
    settings: Arc<Settings>,
    stage: Arc<Stage>,
}

#[derive(Clone, Default)]
pub(super) struct Stage {
    objects: Vec<Option<Arc<Object>>>,
    keys: HashMap<Id, Key>,
    /// Every object, where it is drawn.
    pub drawn: Index,
    /// The kind of each object that stays where it is drawn, to spare a tick the look at it.
    pub fixtures: Vec<Option<Kind>>,
    /// Scenery in motion, by all the ground that it ever covers.
    pub extents: Index,
    pub tracks: BTreeMap<Key, Arc<Track>>,
    /// By id, which is the order that breaks ties.
    pub bodies: BTreeMap<Id, Key>,
    pub spawners: BTreeMap<Id, Key>,
    /// In the order of `bodies`. Made when a run first asks.
    natures: OnceLock<Vec<Nature>>,
    /// The fixtures alone. Made when a run first asks, and only where most objects are bodies.
    sifted: OnceLock<Index>,
}

/// The fields of a body that each tick reads. Side by side, those of 10,000 crates fit in a cache
/// that their objects would overflow.
#[derive(Clone, Copy)]
pub(super) struct Nature {
    pub drive: Option<Fixed>,
    pub gravity_scale: Fixed,
    pub priority: i32,
    /// Whether cacti, goals and points count for it, and its loss ends the run.
    pub vital: bool,
}

impl World {
    /// Indexes a level. Its replays are not needed, and are dropped.
    ///
    /// # Errors
    /// If the level breaks a rule of the file format, which one that was just loaded never does.
    pub fn new(level: Level) -> Result<Self, LevelError> {
        validate::level(&level).map_err(|invalid| LevelError::new(None, None, invalid.cause))?;
        Ok(Self::from_valid(level.settings, level.objects))
    }

    pub(crate) fn from_valid(settings: Settings, objects: Vec<Object>) -> Self {
        let drawn = (0..).zip(&objects).map(|(key, object)| (key, object.rect)).collect();
        let ids: Vec<_> = objects.iter().map(|object| object.id.clone()).collect();
        // Filled in a tight loop, where the processor can wait for many cache misses at once.
        let keys = ids.into_iter().zip(0..).collect();
        let mut stage = Stage { drawn, keys, ..Stage::default() };
        for (key, object) in (0..).zip(objects) {
            stage.enter(key, Arc::new(object));
        }
        stage.extents.tidy();
        Self { settings: Arc::new(settings), stage: Arc::new(stage) }
    }

    /// A run at tick 0, with the level's own seed.
    pub fn start(&self) -> Run {
        self.start_with_seed(self.settings.seed)
    }

    /// A run at tick 0, with another seed for the spawners.
    pub fn start_with_seed(&self, seed: u64) -> Run {
        Run::new(self.clone(), seed)
    }

    /// The level's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The objects as they are drawn, in the file's order.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.entries().map(|(_, object)| &**object)
    }

    /// The object with that id. For a spawned object, such as `cacti#3`, it is the spawner.
    pub fn object(&self, id: &str) -> Option<&Object> {
        self.handle_of(id).map(|handle| self.at(handle.key))
    }

    pub(super) fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The nature of the body at that place among a state's bodies.
    #[inline]
    pub(super) fn nature(&self, body: usize) -> &Nature {
        let of = |&key| {
            let &Object { kind, drive, gravity_scale, priority, vital, .. } = self.at(key);
            Nature { drive, gravity_scale, priority, vital: vital || kind == Kind::Player }
        };
        &self.stage.natures.get_or_init(|| self.stage.bodies.values().map(of).collect())[body]
    }

    pub(crate) fn key_of(&self, id: &str) -> Option<Key> {
        self.stage.keys.get(id).copied()
    }

    pub(crate) fn get(&self, key: Key) -> Option<&Arc<Object>> {
        self.stage.objects.get(key as usize)?.as_ref()
    }

    /// The object under a key that came from this world.
    #[expect(clippy::expect_used, reason = "a stale key is a bug, not bad input")]
    pub(crate) fn at(&self, key: Key) -> &Object {
        self.get(key).expect("the key belongs to this world")
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Key, &Arc<Object>)> {
        (0..).zip(&self.stage.objects).filter_map(|(key, slot)| Some((key, slot.as_ref()?)))
    }

    pub(crate) fn len(&self) -> usize {
        self.stage.keys.len()
    }

    /// The first key that no object has had.
    pub(crate) fn next_key(&self) -> Key {
        self.stage.objects.len() as Key
    }

    /// The objects as they are drawn.
    pub(crate) fn index(&self) -> &Index {
        &self.stage.drawn
    }

    pub(crate) fn player(&self) -> Option<Key> {
        self.stage.bodies.values().copied().find(|&key| self.at(key).kind == Kind::Player)
    }

    /// The objects that have a velocity or a path to follow, spawners included.
    pub(crate) fn moving(&self) -> impl Iterator<Item = Key> {
        self.stage.tracks.keys().copied()
    }

    /// Takes settings that are valid. Nothing is indexed again.
    pub(crate) fn set_settings(&mut self, settings: Settings) {
        self.settings = Arc::new(settings);
    }

    /// Puts each object under its key, or with `None` removes it. The result must be valid.
    pub(crate) fn edit(&mut self, changes: &[(Key, Option<Arc<Object>>)]) {
        let stage = Arc::make_mut(&mut self.stage);
        (stage.natures, stage.sifted) = Default::default();
        // All leave before any enters, since an id may pass from one object to another.
        for (key, new) in changes {
            stage.leave(*key, new.as_deref());
        }
        let entering = changes.iter().filter_map(|(key, new)| Some((&new.as_ref()?.id, *key)));
        let new_ids = entering.filter(|(id, key)| stage.id_at(*key) != Some(id));
        let new_ids: Vec<_> = new_ids.map(|(id, key)| (id.clone(), key)).collect();
        stage.keys.reserve(new_ids.len());
        stage.keys.extend(new_ids);
        for (key, new) in changes {
            match new {
                Some(new) => stage.enter(*key, Arc::clone(new)),
                None => {
                    if let Some(slot) = stage.objects.get_mut(*key as usize) {
                        *slot = None;
                    }
                }
            }
        }
        let rects = changes.iter().map(|(key, new)| (*key, new.as_ref().map(|new| new.rect)));
        stage.drawn.set_all(rects);
        stage.extents.tidy();
    }
}

impl Stage {
    /// An index that holds every fixture, and in which bodies are not the most of what is found.
    pub fn fixture_index(&self) -> &Index {
        if self.bodies.len() <= self.keys.len() / 2 {
            return &self.drawn;
        }
        self.sifted.get_or_init(|| {
            let keys = (0..).zip(&self.fixtures).filter_map(|(key, kind)| kind.and(Some(key)));
            keys.filter_map(|key| Some((key, self.objects[key as usize].as_ref()?.rect))).collect()
        })
    }

    fn id_at(&self, key: Key) -> Option<&Id> {
        Some(&self.objects.get(key as usize)?.as_ref()?.id)
    }

    /// Files an object everywhere but in `keys` and `drawn`.
    fn enter(&mut self, key: Key, object: Arc<Object>) {
        let slot = key as usize;
        if self.objects.len() <= slot {
            self.objects.resize(slot + 1, None);
            self.fixtures.resize(slot + 1, None);
        }
        let track = Track::of(&object);
        match (object.kind, &track) {
            (Kind::Player | Kind::Crate, _) => drop(self.bodies.insert(object.id.clone(), key)),
            (Kind::Spawner, _) => drop(self.spawners.insert(object.id.clone(), key)),
            (_, Some(track)) => self.extents.set(key, Some(track.extent(object.rect))),
            (kind, None) => self.fixtures[slot] = Some(kind),
        }
        self.tracks.extend(track.map(|track| (key, Arc::new(track))));
        self.objects[slot] = Some(object);
    }

    /// Undoes the filing of whatever is under `key`, before `successor` takes its place.
    fn leave(&mut self, key: Key, successor: Option<&Object>) {
        let Some(Some(old)) = self.objects.get(key as usize) else { return };
        if successor.is_none_or(|new| new.id != old.id) {
            self.keys.remove(&old.id);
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

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "World({:?}, {} objects)", self.settings.name, self.len())
    }
}
