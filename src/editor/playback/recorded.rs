//! Another game's run, in the place of the simulation. The trace that it is of is kept elsewhere.

use std::ops::RangeInclusive;

use super::{PlaybackMut, Showing};
use crate::sim::Key;
use crate::trace::TakeCursor;

pub struct RecordedRun {
    pub cursor: TakeCursor,
    /// Those that are kept.
    pub ticks: RangeInclusive<u64>,
    pub watched: Option<Key>,
    /// In the take that this one is compared with.
    pub pinned: Option<TakeCursor>,
}

impl Default for RecordedRun {
    fn default() -> Self {
        Self { cursor: TakeCursor::default(), ticks: 0..=0, watched: None, pinned: None }
    }
}

impl<'a> Showing<'a> {
    pub fn recorded(self) -> Option<&'a RecordedRun> {
        self.playback.recorded.as_ref()
    }

    /// The timeline's first tick.
    pub fn start(self) -> u64 {
        self.recorded().map_or(0, |run| *run.ticks.start())
    }
}

impl PlaybackMut<'_> {
    /// From now on nothing is simulated.
    pub(in crate::editor) fn recorded(&mut self) -> &mut RecordedRun {
        self.playback.recorded.get_or_insert_default()
    }

    /// Says that the frame at a tick may no longer be what it was.
    pub(in crate::editor) fn forget_frame(&mut self) {
        self.playback.sources += 1;
    }

    /// Goes to the nearest tick that is kept, and leaves the view alone.
    pub(in crate::editor) fn put_playhead(&mut self, tick: u64) {
        self.playback.playhead = tick.clamp(self.showing().start(), self.showing().length());
    }

    pub(in crate::editor) fn pause(&mut self) {
        (self.playback.is_playing, self.playback.follow) = (false, None);
    }
}
