use cholla::{Action, UnknownObject};

/// What a run or a level could not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The level has no such replay.
    #[error("there is no replay `{name}`; the level has {}", listed(stored))]
    NoReplay {
        /// What was asked for.
        name: String,
        /// The names that there are.
        stored: Vec<String>,
    },
    /// An action names an object that the level does not have.
    #[error(transparent)]
    UnknownObject(#[from] UnknownObject),
    /// An action has a speed beyond a million or a place beyond ten million, as no replay can.
    #[error("`{0}` is out of range")]
    OutOfRange(Action),
    /// The snapshot is of another level, or of this one before a reload.
    #[error("the snapshot is of another level")]
    OtherLevel,
    /// No inputs lead from the level's start to this run, or they have outgrown a replay.
    #[error("the run has no recording: it began from a saved game or other tuning, or is too long")]
    NotRecorded,
    /// A recording was given an empty name.
    #[error("a replay needs a name")]
    Unnamed,
}

fn listed(names: &[String]) -> String {
    let names: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
