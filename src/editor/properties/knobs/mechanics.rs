//! The mechanics that are off until a level wants them, and the presets that combine them.

use super::jump;
use crate::geometry::{Fixed, Vec2};
use crate::level::schema::Value;
use crate::level::{Movement, SettingField, Settings};

/// A number or a pair with a switch of its own.
pub struct MechanicSwitch {
    /// The setting's name in files.
    setting: &'static str,
    pub label: &'static str,
    /// Its value on being switched on, from the run speed and the jump speed.
    first: fn(Fixed, Fixed) -> Value,
}

/// The lengths are what the player runs in 4 ticks and in 1.5, at 60 a second.
static MECHANICS: [MechanicSwitch; 5] = [
    MechanicSwitch {
        setting: "step_height",
        label: "Step up",
        first: |run, _| Value::Number(run / 15),
    },
    MechanicSwitch {
        setting: "edge_correction",
        label: "Slip at edges",
        first: |run, _| Value::Number(run / 40),
    },
    MechanicSwitch {
        setting: "wall_slide",
        label: "Slide down",
        first: |_, jump| Value::MaybeNumber(Some(jump / 5)),
    },
    MechanicSwitch {
        setting: "wall_jump",
        label: "Wall jump",
        first: |run, jump| Value::MaybePair(Some(Vec2 { x: run * 5 / 4, y: jump * 9 / 10 })),
    },
    MechanicSwitch { setting: "dash_speed", label: "Dash", first: |run, _| Value::Number(run * 3) },
];

impl MechanicSwitch {
    pub fn of(setting: SettingField) -> Option<&'static Self> {
        MECHANICS.iter().find(|it| it.setting == setting.about().name)
    }

    pub fn first_value(&self, settings: &Settings) -> Value {
        let (own, usual) = (settings.movement, Movement::default());
        let speed = |own: Fixed, usual| {
            if own.is_zero() { usual } else { own.min(crate::limits::SPEED / 3) }
        };
        (self.first)(speed(own.run_speed, usual.run_speed), speed(own.jump_speed, usual.jump_speed))
    }
}

/// A way to move, as a starting point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Floaty,
    Precise,
    Heavy,
}

/// The height of each preset's full jump, before it is scaled to the level's.
const PRESET_JUMP: f64 = 100.0;

impl Preset {
    pub const ALL: [Self; 3] = [Self::Floaty, Self::Precise, Self::Heavy];

    pub const fn name_and_help(self) -> (&'static str, &'static str) {
        match self {
            Self::Floaty => ("Floaty", "Long, slow jumps with gentle control"),
            Self::Precise => ("Precise", "Quick and exact, with wall jumps and a dash"),
            Self::Heavy => ("Heavy", "Slow to start and to stop, a fast fall, and momentum"),
        }
    }

    /// Sets gravity and all of the movement. A full jump stays as high, so ledges stay in reach.
    pub fn apply(self, settings: &mut Settings) {
        let (mut tuned, height) = (Settings::new(settings.bounds), jump(settings).0);
        let (gravity, movement) = self.values();
        (tuned.physics.gravity, tuned.movement) = (gravity.into(), movement);
        if height > 0.0 {
            // Whole hundredths keep the values round. Rounding up takes no ledge out of reach.
            let hundredths = (height / PRESET_JUMP * 100.0 - 1e-3).ceil().clamp(1.0, 10_000.0);
            SettingField::scale_lengths(&mut tuned, (hundredths / 100.0).into());
        }
        (settings.physics.gravity, settings.movement) = (tuned.physics.gravity, tuned.movement);
    }

    fn values(self) -> (i32, Movement) {
        let usual = Movement::default();
        match self {
            Self::Floaty => (
                800,
                Movement {
                    jump_speed: 400.into(),
                    run_speed: 200.into(),
                    run_accel: 1200.into(),
                    air_accel: Some(800.into()),
                    fall_gravity: 0.8.into(),
                    coyote_time: 0.15.into(),
                    ..usual
                },
            ),
            Self::Precise => (
                3200,
                Movement {
                    jump_speed: 800.into(),
                    run_speed: 300.into(),
                    run_accel: 6000.into(),
                    air_accel: Some(4000.into()),
                    jump_cut: 0.4.into(),
                    edge_correction: 6.into(),
                    wall_slide: Some(140.into()),
                    wall_jump: Some(Vec2::new(360, 760)),
                    dash_speed: 800.into(),
                    dash_aims: true,
                    ..usual
                },
            ),
            Self::Heavy => (
                2450,
                Movement {
                    jump_speed: 700.into(),
                    run_speed: 300.into(),
                    run_accel: 700.into(),
                    run_brake: Some(1000.into()),
                    air_accel: Some(400.into()),
                    fall_gravity: 1.5.into(),
                    step_height: 8.into(),
                    keeps_momentum: true,
                    ..usual
                },
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preset_keeps_the_jumps_height_and_forgets_the_one_before() {
        let mut level = Settings::new(crate::Rect::new(0, 0, 64, 64));
        level.movement.jump_speed = 300.into();
        let mut all = level.clone();
        for preset in Preset::ALL {
            let mut alone = level.clone();
            preset.apply(&mut alone);
            preset.apply(&mut all);
            assert_eq!((jump(&alone).0, &alone), (25.0, &all), "{preset:?}");
        }
    }
}
