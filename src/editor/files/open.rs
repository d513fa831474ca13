use std::path::{Path, PathBuf};

use super::import::{ImportVerb, is_map};
use super::tries::holds_tries;
use super::{FilesMut, Home, Prompt, Target, UNTITLED};
use crate::editor::document::Content;
use crate::editor::edit::capitalized;
use crate::editor::outbox::Request;
use crate::editor::tracing::Tracing;
use crate::examples::{EXAMPLES, Example};
use crate::formats::{self, Format, LevelLink, Loaded};
use crate::geometry::Rect;
use crate::host::file_name;
use crate::level::text::Source;
use crate::level::{Kind, Level, LevelError, Object};
use crate::store::is_trace;
use crate::trace::Trace;

/// A floor and a player, so that there is something to run from the first moment.
pub fn new_level() -> Level {
    let mut level = Level::new(Rect::new(0, 0, 1280, 720));
    level.objects = vec![
        Object::new(Kind::Player, "player", Rect::new(64, 32, 24, 32)),
        Object::new(Kind::Solid, "floor", Rect::new(0, 0, 1280, 32)),
    ];
    level
}

impl Home {
    /// The level's file, or its bare name if it has none.
    pub(super) fn origin(&self) -> PathBuf {
        self.path.clone().unwrap_or_else(|| self.name.clone().into())
    }
}

