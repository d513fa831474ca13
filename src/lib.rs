//! Loads a Cholla level and runs it exactly as the editor showed it.
//!
//! A [`Level`] is the contents of a file. A [`World`] is that level made ready to run, and a
//! [`Run`] is one play-through of it. Games depend on this package with `default-features = false`.
//!
//! ```
//! use cholla::{Buttons, Level, Status, World};
//!
//! let mut run = World::new(Level::load("levels/first-steps.ron")?)?.start();
//! run.step(Buttons::RIGHT | Buttons::JUMP);
//! assert_eq!(run.status(), Status::Running);
//! assert!(run.player().is_some_and(|player| !player.grounded));
//! # Ok::<(), cholla::LevelError>(())
//! ```
//!
//! [`Rect`] has the rectangle tests on their own, and [`Run::sweep`] serves a game that has its own
//! movement code.

mod dress;
mod geometry;
mod id;
mod index;
mod input;
mod level;
mod limits;
mod reading;
mod sim;

// The program. It is public only for `main`, the tests and the benchmarks, and promises nothing.

#[cfg(feature = "host")]
#[doc(hidden)]
pub mod host;

#[cfg(feature = "solver")]
#[doc(hidden)]
pub mod explain;
#[cfg(feature = "solver")]
#[doc(hidden)]
pub mod solve;

#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod formats;
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod frames;
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod images;
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod replay;
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod scene;
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod store;
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod trace;

#[cfg(feature = "game-window")]
#[doc(hidden)]
pub mod examples;
#[cfg(feature = "game-window")]
#[doc(hidden)]
pub mod game;
#[cfg(feature = "game-window")]
#[doc(hidden)]
pub mod window;

#[cfg(feature = "editor")]
mod check;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod editor;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod ui;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cli;

#[cfg(test)]
mod testing;

/// The code in the README is compiled and run as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use dress::{Cutout, Drawn};
pub use geometry::{Fixed, Overlap, ParseFixedError, Rect, Vec2};
pub use id::Id;
pub use input::{Action, Buttons, ScreenRotation, Script, ScriptError};
pub use level::{
    Acts, Appearance, Camera, CameraMode, Click, Color, Flip, Game, Kind, Level, LevelError, Logic,
    Movement, Object, Path, Physics, Prop, Props, Replay, Rises, Scenery, Settings, Sides, Spawn,
    Status, Terrain, TiltMode,
};
pub use sim::{
    Contact, Event, EventKind, Hit, Placed, Run, SaveError, Slide, UnknownObject, World,
};

// For the packages in `engines`. These promise nothing.
#[doc(hidden)]
pub use sim::{RunError, RunRecorder};
