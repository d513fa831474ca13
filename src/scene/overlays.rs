use serde::{Deserialize, Serialize};

/// Which layers of explanation are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overlays {
    pub overlaps: bool,
    pub contacts: bool,
    pub pushes: bool,
    pub velocities: bool,
    pub numbers: bool,
    pub trail: bool,
    pub ghosts: bool,
    pub camera: bool,
    pub grid: bool,
    /// Wires, patrols and sight.
    pub logic: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self {
            overlaps: true,
            contacts: true,
            pushes: true,
            velocities: true,
            numbers: true,
            trail: true,
            ghosts: true,
            camera: true,
            grid: true,
            logic: true,
        }
    }
}
