use std::fmt;

use serde::{Deserialize, Serialize};

/// What an object is, and so how it behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    /// Follows the input. A level has one or none.
    Player,
    /// Blocks from all sides.
    Solid,
    /// The player climbs it, and can stand on its top.
    Ladder,
    /// A one-way platform: blocks only what comes down on it.
    Rung,
    /// Kills.
    Cactus,
    /// Falls, stacks, blocks and can be pushed.
    Crate,
    /// Overlapping it wins.
    Goal,
    /// Has no physics. The run reports entering and leaving it.
    Marker,
    /// Makes objects during a run.
    Spawner,
}

impl Kind {
    pub(crate) const ALL: [Self; 9] = [
        Self::Player,
        Self::Solid,
        Self::Ladder,
        Self::Rung,
        Self::Cactus,
        Self::Crate,
        Self::Goal,
        Self::Marker,
        Self::Spawner,
    ];

    /// The name that files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Player => "Player",
            Self::Solid => "Solid",
            Self::Ladder => "Ladder",
            Self::Rung => "Rung",
            Self::Cactus => "Cactus",
            Self::Crate => "Crate",
            Self::Goal => "Goal",
            Self::Marker => "Marker",
            Self::Spawner => "Spawner",
        }
    }

    /// Whether gravity and collisions move it: the player and crates.
    pub const fn is_body(self) -> bool {
        matches!(self, Self::Player | Self::Crate)
    }

    /// Whether it can travel a path, and be made by a spawner.
    pub(crate) const fn is_fixture(self) -> bool {
        !self.is_body() && !matches!(self, Self::Spawner)
    }

    /// Whether the player can stand on it.
    pub(crate) const fn is_footing(self) -> bool {
        self.is_impassable() || matches!(self, Self::Rung | Self::Ladder)
    }

    /// Whether no body may overlap it.
    pub(crate) const fn is_impassable(self) -> bool {
        self.is_body() || matches!(self, Self::Solid)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
