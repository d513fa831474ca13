//! The files that a level names, and what it calls them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Content;
use crate::host::Storage;
use crate::level::Settings;
use crate::level::field::{Field, Value};
use crate::reading::SharedFiles;
use crate::sim::ObjectChanges;
use crate::store::linked_files;

impl Content {
    /// The file that a link in the settings stands for. Links always start from where the level
    /// was opened, so that undo cannot bring back one that a Save As has made wrong.
    pub fn resolve(&self, name: &str) -> PathBuf {
        self.as_opened().linked_file(name)
    }

    /// The files among which [`Self::resolve`] looks, and the one that it starts from.
    pub fn link_origin(&self) -> (&SharedFiles, Option<&Path>) {
        (&self.as_opened().files, self.as_opened().path.as_deref())
    }

    pub fn link_to(&self, storage: &dyn Storage, file: &Path) -> String {
        storage.link(self.as_opened().path.as_deref(), file)
    }

    /// The file that the goals' `next` links start from, which is as fixed as that of other links.
    /// A level that has never had a file has none.
    pub fn link_base(&self) -> Option<&Path> {
        self.as_opened().path.as_ref().or(self.first_home().get()).map(PathBuf::as_path)
    }

    /// Gives the level a [`Self::link_base`], unless it has one.
    pub fn settle_at(&self, file: &Path) {
        self.first_home().get_or_init(|| file.to_owned());
    }

    /// The file that a goal's `next` stands for, if that can be told.
    pub fn next_file(&self, name: &str) -> Option<PathBuf> {
        match self.link_base() {
            _ if name.is_empty() => None,
            Some(base) => Some(self.as_opened().files.linked_file(base, name)),
            None => Path::new(name).has_root().then(|| name.into()),
        }
    }

    pub fn tuning_path(&self) -> Option<PathBuf> {
        self.world.settings().tuning.as_ref().map(|tuning| self.resolve(&tuning.file))
    }

    pub fn art_path(&self) -> Option<PathBuf> {
        self.world.settings().art.shared.as_ref().map(|shared| self.resolve(&shared.file))
    }

    /// The files that the level names.
    pub fn linked_files(&self) -> Vec<PathBuf> {
        linked_files(self.as_opened(), self.world.settings())
    }

    /// The level for a file at `path`, with links that are good from there.
    pub fn moved_to(&self, storage: &dyn Storage, path: &Path) -> Self {
        let (mut moved, mut settings) = (self.clone(), self.world.settings().clone());
        let folder = |file: &Path| storage.behind_links(file).with_file_name("");
        if self.as_opened().path.as_deref().map(folder) != Some(folder(path)) {
            let Settings { tuning, editor, art, .. } = &mut settings;
            let names = tuning
                .iter_mut()
                .map(|it| &mut it.file)
                .chain(editor.image.iter_mut().map(|it| &mut it.file))
                .chain(Arc::make_mut(art).paths_mut());
            names.for_each(|name| *name = storage.link(Some(path), &self.resolve(name)));
        }
        moved.world.set_settings(settings);
        let relinked =
            self.goals_relinked(storage, path, self.link_base().map(folder) != Some(folder(path)));
        if !relinked.is_empty() {
            moved.world.edit(relinked);
        }
        moved
    }

    /// The goals whose `next` reads otherwise from a file at `path`.
    fn goals_relinked(&self, storage: &dyn Storage, path: &Path, has_moved: bool) -> ObjectChanges {
        // A link that was made before the level had a file is a path from the top.
        let was_homeless = self.as_opened().path.is_none();
        let relinked = self.world.entries().filter_map(|(key, goal)| {
            let name = &goal.logic_or_default().next;
            let is_outdated = has_moved || (was_homeless && Path::new(name).has_root());
            let file = is_outdated.then(|| self.next_file(name))??;
            let mut goal = goal.clone();
            Field::Next.set(&mut goal, Value::Text(storage.link(Some(path), &file)));
            Some((key, Some(goal)))
        });
        relinked.collect()
    }
}
