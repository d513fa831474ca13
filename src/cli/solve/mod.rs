mod answer;
mod demand;
mod supervised;

pub use demand::why_not_beaten;

use std::io::Write;
use std::time::Duration;

use self::answer::Answer;
use super::naming::no_such_object;
use super::{Failure, load};
use crate::check::stored_hints;
use crate::geometry::Fixed;
use crate::id::Id;
use crate::level::{Kind, Status};
use crate::limits::{self, Grouped};
use crate::sim::World;
use crate::solve::{Aim, MOST_VIA, Progress, Question, SolverTask};
use indicatif::{ProgressBar, ProgressStyle};
use supervised::Deadline;

/// A search shows its progress once it has gone on for this long, and then this often.
const QUIET: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

/// Look for a winning run with the buttons L R U D J, or prove that there is none
///
/// The exit status is 0 only if a run is found, and no trap.
#[derive(clap::Args)]
pub struct Solve {
    /// The level, or a link
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    file: super::Given,
    #[command(flatten)]
    maps: super::MapOptions,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = budget, allow_negative_numbers = true)]
    budget: Duration,
    /// Look for a run that lasts this long, instead of one that wins
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    survive: Option<Fixed>,
    /// Use this seed for the spawners
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Try this many seeds in a row within the one budget, and name those without a run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    seeds: Option<u32>,
    /// The player must touch this object on its way. May be repeated
    #[arg(long, value_name = "ID")]
    via: Vec<String>,
    /// The player must never touch this object. May be repeated
    #[arg(long, value_name = "ID")]
    avoid: Vec<String>,
    /// Also look for places where the player can stay alive, but can never win
    #[arg(long, conflicts_with_all = ["survive", "seeds"])]
    traps: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn budget(text: &str) -> Result<Duration, String> {
    seconds(text).map(|it| Duration::from_micros(it.millionths().unsigned_abs()))
}

fn seconds(text: &str) -> Result<Fixed, String> {
    let seconds = text.parse::<Fixed>().map_err(|error| error.to_string())?;
    if seconds > Fixed::ZERO { Ok(seconds) } else { Err("it must be above 0".into()) }
}

impl Solve {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let bar = ProgressBar::new(self.budget.as_millis() as u64);
        // Before the file is read, since that is part of the wait.
        let deadline = Deadline::after(self.budget);
        let (world, replays) = load(&self.file, self.maps)?;
        let question = self.question(&world)?;
        let conditions = question.conditions();
        let promising = replays.iter().filter(|replay| replay.expect != Some(Status::Dead));
        let stored = stored_hints(promising);
        let task = SolverTask {
            world: world.clone(),
            question,
            seeds: self.seeds,
            stored,
            seeks_traps: self.traps,
        };
        let known = deadline.run(task, show_on(&bar));
        bar.finish_and_clear();
        let known = known?;
        let mut answer = match &known.verdicts[..] {
            [(_, verdict)] if self.seeds.is_none() => Answer::in_full(&world, verdict, &known),
            verdicts => Answer::of_seeds(verdicts),
        };
        known.traps.iter().for_each(|traps| answer.add_traps(traps));
        let written = match self.json {
            true => writeln!(out, "{}", answer.json),
            false => writeln!(out, "{}{conditions}: {}", self.file.label().display(), answer.text),
        };
        // A closed pipe must not turn a failure into a success.
        if answer.is_found {
            Ok(written.and_then(|()| out.flush())?)
        } else {
            Err(Failure::Reported)
        }
    }

    fn question(&self, world: &World) -> Result<Question, Failure> {
        let (via, avoid) = (ids("--via", &self.via, world)?, ids("--avoid", &self.avoid, world)?);
        if via.len() > MOST_VIA {
            return Err(Failure::Usage(format!("`--via` takes at most {MOST_VIA} objects")));
        }
        Ok(Question { aim: self.aim(world)?, seed: self.seed, hint: None, via, avoid })
    }

    fn aim(&self, world: &World) -> Result<Aim, Failure> {
        let Some(seconds) = self.survive else { return Ok(Aim::Win) };
        let longest =
            Fixed::whole(limits::TICKS.cast_signed()) / world.settings().physics.tick_rate.into();
        if seconds > longest {
            let (ticks, seconds) = (Grouped(limits::TICKS), Grouped(longest.floor()));
            return Err(Failure::Usage(format!(
                "`--survive` is too long: a run has at most {ticks} ticks, which are {seconds} seconds in this level"
            )));
        }
        Ok(Aim::survive(world, seconds))
    }
}

/// The objects that a flag names, each once.
fn ids(flag: &str, names: &[String], world: &World) -> Result<Vec<Id>, Failure> {
    let mut ids = Vec::new();
    for name in names {
        let refusal = |cause: String| Err(Failure::Usage(format!("`{flag} {name}`: {cause}")));
        match world.key_of(name).map(|key| world.at(key)) {
            Some(object) if object.kind == Kind::Player => {
                return refusal("that is the player; name something that it can touch".into());
            }
            Some(object) if ids.contains(&object.id) => {}
            Some(object) => ids.push(object.id.clone()),
            None => return refusal(no_such_object(world, name)),
        }
    }
    Ok(ids)
}

/// The bar draws on standard error, and only if that is a terminal.
fn show_on(bar: &ProgressBar) -> impl FnMut(Progress) {
    if let Ok(style) = ProgressStyle::with_template("Searching {wide_bar} {msg}") {
        bar.set_style(style);
    }
    let mut due = QUIET;
    move |Progress { elapsed, ticks }| {
        if elapsed >= due {
            due = elapsed + REDRAW;
            bar.set_position(elapsed.as_millis() as u64);
            bar.set_message(format!("{:.1} s, {} ticks", elapsed.as_secs_f64(), Grouped(ticks)));
        }
    }
}
