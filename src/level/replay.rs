use serde::{Deserialize, Serialize};

use crate::input::Script;

/// How a run stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Status {
    /// Neither won nor lost.
    #[default]
    Running,
    /// A goal was reached.
    Won,
    /// The player died.
    Dead,
}

/// A recorded run that is kept in a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// What the editor and the command line call it.
    pub name: String,
    /// What was pressed.
    pub inputs: Script,
    /// How it should stand at the script's end. With `None`, any outcome passes.
    pub expect: Option<Status>,
    /// The seed to run it with, instead of the level's.
    pub seed: Option<u64>,
}

impl Replay {
    /// A replay that expects nothing and uses the level's seed.
    pub fn new(name: impl Into<String>, inputs: Script) -> Self {
        Self { name: name.into(), inputs, ..Self::default() }
    }
}

#[cfg(feature = "editor")]
impl Replay {
    const TRY: &str = "try ";

    pub(crate) fn name_of_try(number: usize) -> String {
        format!("{}{number}", Self::TRY)
    }

    /// Whether it is a tester's try. With another name or an expectation it is a replay like any other.
    pub(crate) fn is_try(&self) -> bool {
        let number = self.name.strip_prefix(Self::TRY);
        self.expect.is_none()
            && self.seed.is_some()
            && number.is_some_and(|digits| digits.parse::<usize>().is_ok())
    }
}
