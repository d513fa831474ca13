//! What a gamepad means in a given level.

use super::scheme::runs_by_buttons;
use crate::input::Buttons;
use crate::sim::World;

/// A stick at rest may be this far from its middle, as a part of its travel.
const DEAD_ZONE: f32 = 0.15;
/// This far over, a stick holds a direction. Up and Down take more, since a run wobbles.
const HOLDS: [f32; 2] = [0.35, 0.55];

/// In the numbers of the web's standard layout.
const MEANINGS: [(usize, Buttons); 9] = [
    (0, Buttons::JUMP),
    (1, Buttons::DASH),
    (2, Buttons::DASH),
    (3, Buttons::SWAP),
    (5, Buttons::DASH),
    (12, Buttons::UP),
    (13, Buttons::DOWN),
    (14, Buttons::LEFT),
    (15, Buttons::RIGHT),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gamepad {
    /// The left one, and the right one. Each goes from -1 to 1, to the right and upwards.
    pub sticks: [[f32; 2]; 2],
    /// A bit for each button that is down.
    pub pressed: u32,
}

impl Gamepad {
    pub const BACK: usize = 8;
    pub const START: usize = 9;

    pub fn is_down(&self, button: usize) -> bool {
        self.pressed >> button & 1 == 1
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.pressed == 0 && self.sticks.as_flattened().iter().all(|it| it.abs() <= DEAD_ZONE)
    }

    pub(super) fn buttons(&self, world: &World) -> Buttons {
        let ([x, y], runs) = (self.sticks[0], runs_by_buttons(world));
        let of_stick = Buttons::LEFT.when(runs && x < -HOLDS[0])
            | Buttons::RIGHT.when(runs && x > HOLDS[0])
            | Buttons::DOWN.when(runs && y < -HOLDS[1])
            | Buttons::UP.when(runs && y > HOLDS[1]);
        MEANINGS
            .iter()
            .fold(of_stick, |all, (button, means)| all | means.when(self.is_down(*button)))
    }

    /// How far the sticks tilt, from -1 to 1. The left one does unless the player runs by it.
    pub(super) fn lean(&self, world: &World) -> [f32; 2] {
        let live = |at: f32| at.signum() * (at.abs() - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
        let tilting = &self.sticks[usize::from(runs_by_buttons(world))..];
        [0, 1].map(|axis| tilting.iter().map(|stick| live(stick[axis])).sum())
    }
}
