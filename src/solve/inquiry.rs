//! Gets to a verdict: the hint, then the bound, then the two searches by turns.

use super::bound::{self, Survey};
use super::exhaust::Exhaustive;
use super::mechanics::Mechanics;
use super::meter::{Meter, Stop};
use super::question::{Aim, Question};
use super::search::{GuidedSearch, SearchGuide};
use super::terms::RouteTerms;
use super::tidy::tidy;
use super::turn::TurnResult;
use super::verdict::{Effort, Proof, Route, Verdict, each_tick};
use crate::input::Script;
use crate::sim::{Run, World};

/// The ticks in one turn of a search.
const TURN: u64 = 20_000;
/// The small steps that the bound may take at first, which come to a fraction of a second. If they
/// are too few it gets many more, but only once the search has been stuck for so many turns.
const QUICK_SURVEY: usize = 3_000_000;
const LONG_SURVEY: usize = 80_000_000;
const TURNS_BEFORE_LONG_SURVEY: u32 = 10;
/// Of the turns for which the search has been stuck in a row, stunts follow these, and after them
/// one in so many.
const TURNS_OF_STUNTS: [u32; 2] = [2, 3];
const TURNS_PER_LATE_STUNT: u32 = 4;

/// Answers the question. A route is tidied, and replayed from the start, before it is returned.
pub async fn solve(world: &World, question: &Question, meter: &mut Meter) -> Verdict {
    solve_in_stages(world, question, meter, |_| ()).await
}

/// The same, and shows a route to `found` before it is tidied.
pub async fn solve_in_stages(
    world: &World,
    question: &Question,
    meter: &mut Meter,
    found: impl FnOnce(&Route),
) -> Verdict {
    match decide(world, question, meter).await {
        Verdict::Beatable(route) => {
            found(&route);
            Verdict::Beatable(tidy(world, route, meter).await)
        }
        verdict => verdict,
    }
}

/// The same answer as [`solve`] for less work, since no route is tidied. `None` is unknown.
pub async fn winnable(world: &World, question: &Question, meter: &mut Meter) -> Option<bool> {
    match decide(world, question, meter).await {
        Verdict::Beatable(_) => Some(true),
        Verdict::Unbeatable(_) => Some(false),
        Verdict::Unknown(_) => None,
    }
}

/// The first of the scripts whose buttons achieve what the question asks, as a route. Trying them
/// takes at most a quarter of what is left of the budget.
pub async fn confirm_any(
    world: &World,
    question: &Question,
    scripts: &[Script],
    meter: &mut Meter,
) -> Option<Route> {
    let (seed, meter) = (question.seed_in(world), &mut meter.share(4));
    let asked = (question.aim, &question.terms_in(world)?);
    for script in scripts {
        let buttons = each_tick(script);
        if let Ok(Some(route)) = Route::played(world, asked, seed, buttons, meter).await {
            return Some(route);
        }
    }
    None
}

/// A verdict whose route, if it has one, is not tidied.
pub async fn decide(world: &World, question: &Question, meter: &mut Meter) -> Verdict {
    let ticks_before = meter.ticks();
    if let Some(route) = confirm_any(world, question, question.hint.as_slice(), meter).await {
        return Verdict::Beatable(route);
    }
    let (aim, seed) = (question.aim, question.seed_in(world));
    let start = world.start_with_seed(seed);
    let Some(terms) = question.terms_in(world) else {
        return Verdict::Unknown(Effort { stop: Stop::Memory, ..Effort::new(aim) });
    };
    if let Some(key) = terms.trespass(&start) {
        return Verdict::Unbeatable(Proof::StartsOn(world.at(key).id.clone()));
    } else if let Some(&key) = terms.via.iter().find(|key| terms.avoid.contains(key)) {
        return Verdict::Unbeatable(Proof::Contradiction(world.at(key).id.clone()));
    }
    let mechanics = Mechanics::of(world);
    let exact = Some(Exhaustive::new(&start, &mechanics, aim).under(&terms));
    let mut inquiry = Inquiry {
        start,
        mechanics,
        aim,
        terms,
        seed,
        guided: None,
        exact,
        effort: Effort::new(aim),
        lacks_survey: false,
        has_chart: false,
    };
    match inquiry.run(meter).await {
        Ok(Verdict::Unbeatable(proof)) => {
            let Inquiry { start, mechanics, terms, .. } = &inquiry;
            let qualified = bound::qualified(start, mechanics, terms, proof, QUICK_SURVEY, meter);
            Verdict::Unbeatable(qualified.await)
        }
        Ok(verdict) => verdict,
        Err(stop) => {
            Verdict::Unknown(Effort { stop, ticks: meter.ticks() - ticks_before, ..inquiry.effort })
        }
    }
}

/// One for a level that is known to have a route.
pub(super) async fn guide(
    world: &World,
    mechanics: &Mechanics,
    aim: Aim,
    terms: &RouteTerms,
    meter: &mut Meter,
) -> Result<SearchGuide, Stop> {
    let chart = match aim {
        Aim::Survive(ticks) => return Ok(SearchGuide::until(world, ticks)),
        Aim::Win => bound::guide(&world.start(), QUICK_SURVEY, meter).await?,
    };
    Ok(SearchGuide::to_goals(world, mechanics, terms, chart).await)
}

