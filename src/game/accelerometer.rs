//! From a phone's restless readings to a tilt that is worth recording.

use std::time::Duration;

use crate::geometry::Vec2;
use crate::input::{Action, ScreenRotation};

/// In this time the smoothed reading goes about two thirds of the way to a new one.
const SMOOTHING: Duration = Duration::from_millis(40);
/// A tilt of less than this is none, and one of twice this counts in full. In m/s²: just over 1°.
const DEAD_ZONE: f32 = 0.2;
/// The tilt stays as it is until the hand is this far from it. In m/s².
const SLACK: f32 = 0.12;
/// Any more than this is a shake. In m/s².
const GRAVITY: f32 = 9.81;

/// Readings are as Android gives them: in m/s², along axes that do not turn with the screen.
#[derive(Clone, Copy, Debug)]
pub struct Accelerometer {
    smoothed: [f32; 3],
    neutral: [f32; 3],
    rotation: ScreenRotation,
    tilt: [f32; 2],
}

impl Accelerometer {
    /// Centred on its first reading.
    pub fn new(reading: [f32; 3], rotation: ScreenRotation) -> Self {
        let smoothed = reading.map(|it| it.clamp(-GRAVITY, GRAVITY));
        Self { smoothed, neutral: smoothed, rotation, tilt: [0.0; 2] }
    }

    /// `elapsed` is the time since the last reading. A screen that has turned is centred anew.
    pub fn read(&mut self, reading: [f32; 3], rotation: ScreenRotation, elapsed: Duration) {
        let fresh = Self::new(reading, rotation);
        if rotation != self.rotation {
            *self = fresh;
        }
        let weight = 1.0 - (-elapsed.div_duration_f32(SMOOTHING)).exp();
        for (smoothed, newest) in self.smoothed.iter_mut().zip(fresh.smoothed) {
            *smoothed += (newest - *smoothed) * weight;
        }
        let pull = self.pull();
        for (tilt, pull) in self.tilt.iter_mut().zip(pull) {
            *tilt = steadied(*tilt, pull);
        }
    }

    /// What gravity does on a table that is level in the neutral pose. Tipping the phone away and
    /// tipping it back are then worth the same, however steeply it is held.
    fn pull(&self) -> [f32; 2] {
        let [right, up, inwards] = gravity_on_screen(self.smoothed, self.rotation);
        let [level_right, level_up, level_inwards] = gravity_on_screen(self.neutral, self.rotation);
        let (sin, cos) = level_up.atan2(level_inwards).sin_cos();
        [right - level_right, up * cos - inwards * sin]
    }

    /// Makes the present pose the one with no tilt.
    pub fn centre(&mut self) {
        (self.neutral, self.tilt) = (self.smoothed, [0.0; 2]);
    }

    pub fn tilt(&self) -> Vec2 {
        Vec2::new(self.tilt[0], self.tilt[1])
    }
}

/// To the right, upwards, and into the screen.
fn gravity_on_screen([x, y, z]: [f32; 3], rotation: ScreenRotation) -> [f32; 3] {
    let [right, up] = match Action::from_android_accelerometer_rotated([x, y], [0.0; 2], rotation) {
        Action::Tilt(pull) => pull.to_f32(),
        _ => [0.0; 2],
    };
    [right, up, z]
}

fn steadied(last: f32, pull: f32) -> f32 {
    let tilt = pull * (pull.abs() / DEAD_ZONE - 1.0).clamp(0.0, 1.0);
    if tilt == 0.0 || (tilt - last).abs() > SLACK { tilt } else { last }
}
