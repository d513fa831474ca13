//! Runs the same scenes in Cholla and in its peers, taking turns, and prints each one's best time.
//!
//! `cargo run --release --manifest-path benches/peers/Cargo.toml`
//!
//! With the path of the `cholla` program after that, it races the command line instead.

mod bare;
mod command_line;
mod rapier;
#[path = "../../speed/simulation/scenes.rs"]
mod scenes;

use std::hint::black_box;
use std::time::{Duration, Instant};

use cholla::{Buttons, Level, Run, World};

const ROUNDS: usize = 15;

/// A scene that is being simulated.
trait Engine {
    fn step(&mut self, held: Buttons);
    /// The furthest right and the highest that any body reaches, in units. It shows that the
    /// engines did the same work.
    fn reach(&self) -> [f32; 2];
}

impl Engine for Run {
    fn step(&mut self, held: Buttons) {
        Run::step(self, held);
    }

    fn reach(&self) -> [f32; 2] {
        furthest(self.moving().iter().map(|it| [it.rect.right().to_f32(), it.rect.top().to_f32()]))
    }
}

fn furthest(corners: impl Iterator<Item = [f32; 2]>) -> [f32; 2] {
    corners.fold([f32::MIN; 2], |[right, top], [x, y]| [right.max(x), top.max(y)])
}

fn cholla(level: &Level) -> Run {
    World::new(level.clone()).expect("a valid scene").start()
}

struct Lap {
    time: Duration,
    reach: [f32; 2],
}

/// Times the ticks alone, without setting up.
fn lap(mut engine: impl Engine, ticks: u64, buttons: impl Fn(u64) -> Buttons) -> Lap {
    let start = Instant::now();
    (0..ticks).for_each(|tick| black_box(&mut engine).step(buttons(tick)));
    Lap { time: start.elapsed(), reach: engine.reach() }
}

/// Prints a table in which each time is compared with the first.
fn race(title: &str, ticks: u64, entrants: &[(&str, &dyn Fn(u64) -> Lap)]) {
    let mut best: Vec<_> = entrants.iter().map(|(_, run)| run(ticks)).collect();
    for _ in 1..ROUNDS {
        for (best, (_, run)) in best.iter_mut().zip(entrants) {
            best.time = best.time.min(run(ticks).time);
        }
    }
    println!("{title}, {ticks} ticks");
    for (Lap { time, reach: [right, top] }, (name, _)) in best.iter().zip(entrants) {
        let (each, ratio) =
            (time.as_secs_f64() * 1e9 / ticks as f64, time.div_duration_f64(best[0].time));
        println!(
            "  {name:<16} {each:>10.1} ns a tick {ratio:>7.2} x   reaches ({right:.0}, {top:.0})"
        );
    }
}

fn main() {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => race_libraries(),
        [flag, ticks] if flag == command_line::RAPIER_ALONE => {
            command_line::run_rapier(ticks.parse().expect("a count of ticks"));
        }
        [cholla] => command_line::race(cholla.as_ref()),
        _ => eprintln!("Expected nothing, or the path of the `cholla` program"),
    }
}

fn race_libraries() {
    let (track, buttons) = (scenes::track(10_000), scenes::runner_buttons);
    race(
        "A runner that jumps along 10,000 tiles",
        scenes::RUNNER_TICKS,
        &[
            ("Cholla", &|ticks| lap(cholla(&track), ticks, buttons)),
            ("Rapier", &|ticks| lap(rapier::Runner::new(&track), ticks, buttons)),
            ("Bare sweep", &|ticks| lap(bare::Runner::new(&track), ticks, buttons)),
        ],
    );
    let hills = scenes::hills(10_000);
    race(
        "The same on 10,000 slope tiles",
        scenes::RUNNER_TICKS,
        &[
            ("Cholla", &|ticks| lap(cholla(&hills), ticks, buttons)),
            ("Rapier", &|ticks| lap(rapier::Runner::new(&hills), ticks, buttons)),
            ("Cholla, flat", &|ticks| lap(cholla(&track), ticks, buttons)),
        ],
    );
    race_crates("scattered", scenes::scattered_crates);
    race_crates("packed", scenes::packed_crates);
}

fn race_crates(name: &str, scene: fn(i32) -> Level) {
    let (few, many, idle) = (scene(1_000), scene(10_000), |_| Buttons::NONE);
    for (what, ticks) in
        [("falling", scenes::FALLING_TICKS), ("falling, then resting", 5 * scenes::FALLING_TICKS)]
    {
        race(
            &format!("1,000 {name} crates {what}"),
            ticks,
            &[
                ("Cholla", &|ticks| lap(cholla(&few), ticks, idle)),
                ("Rapier", &|ticks| lap(rapier::Crates::new(&few), ticks, idle)),
                ("Cholla, 10,000", &|ticks| lap(cholla(&many), ticks, idle)),
            ],
        );
    }
}
