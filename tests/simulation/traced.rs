//! What `cholla simulate --json` prints is a trace in which there is nothing to find.

use std::sync::Arc;

use cholla::cli::PrintedTick;
use cholla::trace::{Evidence, Trace, TraceOptions, TraceReader};
use cholla::{Level, Run, Script, World};
use proptest::prelude::*;

use crate::common::seeded;
use crate::random::{Case, case};

fn printed(mut run: Run, script: &Script) -> Vec<u8> {
    let mut bytes = Vec::new();
    PrintedTick::of(&run, script).write_json(&mut bytes).unwrap();
    while run.tick() < script.ticks() {
        run.step_script(script);
        PrintedTick::of(&run, script).write_json(&mut bytes).unwrap();
    }
    bytes
}

/// All but a body that starts inside something.
fn alarms(trace: &Trace) -> Vec<String> {
    assert_eq!(trace.flaws(), []);
    let mut findings = trace.findings();
    findings.retain(|it| !matches!(it.evidence, Evidence::Inside { .. }) || it.last_tick() > 0);
    findings.iter().map(|it| format!("{} at {}: {}", it.kind(), it.tick, it.symptom())).collect()
}

/// Each step lasts so long that the inputs shake nothing.
fn calm_case() -> impl Strategy<Value = Case> {
    case().prop_map(|mut case| {
        case.steps.iter_mut().for_each(|(_, _, ticks)| *ticks += 7);
        case
    })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_random_run_raises_no_alarm(case in calm_case(), names_the_level: bool) {
        let level = names_the_level.then(|| Arc::new(case.level.clone()));
        let options = TraceOptions { level, ..TraceOptions::default() };
        let trace = TraceReader::read(&printed(case.start(), &case.script()), options);
        prop_assert_eq!(alarms(&trace), [""; 0]);
    }
}

/// Each of these would be found, but for `turned` or `placed`.
#[test]
fn what_a_level_does_by_design_raises_no_alarm() {
    for (physics, objects) in [
        ("", "Solid(rect: (0, 10, 21, 9)), Enemy(rect: (0, 19, 20, 20))"),
        ("", "Zone(rect: (0, 0, 99, 99), wind: (0, 20)), Crate(rect: (9, 0, 9, 9))"),
        (
            "",
            "Zone(rect: (50, 0, 99, 99), wind: (-200, 0)), Crate(rect: (40, 0, 9, 9), drive: 100)",
        ),
        ("", "Rung(rect: (0, 9, 99, 4), bounce: 30), Crate(rect: (9, 13, 9, 9))"),
        (
            "",
            r#"Solid(rect: (0, 9, 50, 4), belt: 90), Solid(rect: (50, 9, 50, 4), belt: -90),
            Crate(rect: (40, 13, 9, 9))"#,
        ),
        (
            "sides: Wrap",
            "Solid(rect: (90, 0, 9, 99)), Enemy(rect: (9, 0, 9, 9), turns_at_edges: false)",
        ),
    ] {
        let floor = "Solid(rect: (-50, -9, 300, 9))";
        let text = format!(
            "(version: 2, bounds: (0, -20, 200, 200), physics: ({physics}), objects: [{floor}, {objects}])"
        );
        let run = World::new(Level::from_ron(text).unwrap()).unwrap().start();
        let text = String::from_utf8(printed(run, &"60-".parse().unwrap())).unwrap();
        let found =
            |text: &str| alarms(&TraceReader::read(text.as_bytes(), TraceOptions::default()));
        assert_eq!(found(&text), [""; 0], "{objects}");
        assert_ne!(
            found(&text.replace("turned", "x").replace("placed", "x")),
            [""; 0],
            "{objects}"
        );
    }
}

