//! What `cholla check` would say about the level as it stands.

use std::time::Duration;

use super::links::NextLinks;
use crate::check::{Warning, warnings};
use crate::editor::document::Document;
use crate::host::{Host, Job};
use crate::replay::{Judgement, judge};

enum CheckResult {
    Level(Vec<Warning>),
    Replay(Judgement),
}

#[derive(Default)]
pub struct Problems {
    /// The revision that all below is about.
    revision: Option<u64>,
    job: Option<Job<CheckResult>>,
    lacks_tuning: bool,
    warnings: Option<Vec<Warning>>,
    /// For the first so many replays.
    judgements: Vec<Judgement>,
    links: NextLinks,
}

impl Problems {
    /// `None` while they are being looked for.
    pub fn warnings(&self) -> Option<&[Warning]> {
        self.warnings.as_deref()
    }

    /// How a stored replay goes, or `None` while it is being run.
    pub fn judgement(&self, replay: usize) -> Option<&Judgement> {
        self.judgements.get(replay)
    }

    /// The goals whose next level cannot be played.
    pub fn dead_links(&self) -> &[Warning] {
        self.links.dead()
    }

    pub fn count(&self) -> usize {
        let replays = self.judgements.iter().filter(|it| !it.passes() || it.is_doomed());
        let of_files = self.dead_links().len() + usize::from(self.lacks_tuning);
        self.warnings().map_or(0, <[_]>::len) + replays.count() + of_files
    }

    pub(super) fn refresh(
        &mut self,
        host: &Host,
        document: &Document,
        must_wait: bool,
        mut patience: Duration,
    ) {
        self.links.refresh(host, document, must_wait, patience);
        let revision = Some(document.revisions().all);
        if self.revision != revision {
            *self = Self {
                lacks_tuning: document.settings().tuning_flaw().is_some(),
                links: std::mem::take(&mut self.links),
                ..Self::default()
            };
            if must_wait {
                return;
            }
            let (world, replays) = (document.world().clone(), document.content().replays.clone());
            self.revision = revision;
            self.job = Some(Job::spawn(host, |worker| async move {
                worker.report(CheckResult::Level(warnings(&world).await));
                for replay in replays.iter() {
                    worker.report(CheckResult::Replay(judge(&world, replay).await));
                }
            }));
            // A small level's results then show in this very frame, without a flicker.
            patience = patience.max(Duration::from_millis(1));
        }
        while let Some(checked) = self.job.as_ref().and_then(|job| job.next(patience)) {
            match checked {
                CheckResult::Level(found) => self.warnings = Some(found),
                CheckResult::Replay(judgement) => self.judgements.push(judgement),
            }
        }
    }
}
