//! The declared fields of a level's settings, for code that treats them all alike.

use super::physics::{MovementOverrides, PhysicsOverrides};
use super::schema::{About, FieldSlot, Value};
use super::{Camera, Game, Movement, Physics, Settings, Tuning};
use crate::geometry::{Axis, Fixed, Rect};
use crate::limits;

/// A field of one of the groups in [`Settings`].
#[derive(Clone, Copy)]
pub enum SettingField {
    Physics(&'static FieldSlot<Physics>),
    Movement(&'static FieldSlot<Movement>),
    Camera(&'static FieldSlot<Camera>),
    Game(&'static FieldSlot<Game>),
}

impl SettingField {
    /// In the order in which they are written.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::tunable()
            .chain(Camera::SLOTS.iter().map(Self::Camera))
            .chain(Game::SLOTS.iter().map(Self::Game))
    }

    /// Those that a tuning file can hold.
    pub fn tunable() -> impl Iterator<Item = Self> {
        let physics = Physics::SLOTS.iter().map(Self::Physics);
        physics.chain(Movement::SLOTS.iter().map(Self::Movement))
    }

    /// What files call its group.
    pub const fn group(self) -> &'static str {
        match self {
            Self::Physics(_) => "physics",
            Self::Movement(_) => "movement",
            Self::Camera(_) => "camera",
            Self::Game(_) => "game",
        }
    }

    pub const fn about(self) -> &'static About {
        match self {
            Self::Physics(slot) => &slot.about,
            Self::Movement(slot) => &slot.about,
            Self::Camera(slot) => &slot.about,
            Self::Game(slot) => &slot.about,
        }
    }

    pub fn get(self, settings: &Settings) -> Value {
        match self {
            Self::Physics(slot) => (slot.get)(&settings.physics),
            Self::Movement(slot) => (slot.get)(&settings.movement),
            Self::Camera(slot) => (slot.get)(&settings.camera),
            Self::Game(slot) => (slot.get)(&settings.game),
        }
    }

    /// Ignores a value of another variant than the setting's own.
    pub fn set(self, settings: &mut Settings, value: Value) {
        match self {
            Self::Physics(slot) => (slot.set)(&mut settings.physics, value),
            Self::Movement(slot) => (slot.set)(&mut settings.movement, value),
            Self::Camera(slot) => (slot.set)(&mut settings.camera, value),
            Self::Game(slot) => (slot.set)(&mut settings.game, value),
        }
    }

    pub fn default_value(self) -> Value {
        self.get(&Settings::new(Rect::default()))
    }

    /// The setting of that name in the same group.
    pub fn sibling(self, name: &str) -> Option<Self> {
        Self::all().find(|other| other.group() == self.group() && other.about().name == name)
    }

    /// Its number, or while it has none that of the setting which it follows.
    pub fn number(self, settings: &Settings, axis: Axis) -> Option<Fixed> {
        let followed = || self.sibling(self.about().follows?)?.number(settings, axis);
        self.get(settings).number(axis).or_else(followed)
    }

    /// Without a number, an optional setting is cleared.
    pub fn set_number(self, settings: &mut Settings, axis: Axis, number: Option<Fixed>) {
        self.set(settings, self.get(settings).with_number(axis, number));
    }

    /// Tunes the settings so that every run takes the same time over distances that are `scale`
    /// times as long.
    pub fn scale_lengths(settings: &mut Settings, scale: Fixed) {
        for setting in Self::tunable().filter(|it| it.about().unit.scales_with_length()) {
            let value = setting.get(settings);
            for &axis in value.axes() {
                let scaled = value.number(axis).map(|it| (it * scale).within(limits::SPEED));
                setting.set_number(settings, axis, scaled);
            }
        }
    }
}

impl Settings {
    /// Takes the shared values from another file, and keeps the level's own.
    pub(crate) fn inherit_from(&mut self, tuning: Tuning) {
        let (physics, movement) = self.inherited();
        self.physics = PhysicsOverrides::between(physics, self.physics).over(tuning.physics);
        self.movement = MovementOverrides::between(movement, self.movement).over(tuning.movement);
        self.tuning = Some(tuning);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Vec2;

    #[test]
    fn scaling_changes_lengths_and_leaves_times_factors_and_unset_values() {
        let mut settings = Settings::new(Rect::new(0, 0, 64, 64));
        settings.physics.tilt = Vec2::new(1, 2);
        settings.physics.max_fall = limits::SPEED;
        settings.movement.air_accel = Some(10.into());
        settings.movement.wall_jump = Some(Vec2::new(3, 4));
        (settings.movement.dash_speed, settings.movement.step_height) = (50.into(), 8.into());
        let mut expected = settings.clone();
        SettingField::scale_lengths(&mut settings, 2.into());

        let Settings { physics, movement, .. } = &mut expected;
        (physics.gravity, physics.tilt_gain) = (3600.into(), Vec2::new(200, 200));
        (movement.run_speed, movement.run_accel) = (480.into(), 4800.into());
        (movement.air_accel, movement.jump_speed) = (Some(20.into()), 1200.into());
        (movement.corner_correction, movement.climb_speed) = (8.into(), 240.into());
        movement.wall_jump = Some(Vec2::new(6, 8));
        (movement.dash_speed, movement.step_height) = (100.into(), 16.into());
        assert_eq!(settings, expected);
    }
}
