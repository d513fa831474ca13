//! Budgets, slices, cancelling, hints and determinism.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use cholla::host::{Host, Job, Jobs, Memory, Slices, SystemClock, finish, finish_unless};
use cholla::solve::{Jump, Question, Reach, Verdict, jumps, reach, solve, solve_seeds, winnable};
use cholla::{Level, World};

use crate::common::{LATE_SPAWNER, START, beaten, island, ticks, world};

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
fn the_watcher_sees_progress_and_the_work_can_be_dropped_soon_after() {
    let (sender, seen) = mpsc::channel();
    let mut meter = ticks(u64::MAX).watched(move |progress| sender.send(progress.ticks).unwrap());
    let (world, question) =
        (world(&[], &[START, LATE_SPAWNER, &island(500, 32)]), Question::default());
    let is_enough = || seen.try_iter().any(|ticks| ticks >= 500);
    assert_eq!(finish_unless(solve(&world, &question, &mut meter), is_enough), None);
    assert!((500..800).contains(&meter.progress().ticks), "{:?}", meter.progress());
}

/// Each kind of work on one level, and the ticks that it all took.
async fn all_about(gap: i32) -> (Vec<(u64, Verdict)>, Verdict, Vec<Jump>, Reach, u64) {
    let (world, question) = (world(&[], &[START, &island(gap, 32)]), Question::default());
    let meter = &mut ticks(40_000);
    let seeds = solve_seeds(&world, &question, 2, meter).await;
    let verdict = solve(&world, &question, meter).await;
    let jumps = match &verdict {
        Verdict::Beatable(route) => jumps(&world, route, meter).await.unwrap(),
        _ => Vec::new(),
    };
    let reach = reach(&world, None, meter).await;
    (seeds, verdict, jumps, reach, meter.progress().ticks)
}

#[test]
fn work_that_is_cut_into_slices_comes_to_the_same_as_work_done_at_once() {
    let slices = Arc::<Slices>::default();
    let host = Host {
        storage: Arc::new(Memory::default()),
        data_folder: None,
        clock: Arc::new(SystemClock::default()),
        jobs: Jobs::Slices(Arc::clone(&slices)),
        waker: Arc::new(|| {}),
    };
    // A route and a proof, which take turns.
    let gaps = [370, 500];
    let jobs = gaps
        .map(|gap| Job::spawn(&host, |worker| async move { worker.report(all_about(gap).await) }));
    let mut count = 0;
    while slices.work(&host.stopwatch(), Duration::from_micros(20)).is_some() {
        count += 1;
    }
    assert!(count > 100, "{count} slices");
    let sliced = jobs.map(|job| job.next(Duration::ZERO).unwrap());
    assert!(matches!([&sliced[0].1, &sliced[1].1], [Verdict::Beatable(_), Verdict::Unbeatable(_)]));
    assert_eq!(sliced, gaps.map(|gap| finish(all_about(gap))));
}

#[test]
fn an_earlier_route_that_still_wins_needs_no_search() {
    let before = beaten(&world(&[], &[START, &island(320, 32)]));
    let (after, mut meter) = (world(&[], &[START, &island(310, 32)]), ticks(10_000));
    let question = Question { hint: Some(before.inputs.clone()), ..Question::default() };
    assert_eq!(finish(winnable(&after, &question, &mut meter)), Some(true));
    assert!(meter.progress().ticks <= before.inputs.ticks());
}

#[test]
fn a_hint_that_fails_or_cheats_changes_nothing() {
    let (near, far) =
        (world(&[], &[START, &island(320, 32)]), world(&[], &[START, &island(500, 32)]));
    assert_eq!(finish(winnable(&near, &hinted("200R"), &mut ticks(50_000))), Some(true));
    assert_eq!(
        finish(winnable(&far, &hinted("place(650,32) 5-"), &mut ticks(50_000))),
        Some(false)
    );
    assert_eq!(finish(winnable(&near, &hinted("5L"), &mut ticks(30))), None);
}
