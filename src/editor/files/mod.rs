//! The open file: opening, saving, and the questions that keep work from being lost.

mod art;
mod export;
mod folder;
mod images;
mod import;
mod naming;
mod open;
mod outside;
mod recovery;
mod save;
mod shared;
mod stamps;
mod takes;
mod traces;
mod tries;
mod tuning;
mod world;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use folder::{Folder, FolderEntry};
pub use import::{Import, ImportVerb, Preview};
pub use naming::objection_to_name;
pub use open::new_level;
pub use recovery::Leftover;
pub use stamps::{StampEntry, StampVerb, Stamps};
pub(super) use tries::holds_tries;

use crate::editor::document::Document;
use crate::editor::edit::Edit;
use crate::editor::ends::Ends;
use crate::editor::outbox::Request;
use crate::editor::preferences::Preferences;
use crate::editor::purpose::Purpose;
use crate::editor::tracing::{TraceSource, Tracing};
use crate::examples::Example;
use crate::formats::{Format, LevelLink, RonSort, Tries};
use crate::host::{FileWatch, Host, file_name};
use crate::level::Tuning;
use crate::level::art::SharedKit;
use crate::level::text::Source;
use crate::store::Consent;

/// What a level is called that has never had a file.
pub const UNTITLED: &str = "untitled.ron";

#[derive(Clone, Debug)]
pub enum FileVerb {
    /// Opens the file that the program was started with, or the last one, or the first example.
    Start(Option<PathBuf>),
    /// Asks first if there is unsaved work.
    Open(Target),
    /// The same for a link: a whole address, or what follows its `#`.
    OpenLink(String),
    Save,
    /// Gives the level's file that name.
    Rename(String),
    /// Makes a level of that name beside this one, for the selected goals to lead to.
    AddNextLevel(String),
    /// Asks the window for a file.
    Pick(Purpose),
    /// The answer to that. `None` stands for a cancelled dialog.
    Picked(Purpose, Option<PathBuf>),
    /// An image is asked about, a tuning or an art file is used, and anything else is opened.
    Dropped(PathBuf),
    /// The same for the first of them, and for every file of tries.
    DroppedSeveral(Vec<PathBuf>),
    /// Asks the window for another image for that sheet.
    Relink(String),
    /// Takes in what the art file holds, and stops using it.
    UnlinkArt,
    Reply(Reply),
    Import(ImportVerb),
    DiscardLeftover,
    /// The other levels in the folder are checked only while a view says that it shows them.
    ShowFolder(bool),
    /// Forgets which levels the changes to the tuning file have broken.
    AcceptTuning,
    Stamp(StampVerb),
    /// Follows the file if it has changed and there is no unsaved work, and asks if there is.
    LookAtFiles,
    /// The level that was saved in a browser has not reached the user's disk after all.
    TakeBackSave,
    /// Puts all that is unsaved into Cholla's own files, for a program that ends without asking.
    LeaveWorkBehind,
}

impl FileVerb {
    pub(super) fn ends(&self) -> Ends {
        match self {
            Self::TakeBackSave => Ends::Nothing,
            Self::DiscardLeftover | Self::ShowFolder(_) | Self::AcceptTuning => Ends::Nothing,
            Self::Save | Self::LookAtFiles => Ends::Dragging,
            _ => Ends::Driving,
        }
    }
}

/// What is to take the place of the open level.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    New,
    File(PathBuf),
    Example(Example),
    Link(Box<LevelLink>),
    /// The first of the recovery copies on offer.
    Leftover,
    /// The map that the import dialog shows.
    Import,
    Trace(TraceSource),
    /// A new level with the open trace's still objects, and a player that moves as its body does.
    LevelOfTrace,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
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
        consent: Option<Consent>,
    },
    /// `Discard` deletes it.
    DeleteStamp(PathBuf),
    /// What has just been done, to be read.
    Account {
        title: &'static str,
        text: String,
    },
    Failure {
        title: &'static str,
        cause: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Save,
    Discard,
    Cancel,
}

