use std::path::PathBuf;

use super::{Failure, load};
use crate::examples::Example;
use crate::files::{data_folder, file_name};
use crate::game::{Game, Recording, Scores};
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
        let mut game =
            Game::new(&world, Scores::open(data_folder().as_deref(), &name, title), None);
        if let Some(file) = self.record {
            game.record(Recording { file, level_file: watched.clone() }).map_err(Failure::Other)?;
        }
        crate::ui::play(game, if title.is_empty() { &name } else { title }, watched)
            .map_err(|error| Failure::Other(error.to_string()))
    }
}
