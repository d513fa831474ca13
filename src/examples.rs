//! The levels that are built into the program.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::host::{Host, WriteError};
use crate::level::text::Source;
use crate::reading::{EntrySort, ReadFiles};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    pub title: &'static str,
    pub file_name: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($($title:literal $file_name:literal,)*) => {
        &[$(Example { title: $title, file_name: $file_name, text: include_str!(concat!("../levels/", $file_name)) }),*]
    };
}

/// The first is what a newcomer sees.
pub const EXAMPLES: &[Example] = examples! {
    "First steps" "first-steps.ron",
    "Overlap lab" "overlap-lab.ron",
    "Push duel" "push-duel.ron",
    "Cactus run" "cactus-run.ron",
    "Tilt jump" "tilt-jump.ron",
    "Dune run" "dune-run.ron",
    "Canyon 1: Slime Creek" "canyon-1.ron",
    "Canyon 2: The Old Mine" "canyon-2.ron",
    "Canyon 3: Sunset Ridge" "canyon-3.ron",
};

/// A file's name, and its contents.
type BuiltInFile = (&'static str, &'static [u8]);

/// The files that the world's levels name, and that are no levels.
const SHARED: &[BuiltInFile] = &[
    ("canyon-tuning.ron", include_bytes!("../levels/canyon-tuning.ron")),
    ("canyon-art.ron", include_bytes!("../levels/canyon-art.ron")),
    ("art/canyon.png", include_bytes!("../levels/art/canyon.png")),
];

/// The start of the names of the files that make up the one world.
const WORLD: &str = "canyon";

/// The files of the examples that are `wanted`, and those that levels share.
fn files(wanted: fn(&Example) -> bool) -> impl Iterator<Item = BuiltInFile> + Clone {
    let levels = EXAMPLES.iter().copied().filter(wanted);
    levels.map(|it| (it.file_name, it.text.as_bytes())).chain(SHARED.iter().copied())
}

fn contents(path: &Path) -> Option<&'static [u8]> {
    files(|_| true).find(|(name, _)| Path::new(name) == path).map(|(_, contents)| contents)
}

impl Example {
    /// The example that a name such as `cactus-run` or `cactus-run.ron` stands for.
    pub fn named(name: &str) -> Option<Self> {
        let stem = |name: &'static str| name.trim_end_matches(".ron");
        EXAMPLES.iter().copied().find(|it| stem(it.file_name) == name.trim_end_matches(".ron"))
    }

    /// It finds the files that it names among the other built-in ones.
    pub fn source(self) -> Source {
        let path = Some(self.file_name.into());
        Source { path, files: Arc::new(BuiltIn), ..Source::from_text(self.text) }
    }

    /// Whether it is linked to other files, and so can be edited only as a file among them.
    pub fn is_of_world(self) -> bool {
        self.file_name.starts_with(WORLD)
    }

    /// Its file in an unchanged copy of its world under `parent`, which is made if there is none. A
    /// copy that has been edited is left as it is.
    pub fn copy_under(self, host: &Host, parent: &Path) -> Result<PathBuf, WriteError> {
        let files = files(|it| it.is_of_world());
        let (mut folder, mut number) = (parent.join(WORLD), 1);
        let is_changed = |folder: &Path, (name, contents): BuiltInFile| {
            let path = folder.join(name);
            let copy = || host.storage.read(&path, contents.len() as u64).ok().flatten();
            host.storage.exists(&path) && copy().as_deref() != Some(contents)
        };
        while files.clone().any(|it| is_changed(&folder, it)) {
            number += 1;
            folder = parent.join(format!("{WORLD}-{number}"));
        }
        for (name, contents) in files.filter(|(name, _)| !host.storage.exists(&folder.join(name))) {
            host.storage.write_own(&folder.join(name), contents)?;
        }
        Ok(folder.join(self.file_name))
    }
}

#[derive(Debug)]
struct BuiltIn;

impl ReadFiles for BuiltIn {
    fn read(&self, path: &Path, _: u64) -> io::Result<Option<Vec<u8>>> {
        Ok(Some(contents(path).ok_or(io::ErrorKind::NotFound)?.into()))
    }

    fn sort_of(&self, path: &Path) -> Option<EntrySort> {
        contents(path).map(|_| EntrySort::File)
    }
}
