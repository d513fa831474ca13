//! `cholla debug --report`: the findings of a whole trace, for people and for programs.

use std::io::{self, BufRead, BufReader, Read, Write};

use serde::Serialize;

use crate::cli::failure::{Failure, tell};
use crate::geometry::Vec2;
use crate::limits::{Grouped, counted};
use crate::trace::{Evidence, Trace, TraceFinding, TraceOptions, TraceReader, WrittenId};

const CHUNK: usize = 1 << 20;

#[derive(Serialize)]
struct FindingRow<'a> {
    kind: &'static str,
    take: usize,
    tick: u64,
    ticks: u64,
    body: WrittenId<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<WrittenId<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    push: Option<Vec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    percent: Option<f64>,
    says: String,
}

impl<'a> FindingRow<'a> {
    fn of(finding: &'a TraceFinding) -> Self {
        let &TraceFinding { take, tick, ticks, evidence, axes, .. } = finding;
        let (push, percent) = match evidence {
            Evidence::Inside { push, percent, .. } => {
                (Some(axes.vector(push)), Some((percent * 1e6).round() / 1e6))
            }
            _ => (None, None),
        };
        let (kind, says) = (finding.kind(), finding.says());
        let (body, object) = (finding.written_body(), finding.written_object());
        Self { kind, take, tick, ticks, body, object, push, percent, says }
    }
}

pub fn read(input: impl Read, options: TraceOptions) -> io::Result<Trace> {
    // No tick is looked at again, so few are kept.
    let mut reader = TraceReader::new(TraceOptions { memory: CHUNK, ..options });
    let mut input = BufReader::with_capacity(CHUNK, input);
    loop {
        let length = match input.fill_buf() {
            Ok([]) => return Ok(reader.into_trace()),
            Ok(bytes) => {
                reader.feed(bytes);
                bytes.len()
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
            Err(error) => return Err(error),
        };
        input.consume(length);
    }
}

pub fn print(trace: &Trace, name: &str, json: bool, out: &mut impl Write) -> Result<(), Failure> {
    warn(trace, name);
    if trace.tick_count() == 0 {
        return Err(Failure::Other(format!("{name}: {}", Trace::NO_TICK)));
    }
    let rows: Vec<_> = trace.findings().into_iter().map(FindingRow::of).collect();
    let printed = if json { print_json(&rows, out) } else { print_plain(trace, &rows, out) };
    match printed {
        // A reader that has seen enough must not turn findings into a pass.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if trace.unjudged_ticks() > 0 => {
            let ticks = counted(trace.unjudged_ticks() as usize, "tick");
            let cause = "since the header's `y` or `anchor` cannot be read";
            Err(Failure::Other(format!("{name}: {ticks} went unjudged, {cause}")))
        }
        _ if rows.is_empty() => Ok(()),
        _ => Err(Failure::Reported),
    }
}

fn warn(trace: &Trace, name: &str) {
    for flaw in trace.flaws() {
        tell("warning", printable(&format!("{name}:{flaw}")));
    }
    if trace.skipped_lines() > 1 {
        let lines = Grouped(trace.skipped_lines());
        tell("warning", format_args!("{name}: {lines} lines were skipped in all"));
    }
    let (listed, all) = (trace.findings().len(), trace.finding_count());
    if listed < all {
        let (listed, all) = (Grouped(listed), Grouped(all));
        tell("note", format_args!("{name}: only the first {listed} of {all} findings are listed"));
    }
    if let Some(take) = trace.first_take_without_solids() {
        let bare = if trace.has_solids() { format!("take {take}") } else { "it".into() };
        let advice = "list them as the header's `objects`, or give --level";
        tell("note", format_args!("{name}: {bare} has no solids to collide with; {advice}"));
    }
}

/// A game's ids may hold characters that a terminal would obey.
fn printable(text: &str) -> String {
    let shown = |it: char| if it.is_control() { it.escape_debug().to_string() } else { it.into() };
    text.chars().map(shown).collect()
}

fn print_json(rows: &[FindingRow<'_>], out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, rows)?;
    writeln!(out)
}

fn print_plain(trace: &Trace, rows: &[FindingRow<'_>], out: &mut impl Write) -> io::Result<()> {
    let takes = trace.newest().number();
    for FindingRow { kind, take, tick, says, .. } in rows {
        let take = if takes > 1 { format!("take {take}, ") } else { String::new() };
        writeln!(out, "{take}tick {tick}: {kind}: {}", printable(says))?;
    }
    let ticks = counted(trace.tick_count() as usize, "tick");
    writeln!(out, "{} in {ticks}", counted(trace.finding_count(), "finding"))
}
