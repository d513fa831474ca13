use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::id::Id;
use crate::level::text::{LevelParts, Source, patch};
use crate::level::{Level, LevelError, Replay, Settings};
use crate::reading::SharedFiles;
use crate::replay::Breakpoint;
use crate::sim::{ObjectChanges, World};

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

    pub(super) fn first_home(&self) -> &OnceLock<PathBuf> {
        &self.origin.first_home
    }

    pub fn level(&self) -> Level {
        let (objects, replays) = (self.world.objects().cloned().collect(), self.replays.to_vec());
        Level { settings: self.world.settings().clone(), objects, replays }
    }
}
