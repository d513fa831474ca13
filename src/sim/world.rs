use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::rules::is_vital;
use super::shared_object::SharedObject;
use super::support::SurfaceTraits;
use super::switchboard::Switchboard;
use super::track::Track;
use crate::geometry::Fixed;
use crate::id::{Id, IdTable};
use crate::index::Index;
use crate::level::{Kind, Level, LevelError, Object, Replay, Settings, validate};

/// An object's place in its world. Keys follow the file's order, and an edit never reuses one.
pub type Key = u32;

/// A level made ready to run. Runs only read it, so clones share all of it.
#[derive(Clone)]
pub struct World {
    pub(super) settings: Arc<Settings>,
    pub(super) catalog: Arc<Catalog>,
}

#[derive(Clone, Default)]
pub(super) struct Catalog {
    pub objects: Vec<Option<SharedObject>>,
    pub keys: IdTable,
    /// Every object, where it is drawn.
    pub drawn: Index,
    /// Of each object that stays where it is drawn, what spares a tick the look at it.
    pub fixtures: Vec<Option<(Kind, SurfaceTraits)>>,
    pub census: Census,
    /// Scenery in motion and enemies as they wait, by all the ground that it ever covers.
    pub extents: Index,
    pub tracks: BTreeMap<Key, Arc<Track>>,
    /// By id, which is the order that breaks ties.
    pub bodies: BTreeMap<Id, Key>,
    pub spawners: BTreeMap<Id, Key>,
    /// Those that the switchboard concerns.
    pub logical: BTreeMap<Id, Key>,
    /// Made when a run first asks.
    pub switchboard: OnceLock<Switchboard>,
    /// In the order of `bodies`. Made when a run first asks.
    pub natures: OnceLock<Vec<Nature>>,
    /// The place of each key in that order. Made when a run first asks.
    pub seats: OnceLock<HashMap<Key, usize>>,
    /// The fixtures alone. Made when a run first asks, and only where most objects are bodies.
    pub sifted: OnceLock<Index>,
}

/// How many objects there are of those that a tick looks for only if there are any.
#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    pub slopes: i32,
    /// With the spawners that make them.
    pub zones: i32,
    /// Those whose `grip` is not 1.
    pub slippery: i32,
}

impl Census {
    /// `change` is 1 for an object that comes, and -1 for one that goes.
    pub fn count(&mut self, object: &Object, change: i32) {
        self.slippery += change * i32::from(object.terrain_or_default().grip != Fixed::ONE);
        match object.acting_kind() {
            Kind::Slope => self.slopes += change,
            Kind::Zone => self.zones += change,
            _ => {}
        }
    }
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
    #[cfg(feature = "editor")]
    pub(crate) fn has_slopes(&self) -> bool {
        self.catalog().census.slopes > 0
    }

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
        let mut catalog = Catalog { drawn, ..Catalog::default() };
        catalog.keys.reserve(objects.len());
        // In a loop of its own, where the processor can wait for many cache misses at once.
        (0..).zip(&objects).for_each(|(key, object)| catalog.keys.insert(&object.id, key));
        catalog.fixtures.resize(objects.len(), None);
        (0..).zip(&objects).for_each(|(key, object)| catalog.enter(key, object));
        catalog.objects = SharedObject::all(objects).map(Some).collect();
        catalog.extents.tidy();
        Self { settings: Arc::new(settings), catalog: Arc::new(catalog) }
    }

    /// The level's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The objects as they are drawn, in the file's order.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.entries().map(|(_, object)| object)
    }

    /// The object with that id. For a spawned object, such as `cacti#3`, it is the spawner.
    pub fn object(&self, id: &str) -> Option<&Object> {
        self.handle_of(id).map(|handle| self.at(handle.key))
    }

    /// A level file with this one replay, for the editor to open. The tuning's values are in it,
    /// but it finds its art only in the level's own folder.
    pub fn to_ron_with(&self, replay: Replay) -> String {
        let settings = Settings { tuning: None, ..self.settings().clone() };
        Level { settings, objects: self.objects().cloned().collect(), replays: vec![replay] }
            .to_ron()
    }

    /// The objects as they are drawn.
    pub(crate) fn index(&self) -> &Index {
        &self.catalog.drawn
    }

    /// The kind of an object that stays where it is drawn, without the cost of a look at it.
    pub(crate) fn fixture_kind(&self, key: Key) -> Option<Kind> {
        self.catalog.fixtures[key as usize].map(|(kind, _)| kind)
    }

    pub(super) fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The nature of the body at that place among a state's bodies.
    #[inline]
    pub(super) fn nature(&self, body: usize) -> &Nature {
        let of = |&key| {
            let object @ &Object { drive, gravity_scale, priority, .. } = self.at(key);
            Nature { drive, gravity_scale, priority, vital: is_vital(object) }
        };
        &self.catalog.natures.get_or_init(|| self.catalog.bodies.values().map(of).collect())[body]
    }

    /// The place among a state's bodies of the player or a crate.
    pub(super) fn seat_of(&self, key: Key) -> Option<usize> {
        let seats = || self.catalog.bodies.values().copied().zip(0..).collect();
        self.catalog.seats.get_or_init(seats).get(&key).copied()
    }

    pub(crate) fn switchboard(&self) -> &Switchboard {
        self.catalog.switchboard.get_or_init(|| Switchboard::of(self))
    }

    pub(crate) fn key_of(&self, id: &str) -> Option<Key> {
        self.catalog.keys.find(id, |key| &self.at(key).id)
    }

    pub(crate) fn get(&self, key: Key) -> Option<&Object> {
        self.catalog.objects.get(key as usize)?.as_deref()
    }

    /// The object under a key that came from this world.
    #[expect(clippy::expect_used, reason = "a stale key is a bug, not bad input")]
    pub(crate) fn at(&self, key: Key) -> &Object {
        self.get(key).expect("the key belongs to this world")
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Key, &Object)> {
        (0..).zip(&self.catalog.objects).filter_map(|(key, slot)| Some((key, slot.as_deref()?)))
    }

    pub(crate) fn len(&self) -> usize {
        self.catalog.keys.len()
    }

    /// The objects that have a velocity or a path to follow, spawners included, and all enemies.
    pub(crate) fn moving(&self) -> impl Iterator<Item = Key> {
        self.catalog.tracks.keys().copied()
    }
}

impl Catalog {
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

    /// Files an object everywhere but in `objects`, `keys` and `drawn`. `fixtures` has room for it.
    pub fn enter(&mut self, key: Key, object: &Object) {
        let track = Track::of(object);
        match (object.kind, &track) {
            (Kind::Player | Kind::Crate, _) => drop(self.bodies.insert(object.id.clone(), key)),
            (Kind::Spawner, _) => drop(self.spawners.insert(object.id.clone(), key)),
            (_, Some(track)) => self.extents.set(key, Some(track.extent(object.rect))),
            (kind, None) => self.fixtures[key as usize] = Some((kind, SurfaceTraits::of(object))),
        }
        self.census.count(object, 1);
        if Switchboard::concerns(object) {
            self.logical.insert(object.id.clone(), key);
        }
        self.tracks.extend(track.map(|track| (key, Arc::new(track))));
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "World({:?}, {} objects)", self.settings.name, self.len())
    }
}
