//! The one simulation: a [`World`] that is only read, and a [`Run`] that steps through it.

mod escape;
pub(crate) mod event;
pub(crate) mod feats;
mod happened;
mod hash;
mod journal;
#[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only `explain` reads the log"))]
pub(crate) mod log;
pub(crate) mod logic_state;
pub(crate) mod motion;
mod movers;
mod query;
mod recorder;
pub(crate) mod report;
mod resting;
pub(crate) mod rules;
mod run;
mod saving;
pub(crate) mod seam;
mod shared_object;
pub(crate) mod situation;
pub(crate) mod state;
mod support;
pub(crate) mod switchboard;
mod tick;
pub(crate) mod track;
mod world;

#[cfg(feature = "solver")]
pub(crate) mod identity;
#[cfg(feature = "solver")]
pub(crate) mod inspect;
#[cfg(feature = "solver")]
mod outcome;

#[cfg(feature = "editor")]
mod editing;
#[cfg(feature = "app")]
pub(crate) mod manner;
#[cfg(feature = "formats")]
mod observing;

#[cfg(feature = "editor")]
pub(crate) use editing::ObjectChanges;
pub use event::{Event, EventKind};
pub use query::{Hit, Placed, Slide};
pub use recorder::{RunError, RunRecorder};
pub use report::Contact;
pub use run::{Run, UnknownObject};
pub use saving::SaveError;
pub(crate) use world::Key;
pub use world::World;
#[cfg(feature = "solver")]
pub(crate) use {outcome::Outcome, state::State};

/// Runs the guide's examples with the doc-tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/using-in-a-game.md")]
struct GameGuide;
