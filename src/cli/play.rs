use std::path::PathBuf;

use super::{Failure, Given, load};
use crate::examples::Example;
use crate::game::{Playthrough, Recording, Scores};
use crate::host::{Host, file_name};
use crate::sim::World;

/// Run a level as a game
#[derive(clap::Args)]
pub struct Play {
    /// The level, a link, or a built-in level: first-steps, overlap-lab, push-duel, cactus-run, tilt-jump, dune-run, or canyon-1 to canyon-3
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    file: Given,
    /// Save the last 20 tries that have input, in a level that opens in the editor
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        let example =
            self.file.path().filter(|it| !it.exists()).and_then(|it| Example::named(it.to_str()?));
        let host = Host::desktop().at_home();
        let (world, files, path) = match example.map(Example::source) {
            Some(source) => (World::new(source.read()?)?, source.files, source.path),
            None => (load(&self.file, super::MapOptions { full: true })?.0, host.files(), None),
        };
        let is_on_disk = path.is_none() && self.file.link()?.is_none();
        let path = path.unwrap_or_else(|| self.file.name().to_owned());
        let watched = is_on_disk.then(|| path.clone());
        let scores = Scores::open(&host, &file_name(&path), &world.settings().name);
        let mut game = Playthrough::new(&host, &world, scores, None).found_at(files, &path);
        if let Some(file) = self.record {
            if !host.storage.absolute(&file).parent().is_some_and(|it| host.storage.is_folder(it)) {
                return Err(Failure::Other(format!("{}: there is no such folder", file.display())));
            }
            game.record(Recording::new(file, watched.clone())).map_err(Failure::Other)?;
        }
        crate::window::native::play(host, game, watched)
            .map_err(|error| Failure::Other(error.to_string()))
    }
}
