//! A pinned take beside the one that is shown, as before and after a fix.

use std::rc::Rc;
use std::time::Duration;

use super::digest::Digest;
use super::feed::{FeedStatus, TraceFeed};
use crate::geometry::Fixed;
use crate::host::Host;
use crate::trace::{TakeParting, TraceFinding, TraceTake, parting};

/// How many ticks are compared at a time.
const STRETCH: usize = 256;
/// A smaller difference is the game's rounding, in units.
const SLACK: Fixed = Fixed::from_millionths(1000);

pub struct Comparison {
    pub(super) feed: Rc<TraceFeed>,
    /// Without one, it is the newest.
    take: Option<usize>,
    name: String,
    digest: Digest,
    /// The pinned take and the shown one, that all below is about.
    between: Option<[usize; 2]>,
    /// The first tick that has not been compared.
    next: u64,
    parting: Option<TakeParting>,
    is_with_itself: bool,
    is_done: bool,
}

impl Comparison {
    pub(super) fn new(feed: Rc<TraceFeed>, take: Option<usize>, name: String) -> Self {
        let digest = Digest::of(&feed.lock(), None);
        let (between, parting, is_with_itself, is_done) = Default::default();
        Self { feed, take, name, digest, between, next: 0, parting, is_with_itself, is_done }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn digest(&self) -> &Digest {
        &self.digest
    }

    /// Those of the pinned take.
    pub fn findings(&self) -> &[TraceFinding] {
        self.digest.findings_of(self.take())
    }

    /// The pinned body comes first in it.
    pub fn parting(&self) -> Option<&TakeParting> {
        self.parting.as_ref()
    }

    /// Whether the take that is shown is the pinned one.
    pub fn is_with_itself(&self) -> bool {
        self.is_with_itself
    }

    /// Whether all the ticks that both have so far are compared.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Whether nothing has been compared since it began or started over.
    pub(super) fn is_fresh(&self) -> bool {
        self.between.is_none()
    }

    pub(super) fn take(&self) -> usize {
        self.take.unwrap_or(self.digest.takes.end.saturating_sub(1))
    }

    /// For a shown trace that is another than it was.
    pub(super) fn start_over(&mut self) {
        (self.between, self.parting, self.is_with_itself, self.is_done) = Default::default();
    }

    /// Its own trace may still be being read. A compared file that is written again is read again,
    /// while a pinned take stays as it was.
    pub(super) fn take_news(&mut self, host: &Host, patience: Duration) {
        while self.feed.listen(patience) == FeedStatus::Outdated && self.take.is_none() {
            let feed = Rc::new(TraceFeed::start(host, self.feed.source.clone()));
            *self = Self::new(feed, None, std::mem::take(&mut self.name));
        }
        let state = self.feed.lock();
        if state.revision != self.digest.revision {
            self.digest = Digest::of(&state, Some(&self.digest));
        }
    }

    /// Compares one more stretch of the pinned take and the shown one. Says whether that was all.
    pub(super) fn advance(&mut self, takes: [&TraceTake; 2]) -> bool {
        if self.between != Some(takes.map(TraceTake::number)) {
            (self.between, self.next, self.parting) = (Some(takes.map(TraceTake::number)), 0, None);
        }
        self.is_with_itself = std::ptr::eq(takes[0], takes[1]);
        let last = takes.map(|take| take.last_tick().unwrap_or(0)).into_iter().min().unwrap_or(0);
        let is_done = |it: &Self| it.is_with_itself || it.parting.is_some() || it.next > last;
        if !is_done(self) {
            let end = takes[0].ticks_of(self.next, |_| false).nth(STRETCH);
            let end = end.map_or(last, |end| end.tick.min(last));
            (self.parting, self.next) = (parting(takes, self.next..=end, SLACK), end + 1);
        }
        self.is_done = is_done(self);
        self.is_done
    }
}
