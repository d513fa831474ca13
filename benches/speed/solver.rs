//! The time to a verdict. A route's includes tidying it and replaying it.
#![expect(clippy::expect_used, reason = "the levels are valid, and can be beaten")]

use std::time::Duration;

use cholla::host::{Host, finish};
use cholla::solve::{self, Aim, Budget, Meter, Question, Route, Verdict};
use cholla::{Kind, Level, Object, Path, Rect, Vec2, World};
use divan::Bencher;

use crate::platformers::platformer;

fn meter() -> Meter {
    Meter::new(Budget::ticks(50_000_000), Host::desktop().stopwatch())
}

fn route(world: &World, question: &Question) -> Route {
    let found = match finish(solve::solve(world, question, &mut meter())) {
        Verdict::Beatable(route) => Some(route),
        _ => None,
    };
    found.expect("a route")
}

/// A level that starts at the height of 232, and has its goal on the last of the objects.
fn level(objects: Vec<(Kind, Rect)>) -> Level {
    let last = objects.last().expect("an object").1;
    let goal = (Kind::Goal, Rect::new(last.right() - 32.into(), last.top(), 32, 64));
    let mut level = Level::new(Rect::new(0, 0, last.right(), 720));
    let all = objects.into_iter().chain([goal, (Kind::Player, Rect::new(20, 232, 24, 32))]);
    level.objects =
        all.enumerate().map(|(n, (kind, rect))| Object::new(kind, format!("o{n}"), rect)).collect();
    level
}

/// 3,840 wide, with gaps, cacti, a ladder, rungs, a spring and a ferry.
fn three_screens() -> World {
    use Kind::{Cactus, Ladder, Rung, Solid};
    let objects = [
        (Solid, 0, 0, 560, 232),
        (Cactus, 300, 232, 48, 40),
        (Solid, 700, 0, 200, 264),
        (Solid, 1020, 0, 400, 200),
        (Ladder, 1388, 200, 32, 280),
        (Solid, 1420, 0, 200, 480),
        (Rung, 1740, 440, 96, 12),
        (Rung, 1960, 400, 96, 12),
        (Rung, 2200, 300, 96, 12),
        (Solid, 2760, 0, 400, 280),
        (Cactus, 2900, 280, 64, 32),
        (Rung, 3240, 260, 64, 12),
        (Solid, 3420, 0, 160, 520),
        (Solid, 3700, 0, 140, 540),
    ];
    let mut level = level(objects.map(|(kind, x, y, w, h)| (kind, Rect::new(x, y, w, h))).into());
    let mut crossing = Path::default();
    (crossing.points, crossing.speed) = (vec![Vec2::new(2600, 300)], 120.into());
    (level.objects[8].path, level.objects[11].bounce) = (Some(crossing.into()), 1100.into());
    World::new(level).expect("a valid level")
}

/// Three screens, with a key up a ladder, a door near the end, and ten enemies.
fn guarded_screens() -> World {
    let level = Level::from_ron(include_str!("guarded-screens.ron")).expect("a valid level");
    World::new(level).expect("a valid level")
}

/// Platforms too far apart to skip one or to do without a jump. The last is `extra` further.
fn course(jumps: i32, extra: i32) -> World {
    let mut platforms = vec![(Kind::Solid, Rect::new(0, 208, 200, 24))];
    let mut x = 200;
    for jump in 1..=jumps {
        let (gap, y, w) = (130 + jump * 37 % 45, 208 + jump * 13 % 40, 48 + jump * 29 % 90);
        x += gap + if jump == jumps { extra } else { 0 };
        platforms.push((Kind::Solid, Rect::new(x, y, w, 24)));
        x += w;
    }
    World::new(level(platforms)).expect("a valid level")
}

#[divan::bench(sample_count = 20)]
fn route_through_three_screens(bencher: Bencher<'_, '_>) {
    let world = three_screens();
    bencher.bench_local(|| route(&world, &Question::default()));
}

#[divan::bench(sample_count = 10)]
fn route_through_100_jumps(bencher: Bencher<'_, '_>) {
    let world = course(100, 0);
    let jumps = finish(solve::jumps(&world, &route(&world, &Question::default()), &mut meter()));
    assert_eq!(jumps.map(|jumps| jumps.len()), Ok(100));
    bencher.bench_local(|| route(&world, &Question::default()));
}

