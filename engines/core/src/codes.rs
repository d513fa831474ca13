//! The numbers that stand for names in other languages. They never change, and more may come.
//!
//! They are spelled out for the header's generator. The tests hold them to the library's own.

/// What an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[expect(missing_docs, reason = "the level format describes each")]
pub enum Kind {
    Player = 0,
    Solid = 1,
    Ladder = 2,
    Rung = 3,
    Cactus = 4,
    Crate = 5,
    Goal = 6,
    Marker = 7,
    Spawner = 8,
    Enemy = 9,
    Checkpoint = 10,
    Slope = 11,
    Zone = 12,
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[expect(missing_docs, reason = "the simulation's manual describes each")]
pub enum EventKind {
    Escape = 0,
    Jump = 1,
    Hit = 2,
    Land = 3,
    Bounce = 4,
    Wrap = 5,
    Enter = 6,
    Collect = 7,
    Leave = 8,
    Squeeze = 9,
    Fall = 10,
    Death = 11,
    Win = 12,
    Stomp = 13,
    Crumble = 14,
    Break = 15,
    Return = 16,
    Checkpoint = 17,
    Respawn = 18,
    WallJump = 19,
    Dash = 20,
}

/// The bits of what is held in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[expect(missing_docs, reason = "the simulation's manual describes each")]
pub enum Button {
    Left = 1,
    Right = 2,
    Up = 4,
    Down = 8,
    Jump = 16,
    Swap = 32,
    Dash = 64,
}

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Status {
    /// Neither won nor lost.
    Running = 0,
    /// A goal was reached.
    Won = 1,
    /// The player died.
    Dead = 2,
}

/// What there is to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum DrawnSort {
    /// An object that has no art, which the game draws in its own way.
    Object = 0,
    /// A part of an image.
    Image = 1,
    /// An area in one colour.
    Fill = 2,
}

/// A change that a game makes to a run. It acts as the next tick starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act<'a> {
    /// Sets the accelerometer's reading, in m/s².
    Tilt(crate::records::Vec2),
    /// Puts the player's bottom-left corner there, at rest and alive.
    Place(crate::records::Vec2),
    /// Sets the player's velocity.
    Kick(crate::records::Vec2),
    /// Takes the object with that id out of the run.
    Off(&'a str),
    /// Brings it back.
    On(&'a str),
    /// Goes back to the last checkpoint, or to the start.
    Respawn,
}