/// Two things take turns to move a body, each by its rules.
#[test]
fn a_body_that_is_handed_to_and_fro_raises_no_alarm() {
    for (settings, objects, inputs) in [
        (
            "physics: (gravity: 0)",
            "Slope(rect: (40, 110, 10, 10), belt: 300), Player(rect: (120, 120, 10, 10))",
            "22L 8-",
        ),
        (
            "physics: (gravity: 0, max_slope: 4)",
            "Slope(rect: (20, 10, 10, 30), belt: -300), Player(rect: (20, 40, 20, 6))",
            "10R 8-",
        ),
        (
            "physics: (tick_rate: 10)",
            "Solid(rect: (30, 10, 10, 10)), Crate(rect: (40, 10, 10, 10), drive: 60)",
            "tilt(-5,0) 18-",
        ),
        (
            "physics: (gravity: 0, tick_rate: 144)",
            "Ladder(rect: (140, 110, 10, 20), path: [(10, 10)], speed: 300),
            Player(rect: (110, 70, 10, 10))",
            "13L 10R 8LU",
        ),
        (
            "physics: (gravity: 0)",
            "Ladder(rect: (90, 40, 30, 10)), Player(rect: (100, 10, 10, 30))",
            "tilt(0,1) 16D",
        ),
        (
            "physics: (tick_rate: 10)",
            "Rung(rect: (50, 97.307044, 60, 40), path: [(40, 20)], speed: 517.778838),
            Spawner(rect: (60, 10, 1, 10), spawns: Rung, every: 0.2, gap: (40, 80), limit: 3, path: [(10, 50)]),
            Crate(rect: (50, 120, 10, 10)), Solid(rect: (0.000001, 110, 50, 12.081358))",
            "91-",
        ),
        (
            "physics: (tick_rate: 10)",
            "Crate(rect: (20, 10, 30, 20), priority: -1), Solid(rect: (80, 10, 10, 10)),
            Crate(rect: (50, 10, 30, 10), drive: -120, gravity_scale: 0), Player(rect: (10, 10, 10, 40))",
            "8R",
        ),
        (
            "physics: (gravity: 0, tick_rate: 10)",
            r#"Crate(rect: (10, 76.8, 60, 20), priority: 1, when: "a"),
            Crate(rect: (10, 10, 90, 20), gravity_scale: 0, velocity: (0, 480)),
            Marker(rect: (50, 6.8, 40, 40), signal: "a", acts: Hold),
            Crate(rect: (10, 26.8, 50, 30), drive: 0, priority: -1, when: "!a")"#,
            "8-",
        ),
        (
            "physics: (tick_rate: 10)",
            "Solid(rect: (60, 110, 10, 10), path: [(50, 10)], speed: 120),
            Crate(rect: (10, 40, 70, 10)), Rung(rect: (10, 30, 10, 10))",
            "tilt(0,-6) 8-",
        ),
        (
            "physics: (tick_rate: 10)",
            "Zone(rect: (0, 0, 200, 99), wind: (180, 0)), Player(rect: (10, 10, 40, 10)),
            Solid(rect: (0, 10, 10, 40))",
            "16L",
        ),
        (
            "physics: (gravity: -600, tick_rate: 10)",
            "Solid(rect: (60, 130, 10, 10)), Enemy(rect: (35, 98, 32, 32), walk: 0),
            Rung(rect: (20, 30, 10, 20), path: [(60, 130), (90, 80)], speed: 540)",
            "8-",
        ),
    ] {
        let text = format!(
            "(version: 2, bounds: (0, -50, 200, 300), {settings},
            objects: [Solid(rect: (-100, 0, 400, 10)), {objects}])"
        );
        let run = World::new(Level::from_ron(text).unwrap()).unwrap().start();
        let text = printed(run, &inputs.parse().unwrap());
        let trace = TraceReader::read(&text, TraceOptions::default());
        assert_eq!(alarms(&trace), [""; 0], "{objects}");
    }
}

#[test]
fn no_shipped_replay_raises_an_alarm() {
    let files = std::fs::read_dir("levels").unwrap().map(|entry| entry.unwrap().path());
    let mut replays = 0;
    let has_replays = |text: String| text.contains("replays:");
    for file in files.filter(|file| std::fs::read_to_string(file).is_ok_and(has_replays)) {
        let level = Level::load(&file).unwrap();
        let world = World::new(level.clone()).unwrap();
        for replay in &level.replays {
            let run = world.start_with_seed(replay.seed.unwrap_or(level.settings.seed));
            let trace = TraceReader::read(&printed(run, &replay.inputs), TraceOptions::default());
            assert_eq!(trace.tick_count(), replay.inputs.ticks() + 1);
            assert_eq!(alarms(&trace), [""; 0], "{file:?}, {}", replay.name);
            replays += 1;
        }
    }
    assert!(replays >= 10, "{replays}");
}
