use std::path::Path;

use super::import::is_map;
use super::{Question, Target, absolute};
use crate::editor::document::Content;
use crate::editor::{Editor, Request};
use crate::files::{file_name, resolve_link};
use crate::formats::{self, Format, Loaded};
use crate::geometry::Rect;
use crate::level::text::Source;
use crate::level::{Kind, Level, LevelError, Object};

pub const UNTITLED: &str = "untitled.ron";

/// A floor and a player, so that there is something to run from the first moment.
pub fn new_level() -> Level {
    let mut level = Level::new(Rect::new(0, 0, 1280, 720));
    level.objects = vec![
        Object::new(Kind::Player, "player", Rect::new(64, 32, 24, 32)),
        Object::new(Kind::Solid, "floor", Rect::new(0, 0, 1280, 32)),
    ];
    level
}

impl Editor {
    /// The level's file, or its bare name if it has none.
    pub(super) fn origin(&self) -> std::path::PathBuf {
        self.files.path.clone().unwrap_or_else(|| self.files.name.clone().into())
    }

    /// Asks first if there is unsaved work.
    pub fn open(&mut self, target: Target) {
        self.release_control();
        self.interrupt();
        match target {
            Target::File(path) if is_map(&path) => self.start_import(&path),
            _ if self.is_modified() => self.files.question = Some(Question::Unsaved(target)),
            _ => self.replace_with(target),
        }
    }

    /// Opens the file that the program was started with, or the last one, or the first example.
    pub fn start(&mut self, file: Option<&Path>) {
        let is_new = |path: &Path| !path.exists() && path.extension().is_some_and(|it| it == "ron");
        match (file, self.preferences.recent.first().cloned()) {
            (Some(path), _) if is_new(path) => self.start_file(path),
            (Some(path), _) => self.open(Target::File(path.to_owned())),
            (None, Some(last)) if self.open_file(&last).is_ok() => {}
            (None, _) => self.replace_with(Target::Example(crate::examples::EXAMPLES[0])),
        }
    }

    /// What cannot be opened leaves the open level as it is.
    pub(super) fn replace_with(&mut self, target: Target) {
        self.shelve_takes();
        if let Err(error) = self.try_to_replace_with(target) {
            self.fail("Cannot open the level", error);
        }
    }

    fn try_to_replace_with(&mut self, target: Target) -> Result<(), LevelError> {
        match target {
            Target::New => self.adopt_unfiled(Content::fresh(new_level()), UNTITLED),
            Target::File(path) => self.open_file(&path)?,
            Target::Example(example) => {
                self.adopt_unfiled(Content::read(example.source())?, example.file_name);
                self.unshelve_takes();
            }
            Target::Leftover => self.recover()?,
            Target::Import => self.adopt_import(),
            Target::Quit => {
                self.files.recovery.close();
                self.requests.push(Request::Quit);
            }
        }
        Ok(())
    }

    /// Opens a file at once. Only RON is saved back to where it came from.
    ///
    /// # Errors
    /// If it is no valid level.
    pub fn open_file(&mut self, path: &Path) -> Result<(), LevelError> {
        let Loaded { source, level } =
            formats::read_with(Source::load(path)?, &Source::tuning_or_defaults)?;
        let path = absolute(path);
        if Format::of(&source) == Format::Ron {
            self.adopt_filed(Content::new(source.clone(), level), &path, Some(source));
        } else {
            self.adopt_converted(level, &path);
        }
        self.preferences.remember(&path);
        Ok(())
    }

    /// Starts an empty level that the first save writes to `path`.
    fn start_file(&mut self, path: &Path) {
        self.adopt_filed(Content::fresh(new_level()), &absolute(path), None);
        self.say("This file does not exist yet. Saving will make it");
    }

    /// Takes a level that was read from another format, at `origin`.
    pub(super) fn adopt_converted(&mut self, mut level: Level, origin: &Path) {
        // A link that does not work is kept, to be mended.
        level.settings.tuning.take_if(|tuning| tuning.flaw.is_none());
        if let Some(tuning) = &mut level.settings.tuning {
            tuning.file = resolve_link(Some(origin), &tuning.file).display().to_string();
        }
        self.adopt_unfiled(Content::fresh(level), &file_name(&origin.with_extension("ron")));
    }

    pub(super) fn adopt_unfiled(&mut self, content: Content, name: &str) {
        (self.files.path, self.files.on_disk, self.files.orphaned) = (None, None, false);
        (self.files.import, self.files.imported_from) = (None, None);
        name.clone_into(&mut self.files.name);
        self.files.recovery.forget_state();
        self.start_without_takes();
        self.adopt(content);
    }

    pub(super) fn adopt_filed(&mut self, content: Content, path: &Path, on_disk: Option<Source>) {
        self.adopt_unfiled(content, UNTITLED);
        (self.files.path, self.files.on_disk) = (Some(path.to_owned()), on_disk.map(Into::into));
        self.unshelve_takes();
    }
}
