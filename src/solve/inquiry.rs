//! Gets to a verdict: the hint, then the bound, then the two searches by turns.

use super::bound::{self, Survey};
use super::exhaust::Exhaustive;
use super::search::{Guide, Search};
use super::{Aim, Effort, Meter, Question, Reason, Route, Stop, Verdict, confirm_any, tilting};
use crate::input::Buttons;
use crate::sim::{Run, World};

/// The ticks in one turn of a search.
const TURN: u64 = 20_000;
/// The small steps that the bound may take at first, which come to a fraction of a second. If they
/// are too few it gets many more, but only once the search has been stuck for so many turns.
const QUICK_SURVEY: usize = 3_000_000;
const LONG_SURVEY: usize = 80_000_000;
const TURNS_BEFORE_LONG_SURVEY: u32 = 10;

/// What one turn of a search came to.
pub enum Finding {
    Nothing,
    /// The buttons of each tick.
    Route(Vec<Buttons>),
    /// It cannot go on.
    Spent,
    Proof(Reason),
}

/// A verdict whose route, if it has one, is not tidied.
pub fn decide(world: &World, question: &Question, meter: &mut Meter<'_>) -> Verdict {
    let ticks_before = meter.ticks();
    if let Some(route) = confirm_any(world, question, &question.hint, meter) {
        return Verdict::Beatable(route);
    }
    let (aim, seed) = (question.aim, question.seed_in(world));
    let start = world.start_with_seed(seed);
    let exact = Some(Exhaustive::new(&start, aim));
    let mut inquiry = Inquiry {
        start,
        aim,
        seed,
        guided: None,
        exact,
        effort: Effort::new(aim),
        lacks_survey: false,
    };
    match inquiry.run(meter) {
        Ok(Verdict::Unbeatable(reason)) => {
            Verdict::Unbeatable(tilting::qualified(world, reason, QUICK_SURVEY, meter))
        }
        Ok(verdict) => verdict,
        Err(stop) => {
            Verdict::Unknown(Effort { stop, ticks: meter.ticks() - ticks_before, ..inquiry.effort })
        }
    }
}

struct Inquiry {
    start: Run,
    aim: Aim,
    seed: u64,
    /// Each search, for as long as it can go on.
    guided: Option<Search>,
    exact: Option<Exhaustive>,
    effort: Effort,
    /// Whether the level was too large for the last survey.
    lacks_survey: bool,
}

impl Inquiry {
    fn run(&mut self, meter: &mut Meter<'_>) -> Result<Verdict, Stop> {
        let (mut verdict, mut turns_stuck) = (self.survey(QUICK_SURVEY, meter)?, 0);
        loop {
            if let Some(verdict) = verdict {
                return Ok(verdict);
            } else if self.guided.is_none() && self.exact.is_none() {
                return Err(Stop::Memory);
            }
            let before = self.guided.as_ref().map(Search::remaining);
            verdict = self.guided_turn(meter)?;
            let after = self.guided.as_ref().map(Search::remaining);
            // While the guided search gains ground, nothing else is worth the time.
            if verdict.is_some()
                || before.zip(after).is_some_and(|(before, after)| after + 1.0 < before)
            {
                continue;
            }
            turns_stuck += 1;
            verdict = match self.lacks_survey && turns_stuck == TURNS_BEFORE_LONG_SURVEY {
                true => self.survey(LONG_SURVEY, meter)?,
                false => self.exact_turn(meter)?,
            };
        }
    }

    /// Tries for a proof. Failing that, starts the guided search with what was learnt.
    fn survey(&mut self, work: usize, meter: &mut Meter<'_>) -> Result<Option<Verdict>, Stop> {
        let world = self.start.world();
        let guide = match self.aim {
            Aim::Survive(ticks) => Guide::until(world, ticks),
            Aim::Win => match bound::survey(world, work, meter)? {
                Survey::Unbeatable(reason) => return Ok(Some(Verdict::Unbeatable(reason))),
                Survey::Open(chart) => Guide::to_goals(world, chart),
                Survey::TooLarge if self.lacks_survey => return Ok(None),
                Survey::TooLarge => {
                    self.lacks_survey = true;
                    Guide::to_goals(world, None)
                }
            },
        };
        self.guided = Search::new(&self.start, self.aim, guide);
        Ok(None)
    }

    fn guided_turn(&mut self, meter: &mut Meter<'_>) -> Result<Option<Verdict>, Stop> {
        let Some(search) = &mut self.guided else { return Ok(None) };
        let finding = search.advance(TURN, meter);
        search.describe(&mut self.effort);
        self.guided.take_if(|_| matches!(finding, Ok(Finding::Spent)));
        self.conclude(finding?, meter)
    }

    fn exact_turn(&mut self, meter: &mut Meter<'_>) -> Result<Option<Verdict>, Stop> {
        let Some(search) = &mut self.exact else { return Ok(None) };
        let finding =
            search.advance(if search.is_narrow() { 2 * TURN } else { TURN / 8 }, meter)?;
        self.exact.take_if(|_| !matches!(finding, Finding::Nothing));
        self.conclude(finding, meter)
    }

    fn conclude(&self, finding: Finding, meter: &mut Meter<'_>) -> Result<Option<Verdict>, Stop> {
        Ok(match finding {
            Finding::Nothing | Finding::Spent => None,
            Finding::Proof(reason) => Some(Verdict::Unbeatable(reason)),
            Finding::Route(buttons) => {
                let (world, buttons) = (self.start.world(), buttons.into_iter());
                let route = meter
                    .overtime(|meter| Route::played(world, self.aim, self.seed, buttons, meter));
                route?.map(Verdict::Beatable)
            }
        })
    }
}
