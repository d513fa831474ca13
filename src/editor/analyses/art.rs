//! What is amiss in the level's art, and in the images that have been read for it.

use std::time::Duration;

use crate::check::{ImageSizes, Warning, art_warnings, image_sizes};
use crate::editor::document::Document;
use crate::host::{Host, Job};
use crate::images::{ImageFlaw, Images};

#[derive(Default)]
pub struct ArtCheck {
    /// The revision and the images that the last job was about.
    checked: Option<(u64, ImageSizes)>,
    job: Option<Job<Vec<Warning>>>,
    warnings: Vec<Warning>,
}

impl ArtCheck {
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub fn refresh(
        &mut self,
        host: &Host,
        document: &Document,
        images: &Images,
        must_wait: bool,
        patience: Duration,
    ) {
        if document.in_gesture() {
            return;
        }
        let revision = document.revisions().all;
        if self.checked.as_ref().is_none_or(|(checked, _)| *checked != revision) {
            // Its objects may be gone.
            self.warnings.retain(|warning| warning.objects.is_empty());
            self.job = None;
        }
        if must_wait {
            return;
        }
        let mut sizes = image_sizes(&document.settings().art, images);
        sizes.retain(|_, size| *size != Err(ImageFlaw::Pending));
        if self.checked.as_ref().is_none_or(|it| (it.0, &it.1) != (revision, &sizes)) {
            self.checked = Some((revision, sizes.clone()));
            let world = document.world().clone();
            self.job = Some(Job::spawn(host, |worker| async move {
                let found = art_warnings(&world, &sizes).await;
                worker.report(found.into_iter().map(|it| it.warning).collect());
            }));
        }
        if let Some(warnings) = self.job.as_ref().and_then(|job| job.next(patience)) {
            (self.warnings, self.job) = (warnings, None);
        }
    }
}
