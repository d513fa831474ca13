mod demand;

mod supervised;
mod traps;

pub use demand::why_not_beaten;

use std::io::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::{Failure, load};
use crate::check::did_you_mean;
use crate::geometry::Fixed;
use crate::id::Id;
use crate::level::{Kind, Status};
use crate::limits::{self, Grouped, counted};
use crate::sim::World;
use crate::solve::{
    Aim, Difficulty, Discoveries, Errand, Jump, MOST_VIA, Progress, Proof, Question, Verdict,
};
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
    maps: super::Fullness,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    budget: Fixed,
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

pub(super) fn seconds(text: &str) -> Result<Fixed, String> {
    let seconds = text.parse::<Fixed>().map_err(|error| error.to_string())?;
    if seconds > Fixed::ZERO { Ok(seconds) } else { Err("it must be above 0".into()) }
}

/// What a command found, for people and for programs.
struct Answer {
    text: String,
    json: Value,
    is_found: bool,
}

impl Solve {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let budget = Duration::from_micros(self.budget.millionths().unsigned_abs());
        let bar = ProgressBar::new(budget.as_millis() as u64);
        // Before the file is read, since that is part of the wait.
        let deadline = Deadline::after(budget);
        let (world, replays) = load(&self.file, self.maps)?;
        let question = self.question(&world)?;
        let conditions = question.conditions();
        let promising = replays.iter().filter(|replay| replay.expect != Some(Status::Dead));
        let stored = crate::solve::stored_hints(promising);
        let errand = Errand {
            world: world.clone(),
            question,
            seeds: self.seeds,
            stored,
            seeks_traps: self.traps,
        };
        let known = deadline.run(errand, show_on(&bar));
        bar.finish_and_clear();
        let known =
            known.map_err(|error| Failure::Other(format!("cannot start the search: {error}")))?;
        let mut answer = match &known.verdicts[..] {
            [(_, verdict)] if self.seeds.is_none() => answer(&world, verdict, &known),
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
            None => {
                let hint = did_you_mean(name, world.objects().map(|object| object.id.as_str()));
                return refusal(format!("the level has no object `{name}`{hint}"));
            }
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

fn answer(world: &World, verdict: &Verdict, known: &Discoveries) -> Answer {
    let mut answer = Answer::of(verdict);
    match verdict {
        Verdict::Beatable(_) => {
            if let Some(jumps) = &known.jumps {
                answer.add_jumps(jumps);
                answer.add_rating(jumps, known.is_eased);
            }
        }
        Verdict::Unbeatable(Proof::NoGoal) => {
            answer.text += "\nFor an endless level, ask with `--survive SECONDS`.";
        }
        _ if world.objects().any(|object| object.priority != 0) => {
            answer.text += "\nThe button S, which swaps priorities, is not tried.";
        }
        _ => {}
    }
    answer
}

impl Answer {
    fn of(verdict: &Verdict) -> Self {
        let (text, json) = match verdict {
            Verdict::Beatable(route) => {
                let (inputs, ticks) = (route.inputs.to_string(), route.inputs.ticks());
                let ending = if route.status == Status::Won { "wins in" } else { "survives for" };
                (
                    format!(
                        "beatable: this run {ending} {}\n{inputs}",
                        counted(ticks as usize, "tick")
                    ),
                    json!({"verdict": "beatable", "inputs": inputs, "ticks": ticks, "seed": route.seed}),
                )
            }
            Verdict::Unbeatable(reason) => {
                let objects: Vec<_> = reason.objects();
                let json = json!({"verdict": "unbeatable", "reason": reason.to_string(), "objects": objects});
                (format!("unbeatable: {reason}"), json)
            }
            Verdict::Unknown(effort) => {
                let json = json!({
                    "verdict": "unknown",
                    "reason": effort.to_string(),
                    "searched_ticks": effort.ticks,
                    "furthest": effort.furthest,
                });
                (format!("unknown: {effort}"), json)
            }
        };
        Self { text, json, is_found: matches!(verdict, Verdict::Beatable(_)) }
    }

    fn add_jumps(&mut self, jumps: &[Jump]) {
        for jump in jumps {
            let (tick, difficulty, from) = (jump.tick, jump.difficulty(), jump.origin());
            self.text += &format!("\n  tick {tick:>5}  {jump:<28} {difficulty:<14} {from}");
            if jump.is_cramped {
                self.text += ", rated by its stretch of ground";
            }
        }
        let entry = |jump: &Jump| {
            json!({
                "kind": jump.kind.name(),
                "tick": jump.tick,
                "rect": jump.place,
                "from": jump.from,
                "window": jump.window(),
                "early": jump.early,
                "late": jump.late,
                "open": jump.is_open,
                "cramped": jump.is_cramped,
            })
        };
        self.json["jumps"] = jumps.iter().map(entry).collect();
    }

    fn add_rating(&mut self, jumps: &[Jump], is_settled: bool) {
        let (rating, narrowest) = (Difficulty::of_route(jumps), Jump::narrowest(jumps));
        self.text += &match narrowest {
            Some(jump) => format!("\nrating: {rating}, by the jump at tick {}", jump.tick),
            None => format!("\nrating: {rating}, with no jump"),
        };
        if !is_settled {
            self.text += "; the budget ran out while looking for an easier route";
        }
        self.json["rating"] = rating.to_string().into();
        self.json["narrowest"] = narrowest.map(Jump::window).into();
        self.json["rating_finished"] = is_settled.into();
    }

    /// The worst of the verdicts, and each seed that has no run.
    fn of_seeds(verdicts: &[(u64, Verdict)]) -> Self {
        let failed =
            || verdicts.iter().filter(|(_, verdict)| !matches!(verdict, Verdict::Beatable(_)));
        let found = verdicts.len() - failed().count();
        let verdict = match () {
            () if found == verdicts.len() => "beatable",
            () if failed().any(|(_, verdict)| matches!(verdict, Verdict::Unbeatable(_))) => {
                "unbeatable"
            }
            () => "unknown",
        };
        let mut text = format!(
            "a run was found for {} of {}",
            Grouped(found),
            counted(verdicts.len(), "seed")
        );
        text.extend(
            failed().map(|(seed, verdict)| format!("\n  seed {seed}: {}", Self::of(verdict).text)),
        );
        let each = verdicts.iter().map(|(seed, verdict)| {
            let mut json = Self::of(verdict).json;
            json["seed"] = (*seed).into();
            json
        });
        let json = json!({
            "verdict": verdict,
            "failed_seeds": failed().map(|(seed, _)| seed).collect::<Vec<_>>(),
            "seeds": each.collect::<Vec<_>>(),
        });
        Self { text, json, is_found: found == verdicts.len() }
    }
}
