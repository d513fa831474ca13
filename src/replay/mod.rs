//! Running scripts: to their end, to a breakpoint, or onto a timeline that can be scrubbed.

mod breakpoint;
mod capture;
mod death;
mod judge;
mod plan;
mod recorder;
mod rerun;

pub use breakpoint::{Breakpoint, Tripwires};
pub use capture::{actor, capture};
pub use death::Death;
pub use judge::{Judgement, judge};
pub use plan::Plan;
pub use recorder::Recorder;
pub use rerun::Rerun;
