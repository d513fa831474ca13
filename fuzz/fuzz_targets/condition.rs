//! Any text is refused, or read as a condition or a breakpoint that survives writing, and that a
//! run can judge.
#![no_main]

use cholla::replay::Breakpoint;
use cholla::{Buttons, Level, World};

const LEVEL: &str = r#"(version: 2, bounds: (0, 0, 99, 99), objects: [
    Solid(id: "door", rect: (4, 0, 8, 8)),
    Player(rect: (0, 0, 8, 8)),
    Marker(rect: (0, 0, 8, 8), signal: "red"),
    Marker(rect: (2, 0, 8, 8), signal: "coin", acts: Hold),
])"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let as_condition = format!("signal={text}").parse::<Breakpoint>();
    let mut level = Level::from_ron(LEVEL).unwrap();
    let mut run = World::new(level.clone()).unwrap().start();
    level.objects[0].logic.get_or_insert_default().when = text.into();
    if let Ok(world) = World::new(level) {
        assert!(as_condition.is_ok() || text.is_empty());
        run = world.start();
    }
    for breakpoint in [as_condition, text.parse()].into_iter().flatten() {
        run.step(Buttons::RIGHT);
        std::hint::black_box(breakpoint.holds(&run));
        assert_eq!(breakpoint.to_string().parse(), Ok(breakpoint));
    }
});