/// What the editor waits for before it shows a verdict.
#[divan::bench(sample_count = 20)]
fn first_verdict_with_a_key_and_ten_enemies(bencher: Bencher<'_, '_>) {
    let world = guarded_screens();
    bencher.bench_local(|| {
        assert_eq!(finish(solve::winnable(&world, &Question::default(), &mut meter())), Some(true))
    });
}

#[divan::bench(sample_count = 5)]
fn easiest_route_with_a_key_and_ten_enemies(bencher: Bencher<'_, '_>) {
    let world = guarded_screens();
    let first = route(&world, &Question::default());
    bencher.bench_local(|| {
        let rated = finish(solve::easiest(&world, first.clone(), &mut meter(), |_| ()));
        assert!(rated.is_some_and(|it| it.is_settled));
    });
}

#[divan::bench(sample_count = 10)]
fn rough_rating_with_a_key_and_ten_enemies(bencher: Bencher<'_, '_>) {
    let world = guarded_screens();
    let first = route(&world, &Question::default());
    bencher.bench_local(|| {
        finish(solve::rough_rating(&world, &first, &mut meter())).expect("a rating")
    });
}

/// The first route, before it is tidied.
#[divan::bench(sample_count = 20, args = [1, 2, 3])]
fn first_route_through_canyon(bencher: Bencher<'_, '_>, number: u32) {
    let file = format!("{}/levels/canyon-{number}.ron", env!("CARGO_MANIFEST_DIR"));
    let world = World::new(Level::load(file).expect("an example")).expect("a valid level");
    bencher.bench_local(|| {
        assert_eq!(finish(solve::winnable(&world, &Question::default(), &mut meter())), Some(true))
    });
}

#[divan::bench(sample_count = 10)]
fn route_through_dune_run(bencher: Bencher<'_, '_>) {
    let level = Level::from_ron(include_str!("../../levels/dune-run.ron")).expect("an example");
    let world = World::new(level).expect("a valid level");
    bencher.bench_local(|| route(&world, &Question::default()));
}

#[divan::bench(sample_count = 20)]
fn proof_after_100_jumps(bencher: Bencher<'_, '_>) {
    let world = course(100, 200);
    bencher.bench_local(|| {
        assert_eq!(finish(solve::winnable(&world, &Question::default(), &mut meter())), Some(false))
    });
}

/// Each has a budget of 1.5 s. It prints how many got each verdict.
#[divan::bench(sample_count = 1, sample_size = 1)]
fn verdicts_on_100_platformers() {
    let verdict = |seed| {
        let world = World::new(platformer(seed)).expect("a valid level");
        let budget = Budget::time(Duration::from_millis(1500));
        let meter = &mut Meter::new(budget, Host::desktop().stopwatch());
        finish(solve::winnable(&world, &Question::default(), meter))
    };
    let verdicts: Vec<_> = (0..100).map(verdict).collect();
    let [beatable, unbeatable, unknown] = [Some(true), Some(false), None]
        .map(|wanted| verdicts.iter().filter(|it| **it == wanted).count());
    println!("{beatable} beatable, {unbeatable} unbeatable, {unknown} unknown");
}

#[divan::bench(sample_count = 20)]
fn three_screens_still_winnable(bencher: Bencher<'_, '_>) {
    let world = three_screens();
    let question =
        Question { hint: Some(route(&world, &Question::default()).inputs), ..Question::default() };
    bencher.bench_local(|| finish(solve::winnable(&world, &question, &mut meter())));
}

#[divan::bench(sample_count = 20)]
fn windows_in_three_screens(bencher: Bencher<'_, '_>) {
    let world = three_screens();
    let route = route(&world, &Question::default());
    bencher.bench_local(|| finish(solve::jumps(&world, &route, &mut meter())));
}

#[divan::bench(sample_count = 5)]
fn reach_map_of_three_screens(bencher: Bencher<'_, '_>) {
    let world = three_screens();
    bencher.bench_local(|| {
        let map = finish(solve::reach(
            &world,
            None,
            &mut Meter::new(Budget::ticks(8_000_000), Host::desktop().stopwatch()),
        ));
        assert!(map.is_settled && map.unreached.is_empty());
    });
}

#[divan::bench(sample_count = 10)]
fn a_minute_of_cactus_run(bencher: Bencher<'_, '_>) {
    let level = Level::from_ron(include_str!("../../levels/cactus-run.ron")).expect("an example");
    let world = World::new(level).expect("a valid level");
    let question = Question { aim: Aim::survive(&world, 60.into()), ..Question::default() };
    bencher.bench_local(|| route(&world, &question));
}
