//! Keeps a running game in step with its level file and the level's tuning and art files.

use std::path::{Path, PathBuf};

use super::Playthrough;
use crate::formats;
use crate::host::{FileWatch, Host};
use crate::sim::World;

pub struct Reloader {
    path: PathBuf,
    /// A file that the last error named. It may be a tuning file that the level did not use before.
    broken: Option<PathBuf>,
    files: FileWatch,
    host: Host,
}

impl Reloader {
    pub fn new(path: &Path, game: &Playthrough, host: Host) -> Self {
        let mut reloader =
            Self { path: path.to_owned(), broken: None, files: FileWatch::default(), host };
        reloader.watch(game);
        reloader
    }

    fn watch(&mut self, game: &Playthrough) {
        let settings = game.run().world().settings();
        let (tuning, art) = (settings.tuning.as_ref(), settings.art.shared.as_ref());
        let names = tuning.map(|it| &it.file).into_iter().chain(art.map(|it| &it.file));
        let linked = names.map(|name| self.host.storage.linked_file(&self.path, name));
        let paths = linked.chain([self.path.clone()]).chain(self.broken.clone());
        self.files.aim(&self.host, paths.collect());
    }

    pub fn poll(&mut self, game: &mut Playthrough) {
        if let Some(file) = game.file().filter(|file| *file != self.path) {
            // The game has gone to another level, and may have come back to one that has changed.
            (self.path, self.broken) = (file.to_owned(), None);
            self.reload(game);
        } else if self.files.has_news() {
            self.reload(game);
        }
    }

    /// A broken file shows its error, and the last good level goes on.
    pub fn reload(&mut self, game: &mut Playthrough) {
        match self.host.load(&self.path).and_then(formats::read_in_full) {
            Ok(loaded) => {
                let world = World::from_valid(loaded.level.settings, loaded.level.objects);
                // New art, or a recording into the level's own file, changes nothing in a run.
                if !game.run.take_looks_of(&world) {
                    game.replace_world(&world);
                }
                (game.trouble, self.broken) = (None, None);
            }
            Err(error) => {
                (game.trouble, self.broken) =
                    (Some(error.to_string()), error.file().map(Path::to_owned))
            }
        }
        self.watch(game);
    }
}
