//! The open file: opening, saving, and the questions that keep work from being lost.

mod export;
mod folder;
mod import;
mod linked;
mod open;
mod outside;
mod recovery;
mod save;
mod takes;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use folder::{FolderEntry, Health};
pub use import::{Import, Preview};
pub use open::new_level;
pub use recovery::Leftover;

use super::{Editor, Host, Request};
use crate::background::Watcher;
use crate::examples::Example;
use crate::files::file_name;
use crate::formats::{Format, RonSort};
use crate::level::text::Source;
use crate::store::Consent;

/// What a file is picked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    SaveAs,
    Import,
    LoadRules,
    SaveRules,
    Export(Format),
    Image,
    Tuning,
    ShareTuning,
}

/// What is to take the place of the open level.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    New,
    File(PathBuf),
    Example(Example),
    /// The first of the recovery copies on offer.
    Leftover,
    /// The map that the import dialog shows.
    Import,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// Answered by `Save`, `Discard` or `Cancel`.
    Unsaved(Target),
    /// The file changed outside while there was unsaved work, and cannot be loaded if `flaw` says
    /// why. Answered by `Discard`, which loads it, by `Save`, which overwrites it, or by `Cancel`.
    Conflict {
        flaw: Option<String>,
    },
    /// The file that was picked holds something of another sort. `Discard` gives that up.
    Replace {
        purpose: Purpose,
        path: PathBuf,
        holds: String,
    },
    /// The opened text cannot be edited to hold the level. `Discard` writes a fresh one.
    Retype {
        path: PathBuf,
        flaw: String,
    },
    Failure {
        title: &'static str,
        cause: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Save,
    Discard,
    Cancel,
}

pub struct Files {
    path: Option<PathBuf>,
    /// What a level with no file is called.
    name: String,
    /// What the file held when it was last read or written.
    on_disk: Option<Arc<Source>>,
    /// Whether the file has since been deleted or broken, so that the level lives only here.
    orphaned: bool,
    watcher: Option<Watcher>,
    question: Option<Question>,
    /// What the user was on the way to when a save came first.
    after_save: Option<Target>,
    recovery: recovery::Recovery,
    takes: takes::TakeShelf,
    folder: folder::Folder,
    import: Option<Import>,
    /// The map that the open level came from in this sitting.
    imported_from: Option<PathBuf>,
}

impl Files {
    pub fn new(host: &Host) -> Self {
        Self {
            path: None,
            name: open::UNTITLED.into(),
            on_disk: None,
            orphaned: false,
            watcher: None,
            question: None,
            after_save: None,
            recovery: recovery::Recovery::new(host),
            takes: takes::TakeShelf::new(host),
            folder: folder::Folder::default(),
            import: None,
            imported_from: None,
        }
    }
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a level",
            Self::SaveAs => "Save the level as",
            Self::Import => "Import a map",
            Self::LoadRules => "Load import rules",
            Self::SaveRules => "Save the import rules as",
            Self::Export(_) => "Export to",
            Self::Image => "Choose a reference image",
            Self::Tuning => "Choose a tuning file",
            Self::ShareTuning => "Save the tuning as",
        }
    }

    /// The title of the message if writing for it fails.
    fn failure(self) -> &'static str {
        match self {
            Self::SaveRules => "Cannot save the rules",
            Self::ShareTuning => "Cannot save the tuning file",
            Self::Export(_) => "Cannot export the level",
            _ => "Cannot save the level",
        }
    }

    pub fn writes(self) -> bool {
        matches!(self, Self::SaveAs | Self::Export(_) | Self::ShareTuning | Self::SaveRules)
    }

    /// The first is given to a name that has none.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Open => Format::READABLE.map(Format::extension).into(),
            Self::Import => Format::READABLE
                .into_iter()
                .filter(|it| *it != Format::Ron)
                .map(Format::extension)
                .collect(),
            Self::SaveAs | Self::Tuning | Self::ShareTuning | Self::LoadRules | Self::SaveRules => {
                vec!["ron"]
            }
            Self::Export(format) => vec![format.extension()],
            Self::Image => vec!["png", "jpg", "jpeg"],
        }
    }

    /// The file that a name stands for.
    pub fn complete(self, mut path: PathBuf) -> PathBuf {
        let known = self.extensions();
        let has_it = path
            .extension()
            .is_some_and(|it| known.iter().any(|known| it.eq_ignore_ascii_case(known)));
        if self.writes() && !has_it {
            path.add_extension(known[0]);
        }
        path
    }
}

impl Editor {
    pub fn path(&self) -> Option<&Path> {
        self.files.path.as_deref()
    }

