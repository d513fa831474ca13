use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::host::Storage;
use crate::id::Id;
use crate::level::field::{Field, Value};
use crate::level::text::{LevelParts, Source, patch};
use crate::level::{Level, LevelError, Object, Replay, Settings};
use crate::reading::SharedFiles;
use crate::replay::Breakpoint;
use crate::sim::{ObjectChanges, World};
use crate::store::linked_files;

/// The text that a level was read from, and what it read as.
struct Origin {
    source: Source,
    world: World,
    replays: Arc<[Replay]>,
    /// For a text that came from no file, the first file that it was given.
    first_home: OnceLock<PathBuf>,
}

/// All that undo reaches. A clone is a snapshot, and shares everything.
#[derive(Clone)]
pub struct Content {
    pub world: World,
    pub replays: Arc<[Replay]>,
    /// Recorded runs that are not part of the level. Each keeps its place, even once it is deleted.
    pub takes: Arc<[Option<Replay>]>,
    /// They are here because they name objects, and so follow a renaming and its undoing.
    pub breakpoints: Arc<[Breakpoint]>,
    origin: Arc<Origin>,
}

/// An object's change of id, or a signal's of its name.
pub struct Renaming {
    pub old: Id,
    pub new: Id,
}

impl Renaming {
    /// What `id` becomes. The ids of what a spawner makes follow the spawner's.
    pub fn follow(&self, id: &Id, world: &World) -> Id {
        match id.strip_prefix(&*self.old) {
            Some("") => self.new.clone(),
            Some(serial) if is_serial(serial) && world.key_of(id).is_none() => {
                format!("{}{serial}", self.new).into()
            }
            _ => id.clone(),
        }
    }
}

fn is_serial(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|digits| digits.parse::<u32>().is_ok())
}

pub enum Change {
    Objects(ObjectChanges),
    Settings(Box<Settings>),
    Replays(Arc<[Replay]>),
    /// The first so many takes. Those that were played since are not touched.
    Takes(Arc<[Option<Replay>]>),
    /// In the breakpoints. Setting and clearing those is no edit, so no list of them is put back.
    Renamed(Renaming),
    /// The same for the name of a signal.
    SignalRenamed(Renaming),
    /// Another version of the file altogether.
    Everything(Content),
}

impl Content {
    /// `level` is what `source` reads as.
    pub fn new(source: Source, level: Level) -> Self {
        let (world, replays) =
            (World::from_valid(level.settings, level.objects), Arc::from(level.replays));
        let origin = Arc::new(Origin {
            source,
            world: world.clone(),
            replays: Arc::clone(&replays),
            first_home: OnceLock::new(),
        });
        Self { world, replays, takes: Arc::default(), breakpoints: Arc::default(), origin }
    }

    /// A tuning file that cannot be read leaves the defaults, and a flaw in the settings.
    pub fn read(source: Source) -> Result<Self, LevelError> {
        source.read_with(&Source::tuning_or_defaults).map(|level| Self::new(source, level))
    }

    /// A level that no text stands behind yet.
    pub fn fresh(files: SharedFiles, level: Level) -> Self {
        Self::new(Source { files, ..Source::from_text(level.to_ron()) }, level)
    }

    /// The same level in a fresh text, without the comments and the layout of the one that was opened.
    pub fn retyped(&self) -> Self {
        let level = self.level();
        let retyped =
            Self::new(Source { text: level.to_ron(), ..self.origin.source.clone() }, level);
        self.link_base().into_iter().for_each(|file| retyped.settle_at(file));
        retyped
    }

    /// Makes a change, and gives the one that takes it back.
    pub(super) fn apply(&mut self, change: Change) -> Change {
        match change {
            Change::Objects(objects) => Change::Objects(self.world.edit(objects)),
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
            Change::Renamed(renaming) => {
                let renamed = self.breakpoints.iter().map(|breakpoint| match breakpoint {
                    Breakpoint::Contact(id) => {
                        Breakpoint::Contact(renaming.follow(id, &self.world))
                    }
                    other => other.clone(),
                });
                self.breakpoints = renamed.collect();
                Change::Renamed(Renaming { old: renaming.new, new: renaming.old })
            }
            Change::SignalRenamed(Renaming { old, new }) => {
                self.breakpoints =
                    self.breakpoints.iter().map(|it| it.with_signal_renamed(&old, &new)).collect();
                Change::SignalRenamed(Renaming { old: new, new: old })
            }
            Change::Everything(content) => {
                let (takes, breakpoints) = (Arc::clone(&self.takes), Arc::clone(&self.breakpoints));
                Change::Everything(std::mem::replace(self, Self { takes, breakpoints, ..content }))
            }
        }
    }

