//! Bringing in a map from Tiled or LDtk: previewed in the background, then taken or dropped.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Target, absolute};
use crate::background::{Job, Waker};
use crate::editor::document::Content;
use crate::editor::{Editor, tools};
use crate::files::write_atomically;
use crate::formats::{self, Format, ImportOptions, Imported, Loaded, Progress, Rules};
use crate::geometry::{Rect, Vec2};
use crate::level::text::Source;
use crate::level::{Kind, Object};
use crate::sim::World;

pub struct Preview {
    pub imported: Imported,
    pub world: World,
}

enum News {
    Progress(Progress),
    Done(Box<Result<Preview, String>>),
}

pub struct Import {
    pub path: PathBuf,
    pub options: ImportOptions,
    /// While it is being read. The preview is then that of the options before.
    pub progress: Option<Progress>,
    pub preview: Option<Result<Preview, String>>,
    /// Where the user has put a player, if the map has none.
    pub player: Option<Rect>,
    /// Whether the open level seems to have come from this map.
    pub is_again: bool,
    job: Option<Job<News>>,
}

pub fn is_map(path: &Path) -> bool {
    let has =
        |extension: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let by_content =
        || !has("ron") && Source::load(path).is_ok_and(|source| Format::of(&source).is_map());
    Format::READABLE.iter().any(|format| format.is_map() && has(format.extension())) || by_content()
}

impl Import {
    fn restart(&mut self, waker: &Waker) {
        let (path, options) = (self.path.clone(), self.options.clone());
        self.progress = Some(Progress { stage: "Reading", fraction: 0.0 });
        self.job = Some(Job::spawn(waker, move |worker| {
            let watcher = |progress| {
                worker.report(News::Progress(progress));
                if worker.is_cancelled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let preview = formats::import(&path, &options, &watcher).map(|imported| Preview {
                world: World::from_valid(
                    imported.level.settings.clone(),
                    imported.level.objects.clone(),
                ),
                imported,
            });
            worker.report(News::Done(Box::new(preview.map_err(|error| error.to_string()))));
        }));
    }

    pub(super) fn collect(&mut self, patience: Duration) {
        while let Some(news) = self.job.as_ref().and_then(|job| job.next(patience)) {
            match news {
                News::Progress(progress) => self.progress = Some(progress),
                News::Done(preview) => (self.preview, self.progress) = (Some(*preview), None),
            }
        }
    }

    /// The preview, if it is of the options as they stand.
    pub fn ready(&self) -> Option<&Preview> {
        self.preview.as_ref()?.as_ref().ok().filter(|_| self.progress.is_none())
    }

    /// The map's level, with the player that the user has put in it.
    fn result(&self) -> Option<Imported> {
        let Preview { imported, world } = self.ready()?;
        let mut imported = imported.clone();
        let id = (1..)
            .map(|n| if n == 1 { "player".into() } else { format!("player-{n}") })
            .find(|id| world.key_of(id).is_none())?;
        let player = self
            .player
            .filter(|_| world.player().is_none() && world.len() < crate::limits::OBJECTS);
        imported.level.objects.extend(player.map(|rect| Object::new(Kind::Player, id, rect)));
        Some(imported)
    }
}

impl Editor {
    pub fn import(&self) -> Option<&Import> {
        self.files.import.as_ref()
    }

    /// The choices made for the same map earlier in this sitting are made again.
    pub(super) fn start_import(&mut self, path: &Path) {
        let path = absolute(path);
        let earlier = self.files.last_import.as_ref().filter(|(earlier, _)| *earlier == path);
        let is_again =
            Path::new(&self.file_name()).file_stem() == path.file_stem() || earlier.is_some();
        let options = earlier.map(|(_, options)| options.clone()).unwrap_or_default();
        self.files.import = Some(Import {
            path,
            options,
            progress: None,
            preview: None,
            player: None,
            is_again,
            job: None,
        });
        self.change_import(|_| {});
    }

    pub fn change_import(&mut self, change: impl FnOnce(&mut ImportOptions)) {
        if let Some(import) = &mut self.files.import {
            let level = import.options.level.clone();
            change(&mut import.options);
            import.player.take_if(|_| level != import.options.level);
            import.restart(&self.host.waker);
        }
    }

    /// Puts a player around that point of the preview, or beside it if a solid is there.
    pub fn place_imported_player(&mut self, at: Vec2) {
        let Some(import) = &mut self.files.import else { return };
        let Some(mut world) = import.ready().map(|preview| preview.world.clone()) else { return };
        let (size, key) =
            (tools::size_on_grid(Kind::Player, world.settings().editor.grid), world.next_key());
        let corner = (at - size.map(|side| side / 2))
            .map(|it| crate::Fixed::whole(it.round()).within(crate::limits::COORDINATE));
        let rect = Rect::at(corner, size);
        world.edit(&[(key, Some(Arc::new(Object::new(Kind::Player, "", rect))))]);
        import.player = Some(world.freed(key).unwrap_or(rect));
    }

    pub fn cancel_import(&mut self) {
        self.files.import = None;
    }

    /// As a new level, or as one undo step that keeps the open level's physics and replays.
    pub fn finish_import(&mut self, into_open_level: bool) {
        if !into_open_level {
            return self.open(Target::Import);
        }
        let Some((imported, path)) = self.take_import() else { return };
        let old = Loaded { source: self.document.content().source(), level: self.level() };
        let text = formats::updated_text(&old, &formats::reimport(&old.level, &imported));
        match Source::decode(text, Some(self.path().unwrap_or(&path)))
            .and_then(|source| Ok((source.read()?, source)))
        {
            Ok((level, source)) => {
                self.replace_content("Import", Content::new(source, level));
                self.say(
                    "Updated the level from the map. Its physics and replays are as they were",
                );
            }
            Err(error) => self.fail("Cannot update the level", error),
        }
    }

    pub(super) fn adopt_import(&mut self) {
        if let Some((imported, path)) = self.take_import() {
            let last_import = self.files.last_import.take();
            self.adopt_converted(imported.level, &path);
            self.files.last_import = last_import;
        }
    }

    fn take_import(&mut self) -> Option<(Imported, PathBuf)> {
        let imported = self.import()?.result()?;
        let Import { path, options, .. } = self.files.import.take()?;
        self.files.last_import = Some((path.clone(), options));
        Some((imported, path))
    }

    pub(super) fn load_rules(&mut self, path: &Path) {
        match Rules::load(path) {
            Ok(rules) => self.change_import(|options| options.rules = rules),
            Err(error) => self.fail("Cannot use the rules", error),
        }
    }

    pub(super) fn save_rules(&mut self, path: &Path) {
        let text = self.import().map(|import| import.options.rules.to_ron()).unwrap_or_default();
        match write_atomically(path, text.as_bytes()) {
            Ok(()) => self.say(format!("Saved {}", path.display())),
            Err(error) => self.fail("Cannot save the rules", error),
        }
    }
}