    pub fn file_name(&self) -> String {
        self.path().map_or_else(|| self.files.name.clone(), file_name)
    }

    pub fn is_modified(&self) -> bool {
        self.document.is_modified() || self.files.orphaned
    }

    /// Where a file dialog starts, and the name that it suggests.
    pub fn suggestion(&self, purpose: Purpose) -> (PathBuf, String) {
        let map = self.import().map(|import| &import.path).or(self.files.imported_from.as_ref());
        let known = self.path().filter(|_| self.import().is_none()).or(map.map(PathBuf::as_path));
        let known = known.or(self.preferences.recent.first().map(PathBuf::as_path));
        let folder =
            known.and_then(Path::parent).filter(|folder| folder.is_dir()).map(Path::to_owned);
        let stem = Path::new(&self.file_name()).with_extension("").to_string_lossy().into_owned();
        let name = match purpose {
            Purpose::SaveAs => format!("{stem}.ron"),
            Purpose::Export(Format::Ron) => format!("{stem}.game.ron"),
            Purpose::Export(format) if format.is_picture() => {
                format!("{stem}.{}", format.extension())
            }
            // Never the name of the map that the level came from, which has art that an export lacks.
            Purpose::Export(format) => format!("{stem}.export.{}", format.extension()),
            Purpose::ShareTuning => "tuning.ron".into(),
            Purpose::SaveRules => "rules.ron".into(),
            _ => String::new(),
        };
        (folder.or(std::env::current_dir().ok()).unwrap_or_default(), name)
    }

    /// Takes the answer to a [`Request::PickFile`]. `None` stands for a cancelled dialog.
    pub fn file_picked(&mut self, purpose: Purpose, path: Option<PathBuf>) {
        let Some(path) = path.map(|path| absolute(&purpose.complete(path))) else {
            self.files.after_save = None;
            return;
        };
        self.use_file(purpose, path, Consent::Withheld);
    }

    fn use_file(&mut self, purpose: Purpose, path: PathBuf, consent: Consent) {
        match purpose {
            Purpose::Open | Purpose::Import => self.open(Target::File(path)),
            Purpose::LoadRules => self.load_rules(&path),
            Purpose::SaveRules => self.save_rules(&path, consent),
            Purpose::SaveAs => self.save_as(&path, consent),
            Purpose::Export(format) => self.export(format, &path, consent),
            Purpose::Image => self.use_image(&path),
            Purpose::Tuning => self.use_tuning(&path),
            Purpose::ShareTuning => self.share_tuning(&path, consent),
        }
    }

    /// A picture goes behind the level, a tuning file is used, and anything else is opened.
    pub fn file_dropped(&mut self, path: PathBuf) {
        let is_tuning = || Source::load(&path).is_ok_and(|it| RonSort::of(&it) == RonSort::Tuning);
        let purpose = match image::ImageFormat::from_path(&path) {
            Ok(_) => Purpose::Image,
            Err(_) if is_tuning() => Purpose::Tuning,
            Err(_) => Purpose::Open,
        };
        self.file_picked(purpose, Some(path));
    }

    pub(super) fn pick(&mut self, purpose: Purpose) {
        self.release_control();
        self.requests.push(Request::PickFile(purpose));
    }

    pub fn question(&self) -> Option<&Question> {
        self.files.question.as_ref()
    }

    pub fn answer(&mut self, answer: Answer) {
        match (self.files.question.take(), answer) {
            (Some(Question::Unsaved(target)), Answer::Save) => {
                self.files.after_save = Some(target);
                self.save();
            }
            (Some(Question::Unsaved(target)), Answer::Discard) => self.replace_with(target),
            (Some(Question::Conflict { .. }), Answer::Save) => self.overwrite(),
            (Some(Question::Conflict { .. }), Answer::Discard) => self.reload(),
            (Some(Question::Replace { purpose, path, .. }), Answer::Discard) => {
                self.use_file(purpose, path, Consent::Given);
            }
            (Some(Question::Retype { path, .. }), Answer::Discard) => self.save_plainly(&path),
            _ => self.files.after_save = None,
        }
    }

    fn fail(&mut self, title: &'static str, cause: impl ToString) {
        self.files.after_save = None;
        self.files.question = Some(Question::Failure { title, cause: cause.to_string() });
    }

    pub(super) fn tend_files(&mut self, patience: Duration) {
        self.files.import.iter_mut().for_each(|import| import.collect(patience));
        self.watch_files();
        self.keep_recovery_copy();
        self.shelve_takes();
        self.files.folder.collect(patience);
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
