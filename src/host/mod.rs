//! All that the program needs from the machine around it: storage, a clock, and a way to run jobs.
//!
//! Only the command line and the desktop's own dialogs go round it, so the rest needs no disk, no
//! system clock and no threads.

mod clock;
#[cfg(feature = "desktop")]
mod disk;
mod inflow;
mod job;
mod memory;
mod satchel;
mod slices;
mod storage;
mod watch;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use clock::{Clock, Stopwatch, SystemClock};
pub use inflow::{Arrival, Pipe, Tail};
pub use job::{Job, Jobs, Waker, Worker, finish, finish_unless, pause, pause_every, pause_if};
pub use memory::Memory;
pub use satchel::{Satchel, SatchelChange};
pub use slices::Slices;
pub use storage::{Claim, Stamp, Storage, WriteError, file_name, fingerprint, is_device_name};
pub use watch::FileWatch;

use crate::level::LevelError;
use crate::level::text::Source;
use crate::reading::SharedFiles;

#[derive(Clone)]
pub struct Host {
    pub storage: Arc<dyn Storage>,
    /// Where Cholla keeps its own files: recovery copies, takes and best scores. Without it there
    /// are none.
    pub data_folder: Option<PathBuf>,
    pub clock: Arc<dyn Clock>,
    pub jobs: Jobs,
    pub waker: Waker,
}

impl Host {
    /// The disk, the system's clock and threads, with no folder for Cholla's own files.
    #[cfg(feature = "desktop")]
    pub fn desktop() -> Self {
        Self {
            storage: Arc::new(crate::reading::Disk),
            data_folder: None,
            clock: Arc::new(SystemClock::default()),
            jobs: Jobs::Threads,
            waker: Arc::new(|| {}),
        }
    }

    /// Keeps Cholla's own files in their usual place under the user's home.
    #[cfg(feature = "desktop")]
    #[must_use]
    pub fn at_home(self) -> Self {
        let folders = directories::ProjectDirs::from("", "", "cholla");
        Self { data_folder: folders.map(|it| it.data_local_dir().to_owned()), ..self }
    }

    pub fn files(&self) -> SharedFiles {
        Arc::clone(&self.storage) as SharedFiles
    }

    /// Reads a text file.
    ///
    /// # Errors
    /// If it cannot be read, or is no text.
    pub fn load(&self, path: &Path) -> Result<Source, LevelError> {
        Source::load_from(&self.files(), path)
    }

    pub fn stopwatch(&self) -> Stopwatch {
        Stopwatch::start(Arc::clone(&self.clock))
    }

    /// Where jobs have no threads, gives them that much time. Says how soon they want more.
    pub fn work_in_slices(&self, time: Duration) -> Option<Duration> {
        match &self.jobs {
            Jobs::Threads => None,
            Jobs::Slices(slices) => slices.work(&self.stopwatch(), time),
        }
    }

    /// A number that differs from call to call and from launch to launch. No run ever reads it. It
    /// fits 32 bits, which any JSON reader keeps whole.
    pub fn fresh_seed(&self) -> u64 {
        // In a browser the hasher's keys are the same on every launch.
        RandomState::new().hash_one(self.clock.date()) >> 32
    }
}

/// The file that this program was started from, behind any links.
#[cfg(feature = "desktop")]
pub fn program_file() -> Option<PathBuf> {
    crate::reading::Disk.real_path(&std::env::current_exe().ok()?)
}

#[cfg(test)]
mod tests;
