//! Saving a try so that it opens in the editor.

use std::path::Path;

use crate::files::write_atomically;
use crate::level::text::{Revision, Source, patch};
use crate::level::{Level, Replay};
use crate::sim::World;

pub const NAME: &str = "recorded";

pub fn save(path: &Path, world: &World, replay: Replay) -> Result<(), String> {
    write_atomically(path, &contents(path, world, replay)?).map_err(|error| error.to_string())
}

/// A level that stands on its own, with the try as its replay. If the file already holds this very
/// level, only that replay is added or replaced. Of other files, only a recording is overwritten.
pub fn contents(path: &Path, world: &World, replay: Replay) -> Result<Vec<u8>, String> {
    let mut level = Level::new(world.settings().bounds);
    (level.settings, level.objects) =
        (world.settings().clone(), world.objects().cloned().collect());
    if path.metadata().is_ok_and(|file| file.len() > 0) {
        let refusal = || {
            format!("{}: not recording over this file, which holds something else", path.display())
        };
        let source = Source::load(path).map_err(|_| refusal())?;
        let old = source.read().map_err(|_| refusal())?;
        if (&old.settings, &old.objects) == (&level.settings, &level.objects) {
            level.replays.clone_from(&old.replays);
            match level.replays.iter_mut().find(|kept| kept.name == NAME) {
                Some(kept) => *kept = replay,
                None => level.replays.push(replay),
            }
            let text = patch(&source.text, &Revision::from(&old), &Revision::from(&level));
            return Ok(source.encoding.encode(&text));
        }
        if !matches!(&old.replays[..], [only] if only.name == NAME) || source.text != old.to_ron() {
            return Err(refusal());
        }
    }
    (level.settings.tuning, level.replays) = (None, vec![replay]);
    Ok(level.to_ron().into())
}
