use super::{Object, Replay, Settings};
use crate::geometry::Rect;

/// All that a level file holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// What applies to the level as a whole.
    pub settings: Settings,
    /// The objects, in the file's order. The order never affects a run.
    pub objects: Vec<Object>,
    /// Recorded runs, with the outcomes expected of them.
    pub replays: Vec<Replay>,
}

impl Level {
    /// An empty level with default settings.
    pub fn new(bounds: Rect) -> Self {
        Self { settings: Settings::new(bounds), objects: Vec::new(), replays: Vec::new() }
    }

    /// The same level with no tuning or art file, which it takes in, and with no level to follow.
    #[cfg(feature = "game-window")]
    pub(crate) fn on_its_own(mut self) -> Self {
        use super::field::Field;
        self.settings.tuning = None;
        self.settings.art_mut().absorb_shared();
        self.objects.iter_mut().for_each(|object| object.unset(&[Field::Next]));
        self
    }

    /// The stored replay of that name.
    pub fn replay(&self, name: &str) -> Option<&Replay> {
        self.replays.iter().find(|replay| replay.name == name)
    }
}
