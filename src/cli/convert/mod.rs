mod drawing;
mod file_names;
mod importing;
mod links;
mod page;
mod pinned;

use std::path::{Component, Path, PathBuf};

use drawing::DrawingOptions;
use file_names::FileNames;
use importing::{Importing, is_past_version_1};
use page::PageOptions;

use super::failure::tell;
use super::{Failure, Given};

use crate::formats::{self, Format, ImportOptions, Imported, Loaded};
use crate::host::Host;
use crate::images::Images;
use crate::level::Kind;
use crate::level::text::Source;
use crate::limits::counted;
use crate::store::{Consent, Output, Refusal, linked_files};

const EXAMPLES: &str = "\
Examples:
  cholla convert cave.tmx cave.ron                    Import a map, or bring its level up to date
  cholla convert world.ldtk levels/                   Import every level of an LDtk project
  cholla convert cave.tmx cave.ron --rules rules.ron  Overrule the default mapping
  cholla convert cave.tmx cave.ron --full             Take art, slopes, enemies, lifts and water too
  cholla convert cave.ron export.tmx                  Export for Tiled or libGDX
  cholla convert cave.ron game.html                   Make a game in one file, for any browser
  cholla convert cave.ron bug.png --inputs '42R 9RJ'  Draw a level with a run's trail";

/// Import, export or draw a level. The output's extension chooses the format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// A level (.ron, .json), a link, a Tiled map (.tmx, .tmj, .json) or an LDtk project (.ldtk)
    #[arg(value_name = "IN", value_hint = clap::ValueHint::AnyPath)]
    input: Given,
    /// A .ron, .json, .tmx, .tmj, .svg, .png or .html file, or a folder for every level of IN
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write, whatever OUT is called [default for a folder: ron]
    #[arg(long, value_name = "EXTENSION", value_parser = writable)]
    format: Option<Format>,
    /// Leave out comments, replays and editor data, and take in the art file, for shipping with a game
    #[arg(long)]
    strip: bool,
    /// Write over whatever OUT holds. An import then keeps none of its physics and replays
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    import: Importing,
    #[command(flatten)]
    picture: DrawingOptions,
    #[command(flatten)]
    page: PageOptions,
}

fn writable(extension: &str) -> Result<Format, String> {
    let wanted = extension.trim_start_matches('.');
    let format = Format::ALL.into_iter().find(|it| wanted.eq_ignore_ascii_case(it.extension()));
    format.ok_or_else(|| format!("use one of {}", Format::ALL.map(Format::extension).join(", ")))
}

impl Convert {
    pub fn run(mut self) -> Result<(), Failure> {
        let to_folder = self.writes_a_folder();
        if to_folder {
            self.output = without_detours(&self.output);
        }
        let format = match self.format {
            Some(format) => format,
            None if to_folder => Format::Ron,
            None => Format::for_output(&self.output).map_err(Failure::Usage)?,
        };
        if !format.is_picture() && self.picture != DrawingOptions::default() {
            return Err(Failure::Usage("the options for pictures need a .svg or .png file".into()));
        }
        if format.is_picture()
            && let Some(link) = self.input.link()?
        {
            self.picture.default_to(&link);
        }
        let host = Host::desktop();
        let runtime = self.page.runtime(&host, format)?;

        let source = self.input.source()?;
        let (is_map, mut options) = (Format::of(&source).is_map(), self.import.options()?);
        options.is_full |= self.picture.is_of_tiles() || format == Format::Html;
        if self.import.save_rules.is_some() && !is_map {
            return Err(Failure::Usage("--save-rules needs a Tiled or LDtk map as IN".into()));
        }
        let mut levels = self.import.read(self.input.label(), &source, &options, to_folder)?;
        let (mut names, mut paths, mut each) = (FileNames::default(), Vec::new(), Vec::new());
        for imported in &mut levels {
            let (mut path, mut options) = (self.output.clone(), options.clone());
            if to_folder {
                path.push(names.stem_for(&self.name_of(imported)) + "." + format.extension());
            }
            if let [name] = &imported.level_names[..] {
                options.level = Some(name.clone());
            }
            let updates = !imported.is_whole_level && !self.replace;
            if updates && !options.is_full && is_past_version_1(&path) {
                options = ImportOptions { is_full: true, ..options };
                let level_names = std::mem::take(&mut imported.level_names);
                let again = self.import.read(self.input.label(), &source, &options, false)?;
                *imported = Imported {
                    level_names,
                    ..again.into_iter().next().unwrap_or_else(|| imported.clone())
                };
            }
            paths.push(path);
            each.push(options);
        }
        self.import.report_all(self.input.label(), &levels, &options.rules);
        let mut inputs = self.inputs(&source, &levels);
        let pinned = self.import.save_rules.as_ref().map(|path| {
            let (rules, unpinned) = pinned::rules(&source, &levels, &each, options.rules);
            for key in unpinned {
                self.import.note(
                    path,
                    format_args!("no one rule can pin the {key}, so it is still guessed"),
                );
            }
            (path, rules)
        });
        // A level's text still has its comments to give. A map's would only take memory.
        let mut source = Some(source).filter(|_| !is_map);
        let consent = if self.replace { Consent::Given } else { Consent::Withheld };
        let mut files = Vec::new();
        if let Some((path, rules)) = pinned {
            if paths.iter().any(|it| file_names::are_alike(&*host.storage, it, path)) {
                return Err(Failure::Usage("--save-rules needs another file than OUT".into()));
            }
            files.push(Output::rules(path, &rules)?.clear(&host, &inputs, consent)?);
        }
        for (imported, path) in levels.into_iter().zip(paths) {
            let output = match &runtime {
                Some(runtime) => {
                    let (page, taken) =
                        page::output(&host, runtime, imported.level, self.input.name(), &path)?;
                    inputs.extend(taken);
                    page
                }
                None => {
                    self.output(&host, imported, source.take().unwrap_or_default(), format, &path)?
                }
            };
            files.push(output.clear(&host, &inputs, consent)?);
        }

        // Nothing is written until every level has been converted.
        if to_folder && let Err(error) = std::fs::create_dir_all(&self.output) {
            let folder = self.output.display();
            return Err(Failure::Other(format!("{folder}: cannot make the folder: {error}")));
        }
        Ok(files.into_iter().try_for_each(|file| file.write(&host))?)
    }

