use std::fmt;

use serde::{Deserialize, Serialize};

/// Declares the enum with the list of its variants and their names, so that none is left out.
macro_rules! kinds {
    ($(#[$attribute:meta])* pub enum $name:ident { $($(#[$doc:meta])* $kind:ident,)* }) => {
        $(#[$attribute])*
        pub enum $name {
            $($(#[$doc])* $kind,)*
        }

        impl $name {
            pub(crate) const ALL: [Self; [$($name::$kind),*].len()] = [$(Self::$kind),*];

            /// The name that files use.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => stringify!($kind),)*
                }
            }
        }
    };
}

kinds!(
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
        /// Falls and walks, or flies. It kills, unless the player comes down on it.
        Enemy,
        /// Entering it saves the run, for [`Action::Respawn`](crate::Action::Respawn).
        Checkpoint,
        /// The lower half of its rectangle, cut along the diagonal. It blocks from all sides.
        Slope,
        /// Changes gravity, speed and jumping for each body whose centre is in it.
        Zone,
    }
);

/// How bodies meet a kind.
#[derive(Clone, Copy)]
enum Substance {
    Body,
    Wall,
    /// It can be stood on, and passed from elsewhere.
    Ledge,
    /// Bodies pass through it.
    Area,
    /// Bodies have nothing to do with it.
    Maker,
}

impl Kind {
    /// A number that stands for it in other languages, and never changes.
    pub const fn code(self) -> u32 {
        self as u32
    }

    const fn substance(self) -> Substance {
        match self {
            Self::Player | Self::Crate => Substance::Body,
            Self::Solid | Self::Slope => Substance::Wall,
            Self::Zone => Substance::Area,
            Self::Rung | Self::Ladder => Substance::Ledge,
            Self::Cactus | Self::Goal | Self::Marker | Self::Enemy | Self::Checkpoint => {
                Substance::Area
            }
            Self::Spawner => Substance::Maker,
        }
    }

    /// The version of the file that brought it.
    pub(crate) const fn since(self) -> u32 {
        match self {
            Self::Player
            | Self::Solid
            | Self::Ladder
            | Self::Rung
            | Self::Cactus
            | Self::Crate
            | Self::Goal
            | Self::Marker
            | Self::Spawner => 1,
            Self::Enemy | Self::Checkpoint | Self::Slope | Self::Zone => 2,
        }
    }

    /// Whether gravity and collisions move it: the player and crates.
    pub const fn is_body(self) -> bool {
        matches!(self.substance(), Substance::Body)
    }

    /// Whether it can travel a path, and be made by a spawner.
    pub(crate) const fn can_travel(self) -> bool {
        self.is_fixture() && !matches!(self, Self::Slope)
    }

    /// Whether it is scenery, which no force moves.
    pub(crate) const fn is_fixture(self) -> bool {
        !matches!(self.substance(), Substance::Body | Substance::Maker)
    }

    /// Whether the player can stand on it.
    pub(crate) const fn is_footing(self) -> bool {
        matches!(self.substance(), Substance::Body | Substance::Wall | Substance::Ledge)
    }

    /// Whether an enemy that walks can stand on it. It passes through all else.
    pub(crate) const fn holds_enemies(self) -> bool {
        matches!(self.substance(), Substance::Wall) || matches!(self, Self::Rung)
    }

    /// Whether it kills by covering the player.
    pub(crate) const fn is_lethal(self) -> bool {
        matches!(self, Self::Cactus | Self::Enemy)
    }

    /// Whether no body may overlap it.
    pub(crate) const fn is_impassable(self) -> bool {
        matches!(self.substance(), Substance::Body | Substance::Wall)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
