use std::fmt;

use crate::geometry::Vec2;
use crate::id::Id;

/// A change that a game makes to a run. It takes no time, and acts as the next tick starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Sets the accelerometer's reading, in m/s², from there on. It adds to the level's own tilt.
    Tilt(Vec2),
    /// Puts the player's bottom-left corner there, at rest and alive.
    Place(Vec2),
    /// Sets the player's velocity.
    Kick(Vec2),
    /// Takes an object out of the run, like a collected coin or an opened door.
    Off(Id),
    /// Brings an object back.
    On(Id),
    /// Undoes a death, and brings the run back to the last checkpoint, or to its start. The tick
    /// count goes on.
    Respawn,
}

/// How a phone's screen is turned, as Android's `Display.getRotation()` gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ScreenRotation {
    /// `ROTATION_0`: the natural pose, which for a phone is portrait.
    #[default]
    Deg0,
    /// `ROTATION_90`: the phone's top points to the left.
    Deg90,
    /// `ROTATION_180`: upside down.
    Deg180,
    /// `ROTATION_270`: the phone's top points to the right.
    Deg270,
}

impl Action {
    /// The tilt for a reading of Android's accelerometer, given its reading in the neutral pose.
    ///
    /// Android reports the force that holds the phone up, which is the opposite of the pull.
    /// This is for an unturned screen. In landscape, use [`Self::from_android_accelerometer_rotated`].
    ///
    /// ```
    /// use cholla::{Action, Vec2};
    ///
    /// // The right edge dips, so things roll to the right.
    /// let action = Action::from_android_accelerometer([-3.0, 6.0], [0.0, 6.0]);
    /// assert_eq!(action, Action::Tilt(Vec2::new(3, 0)));
    /// ```
    pub fn from_android_accelerometer(reading: [f32; 2], neutral: [f32; 2]) -> Self {
        Self::from_android_accelerometer_rotated(reading, neutral, ScreenRotation::Deg0)
    }

    /// The same for a screen that is turned. The sensor's axes do not turn with the screen, so give
    /// both readings as the sensor reports them.
    ///
    /// ```
    /// use cholla::ScreenRotation::{Deg0, Deg90, Deg180, Deg270};
    /// use cholla::{Action, Vec2};
    ///
    /// // What the sensor reads when the screen's right edge dips, and when its top edge does.
    /// for (rotation, right, top) in [
    ///     (Deg0, [-3.0, 0.0], [0.0, -2.0]),
    ///     (Deg90, [0.0, 3.0], [-2.0, 0.0]),
    ///     (Deg180, [3.0, 0.0], [0.0, 2.0]),
    ///     (Deg270, [0.0, -3.0], [2.0, 0.0]),
    /// ] {
    ///     let tilt = |reading| Action::from_android_accelerometer_rotated(reading, [0.0; 2], rotation);
    ///     assert_eq!(tilt(right), Action::Tilt(Vec2::new(3, 0)));
    ///     assert_eq!(tilt(top), Action::Tilt(Vec2::new(0, 2)));
    /// }
    ///
    /// // Held in landscape and leaning back, the neutral pose reads along the sensor's x.
    /// let action = Action::from_android_accelerometer_rotated([6.0, 3.0], [6.0, 0.0], Deg90);
    /// assert_eq!(action, Action::Tilt(Vec2::new(3, 0)));
    /// ```
    pub fn from_android_accelerometer_rotated(
        reading: [f32; 2],
        neutral: [f32; 2],
        rotation: ScreenRotation,
    ) -> Self {
        let [x, y] = [neutral[0] - reading[0], neutral[1] - reading[1]];
        Self::Tilt(match rotation {
            ScreenRotation::Deg0 => Vec2::new(x, y),
            ScreenRotation::Deg90 => Vec2::new(-y, x),
            ScreenRotation::Deg180 => Vec2::new(-x, -y),
            ScreenRotation::Deg270 => Vec2::new(y, -x),
        })
    }

    /// The object that it switches.
    pub(crate) fn target(&self) -> Option<&Id> {
        match self {
            Self::Off(id) | Self::On(id) => Some(id),
            Self::Tilt(_) | Self::Place(_) | Self::Kick(_) | Self::Respawn => None,
        }
    }

    /// The version of the level file that brought it.
    pub(crate) const fn since(&self) -> u32 {
        match self {
            Self::Tilt(_) | Self::Place(_) | Self::Kick(_) | Self::Off(_) | Self::On(_) => 1,
            Self::Respawn => 2,
        }
    }
}

/// As in a script: `tilt(3.5,0)` or `off(door)`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tilt(Vec2 { x, y }) => write!(f, "tilt({x},{y})"),
            Self::Place(Vec2 { x, y }) => write!(f, "place({x},{y})"),
            Self::Kick(Vec2 { x, y }) => write!(f, "kick({x},{y})"),
            Self::Off(id) => write!(f, "off({})", quoted_if_awkward(id)),
            Self::On(id) => write!(f, "on({})", quoted_if_awkward(id)),
            Self::Respawn => f.write_str("respawn()"),
        }
    }
}

fn quoted_if_awkward(id: &str) -> String {
    if !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || "-_.#".contains(c)) {
        id.to_owned()
    } else {
        format!("\"{}\"", id.replace('\\', "\\\\").replace('"', "\\\""))
    }
}
