//! Gathering a game's levels and images. Each gets a new name, so no path of the user's goes along.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::PageContents;
use crate::formats::readers::import_by_default;
use crate::host::{Host, file_name};
use crate::images::read_image;
use crate::level::art::SharedKit;
use crate::level::field::{Field, Value};
use crate::level::{EditorData, Level};
use crate::limits::{FILE_MIB, IMAGE_PIXELS};

/// The level that a game starts in. It need not be what its file holds.
pub struct Opener<'a> {
    pub level: Level,
    /// Where its links start from. A link back to this file leads to this level.
    pub file: &'a Path,
    /// What its file is called in the page.
    pub name: &'a str,
}

pub struct Packing<'a> {
    host: &'a Host,
    pub contents: PageContents,
    pub inputs: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// By real path, what each level is called in the page. One that cannot be read has no name.
    levels: HashMap<PathBuf, String>,
    images: HashMap<PathBuf, String>,
    taken: HashSet<String>,
    /// Levels whose links are yet to be followed, each with its file and its name.
    waiting: VecDeque<(Level, PathBuf, String)>,
}

pub fn pack<'a>(host: &'a Host, opener: Opener<'_>) -> Result<Packing<'a>, String> {
    crate::formats::require_tuning(&opener.level)?;
    let mut packing = Packing {
        host,
        contents: PageContents::default(),
        inputs: Vec::new(),
        warnings: Vec::new(),
        levels: HashMap::new(),
        images: HashMap::new(),
        taken: HashSet::new(),
        waiting: VecDeque::new(),
    };
    packing.contents.first = packing.admit(opener.level, opener.file, opener.name);
    while let Some((mut level, file, name)) = packing.waiting.pop_front() {
        packing.strip(&mut level, &file);
        packing.follow_links(&mut level, &file);
        packing.contents.add_level(name, level.to_ron());
    }
    Ok(packing)
}

impl Packing<'_> {
    fn real(&self, file: &Path) -> PathBuf {
        self.host.storage.real_path(file).unwrap_or_else(|| self.host.storage.absolute(file))
    }

    fn free_name(&mut self, wanted: &str) -> String {
        // In a link, a backslash is a slash.
        let wanted = wanted.replace('\\', "_");
        let numbered = (2..).map(|number| format!("{number}-{wanted}"));
        let mut names = std::iter::once(wanted.clone()).chain(numbered);
        names.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
    }

    fn admit(&mut self, level: Level, file: &Path, wanted_name: &str) -> String {
        let name = self.free_name(wanted_name);
        self.levels.insert(self.real(file), name.clone());
        self.waiting.push_back((level, file.to_owned(), name.clone()));
        name
    }

    /// Takes in the tuning and the art file, and leaves out what a game does not need.
    fn strip(&mut self, level: &mut Level, file: &Path) {
        let settings = &mut level.settings;
        let tuning = settings.tuning.take().map(|tuning| tuning.file);
        let art = settings.art.shared.as_ref().map(|shared| shared.file.clone());
        let linked = tuning.into_iter().chain(art);
        self.inputs.extend(linked.map(|name| self.host.storage.linked_file(file, &name)));
        settings.editor = EditorData::default();
        settings.art_mut().absorb_shared();
        if let Some(SharedKit { file: art, flaw, .. }) = settings.art_mut().shared.take() {
            let (level, flaw) = (file_name(file), flaw.unwrap_or_default());
            self.warnings.push(format!("`{level}` goes without its art file `{art}`: {flaw}"));
        }
        level.replays.clear();
    }

    fn follow_links(&mut self, level: &mut Level, file: &Path) {
        for image in level.settings.art_mut().paths_mut() {
            *image = self.image(file, image);
        }
        for goal in level.objects.iter_mut().filter(|it| !it.logic_or_default().next.is_empty()) {
            let next = self.next_level(file, &goal.logic_or_default().next);
            Field::Next.set(goal, Value::Text(next));
        }
    }

    /// The name in the page of the level that the one at `from` calls `link`, or nothing.
    fn next_level(&mut self, from: &Path, link: &str) -> String {
        let file = self.host.storage.linked_file(from, link);
        if let Some(known) = self.levels.get(&self.real(&file)) {
            return known.clone();
        }
        self.inputs.push(file.clone());
        // A pipe may never end.
        let read = self.host.storage.is_file(&file).then(|| {
            self.host
                .load(&file)
                .and_then(|it| import_by_default(&it, true))
                .map_err(|it| it.to_string())
        });
        match read.unwrap_or_else(|| Err("there is no such file".into())) {
            Ok(imported) => {
                self.inputs.extend(imported.linked_files);
                self.admit(imported.level, &file, &file_name(&file))
            }
            Err(cause) => {
                let from = file_name(from);
                self.warnings.push(format!(
                    "the game ends with `{from}`, since its next level `{link}` cannot be read: {cause}"
                ));
                self.levels.insert(self.real(&file), String::new());
                String::new()
            }
        }
    }

    /// Likewise for an image. A file that is no image stays out, whatever a level says of it.
    fn image(&mut self, from: &Path, link: &str) -> String {
        let storage = &*self.host.storage;
        let file = storage.linked_file(from, link);
        if let Some(known) = self.images.get(&self.real(&file)) {
            return known.clone();
        }
        let read = read_image(storage, &file, IMAGE_PIXELS)
            .map_err(|flaw| flaw.to_string())
            .and_then(|_| storage.read(&file, FILE_MIB << 20).map_err(|it| it.to_string()));
        let name = self.free_name(&format!("image-{}", self.images.len() + 1));
        match read {
            Ok(bytes) => self.contents.add_image(name.clone(), &bytes.unwrap_or_default()),
            Err(flaw) => {
                self.warnings.push(format!("`{}` cannot show `{link}`: {flaw}", file_name(from)))
            }
        }
        self.images.insert(self.real(&file), name.clone());
        self.inputs.push(file);
        name
    }
}
