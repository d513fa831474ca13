//! Reading the input, with its progress and its report, and finding the level that it updates.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::failure::{Failure, tell};
use crate::cli::maps::{MapOptions, doubt};
use crate::formats::{
    self, Concern, Format, ImportError, ImportOptions, ImportProgress, Imported, Loaded, Rules,
};
use crate::level::Level;
use crate::level::text::Source;
use crate::limits::counted;

/// A bar that came and went sooner would only flicker.
const PATIENCE: Duration = Duration::from_millis(200);
const BAR_STEPS: u16 = 1000;

#[derive(clap::Args)]
#[command(next_help_heading = "Importing")]
pub struct Importing {
    /// The level of an LDtk project [default: the first that holds anything]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// A rules file that overrules the default mapping
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Write the choices that were made as a rules file, so that a build can pin them
    #[arg(long, value_name = "FILE")]
    pub save_rules: Option<PathBuf>,
    #[command(flatten)]
    maps: MapOptions,
    /// Name everything in the report, not only the first few of each group
    #[arg(long, short)]
    verbose: bool,
    /// Print no report and no progress
    #[arg(long, short, conflicts_with = "verbose")]
    quiet: bool,
}

impl Importing {
    pub fn options(&self) -> Result<ImportOptions, Failure> {
        let rules = self.rules.as_deref().map(Rules::load).transpose()?.unwrap_or_default();
        Ok(ImportOptions { rules, level: self.level.clone(), is_full: self.maps.full, pick: None })
    }

    /// The wanted level, or with `all` and none wanted every one.
    pub fn read(
        &self,
        input: &Path,
        source: &Source,
        options: &ImportOptions,
        all: bool,
    ) -> Result<Vec<Imported>, Failure> {
        let bar =
            if self.quiet { ProgressBar::hidden() } else { ProgressBar::new(BAR_STEPS.into()) };
        if let Ok(style) = ProgressStyle::with_template("{msg:18} {bar:40} {percent:>3}%") {
            bar.set_style(style);
        }
        let start = Instant::now();
        let listener = |ImportProgress { stage, fraction }| {
            if start.elapsed() > PATIENCE {
                bar.set_message(stage);
                bar.set_position((fraction * f32::from(BAR_STEPS)) as u64);
            }
        };
        let levels = match all && options.level.is_none() {
            true => formats::import_all(source, options, &listener),
            false => formats::import_source(source, options, &listener).map(|one| vec![one]),
        };
        bar.finish_and_clear();
        levels.map_err(|error| match error {
            ImportError::File(error) => error.into(),
            other => Failure::Usage(format!("{}: {other}", input.display())),
        })
    }

    pub fn report_all(&self, input: &Path, levels: &[Imported], rules: &Rules) {
        levels.iter().for_each(|imported| self.report(input, imported, levels.len() > 1));
        let rows = levels.iter().flat_map(|imported| &imported.mapping);
        let used: HashSet<_> = rows.map(|row| &row.key).collect();
        for key in rules.keys().filter(|key| !used.contains(key)) {
            self.note(input, format_args!("the rule for the {key} matches nothing"));
        }
    }

    fn report(&self, input: &Path, imported: &Imported, is_one_of_many: bool) {
        let mut place = input.display().to_string();
        if is_one_of_many {
            place += &format!(", {}", imported.level.settings.name.escape_debug());
        }
        for note in imported.report.notes.iter().filter(|_| !self.quiet) {
            let severity = if note.concern == Concern::Guessed { "note" } else { "warning" };
            let line = if self.verbose { format!("{note:#}") } else { note.to_string() };
            tell(severity, format_args!("{place}: {line}"));
        }
        if let Some(doubt) = doubt(imported).filter(|_| !self.quiet) {
            tell("note", format_args!("{place}: {doubt}"));
        }
        let count = imported.level_names.len();
        if count > 1 && self.level.is_none() {
            let others = "name another with --level, or give a folder as OUT";
            let name = imported.level.settings.name.escape_debug();
            let which = format!("`{name}`, the first of {count} levels to hold anything");
            self.note(input, format_args!("this is {which}; {others}"));
        }
    }

    pub fn note(&self, file: &Path, message: impl Display) {
        if !self.quiet {
            tell("note", format_args!("{}: {message}", file.display()));
        }
    }

    /// The level that an import brings up to date. Any other file is for `store` to protect.
    pub fn existing_level(&self, path: &Path, format: Format) -> Result<Option<Loaded>, Failure> {
        let source = path.is_file().then(|| Source::load(path).ok()).flatten();
        let Some(source) = source.filter(|it| Format::of(it) == format) else { return Ok(None) };
        match formats::read(source.clone()) {
            Err(error) if source.top_level_names().iter().any(|it| it == "bounds") => {
                self.note(path, "it cannot be brought up to date; mend it, or use --replace");
                Err(error.into())
            }
            read => Ok(read.ok()),
        }
    }

    pub fn update(&self, path: &Path, old: &Level, imported: &Imported) -> Level {
        let new = formats::reimport(old, imported);
        let ids: HashSet<_> = new.objects.iter().map(|object| &object.id).collect();
        let kept = old.objects.iter().filter(|object| ids.contains(&object.id)).count();
        let [added, removed] =
            [&new, old].map(|level| counted(level.objects.len() - kept, "object"));
        let rest = "it keeps its physics and replays, unless you use --replace";
        self.note(path, format_args!("{added} added, {removed} removed; {rest}"));
        formats::replaced_layers(old, &new).into_iter().for_each(|layers| self.note(path, layers));
        new
    }
}

/// Whether a file holds a level of version 2 or later, so that whatever reads it can read more.
pub fn is_past_version_1(path: &Path) -> bool {
    #[derive(serde::Deserialize)]
    #[serde(rename = "Level")]
    struct Stamped {
        version: f64,
    }
    let Some(source) = path.is_file().then(|| Source::load(path).ok()).flatten() else {
        return false;
    };
    let stamped: Option<Stamped> = match Format::of(&source) {
        Format::Ron => source.parse_ron().ok(),
        Format::Json => serde_json::from_str(&source.text).ok(),
        _ => return false,
    };
    stamped.is_some_and(|it| it.version > 1.0)
        || formats::read(source).is_ok_and(|it| it.level.version() > 1)
}
