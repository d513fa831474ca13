//! The runner on ten rows of 1,000 tiles, through `cholla simulate`, in time and in instructions.
//!
//! Each figure is that of a long run less that of a run of no ticks, which leaves out the loading.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use cholla::{Buttons, Kind, Level, Object, Rect, Replay, Script};

use crate::scenes::{SIDE, track};
use crate::{Engine, ROUNDS, lap, rapier};

/// Makes this program one that only runs Rapier, for that many ticks.
pub const RAPIER_ALONE: &str = "--rapier";
const TIMED_TICKS: u64 = 1_200_000;
const COUNTED_TICKS: u64 = 120_000;
/// The runner turns round after this many ticks, three quarters of the way along.
const LAP_TICKS: u64 = 6_000;

fn rows() -> Level {
    let mut level = track(1_000);
    level.settings.bounds.h = (100 * SIDE).into();
    for (row, tile) in (1..10).flat_map(|row| (0..1_000).map(move |tile| (row, tile))) {
        let rect = Rect::new(tile * SIDE, row * 10 * SIDE, SIDE, SIDE);
        level.objects.push(Object::new(Kind::Solid, format!("tile-{row}-{tile}"), rect));
    }
    // Rapier knows nothing of a level's sides, and its runner would drift off the end.
    for (id, x) in [("left-wall", -SIDE), ("right-wall", 1_000 * SIDE)] {
        level.objects.push(Object::new(Kind::Solid, id, Rect::new(x, 0, SIDE, 9 * SIDE)));
    }
    level
}

/// To and fro, with a full jump each second.
fn buttons(tick: u64) -> Buttons {
    let way = if (tick / LAP_TICKS).is_multiple_of(2) { Buttons::RIGHT } else { Buttons::LEFT };
    way | Buttons::JUMP.when(tick % 60 < 30)
}

pub fn run_rapier(ticks: u64) {
    assert_on_the_floor(rapier::Runner::new(&rows()), ticks);
}

/// A runner that has fallen off meets nothing, and so seems fast.
fn assert_on_the_floor(engine: impl Engine, ticks: u64) {
    let [_, top] = lap(engine, ticks, buttons).reach;
    assert!(top > 0.0, "the runner has fallen to {top}");
}

pub fn race(cholla: &Path) {
    let scratch = |name: &str| std::env::temp_dir().join(format!("{}-{name}", std::process::id()));
    let (level_file, counts_file) = (scratch("rows.ron"), scratch("callgrind"));
    let (mut level, mut script) = (rows(), Script::default());
    assert_on_the_floor(crate::cholla(&level), TIMED_TICKS);
    (0..TIMED_TICKS).for_each(|tick| script.hold(buttons(tick), 1));
    level.replays.push(Replay::new("run", script));
    std::fs::write(&level_file, level.to_ron()).expect("room for the level");

    let this_program = std::env::current_exe().expect("a path to this program");
    let simulate = ["simulate", "--replay", "run", "--last"].map(PathBuf::from);
    let entrants = [
        (
            "Cholla",
            [&[cholla.into()], &simulate[..], &[level_file.clone(), "--ticks".into()]].concat(),
        ),
        ("Rapier", vec![this_program, RAPIER_ALONE.into()]),
    ];
    let mut best = [[Duration::MAX; 2]; 2];
    for _ in 0..ROUNDS {
        for ([idle, busy], (_, words)) in best.iter_mut().zip(&entrants) {
            (*idle, *busy) = (time(words, 0).min(*idle), time(words, TIMED_TICKS).min(*busy));
        }
    }
    println!("A runner on ten rows of 1,000 tiles, through the command line");
    for ([idle, busy], (name, words)) in best.into_iter().zip(&entrants) {
        let each = (busy - idle).as_secs_f64() * 1e9 / TIMED_TICKS as f64;
        let [idle, busy] = [0, COUNTED_TICKS].map(|ticks| instructions(words, ticks, &counts_file));
        println!(
            "  {name:<16} {each:>10.1} ns a tick {:>7} instructions",
            (busy - idle) / COUNTED_TICKS
        );
    }
    for file in [level_file, counts_file] {
        std::fs::remove_file(file).expect("a file that was just written");
    }
}

/// Runs a command line, with the ticks as its last word.
fn time(words: &[PathBuf], ticks: u64) -> Duration {
    let start = Instant::now();
    let output = Command::new(&words[0]).args(&words[1..]).arg(ticks.to_string()).output();
    let output = output.unwrap_or_else(|error| panic!("{}: {error}", words[0].display()));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    start.elapsed()
}

fn instructions(words: &[PathBuf], ticks: u64, counts_file: &Path) -> u64 {
    let into_file = format!("--callgrind-out-file={}", counts_file.display());
    time(
        &[&["valgrind", "--tool=callgrind", &into_file].map(PathBuf::from), words].concat(),
        ticks,
    );
    let counts = std::fs::read_to_string(counts_file).expect("callgrind's counts");
    let total = counts.lines().find_map(|line| line.strip_prefix("summary: ")?.parse().ok());
    total.expect("a summary among the counts")
}
