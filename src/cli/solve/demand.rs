//! What `beatable: true` demands of a level.

use std::time::Duration;

use super::Answer;
use super::supervised::Deadline;
use crate::check::aim_of;
use crate::cli::Failure;
use crate::geometry::Fixed;
use crate::level::Replay;
use crate::sim::World;
use crate::solve::{Question, stored_hints};

/// The verdict with its reason, unless a route is found in that many seconds.
pub fn why_not_beaten(
    world: &World,
    replays: &[Replay],
    budget: Fixed,
) -> Result<Option<String>, Failure> {
    let question = Question { aim: aim_of(world).unwrap_or_default(), ..Question::default() };
    let stored = stored_hints(replays);
    let deadline = Deadline::after(Duration::from_micros(budget.millionths().unsigned_abs()));
    let verdict = deadline.decide(world.clone(), question, stored);
    let verdict =
        verdict.map_err(|error| Failure::Other(format!("cannot start the search: {error}")))?;
    Ok(Some(Answer::of(&verdict)).filter(|answer| !answer.is_found).map(|answer| answer.text))
}
