//! Noticing changes to files, without repainting to look for them.

use std::path::PathBuf;
use std::time::Duration;

use super::{Host, Job, Worker};

const PERIOD: Duration = Duration::from_millis(150);

/// Watches a few files. Looking at their dates also works on network drives, and with editors that
/// save by renaming, where notifications from the system do not.
#[derive(Default)]
pub struct FileWatch {
    paths: Vec<PathBuf>,
    job: Option<Job<()>>,
}

impl FileWatch {
    /// Watches these files from now on, unless it does already.
    pub fn aim(&mut self, host: &Host, paths: Vec<PathBuf>) {
        if self.paths == paths {
            return;
        }
        let (watched, storage) = (paths.clone(), host.storage.clone());
        let look = move || watched.iter().map(|path| storage.stamp(path)).collect::<Vec<_>>();
        let mut seen = look();
        let work = |worker: Worker<()>| async move {
            let mut reported = seen.clone();
            loop {
                worker.sleep(PERIOD).await;
                // A file that is still being written is left until it holds still.
                if std::mem::replace(&mut seen, look()) == seen && seen != reported {
                    reported.clone_from(&seen);
                    worker.report(());
                }
            }
        };
        *self = Self { job: (!paths.is_empty()).then(|| Job::spawn(host, work)), paths };
    }

    /// Whether any file has changed since this was last asked.
    pub fn has_news(&self) -> bool {
        std::iter::from_fn(|| self.job.as_ref()?.next(Duration::ZERO)).count() > 0
    }
}