    pub fn as_opened(&self) -> &Source {
        &self.origin.source
    }

    /// The file's text. It is always worked out from the text that was opened, never from an
    /// earlier save, so that undoing everything gives the first bytes again.
    pub fn source(&self) -> Source {
        fn revision<'a>(world: &'a World, replays: &'a [Replay]) -> LevelParts<'a> {
            let objects = (0..world.next_key()).map(|key| world.get(key));
            LevelParts { settings: world.settings(), objects: objects.collect(), replays }
        }
        let Origin { source, world, replays, .. } = &*self.origin;
        let text =
            patch(&source.text, &revision(world, replays), &revision(&self.world, &self.replays));
        Source {
            text,
            path: source.path.clone(),
            files: Arc::clone(&source.files),
            encoding: source.encoding,
        }
    }

    /// The file that a link in the settings stands for. Links always start from where the level
    /// was opened, so that undo cannot bring back one that a Save As has made wrong.
    pub fn resolve(&self, name: &str) -> PathBuf {
        self.origin.source.linked_file(name)
    }

    /// The files among which [`Self::resolve`] looks, and the one that it starts from.
    pub fn link_origin(&self) -> (&SharedFiles, Option<&Path>) {
        (&self.origin.source.files, self.origin.source.path.as_deref())
    }

    pub fn link_to(&self, storage: &dyn Storage, file: &Path) -> String {
        storage.link(self.origin.source.path.as_deref(), file)
    }

    /// The file that the goals' `next` links start from, which is as fixed as that of other links.
    /// A level that has never had a file has none.
    pub fn link_base(&self) -> Option<&Path> {
        self.origin.source.path.as_ref().or(self.origin.first_home.get()).map(PathBuf::as_path)
    }

    /// Gives the level a [`Self::link_base`], unless it has one.
    pub fn settle_at(&self, file: &Path) {
        self.origin.first_home.get_or_init(|| file.to_owned());
    }

    /// The file that a goal's `next` stands for, if that can be told.
    pub fn next_file(&self, name: &str) -> Option<PathBuf> {
        match self.link_base() {
            _ if name.is_empty() => None,
            Some(base) => Some(self.origin.source.files.linked_file(base, name)),
            None => Path::new(name).has_root().then(|| name.into()),
        }
    }

    pub fn tuning_path(&self) -> Option<PathBuf> {
        self.world.settings().tuning.as_ref().map(|tuning| self.resolve(&tuning.file))
    }

    pub fn art_path(&self) -> Option<PathBuf> {
        self.world.settings().art.shared.as_ref().map(|shared| self.resolve(&shared.file))
    }

    /// The files that the level names.
    pub fn linked_files(&self) -> Vec<PathBuf> {
        linked_files(&self.origin.source, self.world.settings())
    }

    /// The level for a file at `path`, with links that are good from there.
    pub fn moved_to(&self, storage: &dyn Storage, path: &Path) -> Self {
        let (mut moved, mut settings) = (self.clone(), self.world.settings().clone());
        let folder = |file: &Path| storage.behind_links(file).with_file_name("");
        if self.origin.source.path.as_deref().map(folder) != Some(folder(path)) {
            let Settings { tuning, editor, art, .. } = &mut settings;
            let names = tuning
                .iter_mut()
                .map(|it| &mut it.file)
                .chain(editor.image.iter_mut().map(|it| &mut it.file))
                .chain(Arc::make_mut(art).paths_mut());
            names.for_each(|name| *name = storage.link(Some(path), &self.resolve(name)));
        }
        moved.world.set_settings(settings);
        let relinked =
            self.goals_relinked(storage, path, self.link_base().map(folder) != Some(folder(path)));
        if !relinked.is_empty() {
            moved.world.edit(relinked);
        }
        moved
    }

    /// The goals whose `next` reads otherwise from a file at `path`.
    fn goals_relinked(&self, storage: &dyn Storage, path: &Path, has_moved: bool) -> ObjectChanges {
        // A link that was made before the level had a file is a path from the top.
        let was_homeless = self.origin.source.path.is_none();
        let relinked = self.world.entries().filter_map(|(key, goal)| {
            let name = &goal.logic_or_default().next;
            let is_outdated = has_moved || (was_homeless && Path::new(name).has_root());
            let file = is_outdated.then(|| self.next_file(name))??;
            let mut goal = goal.clone();
            Field::Next.set(&mut goal, Value::Text(storage.link(Some(path), &file)));
            Some((key, Some(goal)))
        });
        relinked.collect()
    }

    pub fn level(&self) -> Level {
        let (objects, replays) = (self.world.objects().cloned().collect(), self.replays.to_vec());
        Level { settings: self.world.settings().clone(), objects, replays }
    }
}
