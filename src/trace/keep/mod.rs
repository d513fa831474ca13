//! Keeping a trace, within a set amount of memory.

mod cast;
mod notes;
mod packing;
mod take;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use notes::MOST_SERIES;
pub use notes::{LogLine, ValueSeries};
pub use take::TraceTake;

use super::findings::{FindingList, TraceFinding};
use super::stills::TraceHeader;
use super::tick::{TickNotes, TraceTick};
use crate::geometry::Fixed;
use crate::limits::counted;

const MOST_FLAWS: usize = 100;

/// All that has been read.
#[derive(Debug)]
pub struct Trace {
    earlier: VecDeque<TraceTake>,
    earlier_weight: usize,
    /// It may have no tick yet.
    newest: TraceTake,
    findings: FindingList,
    flaws: Vec<TraceFlaw>,
    skipped_lines: u64,
    tick_count: u64,
    unjudged_ticks: u64,
    line_count: u64,
    /// Of the takes before the newest: whether any had solids, and the first that had none.
    had_solids: bool,
    first_bare_take: Option<usize>,
    dropped: Dropped,
    tolerance: Fixed,
    memory: usize,
}

/// What is wrong with a line. It reads as `9:17: cause`, to follow the name of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceFlaw {
    pub line: u64,
    pub column: Option<usize>,
    pub cause: String,
}

/// What has made room for newer things. The findings in dropped ticks stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dropped {
    pub ticks: u64,
    pub log_lines: u64,
}

impl Trace {
    /// What to say of one that has ended without a tick.
    pub const NO_TICK: &str = "there is no tick in it; a tick is one line, like \
                               {\"bodies\": [{\"id\": \"hero\", \"rect\": [0, 0, 24, 32]}]}";

    pub(super) fn new(header: TraceHeader, tolerance: Fixed, memory: usize) -> Self {
        Self {
            earlier: VecDeque::new(),
            earlier_weight: 0,
            newest: TraceTake::new(1, header),
            findings: FindingList::default(),
            flaws: Vec::new(),
            skipped_lines: 0,
            tick_count: 0,
            unjudged_ticks: 0,
            line_count: 0,
            had_solids: false,
            first_bare_take: None,
            dropped: Dropped::default(),
            tolerance,
            memory,
        }
    }

    /// Those that have a tick, oldest first.
    pub fn takes(&self) -> impl DoubleEndedIterator<Item = &TraceTake> {
        self.earlier.iter().chain(self.newest.last_tick().map(|_| &self.newest))
    }

    /// With the newest, even if it has no tick.
    pub fn all_takes(&self) -> impl Iterator<Item = &TraceTake> {
        self.earlier.iter().chain([&self.newest])
    }

    /// By its [number](TraceTake::number), unless it has been dropped.
    pub fn take(&self, number: usize) -> Option<&TraceTake> {
        self.takes().nth(number.checked_sub(self.takes().next()?.number())?)
    }

    /// The take that is being read. Unlike the others, it may have no tick.
    pub fn newest(&self) -> &TraceTake {
        &self.newest
    }

    /// By take, and then by tick. One that is still going on grows longer.
    pub fn findings(&self) -> Vec<&TraceFinding> {
        let mut findings: Vec<_> = self.findings.listed.iter().collect();
        findings.sort_by_key(|finding| (finding.take, finding.tick));
        findings
    }

    /// Changes whenever a finding is listed or grows.
    pub fn findings_revision(&self) -> u64 {
        self.findings.revision
    }

    /// How many there are, with those that came too late to be listed.
    pub fn finding_count(&self) -> usize {
        self.findings.count
    }

    /// The first hundred.
    pub fn flaws(&self) -> &[TraceFlaw] {
        &self.flaws
    }

    /// How many lines were malformed.
    pub fn skipped_lines(&self) -> u64 {
        self.skipped_lines
    }

    /// How many ticks have been read, in all takes and with the dropped ones.
    pub fn tick_count(&self) -> u64 {
        self.tick_count
    }

    /// Whether it has had anything that could block a body.
    pub fn has_solids(&self) -> bool {
        self.had_solids || (self.newest.last_tick().is_some() && self.newest.has_solids())
    }

    /// The number of the first take that has had nothing of the kind.
    pub fn first_take_without_solids(&self) -> Option<usize> {
        let is_bare = self.newest.last_tick().is_some() && !self.newest.has_solids();
        self.first_bare_take.or(is_bare.then(|| self.newest.number()))
    }

    /// How many ticks were not judged, since their header's axes could not be read.
    pub fn unjudged_ticks(&self) -> u64 {
        self.unjudged_ticks
    }

