//! The other levels in the open file's folder, each with what `cholla check` would say.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::check::warnings;
use crate::host::{FileWatch, Host, Job, Worker, pause};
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
    watch: FileWatch,
}

impl Folder {
    pub fn entries(&self) -> &[FolderEntry] {
        &self.entries
    }

    pub fn refresh(&mut self, host: &Host, path: Option<&Path>, patience: Duration) {
        if self.watch.has_news() || self.path.as_deref() != path {
            self.path = path.map(Path::to_owned);
            self.entries.retain(|entry| entry.path.parent() == path);
            self.job = self
                .path
                .clone()
                .map(|path| Job::spawn(host, |worker| survey(host.clone(), path, worker)));
        }
        while let Some(entries) = self.job.as_ref().and_then(|job| job.next(patience)) {
            self.entries = entries;
        }
        // A save by renaming changes the folder's date, and one in place changes the file's.
        let watched = self.path.iter().chain(self.entries.iter().map(|entry| &entry.path));
        self.watch.aim(host, watched.cloned().collect());
    }
}

/// Tuning files, rules files and a game's other data are not listed.
fn is_level(host: &Host, path: &Path) -> bool {
    let is_ron = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
    is_ron
        && host.storage.is_file(path)
        && host.load(path).ok().is_none_or(|source| {
            source.top_level_names().iter().any(|it| ["bounds", "Level"].contains(&&**it))
        })
}

async fn health(host: &Host, path: &Path) -> Health {
    let level = match host.load(path).and_then(|source| source.read()) {
        Ok(level) => level,
        Err(error) => return Health::Failing(error.to_string()),
    };
    let (world, mut doomed) = (World::from_valid(level.settings, level.objects), 0);
    for replay in &level.replays {
        let judgement = judge(&world, replay).await;
        if !judgement.passes() {
            return Health::Failing(format!("replay `{}` fails: {judgement}", replay.name));
        }
        doomed += usize::from(judgement.is_doomed());
    }
    match warnings(&world).await.len() + doomed {
        0 => Health::Sound,
        count => Health::Warnings(count),
    }
}

async fn survey(host: Host, folder: PathBuf, worker: Worker<Vec<FolderEntry>>) {
    let mut entries = Vec::new();
    for path in host.storage.list(&folder) {
        if is_level(&host, &path) {
            entries.push(FolderEntry { path, health: Health::Checking });
        }
        pause().await;
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    worker.report(entries.clone());
    for index in 0..entries.len() {
        entries[index].health = health(&host, &entries[index].path).await;
        worker.report(entries.clone());
    }
}
