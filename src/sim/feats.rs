//! What wall jumps, dashes and momentum make the player remember. All of it stays at its default in
//! a level that has none of them.

use serde::{Deserialize, Serialize};

use super::state::ThingHandle;
use crate::geometry::{Fixed, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Feats {
    /// Whether Left was the last direction that was held, for a dash with none.
    pub faces_left: bool,
    /// The dash of the last tick.
    pub dash: Option<Dashing>,
    pub dashes_used: u32,
    /// The wall that the player was last flush with in the air. Landing or a jump forgets it.
    pub wall: Option<WallTouch>,
    /// Further ticks in which Left and Right are ignored.
    pub locked: u64,
    /// The velocity of what the player last stood on or held, until the air takes it along.
    pub carried: Vec2,
    /// The part of the player's sideways speed that came from there.
    pub momentum: Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dashing {
    pub velocity: Vec2,
    pub ticks_left: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WallTouch {
    pub wall: ThingHandle,
    pub is_on_left: bool,
    pub tick: u64,
}

impl Feats {
    pub fn lose_momentum(&mut self) {
        (self.carried.x, self.momentum) = (Fixed::ZERO, Fixed::ZERO);
    }

    /// Something else has set the player's velocity.
    pub fn interrupt(&mut self) {
        (self.dash, self.locked, self.carried, self.momentum) = (None, 0, Vec2::ZERO, Fixed::ZERO);
    }

    /// The player has bounced or stomped. A dash ends there, and still has its speed taken off.
    pub fn start_afresh(&mut self) {
        let dash = self.dash.map(|_| Dashing { velocity: Vec2::ZERO, ticks_left: 0 });
        *self = Self { faces_left: self.faces_left, dash, ..Self::default() };
    }
}

impl WallTouch {
    /// 1 for a wall on the right, and -1 for one on the left.
    pub fn side(self) -> i64 {
        if self.is_on_left { -1 } else { 1 }
    }
}
