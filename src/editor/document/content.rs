use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{link, resolve_link};
use crate::level::text::{Revision, Source, patch};
use crate::level::{Level, LevelError, Object, Replay, Settings};
use crate::sim::{Key, World};

/// The text that a level was read from, and what it read as.
struct Origin {
    source: Source,
    world: World,
    replays: Arc<[Replay]>,
}

/// All that undo reaches. A clone is a snapshot, and shares everything.
#[derive(Clone)]
pub struct Content {
    pub world: World,
    pub replays: Arc<[Replay]>,
    /// Recorded runs that are not part of the level. Each keeps its place, even once it is deleted.
    pub takes: Arc<[Option<Replay>]>,
    origin: Arc<Origin>,
}

/// Objects to put under their keys, sorted by key. `None` removes one.
pub type Objects = Vec<(Key, Option<Arc<Object>>)>;

pub enum Change {
    Objects(Objects),
    Settings(Box<Settings>),
    Replays(Arc<[Replay]>),
    /// The first so many takes. Those that were played since are not touched.
    Takes(Arc<[Option<Replay>]>),
    /// Another version of the file altogether.
    Everything(Content),
}

impl Content {
    /// `level` is what `source` reads as.
    pub fn new(source: Source, level: Level) -> Self {
        let (world, replays) =
            (World::from_valid(level.settings, level.objects), Arc::from(level.replays));
        let origin =
            Arc::new(Origin { source, world: world.clone(), replays: Arc::clone(&replays) });
        Self { world, replays, takes: Arc::default(), origin }
    }

    pub fn read(source: Source) -> Result<Self, LevelError> {
        source.read().map(|level| Self::new(source, level))
    }

    /// A level that no text stands behind yet.
    pub fn fresh(level: Level) -> Self {
        Self::new(Source::from_text(level.to_ron()), level)
    }

    /// Makes a change, and gives the one that takes it back.
    pub(super) fn apply(&mut self, change: Change) -> Change {
        match change {
            Change::Objects(objects) => {
                let before =
                    objects.iter().map(|(key, _)| (*key, self.world.get(*key).cloned())).collect();
                self.world.edit(&objects);
                Change::Objects(before)
            }
            Change::Settings(settings) => {
                let before = Box::new(self.world.settings().clone());
                self.world.set_settings(*settings);
                Change::Settings(before)
            }
            Change::Replays(replays) => {
                Change::Replays(std::mem::replace(&mut self.replays, replays))
            }
            Change::Takes(first) => {
                let (before, later) = self.takes.split_at(first.len());
                let before = before.into();
                self.takes = [&first, later].concat().into();
                Change::Takes(before)
            }
            Change::Everything(content) => {
                let takes = Arc::clone(&self.takes);
                Change::Everything(std::mem::replace(self, Self { takes, ..content }))
            }
        }
    }

    pub fn as_opened(&self) -> &Source {
        &self.origin.source
    }

    /// The file's text. It is always worked out from the text that was opened, never from an
    /// earlier save, so that undoing everything gives the first bytes again.
    pub fn source(&self) -> Source {
        fn revision<'a>(world: &'a World, replays: &'a [Replay]) -> Revision<'a> {
            let objects = (0..world.next_key()).map(|key| world.get(key).map(Arc::as_ref));
            Revision { settings: world.settings(), objects: objects.collect(), replays }
        }
        let Origin { source, world, replays } = &*self.origin;
        let text =
            patch(&source.text, &revision(world, replays), &revision(&self.world, &self.replays));
        Source { text, path: source.path.clone(), encoding: source.encoding }
    }

    /// The file that a link in the settings stands for. Links always start from where the level
    /// was opened, so that undo cannot bring back one that a Save As has made wrong.
    pub fn resolve(&self, name: &str) -> PathBuf {
        resolve_link(self.origin.source.path.as_deref(), name)
    }

    pub fn link_to(&self, file: &Path) -> String {
        link(self.origin.source.path.as_deref(), file)
    }

    /// The text for a file at `path`, with links that are good from there.
    pub fn source_at(&self, path: &Path) -> Source {
        let (mut moved, mut settings) = (self.clone(), self.world.settings().clone());
        if self.origin.source.path.as_deref().and_then(Path::parent) != path.parent() {
            let Settings { tuning, editor, .. } = &mut settings;
            let names = tuning
                .iter_mut()
                .map(|it| &mut it.file)
                .chain(editor.image.iter_mut().map(|it| &mut it.file));
            names.for_each(|name| *name = link(Some(path), &self.resolve(name)));
        }
        moved.world.set_settings(settings);
        Source { path: Some(path.to_owned()), ..moved.source() }
    }

    pub fn level(&self) -> Level {
        let (objects, replays) = (self.world.objects().cloned().collect(), self.replays.to_vec());
        Level { settings: self.world.settings().clone(), objects, replays }
    }
}
