//! Reading a trace as it arrives. It knows nothing of files or threads.

mod entry;
mod header;
mod json;
mod lines;
mod number;
mod words;

use std::sync::Arc;

use entry::TraceEntry;
use foldhash::HashSet;
pub use header::VERSION;
use header::{DEFAULT_TICK_RATE, HeaderKeys};
use json::{JsonCursor, Scanned};
pub use lines::LINE_MIB;
use lines::{LineSplitter, TextualLine};

use super::axes::TraceAxes;
use super::findings::Examiner;
use super::keep::{Trace, TraceFlaw};
use super::stills::{Stills, TraceHeader};
use crate::geometry::Fixed;
use crate::id::Id;
use crate::level::{Kind, Level};
use crate::sim::rules::{has_route, stands_still};

/// How much of a line of the game's log is kept, in bytes.
const LONGEST_LOG_LINE: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub struct TraceOptions {
    /// Its still objects take the place of each header's.
    pub level: Option<Arc<Level>>,
    /// In units.
    pub tolerance: Fixed,
    /// Beyond this many bytes, the oldest ticks are dropped.
    pub memory: usize,
}

impl Default for TraceOptions {
    fn default() -> Self {
        Self { level: None, tolerance: Fixed::ONE, memory: 256 << 20 }
    }
}

pub struct TraceReader {
    lines: LineSplitter,
    recorder: LineRecorder,
}

/// Enters whole lines in the trace.
struct LineRecorder {
    trace: Trace,
    entry: TraceEntry,
    examiner: Examiner,
    /// What holds if there is no header, and what a header leaves as it is.
    defaults: TraceHeader,
    /// Whether there has been a header or a tick.
    has_begun: bool,
    level: Option<Arc<Level>>,
    /// The level's enemies that fly, and its spawners of those.
    fliers: HashSet<Id>,
}

impl TraceReader {
    pub fn new(TraceOptions { level, tolerance, memory }: TraceOptions) -> Self {
        let objects = || level.iter().flat_map(|level| &level.objects);
        let stills = objects().filter(|it| stands_still(it)).cloned();
        let fliers = objects().filter(|it| it.acting_kind() == Kind::Enemy && has_route(it));
        let defaults = TraceHeader {
            axes: TraceAxes::default(),
            has_unknown_axes: false,
            tick_rate: level.as_ref().map_or(DEFAULT_TICK_RATE, |it| it.settings.physics.tick_rate),
            stills: Arc::new(Stills::of(stills)),
        };
        let recorder = LineRecorder {
            trace: Trace::new(defaults.clone(), tolerance, memory),
            entry: TraceEntry::default(),
            examiner: Examiner::new(tolerance),
            fliers: fliers.map(|it| it.id.clone()).collect(),
            has_begun: false,
            defaults,
            level,
        };
        Self { lines: LineSplitter::default(), recorder }
    }

    /// All of a trace at once.
    pub fn read(bytes: &[u8], options: TraceOptions) -> Trace {
        let mut reader = Self::new(options);
        reader.feed(bytes);
        reader.into_trace()
    }

    /// Takes the next bytes, which may end anywhere.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.lines.feed(bytes, &mut |line| self.recorder.enter(&line));
    }

    /// Says that no more will come, so that a last line without its end is read too.
    pub fn finish(&mut self) {
        self.lines.finish(&mut |line| self.recorder.enter(&line));
    }

    /// As much as has been read.
    pub fn trace(&self) -> &Trace {
        &self.recorder.trace
    }

    pub fn into_trace(mut self) -> Trace {
        self.finish();
        self.recorder.trace
    }
}

