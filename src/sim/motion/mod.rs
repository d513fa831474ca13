//! Moves bodies through one tick, all at once and without ever overlapping.
//!
//! Bodies that could meet during the tick form an island ([`reach`]). An island advances from one
//! impact to the next ([`slide`]), and at each one [`press`] decides who gives way.

mod carry;
mod corner;
mod island;
mod part;
mod press;
mod reach;
mod sense;
mod settle;
mod slide;

pub use island::{Blocks, Fate, Impact, Intent, Island, Member, Normal, Obstacle, Peak};
pub use reach::{Planner, Setting};
pub use slide::Solver;
