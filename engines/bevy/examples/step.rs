//! Times a step through the plugin beside one in plain Rust, on the same level and inputs.
//!
//! `cargo run --release --no-default-features --example step`

use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_cholla::prelude::*;

const STEPS: u32 = 1_000_000;
/// Frames cost little beside this many ticks, and their messages still fit in a cache.
const TICKS_A_FRAME: u32 = 1000;

fn buttons(tick: u64) -> Buttons {
    let way = if tick % 80 < 40 { Buttons::RIGHT } else { Buttons::LEFT };
    way | Buttons::JUMP.when(tick % 40 < 10)
}

/// `play` gives the time that its steps took, and its final hash.
fn report(name: &str, play: impl Fn() -> (Duration, u64)) {
    let (best, hash) = (0..5).map(|_| play()).min().unwrap_or_default();
    let nanoseconds = best.as_secs_f64() * 1e9 / f64::from(STEPS);
    println!("{name:<44} {nanoseconds:>6.0} ns  {hash:016x}");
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

fn in_an_app(level: &Level) -> (Duration, u64) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), ChollaPlugin))
        .add_systems(ChollaTick, steer.before(ChollaSystems::Step));
    let (root, mut clock) = (app.world_mut().spawn(level.start()).id(), Clock::paused());
    clock.advance(TICKS_A_FRAME);
    let time = timed(|| {
        for _ in 0..STEPS / TICKS_A_FRAME {
            app.world_mut().entity_mut(root).insert(clock.clone());
            app.update();
        }
    });
    (time, app.world().get::<Run>(root).map_or(0, |run| run.hash()))
}

fn main() -> Result<(), cholla::LevelError> {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels/first-steps.ron");
    let level = Level::new(cholla::Level::load(file)?)?;
    let inputs = || (0..u64::from(STEPS)).map(|tick| black_box(buttons(tick)));
    report("cholla::Run::step", || {
        let mut run = cholla::World::start(&level);
        (timed(|| inputs().for_each(|held| run.step(held))), run.hash())
    });
    report("bevy_cholla::Run::step", || {
        let mut run = level.start();
        (timed(|| inputs().for_each(|held| run.step(held))), run.hash())
    });
    report("ChollaTick, with its entities and messages", || in_an_app(&level));
    Ok(())
}
