//! Input at the limits works, and input past them gets a refusal that names the limit.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::common::{FLOOR, Folder, HERO, level};

#[test]
fn each_number_may_reach_its_limit_and_no_further() {
    for (object, field, most, limit) in [
        ("Solid(rect: (-N, 0, 1, 1))", "seed: 0", "10000000", "±10,000,000"),
        ("Solid(rect: (0, 0, 1, N))", "seed: 0", "10000000", "at most 10,000,000"),
        ("Crate(rect: (0, 0, 1, 1), velocity: (N, -N))", "seed: 0", "1000000", "±1,000,000"),
        ("Goal(rect: (0, 0, 1, 1), path: [(9, N)])", "seed: 0", "10000000", "±10,000,000"),
        (HERO, "physics: (gravity: N)", "1000000", "±1,000,000"),
        (HERO, "movement: (jump_speed: N)", "1000000", "0 to 1,000,000"),
    ] {
        let with = |number: &str| Folder::with(level(&[object], &[field]).replace('N', number));
        with(most).run(0, &["simulate", "level.ron", "--last"]);
        with(&format!("{most}.000001")).run(1, &["check", "level.ron"]).complains_of(&[limit]);
    }
}

#[test]
fn the_tick_rate_is_a_whole_number_in_its_range() {
    for (rate, cause) in [("9", "10 to 1,000"), ("1001", "10 to 1,000"), ("59.94", "whole")] {
        let folder = Folder::with(level(&[HERO], &[&format!("physics: (tick_rate: {rate})")]));
        folder.run(1, &["check", "level.ron"]).complains_of(&[cause]);
    }
}

#[test]
fn a_run_has_a_greatest_length() {
    let folder = Folder::with(level(&[HERO], &[]));
    for flags in [["--ticks", "100000001"], ["--inputs", "100000000R 1L"]] {
        let printed = folder.run(2, &[&["simulate", "level.ron"], &flags[..]].concat());
        printed.complains_of(&["at most 100,000,000 ticks"]);
    }
}

#[test]
fn an_oversized_file_is_refused() {
    let folder = Folder::with("");
    File::create(folder.path("level.ron")).unwrap().set_len((256 << 20) + 1).unwrap();
    folder.run(1, &["check", "level.ron"]).complains_of(&["256 MiB"]);
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["objects: ", "props: {\"a\": ", "bounds: "] {
        let folder = Folder::with(format!("Level(version: 1, {opening}{}", "[(".repeat(100_000)));
        for command in ["check", "fmt"] {
            let printed = folder.run(1, &[command, "level.ron"]);
            printed.complains_of(&["level.ron:1:"]);
            assert!(printed.err.len() < 1000, "{}", printed.err);
        }
    }
}

#[test]
fn a_pile_in_one_spot_gets_a_short_report_and_frees_the_player() {
    let mut objects = vec!["Solid(rect: (-8, -20, 32, 32))"; 5000];
    objects.push(HERO);
    let folder = Folder::with(level(&objects, &[]));
    assert_eq!(folder.run(0, &["check", "level.ron"]).err.lines().count(), 2);
    assert_eq!(folder.last_tick(&["--ticks", "2"])["bodies"][0]["rect"][1], 12);
}

#[test]
fn a_reader_that_has_seen_enough_ends_the_run_quietly() {
    let folder = Folder::with(level(&[FLOOR, HERO], &[]));
    let mut child = Command::new(env!("CARGO_BIN_EXE_cholla"))
        .args(["simulate", "--ticks", "100000000"])
        .arg(folder.path("level.ron"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(first.starts_with("tick 0: running"), "{first}");
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_count_too_large_to_read_is_told_its_limit() {
    let door = r#"Solid(rect: (0, 0, 8, 8), when: "coin >= 99999999999")"#;
    Folder::with(level(&[door], &[]))
        .run(1, &["check", "level.ron"])
        .complains_of(&["4,294,967,295"]);
    let row = r#"layers: [(name: "a", rows: ["1*99999999999999999999"])]"#;
    Folder::with(level(&[], &[row])).run(1, &["check", "level.ron"]).complains_of(&["16,384"]);
}
