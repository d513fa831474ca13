//! Any valid level runs its first replay without an overflow, and keeps its bodies apart.
#![no_main]

use cholla::{Kind, Level, Placed, Status, World};

const TICKS: u64 = 40;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(level) = Level::from_ron(bytes) else { return };
    let script = level.replays.first().map(|replay| replay.inputs.clone()).unwrap_or_default();
    let mut run = World::new(level).unwrap().start();
    for _ in 0..TICKS {
        run.step_script(&script);
        std::hint::black_box((run.hash(), run.score(), run.events(), run.contacts()));
        let blocks = |it: &Placed<'_>| match it.kind {
            Kind::Player => run.status() == Status::Running,
            kind => matches!(kind, Kind::Crate | Kind::Solid | Kind::Slope),
        };
        for body in run.moving().iter().filter(|it| it.kind.is_body() && blocks(it)) {
            let others = run.overlapping(body.rect);
            let inside = others.iter().find(|it| it.id != body.id && blocks(it));
            assert!(inside.is_none(), "{body:?} is inside {inside:?} at {run:?}");
        }
    }
});
