//! Whether a level can be beaten, and how hard each jump is.
//!
//! [`solve`] first tries to prove the level unbeatable with a generous [`bound`] on the player's
//! reach. It then runs two searches by turns: a guided one that finds routes fast, and an exact one
//! that can run out of states. Both call the simulation, and count ticks rather than time, so the
//! clock decides only where they stop.
//!
//! The bound and the searches' buttons both start from the [`mechanics`] that the level uses.
//!
//! All long work is `async`, and pauses as the [`Meter`] counts it. Run it with
//! [`finish`](crate::host::finish) or as a [`Job`](crate::host::Job), and drop it to cancel it.

mod bound;
mod ease;
mod exhaust;
mod hashed;
mod inquiry;
mod mechanics;
mod meter;
mod question;
mod reach;
mod repertoire;
mod scale;
mod search;
mod seeds;
mod tape;
mod task;
mod terms;
mod tidy;
mod timing;
mod traps;
mod turn;
mod verdict;

pub use ease::{RatedRoute, easiest, rough_rating};
pub use inquiry::{confirm_any, decide, solve, winnable};
pub use mechanics::has_goal;
pub use meter::{Budget, Meter, Progress, Stop};
pub use question::{Aim, Question};
pub use reach::{Reach, reach};
pub use seeds::solve_seeds;
pub use task::{Discoveries, Discovery, SolverTask, first_verdict};
pub use terms::MOST_VIA;
pub use timing::{Difficulty, Jump, jumps};
pub use traps::{Trap, Traps, traps};
pub use verdict::{Effort, Proof, Route, Verdict, Waiting};
