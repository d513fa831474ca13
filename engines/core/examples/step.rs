//! What a step costs in Rust, for each binding's benchmark to stand beside.

use std::time::Instant;

use cholla::{Buttons, Level, LevelError, World};

const STEPS: u32 = 1_000_000;

/// It runs to and fro, and jumps as it turns.
fn held(step: u32) -> Buttons {
    let way = if step % 80 < 40 { Buttons::RIGHT } else { Buttons::LEFT };
    way | Buttons::JUMP.when(step % 40 < 10)
}

fn main() -> Result<(), LevelError> {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels/first-steps.ron");
    let world = World::new(Level::load(file)?)?;
    let round = |_| {
        let (mut run, started) = (world.start(), Instant::now());
        (0..STEPS).for_each(|step| run.step(held(step)));
        (started.elapsed(), run.hash())
    };
    if let Some((time, hash)) = (0..5).map(round).min() {
        println!("Rust: {} ns a step, to {hash:016x}", (time / STEPS).as_nanos());
    }
    Ok(())
}
