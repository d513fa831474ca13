//! A copy of unsaved work that outlives a crash.
//!
//! Each editor writes `NAME.ron`, plain RON, and claims `NAME.origin`, which says what the copy is
//! of. A copy whose note is free was left by an editor that is gone.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{FilesMut, Home};
use crate::editor::document::{Content, Document};
use crate::host::{Claim, Host, Job, file_name};
use crate::level::LevelError;
use crate::level::text::Source;

/// Edits that come within this time of one another share a write.
const PAUSE: Duration = Duration::from_millis(250);

/// Tells whether a file is still the one that the work was based on.
fn fingerprint(file: Option<&Source>) -> String {
    file.map(|file| crate::host::fingerprint(file.text.as_bytes()).to_string()).unwrap_or_default()
}

fn note_of(copy: &Path) -> PathBuf {
    copy.with_extension("origin")
}

/// What cannot be removed is only offered once more.
fn remove_copy(host: &Host, copy: &Path) {
    let _ = [copy, &note_of(copy)].map(|file| host.storage.remove(file));
}

/// Unsaved work that an earlier start left behind.
pub struct Leftover {
    copy: PathBuf,
    /// The level's file, or a bare name if it had none.
    origin: PathBuf,
    based_on: String,
    /// The time since 1970.
    pub written: Duration,
    /// Keeps another editor from offering it too.
    claim: Box<dyn Claim>,
}

impl Leftover {
    pub fn name(&self) -> String {
        file_name(&self.origin)
    }

    fn at(host: &Host, copy: PathBuf) -> Option<Self> {
        let mut claim = host.storage.claim(&note_of(&copy)).ok()??;
        let note = claim.text().unwrap_or_default();
        let (based_on, origin) = note.split_once('\n').unwrap_or(("", super::UNTITLED));
        let (based_on, origin) = (based_on.into(), origin.into());
        Some(Self { written: host.storage.stamp(&copy)?.modified, copy, origin, based_on, claim })
    }
}

struct UnsavedWork {
    content: Content,
    /// Its file, or its bare name.
    origin: PathBuf,
    on_disk: Option<Arc<Source>>,
}

/// This editor's copy. It is written by one job at a time, or by the editor as it ends.
struct RecoveryCopy {
    path: PathBuf,
    claim: Option<Box<dyn Claim>>,
    /// That of the last update. An earlier one that comes late is dropped.
    serial: u64,
}

impl RecoveryCopy {
    /// `None` says that there is no unsaved work.
    fn update(&mut self, host: &Host, serial: u64, work: Option<UnsavedWork>) -> io::Result<()> {
        if serial <= self.serial {
            return Ok(());
        }
        self.serial = serial;
        let Some(UnsavedWork { content, origin, on_disk }) = work else {
            self.claim = None;
            remove_copy(host, &self.path);
            return Ok(());
        };
        let source = if origin.has_root() {
            content.moved_to(&*host.storage, &origin).source()
        } else {
            content.source()
        };
        // While it is held, an edit has to copy the level.
        drop(content);
        if self.claim.is_none() {
            self.path.parent().map(|folder| host.storage.make_folder(folder)).transpose()?;
            self.claim = host.storage.claim(&note_of(&self.path))?;
        }
        let note = format!("{}\n{}", fingerprint(on_disk.as_deref()), origin.display());
        self.claim.iter_mut().try_for_each(|claim| claim.set_text(&note))?;
        host.storage.write(&self.path, &source.encoding.encode(&source.text))
    }
}

