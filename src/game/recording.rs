//! Saving tries so that they open in the editor.

use std::path::{Path, PathBuf};

use crate::files::is_same_file;
use crate::geometry::Vec2;
use crate::input::{Action, Buttons, Script};
use crate::level::text::{Revision, Source, patch};
use crate::level::{Level, Replay, Settings};
use crate::replay::judge;
use crate::sim::World;
use crate::store::{Cleared, Consent, Output, Refusal, linked_files};

/// That of the newest try. Earlier ones have a number after it, which counts up.
pub const NAME: &str = "recorded";
pub const MOST_TRIES: usize = 20;

/// Whether anybody played: pressed a button, or tilted.
pub fn has_input(script: &Script) -> bool {
    let tilts = |action: &Action| matches!(action, Action::Tilt(tilt) if *tilt != Vec2::ZERO);
    (1..=script.ticks()).any(|tick| script.buttons_at(tick) != Buttons::NONE)
        || script.actions().any(|(_, action)| tilts(action))
}

/// Where tries go.
pub struct Recording {
    pub file: PathBuf,
    /// The file that is being played.
    pub level_file: Option<PathBuf>,
}

impl Recording {
    pub fn save(&self, world: &World, replay: Replay) -> Result<(), String> {
        self.with(world, replay)?.write().map_err(|refusal| refusal.to_string())
    }

    /// The file with one more try. If it holds this very level, only its replays change. Of other
    /// files, only a recording is replaced.
    pub fn with(&self, world: &World, replay: Replay) -> Result<Cleared, String> {
        let (path, told) = (&*self.file, |refusal: Refusal| refusal.to_string());
        let mut level = Level::new(world.settings().bounds);
        level.settings = Settings { tuning: None, ..world.settings().clone() };
        level.objects = world.objects().cloned().collect();

        if let Some((source, old)) = self.existing()? {
            let is_own_file = self.level_file.as_deref().is_some_and(|it| is_same_file(it, path));
            let settings = Settings { tuning: None, ..old.settings.clone() };
            if is_own_file || (&settings, &old.objects) == (&level.settings, &level.objects) {
                let new = Level { replays: with_try(old.replays.clone(), replay), ..old.clone() };
                let text = patch(&source.text, &Revision::from(&old), &Revision::from(&new));
                let output = Output::level(path, source.encoding.encode(&text), &new);
                return output.map(Output::in_place).map_err(told);
            }
            let is_recording = old.replays.iter().all(|it| number_of(it).is_some());
            if old.replays.is_empty() || !is_recording || source.text != old.to_ron() {
                return Err(not_a_recording(path));
            }
            // The level was edited between two tries. The earlier ones may now end otherwise.
            if old.settings.name == level.settings.name {
                level.replays = old.replays;
                for replay in &mut level.replays {
                    replay.expect = judge(world, replay, || false).map(|verdict| verdict.status);
                }
            }
        }
        level.replays = with_try(level.replays, replay);
        let mut inputs = linked_files(self.level_file.as_deref(), world.settings());
        inputs.extend(self.level_file.clone());
        let output = Output::level(path, level.to_ron().into(), &level);
        output.and_then(|it| it.clear(&inputs, Consent::Withheld)).map_err(told)
    }

    fn existing(&self) -> Result<Option<(Source, Level)>, String> {
        if !self.file.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(None);
        }
        let read = Source::load(&self.file).and_then(|source| Ok((source.read()?, source)));
        read.map(|(level, source)| Some((source, level))).map_err(|_| not_a_recording(&self.file))
    }
}

fn not_a_recording(path: &Path) -> String {
    format!("{}: not recording over this file, which holds something else", path.display())
}

/// A recorded try's place in time, or `None` for any other replay.
fn number_of(replay: &Replay) -> Option<u32> {
    match replay.name.strip_prefix(NAME)? {
        "" => Some(u32::MAX),
        rest => rest.strip_prefix('-')?.parse().ok().filter(|number| *number < u32::MAX - 1),
    }
}

/// A try in which nobody played is kept only until there is another.
fn with_try(mut replays: Vec<Replay>, newest: Replay) -> Vec<Replay> {
    replays.retain(|it| it.name != NAME || has_input(&it.inputs));
    let numbers = replays.iter().filter(|it| it.name != NAME).filter_map(number_of);
    let number = numbers.max().unwrap_or(0) + 1;
    match replays.iter_mut().find(|it| it.name == NAME) {
        Some(_) if !has_input(&newest.inputs) => return replays,
        Some(last) => last.name = format!("{NAME}-{number}"),
        None => {}
    }
    replays.push(newest);
    let mut numbers: Vec<_> = replays.iter().filter_map(number_of).collect();
    numbers.sort_unstable();
    let oldest_kept = numbers[numbers.len().saturating_sub(MOST_TRIES)];
    replays.retain(|it| number_of(it).is_none_or(|number| number >= oldest_kept));
    replays
}
