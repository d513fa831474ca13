//! How far a change reaches, so that what it cannot touch is not worked out again.

use std::sync::Arc;

use super::content::{Change, Content};
use crate::level::{EditorData, Object, Settings};

/// Each also reaches what the one before it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    /// Art, layers, groups and what only the editor reads.
    #[default]
    Looks,
    Runs,
    /// The objects, as a run knows them.
    Cast,
}

/// All of the settings that a run could depend on.
pub fn without_looks(settings: &Settings) -> Settings {
    Settings { editor: EditorData::default(), art: Arc::default(), ..settings.clone() }
}

fn differ_only_in_looks(old: &Object, new: &Object) -> bool {
    let plain = |object: &Object| Object {
        layer: String::new(),
        group: String::new(),
        appearance: None,
        ..object.clone()
    };
    old.rect == new.rect && plain(old) == plain(new)
}

impl Bearing {
    pub(super) fn between(old: &Settings, new: &Settings) -> Self {
        if without_looks(old) == without_looks(new) { Self::Looks } else { Self::Runs }
    }
}

impl Change {
    pub(super) fn touches_objects(&self) -> bool {
        matches!(self, Self::Objects(_) | Self::Everything(_))
    }

    /// What it would reach, were it made now.
    pub fn bearing(&self, now: &Content) -> Bearing {
        match self {
            Self::Objects(objects) => {
                let mut pairs =
                    objects.iter().map(|(key, new)| now.world.get(*key).zip(new.as_ref()));
                match pairs.all(|it| it.is_some_and(|(old, new)| differ_only_in_looks(old, new))) {
                    true => Bearing::Looks,
                    false => Bearing::Cast,
                }
            }
            Self::Settings(settings) => Bearing::between(now.world.settings(), settings),
            Self::Replays(_) | Self::Takes(_) | Self::Renamed(_) | Self::SignalRenamed(_) => {
                Bearing::Runs
            }
            Self::Everything(_) => Bearing::Cast,
        }
    }
}
