//! Saving tries so that they open in the editor.

use std::path::{Path, PathBuf};

use crate::geometry::Vec2;
use crate::host::{Host, fingerprint, finish};
use crate::input::{Action, Buttons, Script};
use crate::level::text::{LevelParts, Source, patch};
use crate::level::{Level, Replay};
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
    file: PathBuf,
    /// The file that is being played.
    level_file: Option<PathBuf>,
    /// Whether the tries in the file are of this game, whatever has become of its level.
    has_written: bool,
    /// Those two files as they were in the first level of the game.
    first: (PathBuf, Option<PathBuf>),
}

/// A game knows its recording only by this. A page's runtime makes none, and is then built without
/// all that guards a user's files.
pub trait TrySink {
    fn follow_to(&mut self, host: &Host, level: &Path, is_back_at_start: bool);

    fn save(&mut self, host: &Host, world: &World, replay: Replay) -> Result<(), String>;
}

impl TrySink for Recording {
    /// Goes on in another level of a world. A file holds one level, so `bug.ron` gets a sibling
    /// `bug-cave.ron`. Tries that went into the level's own file go on doing so.
    fn follow_to(&mut self, host: &Host, level: &Path, is_back_at_start: bool) {
        let (file, first_level) = &self.first;
        let is_first = |other: &Path| {
            first_level
                .as_deref()
                .is_some_and(|it| it == other || host.storage.is_same_file(it, other))
        };
        let stem =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        self.file = match (is_back_at_start || is_first(level), is_first(file)) {
            (true, _) => file.clone(),
            (false, true) => level.to_owned(),
            (false, false) => file.with_file_name(format!("{}-{}.ron", stem(file), stem(level))),
        };
        (self.level_file, self.has_written) =
            (first_level.as_ref().map(|_| level.to_owned()), false);
    }

    fn save(&mut self, host: &Host, world: &World, replay: Replay) -> Result<(), String> {
        let Some(file) = self.with(host, world, replay)? else { return Ok(()) };
        file.write(host).map_err(|refusal| refusal.to_string())?;
        self.has_written = true;
        Ok(())
    }
}

impl Recording {
    pub fn new(file: PathBuf, level_file: Option<PathBuf>) -> Self {
        Self { first: (file.clone(), level_file.clone()), file, level_file, has_written: false }
    }

    /// The file with one more try. If it holds this very level, only its replays change. Of other
    /// files, only a recording is replaced, and not for a try in which nobody played.
    pub fn with(
        &self,
        host: &Host,
        world: &World,
        replay: Replay,
    ) -> Result<Option<Cleared>, String> {
        let mut drops_tries = false;
        let (path, told) = (&*self.file, |refusal: Refusal| refusal.to_string());
        let mut level = Level::new(world.settings().bounds);
        (level.settings, level.objects) =
            (world.settings().clone(), world.objects().cloned().collect());
        let mut level = level.on_its_own();
        let as_played = level.settings.clone();
        self.relink_art(host, &mut level);

        if let Some((source, old)) = self.existing(host)? {
            let is_own_file =
                self.level_file.as_deref().is_some_and(|it| host.storage.is_same_file(it, path));
            let Level { settings, objects, .. } = old.clone().on_its_own();
            let is_recording = source.text == text_of(&old);
            // A copy of the level's folder has images of its own.
            let is_same =
                (settings == level.settings || settings == as_played) && objects == level.objects;
            if is_own_file || (is_same && !is_recording) {
                let new = Level { replays: with_try(old.replays.clone(), replay), ..old.clone() };
                let text = patch(&source.text, &LevelParts::from(&old), &LevelParts::from(&new));
                let output = Output::level(path, source.encoding.encode(&text), &new);
                return output.map(|it| Some(it.in_place())).map_err(told);
            }
            if !is_recording {
                return Err(not_a_recording(path));
            }
            let title = &level.settings.name;
            if is_same {
                level.replays = old.replays;
            } else if self.has_written || (!title.is_empty() && *title == old.settings.name) {
                // The level was edited between two tries. The earlier ones may now end otherwise.
                level.replays = old.replays;
                for replay in &mut level.replays {
                    replay.expect = Some(finish(judge(world, replay)).status);
                }
            } else {
                drops_tries = old.replays.iter().any(|it| has_input(&it.inputs));
            }
        }
        if drops_tries && !has_input(&replay.inputs) {
            return Ok(None);
        }
        level.replays = with_try(level.replays, replay);
        let origin =
            Source { path: self.level_file.clone(), files: host.files(), ..Source::default() };
        let mut inputs = linked_files(&origin, world.settings());
        inputs.extend(origin.path);
        let output = Output::level(path, text_of(&level).into(), &level);
        let cleared = output.and_then(|it| it.clear(host, &inputs, Consent::Withheld));
        cleared.map(|it| Some(it.backing_up(drops_tries))).map_err(told)
    }

    /// Makes the names of the images good from the recording's folder.
    fn relink_art(&self, host: &Host, level: &mut Level) {
        let storage = &host.storage;
        let folder = |file: &Path| storage.behind_links(file).with_file_name("");
        if let Some(from) = self.level_file.as_ref().filter(|it| folder(it) != folder(&self.file)) {
            for name in level.settings.art_mut().paths_mut() {
                *name = storage.link(Some(&self.file), &storage.linked_file(from, name));
            }
        }
    }

    fn existing(&self, host: &Host) -> Result<Option<(Source, Level)>, String> {
        if !host.storage.holds_anything(&self.file) {
            return Ok(None);
        }
        let read = host.load(&self.file).and_then(|source| Ok((source.read()?, source)));
        read.map(|(level, source)| Some((source, level))).map_err(|_| not_a_recording(&self.file))
    }
}

/// A recording's first line holds a fingerprint of the rest, so it is one only until it is edited.
fn text_of(level: &Level) -> String {
    let text = level.to_ron();
    format!("// Recorded by `cholla play` ({:016x}).\n{text}", fingerprint(text.as_bytes()))
}

fn not_a_recording(path: &Path) -> String {
    format!(
        "{}: it holds neither this level nor an unedited recording; choose another name",
        path.display()
    )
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
