//! Builds levels and checks verdicts. By default a jump rises 100 and carries 160.

use std::sync::Arc;

use cholla::host::{Stopwatch, SystemClock, finish};
use cholla::solve::{Budget, Meter, Proof, Question, Route, Verdict, solve};
use cholla::{Level, Script, Status, World};

pub const HERO: &str = r#"Player(id: "hero", rect: (20, 32, 24, 32))"#;
/// Ground from x = 0 to 200, and from 0 to 1200, with the top at y = 32.
pub const START: &str = r#"Solid(id: "start", rect: (0, 0, 200, 32))"#;
pub const FLOOR: &str = r#"Solid(id: "floor", rect: (0, 0, 1200, 32))"#;
/// It helps nobody for a long time, but leaves the bound nothing to prove.
pub const LATE_SPAWNER: &str = "Spawner(rect: (0, 700, 40, 40), spawns: Solid, delay: 1000)";
/// No assists, so that an outcome can be worked out by hand.
pub const CRISP: &str = "movement: (run_accel: 0, jump_cut: 1, coyote_time: 0, jump_buffer: 0, \
                         corner_correction: 0)";

/// A level with these top-level fields and objects. Unless they say otherwise, it is 1200 by 800
/// and its player is [`HERO`].
pub fn level_text(fields: &[&str], objects: &[&str]) -> String {
    let lacks = |list: &[&str], word| !list.iter().any(|item| item.starts_with(word));
    let bounds = lacks(fields, "bounds").then_some("bounds: (0, 0, 1200, 800)");
    let fields: Vec<_> = fields.iter().copied().chain(bounds).collect();
    let objects: Vec<_> =
        objects.iter().copied().chain(lacks(objects, "Player").then_some(HERO)).collect();
    format!("(version: 1, {}, objects: [{}])", fields.join(", "), objects.join(",\n"))
}

pub fn world(fields: &[&str], objects: &[&str]) -> World {
    World::new(Level::from_ron(level_text(fields, objects)).unwrap()).unwrap()
}

pub fn example(name: &str) -> World {
    World::new(Level::load(format!("levels/{name}.ron")).unwrap()).unwrap()
}

pub fn flag(x: i32, y: i32) -> String {
    format!(r#"Goal(id: "flag", rect: ({x}, {y}, 32, 32))"#)
}

/// Ground from `x` on, with the flag on it.
pub fn island(x: i32, top: i32) -> String {
    format!(r#"Solid(id: "island", rect: ({x}, 0, 200, {top})), {}"#, flag(x + 150, top))
}

pub fn ticks(ticks: u64) -> Meter {
    Meter::new(Budget::ticks(ticks), Stopwatch::start(Arc::new(SystemClock::default())))
}

pub fn verdict(world: &World) -> Verdict {
    finish(solve(world, &Question::default(), &mut ticks(1_000_000)))
}

/// How a run stands after the script, played without the solver's help.
pub fn status_after(world: &World, seed: u64, inputs: &Script) -> Status {
    let mut run = world.start_with_seed(seed);
    (0..inputs.ticks()).for_each(|_| run.step_script(inputs));
    run.status()
}

/// The route that must be found, which must win.
#[track_caller]
pub fn beaten(world: &World) -> Route {
    match verdict(world) {
        Verdict::Beatable(route) => {
            assert_eq!(status_after(world, route.seed, &route.inputs), Status::Won);
            route
        }
        other => panic!("expected a route, got {other:?}"),
    }
}

/// The reason that must be given, without what it says of tilting.
#[track_caller]
pub fn reason(world: &World) -> String {
    match verdict(world) {
        Verdict::Unbeatable(Proof::ButtonsAlone(reason)) => reason.to_string(),
        Verdict::Unbeatable(reason) => reason.to_string(),
        other => panic!("expected a proof, got {other:?}"),
    }
}

/// The files of the levels in `levels`, without those that they share.
pub fn shipped_levels() -> impl Iterator<Item = std::path::PathBuf> {
    let files = std::fs::read_dir("levels").unwrap().map(|entry| entry.unwrap().path());
    files.filter(|it| {
        !["canyon-tuning.ron", "canyon-art.ron", "art"].iter().any(|name| it.ends_with(name))
    })
}
