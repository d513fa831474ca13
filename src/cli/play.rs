use std::path::PathBuf;

use super::{Failure, load};
use crate::examples::Example;
use crate::game::{Playthrough, Recording, Scores};
use crate::host::{Host, file_name};
use crate::sim::World;

/// Run a level as a game
#[derive(clap::Args)]
pub struct Play {
    /// The level, or a built-in one: first-steps, overlap-lab, push-duel, cactus-run or tilt-jump
    file: PathBuf,
    /// Save the last 20 tries that have input, in a level that opens in the editor
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        let example = self.file.to_str().and_then(Example::named).filter(|_| !self.file.exists());
        let (world, name, watched) = match example {
            Some(example) => {
                (World::new(example.source().read()?)?, example.file_name.to_owned(), None)
            }
            None => (load(&self.file)?.0, file_name(&self.file), Some(self.file)),
        };
        let title = &world.settings().name;
        let host = Host::desktop().at_home();
        let mut game = Playthrough::new(&host, &world, Scores::open(&host, &name, title), None);
        if let Some(file) = self.record {
            if !host.storage.absolute(&file).parent().is_some_and(|it| host.storage.is_folder(it)) {
                return Err(Failure::Other(format!("{}: there is no such folder", file.display())));
            }
            game.record(Recording::new(file, watched.clone())).map_err(Failure::Other)?;
        }
        crate::window::native::play(
            host,
            game,
            if title.is_empty() { &name } else { title },
            watched,
        )
        .map_err(|error| Failure::Other(error.to_string()))
    }
}
