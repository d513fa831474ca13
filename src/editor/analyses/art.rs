//! What is amiss in the level's art. It depends on the images too, which are watched.

use std::time::Duration;

use crate::check::{ImageSizes, Warning, art_warnings, measure_images};
use crate::editor::document::Document;
use crate::host::{FileWatch, Host, Job};
use crate::level::text::Source;

#[derive(Default)]
pub struct ArtCheck {
    revision: Option<u64>,
    /// Where the names of the images start from.
    origin: Source,
    job: Option<Job<(Vec<Warning>, ImageSizes)>>,
    warnings: Vec<Warning>,
    /// So that a stroke decodes nothing again.
    sizes: ImageSizes,
    watch: FileWatch,
}

impl ArtCheck {
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub fn refresh(
        &mut self,
        host: &Host,
        document: &Document,
        must_wait: bool,
        patience: Duration,
    ) {
        let (revision, (files, path)) =
            (Some(document.revisions().all), document.content().link_origin());
        if self.revision != revision && !document.in_gesture() {
            // Its objects may be gone.
            self.warnings.retain(|warning| warning.objects.is_empty());
        }
        if must_wait || document.in_gesture() {
            return;
        }
        if self.watch.has_news() || self.origin.path.as_deref() != path {
            (self.sizes, self.revision) = Default::default();
        }
        if self.revision != revision {
            self.revision = revision;
            self.origin =
                Source { path: path.map(Into::into), files: files.clone(), ..Source::default() };
            let (world, origin, mut sizes) =
                (document.world().clone(), self.origin.clone(), self.sizes.clone());
            let images = document.settings().art.images().map(|name| origin.linked_file(name));
            self.watch.aim(host, images.collect());
            self.job = Some(Job::spawn(host, |worker| async move {
                let art = &world.settings().art;
                sizes.retain(|name, _| art.images().any(|it| it == name));
                measure_images(&origin, art, &mut sizes).await;
                let found = art_warnings(&world, &sizes).await;
                worker.report((found.into_iter().map(|it| it.warning).collect(), sizes));
            }));
        }
        if let Some((warnings, sizes)) = self.job.as_ref().and_then(|job| job.next(patience)) {
            (self.warnings, self.sizes, self.job) = (warnings, sizes, None);
        }
    }
}