fn lock(copy: &Mutex<RecoveryCopy>) -> MutexGuard<'_, RecoveryCopy> {
    copy.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub struct Recovery {
    /// `None` without a folder for it, and once the user has let the work go.
    copy: Option<Arc<Mutex<RecoveryCopy>>>,
    /// It reports once the next may start.
    job: Option<Job<io::Result<()>>>,
    serial: u64,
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
        let copies = host
            .storage
            .list(&folder)
            .into_iter()
            .filter(|path| path.extension().is_some_and(|it| it == "ron"));
        let mut leftovers: Vec<_> = copies.filter_map(|copy| Leftover::at(host, copy)).collect();
        leftovers.sort_by_key(|leftover| std::cmp::Reverse(leftover.written));
        let path = folder.join(format!("{:08x}{:08x}.ron", host.fresh_seed(), host.fresh_seed()));
        let copy = Some(Arc::new(Mutex::new(RecoveryCopy { path, claim: None, serial: 0 })));
        Self { copy, job: None, serial: 0, sent: None, leftovers }
    }

    pub fn leftover(&self) -> Option<&Leftover> {
        self.leftovers.first()
    }

    pub fn discard_leftover(&mut self, host: &Host) {
        if self.leftover().is_some() {
            let Leftover { copy, claim, .. } = self.leftovers.remove(0);
            drop(claim);
            remove_copy(host, &copy);
        }
    }

    fn next_update(&mut self, home: &Home, document: &Document) -> (u64, Option<UnsavedWork>) {
        let is_modified = document.is_modified() || home.is_orphaned;
        (self.sent, self.serial) = (Some((document.revisions().all, is_modified)), self.serial + 1);
        let work = || UnsavedWork {
            content: document.content().clone(),
            origin: home.origin(),
            on_disk: home.on_disk.clone(),
        };
        (self.serial, is_modified.then(work))
    }

    /// Brings the copy up to date in the background. Gives the cause if that has failed.
    pub(super) fn keep(
        &mut self,
        host: &Host,
        home: &Home,
        document: &Document,
    ) -> Option<io::Error> {
        let done = self.job.as_ref().map_or(Some(Ok(())), |job| job.next(Duration::ZERO))?;
        self.job = None;
        let state = Some((document.revisions().all, document.is_modified() || home.is_orphaned));
        if let Some(copy) =
            self.copy.clone().filter(|_| !document.in_gesture() && self.sent != state)
        {
            let ((serial, work), own_host) = (self.next_update(home, document), host.clone());
            self.job = Some(Job::spawn(host, |worker| async move {
                let pause = if work.is_some() { PAUSE } else { Duration::ZERO };
                let result = lock(&copy).update(&own_host, serial, work);
                drop(copy);
                worker.sleep(pause).await;
                worker.report(result);
            }));
        }
        done.err()
    }

    pub(super) fn flush(&mut self, host: &Host, home: &Home, document: &Document) {
        if let Some(copy) = self.copy.clone() {
            let (serial, work) = self.next_update(home, document);
            // There is nobody left to tell.
            let _ = lock(&copy).update(host, serial, work);
        }
    }

    /// Removes the copy for good, since the user has saved the work or let it go.
    pub fn close(&mut self, host: &Host) {
        if let Some(copy) = self.copy.take() {
            let _ = lock(&copy).update(host, u64::MAX, None);
        }
    }
}

/// A job that has not started yet must not keep the copy from the next editor.
impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some(mut copy) = self.copy.as_deref().map(lock) {
            (copy.claim, copy.serial) = (None, u64::MAX);
        }
    }
}

impl FilesMut<'_> {
    /// The work comes back as one undo step on top of what its file holds now.
    pub(super) fn recover(&mut self) -> Result<(), LevelError> {
        let Some(Leftover { copy, origin, based_on, .. }) = self.files.leftover() else {
            return Ok(());
        };
        let (copy, origin, based_on) = (copy.clone(), origin.clone(), based_on.clone());
        let source = Source { path: Some(origin.clone()), ..self.host.load(&copy)? };
        let stays = |error| format!("the copy stays here until this is mended: {error}");
        let content = Content::read(source)
            .map_err(|error| LevelError::new(Some(&copy), None, stays(error)))?;
        if origin.has_root() && self.open_file(&origin).is_ok() {
            self.edit.replace_content("Recover", content);
            if fingerprint(self.files.home.on_disk.as_deref()) != based_on {
                self.files.home.on_disk = None;
                self.look_at_files();
            }
        } else {
            let path = origin.has_root().then(|| origin.clone());
            self.adopt(content, Home { path, name: file_name(&origin), ..Home::default() });
            self.edit.mark_unsaved();
        }
        // The old copy goes only once there is a new one.
        self.files.flush_recovery_copy(self.host, &self.edit);
        let own = self.files.recovery.copy.as_deref().map(|copy| lock(copy).path.clone());
        if own.is_some_and(|own| self.host.storage.holds_anything(&own)) {
            self.files.recovery.discard_leftover(self.host);
        }
        self.edit.outbox.say("Recovered the unsaved work. It is not saved yet");
        Ok(())
    }
}
