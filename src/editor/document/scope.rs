//! How far a change reaches, so that what it cannot touch is not worked out again.

use super::content::{Change, Content};
use crate::level::Settings;

/// Each also reaches what the one before it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeScope {
    /// Art, layers, groups and what only the editor reads.
    #[default]
    Looks,
    Runs,
    /// The objects, as a run knows them.
    Cast,
}

impl ChangeScope {
    pub(super) fn between(old: &Settings, new: &Settings) -> Self {
        if old.without_looks() == new.without_looks() { Self::Looks } else { Self::Runs }
    }
}

impl Change {
    pub(super) fn touches_objects(&self) -> bool {
        matches!(self, Self::Objects(_) | Self::Everything(_))
    }

    /// What it would reach, were it made now.
    pub fn scope(&self, now: &Content) -> ChangeScope {
        match self {
            Self::Objects(objects) => {
                let mut pairs = objects.iter().map(|(key, new)| now.world.get(key).zip(new));
                match pairs.all(|it| it.is_some_and(|(old, new)| old.differs_only_in_looks(new))) {
                    true => ChangeScope::Looks,
                    false => ChangeScope::Cast,
                }
            }
            Self::Settings(settings) => ChangeScope::between(now.world.settings(), settings),
            Self::Replays(_) | Self::Takes(_) | Self::Renamed(_) | Self::SignalRenamed(_) => {
                ChangeScope::Runs
            }
            Self::Everything(_) => ChangeScope::Cast,
        }
    }
}
