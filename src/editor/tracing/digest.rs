//! What the views read of a whole trace, copied out so that they need not hold up its reading.

use std::ops::Range;
use std::rc::Rc;

use super::feed::{FeedState, FeedStatus};
use crate::trace::{Dropped, TraceFinding, TraceFlaw, TraceTake};

pub struct Digest {
    pub(super) revision: u64,
    pub flow: FeedStatus,
    /// In all takes, and with the dropped ones.
    pub ticks: u64,
    /// With the header's and the log's.
    pub(super) lines: u64,
    /// The numbers of those that are kept.
    pub takes: Range<usize>,
    /// By take, and then by tick.
    pub findings: Rc<[TraceFinding]>,
    pub(super) findings_revision: u64,
    /// With those that came too late to be listed.
    pub finding_count: usize,
    pub flaws: Vec<TraceFlaw>,
    pub skipped_lines: u64,
    pub dropped: Option<Dropped>,
    pub has_solids: bool,
    pub first_take_without_solids: Option<usize>,
}

impl Digest {
    /// Findings that are as they were `before` are not sorted and copied again.
    pub(super) fn of(state: &FeedState, before: Option<&Self>) -> Self {
        let trace = state.trace();
        let findings = match before.filter(|it| it.findings_revision == trace.findings_revision()) {
            Some(before) => Rc::clone(&before.findings),
            None => trace.findings().into_iter().cloned().collect(),
        };
        let [first, last] =
            [trace.takes().next(), trace.takes().next_back()].map(|it| it.map(TraceTake::number));
        Self {
            revision: state.revision,
            flow: state.flow.clone(),
            ticks: trace.tick_count(),
            takes: first.zip(last).map_or(0..0, |(first, last)| first..last + 1),
            lines: trace.line_count(),
            findings,
            findings_revision: trace.findings_revision(),
            finding_count: trace.finding_count(),
            flaws: trace.flaws().to_vec(),
            skipped_lines: trace.skipped_lines(),
            dropped: trace.dropped(),
            has_solids: trace.has_solids(),
            first_take_without_solids: trace.first_take_without_solids(),
        }
    }

    /// Whether no more is expected.
    pub fn is_whole(&self) -> bool {
        matches!(self.flow, FeedStatus::Still | FeedStatus::Ended | FeedStatus::Failed(_))
    }

    pub fn findings_of(&self, take: usize) -> &[TraceFinding] {
        let from = |take| self.findings.partition_point(|finding| finding.take < take);
        &self.findings[from(take)..from(take + 1)]
    }
}
