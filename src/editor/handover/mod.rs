//! Files that are handed to the editor in a browser: where they go, and what is done with them.

mod sorting;

use std::path::{Path, PathBuf};

pub use sorting::HandedFile;
use sorting::{HandedSort, foremost};

use super::Editor;
use super::files::{FileVerb, ImportVerb, holds_tries};
use super::purpose::Purpose;
use super::verbs::Verb;
use crate::host::{Satchel, Storage, file_name};
use crate::reading::ReadFiles;
use crate::store;

/// An editor, with the satchel that is its storage.
pub struct Handover<'a> {
    pub editor: &'a Editor,
    pub satchel: &'a Satchel,
}

/// Gives the name of the one folder that all the files are in, and takes it off theirs.
fn unwrap_folder(files: &mut [HandedFile]) -> Option<String> {
    let folder = PathBuf::from(files.first()?.name.parent()?.iter().next()?);
    let inner = files.iter().map(|file| file.name.strip_prefix(&folder).ok().map(Path::to_owned));
    let names: Vec<_> = inner.collect::<Option<_>>()?;
    files.iter_mut().zip(names).for_each(|(file, name)| file.name = name);
    Some(file_name(&folder))
}

fn stem(path: &Path) -> String {
    file_name(&path.with_extension(""))
}

