//! The one simulation: a [`World`] that is only read, and a [`Run`] that steps through it.

mod escape;
mod happened;
mod hash;
pub(crate) mod identity;
mod misses;
mod motion;
mod nearby;
mod outcome;
mod query;
mod report;
mod resting;
mod run;
mod scene;
mod seam;
mod state;
mod tick;
mod trace;
mod track;
mod world;

pub(crate) use happened::Reading;
pub(crate) use misses::{Margin, Misses, NearMiss};
pub(crate) use outcome::Outcome;
pub use query::{Hit, Placed, Slide};
pub(crate) use report::Meeting;
pub use report::{Contact, Event, EventKind};
pub use run::{Run, UnknownObject};
pub(crate) use state::{BOUNDS, Cause, State};
pub(crate) use trace::{Phase, PhaseKind, Topic, Trace};
pub(crate) use world::Key;
pub use world::World;

/// Runs the guide's examples with the doc-tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/using-in-a-game.md")]
struct Guide;
