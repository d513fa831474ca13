//! All that there is to find out about a level, told piece by piece. Whoever cannot wait for the
//! end keeps what was told until then.

use super::ease::{RatedRoute, easiest};
use super::inquiry::{confirm_any, decide, solve_in_stages};
use super::meter::Meter;
use super::question::Question;
use super::seeds::solve_each_seed;
use super::timing::{Jump, jumps};
use super::traps::{Traps, traps};
use super::verdict::{Route, Verdict};
use crate::input::Script;
use crate::sim::World;

/// What to find out.
pub struct SolverTask {
    /// The level.
    pub world: World,
    /// What is asked of it.
    pub question: Question,
    /// For how many seeds in a row. With `None`, the route is tidied, eased and rated.
    pub seeds: Option<u32>,
    /// Inputs that may be a route. They count if the search finds nothing.
    pub stored: Vec<Script>,
    /// Whether to look for traps too, which gets at least half of the budget. Not with `seeds`.
    pub seeks_traps: bool,
}

/// One thing that was found out. It replaces what was told of the same thing before.
pub enum Discovery {
    /// With its place among the seeds.
    Verdict(usize, Verdict),
    /// A route in place of the verdict's.
    Rated(RatedRoute),
    /// Those of the level.
    Traps(Traps),
}

/// What was found out in time.
pub struct Discoveries {
    /// One for each seed, and at least one.
    pub verdicts: Vec<(u64, Verdict)>,
    /// Those of the route, if there was time to measure them.
    pub jumps: Option<Vec<Jump>>,
    /// Whether the search for an easier route had the time that it needs.
    pub is_eased: bool,
    /// If they were asked for.
    pub traps: Option<Traps>,
}

impl Discoveries {
    /// What is known before any work: each seed is unknown.
    pub fn before(task: &SolverTask) -> Self {
        let verdicts = task.question.untried_seeds(&task.world, task.seeds.unwrap_or(1));
        let traps = task.seeks_traps.then(Traps::default);
        Self { verdicts, jumps: None, is_eased: false, traps }
    }

    /// Takes in what the task tells.
    pub fn add(&mut self, discovery: Discovery) {
        match discovery {
            Discovery::Verdict(place, verdict) if self.verdicts[place].1 == verdict => {}
            Discovery::Verdict(place, verdict) => {
                (self.verdicts[place].1, self.jumps) = (verdict, None)
            }
            Discovery::Rated(RatedRoute { route, jumps, is_settled }) => {
                self.verdicts[0].1 = Verdict::Beatable(route);
                (self.jumps, self.is_eased) = (Some(jumps), is_settled);
            }
            Discovery::Traps(traps) => self.traps = Some(traps),
        }
    }
}

/// The quickest answer: the first of those scripts that wins, or else the search's untidied verdict.
pub async fn first_verdict(
    world: &World,
    question: &Question,
    stored: &[Script],
    meter: &mut Meter,
) -> Verdict {
    match confirm_any(world, question, stored, meter).await {
        Some(route) => Verdict::Beatable(route),
        None => decide(world, question, meter).await,
    }
}

impl SolverTask {
    /// Does the work, and tells each discovery as soon as it is made.
    pub async fn run(self, meter: &mut Meter, tell: impl Fn(Discovery)) {
        let (world, question) = (&self.world, &self.question);
        if let Some(count) = self.seeds {
            let learnt =
                |place, verdict: &Verdict| tell(Discovery::Verdict(place, verdict.clone()));
            solve_each_seed(world, question, count, meter, learnt).await;
        } else if self.seeks_traps {
            let route = self.answer(&mut meter.share(2), &tell).await;
            let seed = question.seed_in(world);
            tell(Discovery::Traps(traps(world, seed, route.as_ref(), meter).await));
        } else {
            self.answer(meter, &tell).await;
        }
    }

    /// Tells the verdict and the jumps, and gives the route.
    async fn answer(&self, meter: &mut Meter, tell: &impl Fn(Discovery)) -> Option<Route> {
        let (world, question) = (&self.world, &self.question);
        let learnt = |place, verdict: &Verdict| tell(Discovery::Verdict(place, verdict.clone()));
        let found = |route: &Route| learnt(0, &Verdict::Beatable(route.clone()));
        // A level that carries its own route is never unknown. It is tried first, while there is time.
        let stored = confirm_any(world, question, &self.stored, meter).await.inspect(found);
        if let Some(route) = stored.clone()
            && let Ok(jumps) = jumps(world, &route, &mut meter.share(4)).await
        {
            tell(Discovery::Rated(RatedRoute { route, jumps, is_settled: false }));
        }
        let verdict = match (solve_in_stages(world, question, meter, found).await, stored) {
            (Verdict::Unknown(_) | Verdict::Unbeatable(_), Some(route)) => Verdict::Beatable(route),
            (verdict, _) => verdict,
        };
        learnt(0, &verdict);
        let Verdict::Beatable(route) = verdict else { return None };
        let improved = |it: &RatedRoute| tell(Discovery::Rated(it.clone()));
        if let Some(rated) = easiest(world, route.clone(), meter, improved).await {
            tell(Discovery::Rated(rated));
        }
        Some(route)
    }
}
