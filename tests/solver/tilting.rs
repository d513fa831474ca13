//! A proof says that it is for the buttons alone just where tilting could matter.

use cholla::host::finish;
use cholla::solve::{Aim, Question, Verdict, solve};
use cholla::{Status, World};

use crate::common::{FLOOR, START, example, flag, island, status_after, ticks, world};

#[track_caller]
fn admits_tilting(world: &World, aim: Aim) -> bool {
    match finish(solve(world, &Question { aim, ..Question::default() }, &mut ticks(200_000))) {
        Verdict::Unbeatable(reason) => reason
            .to_string()
            .ends_with("this holds for the buttons alone, and tilting may get further"),
        other => panic!("expected a proof, got {other:?}"),
    }
}

#[test]
fn a_gap_that_tilting_clears_is_not_called_hopeless() {
    let gap = world(&[], &[START, &island(500, 32)]);
    assert_eq!(status_after(&gap, 0, &"tilt(9,18) 90R".parse().unwrap()), Status::Won);
    assert!(admits_tilting(&gap, Aim::Win));
}

#[test]
fn only_a_gain_that_could_help_counts() {
    for (physics, for_a_gap, for_a_ledge) in [
        ("tilt_gain: (0, 0)", false, false),
        ("tilt_gain: (100, 0)", true, false),
        ("tilt_gain: (0, 100)", true, true),
        ("tilt_mode: Steer", false, false),
    ] {
        let physics = format!("physics: ({physics})");
        let admits =
            |island: String| admits_tilting(&world(&[&physics], &[START, &island]), Aim::Win);
        assert_eq!(
            [admits(island(500, 32)), admits(island(200, 200))],
            [for_a_gap, for_a_ledge],
            "{physics}"
        );
    }
}

#[test]
fn no_tilt_gets_to_a_goal_that_is_walled_in_or_missing() {
    for physics in ["physics: (sides: Walls)", "physics: (sides: Wrap)"] {
        assert!(!admits_tilting(&world(&[physics], &[FLOOR, &flag(300, 0)]), Aim::Win));
    }
    assert!(!admits_tilting(&example("cactus-run"), Aim::Win));
}

#[test]
fn a_fast_player_may_get_further_past_a_wrapping_side() {
    let beyond = world(&["physics: (sides: Wrap)"], &[FLOOR, &flag(1250, 32)]);
    assert!(admits_tilting(&beyond, Aim::Win));
}

#[test]
fn the_exact_search_tries_no_tilt_at_all() {
    for (physics, admits) in [("", true), ("tilt_mode: Steer", true), ("tilt_gain: (0, 0)", false)]
    {
        let doomed = world(&[&format!("physics: ({physics})")], &["Cactus(rect: (0, 0, 99, 31))"]);
        assert_eq!(admits_tilting(&doomed, Aim::Survive(60)), admits, "{physics}");
    }
}

#[test]
fn a_game_without_tilting_has_no_caveat() {
    let level = |objects: &[&str]| world(&["game: (tilts: false)"], objects);
    assert!(!admits_tilting(&level(&[START, &island(500, 32)]), Aim::Win));
    assert!(!admits_tilting(&level(&["Cactus(rect: (0, 0, 99, 31))"]), Aim::Survive(60)));
}

#[test]
fn tilting_may_fetch_a_key_unless_that_is_walled_in() {
    let door = r#"Solid(rect: (400, 32, 16, 100), when: "!a"), Solid(rect: (400, 132, 800, 16))"#;
    let with_key = |x, y| {
        let key = format!(r#"Marker(rect: ({x}, {y}, 8, 8), signal: "a")"#);
        admits_tilting(&world(&[], &[FLOOR, door, &key, &flag(900, 32)]), Aim::Win)
    };
    assert_eq!([with_key(100, 500), with_key(600, 32)], [true, false]);
}
