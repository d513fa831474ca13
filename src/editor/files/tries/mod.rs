//! Taking in the files of tries that testers hand in.

mod level_match;
mod merging;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use level_match::LevelMatch;
use merging::Merger;

use super::{Files, FilesMut, Prompt};
use crate::editor::outbox::{Dialog, Request};
use crate::formats::{PlayedLevel, RonSort, Tries, Try};
use crate::host::{Host, file_name};
use crate::limits::{Grouped, counted};

const REFUSAL: &str = "Cannot add the tries";
const SHORTFALL: &str = "Some tries are left out";

pub fn holds_tries(host: &Host, path: &Path) -> bool {
    /// In bytes. Most levels are spared a second reading.
    const BEGINNING: usize = 1 << 16;
    let speaks_of_tries = || {
        let mut bytes = host.storage.read_part(path, 0, BEGINNING).unwrap_or_default();
        // UTF-16 has a zero beside each of these letters.
        bytes.retain(|byte| *byte != 0);
        bytes.windows(5).any(|word| word.eq_ignore_ascii_case(b"tries"))
    };
    host.storage.is_file(path)
        && speaks_of_tries()
        && host.load(path).is_ok_and(|source| RonSort::of(&source) == RonSort::Tries)
}

/// Takes out the tries of the open level: of the one that is most like it, in any state.
fn extract(
    Tries(tries): &mut Tries,
    open: &PlayedLevel,
    suffices: fn(LevelMatch) -> bool,
) -> Vec<Try> {
    let level_match = |it: &&_| LevelMatch::of(it, open);
    let best = tries.iter().map(|it| &*it.level).max_by_key(level_match);
    let Some(best) = best.filter(|it| suffices(level_match(it))).cloned() else {
        return Vec::new();
    };
    let is_ours = |it: &mut Try| (&it.level.file, &it.level.name) == (&best.file, &best.name);
    tries.extract_if(.., is_ours).collect()
}

impl Files {
    /// Those that were handed in for other levels, and come in when such a level is opened.
    pub fn waiting_tries(&self) -> impl Iterator<Item = &Try> {
        self.waiting_tries.iter().flat_map(|file| &file.0)
    }

    fn keep_waiting(&mut self, files: Vec<Tries>) {
        for file in files {
            if !file.0.is_empty() && !self.waiting_tries.contains(&file) {
                self.waiting_tries.push(file);
            }
        }
    }
}

