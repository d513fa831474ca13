//! Whether a level can be beaten, and how hard each jump is.
//!
//! [`solve`] first tries to prove the level unbeatable with a generous [`bound`] on the player's
//! reach. It then runs two searches by turns: a guided one that finds routes fast, and an exact one
//! that can run out of states. Both call the simulation, and count ticks rather than time, so the
//! clock decides only where they stop.

mod bound;
mod exhaust;
mod hashed;
mod meter;
mod question;
mod reach;
mod scale;
mod search;
mod seeds;
mod tape;
mod tidy;
mod timing;
mod verdict;

pub use meter::{Budget, Meter, Progress, Stop};
pub use question::{Aim, Question};
pub use reach::{Reach, reach};
pub use seeds::solve_seeds;
pub use timing::{Difficulty, Jump, jumps};
pub use verdict::{Effort, Reason, Route, Verdict};

use bound::Survey;
use exhaust::Exhaustive;
use search::{Guide, Search};

use crate::input::{Buttons, Script};
use crate::level::Kind;
use crate::sim::World;

/// The guided search has this many ticks to itself, which is enough for most levels.
const HEAD_START: u64 = 150_000;
/// After that the searches take turns, of this many ticks each.
const TURN: u64 = 20_000;

/// Answers the question. A route is tidied, and replayed from the start, before it is returned.
pub fn solve(world: &World, question: &Question, meter: &mut Meter<'_>) -> Verdict {
    match decide(world, question, meter) {
        Verdict::Beatable(route) => Verdict::Beatable(tidy::tidy(world, route, meter)),
        verdict => verdict,
    }
}

/// The same answer as [`solve`] for less work, since no route is tidied. `None` is unknown.
pub fn winnable(world: &World, question: &Question, meter: &mut Meter<'_>) -> Option<bool> {
    match decide(world, question, meter) {
        Verdict::Beatable(_) => Some(true),
        Verdict::Unbeatable(_) => Some(false),
        Verdict::Unknown(_) => None,
    }
}

/// The first of the scripts whose buttons achieve what the question asks, as a route. Trying them
/// takes at most a quarter of what is left of the budget.
pub fn confirm_any<'a>(
    world: &World,
    question: &Question,
    scripts: impl IntoIterator<Item = &'a Script>,
    meter: &mut Meter<'_>,
) -> Option<Route> {
    meter.share(4, |meter| {
        scripts.into_iter().find_map(|script| {
            let buttons = (1..=script.ticks()).map(|tick| script.buttons_at(tick));
            Route::played(world, question.aim, question.seed_in(world), buttons, meter).ok()?
        })
    })
}

/// Whether the level has a goal, or a spawner that makes them.
pub fn has_goal(world: &World) -> bool {
    world.objects().any(|object| object.acting_kind() == Kind::Goal)
}

fn decide(world: &World, question: &Question, meter: &mut Meter<'_>) -> Verdict {
    let mut effort = Effort::new(question.aim);
    let ticks_before = meter.progress().ticks;
    investigate(world, question, meter, &mut effort).unwrap_or_else(|stop| {
        Verdict::Unknown(Effort { stop, ticks: meter.progress().ticks - ticks_before, ..effort })
    })
}

/// What one turn of a search came to.
enum Finding {
    Nothing,
    /// The buttons of each tick.
    Route(Vec<Buttons>),
    /// It cannot go on.
    Spent,
    Proof(Reason),
}

fn investigate(
    world: &World,
    question: &Question,
    meter: &mut Meter<'_>,
    effort: &mut Effort,
) -> Result<Verdict, Stop> {
    let (aim, seed) = (question.aim, question.seed_in(world));
    if let Some(route) = confirm_any(world, question, &question.hint, meter) {
        return Ok(Verdict::Beatable(route));
    }
    let guide = match aim {
        Aim::Survive(ticks) => Guide::until(world, ticks),
        Aim::Win => match bound::survey(world, meter)? {
            Survey::Unbeatable(reason) => return Ok(Verdict::Unbeatable(reason)),
            Survey::Open(chart) => Guide::to_goals(world, chart),
        },
    };
    let start = world.start_with_seed(seed);
    let mut guided = Search::new(&start, aim, guide);
    let mut exact = Some(Exhaustive::new(&start, aim));
    for turn in 0.. {
        let finding = match (&mut guided, &mut exact) {
            (Some(search), exact) if turn % 2 == 0 || exact.is_none() => {
                let finding = search.advance(if turn == 0 { HEAD_START } else { TURN }, meter);
                search.describe(effort);
                guided.take_if(|_| matches!(finding, Ok(Finding::Spent)));
                finding?
            }
            (_, Some(search)) => {
                let ticks = if search.is_narrow() { TURN } else { TURN / 8 };
                let finding = search.advance(ticks, meter)?;
                exact.take_if(|_| matches!(finding, Finding::Spent));
                finding
            }
            _ => break,
        };
        match finding {
            Finding::Nothing | Finding::Spent => {}
            Finding::Proof(reason) => return Ok(Verdict::Unbeatable(reason)),
            Finding::Route(buttons) => {
                let replay = |meter: &mut Meter<'_>| {
                    Route::played(world, aim, seed, buttons.into_iter(), meter)
                };
                if let Some(route) = meter.overtime(replay)? {
                    return Ok(Verdict::Beatable(route));
                }
                // The exact search stops at its first find, so it can prove nothing after this.
                exact = None;
            }
        }
    }
    Err(Stop::Memory)
}
