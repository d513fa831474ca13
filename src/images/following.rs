//! Keeping a window's images up to date, with no frame waiting for a large one.

use std::time::Duration;

use foldhash::{HashMap, HashSet};

use super::Images;
use super::held::HeldImage;
use crate::host::{Host, Job, pause};
use crate::level::Color;
use crate::level::art::Art;

/// For new work. Small images then show in the very frame that first needs them.
const BRIEF_WAIT: Duration = Duration::from_millis(8);

/// Each image of the art, with its see-through colour.
fn uses(art: &Art) -> impl Iterator<Item = (&str, Option<Color>)> {
    let sheets = art.kits().flat_map(|kit| &kit.sheets).map(|it| (&*it.image, it.see_through));
    let posters = art.layers.iter().filter_map(|layer| layer.picture.as_ref());
    sheets.chain(posters.map(|it| (&*it.image, it.see_through)))
}

impl Images {
    /// Has a job read the art's images and those that have been saved, and lets go of what is no
    /// longer used. Call it each frame. `patience` is how long to wait for the job.
    pub fn follow(&mut self, host: &Host, art: &Art, patience: Duration) {
        self.host.get_or_insert_with(|| host.clone());
        self.take_in(host, patience);
        self.let_go(host, art);
        if self.watch.has_news() {
            self.mark_saved(host);
        }
        if self.job.is_none() {
            self.start_job(host, art);
            self.take_in(host, patience.max(BRIEF_WAIT));
        }
    }

    fn let_go(&mut self, host: &Host, art: &Art) {
        let (held, named) = (self.held.get_mut(), art.images().collect::<HashSet<_>>());
        let before = held.len();
        held.retain(|name, (_, was_asked)| std::mem::take(was_asked) || named.contains(&**name));
        if held.len() < before {
            held.values_mut().for_each(|(image, _)| image.is_stale |= image.lacks_room());
            self.watch_all(host);
        }
    }

    fn watch_all(&mut self, host: &Host) {
        let paths = self.held.get_mut().values().map(|(image, _)| image.path.clone());
        self.watch.aim(host, paths.collect());
        // A new watch knows nothing of what has happened before it.
        self.mark_saved(host);
    }

    fn mark_saved(&mut self, host: &Host) {
        for (image, _) in self.held.get_mut().values_mut() {
            image.is_stale |= image.stamp != host.storage.stamp(&image.path);
        }
    }

    /// The images that need work, in the art's order, each with all the colours that are wanted.
    fn orders(&mut self, art: &Art) -> Vec<(String, HeldImage, Vec<Color>)> {
        let (missed, held) = (self.missed.take(), self.held.borrow());
        let others = missed.iter().map(|(name, color)| (&**name, *color));
        let wanted = || uses(art).chain(others.clone());
        let lacking = wanted().filter(|(name, color)| {
            held.get(*name).is_none_or(|(it, _)| it.is_stale || it.get(*color).is_none())
        });
        let stale = held.iter().filter(|(_, (it, _))| it.is_stale).map(|(name, _)| &**name);
        let mut names: Vec<_> = lacking.map(|(name, _)| name).chain(stale).collect();
        let mut colors = HashMap::<_, Vec<_>>::default();
        names.retain(|name| colors.insert(*name, Vec::new()).is_none());
        for (name, color) in wanted() {
            colors.entry(name).and_modify(|all| all.extend(color));
        }
        let order = |name: &str| {
            let image = held.get(name).map_or_else(|| self.unread(name), |(it, _)| it.clone());
            (name.to_owned(), image, colors[name].clone())
        };
        names.into_iter().map(order).collect()
    }

    fn start_job(&mut self, host: &Host, art: &Art) {
        let orders = self.orders(art);
        if orders.is_empty() {
            return;
        }
        let (files, storage, mut room) = (self.files.clone(), host.storage.clone(), self.room());
        self.job = Some(Job::spawn(host, |worker| async move {
            let mut done = Vec::new();
            for (name, mut image, colors) in orders {
                if image.is_stale {
                    image.stamp = storage.stamp(&image.path);
                }
                room += image.pixels();
                image.prepare(&*files, &colors, room);
                room = room.saturating_sub(image.pixels());
                done.push((name, image));
                pause().await;
            }
            // All at once, since each report has every chunk rendered again.
            worker.report(done);
        }));
    }

    fn take_in(&mut self, host: &Host, patience: Duration) {
        let Some(done) = self.job.as_ref().and_then(|job| job.next(patience)) else { return };
        self.held.get_mut().extend(done.into_iter().map(|(name, image)| (name, (image, true))));
        (self.job, self.revision) = (None, self.revision + 1);
        self.watch_all(host);
    }
}