pub struct Files {
    home: Home,
    watch: FileWatch,
    /// The tuning that was last compared with its file.
    checked_tuning: Option<Tuning>,
    /// The same for the art file.
    checked_art: Option<SharedKit>,
    /// The sheet that an image is being picked for.
    relinking: Option<String>,
    prompt: Option<Prompt>,
    /// What the user was on the way to when a save came first.
    after_save: Option<Target>,
    /// That of the link that has just been opened.
    linked_playhead: Option<u64>,
    /// Whether the last file was picked for Save, rather than for Save as.
    is_first_save: bool,
    recovery: recovery::Recovery,
    takes: takes::StoredTakes,
    shared_writes: shared::SharedWrites,
    folder: Folder,
    stamps: Stamps,
    import: Option<Import>,
    trace_jobs: Vec<traces::TraceJob>,
    /// What is left of each file of tries that was opened.
    waiting_tries: Vec<Tries>,
    /// Where the page is that games are made from.
    runtime_folder: PathBuf,
}

/// Where the open level lives.
#[derive(Default)]
struct Home {
    path: Option<PathBuf>,
    /// What a level with no file is called.
    name: String,
    /// What the file held when it was last read or written.
    on_disk: Option<Arc<Source>>,
    /// Whether the file has since been deleted or broken, so that the level lives only here.
    is_orphaned: bool,
    /// The map or JSON file that the level was made from in this sitting, and then those it names.
    made_from: Vec<PathBuf>,
}

/// The files at work, with what they are handed for that.
pub(super) struct FilesMut<'a> {
    pub files: &'a mut Files,
    pub edit: Edit<'a>,
    pub tracing: &'a mut Option<Tracing>,
    pub preferences: &'a mut Preferences,
    pub host: &'a Host,
}

