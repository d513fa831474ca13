//! What a tick writes down for a debugger. The simulation never reads it back.

use super::state::ThingHandle;
use super::world::Key;
use crate::geometry::{Fixed, Rect, Vec2};

#[derive(Clone, Debug, Default)]
pub struct TickLog {
    /// Whether the player began to drop through a rung.
    pub dropped: bool,
    pub observed: Option<Box<BodyLog>>,
}

/// The decisions about one body, in the order in which they were made.
#[derive(Clone, Debug)]
pub struct BodyLog {
    pub body: usize,
    pub notes: Vec<Note>,
}

impl TickLog {
    pub fn observes(&self, body: usize) -> bool {
        self.observed.as_ref().is_some_and(|log| log.body == body)
    }

    /// Keeps the note if that body is observed.
    pub fn write(&mut self, body: usize, note: Note) {
        if let Some(log) = self.observed.as_mut().filter(|log| log.body == body) {
            log.notes.push(note);
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Note {
    /// The accelerations, and the velocity that they start from.
    Forces {
        velocity: Vec2,
        gravity: Fixed,
        tilt: Vec2,
    },
    Jumped {
        pressed_now: bool,
        footing: Footing,
    },
    /// `waits` is for how many more ticks the press will be tried.
    JumpRefused {
        pressed_now: bool,
        footing: Footing,
        waits: u64,
    },
    /// It was flush with `wall` that many ticks ago, and coyote time allows `grace`. With the
    /// velocity that it jumped off with, or `None` if that was too long ago.
    OffWall {
        wall: ThingHandle,
        ticks: u64,
        grace: u64,
        velocity: Option<Vec2>,
    },
    WallSlide {
        wall: ThingHandle,
    },
    /// Left and Right are ignored in this tick, and in that many more.
    Locked {
        ticks_left: u64,
    },
    /// It goes on for that many more ticks.
    Dashing {
        velocity: Vec2,
        ticks_left: u64,
    },
    DashRefused {
        dashes_used: u32,
    },
    /// The zone that acts on it.
    InZone(Key),
    JumpCut {
        from: Fixed,
        to: Fixed,
    },
}

/// What a jump had to push off from.
#[derive(Clone, Copy, Debug)]
pub enum Footing {
    Firm,
    /// It left `ground` that many ticks ago, and coyote time allows `grace`.
    Left {
        ground: ThingHandle,
        ticks: u64,
        grace: u64,
    },
    Air {
        jumps_used: u32,
    },
    /// A zone in which it swims.
    Water,
}

impl Footing {
    /// Whether a jump from it is a jump from the ground.
    pub fn holds(self) -> bool {
        match self {
            Self::Firm => true,
            Self::Left { ticks, grace, .. } => ticks <= grace,
            Self::Air { .. } | Self::Water => false,
        }
    }
}

/// One straight stretch of an observed member's way.
#[derive(Clone, Copy, Debug)]
pub struct IslandLeg {
    pub start_time: i64,
    pub end: Rect,
}
