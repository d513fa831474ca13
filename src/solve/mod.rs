//! Whether a level can be beaten, and how hard each jump is.
//!
//! [`solve`] first tries to prove the level unbeatable with a generous [`bound`] on the player's
//! reach. It then runs two searches by turns: a guided one that finds routes fast, and an exact one
//! that can run out of states. Both call the simulation, and count ticks rather than time, so the
//! clock decides only where they stop.

mod bound;
mod exhaust;
mod hashed;
mod inquiry;
mod meter;
mod question;
mod reach;
mod scale;
mod search;
mod seeds;
mod supervised;
mod tape;
mod tidy;
mod tilting;
mod timing;
mod verdict;

pub use meter::{Budget, Meter, Progress, Stop};
pub use question::{Aim, Question};
pub use reach::{Reach, reach};
pub use seeds::solve_seeds;
pub use supervised::{Findings, Task};
pub use timing::{Difficulty, Jump, jumps};
pub use verdict::{Effort, Reason, Route, Verdict};

use inquiry::{Finding, decide};
use seeds::solve_each_seed;

use crate::input::Script;
use crate::level::Kind;
use crate::sim::World;

/// Answers the question. A route is tidied, and replayed from the start, before it is returned.
pub fn solve(world: &World, question: &Question, meter: &mut Meter<'_>) -> Verdict {
    solve_in_stages(world, question, meter, |_| ())
}

/// The same, and shows a route to `found` before it is tidied.
fn solve_in_stages(
    world: &World,
    question: &Question,
    meter: &mut Meter<'_>,
    found: impl FnOnce(&Route),
) -> Verdict {
    match decide(world, question, meter) {
        Verdict::Beatable(route) => {
            found(&route);
            Verdict::Beatable(tidy::tidy(world, route, meter))
        }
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
