//! All that is known of a level at a glance: its replays, its warnings and the solver's verdict.

use super::{stored_hints, warnings};
use crate::host::Host;
use crate::level::Replay;
use crate::replay::judge;
use crate::sim::World;
use crate::solve::{self, Aim, Budget, Meter, Proof, Question, Verdict};

/// What is asked of an endless level, in seconds.
const SURVIVAL: i32 = 30;

/// What a player of the level tries to do, if there is anything to win or survive.
pub fn aim_of(world: &World) -> Option<Aim> {
    let is_endless = || world.player().is_some() && world.spawners().next().is_some();
    match solve::has_goal(world) {
        true => Some(Aim::Win),
        false => is_endless().then(|| Aim::survive(world, SURVIVAL.into())),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    /// For each stored replay, why it fails if it does.
    pub replays: Vec<Option<String>>,
    pub warnings: usize,
    /// `None` if the level has nothing to win or survive.
    pub verdict: Option<Verdict>,
}

impl Assessment {
    /// The solver tries the stored replays before it searches.
    pub async fn of(host: &Host, world: &World, stored: &[Replay], budget: Budget) -> Self {
        let (mut replays, mut warnings) = (Vec::new(), warnings(world).await.len());
        for replay in stored {
            let judgement = judge(world, replay).await;
            let failure = || format!("replay `{}` fails: {judgement}", replay.name);
            replays.push((!judgement.passes()).then(failure));
            warnings += usize::from(judgement.is_doomed());
        }
        let Some(aim) = aim_of(world) else { return Self { replays, warnings, verdict: None } };
        let (question, meter) =
            (Question { aim, ..Question::default() }, &mut Meter::new(budget, host.stopwatch()));
        let verdict = solve::first_verdict(world, &question, &stored_hints(stored), meter).await;
        Self { replays, warnings, verdict: Some(verdict) }
    }

    pub fn failures(&self) -> impl Iterator<Item = &str> {
        self.replays.iter().flatten().map(String::as_str)
    }

    pub fn is_undecided(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Unknown(_)))
    }

    /// Whether nothing about it can have been better.
    pub fn is_at_its_best(&self) -> bool {
        self.failures().next().is_none() && self.rank() == 0
    }

    /// The higher, the worse.
    fn rank(&self) -> u8 {
        match self.verdict {
            None | Some(Verdict::Beatable(_)) => 0,
            Some(Verdict::Unknown(_)) => 1,
            Some(Verdict::Unbeatable(Proof::ButtonsAlone(_))) => 2,
            Some(Verdict::Unbeatable(_)) => 3,
        }
    }

    /// What is worse than it was `before`, for the same text under other tuning, as clauses.
    pub fn losses_since(&self, before: &Self) -> Vec<String> {
        let verdict = self.verdict.as_ref().filter(|_| self.rank() > before.rank());
        let verdict = verdict.map(|verdict| match verdict {
            Verdict::Unbeatable(proof) => format!("it is unbeatable now: {proof}"),
            _ => "the solver no longer finds a route".into(),
        });
        let replays = self.replays.iter().zip(&before.replays).filter(|(_, then)| then.is_none());
        // A failed replay says what went wrong, and where.
        replays.filter_map(|(now, _)| now.clone()).chain(verdict).collect()
    }
}

#[cfg(test)]
#[cfg(feature = "desktop")]
mod tests {
    use super::*;
    use crate::host::finish;
    use crate::testing::world;

    #[test]
    fn testers_tries_do_not_crowd_out_the_route_that_a_level_keeps() {
        let level =
            "Player(rect: (20, 0, 8, 8)), Solid(rect: (0, -9, 99, 9)), Goal(rect: (60, 0, 8, 8))";
        let replay = |name: &str, inputs: &str| Replay {
            seed: Some(1),
            ..Replay::new(name, inputs.parse().unwrap())
        };
        let mut stored = Vec::from_iter((1..=20).map(|it| replay(&format!("try {it}"), "100-")));
        stored.push(replay("route", "77- 99R"));
        let (host, world) = (Host::desktop(), world(level));
        let verdict = finish(Assessment::of(&host, &world, &stored, Budget::ticks(2000))).verdict;
        assert!(
            matches!(&verdict, Some(Verdict::Beatable(it)) if it.inputs.to_string().starts_with("77-")),
            "{verdict:?}"
        );
    }
}