struct Inquiry {
    start: Run,
    mechanics: Mechanics,
    aim: Aim,
    terms: RouteTerms,
    seed: u64,
    /// Each search, for as long as it can go on.
    guided: Option<GuidedSearch>,
    exact: Option<Exhaustive>,
    effort: Effort,
    /// Whether the level was too large for the last survey.
    lacks_survey: bool,
    /// Whether there was a chart to steer by all the same.
    has_chart: bool,
}

impl Inquiry {
    async fn run(&mut self, meter: &mut Meter) -> Result<Verdict, Stop> {
        let (mut verdict, mut turns_stuck) = (self.survey(QUICK_SURVEY, meter).await?, 0);
        let mut turns_stuck_here = 0_u32;
        loop {
            if let Some(verdict) = verdict {
                return Ok(verdict);
            } else if self.guided.is_none() && self.exact.is_none() {
                return Err(Stop::Memory);
            }
            let before = self.guided.as_ref().map(GuidedSearch::remaining);
            verdict = self.guided_turn(meter).await?;
            let after = self.guided.as_ref().map(GuidedSearch::remaining);
            // While the guided search gains ground, nothing else is worth the time.
            if verdict.is_some()
                || before.zip(after).is_some_and(|(before, after)| after + 1.0 < before)
            {
                turns_stuck_here = 0;
                continue;
            }
            (turns_stuck, turns_stuck_here) = (turns_stuck + 1, turns_stuck_here + 1);
            verdict = match self.lacks_survey && turns_stuck == TURNS_BEFORE_LONG_SURVEY {
                true => self.survey(LONG_SURVEY, meter).await?,
                false => self.exact_turn(meter).await?,
            };
            let dares = TURNS_OF_STUNTS.contains(&turns_stuck_here)
                || turns_stuck_here.is_multiple_of(TURNS_PER_LATE_STUNT);
            if verdict.is_none() && dares {
                verdict = self.stunt_turn(meter).await?;
            }
        }
    }

    /// Tries for a proof. Failing that, starts the guided search with what was learnt.
    async fn survey(&mut self, work: usize, meter: &mut Meter) -> Result<Option<Verdict>, Stop> {
        let world = self.start.world();
        let guide = match self.aim {
            Aim::Survive(ticks) => SearchGuide::until(world, ticks),
            Aim::Win => {
                match bound::survey(&self.start, &self.mechanics, &self.terms, work, meter).await? {
                    Survey::Unbeatable(proof) => return Ok(Some(Verdict::Unbeatable(proof))),
                    // The search would lose all that it has found, and gain no better guide.
                    Survey::Open(_) | Survey::TooLarge(_) if self.has_chart => return Ok(None),
                    Survey::Open(chart) => {
                        SearchGuide::to_goals(world, &self.mechanics, &self.terms, chart).await
                    }
                    Survey::TooLarge(None) if self.lacks_survey => return Ok(None),
                    Survey::TooLarge(chart) => {
                        (self.lacks_survey, self.has_chart) = (true, chart.is_some());
                        SearchGuide::to_goals(world, &self.mechanics, &self.terms, chart).await
                    }
                }
            }
        };
        self.guided = GuidedSearch::new(&self.start, &self.mechanics, self.aim, guide)
            .map(|search| search.under(&self.terms))
            .map(|search| if self.aim == Aim::Win { search.daring() } else { search });
        Ok(None)
    }

    async fn guided_turn(&mut self, meter: &mut Meter) -> Result<Option<Verdict>, Stop> {
        let Some(search) = &mut self.guided else { return Ok(None) };
        let result = search.advance(TURN, meter).await;
        search.describe(&mut self.effort);
        self.guided.take_if(|_| matches!(result, Ok(TurnResult::Spent)));
        self.conclude(result?, meter).await
    }

    async fn stunt_turn(&mut self, meter: &mut Meter) -> Result<Option<Verdict>, Stop> {
        let Some(search) = &mut self.guided else { return Ok(None) };
        let result = Box::pin(search.try_stunts(TURN, meter)).await?;
        self.conclude(result, meter).await
    }

    async fn exact_turn(&mut self, meter: &mut Meter) -> Result<Option<Verdict>, Stop> {
        let Some(search) = &mut self.exact else { return Ok(None) };
        let result =
            search.advance(if search.is_narrow() { 2 * TURN } else { TURN / 8 }, meter).await?;
        self.exact.take_if(|_| !matches!(result, TurnResult::Nothing));
        self.conclude(result, meter).await
    }

    async fn conclude(
        &self,
        result: TurnResult,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Stop> {
        Ok(match result {
            TurnResult::Nothing | TurnResult::Spent => None,
            TurnResult::Proof(proof) => Some(Verdict::Unbeatable(proof)),
            TurnResult::Route(buttons) => {
                let (world, buttons) = (self.start.world(), buttons.into_iter());
                let meter = &mut meter.overtime();
                Route::played(world, (self.aim, &self.terms), self.seed, buttons, meter)
                    .await?
                    .map(Verdict::Beatable)
            }
        })
    }
}
