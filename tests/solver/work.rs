//! Budgets, cancelling, hints and determinism.

use std::ops::ControlFlow;

use cholla::solve::{Question, Stop, Verdict, solve, winnable};
use cholla::{Level, World};

use crate::common::{START, beaten, island, ticks, world};

fn hinted(hint: &str) -> Question {
    Question { hint: Some(hint.parse().unwrap()), ..Question::default() }
}

#[test]
fn the_same_level_gives_the_same_route_in_any_order_of_its_objects() {
    let mut level = Level::load("levels/first-steps.ron").unwrap();
    let route = beaten(&World::new(level.clone()).unwrap());
    level.objects.reverse();
    assert_eq!(beaten(&World::new(level).unwrap()), route);
}

#[test]
fn the_watcher_sees_progress_and_can_cancel() {
    let mut meter = ticks(u64::MAX).watched(|progress| {
        if progress.ticks < 500 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let verdict = solve(&world(&[], &[START, &island(407, 32)]), &Question::default(), &mut meter);
    let Verdict::Unknown(effort) = verdict else { panic!("{verdict:?}") };
    assert_eq!(effort.stop, Stop::Cancelled);
    assert!((500..700).contains(&effort.ticks), "{effort}");
}

#[test]
fn an_earlier_route_that_still_wins_needs_no_search() {
    let before = beaten(&world(&[], &[START, &island(320, 32)]));
    let (after, mut meter) = (world(&[], &[START, &island(310, 32)]), ticks(10_000));
    let question = Question { hint: Some(before.inputs.clone()), ..Question::default() };
    assert_eq!(winnable(&after, &question, &mut meter), Some(true));
    assert!(meter.progress().ticks <= before.inputs.ticks());
}

#[test]
fn a_hint_that_fails_or_cheats_changes_nothing() {
    let (near, far) =
        (world(&[], &[START, &island(320, 32)]), world(&[], &[START, &island(500, 32)]));
    assert_eq!(winnable(&near, &hinted("200R"), &mut ticks(50_000)), Some(true));
    assert_eq!(winnable(&far, &hinted("place(650,32) 5-"), &mut ticks(50_000)), Some(false));
    assert_eq!(winnable(&near, &hinted("5L"), &mut ticks(30)), None);
}
