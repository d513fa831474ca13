mod printed;

use std::io::Write;

pub use printed::PrintedTick;

use super::naming::{no_such_object, replay_named};
use super::{Failure, Given};
use crate::check::did_you_mean;
use crate::geometry::{Fixed, Vec2};
use crate::input::Script;
use crate::level::validate;
use crate::limits::{self, Grouped};
use crate::replay::Breakpoint;
use crate::sim::World;

const TICKS_WITHOUT_A_SCRIPT: u64 = 600;

/// Run a level and print each tick
#[derive(clap::Args)]
pub struct Simulate {
    /// The level, or a link, whose replay is run to its playhead
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    file: Given,
    #[command(flatten)]
    maps: super::MapOptions,
    /// Stop at this tick [default: the script's length, or 600]
    #[arg(long, value_name = "N", value_parser = tick)]
    ticks: Option<u64>,
    /// What to press, like "42R 30RJ 10-"
    #[arg(long, value_name = "SCRIPT", conflicts_with = "replay")]
    inputs: Option<Script>,
    /// Take the inputs and the seed from a replay stored in the level
    #[arg(long, value_name = "NAME")]
    replay: Option<String>,
    /// Use this gravity, in units/s²
    #[arg(long, value_name = "G", allow_hyphen_values = true)]
    gravity: Option<Fixed>,
    /// Use this tilt, in m/s²
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = pair)]
    tilt: Option<Vec2>,
    /// Use this seed for the spawners
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop on the first tick with contact=ID, overlap=PERCENT, speed=UNITS_PER_SECOND,
    /// signal=CONDITION or death
    #[arg(long, value_name = "COND")]
    break_on: Vec<Breakpoint>,
    /// Print only the last tick
    #[arg(long)]
    last: bool,
    /// Print one line of JSON a tick
    #[arg(long)]
    json: bool,
}

fn tick(text: &str) -> Result<u64, String> {
    let tick = text.parse().ok().filter(|tick| *tick <= limits::TICKS);
    tick.ok_or_else(|| {
        format!("expected a whole number; a run has at most {} ticks", Grouped(limits::TICKS))
    })
}

fn pair(text: &str) -> Result<Vec2, String> {
    let (x, y) =
        text.split_once(',').ok_or("expected two numbers with a comma between, like 3.5,0")?;
    let number = |text: &str| text.parse::<Fixed>().map_err(|error| error.to_string());
    Ok(Vec2 { x: number(x)?, y: number(y)? })
}

impl Simulate {
    pub fn run(mut self, out: &mut impl Write) -> Result<(), Failure> {
        let has_no_inputs = self.inputs.is_none() && self.replay.is_none();
        if let Some(link) = self.file.link()?.filter(|_| has_no_inputs) {
            self.replay = link.replay().map(|replay| replay.name.clone());
            self.ticks.get_or_insert(link.playhead());
        }
        let (mut world, replays) = super::load(&self.file, self.maps)?;
        let misfit = |cause| Failure::Usage(format!("{}: {cause}", self.file.label().display()));
        self.tune(&mut world).map_err(Failure::Usage)?;
        let replay = self.replay.as_ref().map(|name| replay_named(&replays, name));
        let replay = replay.transpose().map_err(misfit)?;
        let script = self.inputs.as_ref().or(replay.map(|replay| &replay.inputs));
        let ticks = self.ticks.or(script.map(Script::ticks)).unwrap_or(TICKS_WITHOUT_A_SCRIPT);
        let script = &script.cloned().unwrap_or_default();
        self.check_ids(&world, script).map_err(misfit)?;
        self.check_signals(&world).map_err(misfit)?;

        let seed = self.seed.or(replay.and_then(|replay| replay.seed));
        let mut run = world.start_with_seed(seed.unwrap_or(world.settings().seed));
        loop {
            let broke_on = self.break_on.iter().find(|breakpoint| breakpoint.holds(&run));
            let is_last = run.tick() >= ticks || run.is_over(script) || broke_on.is_some();
            if (is_last || !self.last) && self.json {
                PrintedTick::of(&run, script).write_json(out)?;
            } else if is_last || !self.last {
                write!(out, "{}", PrintedTick::of(&run, script))?;
                broke_on
                    .iter()
                    .try_for_each(|condition| writeln!(out, "stopped on {condition}"))?;
            }
            if is_last {
                return Ok(());
            }
            run.step_script(script);
        }
    }

    fn tune(&self, world: &mut World) -> Result<(), String> {
        let mut settings = world.settings().clone();
        settings.physics.gravity = self.gravity.unwrap_or(settings.physics.gravity);
        settings.physics.tilt = self.tilt.unwrap_or(settings.physics.tilt);
        validate::settings(&settings).map_err(|invalid| invalid.cause)?;
        world.set_settings(settings);
        Ok(())
    }

    fn check_signals(&self, world: &World) -> Result<(), String> {
        let conditions = self.break_on.iter().filter_map(|breakpoint| match breakpoint {
            Breakpoint::Signal(condition) => Some(condition),
            _ => None,
        });
        let board = world.switchboard();
        let mut names = conditions.flat_map(|it| it.terms()).map(|term| &term.signal);
        let Some(unknown) = names.find(|name| board.signal(name).is_none()) else { return Ok(()) };
        let hint = did_you_mean(unknown, board.signals.iter().map(String::as_str));
        Err(format!("the level has no signal `{unknown}`{hint}"))
    }

    fn check_ids(&self, world: &World, script: &Script) -> Result<(), String> {
        let watched = self.break_on.iter().filter_map(|breakpoint| match breakpoint {
            Breakpoint::Contact(id) => Some(id),
            _ => None,
        });
        let mut named = watched.chain(script.actions().filter_map(|(_, action)| action.target()));
        named
            .find(|id| world.object(id).is_none())
            .map_or(Ok(()), |id| Err(no_such_object(world, id)))
    }
}
