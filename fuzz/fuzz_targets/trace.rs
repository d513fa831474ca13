//! Any bytes are read as a trace, and alike in any chunks. All that is worked out from it holds.
#![no_main]

use std::sync::Arc;

use cholla::frames::{Focus, FrameSource};
use cholla::trace::{TakeCursor, Trace, TraceOptions, TraceReader, TraceTake, exact_move, remake};
use cholla::{Fixed, Level, World};

const LEVEL: &str = include_str!("../../tests/frozen/v2/level.ron");

fn written(trace: &Trace) -> String {
    trace.lines().map(|line| line + "\n").collect()
}

fn look_at(take: &TraceTake) {
    let (level, mut cursor) = (take.level(), TakeCursor::default());
    let focus = Focus { area: level.settings.bounds, ..Focus::default() };
    World::new(level).expect("the views' level is valid");
    assert!(cursor.chart(take, None, usize::MAX));
    let Some(lead) = take.lead() else { return };
    for tick in take.ticks_from(0) {
        cursor.seek(take, tick.tick);
        assert!(cursor.frame(&focus).is_some());
        exact_move(take, &lead.id, tick.tick);
    }
    if let Some(remade) = remake(take, &lead.id, Fixed::ONE) {
        World::new(remade.level).expect("a remade level is valid");
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let trace = TraceReader::read(bytes, TraceOptions::default());
    trace.takes().for_each(look_at);
    assert!(trace.findings().iter().all(|finding| !finding.says().is_empty()));

    // As with `--level`, and with so little memory that the oldest takes and lines are dropped.
    let level = Level::from_ron(LEVEL).ok().map(Arc::new);
    let cramped = TraceReader::read(bytes, TraceOptions { level, memory: 0, ..Default::default() });
    assert_eq!(cramped.tick_count(), trace.tick_count());
    cramped.takes().for_each(look_at);

    let (text, mut reader) = (written(&trace), TraceReader::new(TraceOptions::default()));
    bytes.chunks(7).for_each(|chunk| reader.feed(chunk));
    assert_eq!(written(&reader.into_trace()), text);
    let again = TraceReader::read(text.as_bytes(), TraceOptions::default());
    assert_eq!((again.tick_count(), again.skipped_lines()), (trace.tick_count(), 0));
});
