//! Keeps a running game in step with its level file and the level's tuning file.

use std::path::{Path, PathBuf};

use super::Game;
use crate::background::{Waker, Watcher};
use crate::files::resolve_link;
use crate::formats;
use crate::sim::World;

pub struct Reloader {
    path: PathBuf,
    /// A file that the last error named. It may be a tuning file that the level did not use before.
    broken: Option<PathBuf>,
    watcher: Option<Watcher>,
    waker: Waker,
}

impl Reloader {
    pub fn new(path: &Path, game: &Game, waker: Waker) -> Self {
        let mut reloader = Self { path: path.to_owned(), broken: None, watcher: None, waker };
        reloader.watch(game);
        reloader
    }

    fn watch(&mut self, game: &Game) {
        let tuning = game
            .run()
            .world()
            .settings()
            .tuning
            .as_ref()
            .map(|it| resolve_link(Some(&self.path), &it.file));
        let paths = [Some(self.path.clone()), tuning, self.broken.clone()];
        Watcher::aim(&mut self.watcher, paths.into_iter().flatten().collect(), &self.waker);
    }

    pub fn poll(&mut self, game: &mut Game) {
        if self.watcher.as_ref().is_some_and(Watcher::has_news) {
            self.reload(game);
        }
    }

    /// A broken file shows its error, and the last good level goes on.
    pub fn reload(&mut self, game: &mut Game) {
        match formats::load(&self.path) {
            Ok(loaded) => {
                let (world, old) = (
                    World::from_valid(loaded.level.settings, loaded.level.objects),
                    game.run().world(),
                );
                // Recording into the level's own file changes nothing that a run reads.
                if world.settings() != old.settings() || !world.objects().eq(old.objects()) {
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
