//! Work that must not hold up a frame, and watching files without repainting.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

/// Tells the window that there is news. An idle window does not repaint otherwise.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// A thread that reports values. Dropping it cancels the work.
pub struct Job<T> {
    reports: Receiver<T>,
    cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// A job's own end.
pub struct Worker<T> {
    reports: Sender<T>,
    cancelled: Arc<AtomicBool>,
    waker: Waker,
}

impl<T> Worker<T> {
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn report(&self, value: T) {
        if !self.is_cancelled() && self.reports.send(value).is_ok() {
            (self.waker)();
        }
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Worker<T>) + Send + 'static) -> Self {
        let (sender, reports) = mpsc::channel();
        let cancelled = Arc::<AtomicBool>::default();
        let worker =
            Worker { reports: sender, cancelled: Arc::clone(&cancelled), waker: Arc::clone(waker) };
        Self { reports, cancelled, thread: Some(thread::spawn(move || work(&worker))) }
    }

    /// The next report, if it comes within that time. A short wait lets quick work show in the
    /// very frame that asked for it.
    pub fn next(&self, patience: Duration) -> Option<T> {
        self.reports.recv_timeout(patience).ok()
    }

    /// Cancels the work, and gives it a moment to let go of what it holds.
    pub fn stop(mut self) {
        const PATIENCE: Duration = Duration::from_millis(3);
        self.cancelled.store(true, Ordering::Relaxed);
        while self.next(PATIENCE).is_some() {}
        self.thread.take_if(|thread| thread.is_finished()).map(JoinHandle::join);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

/// Notices changes to a few files. Looking at their dates also works on network drives, and with
/// editors that save by renaming, where notifications from the system do not.
pub struct Watcher {
    paths: Vec<PathBuf>,
    job: Job<()>,
}

impl Watcher {
    const PERIOD: Duration = Duration::from_millis(150);

    pub fn new(paths: Vec<PathBuf>, waker: &Waker) -> Self {
        let watched = paths.clone();
        let look = move || -> Vec<Option<(SystemTime, u64)>> {
            let stamp =
                |path: &PathBuf| path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
            watched.iter().map(stamp).collect()
        };
        let (mut reported, mut seen) = (look(), look());
        let job = Job::spawn(waker, move |worker| {
            while !worker.is_cancelled() {
                thread::sleep(Self::PERIOD);
                // A file that is still being written is left until it holds still.
                if std::mem::replace(&mut seen, look()) == seen && seen != reported {
                    reported.clone_from(&seen);
                    worker.report(());
                }
            }
        });
        Self { paths, job }
    }

    /// Makes `watcher` watch these files, unless it does already.
    pub fn aim(watcher: &mut Option<Self>, paths: Vec<PathBuf>, waker: &Waker) {
        if watcher.as_ref().is_none_or(|watcher| watcher.paths != paths) {
            *watcher = (!paths.is_empty()).then(|| Self::new(paths, waker));
        }
    }

    /// Whether any file has changed since this was last asked.
    pub fn has_news(&self) -> bool {
        std::iter::from_fn(|| self.job.next(Duration::ZERO)).count() > 0
    }
}
