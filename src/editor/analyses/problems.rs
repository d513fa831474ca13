//! What `cholla check` would say about the level as it stands.

use std::time::Duration;

use super::art::ArtCheck;
use super::links::NextLinks;
use crate::check::{Warning, warnings};
use crate::editor::document::Document;
use crate::host::{Host, Job, pause};
use crate::images::Images;
use crate::replay::{Judgement, judge};

#[derive(Default)]
pub struct Problems {
    /// The revision of the runs that all below is about.
    revision: Option<u64>,
    /// The revision of the objects at the last look for warnings.
    checked: Option<u64>,
    checking: Option<Job<Vec<Warning>>>,
    judging: Option<Job<Judgement>>,
    lacks_tuning: bool,
    warnings: Option<Vec<Warning>>,
    /// For the first so many replays.
    judgements: Vec<Judgement>,
    links: NextLinks,
    art: ArtCheck,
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

    /// `None` until every stored replay has been run.
    pub(super) fn all_judgements(&self, document: &Document) -> Option<&[Judgement]> {
        (self.judgements.len() == document.replays().len()).then_some(&self.judgements)
    }

    /// The goals whose next level cannot be played.
    pub fn dead_links(&self) -> &[Warning] {
        self.links.dead()
    }

    /// What cannot be drawn as it is meant.
    pub fn of_art(&self) -> &[Warning] {
        self.art.warnings()
    }

    pub fn count(&self) -> usize {
        let replays = self.judgements.iter().filter(|it| !it.passes() || it.is_doomed());
        let of_files =
            self.dead_links().len() + self.of_art().len() + usize::from(self.lacks_tuning);
        self.warnings().map_or(0, <[_]>::len) + replays.count() + of_files
    }

    pub(super) fn refresh(
        &mut self,
        host: &Host,
        document: &Document,
        images: &Images,
        must_wait: bool,
        mut patience: Duration,
    ) {
        self.links.refresh(host, document, must_wait, patience);
        self.art.refresh(host, document, images, must_wait, patience);
        let revision = Some(document.revisions().runs);
        if self.revision != revision {
            *self = Self {
                lacks_tuning: document.settings().tuning_flaw().is_some(),
                links: std::mem::take(&mut self.links),
                art: std::mem::take(&mut self.art),
                ..Self::default()
            };
            if must_wait {
                return;
            }
            let (world, replays) = (document.world().clone(), document.content().replays.clone());
            self.revision = revision;
            self.check(host, document);
            self.judging = Some(Job::spawn(host, |worker| async move {
                for replay in replays.iter() {
                    worker.report(judge(&world, replay).await);
                    pause().await;
                }
            }));
            // A small level's results then show in this very frame, without a flicker.
            patience = patience.max(Duration::from_millis(1));
        } else if self.checked != Some(document.revisions().objects) && !document.in_gesture() {
            // Only the objects' looks have changed, so the last warnings stay on show meanwhile.
            self.check(host, document);
        }
        if let Some(found) = self.checking.as_ref().and_then(|job| job.next(patience)) {
            (self.warnings, self.checking) = (Some(found), None);
        }
        // The replays share one wait, since there may be thousands of tries.
        let watch = host.stopwatch();
        let rest = || patience.saturating_sub(watch.elapsed());
        while let Some(judgement) = self.judging.as_ref().and_then(|job| job.next(rest())) {
            self.judgements.push(judgement);
        }
    }

    fn check(&mut self, host: &Host, document: &Document) {
        let world = document.world().clone();
        self.checked = Some(document.revisions().objects);
        self.checking =
            Some(Job::spawn(host, |worker| async move { worker.report(warnings(&world).await) }));
    }
}
