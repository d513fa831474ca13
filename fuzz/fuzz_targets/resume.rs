//! Any bytes are refused, or resumed as a run that can be saved again.
#![no_main]

use std::sync::LazyLock;

use cholla::{Buttons, Level, World};

const LEVEL: &str = include_str!("../../tests/frozen/v1/saved-level.ron");

static WORLD: LazyLock<World> =
    LazyLock::new(|| Level::from_ron(LEVEL).and_then(World::new).expect("it is frozen"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut run) = WORLD.resume(bytes) {
        run.step(Buttons::RIGHT);
        assert_eq!(WORLD.resume(run.save()).map(|again| again.hash()), Ok(run.hash()));
    }
});
