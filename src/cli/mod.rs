//! The command line: one file for each subcommand.

mod check;
mod completions;
mod convert;
mod debug;
mod failure;
mod fmt;
mod given;
mod maps;
mod naming;
mod overlaps;
mod play;
mod simulate;
mod solve;

use std::io::{self, BufWriter, Write};

use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueHint};
use failure::Failure;
use given::Given;
use maps::MapOptions;
pub use simulate::PrintedTick;

use crate::editor::FileVerb;
use crate::formats::Loaded;
use crate::level::Replay;
use crate::sim::World;

const EXAMPLES: &str = "\
Examples:
  cholla                                      Open the editor
  cholla play levels/cactus-run.ron           Run a level as a game
  cholla check levels                         Validate a folder's levels, and run their replays
  cholla simulate a.ron --inputs '42R 30RJ'   Print a run, tick by tick
  ./my-game | cholla debug - --report         List the collision bugs in a game's trace
  cholla convert a.ron ship.ron --strip       Write the file that ships with a game
  cholla convert map.tmx level.ron            Import a Tiled map
  cholla solve level.ron                      Look for a winning run

Exit status: 0 done, 1 a bad file or a failed check, 2 bad usage.";

/// A level editor and physics debugger for 2D games.
#[derive(Parser)]
#[command(name = "cholla", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    /// The level to edit, or a link to one. Without it, the editor opens the last level or an example.
    #[arg(value_hint = ValueHint::AnyPath)]
    file: Option<Given>,
    #[command(subcommand)]
    command: Option<Invocation>,
}

#[derive(Subcommand)]
enum Invocation {
    Play(play::Play),
    Check(check::Check),
    Fmt(fmt::Fmt),
    Overlaps(overlaps::Overlaps),
    Simulate(simulate::Simulate),
    Debug(debug::DebugTrace),
    Convert(convert::Convert),
    Solve(solve::Solve),
    Completions(completions::Completions),
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    // Windows' shells leave it to the program to expand `*.ron`.
    #[cfg(windows)]
    let arguments = wild::args_os();
    #[cfg(not(windows))]
    let arguments = std::env::args_os();
    let Arguments { file, command } = Arguments::parse_from(arguments);
    let out = &mut BufWriter::new(io::stdout().lock());
    let result = match command {
        None => crate::ui::edit(opening(file)).map_err(|error| Failure::Other(error.to_string())),
        Some(Invocation::Play(command)) => command.run(),
        Some(Invocation::Completions(command)) => command.run(out),
        Some(Invocation::Check(command)) => command.run(out),
        Some(Invocation::Fmt(command)) => command.run(out),
        Some(Invocation::Overlaps(command)) => command.run(out),
        Some(Invocation::Simulate(command)) => command.run(out),
        Some(Invocation::Debug(command)) => command.run(out),
        Some(Invocation::Convert(command)) => command.run(),
        Some(Invocation::Solve(command)) => command.run(out),
    };
    let flushed = out.flush();
    result
        .and(flushed.map_err(Failure::from))
        .map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn opening(given: Option<Given>) -> FileVerb {
    match given {
        Some(Given::Link(text)) => FileVerb::OpenLink(text),
        Some(Given::File(path)) => FileVerb::Start(Some(path)),
        None => FileVerb::Start(None),
    }
}

fn load(given: &Given, maps: MapOptions) -> Result<(World, Vec<Replay>), Failure> {
    let Loaded { level, .. } = maps.read(given.label(), given.source()?)?;
    let world = World::from_valid(level.settings, level.objects);
    // It lives until the process ends, and freeing a million objects one by one takes half a second.
    std::mem::forget(world.clone());
    Ok((world, level.replays))
}

/// Does a job on each file, reporting each failure and going on to the next.
fn for_each_file<File>(
    files: &[File],
    mut job: impl FnMut(&File) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let failed = files.iter().filter_map(|file| job(file).err()).map(|failure| failure.report());
    if failed.filter(|status| *status != ExitCode::SUCCESS).count() == 0 {
        Ok(())
    } else {
        Err(Failure::Reported)
    }
}
