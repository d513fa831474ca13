use std::cell::LazyCell;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use super::failure::{Failure, tell};
use super::solve::{budget, why_not_beaten};
use super::{Given, MapOptions, for_each_file};
use crate::check::{art_warnings, dead_links, image_sizes, levels_in, warnings};
use crate::formats::{Format, Loaded, RonFile, Try};
use crate::geometry::Rect;
use crate::host::{Host, finish};
use crate::images::Images;
use crate::level::text::Source;
use crate::level::validate::Invalid;
use crate::level::{LevelError, Settings};
use crate::limits::counted;
use crate::replay::judge;
use crate::sim::World;

/// Report errors and warnings, and run the stored replays
#[derive(clap::Args)]
pub struct Check {
    /// The levels or links, and tuning, art, rules and tries files, to check. A folder stands for its levels
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    files: Vec<Given>,
    #[command(flatten)]
    maps: MapOptions,
    /// Look this long for a route through each level that has `beatable: true`
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = budget, allow_negative_numbers = true)]
    budget: Duration,
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        for_each_file(&self.files, |given| match given.path().filter(|path| path.is_dir()) {
            Some(folder) => check_folder(folder, self.budget, out),
            None => check(given, self.maps, self.budget, out),
        })
    }
}

fn check_folder(folder: &Path, budget: Duration, out: &mut impl Write) -> Result<(), Failure> {
    let refusal = |cause: String| Failure::from(LevelError::new(Some(folder), None, cause));
    folder.read_dir().map_err(|error| refusal(format!("cannot read the folder: {error}")))?;
    let levels = finish(levels_in(&Host::desktop(), folder));
    let levels: Vec<_> = levels.into_iter().map(|level| Given::File(level.path)).collect();
    match levels.is_empty() {
        true => Err(refusal("this folder holds no levels".into())),
        false => {
            for_each_file(&levels, |level| check(level, MapOptions { full: false }, budget, out))
        }
    }
}

fn check(
    given: &Given,
    maps: MapOptions,
    budget: Duration,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (file, source) = (given.label(), given.source()?);
    if Format::of(&source) != Format::Ron {
        return check_level(file, maps.read(file, source)?, budget, out);
    }
    match RonFile::read(&source, &Source::tuning)? {
        RonFile::Level(level) => check_level(file, Loaded { source, level: *level }, budget, out),
        RonFile::Tries(tries) => Ok(summarize(file, "ok", &Try::tally(&tries.0), out)?),
        other => {
            let mut summary = other.sort().noun().to_owned();
            if let RonFile::Art(kit) = other {
                let mut settings = Settings::new(Rect::new(0, 0, 1, 1));
                settings.art_mut().own = kit;
                let warned = check_art(file, &source, &World::from_valid(settings, Vec::new()));
                summary.extend((warned > 0).then(|| format!(", {}", counted(warned, "warning"))));
            }
            Ok(summarize(file, "ok", &summary, out)?)
        }
    }
}

/// Gives the number of warnings.
fn check_art(file: &Path, source: &Source, world: &World) -> usize {
    let images = Images::new(source.files.clone(), source.path.as_deref());
    let sizes = image_sizes(&world.settings().art, &images);
    let found = finish(art_warnings(world, &sizes));
    for it in &found {
        let (place, cause) = (it.place.clone(), it.warning.message.clone());
        match Format::of(source).is_map() {
            true => tell("warning", LevelError::new(Some(file), None, cause)),
            false => tell("warning", source.locate(Invalid { place, cause })),
        }
    }
    found.len()
}

/// Flushed at once, to stay in order with the diagnostics.
fn summarize(file: &Path, result: &str, detail: &str, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "{}: {result} ({detail})", file.display()).and_then(|()| out.flush())
}

fn check_level(
    file: &Path,
    loaded: Loaded,
    budget: Duration,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let Loaded { source, level } = loaded;
    let world = World::from_valid(level.settings, level.objects);
    let source = &source;
    let [object_places, replay_places] =
        ["objects", "replays"].map(|list| LazyCell::new(move || source.item_positions(list)));
    let at = |place: Option<&(usize, usize)>, message: String| {
        LevelError::new(Some(file), place.copied(), message)
    };

    let warnings = finish(warnings(&world));
    for warning in &warnings {
        tell(
            "warning",
            at(object_places.get(warning.objects[0] as usize), warning.message.clone()),
        );
    }
    let dead_links = finish(dead_links(&Host::desktop(), file, &world));
    for link in &dead_links {
        tell("error", at(object_places.get(link.objects[0] as usize), link.message.clone()));
    }
    let (mut failed, mut warned) = (0, warnings.len() + check_art(file, source, &world));
    for (index, replay) in level.replays.iter().enumerate() {
        let verdict = finish(judge(&world, replay));
        let about = |what| at(replay_places.get(index), format!("replay `{}` {what}", replay.name));
        if !verdict.passes() {
            tell("error", about(format!("fails: {verdict}")));
            failed += 1;
        } else if verdict.is_doomed() {
            tell("warning", about(format!("is {verdict}")));
            warned += 1;
        }
    }

    let must_be_beaten = world.settings().beatable;
    let unbeaten = match must_be_beaten {
        true => why_not_beaten(&world, &level.replays, budget)?,
        false => None,
    };
    if let Some(verdict) = &unbeaten {
        let cause = format!("the level must be beatable, but the verdict is {verdict}");
        tell("error", source.locate(Invalid::new("beatable", cause)));
    }

    let mut summary = vec![counted(world.len(), "object")];
    let replays = level.replays.len();
    summary.extend(
        (replays > 0)
            .then(|| format!("{} of {} passed", replays - failed, counted(replays, "replay"))),
    );
    summary.extend((warned > 0).then(|| counted(warned, "warning")));
    summary.extend((!dead_links.is_empty()).then(|| counted(dead_links.len(), "dead link")));
    summary.extend(
        must_be_beaten.then(|| if unbeaten.is_none() { "beatable" } else { "no route" }.into()),
    );
    let passes = failed == 0 && dead_links.is_empty() && unbeaten.is_none();
    let result = if passes { "ok" } else { "failed" };
    // A closed pipe must not hide a failure.
    let written = summarize(file, result, &summary.join(", "), out);
    if passes { Ok(written?) } else { Err(Failure::Reported) }
}
