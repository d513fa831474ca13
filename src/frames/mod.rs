//! A run as plain data, whatever made it. The timeline, the overlays and the plots read only this.

mod frame;
mod timeline;

pub use frame::{Actor, Focus, Frame};
pub use timeline::{Birth, Mark, MarkKind, SignalLane, Timeline, Trail};

use crate::explain::TickStory;

/// Where frames come from: a simulation that is run again, one that is being played, or a recording.
pub trait FrameSource {
    /// As much of the whole run as is known.
    fn timeline(&self) -> Option<&Timeline>;

    /// The tick that it has a frame for. A seek may take a while, and until then this is the last.
    fn tick(&self) -> Option<u64>;

    fn frame(&self, focus: &Focus) -> Option<Frame>;

    /// How the watched body got through that tick, if the source can tell.
    fn explanation(&self) -> Option<&TickStory>;
}