    /// Every file that the output is made from.
    fn inputs(&self, source: &Source, levels: &[Imported]) -> Vec<PathBuf> {
        let of_level = |it: &Imported| {
            [linked_files(source, &it.level.settings), it.linked_files.clone()].concat()
        };
        let named = [self.input.path().map(Path::to_owned), self.import.rules.clone()];
        named.into_iter().flatten().chain(levels.iter().flat_map(of_level)).collect()
    }

    fn writes_a_folder(&self) -> bool {
        let is_project =
            self.input.name().extension().is_some_and(|it| it.eq_ignore_ascii_case("ldtk"));
        let is_bare_name = self.output.extension().is_none() && !self.output.exists();
        self.output.is_dir()
            || self.output.to_string_lossy().ends_with(std::path::is_separator)
            || (is_bare_name && is_project)
    }

    fn name_of(&self, imported: &Imported) -> String {
        match &imported.level_names[..] {
            [] => self.input.name().file_stem().unwrap_or_default().to_string_lossy().into(),
            [own] => own.clone(),
            _ => self.import.level.clone().unwrap_or_default(),
        }
    }

    fn output(
        &self,
        host: &Host,
        mut imported: Imported,
        mut source: Source,
        format: Format,
        path: &Path,
    ) -> Result<Output, Failure> {
        if format.is_picture() {
            let misfit =
                |cause| Failure::Usage(format!("{}: {cause}", self.input.label().display()));
            let images = Images::new(host.files(), Some(self.input.label()));
            drawing::warn_of_flaws(self.input.label(), &imported.level, &images);
            let bytes = self.picture.draw(imported.level, images, format).map_err(misfit)?;
            return Ok(Output::drawn(path, format, bytes));
        }
        // A game is shipped with all its levels, which then lie side by side as they did before.
        let renamed = |name: &str| links::renamed(&*host.storage, self.input.label(), path, name);
        formats::relink(&mut source, &mut imported.level, self.strip, &renamed);
        let is_import = !imported.is_whole_level && !format.is_map();
        let replaces_with_a_map =
            imported.is_whole_level && source.path.is_none() && format == Format::Ron;
        let updates = is_import && !self.replace;
        let existing = if updates { self.import.existing_level(path, format)? } else { None };
        let level = match &existing {
            Some(old) if self.strip && !old.level.replays.is_empty() => {
                let holds = format!("a level with {}", counted(old.level.replays.len(), "replay"));
                return Err(Refusal::WouldLose { path: path.to_owned(), holds }.into());
            }
            Some(existing) => self.import.update(path, &existing.level, &imported),
            None => imported.level,
        };
        if replaces_with_a_map && host.storage.holds_anything(path) {
            let lost = "the map holds a whole level, which takes the place of this one's text";
            self.import.note(path, format_args!("{lost}, comments and tuning link included"));
        }
        if is_import && level.objects.iter().all(|object| object.kind != Kind::Player) {
            self.import.note(path, "it has no player; place one in the editor");
        }
        Ok(match existing {
            Some(old) if format == Format::Ron && !self.strip => {
                Output::level(path, formats::updated_text(&old, &level), &level)?
            }
            _ => {
                let exported = formats::export(Loaded { source, level }, format, self.strip);
                let exported = exported.map_err(Failure::Other)?;
                for warning in &exported.warnings {
                    tell("warning", format_args!("{}: {warning}", path.display()));
                }
                Output::export(host, path, format, exported)?
            }
        })
    }
}

/// `new/../levels` leads nowhere until `new` is made, and what it leads to must be looked at before.
fn without_detours(folder: &Path) -> PathBuf {
    let mut direct = PathBuf::from(".");
    for part in folder.components() {
        match part {
            Component::ParentDir if !direct.exists() => _ = direct.pop(),
            Component::CurDir => {}
            _ => direct.push(part),
        }
    }
    direct.strip_prefix(".").ok().filter(|it| *it != Path::new("")).unwrap_or(&direct).to_owned()
}
