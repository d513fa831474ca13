use std::cell::LazyCell;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::failure::{Failure, tell};
use super::for_each_file;
use crate::check::warnings;
use crate::formats::{self, Loaded};
use crate::level::LevelError;
use crate::limits::counted;
use crate::replay::judge;
use crate::sim::World;

/// Report errors and warnings, and run the stored replays
#[derive(clap::Args)]
pub struct Check {
    /// The levels to check
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        for_each_file(&self.files, |file| check(file, out))
    }
}

fn check(file: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let Loaded { source, level } = formats::load(file)?;
    let world = World::from_valid(level.settings, level.objects);
    let source = &source;
    let [object_places, replay_places] =
        ["objects", "replays"].map(|list| LazyCell::new(move || source.item_positions(list)));
    let at = |place: Option<&(usize, usize)>, message: String| {
        LevelError::new(Some(file), place.copied(), message)
    };

    let warnings = warnings(&world);
    for warning in &warnings {
        tell(
            "warning",
            at(object_places.get(warning.objects[0] as usize), warning.message.clone()),
        );
    }
    let mut failed = 0;
    for (index, replay) in level.replays.iter().enumerate() {
        if let Some(verdict) = judge(&world, replay, || false).filter(|verdict| !verdict.passes()) {
            tell(
                "error",
                at(replay_places.get(index), format!("replay `{}` fails: {verdict}", replay.name)),
            );
            failed += 1;
        }
    }

    let mut summary = vec![counted(world.len(), "object")];
    let replays = level.replays.len();
    summary.extend(
        (replays > 0)
            .then(|| format!("{} of {} passed", replays - failed, counted(replays, "replay"))),
    );
    summary.extend((!warnings.is_empty()).then(|| counted(warnings.len(), "warning")));
    let result = if failed == 0 { "ok" } else { "failed" };
    // Flushed at once, to stay in order with the diagnostics. A closed pipe must not hide a failure.
    let written = writeln!(out, "{}: {result} ({})", file.display(), summary.join(", "))
        .and_then(|()| out.flush());
    if failed == 0 { Ok(written?) } else { Err(Failure::Reported) }
}
