//! Running scripts: to their end, to a breakpoint, or onto a timeline that can be scrubbed.

mod breakpoint;
mod judge;
mod recorder;
mod timeline;

pub use breakpoint::{Breakpoint, Tripwires};
pub use judge::{Verdict, is_over, judge};
pub use recorder::Recorder;
pub use timeline::{Chunk, Mark, MarkKind, Request, Timeline, Trail};
