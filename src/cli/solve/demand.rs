//! What `beatable: true` demands of a level.

use std::time::Duration;

use super::answer::Answer;
use super::supervised::Deadline;
use crate::check::{aim_of, stored_hints};
use crate::cli::Failure;
use crate::level::Replay;
use crate::sim::World;
use crate::solve::Question;

/// The verdict with its reason, unless a route is found in that time.
pub fn why_not_beaten(
    world: &World,
    replays: &[Replay],
    budget: Duration,
) -> Result<Option<String>, Failure> {
    let question = Question { aim: aim_of(world).unwrap_or_default(), ..Question::default() };
    let verdict = Deadline::after(budget).decide(world.clone(), question, stored_hints(replays))?;
    Ok(Some(Answer::of(&verdict)).filter(|answer| !answer.is_found).map(|answer| answer.text))
}
