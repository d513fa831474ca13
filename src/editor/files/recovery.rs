//! A copy of unsaved work that outlives a crash.
//!
//! Each editor writes `NAME.ron`, plain RON, and holds a lock on `NAME.origin`, which says what the
//! copy is of. A copy whose lock is free was left by an editor that is gone.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use crate::background::Waker;
use crate::editor::document::Content;
use crate::editor::{Editor, Host};
use crate::files::file_name;
use crate::files::write_atomically;
use crate::level::LevelError;
use crate::level::text::Source;

/// Edits that come within this time of one another share a write.
const PAUSE: Duration = Duration::from_millis(250);

/// `None` says that there is no unsaved work.
type Update = Option<Work>;

struct Work {
    content: Content,
    /// Its file, or its bare name.
    origin: PathBuf,
    on_disk: Option<Arc<Source>>,
}

/// Tells whether a file is still the one that the work was based on.
fn fingerprint(file: Option<&Source>) -> String {
    file.map(|file| crate::files::fingerprint(file.text.as_bytes()).to_string()).unwrap_or_default()
}

/// Opens the note on a copy. Windows can neither lock nor truncate a file that is only appended to.
fn open_note(copy: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false).open(copy.with_extension("origin"))
}

/// Unsaved work that an earlier start left behind.
pub struct Leftover {
    copy: PathBuf,
    /// The level's file, or a bare name if it had none.
    origin: PathBuf,
    based_on: String,
    pub written: SystemTime,
    /// Keeps another editor from offering it too.
    lock: File,
}

impl Leftover {
    pub fn name(&self) -> String {
        file_name(&self.origin)
    }

    fn at(copy: PathBuf) -> Option<Self> {
        let mut lock = open_note(&copy).ok()?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return None;
        }
        let note = io::read_to_string(&mut lock).unwrap_or_default();
        let (based_on, origin) = note.split_once('\n').unwrap_or(("", super::open::UNTITLED));
        let (based_on, origin) = (based_on.into(), origin.into());
        Some(Self { written: copy.metadata().ok()?.modified().ok()?, copy, origin, based_on, lock })
    }

    fn remove(self) {
        drop(self.lock);
        remove_copy(&self.copy);
    }
}

/// What cannot be removed is only offered once more.
fn remove_copy(copy: &Path) {
    let _ = [copy, &copy.with_extension("origin")].map(fs::remove_file);
}

#[derive(Default)]
pub struct Recovery {
    copy: PathBuf,
    writer: Option<(Sender<Update>, JoinHandle<()>)>,
    failures: Option<Receiver<String>>,
    /// The document's revision, and whether it was modified, at the last update.
    sent: Option<(u64, bool)>,
    /// The newest first.
    leftovers: Vec<Leftover>,
}

impl Recovery {
    pub fn new(host: &Host) -> Self {
        let Some(folder) = host.data_folder.as_ref().map(|data| data.join("recovery")) else {
            return Self::default();
        };
        let files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let copies = files.filter(|path| path.extension().is_some_and(|it| it == "ron"));
        let mut leftovers: Vec<_> = copies.filter_map(Leftover::at).collect();
        leftovers.sort_by_key(|leftover| std::cmp::Reverse(leftover.written));

        let copy =
            folder.join(format!("{}-{:08x}.ron", std::process::id(), crate::chance::fresh_seed()));
        let ((updates, inbox), (outbox, failures)) = (mpsc::channel(), mpsc::channel());
        let waker = host.waker.clone();
        let target = copy.clone();
        let thread = thread::spawn(move || keep_writing(&target, &inbox, &outbox, &waker));
        Self {
            copy,
            writer: Some((updates, thread)),
            failures: Some(failures),
            sent: None,
            leftovers,
        }
    }

    pub fn forget_state(&mut self) {
        self.sent = None;
    }

    fn send(&self, update: Update) {
        // The thread ends only when the sender is dropped.
        let _ = self.writer.as_ref().map(|(updates, _)| updates.send(update));
    }

    /// Removes the copy, since the user has saved the work or let it go.
    pub fn close(&mut self) {
        self.send(None);
        self.finish();
    }

    fn finish(&mut self) {
        if let Some((updates, thread)) = self.writer.take() {
            drop(updates);
            let _ = thread.join();
        }
    }
}

/// After a panic too, the last edits reach the copy.
impl Drop for Recovery {
    fn drop(&mut self) {
        self.finish();
    }
}

