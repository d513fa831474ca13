//! The world: the levels in the open file's folder, each with its thumbnail and its verdict, and
//! what a change to their tuning file has done to them.

mod changes;
mod entry;
mod inspection;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use changes::TuningChanges;
pub use entry::FolderEntry;
use inspection::{Extent, FolderNews, Inspection, InspectionScope, LevelCache};

use crate::editor::document::Document;
use crate::host::{FileWatch, Host, Job, file_name};
use crate::level::field::Field;
use crate::level::{SettingField, Tuning};
use crate::limits::counted;

#[derive(Default)]
pub struct Folder {
    is_shown: bool,
    changes: TuningChanges,
    /// What `entries` is about.
    scope: Option<InspectionScope>,
    entries: Vec<FolderEntry>,
    job: Option<Job<FolderNews>>,
    cache: LevelCache,
    watch: FileWatch,
    is_stale: bool,
}

impl Folder {
    /// In the order of the world. There are none until something has need of them.
    pub fn entries(&self) -> &[FolderEntry] {
        &self.entries
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn is_being_checked(&self) -> bool {
        self.job.is_some()
    }

    /// The levels that changes to the open level's tuning file have made worse.
    pub fn broken(&self) -> impl Iterator<Item = &FolderEntry> {
        let has_changes = self.tuning_before().is_some();
        self.entries.iter().filter(move |entry| has_changes && !entry.losses.is_empty())
    }

    /// The values from before those changes.
    pub fn tuning_before(&self) -> Option<&Tuning> {
        self.changes.earlier().first()
    }

    pub(super) fn show(&mut self, is_shown: bool) {
        self.is_shown = is_shown;
    }

    pub(super) fn accept_tuning(&mut self) {
        self.changes.accept();
    }

    /// For a file that was written here, so that the list need not wait to notice.
    pub(super) fn look_again(&mut self) {
        self.is_stale = true;
    }

    /// `level` is the open level's file. Gives a line for the user once a change to the tuning has
    /// been found harmless.
    pub(super) fn refresh(
        &mut self,
        host: &Host,
        level: Option<&Path>,
        document: &Document,
        patience: Duration,
    ) -> Option<String> {
        if !document.in_gesture() {
            let file = document.content().tuning_path().and_then(|it| host.storage.real_path(&it));
            self.changes.follow(file.zip(document.settings().shared_tuning()));
        }
        let scope =
            level.and_then(Path::parent).and_then(|folder| self.scope_for(folder, document));
        if self.watch.has_news() || self.is_stale || self.scope != scope {
            self.restart(host, scope);
        }
        let mut is_finished = false;
        while let Some(news) = self.job.as_ref().and_then(|job| job.next(patience)) {
            match news {
                FolderNews::Listed(entries) => self.entries = entries,
                FolderNews::Learnt(place, entry) => self.entries[place] = entry,
                FolderNews::Finished => (self.job, is_finished) = (None, true),
            }
        }
        self.watch.aim(host, self.watched());
        // Levels are judged as saved, so an override that is gone only here still hides a change.
        let (saved, now) = (document.saved_settings(), document.settings());
        let is_masked = |it| saved.overridden(it).is_some() && now.overridden(it).is_none();
        let is_harmless =
            || self.broken().next().is_none() && !SettingField::tunable().any(is_masked);
        (is_finished && is_harmless()).then(|| self.acquit()).flatten()
    }

    fn scope_for(&self, folder: &Path, document: &Document) -> Option<InspectionScope> {
        let earlier = self.changes.earlier().to_vec();
        let extent = if self.is_shown {
            Extent::EveryLevel
        } else if !earlier.is_empty() {
            Extent::SameTuning
        } else {
            // A goal's next level is picked from the list.
            document.summary().fields().any(|it| it == Field::Next).then_some(Extent::NoLevel)?
        };
        Some(InspectionScope {
            folder: folder.to_owned(),
            extent,
            tuning: self.changes.file().cloned(),
            earlier,
        })
    }

    fn restart(&mut self, host: &Host, scope: Option<InspectionScope>) {
        let folder = scope.as_ref().map(|scope| &*scope.folder);
        self.entries.retain(|entry| entry.placing.path.parent() == folder);
        if folder.is_some() && !self.cache.are_about(folder) {
            self.cache = LevelCache::default();
        }
        self.job = scope.clone().map(|scope| {
            let inspection = Inspection { host: host.clone(), scope, cache: self.cache.clone() };
            Job::spawn(host, |worker| inspection.run(worker))
        });
        (self.scope, self.is_stale) = (scope, false);
    }

    /// A save by renaming changes the folder's date, and one in place changes the file's.
    fn watched(&self) -> Vec<PathBuf> {
        let Some(InspectionScope { folder, .. }) = &self.scope else { return Vec::new() };
        let names = self.entries.iter().flat_map(|entry| {
            let tuning = entry.cover.as_ref().and_then(|cover| cover.tuning.as_ref());
            tuning
                .into_iter()
                .chain(entry.placing.next.iter().filter(|it| it.contains(['/', '\\'])))
        });
        let named = names.collect::<BTreeSet<_>>().into_iter();
        let named = named.map(|name| folder.join(name.replace('\\', "/")));
        let levels = self.entries.iter().map(|entry| entry.placing.path.clone());
        std::iter::once(folder.clone()).chain(levels).chain(named).collect()
    }

    /// Accepts changes to the tuning that have broken nothing.
    fn acquit(&mut self) -> Option<String> {
        let file = file_name(self.changes.file().filter(|_| self.tuning_before().is_some())?);
        let levels = counted(self.entries.iter().filter(|it| it.shares_tuning).count(), "level");
        self.changes.accept();
        Some(format!("Checked {levels} on `{file}`: the change broke nothing"))
    }
}
