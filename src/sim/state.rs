//! All that changes during a run. It refers to the world by key and holds none of it.
//!
//! The names of the fields are those of a saved game, so a new one needs `#[serde(default)]` and a
//! new version of that format. What is skipped is worked out again by `saving`.

use serde::{Deserialize, Serialize};

use super::feats::Feats;
use super::logic_state::LogicState;
use super::world::{Key, World};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::Id;
use crate::index::Index;
use crate::input::Buttons;
use crate::level::Status;

/// The id of the walls at the sides of a level.
pub const BOUNDS: &str = "bounds";

/// Names something in a run without the cost of its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ThingHandle {
    pub key: Key,
    /// Zero for the object itself. Otherwise the key is a spawner's, and this counts its attempts.
    pub serial: u32,
}

impl ThingHandle {
    /// The walls at the sides of the level.
    pub const BOUNDS: Self = Self { key: Key::MAX, serial: 0 };

    pub const fn placed(key: Key) -> Self {
        Self { key, serial: 0 }
    }
}

impl World {
    pub(crate) fn id_of(&self, handle: ThingHandle) -> Id {
        match (self.get(handle.key), handle.serial) {
            (None, _) => BOUNDS.into(),
            (Some(object), 0) => object.id.clone(),
            (Some(spawner), serial) => format!("{}#{serial}", spawner.id).into(),
        }
    }

    pub(crate) fn handle_of(&self, id: &str) -> Option<ThingHandle> {
        self.key_of(id).map(ThingHandle::placed).or_else(|| self.spawned_handle(id))
    }

    pub(super) fn spawned_handle(&self, id: &str) -> Option<ThingHandle> {
        let (spawner, serial) = id.rsplit_once('#')?;
        let serial = serial.parse().ok().filter(|serial| *serial > 0)?;
        Some(ThingHandle { key: *self.catalog().spawners.get(spawner)?, serial })
    }

    /// Sorts handles by id, so that ties never depend on the order of the file.
    pub(crate) fn rank(&self, handle: ThingHandle) -> (&str, u32) {
        (self.get(handle.key).map_or("", |object| object.id.as_str()), handle.serial)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub tick: u64,
    pub(super) seed: u64,
    pub ending: Option<Conclusion>,
    /// The player and the crates, by id. Other code refers to them by their place here.
    pub bodies: Vec<Body>,
    /// The bodies that are not asleep, in no order.
    #[serde(skip)]
    pub(super) awake: Vec<usize>,
    #[serde(skip)]
    pub player: Option<usize>,
    pub pilot: Pilot,
    /// The buttons of the last tick.
    #[serde(with = "super::saving::as_bits")]
    pub(super) held: Buttons,
    /// Whether the player last pressed to the left. Only its sprite reads this.
    pub looks_left: bool,
    /// Whether every priority is negated.
    pub(super) swapped: bool,
    /// The accelerometer's reading, without the level's own tilt.
    pub(super) tilt: Vec2,
    /// Scenery and spawners that are switched off. Sorted.
    pub off: Vec<ThingHandle>,
    /// Each body with each marker or checkpoint that it is in. Sorted.
    pub(super) inside: Vec<(usize, ThingHandle)>,
    /// One for each spawner, by id.
    pub spawners: Vec<Spawner>,
    /// The bottom-left corner of the camera's view.
    pub(super) view: Vec2,
    pub(super) tally: Tally,
    pub logic: Option<Box<LogicState>>,
}

impl State {
    pub(super) fn status(&self) -> Status {
        match self.ending {
            None => Status::Running,
            Some(Conclusion { cause: Cause::Goal, .. }) => Status::Won,
            Some(_) => Status::Dead,
        }
    }

    /// Whether the body moves and collides. Once a run has ended, its player does neither.
    pub(super) fn in_play(&self, body: usize) -> bool {
        self.bodies[body].is_present() && (self.ending.is_none() || self.player != Some(body))
    }

    pub(super) fn is_unsettled(&self, body: usize) -> bool {
        self.bodies[body].unsettled && self.in_play(body)
    }

    #[inline]
    pub(super) fn is_off(&self, handle: ThingHandle) -> bool {
        !self.off.is_empty() && self.off.binary_search(&handle).is_ok()
    }

    /// What a spawner has made, while it exists.
    pub fn spawned(&self, handle: ThingHandle) -> Option<&Spawned> {
        let alive = &self.spawners.iter().find(|spawner| spawner.key == handle.key)?.alive;
        Some(&alive[alive.binary_search_by_key(&handle.serial, |it| it.serial).ok()?])
    }

    pub(super) fn wake(&mut self, body: usize) {
        if std::mem::take(&mut self.bodies[body].asleep) {
            self.awake.push(body);
        }
    }

    pub(super) fn index_of_bodies(&self) -> Index {
        (0..).zip(&self.bodies).map(|(index, body)| (index, body.rect)).collect()
    }

    pub(super) fn has_sleepers(&self) -> bool {
        self.awake.len() < self.bodies.len()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub key: Key,
    pub rect: Rect,
    /// In units/s, relative to whatever carries it.
    pub velocity: Vec2,
    /// The part of the horizontal speed that tilt gave, which braking leaves alone.
    pub drift: Fixed,
    pub ground: Option<ThingHandle>,
    /// At rest, so that ticks skip it until something near it changes.
    #[serde(skip)]
    pub asleep: bool,
    /// Put down without a sweep, so it may be inside something.
    pub unsettled: bool,
    pub off: bool,
    /// A crate that was squeezed or fell out of the level.
    pub removed: bool,
}

impl Body {
    pub fn is_present(&self) -> bool {
        !self.off && !self.removed
    }

    /// On the ground, and not just launched off it.
    pub fn is_standing(&self) -> bool {
        self.ground.is_some() && self.velocity.y <= Fixed::ZERO
    }
}

/// What the player's controls remember from tick to tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pilot {
    pub climbing: bool,
    /// Rising from a jump whose button has not been let go yet.
    pub can_cut: bool,
    /// Jumped off a ladder, so a held Up does not grab it again on the way up.
    pub leapt: bool,
    /// What the player last stood on or held, and at which tick. A jump forgets it.
    pub foothold: Option<(ThingHandle, u64)>,
    /// Further ticks in which a press of Jump will be tried.
    pub buffered: u64,
    pub air_jumps_used: u32,
    /// The rungs that the player is dropping through. They may descend faster than it does at first.
    pub dropping: Vec<ThingHandle>,
    pub feats: Feats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawner {
    pub key: Key,
    pub attempts: u32,
    /// Where the next row goes, for a spawner that makes rows.
    pub next_row: Fixed,
    /// Oldest first.
    pub alive: Vec<Spawned>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawned {
    pub serial: u32,
    pub born: u64,
    /// What the clock of its motion said then.
    pub set_off: u64,
    /// The corner at which it appeared.
    pub home: Vec2,
    pub rect: Rect,
    pub off: bool,
}

/// What the score is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub ticks_lived: u64,
    /// The greatest height above the player's start.
    pub climbed: Fixed,
    pub points: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conclusion {
    pub tick: u64,
    pub body: usize,
    pub cause: Cause,
    pub object: Option<ThingHandle>,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    Goal,
    /// With the greatest percentage of the body that it covered.
    Cactus(f64),
    /// The same, and how the two met.
    Enemy {
        covered: f64,
        /// From the enemy's top down to the body's feet.
        below_top: Fixed,
        from_below: bool,
    },
    /// With the solid that held the body, which is not the one that closed in.
    Squeezed {
        against: ThingHandle,
    },
    BelowBounds,
    BelowView,
}
