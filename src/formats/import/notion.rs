//! What a map's author may mean by a thing, which is more than a kind says.

use std::ops::{BitOr, BitOrAssign};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notion {
    /// Only there to be seen.
    Art,
    /// The game's own business: a text, a camera, a path, a coin.
    Aside,
    Hazard,
    Ladder,
    Rung,
    Solid,
    /// One-way beside other ground, and otherwise the ground.
    Platform,
    /// Solid as an IntGrid value. Elsewhere it is as likely to be art.
    Material,
    Player,
    Start,
    Goal,
    End,
    Flag,
    Door,
    Key,
    Lever,
    Button,
    Enemy,
    Checkpoint,
    Water,
    Spring,
}

impl Notion {
    pub const fn is_ground(self) -> bool {
        matches!(self, Self::Solid | Self::Platform)
    }

    /// Whether a level has one, or few.
    pub const fn is_a_spot(self) -> bool {
        matches!(
            self,
            Self::Player | Self::Start | Self::Goal | Self::End | Self::Flag | Self::Door
        )
    }

    pub const fn is_switch(self) -> bool {
        matches!(self, Self::Key | Self::Lever | Self::Button)
    }
}

/// What words add to a notion, as a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits(u16);

impl Traits {
    pub const NONE: Self = Self(0);
    pub const ICY: Self = Self(1);
    pub const BELT: Self = Self(1 << 1);
    pub const BREAKS: Self = Self(1 << 2);
    pub const FALLS: Self = Self(1 << 3);
    pub const MOVES: Self = Self(1 << 4);
    pub const SLOPED: Self = Self(1 << 5);
    pub const LEFT: Self = Self(1 << 6);
    pub const UPSIDE_DOWN: Self = Self(1 << 7);
    /// It speaks of collision itself, and not of what something looks like.
    pub const COLLIDES: Self = Self(1 << 8);
    pub const NEGATED: Self = Self(1 << 9);
    /// It keeps something within bounds.
    pub const LIMITS: Self = Self(1 << 10);
    /// It names the way that something takes.
    pub const WAY: Self = Self(1 << 11);
    /// Those from `ICY` to `SLOPED`.
    pub const MECHANICS: Self = Self((1 << 6) - 1);

    /// Whether it has any of them.
    pub const fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub const fn only(self, these: Self) -> Self {
        Self(self.0 & these.0)
    }

    pub const fn without(self, these: Self) -> Self {
        Self(self.0 & !these.0)
    }

    pub const fn is_a_slope(self) -> bool {
        self.has(Self::SLOPED) && !self.has(Self::UPSIDE_DOWN)
    }
}

impl BitOr for Traits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Traits {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// How good a thing's claim to be the start or the goal is, from the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Likelihood {
    #[default]
    Certain,
    Named,
    NamedStart,
    OnLayer,
    OnStartLayer,
    InLongerName,
    InLongerLayerName,
    /// This one and those after it count only for a thing that is alone.
    Hinted,
    Flag,
    Door,
}

impl Likelihood {
    pub fn of(notion: Notion, is_exact: bool, is_the_layers: bool) -> Self {
        match (notion, is_exact, is_the_layers) {
            (Notion::Player | Notion::Goal, true, false) => Self::Named,
            (Notion::Player | Notion::Goal, true, true) => Self::OnLayer,
            (Notion::Player | Notion::Goal, false, false) => Self::InLongerName,
            (Notion::Player | Notion::Goal, false, true) => Self::InLongerLayerName,
            (Notion::Start, true, false) => Self::NamedStart,
            (Notion::Start, true, true) => Self::OnStartLayer,
            (Notion::Start | Notion::End, ..) => Self::Hinted,
            (Notion::Flag, ..) => Self::Flag,
            (Notion::Door, ..) => Self::Door,
            _ => Self::Certain,
        }
    }
}
