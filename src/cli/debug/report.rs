//! `cholla debug --report`: the findings of a whole trace, for people and for programs.

use std::io::{self, BufRead, BufReader, Read, Write};

use serde::Serialize;

use crate::cli::failure::{Failure, tell};
use crate::geometry::Vec2;
use crate::id::Id;
use crate::limits::{Grouped, counted};
use crate::trace::{Evidence, Trace, TraceFinding, TraceOptions, TraceReader};

const CHUNK: usize = 1 << 20;

#[derive(Serialize)]
struct FindingRow<'a> {
    kind: &'static str,
    take: usize,
    tick: u64,
    ticks: u64,
    body: &'a Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<&'a Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    push: Option<Vec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    percent: Option<f64>,
    says: String,
}

impl<'a> FindingRow<'a> {
    fn of(finding: &'a TraceFinding) -> Self {
        let &TraceFinding { take, tick, ticks, ref body, ref object, evidence, axes } = finding;
        let (push, percent) = match evidence {
            Evidence::Inside { push, percent, .. } => {
                (Some(axes.vector(push)), Some((percent * 1e6).round() / 1e6))
            }
            _ => (None, None),
        };
        let (kind, object, says) = (finding.kind(), object.as_ref(), finding.says());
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
        _ if rows.is_empty() => Ok(()),
        _ => Err(Failure::Reported),
    }
}

fn warn(trace: &Trace, name: &str) {
    trace.flaws().iter().for_each(|flaw| tell("warning", format_args!("{name}:{flaw}")));
    if trace.skipped_lines() > 1 {
        let lines = Grouped(trace.skipped_lines());
        tell("warning", format_args!("{name}: {lines} lines were skipped in all"));
    }
    let (listed, all) = (trace.findings().len(), trace.finding_count());
    if listed < all {
        let (listed, all) = (Grouped(listed), Grouped(all));
        tell("note", format_args!("{name}: only the first {listed} of {all} findings are listed"));
    }
    if trace.tick_count() > 0 && !trace.has_solids() {
        let advice = "list them as the header's `objects`, or give --level";
        tell("note", format_args!("{name}: it has no solids to collide with; {advice}"));
    }
}

fn print_json(rows: &[FindingRow<'_>], out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, rows)?;
    writeln!(out)
}

fn print_plain(trace: &Trace, rows: &[FindingRow<'_>], out: &mut impl Write) -> io::Result<()> {
    let takes = trace.newest().number();
    for FindingRow { kind, take, tick, says, .. } in rows {
        let take = if takes > 1 { format!("take {take}, ") } else { String::new() };
        writeln!(out, "{take}tick {tick}: {kind}: {says}")?;
    }
    let ticks = counted(trace.tick_count() as usize, "tick");
    writeln!(out, "{} in {ticks}", counted(trace.finding_count(), "finding"))
}
