use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use super::failure::tell;
use crate::files::write_atomically;
use crate::formats::{
    self, Concern, Format, ImportError, ImportOptions, Imported, Loaded, PictureOptions, Progress,
    Rules,
};
use crate::input::Script;
use crate::level::text::Source;
use crate::level::{Kind, Level, Replay};
use crate::scene::{Overlays, Theme};
use crate::sim::World;

const EXAMPLES: &str = "\
Examples:
  cholla convert cave.tmx cave.ron                    Import a map, or bring its level up to date
  cholla convert world.ldtk levels/                   Import every level of an LDtk project
  cholla convert cave.tmx cave.ron --rules rules.ron  Overrule the default mapping
  cholla convert cave.ron cave.tmx                    Export for Tiled or libGDX
  cholla convert cave.ron bug.png --replay intended   Draw a level with a replay's trail";

/// Import, export or draw a level. The output's extension chooses the format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// A level (.ron, .json), a Tiled map (.tmx, .tmj, .json) or an LDtk project (.ldtk)
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .ron, .json, .tmx, .tmj, .svg or .png file, or a folder for every level of IN
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format of the files in a folder [default: ron]
    #[arg(long, value_name = "EXTENSION", value_parser = writable)]
    format: Option<Format>,
    /// Leave out comments, replays and editor data, for shipping with a game
    #[arg(long)]
    strip: bool,
    #[command(flatten)]
    import: Importing,
    #[command(flatten)]
    picture: Drawing,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Importing")]
struct Importing {
    /// The level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// A rules file that overrules the default mapping
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Write over an existing level, instead of keeping its physics and replays
    #[arg(long)]
    replace: bool,
    /// Name everything in the report, not only the first few of each group
    #[arg(long, short)]
    verbose: bool,
    /// Print no report and no progress
    #[arg(long, short, conflicts_with = "verbose")]
    quiet: bool,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Pictures")]
struct Drawing {
    /// Draw the trail of a replay stored in the level
    #[arg(long, value_name = "NAME")]
    replay: Option<String>,
    /// Draw the trail of these inputs, like "42R 30RJ 10-"
    #[arg(long, value_name = "SCRIPT", conflicts_with = "replay")]
    inputs: Option<Script>,
    /// Show the run at this tick [default: its end]
    #[arg(long, value_name = "N")]
    tick: Option<u64>,
    /// Draw overlaps, contacts, pushes and velocities, with their numbers
    #[arg(long)]
    overlays: bool,
    /// The picture's width [default: 1600 on its longer side]
    #[arg(long, value_name = "PIXELS")]
    width: Option<u16>,
    /// Use the light theme
    #[arg(long)]
    light: bool,
}

fn writable(extension: &str) -> Result<Format, String> {
    let wanted = extension.trim_start_matches('.');
    let format = Format::ALL.into_iter().find(|it| wanted.eq_ignore_ascii_case(it.extension()));
    format.ok_or_else(|| format!("use one of {}", Format::ALL.map(Format::extension).join(", ")))
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        let name = self.output.as_os_str().to_string_lossy();
        let is_project = self.input.extension().is_some_and(|it| it.eq_ignore_ascii_case("ldtk"));
        let to_folder = self.output.is_dir()
            || name.ends_with(std::path::is_separator)
            || (self.output.extension().is_none()
                && !self.output.exists()
                && (is_project || self.format.is_some()));
        let format = match self.format {
            Some(format) => format,
            None if to_folder => Format::Ron,
            None => Format::for_output(&self.output).map_err(Failure::Usage)?,
        };
        if !format.is_picture() && self.picture != Drawing::default() {
            return Err(Failure::Usage(
                "the options for pictures need a .svg or .png output".into(),
            ));
        }

        let mut source = Source::load(&self.input)?;
        let is_map = Format::of(&source).is_map();
        let levels = self.read(&source, to_folder)?;
        if is_map {
            // Only RON's text is of further use, and a large map's takes much memory.
            source = Source::default();
        }
        let mut taken = HashSet::new();
        let mut files = Vec::new();
        for imported in levels {
            let path = match to_folder {
                true => self.output.join(self.file_name(&imported, format, &mut taken)),
                false => self.output.clone(),
            };
            if is_map && is_same_file(&path, &self.input) {
                return Err(Failure::Usage(format!(
                    "{}: this would write over the map itself",
                    path.display()
                )));
            }
            self.report(&imported, to_folder);
            files.push((self.contents(imported, &mut source, format, &path)?, path));
        }
        // Nothing is written until every level has been converted.
        if to_folder {
            std::fs::create_dir_all(&self.output).map_err(|error| {
                Failure::Other(format!(
                    "{}: cannot make the folder: {error}",
                    self.output.display()
                ))
            })?;
        }
        Ok(files.iter().try_for_each(|(contents, path)| write_atomically(path, contents))?)
    }

