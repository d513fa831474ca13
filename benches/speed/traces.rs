//! An hour of another game: 60 ticks a second, with 20 bodies that hop along a floor of tiles.
#![expect(clippy::expect_used, reason = "the trace is valid, and a string takes any text")]

use std::fmt::Write;
use std::sync::LazyLock;

use cholla::Rect;
use cholla::frames::{Focus, FrameSource};
use cholla::trace::{TakeCursor, Trace, TraceOptions, TraceReader, exact_move, remake};
use divan::Bencher;
use divan::counter::BytesCount;

const TICKS: u64 = 60 * 60 * 60;
const BODIES: u64 = 20;

static HOUR: LazyLock<String> = LazyLock::new(|| {
    let tiles = (0..2000).map(|at| format!(r#"{{"id":"t{at}","rect":[{},600,32,32]}}"#, 32 * at));
    let tiles = tiles.collect::<Vec<_>>().join(",");
    let mut text = format!("{{\"trace\":1,\"y\":\"down\",\"objects\":[{tiles}]}}\n");
    for tick in 0..TICKS {
        let bodies = (0..BODIES).map(|body| hopper(body, tick)).collect::<Vec<_>>().join(",");
        let stamina = tick % 100;
        writeln!(text, r#"{{"tick":{tick},"bodies":[{bodies}],"values":{{"stamina":{stamina}}}}}"#)
            .expect("room for the line");
    }
    text
});

/// It runs to and fro, and is in the air for half of the time.
fn hopper(body: u64, tick: u64) -> String {
    let place = |tick: u64| {
        let (along, flight) = ((tick % 1200).abs_diff(600) as f64, ((tick + body) % 80) as f64);
        (3000.0 * body as f64 + 3.217 * along, 568.0 - (0.247 * flight * (40.0 - flight)).max(0.0))
    };
    let ((x, y), (last_x, last_y)) = (place(tick + 1), place(tick));
    let (dx, dy) = (x - last_x, y - last_y);
    format!(r#"{{"id":"body{body}","rect":[{x:.3},{y:.3},24,32],"wanted":[{dx:.3},{dy:.3}]}}"#)
}

fn open(text: &str) -> Trace {
    let mut reader = TraceReader::new(TraceOptions::default());
    text.as_bytes().chunks(1 << 20).for_each(|chunk| reader.feed(chunk));
    reader.into_trace()
}

/// With the search for findings. The target is 3 s and 300 MB.
#[divan::bench(sample_count = 3)]
fn open_an_hour(bencher: Bencher<'_, '_>) {
    let trace = open(&HOUR);
    assert_eq!((trace.tick_count(), trace.finding_count(), trace.dropped()), (TICKS, 0, None));
    eprintln!("An hour is kept in {} MB.", trace.bytes() / 1_000_000);
    bencher.counter(BytesCount::new(HOUR.len())).bench_local(|| open(&HOUR));
}

/// To the frame that a view draws, with the exact sweep of a body.
#[divan::bench]
fn seek_in_an_hour(bencher: Bencher<'_, '_>) {
    let (trace, mut cursor, mut tick) = (open(&HOUR), TakeCursor::default(), 0);
    let focus = Focus { area: Rect::new(0, -720, 1280, 720), ..Focus::default() };
    bencher.bench_local(|| {
        tick = (tick + 77_777) % TICKS;
        cursor.seek(trace.newest(), tick);
        (cursor.frame(&focus), exact_move(trace.newest(), "body0", tick))
    });
}

/// One body's trail and plots.
#[divan::bench(sample_count = 3)]
fn chart_an_hour(bencher: Bencher<'_, '_>) {
    let trace = open(&HOUR);
    bencher.bench_local(|| TakeCursor::default().chart(trace.newest(), None, usize::MAX));
}

#[divan::bench(sample_count = 3)]
fn make_a_level_from_an_hour(bencher: Bencher<'_, '_>) {
    let trace = open(&HOUR);
    bencher.bench_local(|| remake(trace.newest(), "body0", trace.tolerance()));
}
