//! Runs Cholla levels in Bevy, exactly as the editor showed them.
//!
//! An entity with a [`LevelRoot`] gets a [`Run`] once its [`Level`] has loaded, and a child for
//! each object. The run ticks by its [`Clock`] with the buttons of its [`Controls`], and reports
//! what happens as [`RunEvent`]s.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_cholla::prelude::*;
//!
//! fn start(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(LevelRoot(assets.load("first-steps.ron")));
//! }
//!
//! fn steer(mut controls: Single<&mut Controls>) {
//!     controls.hold(Buttons::RIGHT);
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, AssetPlugin::default(), ChollaPlugin))
//!     .add_systems(Startup, start)
//!     .add_systems(RunFixedMainLoop, steer.in_set(ChollaSystems::Input))
//!     .run();
//! ```

mod clock;
mod components;
mod controls;

mod failures;
#[cfg(feature = "gizmos")]
mod gizmos;
mod interpolation;

mod level;
mod loader;
mod objects;
mod plugin;
mod root;
mod run;
mod tick;

pub use cholla;
#[doc(inline)]
pub use cholla::RunError;
pub use clock::Clock;
pub use components::{IsPlayer, ObjectId, ObjectKind, ObjectProps, ObjectRect, ObjectTag, Off};
pub use controls::Controls;

pub use failures::LevelFailed;
#[cfg(feature = "gizmos")]
pub use gizmos::{ChollaGizmos, ChollaGizmosPlugin};
pub use interpolation::{FollowsView, View};
pub use level::Level;
pub use loader::LoadError;
pub use objects::{Objects, outline};
pub use plugin::{ChollaPlugin, ChollaSystems, ChollaTick};
pub use root::{LevelReloaded, LevelRoot, Reload};
pub use run::{Run, Snapshot};
pub use tick::RunEvent;

/// What most games need. It leaves out Cholla's `Rect`, `Vec2` and `Color`, as Bevy has its own.
pub mod prelude {
    pub use cholla::{Action, Buttons, Drawn, EventKind, Kind, Status};

    #[cfg(feature = "gizmos")]
    pub use crate::{ChollaGizmos, ChollaGizmosPlugin};
    pub use crate::{
        ChollaPlugin, ChollaSystems, ChollaTick, Clock, Controls, FollowsView, IsPlayer, Level,
        LevelFailed, LevelReloaded, LevelRoot, ObjectId, ObjectKind, ObjectProps, ObjectRect,
        ObjectTag, Objects, Off, Reload, Run, RunEvent, View, cholla,
    };
}