impl LineRecorder {
    fn enter(&mut self, line: &TextualLine<'_>) {
        // Files that were joined have a byte order mark in the middle.
        let is_blank = |it: char| it.is_whitespace() || matches!(it, '\u{FEFF}' | '\0' | '\u{1A}');
        let whole = line.text.trim_end_matches(is_blank);
        let text = whole.trim_start_matches(is_blank);
        let flaw = |column, cause| TraceFlaw { line: line.number, column, cause };
        if text.is_empty() {
            return;
        } else if !text.starts_with('{') {
            let text = whole.trim_start_matches('\u{FEFF}');
            self.trace.log(words::start_of(text, LONGEST_LOG_LINE));
        } else if line.is_overlong {
            self.skip(text, flaw(None, format!("a line has at most {LINE_MIB} MiB")));
        } else if let Err(error) = self.enter_json(JsonCursor::new(whole, whole.len() - text.len()))
        {
            let column = whole[..error.at].chars().filter(|it| *it != '\u{FEFF}').count() + 1;
            self.skip(text, flaw(Some(column), error.cause));
        } else {
            self.entry.warnings.drain(..).for_each(|warning| self.trace.warn(flaw(None, warning)));
        }
        self.trace.end_line();
    }

    /// The log keeps its start, which may be the last words of a game that crashed.
    fn skip(&mut self, text: &str, flaw: TraceFlaw) {
        const LABEL: &str = "skipped: ";
        self.trace.log(&[LABEL, words::start_of(text, LONGEST_LOG_LINE - LABEL.len())].concat());
        self.trace.skip(flaw);
    }

    fn enter_json(&mut self, json: JsonCursor<'_>) -> Scanned {
        let keys = self.entry.read(json.clone())?;
        let last = self.trace.newest().last_tick();
        let starts_over = last.is_none_or(|last| self.entry.number.is_some_and(|it| it <= last));
        if !self.entry.has_bodies && !keys.make_a_header(!self.has_begun) {
            return Err(json.error("a tick needs `bodies`, and a header `trace`"));
        }
        self.has_begun = true;
        // The first tick of a take may carry its header, as `cholla simulate` prints it.
        if !self.entry.has_bodies || (keys.ride_on_a_tick() && starts_over) {
            let header = self.header(&keys);
            self.trace.start_take(header);
        } else if self.entry.number.zip(last).is_some_and(|(number, last)| number < last) {
            self.trace.start_take(self.trace.newest().header().clone());
        }
        if self.entry.has_bodies {
            self.enter_tick();
        }
        Ok(())
    }

    /// A key that cannot be read costs no other.
    fn header(&mut self, keys: &HeaderKeys<'_>) -> TraceHeader {
        let warnings = &mut self.entry.warnings;
        warnings.extend(keys.version_warning());
        let top = self.level.as_ref().map(|level| level.settings.bounds.top());
        let axes = keys.axes(top.unwrap_or_default()).inspect_err(|flaw| {
            warnings.push(format!("{}; nothing is judged until the next header", flaw.cause));
        });
        let (has_unknown_axes, axes) = (axes.is_err(), axes.unwrap_or_default());
        let usual = self.defaults.tick_rate;
        let tick_rate = keys.tick_rate().inspect_err(|flaw| {
            warnings.push(format!("{}; it is taken to be {usual}", flaw.cause));
        });
        let tick_rate = tick_rate.ok().flatten().unwrap_or(usual);
        let stills = match self.level {
            Some(_) => Arc::clone(&self.defaults.stills),
            None => Arc::new(keys.stills(axes, warnings)),
        };
        TraceHeader { axes, has_unknown_axes, tick_rate, stills }
    }

    fn enter_tick(&mut self) {
        let (entry, take) = (&mut self.entry, self.trace.newest());
        if take.last_tick().is_none() {
            self.examiner.start_take(take.number());
        }
        let next = take.last_tick().map_or(0, |last| number::GREATEST_COUNT.min(last + 1));
        entry.tick.tick = entry.number.unwrap_or(next);
        entry.convert(take.header().axes);
        for enemy in entry.tick.bodies.iter_mut().filter(|it| it.kind == Kind::Enemy) {
            let maker = enemy.id.rsplit_once('#').map_or("", |(spawner, _)| spawner);
            enemy.manner.ghost |= self.fliers.contains(&enemy.id) || self.fliers.contains(maker);
        }
        let before = self.examiner.last_tick();
        entry.warnings.extend(self.trace.record(&entry.tick, before, &mut entry.notes));
        let (header, findings) = self.trace.header_and_findings();
        if !header.has_unknown_axes {
            self.examiner.examine(&mut entry.tick, header, findings);
        }
    }
}
