//! The things that can happen in a tick.

use super::state::ThingHandle;
use crate::id::Id;

/// Something that happened to a body during a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The player, the crate or the enemy that it happened to.
    pub body: Id,
    /// The other object, where there is one: the marker, the ground, the cactus.
    pub object: Option<Id>,
}

/// The kinds of [`Event`], in the order in which a tick reports them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// It was inside a solid or a body, and was moved out.
    Escape,
    /// The player jumped.
    Jump,
    /// It ran into a wall or a ceiling.
    Hit,
    /// It came to stand on something.
    Land,
    /// A rung threw it upwards.
    Bounce,
    /// It crossed a wrapping side.
    Wrap,
    /// It entered a marker.
    Enter,
    /// It collected a marker's points, or a key.
    Collect,
    /// It is no longer in a marker.
    Leave,
    /// A solid, which is the object, closed in and left it no room. A crate or an enemy is removed.
    Squeeze,
    /// It fell out of the level or of a rising view. A crate or an enemy is removed.
    Fall,
    /// The run is lost.
    Death,
    /// The run is won.
    Win,
    /// The player came down on an enemy, which is switched off.
    Stomp,
    /// Something that the player had stood on gave way.
    Crumble,
    /// The player's head or its dash broke a solid.
    Break,
    /// Something that had crumbled or broken came back.
    Return,
    /// The player entered a checkpoint, which saved the run.
    Checkpoint,
    /// The run went back to a checkpoint, which is the object, or to its start.
    Respawn,
    /// The player jumped off a wall, which is the object.
    WallJump,
    /// The player began to dash.
    Dash,
}

impl EventKind {
    /// A number that stands for it in other languages, and never changes.
    pub const fn code(self) -> u32 {
        self as u32
    }
}

/// An enemy that had to escape, was squeezed, or fell out of the level.
#[derive(Clone, Copy, Debug)]
pub struct Mishap {
    pub kind: EventKind,
    pub enemy: ThingHandle,
    pub object: Option<ThingHandle>,
}
