//! The replays that the solver runs before it searches.

use crate::input::Script;
use crate::level::Replay;

/// They share a part of the budget, which hundreds of testers' tries would use up. So those come
/// last.
pub fn stored_hints<'a>(replays: impl IntoIterator<Item = &'a Replay>) -> Vec<Script> {
    let (tries, kept): (Vec<&Replay>, _) = replays.into_iter().partition(|it| it.is_try());
    kept.into_iter().chain(tries).map(|replay| replay.inputs.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_that_was_recorded_after_a_playtest_comes_before_its_tries() {
        let replays = [("try 1", "1R"), ("try 2", "2R"), ("route", "3R")].map(|(name, inputs)| {
            Replay { seed: Some(1), ..Replay::new(name, inputs.parse().unwrap()) }
        });
        assert_eq!(Vec::from_iter(stored_hints(&replays).iter().map(Script::ticks)), [3, 1, 2]);
    }
}
