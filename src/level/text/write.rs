//! From a level to fresh text.

use super::standard_layout;
use crate::level::physics::{MovementOverrides, PhysicsOverrides};
use crate::level::wire::{KindAsName, LevelFile, inline};
use crate::level::{Level, Movement, Physics, Settings};

/// The whole file, in the standard layout.
pub fn write(level: &Level) -> String {
    let objects: Vec<_> = level.objects.iter().map(KindAsName).collect();
    standard_layout(&inline(&LevelFile::new(&level.settings, objects, &level.replays)), "Level")
}

impl Settings {
    /// The text of a tuning file that holds this level's values.
    pub(crate) fn tuning_text(&self) -> String {
        let physics = inline(&PhysicsOverrides::between(Physics::default(), self.physics));
        let movement = inline(&MovementOverrides::between(Movement::default(), self.movement));
        format!("(\n    physics: {physics},\n    movement: {movement},\n)\n")
    }
}
