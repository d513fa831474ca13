//! The other levels in the open file's folder, each with what `cholla check` would say.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::background::{Job, Watcher, Worker};
use crate::check::warnings;
use crate::editor::Editor;
use crate::level::text::Source;
use crate::replay::judge;
use crate::sim::World;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderEntry {
    pub path: PathBuf,
    pub health: Health,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Health {
    Checking,
    Sound,
    Warnings(usize),
    Failing(String),
}

#[derive(Default)]
pub struct Folder {
    /// The folder that `entries` is about.
    path: Option<PathBuf>,
    entries: Vec<FolderEntry>,
    job: Option<Job<Vec<FolderEntry>>>,
    watcher: Option<Watcher>,
}

impl Folder {
    pub fn collect(&mut self, patience: Duration) {
        while let Some(entries) = self.job.as_ref().and_then(|job| job.next(patience)) {
            self.entries = entries;
        }
    }
}

/// Tuning files, rules files and a game's other data are not listed.
fn is_level(path: &Path) -> bool {
    let is_ron = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
    is_ron
        && path.is_file()
        && Source::load(path).ok().is_none_or(|source| {
            source.top_level_names().iter().any(|it| ["bounds", "Level"].contains(&&**it))
        })
}

fn health(path: &Path, worker: &Worker<Vec<FolderEntry>>) -> Health {
    let level = match crate::Level::load(path) {
        Ok(level) => level,
        Err(error) => return Health::Failing(error.to_string()),
    };
    let world = World::from_valid(level.settings, level.objects);
    let mut doomed = 0;
    for replay in &level.replays {
        let Some(verdict) = judge(&world, replay, || worker.is_cancelled()) else { break };
        if !verdict.passes() {
            return Health::Failing(format!("replay `{}` fails: {verdict}", replay.name));
        }
        doomed += usize::from(verdict.is_doomed());
    }
    match warnings(&world).len() + doomed {
        0 => Health::Sound,
        count => Health::Warnings(count),
    }
}

fn survey(folder: &Path, worker: &Worker<Vec<FolderEntry>>) {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let levels = files.take_while(|_| !worker.is_cancelled()).filter(|path| is_level(path));
    let mut entries: Vec<_> =
        levels.map(|path| FolderEntry { path, health: Health::Checking }).collect();
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    worker.report(entries.clone());
    for index in (0..entries.len()).take_while(|_| !worker.is_cancelled()) {
        entries[index].health = health(&entries[index].path, worker);
        worker.report(entries.clone());
    }
}

impl Editor {
    /// Stops watching the folder, until it is asked for again.
    pub fn forget_folder(&mut self) {
        self.files.folder = Folder::default();
    }

    pub fn folder(&mut self) -> &[FolderEntry] {
        let path = self.path().and_then(Path::parent).map(Path::to_owned);
        let folder = &mut self.files.folder;
        // A save by renaming changes the folder's date, and one in place changes the file's.
        let watched = path
            .iter()
            .cloned()
            .chain(folder.entries.iter().map(|entry| entry.path.clone()))
            .collect();
        let has_news = folder.watcher.as_ref().is_some_and(Watcher::has_news);
        Watcher::aim(&mut folder.watcher, watched, &self.host.waker);
        if folder.path != path || has_news {
            folder.entries.retain(|entry| entry.path.parent() == path.as_deref());
            folder.job = path
                .clone()
                .map(|path| Job::spawn(&self.host.waker, move |worker| survey(&path, worker)));
            folder.path = path;
        }
        &folder.entries
    }
}