impl Files {
    pub(super) fn new(host: &Host) -> Self {
        Self {
            home: Home { name: UNTITLED.into(), ..Home::default() },
            watch: FileWatch::default(),
            checked_tuning: None,
            checked_art: None,
            relinking: None,
            prompt: None,
            after_save: None,
            is_first_save: false,
            linked_playhead: None,
            recovery: recovery::Recovery::new(host),
            takes: takes::StoredTakes::default(),
            shared_writes: shared::SharedWrites::default(),
            folder: Folder::default(),
            stamps: Stamps::default(),
            import: None,
            trace_jobs: Vec::new(),
            waiting_tries: Vec::new(),
            runtime_folder: PathBuf::new(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.home.path.as_deref()
    }

    /// The map that is being imported, or else the file that the level has or was made from.
    pub fn origin(&self) -> Option<&Path> {
        let import = self.import().map(|import| &import.path);
        import.or(self.home.path.as_ref()).or(self.home.made_from.first()).map(PathBuf::as_path)
    }

    /// Whether a file is being picked only because the level that is to be saved has none.
    pub fn is_first_save(&self) -> bool {
        self.is_first_save
    }

    pub fn file_name(&self) -> String {
        self.path().map_or_else(|| self.home.name.clone(), file_name)
    }

    pub(super) fn is_modified(&self, document: &Document) -> bool {
        document.is_modified() || self.home.is_orphaned
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref()
    }

    pub fn import(&self) -> Option<&Import> {
        self.import.as_ref()
    }

    /// Unsaved work from an earlier start, to be opened as [`Target::Leftover`] or discarded.
    pub fn leftover(&self) -> Option<&Leftover> {
        self.recovery.leftover()
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn stamps(&self) -> &Stamps {
        &self.stamps
    }

    pub(super) fn take_linked_playhead(&mut self) -> Option<u64> {
        self.linked_playhead.take()
    }

    /// Writes what the recovery copy lacks, here and now.
    pub(super) fn flush_recovery_copy(&mut self, host: &Host, document: &Document) {
        self.recovery.flush(host, &self.home, document);
    }

    /// Where a file dialog starts, and the name that it suggests.
    pub(super) fn suggestion(
        &self,
        host: &Host,
        preferences: &Preferences,
        purpose: Purpose,
    ) -> (PathBuf, String) {
        let known = self.origin().or(preferences.recent.first().map(PathBuf::as_path));
        let folder = known
            .and_then(Path::parent)
            .filter(|folder| host.storage.is_folder(folder))
            .map(Path::to_owned);
        let stem = Path::new(&self.file_name()).with_extension("").to_string_lossy().into_owned();
        let name = match purpose {
            Purpose::SaveAs => format!("{stem}.ron"),
            Purpose::Export(Format::Ron) => format!("{stem}.game.ron"),
            Purpose::Export(format) if format.is_picture() || format == Format::Html => {
                format!("{stem}.{}", format.extension())
            }
            // Never the name of the map that the level came from, which has art that an export lacks.
            Purpose::Export(format) => format!("{stem}.export.{}", format.extension()),
            Purpose::ShareTuning => "tuning.ron".into(),
            Purpose::ShareArt => "art.ron".into(),
            Purpose::SaveRules => "rules.ron".into(),
            Purpose::SaveTrace => "run.jsonl".into(),
            _ => String::new(),
        };
        (folder.unwrap_or_else(|| host.storage.absolute(Path::new("."))), name)
    }
}

impl FilesMut<'_> {
    pub fn apply(&mut self, verb: FileVerb) {
        match verb {
            FileVerb::Start(file) => self.start(file.as_deref()),
            FileVerb::Open(target) => self.open(target),
            FileVerb::OpenLink(text) => self.open_link(&text),
            FileVerb::Save => self.save(),
            FileVerb::Rename(name) => self.rename_level(&name),
            FileVerb::AddNextLevel(name) => self.add_next_level(&name),
            FileVerb::Pick(purpose) => self.pick(purpose),
            FileVerb::Picked(_, None) => self.files.after_save = None,
            FileVerb::Picked(purpose, Some(path)) => {
                let path = self.host.storage.absolute(&purpose.complete(path));
                self.use_file(purpose, path, Consent::Withheld);
            }
            // Nothing can be added to a recording.
            FileVerb::Dropped(path) if self.tracing.is_some() => self.open(Target::File(path)),
            FileVerb::Dropped(path) => {
                self.apply(FileVerb::Picked(self.purpose_of(&path), Some(path)))
            }
            FileVerb::DroppedSeveral(paths) => self.take_several(paths),
            FileVerb::Relink(sheet) => {
                self.files.relinking = Some(sheet);
                self.pick(Purpose::SheetImage);
            }
            FileVerb::UnlinkArt => self.unlink_art(),
            FileVerb::Reply(answer) => self.answer(answer),
            FileVerb::Import(verb) => self.apply_to_import(verb),
            FileVerb::DiscardLeftover => self.files.recovery.discard_leftover(self.host),
            FileVerb::ShowFolder(shown) => self.files.folder.show(shown),
            FileVerb::AcceptTuning => self.files.folder.accept_tuning(),
            FileVerb::Stamp(verb) => self.apply_to_stamps(verb),
            FileVerb::LookAtFiles => self.look_at_files(),
            FileVerb::TakeBackSave => self.edit.mark_unsaved(),
            FileVerb::LeaveWorkBehind => {
                self.store_takes();
                self.files.flush_recovery_copy(self.host, &self.edit);
            }
        }
    }

    /// Keeps up with the files. News of a change outside keeps while the user `is_busy`.
    pub fn refresh(&mut self, is_busy: bool, patience: Duration) {
        self.files.import.iter_mut().for_each(|import| import.collect(self.host, patience));
        self.collect_trace_jobs(patience);
        self.watch_files(is_busy || self.edit.in_gesture() || self.files.prompt.is_some());
        if let Some(cause) = self.files.recovery.keep(self.host, &self.files.home, &self.edit) {
            self.edit.outbox.warn(format!("There is no recovery copy: {cause}"));
        }
        self.store_takes();
        self.files.stamps.collect(patience);
        let Files { folder, home, .. } = &mut *self.files;
        if let Some(news) = folder.refresh(self.host, home.path.as_deref(), &self.edit, patience) {
            self.edit.outbox.say(news);
        }
    }

    fn use_file(&mut self, purpose: Purpose, path: PathBuf, consent: Consent) {
        match purpose {
            Purpose::Open | Purpose::Folder | Purpose::Kept | Purpose::Import => {
                self.open(Target::File(path))
            }
            Purpose::SaveTrace => self.save_trace(&path, consent),
            Purpose::Compare => self.compare_with(path),
            Purpose::LoadRules => self.load_rules(&path),
            Purpose::SaveRules => self.save_rules(&path, consent),
            Purpose::SaveAs => self.save_as(&path, consent),
            Purpose::Export(Format::Html) => self.export_game(&path, consent),
            Purpose::Export(format) => self.export(format, &path, consent),
            Purpose::Image => self.use_reference_image(&path),
            Purpose::Art => self.offer_image(&path),
            Purpose::SheetImage => self.relink_sheet(&path),
            Purpose::ArtFile => self.use_art(&path),
            Purpose::ShareArt => self.share_art(&path, consent),
            Purpose::Tuning => self.use_tuning(&path),
            Purpose::ShareTuning => self.share_tuning(&path, consent),
            Purpose::NextLevel => self.lead_to(&path),
            Purpose::Stamp => self.save_stamp(&path, consent),
        }
    }

    fn purpose_of(&self, dropped: &Path) -> Purpose {
        if image::ImageFormat::from_path(dropped).is_ok() {
            return Purpose::Art;
        }
        let ron = self.host.load(dropped).ok().filter(|it| Format::of(it) == Format::Ron);
        match ron.as_ref().map(RonSort::of) {
            Some(RonSort::Art) => Purpose::ArtFile,
            Some(RonSort::Tuning) => Purpose::Tuning,
            _ => Purpose::Open,
        }
    }

    fn pick(&mut self, purpose: Purpose) {
        if matches!(purpose, Purpose::Export(format) if !format.is_picture())
            && self.edit.settings().tuning_flaw().is_some()
        {
            let cause = "Without its tuning file the level would run wrongly. Use the red card to locate the file, or to stop using it.";
            return self.fail(purpose.failure(), cause);
        }
        self.files.is_first_save = false;
        self.edit.outbox.request(Request::PickFile(purpose));
    }

    fn answer(&mut self, answer: Reply) {
        match (self.files.prompt.take(), answer) {
            (Some(Prompt::Unsaved(target)), Reply::Save) => {
                self.files.after_save = Some(target);
                self.save();
            }
            (Some(Prompt::Unsaved(target)), Reply::Discard) => self.replace_with(target),
            (Some(Prompt::Conflict { .. }), Reply::Save) => self.overwrite(),
            (Some(Prompt::Conflict { .. }), Reply::Discard) => self.reload(),
            (Some(Prompt::Replace { purpose, path, .. }), Reply::Discard) => {
                self.use_file(purpose, path, Consent::Given);
            }
            (Some(Prompt::Retype { path, consent, .. }), Reply::Discard) => {
                self.save_plainly(&path, consent)
            }
            (Some(Prompt::DeleteStamp(path)), Reply::Discard) => self.delete_stamp(&path),
            _ => self.files.after_save = None,
        }
    }

    fn fail(&mut self, title: &'static str, cause: impl ToString) {
        self.files.after_save = None;
        self.files.prompt = Some(Prompt::Failure { title, cause: cause.to_string() });
    }
}
