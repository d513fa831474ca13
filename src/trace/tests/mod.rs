mod damage;
mod deriving;
mod finding;
mod forgiving;
mod keeping;
mod reading;

use super::{Trace, TraceOptions, TraceReader, TraceTake};

const FROZEN: &str = include_str!("../../../tests/frozen/v1/trace.jsonl");

fn written(trace: &Trace) -> String {
    trace.lines().map(|line| line + "\n").collect()
}

/// Ten tiles of 32 units, `t0` to `t9`, with their tops at y = 0, and then `more`.
fn tiles(more: &str) -> String {
    let tile = |index| format!(r#"{{"id": "t{index}", "rect": [{}, -32, 32, 32]}}"#, 32 * index);
    let objects: Vec<_> =
        (0..10).map(tile).chain((!more.is_empty()).then(|| more.into())).collect();
    format!("{{\"trace\": 1, \"objects\": [{}]}}\n", objects.join(", "))
}

/// A tick for each place of `hero`, which is 8 units a side. `keys` are further keys of that body,
/// and `others` further bodies. Both start with a comma.
fn walk<X: Into<f64> + Copy, Y: Into<f64> + Copy>(
    places: &[(X, Y)],
    keys: &str,
    others: &str,
) -> String {
    let tick = |&(x, y): &(X, Y)| {
        let (x, y): (f64, f64) = (x.into(), y.into());
        format!(
            "{{\"bodies\": [{{\"id\": \"hero\", \"rect\": [{x}, {y}, 8, 8]{keys}}}{others}]}}\n"
        )
    };
    places.iter().map(tick).collect()
}

fn read(text: &str) -> Trace {
    TraceReader::read(text.as_bytes(), TraceOptions::default())
}

fn only_take(trace: &Trace) -> &TraceTake {
    assert_eq!((trace.takes().count(), trace.flaws()), (1, &[][..]));
    trace.newest()
}
