//! Surviving for a time, with one seed or many.

use cholla::Status;
use cholla::host::finish;
use cholla::solve::{Aim, Question, Verdict, solve, solve_seeds};

use crate::common::{example, status_after, ticks, world};

fn survive(ticks: u64) -> Question {
    Question { aim: Aim::Survive(ticks), ..Question::default() }
}

#[test]
fn the_endless_examples_can_be_survived() {
    for world in ["cactus-run", "tilt-jump"].map(example) {
        let verdict = finish(solve(&world, &survive(900), &mut ticks(500_000)));
        let Verdict::Beatable(route) = verdict else { panic!("{verdict:?}") };
        assert_eq!((route.inputs.ticks(), route.status), (900, Status::Running));
        assert_eq!(status_after(&world, route.seed, &route.inputs), Status::Running);
    }
}

#[test]
fn a_level_without_a_player_just_runs_its_course() {
    let verdict = finish(solve(&example("push-duel"), &survive(3600), &mut ticks(100_000)));
    let Verdict::Unbeatable(reason) = verdict else { panic!("{verdict:?}") };
    assert!(reason.to_string().starts_with("every run is lost by tick"), "{reason}");
}

#[test]
fn the_seeds_that_cannot_be_survived_are_told_from_the_others() {
    // There is one attempt in time to arrive, and what it makes cannot be jumped.
    let wall =
        "Spawner(rect: (100, 32, 20, 400), size: (20, 400), chance: 50, velocity: (-240, 0))";
    let fields = ["movement: (run_speed: 0, jump_cut: 1, coyote_time: 0, jump_buffer: 0)"];
    let world = world(&fields, &["Solid(rect: (0, 0, 200, 32))", wall]);
    let verdicts = finish(solve_seeds(&world, &survive(100), 6, &mut ticks(2_000_000)));
    let idle = "100-".parse().unwrap();
    for (expected_seed, (seed, verdict)) in (0..).zip(&verdicts) {
        assert_eq!(*seed, expected_seed);
        match status_after(&world, *seed, &idle) {
            Status::Dead => assert!(matches!(verdict, Verdict::Unbeatable(_)), "{verdict:?}"),
            _ => assert!(matches!(verdict, Verdict::Beatable(_)), "{verdict:?}"),
        }
    }
    let lost = verdicts.iter().filter(|(_, it)| matches!(it, Verdict::Unbeatable(_))).count();
    assert!((1..6).contains(&lost));
}