    /// How many lines have been read that were not blank.
    pub fn line_count(&self) -> u64 {
        self.line_count
    }

    pub fn dropped(&self) -> Option<Dropped> {
        (self.dropped != Dropped::default()).then_some(self.dropped)
    }

    pub fn tolerance(&self) -> Fixed {
        self.tolerance
    }

    /// About how much memory its takes hold.
    pub fn bytes(&self) -> usize {
        self.earlier_weight + self.newest.weight()
    }

    pub(super) fn start_take(&mut self, header: TraceHeader) {
        if self.newest.last_tick().is_some() {
            (self.had_solids, self.first_bare_take) =
                (self.has_solids(), self.first_take_without_solids());
            let next = TraceTake::new(self.newest.number() + 1, header.clone());
            let mut last = std::mem::replace(&mut self.newest, next);
            last.seal();
            self.earlier_weight += last.weight();
            self.earlier.push_back(last);
        }
        let shares = |last: &TraceTake| Arc::ptr_eq(&last.header.stills, &header.stills);
        self.newest.shares_stills = self.earlier.back().is_some_and(shares);
        self.newest.header = header;
    }

    /// Gives a warning the first time that a take has too many values.
    pub(super) fn record(
        &mut self,
        tick: &TraceTick,
        before: &TraceTick,
        notes: &mut TickNotes,
    ) -> Option<String> {
        self.unjudged_ticks += u64::from(self.newest.header.has_unknown_axes);
        self.tick_count += 1;
        let had_room = !self.newest.notes.lacks_series;
        self.newest.record(tick, before, notes);
        (had_room && self.newest.notes.lacks_series).then(|| {
            format!("a take has at most {MOST_SERIES} names of `values`, and others are left out")
        })
    }

    pub(super) fn header_and_findings(&mut self) -> (&TraceHeader, &mut FindingList) {
        (self.newest.header(), &mut self.findings)
    }

    pub(super) fn log(&mut self, text: &str) {
        let tick = self.newest.last_tick().unwrap_or(0);
        self.newest.notes.add_line(LogLine { tick, text: text.to_owned() });
    }

    pub(super) fn skip(&mut self, flaw: TraceFlaw) {
        self.skipped_lines += 1;
        if self.flaws.len() < MOST_FLAWS {
            self.flaws
                .push(TraceFlaw { cause: format!("{}; the line is skipped", flaw.cause), ..flaw });
        }
    }

    /// A game repeats itself in every tick, so each warning is listed once. They leave room for the
    /// lines that are skipped.
    pub(super) fn warn(&mut self, flaw: TraceFlaw) {
        if self.flaws.len() < MOST_FLAWS / 2 && self.flaws.iter().all(|it| it.cause != flaw.cause) {
            self.flaws.push(flaw);
        }
    }

    /// Counts a line that has been entered, and makes room for it.
    pub(super) fn end_line(&mut self) {
        self.line_count += 1;
        // Dropping ticks makes no room for a huge level.
        while self.bytes() > self.memory.max(2 * self.newest.weight_of_objects()) {
            let Some((ticks, log_lines)) = self.drop_oldest() else { break };
            self.dropped.ticks += ticks;
            self.dropped.log_lines += log_lines;
        }
    }

    fn drop_oldest(&mut self) -> Option<(u64, u64)> {
        let Some(mut oldest) = self.earlier.pop_front() else {
            let page = self.newest.drop_oldest_page();
            let notes = &mut self.newest.notes;
            let line = page.or_else(|| notes.drop_oldest_line().then_some((0, 1)));
            return line.or_else(|| notes.drop_oldest_event().then_some((0, 0)));
        };
        self.earlier_weight -= oldest.weight();
        let page = oldest.drop_oldest_page();
        if page.is_some() {
            self.earlier_weight += oldest.weight();
            self.earlier.push_front(oldest);
            return page;
        }
        // Its still objects are now the next take's to count.
        if let Some(next) = self.earlier.front_mut() {
            self.earlier_weight -= next.weight();
            next.shares_stills = false;
            self.earlier_weight += next.weight();
        } else {
            self.newest.shares_stills = false;
        }
        Some((oldest.tick_count(), oldest.log().len() as u64))
    }
}

impl fmt::Display for TraceFlaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.line)?;
        self.column.iter().try_for_each(|column| write!(f, "{column}:"))?;
        write!(f, " {}", self.cause)
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [(self.ticks, "tick"), (self.log_lines, "log line")].into_iter();
        let counts =
            counts.filter(|it| it.0 > 0).map(|(count, noun)| counted(count as usize, noun));
        write!(f, "dropped the oldest {} to save memory", counts.collect::<Vec<_>>().join(" and "))
    }
}
