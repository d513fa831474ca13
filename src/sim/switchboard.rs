//! A world's signals and conditions, and which objects they concern. It is made once for all runs.

use foldhash::HashMap;

use super::rules::{spawn_corners, walks};
use super::track::Journey;
use super::world::{Key, World};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::index::Index;
use crate::level::condition::Condition;
use crate::level::{Acts, Kind, Object};
use crate::limits;

#[derive(Clone, Default)]
pub struct Switchboard {
    /// Each name that a switch or a condition has. Sorted.
    pub signals: Vec<String>,
    /// Sorted, so that their order does not follow the file's.
    pub relays: Vec<Relay>,
    /// The objects that a condition acts on.
    controls: HashMap<Key, Control>,
    /// The placed switches that act while they are held.
    pub plates: Vec<Key>,
    /// The placed enemies that walk from the start.
    pub walkers: Vec<Key>,
    /// The placed enemies that wait, each by the span of x that it watches.
    pub lookouts: Index,
    pub has_enemies: bool,
    /// The spawners of ground and walls, each by all the places that those may get to.
    pub masons: Index,
}

/// One condition, however many objects have it.
#[derive(Clone)]
pub struct Relay {
    pub condition: Condition,
    /// The objects that are in the run only while it holds, by id.
    pub gated: Vec<Key>,
    /// Whether anything moves only while it holds.
    pub keeps_time: bool,
}

/// The places among the relays of an object's `when` and its `moves_when`.
#[derive(Clone, Copy, Default)]
pub struct Control {
    pub presence: Option<usize>,
    pub motion: Option<usize>,
}

/// Each once, in order.
fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

impl Switchboard {
    /// Whether an object needs a place here, and so gives a run more to remember.
    pub fn concerns(object: &Object) -> bool {
        object.logic.is_some() || matches!(object.acting_kind(), Kind::Enemy | Kind::Checkpoint)
    }

    pub fn of(world: &World) -> Self {
        let objects = world.catalog().logical.values().map(|&key| (key, world.at(key)));
        let logics = objects.clone().map(|(_, object)| object.logic_or_default());
        let conditions = logics.clone().flat_map(|it| [it.presence(), it.motion()]).flatten();
        let conditions = distinct(conditions);
        let asked = conditions.iter().flat_map(Condition::terms).map(|term| &term.signal);
        let given = logics.map(|logic| &logic.signal).filter(|name| !name.is_empty());
        let signals = distinct(asked.chain(given).map(String::as_str));
        let signals = signals.into_iter().map(String::from).collect();
        let relay = |condition| Relay { condition, gated: Vec::new(), keeps_time: false };
        let spawners = world.catalog().spawners.values().copied();
        let masons = spawners.filter(|&key| world.at(key).acting_kind().holds_enemies());
        let mut board = Self {
            signals,
            relays: conditions.into_iter().map(relay).collect(),
            lookouts: objects
                .clone()
                .filter_map(|(key, _)| Some((key, watch(world, key)?)))
                .collect(),
            masons: masons.map(|key| (key, range_of_spawned(world, key))).collect(),
            ..Self::default()
        };
        objects.for_each(|(key, object)| board.enter(key, object));
        board
    }

    fn enter(&mut self, key: Key, object: &Object) {
        let logic = object.logic_or_default();
        let place = |it: Condition| self.relays.binary_search_by(|x| x.condition.cmp(&it)).ok();
        let (presence, motion) = (logic.presence().and_then(place), logic.motion().and_then(place));
        presence.into_iter().for_each(|relay| self.relays[relay].gated.push(key));
        motion.into_iter().for_each(|relay| self.relays[relay].keeps_time = true);
        if presence.or(motion).is_some() {
            self.controls.insert(key, Control { presence, motion });
        }
        self.has_enemies |= object.acting_kind() == Kind::Enemy;
        match object.kind {
            Kind::Marker if logic.acts == Acts::Hold => self.plates.push(key),
            Kind::Enemy if walks(object) && logic.sight.is_none() => self.walkers.push(key),
            _ => {}
        }
    }

    pub fn control(&self, key: Key) -> Control {
        self.controls.get(&key).copied().unwrap_or_default()
    }

    /// The place of that name among the signals.
    pub fn signal(&self, name: &str) -> Option<usize> {
        self.signals.binary_search_by(|signal| signal.as_str().cmp(name)).ok()
    }
}

/// All that lies this near to `rect` sideways, at any height, pressed flat onto y = 0.
pub fn span_around(rect: Rect, margin: Fixed) -> Rect {
    Rect { y: Fixed::ZERO, h: Fixed::ZERO, ..rect }.grown(Vec2::new(margin, 0))
}

fn range_of_spawned(world: &World, key: Key) -> Rect {
    let (spawner, spawn) = (world.at(key), world.at(key).spawn_or_default());
    let corners = spawn_corners(spawner);
    let rows = Vec2::new(0, if spawn.gap.is_some() { limits::POSITION * 2 } else { Fixed::ZERO });
    let births = Rect::at(corners.corner(), corners.size() + spawn.largest_size() + rows);
    world.catalog().tracks.get(&key).map_or(births, |track| track.extent(births))
}

/// The span that a placed enemy watches from where it waits.
fn watch(world: &World, key: Key) -> Option<Rect> {
    let (object, track) = (world.at(key), world.catalog().tracks.get(&key)?);
    let sight = object.logic_or_default().sight.filter(|_| object.kind == Kind::Enemy)?;
    let (home, tick_rate) = (object.rect.corner(), world.settings().physics.tick_rate);
    let corner = Journey { track, home, age: 0, is_halted: true, tick_rate }.corner();
    Some(span_around(Rect::at(corner, object.rect.size()), sight))
}
