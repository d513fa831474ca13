//! Times a step through the plugin beside one in plain Rust, on the same level and inputs.
//!
//! `cargo run --release --no-default-features --example step [STEPS]`

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_cholla::prelude::*;

/// Frames cost little beside this many ticks, and their messages still fit in a cache.
const TICKS_A_FRAME: u32 = 1000;
/// A whole frame takes so much longer that this many times fewer are timed.
const FEWER_FRAMES: u32 = 50;
const CRATES: u32 = 2000;

fn buttons(tick: u64) -> Buttons {
    let way = if tick % 80 < 40 { Buttons::RIGHT } else { Buttons::LEFT };
    way | Buttons::JUMP.when(tick % 40 < 10)
}

/// Prints and gives the best of five in ns a step. `play` gives its time, and its hash if it ran.
fn report(name: &str, steps: u32, play: impl Fn() -> (Duration, Option<u64>)) -> f64 {
    let (best, hash) = (0..5).map(|_| play()).min().unwrap_or_default();
    let nanoseconds = best.as_secs_f64() * 1e9 / f64::from(steps);
    row(name, nanoseconds, &hash.map_or(String::new(), |hash| format!("  {hash:016x}")));
    nanoseconds
}

fn row(name: &str, nanoseconds: f64, note: &str) {
    println!("  {name:<54} {nanoseconds:>7.0} ns{note}");
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn steer(mut runs: Query<(&Run, &mut Controls)>) {
    for (run, mut controls) in &mut runs {
        controls.hold(buttons(run.tick()));
    }
}

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default()))
        .add_systems(ChollaTick, steer.before(ChollaSystems::Step));
    app
}

/// The same schedule as often, with a system that does nothing in the place of the plugin's.
fn without_the_plugin(level: &Level, frames: u32, ticks: u32) -> (Duration, Option<u64>) {
    let mut app = app();
    app.edit_schedule(ChollaTick, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.add_systems((|| {}).in_set(ChollaSystems::Step));
    });
    app.add_systems(RunFixedMainLoop, move |world: &mut World| {
        world.schedule_scope(ChollaTick, |world, it| (0..ticks).for_each(|_| it.run(world)));
    });
    app.world_mut().spawn(level.start());
    app.update();
    (timed(|| (0..frames).for_each(|_| app.update())), None)
}

fn with_the_plugin(level: &Level, frames: u32, ticks: u32) -> (Duration, Option<u64>) {
    let mut app = app();
    app.add_plugins(ChollaPlugin);
    let root = app.world_mut().spawn((level.start(), Clock::paused())).id();
    app.update();
    let time = timed(|| {
        for _ in 0..frames {
            if let Some(mut clock) = app.world_mut().get_mut::<Clock>(root) {
                clock.advance(ticks);
            }
            app.update();
        }
    });
    (time, app.world().get::<Run>(root).map(|run| run.hash()))
}

fn compare(name: &str, level: &Level, frames: u32, ticks: u32) {
    let steps = frames * ticks;
    let inputs = || (0..u64::from(steps)).map(|tick| black_box(buttons(tick)));
    println!("{name}: {steps} steps, {ticks} a frame");
    report("A  cholla::Run::step", steps, || {
        let mut run = cholla::World::start(level);
        (timed(|| inputs().for_each(|held| run.step(held))), Some(run.hash()))
    });
    report("B  bevy_cholla::Run::step, which records", steps, || {
        let mut run = level.start();
        (timed(|| inputs().for_each(|held| run.step(held))), Some(run.hash()))
    });
    let bevy = report("C  Bevy alone, running the schedule with no step", steps, || {
        without_the_plugin(level, frames, ticks)
    });
    let all = report("D  Bevy and the plugin, with entities and messages", steps, || {
        with_the_plugin(level, frames, ticks)
    });
    row("D less C: a step through the plugin", all - bevy, "");
}

/// A player who runs to and fro beside a row of crates that sleep.
fn warehouse() -> Result<cholla::Level, cholla::LevelError> {
    let width = 1000 + 20 * CRATES;
    let one = |n| format!(r#"Crate(id: "crate-{n}", rect: ({}, 10, 10, 10)),"#, 1000 + 20 * n);
    let crates: String = (0..CRATES).map(one).collect();
    cholla::Level::from_ron(format!(
        r#"(version: 1, bounds: (0, 0, {width}, 400), objects: [
            Player(id: "hero", rect: (20, 10, 10, 10)),
            Solid(id: "wall", rect: (900, 10, 10, 390)),
            Solid(id: "floor", rect: (0, 0, {width}, 10)), {crates}])"#
    ))
}

fn main() -> Result<(), Box<dyn Error>> {
    let steps: u32 = std::env::args().nth(1).map_or(Ok(1_000_000), |steps| steps.parse())?;
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels/first-steps.ron");
    let (level, frames) = (Level::new(cholla::Level::load(file)?)?, steps.div_ceil(TICKS_A_FRAME));
    compare("first-steps.ron", &level, frames, TICKS_A_FRAME);
    let crates = Level::new(warehouse()?)?;
    compare(&format!("{CRATES} sleeping crates"), &crates, frames, TICKS_A_FRAME);
    compare("first-steps.ron", &level, steps.div_ceil(FEWER_FRAMES), 1);
    Ok(())
}
