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

/// The files that examples name, and that are no levels.
const SHARED: &[Example] = examples! {
    "The canyon's tuning" "canyon-tuning.ron",
};

/// The start of the names of the files that make up the one world.
const WORLD: &str = "canyon";

fn all_files() -> impl Iterator<Item = Example> + Clone {
    EXAMPLES.iter().chain(SHARED).copied()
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
        let files = all_files().filter(|it| it.is_of_world());
        let (mut folder, mut number) = (parent.join(WORLD), 1);
        let is_changed = |folder: &Path, it: Self| {
            let path = folder.join(it.file_name);
            host.storage.exists(&path) && !host.load(&path).is_ok_and(|copy| copy.text == it.text)
        };
        while files.clone().any(|it| is_changed(&folder, it)) {
            number += 1;
            folder = parent.join(format!("{WORLD}-{number}"));
        }
        for file in files.filter(|it| !host.storage.exists(&folder.join(it.file_name))) {
            host.storage.write_own(&folder.join(file.file_name), file.text.as_bytes())?;
        }
        Ok(folder.join(self.file_name))
    }
}

#[derive(Debug)]
struct BuiltIn;

impl ReadFiles for BuiltIn {
    fn read(&self, path: &Path, _: u64) -> io::Result<Option<Vec<u8>>> {
        let file = all_files().find(|it| Path::new(it.file_name) == path);
        Ok(Some(file.ok_or(io::ErrorKind::NotFound)?.text.into()))
    }

    fn sort_of(&self, path: &Path) -> Option<EntrySort> {
        all_files().any(|it| Path::new(it.file_name) == path).then_some(EntrySort::File)
    }
}
