//! How a game shows and scores a level. [`schema`](super::schema) explains the attributes.

use serde::{Deserialize, Serialize};

use super::schema::Unit::*;
use super::schema::declare::{choices, settings_group};
use super::schema::ranges::UNSIGNED;
use super::schema::{FieldType, Heading};
use crate::geometry::{Fixed, Rect};

settings_group!(
    /// What a game shows of a level.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Camera {
        /// How the view moves.
        #[field(default = CameraMode::Fixed)]
        #[about(label("Moves"))]
        pub mode: CameraMode,
        /// The view at the start. `None` shows the level's bounds.
        #[field(default = None)]
        #[about(unit(Length), label("View"))]
        pub view: Option<Rect>,
        /// About how many seconds the view takes to catch up. Zero keeps up exactly.
        #[field(default = Fixed::ZERO)]
        #[about(valid(UNSIGNED), unit(Seconds), slider(0.0, 1.0, 0.01), under(Heading::Camera))]
        #[about(label("Lag"), help("About how long the camera takes to catch up"))]
        pub lag: Fixed,
    }
);

choices!(
    /// How the view moves.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum CameraMode {
        /// It stays where it is.
        #[label = "Stays"]
        #[default]
        Fixed,
        /// It keeps the player in the middle, as far as the bounds allow.
        #[label = "Follows the player"]
        Follow,
        /// It rises with the player and never comes down. Falling out of it kills.
        #[label = "Only rises"]
        Rise,
    }
);

settings_group!(
    /// Scoring, and how `cholla play` presents a level.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Game {
        /// What a click or a tap does.
        #[field(default = Click::Jump)]
        #[about(under(Heading::Game), label("A click"))]
        pub click: Click,
        /// Whether the player may tilt. If not, [`Action::Tilt`](crate::Action::Tilt) does nothing.
        /// The level's own tilt acts either way.
        #[field(default = true)]
        #[about(since(2), under(Heading::Game), label("Player tilts"))]
        #[about(help(
            "Whether the player of a game may tilt. The level's own tilt acts either way"
        ))]
        pub tilts: bool,
        /// Points for each second that the run lasts.
        #[field(default = Fixed::ZERO)]
        #[about(unit(Score), slider(0.0, 100.0, 1.0), under(Heading::Game))]
        #[about(label("Per second"), help("Points for each second that the run lasts"))]
        pub score_per_second: Fixed,
        /// Points for each unit that the player has climbed above its start.
        #[field(default = Fixed::ZERO)]
        #[about(unit(Score), slider(0.0, 10.0, 0.1), under(Heading::Game))]
        #[about(label("Per height"), help("Points for each unit climbed above the start"))]
        pub score_per_height: Fixed,
        /// The backdrop.
        #[field(default = Scenery::Dusk)]
        #[about(under(Heading::Game), label("Scenery"))]
        pub scenery: Scenery,
        /// A line for the start screen that says what to do.
        #[field(default = String::new())]
        #[about(label("Hint"), help("A line for the game's start screen"))]
        pub hint: String,
    }
);

choices!(
    /// What a click or a tap does in a game.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum Click {
        /// It holds Jump.
        #[label = "Jumps"]
        #[default]
        Jump,
        /// It negates every priority.
        #[label = "Swaps priorities"]
        Swap,
    }
);

choices!(
    /// The backdrop of a game.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum Scenery {
        /// Far hills against a sunset.
        #[label = "Dusk"]
        #[default]
        Dusk,
        /// A blue sky with clouds.
        #[label = "Day"]
        Day,
        /// Stars and a moon.
        #[label = "Night"]
        Night,
    }
);
