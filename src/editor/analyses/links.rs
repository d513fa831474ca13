//! The goals that lead nowhere. They depend on other files too, which are watched.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::check::{Warning, dead_links};
use crate::editor::document::Document;
use crate::host::{FileWatch, Host, Job};

#[derive(Default)]
pub struct NextLinks {
    /// The revision of the objects, and the file that their links start from.
    about: Option<(u64, Option<PathBuf>)>,
    /// It reports the dead links, and the files that all links name.
    job: Option<Job<(Vec<Warning>, BTreeSet<PathBuf>)>>,
    dead: Vec<Warning>,
    watch: FileWatch,
}

impl NextLinks {
    pub fn dead(&self) -> &[Warning] {
        &self.dead
    }

    pub fn refresh(
        &mut self,
        host: &Host,
        document: &Document,
        must_wait: bool,
        patience: Duration,
    ) {
        let base = document.content().link_base().map(Path::to_owned);
        let about = Some((document.revisions().objects, base.clone()));
        if must_wait && !document.in_gesture() && self.about != about {
            self.dead.clear();
        }
        // No drag changes a link, and each look reads files.
        if !must_wait && !document.in_gesture() && (self.watch.has_news() || self.about != about) {
            let (own_host, content) = (host.clone(), document.content().clone());
            self.about = about;
            self.job = base.map(|base| {
                Job::spawn(host, |worker| async move {
                    let dead = dead_links(&own_host, &base, &content.world).await;
                    let names = content.world.objects().map(|it| &it.logic_or_default().next);
                    worker.report((dead, names.filter_map(|it| content.next_file(it)).collect()));
                })
            });
        }
        if let Some((dead, files)) = self.job.as_ref().and_then(|job| job.next(patience)) {
            (self.dead, self.job) = (dead, None);
            self.watch.aim(host, files.into_iter().collect());
        }
    }
}