impl FilesMut<'_> {
    pub(super) fn open(&mut self, target: Target) {
        if let Target::File(path) = &target
            && holds_tries(self.host, path)
        {
            return self.open_tries(std::slice::from_ref(path));
        }
        let trace = if let Target::File(path) = &target { self.trace_in(path) } else { None };
        if let Some(trace) = trace.as_ref().filter(|it| it.input.has_no_tick(self.host)) {
            let cause = format!("{}: {}", trace.name(), Trace::NO_TICK);
            return self.fail("Cannot open the trace", cause);
        }
        if let (Target::File(path), None) = (&target, &trace)
            && let Some(text) = formats::link_in_file(self.host, path)
        {
            return self.open_link(&text);
        }
        let is_unsaved = self.files.is_modified(&self.edit)
            || self.tracing.as_ref().is_some_and(Tracing::is_unsaved);
        match trace.map_or(target, Target::Trace) {
            Target::File(path) if is_map(self.host, &path) => {
                self.apply_to_import(ImportVerb::Start(path))
            }
            target if is_unsaved => self.files.prompt = Some(Prompt::Unsaved(target)),
            target => self.replace_with(target),
        }
    }

    /// One that cannot be read is refused before anything is asked.
    pub(super) fn open_link(&mut self, text: &str) {
        match LevelLink::read(text) {
            Ok(link) => self.open(Target::Link(link.into())),
            Err(error) => self.fail("Cannot open the link", capitalized(format!("{error}."))),
        }
    }

    pub(super) fn start(&mut self, file: Option<&Path>) {
        let is_new = |path: &Path| {
            !self.host.storage.exists(path) && path.extension().is_some_and(|it| it == "ron")
        };
        let last_level = self.preferences.recent.iter().find(|path| !is_trace(self.host, path));
        match (file, last_level.cloned()) {
            (Some(path), _) if is_new(path) => {
                let path = Some(self.host.storage.absolute(path));
                self.adopt(
                    Content::fresh(self.host.files(), new_level()),
                    Home { path, ..Home::default() },
                );
                self.edit.outbox.say("This file does not exist yet. Saving will make it");
            }
            (Some(path), _) if holds_tries(self.host, path) => {
                self.start(None);
                self.open_tries(&[path.to_owned()]);
            }
            (Some(path), _) => self.open(Target::File(path.to_owned())),
            (None, Some(last)) if self.open_file(&last).is_ok() => {}
            (None, _) => self.replace_with(Target::Example(EXAMPLES[0])),
        }
    }

    /// What cannot be opened leaves the open level as it is.
    pub(super) fn replace_with(&mut self, target: Target) {
        self.store_takes();
        if let Err(error) = self.try_to_replace_with(target) {
            self.fail("Cannot open the level", error);
        }
    }

    fn try_to_replace_with(&mut self, target: Target) -> Result<(), LevelError> {
        let named = |name: &str| Home { name: name.into(), ..Home::default() };
        match target {
            // It has no past, and so no takes.
            Target::New => self.adopt_without_takes(
                Content::fresh(self.host.files(), new_level()),
                named(UNTITLED),
            ),
            Target::File(path) => self.open_file(&path)?,
            Target::Example(example) if example.is_of_world() => self.open_in_world(example)?,
            Target::Example(example) => {
                let source = Source { files: self.host.files(), ..Source::from_text(example.text) };
                self.adopt(Content::read(source)?, named(example.file_name));
            }
            Target::Link(link) => {
                let playhead = link.playhead();
                let content = Content::fresh(self.host.files(), link.into_level());
                self.adopt_without_takes(content, named(UNTITLED));
                self.edit.mark_unsaved();
                self.files.linked_playhead = Some(playhead);
                self.edit
                    .outbox
                    .say(format!("Opened a link at tick {playhead}. It is not saved yet"));
            }
            Target::Leftover => self.recover()?,
            Target::Import => self.adopt_import(),
            Target::Trace(source) => self.open_trace(source),
            Target::LevelOfTrace => self.make_level_of_trace(),
            Target::Quit => {
                self.files.recovery.close(self.host);
                self.edit.outbox.request(Request::Quit);
            }
        }
        Ok(())
    }

    /// Links between levels need a folder. With nowhere to put one, the level opens by itself.
    fn open_in_world(&mut self, example: Example) -> Result<(), LevelError> {
        let parent = self.host.data_folder.as_ref().map(|folder| folder.join("examples"));
        if let Some(file) = parent.and_then(|parent| example.copy_under(self.host, &parent).ok()) {
            self.open_file(&file)?;
            self.edit.outbox.say("This is your own copy of the world. Files lists its levels");
        } else {
            let home = Home { name: example.file_name.into(), ..Home::default() };
            // No file that it could be saved as would find the built-in images.
            let mut level = example.source().read()?.on_its_own();
            level.settings.art = Default::default();
            level.objects.iter_mut().for_each(|object| object.appearance = None);
            self.adopt(Content::fresh(self.host.files(), level), home);
        }
        Ok(())
    }

    /// Opens a file at once. Only RON is saved back to where it came from.
    pub(super) fn open_file(&mut self, path: &Path) -> Result<(), LevelError> {
        let Loaded { source, level } =
            formats::read_with(self.host.load(path)?, &Source::tuning_or_defaults)?;
        let path = self.host.storage.absolute(path);
        if Format::of(&source) == Format::Ron {
            let home = Home {
                path: Some(path.clone()),
                on_disk: Some(source.clone().into()),
                ..Home::default()
            };
            self.adopt(Content::new(source, level), home);
        } else {
            self.adopt_converted(level, vec![path.clone()]);
        }
        self.preferences.remember(&path);
        Ok(())
    }

    /// Takes a level that was read from another format: from the first of those files.
    pub(super) fn adopt_converted(&mut self, mut level: Level, made_from: Vec<PathBuf>) {
        let origin = made_from.first().cloned().unwrap_or_default();
        // A link that does not work is kept, to be mended.
        level.settings.tuning.take_if(|tuning| tuning.flaw.is_none());
        if let Some(tuning) = &mut level.settings.tuning {
            tuning.file =
                self.host.storage.linked_file(&origin, &tuning.file).display().to_string();
        }
        for name in level.settings.art_mut().paths_mut() {
            *name = self.host.storage.linked_file(&origin, name).display().to_string();
        }
        let home =
            Home { name: file_name(&origin.with_extension("ron")), made_from, ..Home::default() };
        self.adopt(Content::fresh(self.host.files(), level), home);
    }

    pub(super) fn adopt(&mut self, content: Content, home: Home) {
        self.adopt_without_takes(content, home);
        self.restore_takes();
    }

    pub(super) fn adopt_without_takes(&mut self, content: Content, home: Home) {
        *self.tracing = None;
        home.path.iter().for_each(|file| content.settle_at(file));
        (self.files.home, self.files.import, self.files.takes) = (home, None, Default::default());
        self.edit.reopen(content);
        self.edit.outbox.hush();
    }
}