impl Handover<'_> {
    /// The files that the level, or the map that is being imported, names.
    pub fn named(&self) -> Vec<PathBuf> {
        if let Some(import) = self.editor.files().import() {
            return self.satchel.named_by(&import.path);
        }
        let content = self.editor.document().content();
        let next = content.world.objects().map(|object| &object.logic_or_default().next);
        let mut named = content.linked_files();
        named.extend(next.filter_map(|name| content.next_file(name)));
        named.iter_mut().for_each(|path| *path = self.satchel.absolute(path));
        named.sort();
        named.dedup();
        named
    }

    /// Those of them that have not been handed over.
    pub fn missing(&self) -> Vec<PathBuf> {
        self.named().into_iter().filter(|path| !self.satchel.exists(path)).collect()
    }

    /// Where the open level's files are, and so where new ones go.
    pub fn folder(&self) -> PathBuf {
        let linked = self.editor.document().content().linked_files();
        let known = self.editor.files().origin().or(linked.first().map(PathBuf::as_path));
        known.and_then(Path::parent).filter(|it| it.has_root()).map_or_else(
            || self.bundle_for(&stem(self.editor.files().file_name().as_ref()), None),
            Path::to_owned,
        )
    }

    /// Stores the files, asks for what they were picked for, and gives the path of each. With no
    /// `purpose` they were dropped.
    pub fn take(&self, mut files: Vec<HandedFile>, purpose: Option<Purpose>) -> Vec<PathBuf> {
        let folder_name = unwrap_folder(&mut files);
        let Some((first, sort)) = foremost(&files, purpose.unwrap_or(Purpose::Open)) else {
            return Vec::new();
        };
        let (named, missing) = (self.named(), self.missing());
        let may_open = purpose.is_none_or(Purpose::opens);
        let is_awaited = place_among(&missing, &files[first]).is_some();
        let is_companion = !may_open || !sort.opens() || is_awaited;
        let paths: Vec<_> = if is_companion {
            let folder = self.folder();
            let place = |it| place_among(&named, it).unwrap_or_else(|| folder.join(&it.name));
            files.iter().map(place).collect()
        } else {
            let name = folder_name.unwrap_or_else(|| stem(&files[first].name));
            let folder = match sort == HandedSort::Map && self.comes_from(&files[first]) {
                true => self.folder(),
                false => self.bundle_for(&name, Some((&files, first))),
            };
            files.iter().map(|file| folder.join(&file.name)).collect()
        };

        let is_new_version =
            named.contains(&paths[first]) && !self.holds(&paths[first], &files[first]);
        files.iter().zip(&paths).for_each(|(file, path)| self.put(file, path));
        let is_open = self.editor.files().origin() == Some(&paths[first]);
        let fills_a_gap = missing.iter().any(|path| self.satchel.exists(path));
        let only_supplies = match is_companion {
            true => {
                may_open && (fills_a_gap || is_new_version) && !(sort.opens() && purpose.is_some())
            }
            false => is_open && fills_a_gap,
        };
        match purpose {
            _ if only_supplies => self.follow(&paths),
            Some(purpose) if !may_open => {
                self.editor.ask(FileVerb::Picked(purpose, Some(paths[first].clone())));
            }
            _ => {
                // The others are for the first to name.
                let is_of_tries = |path: &&PathBuf| holds_tries(self.editor.host(), path);
                let mut in_order = vec![paths[first].clone()];
                in_order.extend(
                    paths.iter().filter(|it| **it != paths[first]).filter(is_of_tries).cloned(),
                );
                self.editor.ask(FileVerb::DroppedSeveral(in_order));
            }
        }
        paths.iter().filter_map(|path| self.satchel.real_path(path)).collect()
    }

    /// Has the editor look again at the files that it names.
    fn follow(&self, added: &[PathBuf]) {
        self.editor.ask(match self.editor.files().import() {
            Some(import) => FileVerb::Import(ImportVerb::Start(import.path.clone())),
            None => FileVerb::LookAtFiles,
        });
        self.editor.ask(Verb::Say(match added {
            [only] => format!("Added {}", file_name(only)),
            _ => format!("Added {} files", added.len()),
        }));
    }

    /// Whether the map seems to be the open level's, so that it belongs with that one's files.
    fn comes_from(&self, map: &HandedFile) -> bool {
        self.editor.files().origin().is_some_and(|origin| {
            stem(origin) == stem(&map.name) || self.satchel.is_file(&self.folder().join(&map.name))
        })
    }

    /// The bundle of that name that `handed` files have come to before, with the place of the
    /// foremost, if none of them has changed since or is a mere copy. Or else an empty one.
    fn bundle_for(&self, name: &str, handed: Option<(&[HandedFile], usize)>) -> PathBuf {
        let is_theirs = |bundle: &Path, (files, first): (&[HandedFile], usize)| {
            let agrees = |file: &HandedFile| {
                let path = bundle.join(&file.name);
                let is_same = || self.holds(&path, file) && !file.namesakes.contains(&path);
                !self.satchel.exists(&path) || is_same()
            };
            self.satchel.exists(&bundle.join(&files[first].name)) && files.iter().all(agrees)
        };
        let (mut bundle, mut number) = (Path::new("/").join(name), 1);
        while self.editor.host().data_folder.as_ref() == Some(&bundle)
            || (self.satchel.exists(&bundle) && !handed.is_some_and(|it| is_theirs(&bundle, it)))
        {
            number += 1;
            bundle = format!("/{name}-{number}").into();
        }
        bundle
    }

    fn holds(&self, path: &Path, file: &HandedFile) -> bool {
        let held = self.satchel.read(path, file.bytes.len() as u64).ok().flatten();
        held.is_some_and(|bytes| bytes == file.bytes)
    }

    /// A satchel's writes cannot fail.
    fn put(&self, file: &HandedFile, path: &Path) {
        // What is replaced may have edits that were never downloaded.
        if file.has_extension(&["ron"]) && !self.holds(path, file) {
            let _ = store::put_aside(self.editor.host(), path);
        }
        let _ = self.satchel.write_own(path, &file.bytes);
    }
}

/// Which of those paths stands for the file, by its name.
fn place_among(paths: &[PathBuf], file: &HandedFile) -> Option<PathBuf> {
    let name = file.name.file_name()?;
    let is_namesake =
        |it: &&PathBuf| it.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
    paths.iter().filter(is_namesake).min_by_key(|it| !it.ends_with(&file.name)).cloned()
}