fn keep_writing(copy: &Path, updates: &Receiver<Update>, failures: &Sender<String>, waker: &Waker) {
    let (mut lock, mut next) = (None, None);
    while let Some(first) = next.take().or_else(|| updates.recv().ok()) {
        match updates.try_iter().last().unwrap_or(first) {
            Some(work) => {
                if let Err(error) = write_copy(copy, work, &mut lock) {
                    let _ = failures.send(error.to_string());
                    waker();
                }
                let started = std::time::Instant::now();
                while let Ok(update) = updates.recv_timeout(PAUSE.saturating_sub(started.elapsed()))
                {
                    next = Some(update);
                }
            }
            None => {
                lock = None;
                remove_copy(copy);
            }
        }
    }
}

fn write_copy(copy: &Path, work: Work, lock: &mut Option<File>) -> io::Result<()> {
    let Work { content, origin, on_disk } = work;
    let source =
        if origin.is_absolute() { content.moved_to(&origin).source() } else { content.source() };
    // While it is held, an edit has to copy the level.
    drop(content);
    copy.parent().map(fs::create_dir_all).transpose()?;
    let mut file = match lock.take() {
        Some(file) => file,
        // Not every file system has locks. Without one, a second editor merely offers this copy too.
        None => open_note(copy).inspect(|file| drop(file.try_lock()))?,
    };
    file.set_len(0)?;
    file.rewind()?;
    file.write_all(
        format!("{}\n{}", fingerprint(on_disk.as_deref()), origin.display()).as_bytes(),
    )?;
    *lock = Some(file);
    write_atomically(copy, &source.encoding.encode(&source.text)).map_err(io::Error::other)
}

impl Editor {
    pub(super) fn keep_recovery_copy(&mut self) {
        let state = Some((self.document.revision(), self.is_modified()));
        if !self.document.in_gesture() && self.files.recovery.sent != state {
            self.files.recovery.sent = state;
            let origin = self.origin();
            let (content, on_disk) = (self.document.content().clone(), self.files.on_disk.clone());
            self.files.recovery.send(self.is_modified().then_some(Work {
                content,
                origin,
                on_disk,
            }));
        }
        if let Some(cause) =
            self.files.recovery.failures.as_ref().and_then(|it| it.try_iter().last())
        {
            self.warn(format!("There is no recovery copy: {cause}"));
        }
    }

    /// Puts all that is unsaved into Cholla's own files, for a program that ends without asking.
    pub fn leave_work_behind(&mut self) {
        self.release_control();
        self.interrupt();
        self.shelve_takes();
        self.keep_recovery_copy();
        self.files.recovery.finish();
    }

    /// Unsaved work from an earlier start, to be opened as [`super::Target::Leftover`] or discarded.
    pub fn leftover(&self) -> Option<&Leftover> {
        self.files.recovery.leftovers.first()
    }

    pub fn discard_leftover(&mut self) {
        if self.leftover().is_some() {
            self.files.recovery.leftovers.remove(0).remove();
        }
    }

    /// The work comes back as one undo step on top of what its file holds now.
    pub(super) fn recover(&mut self) -> Result<(), LevelError> {
        let Some(Leftover { copy, origin, based_on, .. }) = self.leftover() else { return Ok(()) };
        let (copy, origin, based_on) = (copy.clone(), origin.clone(), based_on.clone());
        let source = Source { path: Some(origin.clone()), ..Source::load(&copy)? };
        let stays = |error| format!("the copy stays here until this is mended: {error}");
        let content = Content::read(source)
            .map_err(|error| LevelError::new(Some(&copy), None, stays(error)))?;
        if origin.is_absolute() && self.open_file(&origin).is_ok() {
            self.replace_content("Recover", content);
            if fingerprint(self.files.on_disk.as_deref()) != based_on {
                self.files.on_disk = None;
                self.look_at_files();
            }
        } else {
            match origin.is_absolute() {
                true => self.adopt_filed(content, &origin, None),
                false => {
                    self.adopt_unfiled(content, &file_name(&origin));
                    self.unshelve_takes();
                }
            }
            self.document.mark_unsaved();
        }
        // The old copy becomes this editor's own, so that there is never a moment without one.
        if fs::rename(&copy, &self.files.recovery.copy).is_ok() {
            self.discard_leftover();
        }
        self.keep_recovery_copy();
        self.say("Recovered the unsaved work. It is not saved yet");
        Ok(())
    }
}