    fn read(&self, source: &Source, to_folder: bool) -> Result<Vec<Imported>, Failure> {
        /// A bar that came and went sooner would only flicker.
        const PATIENCE: Duration = Duration::from_millis(200);
        const STEPS: u16 = 1000;
        let rules = self.import.rules.as_deref().map(Rules::load).transpose()?.unwrap_or_default();
        let options = ImportOptions { rules, level: self.import.level.clone() };
        let bar =
            if self.import.quiet { ProgressBar::hidden() } else { ProgressBar::new(STEPS.into()) };
        if let Ok(style) = ProgressStyle::with_template("{msg:18} {bar:40} {percent:>3}%") {
            bar.set_style(style);
        }
        let start = Instant::now();
        let watcher = |Progress { stage, fraction }| {
            if start.elapsed() > PATIENCE {
                bar.set_message(stage);
                bar.set_position((fraction * f32::from(STEPS)) as u64);
            }
            ControlFlow::Continue(())
        };
        let levels = match to_folder && options.level.is_none() {
            true => formats::import_all(source, &options.rules, &watcher),
            false => formats::import_source(source, &options, &watcher).map(|one| vec![one]),
        };
        bar.finish_and_clear();
        let levels = levels.map_err(|error| match error {
            ImportError::File(error) => error.into(),
            other => Failure::Usage(format!("{}: {other}", self.input.display())),
        })?;
        let used: HashSet<_> =
            levels.iter().flat_map(|it| &it.mapping).map(|row| &row.key).collect();
        for key in options.rules.keys().filter(|key| !used.contains(key)) {
            self.say("note", format_args!("the rule for the {key} matches nothing"));
        }
        Ok(levels)
    }

    fn say(&self, severity: &str, message: impl std::fmt::Display) {
        if !self.import.quiet {
            tell(severity, format_args!("{}: {message}", self.input.display()));
        }
    }

    fn report(&self, Imported { level, report, level_names, .. }: &Imported, of_many: bool) {
        let prefix = if of_many && !level_names.is_empty() {
            format!("{}: ", level.settings.name.escape_debug())
        } else {
            String::new()
        };
        for note in &report.notes {
            let severity = if note.concern == Concern::Guessed { "note" } else { "warning" };
            match self.import.verbose {
                true => self.say(severity, format_args!("{prefix}{note:#}")),
                false => self.say(severity, format_args!("{prefix}{note}")),
            }
        }
        if level_names.len() > 1 && self.import.level.is_none() {
            let count = level_names.len();
            self.say("note", format_args!("this is the first of {count} levels; name another with --level, or give a folder as OUT"));
        }
    }

    /// A level's name decides nothing but the letters of the file's: it cannot leave the folder.
    fn file_name(
        &self,
        imported: &Imported,
        format: Format,
        taken: &mut HashSet<String>,
    ) -> String {
        const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
        let name = match &imported.level_names[..] {
            [] => self.input.file_stem().unwrap_or_default().to_string_lossy(),
            [own] => own.into(),
            _ => self.import.level.as_deref().unwrap_or_default().into(),
        };
        let mut stem = name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        stem.truncate(stem.floor_char_boundary(100));
        // Windows keeps these names for itself.
        let letters = stem.strip_suffix(|c: char| c.is_ascii_digit()).unwrap_or(&stem);
        if stem.is_empty() || DEVICES.iter().any(|device| letters.eq_ignore_ascii_case(device)) {
            stem.insert_str(0, "level_");
        }
        let mut names =
            std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
        // Many file systems ignore case.
        let free = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        format!("{free}.{}", format.extension())
    }

    fn contents(
        &self,
        imported: Imported,
        source: &mut Source,
        format: Format,
        path: &Path,
    ) -> Result<Vec<u8>, Failure> {
        if format.is_picture() {
            return self
                .picture
                .draw(imported.level, format)
                .map_err(|cause| Failure::Usage(format!("{}: {cause}", self.input.display())));
        }
        let updates = !imported.is_whole_level && !self.import.replace && !format.is_map();
        let existing = if updates { existing_level(path)? } else { None };
        let Some(existing) = existing else {
            if !imported.is_whole_level
                && imported.level.objects.iter().all(|it| it.kind != Kind::Player)
            {
                self.say(
                    "note",
                    format_args!("{} has no player; place one in the editor", path.display()),
                );
            }
            let loaded = Loaded { source: std::mem::take(source), level: imported.level };
            return formats::export(loaded, format, self.strip).map_err(Failure::Other);
        };
        self.say(
            "note",
            format_args!(
                "{} keeps its physics, movement and replays; --replace starts afresh",
                path.display()
            ),
        );
        let level = formats::reimport(&existing.level, &imported);
        if format == Format::Ron && !self.strip && Format::of(&existing.source) == Format::Ron {
            return Ok(formats::updated_text(&existing, &level));
        }
        formats::export(Loaded { source: Source::default(), level }, format, self.strip)
            .map_err(Failure::Other)
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The level that an import would write over. One that is there but broken is not thrown away.
fn existing_level(path: &Path) -> Result<Option<Loaded>, Failure> {
    let Some(source) = path.is_file().then(|| Source::load(path).ok()).flatten() else {
        return Ok(None);
    };
    if Format::of(&source).is_map()
        || !["version", "bounds", "objects"].iter().all(|key| source.text.contains(key))
    {
        return Ok(None);
    }
    formats::read(source).map(Some).map_err(|error| {
        tell(
            "note",
            format_args!(
                "{} cannot be brought up to date; mend it, or use --replace",
                path.display()
            ),
        );
        error.into()
    })
}

impl Drawing {
    fn draw(&self, level: Level, format: Format) -> Result<Vec<u8>, String> {
        let replay = match &self.replay {
            Some(name) => Some(level.replay(name).cloned().ok_or_else(|| {
                let names: Vec<_> =
                    level.replays.iter().map(|it| format!("`{}`", it.name)).collect();
                let stored = if names.is_empty() { "none".into() } else { names.join(", ") };
                format!("there is no replay `{name}`; the level has {stored}")
            })?),
            None => self.inputs.clone().map(|inputs| Replay::new("", inputs)),
        };
        let options = PictureOptions {
            replay,
            tick: self.tick,
            overlays: self.overlays.then(Overlays::default),
            area: None,
            width: self.width,
            theme: if self.light { Theme::Light } else { Theme::Dark },
        };
        formats::picture(&World::from_valid(level.settings, level.objects), format, &options)
    }
}
