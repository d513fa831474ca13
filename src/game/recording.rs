//! Saving a try so that it opens in the editor.

use std::path::Path;

use crate::files::write_atomically;
use crate::level::text::{Revision, Source, patch};
use crate::level::{Level, Replay};
use crate::sim::World;

pub const NAME: &str = "recorded";

/// Writes a level that stands on its own, with the try as its first replay. If the file already
/// holds this very level, only that replay is added or replaced.
pub fn save(path: &Path, world: &World, replay: Replay) -> Result<(), String> {
    let mut level = Level::new(world.settings().bounds);
    (level.settings, level.objects) =
        (world.settings().clone(), world.objects().cloned().collect());
    let existing = Source::load(path).ok().and_then(|source| Some((source.read().ok()?, source)));
    let contents = match existing
        .filter(|(old, _)| (&old.settings, &old.objects) == (&level.settings, &level.objects))
    {
        Some((old, source)) => {
            level.replays.clone_from(&old.replays);
            match level.replays.iter_mut().find(|kept| kept.name == NAME) {
                Some(kept) => *kept = replay,
                None => level.replays.push(replay),
            }
            source.encoding.encode(&patch(
                &source.text,
                &Revision::from(&old),
                &Revision::from(&level),
            ))
        }
        None => {
            (level.settings.tuning, level.replays) = (None, vec![replay]);
            level.to_ron().into()
        }
    };
    write_atomically(path, &contents).map_err(|error| error.to_string())
}
