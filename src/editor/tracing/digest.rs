//! What the views read of a whole trace, copied out so that they need not hold up its reading.

use std::ops::Range;

use super::feed::{Flow, Intake};
use crate::trace::{Dropped, TraceFinding, TraceFlaw, TraceTake};

pub struct Digest {
    pub(super) revision: u64,
    pub flow: Flow,
    /// In all takes, and with the dropped ones.
    pub ticks: u64,
    /// The numbers of those that are kept.
    pub takes: Range<usize>,
    /// By take, and then by tick.
    pub findings: Vec<TraceFinding>,
    /// With those that came too late to be listed.
    pub finding_count: usize,
    pub flaws: Vec<TraceFlaw>,
    pub skipped_lines: u64,
    pub dropped: Option<Dropped>,
    pub has_solids: bool,
}

impl Digest {
    pub(super) fn of(intake: &Intake) -> Self {
        let trace = intake.trace();
        let [first, last] =
            [trace.takes().next(), trace.takes().next_back()].map(|it| it.map(TraceTake::number));
        Self {
            revision: intake.revision,
            flow: intake.flow.clone(),
            ticks: trace.tick_count(),
            takes: first.zip(last).map_or(0..0, |(first, last)| first..last + 1),
            findings: trace.findings().into_iter().cloned().collect(),
            finding_count: trace.finding_count(),
            flaws: trace.flaws().to_vec(),
            skipped_lines: trace.skipped_lines(),
            dropped: trace.dropped(),
            has_solids: trace.has_solids(),
        }
    }

    /// Whether no more is expected.
    pub fn is_whole(&self) -> bool {
        matches!(self.flow, Flow::Still | Flow::Ended | Flow::Failed(_))
    }

    pub fn findings_of(&self, take: usize) -> &[TraceFinding] {
        let from = |take| self.findings.partition_point(|finding| finding.take < take);
        &self.findings[from(take)..from(take + 1)]
    }
}