impl FilesMut<'_> {
    /// Tries come last, since one of the other files may be their level.
    pub(super) fn take_several(&mut self, paths: Vec<PathBuf>) {
        let (tries, others): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| holds_tries(self.host, path));
        let mut others = others.into_iter();
        self.edit.outbox.hush();
        if let Some(first) = others.next() {
            self.apply(super::FileVerb::Dropped(first));
        }
        if !tries.is_empty() {
            self.open_tries(&tries);
        }
        if let Some(second) = others.next() {
            let said = self.edit.outbox.notice().map(|it| format!("{}. ", it.text));
            let more = (others.len() > 0).then(|| format!(" and {} more", Grouped(others.len())));
            let [said, more] = [said, more].map(Option::unwrap_or_default);
            let name = file_name(&second);
            self.edit
                .outbox
                .warn(format!("{said}Left out `{name}`{more}: files open one at a time"));
        }
    }

    /// A file that cannot be read keeps no other out.
    pub(super) fn open_tries(&mut self, paths: &[PathBuf]) {
        let (mut files, mut faults) = (Vec::new(), Vec::new());
        for path in paths {
            match self.host.load(path).and_then(|source| Tries::read(&source)) {
                Ok(tries) => files.push(tries),
                Err(error) => faults.push(error.to_string()),
            }
        }
        // The user is being asked about opening another level.
        if matches!(self.files.prompt, Some(Prompt::Unsaved(_))) || self.files.import.is_some() {
            faults.into_iter().take(1).for_each(|fault| self.edit.outbox.warn(fault));
            return self.files.keep_waiting(files);
        }
        // What was said of the last files is no longer news.
        self.files.prompt.take_if(|it| {
            matches!(
                it,
                Prompt::Failure { title: REFUSAL, .. } | Prompt::Account { title: SHORTFALL, .. }
            )
        });
        let found_any = self.admit(&mut files, LevelMatch::is_possible);
        if !found_any && !files.is_empty() {
            faults.push(match files.iter().all(|file| file.0.is_empty()) {
                true => "No try had been played when this was saved.".into(),
                false => format!(
                    "These are of another level: {}. They come in when you open that level.",
                    Try::tally(files.iter().flat_map(|file| &file.0))
                ),
            });
        }
        self.files.keep_waiting(files);
        let text = faults.join("\n\n");
        match (found_any, faults.is_empty()) {
            (_, true) => {}
            // That may be why their level has not opened.
            _ if self.files.prompt.is_some() => self.edit.outbox.warn(faults.swap_remove(0)),
            (true, _) => self.files.prompt = Some(Prompt::Account { title: SHORTFALL, text }),
            (false, _) => self.fail(REFUSAL, text),
        }
    }

    /// For a level that has just been opened. Nobody has asked for them, so a guess will not do.
    pub(in crate::editor) fn admit_waiting_tries(&mut self) {
        let mut files = std::mem::take(&mut self.files.waiting_tries);
        self.admit(&mut files, LevelMatch::is_sure);
        self.files.keep_waiting(files);
    }

    /// Moves the open level's tries out of the files and into its replays, as one undo step. Says
    /// whether there were any.
    fn admit(&mut self, files: &mut [Tries], suffices: fn(LevelMatch) -> bool) -> bool {
        if files.is_empty() || self.tracing.is_some() {
            return false;
        }
        let world = self.edit.world();
        let open = PlayedLevel::of(world, self.files.file_name());
        let can_act =
            |it: &Try| it.inputs.actions().all(|(_, it)| world.knows_target_of(it).is_ok());
        let (mut merger, mut found, mut has_changed) = (Merger::new(&self.edit), 0, false);
        let mut guessed = None;
        for file in files.iter_mut() {
            let mut ours = extract(file, &open, suffices);
            let mut levels = ours.iter().map(|it| &it.level);
            guessed = guessed.or(levels.find(|it| !LevelMatch::of(it, &open).is_sure()).cloned());
            found += ours.len();
            has_changed |= ours.iter().any(|it| it.level.fingerprint != open.fingerprint);
            ours.retain(can_act);
            merger.add_file(ours);
        }
        if found == 0 {
            return false;
        }
        let Merger { replays, added, known, .. } = merger;
        self.edit.replace_replays("Add tries", replays);
        self.preferences.heat_map = true;
        self.edit.outbox.request(Request::Show(Dialog::Replays));
        let others = files.iter().map(|file| file.0.len()).sum();
        let unfit = found - added - known;
        let news = TriesAdded { added, known, unfit, others, has_changed, guessed }.to_string();
        match has_changed || unfit > 0 {
            true => self.edit.outbox.warn(news),
            false => self.edit.outbox.say(news),
        }
        true
    }
}

/// What became of the tries that were handed in.
struct TriesAdded {
    added: usize,
    known: usize,
    /// They switch an object that the level does not have.
    unfit: usize,
    others: usize,
    has_changed: bool,
    /// The level that they were played in, if that may be another.
    guessed: Option<Arc<PlayedLevel>>,
}

impl std::fmt::Display for TriesAdded {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Added {}", counted(self.added, "try"))?;
        if self.known > 0 {
            write!(f, ". The level had {} already", Grouped(self.known))?;
        }
        if let Some(level) = &self.guessed {
            write!(f, ". They are of `{}`", level.title())?;
            if !level.name.is_empty() {
                write!(f, " ({})", level.name)?;
            }
            f.write_str(", which has changed since or is another level")?;
        } else if self.has_changed {
            f.write_str(". The level has changed since, so they may go otherwise now")?;
        }
        if self.unfit > 0 {
            write!(f, ". Left out {} whose inputs name a missing object", Grouped(self.unfit))?;
        }
        if self.others > 0 {
            write!(f, ". Open the other levels for {} more", Grouped(self.others))?;
        }
        Ok(())
    }
}
