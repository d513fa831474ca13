//! A rating describes the level, and not the first route that was found.

use cholla::host::finish;
use cholla::solve::{
    Aim, Difficulty, Jump, Question, RatedRoute, Route, Verdict, confirm_any, easiest, has_goal,
    jumps, rough_rating, solve,
};
use cholla::{Kind, Level, Object, Status, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::common::{CRISP, FLOOR, START, beaten, flag, island, status_after, ticks, world};
use crate::random::{Case, case, play};

fn played(world: &World, question: &Question, inputs: &str) -> Route {
    finish(confirm_any(world, question, &[inputs.parse().unwrap()], &mut ticks(99_999))).unwrap()
}

fn jumps_of(world: &World, route: &Route) -> Vec<Jump> {
    finish(jumps(world, route, &mut ticks(u64::MAX))).unwrap()
}

/// The route must win, and its jumps must be its own.
#[track_caller]
fn eased(world: &World, route: Route, work: u64) -> RatedRoute {
    let rated = finish(easiest(world, route, &mut ticks(work), |_| ())).unwrap();
    assert_eq!(status_after(world, rated.route.seed, &rated.route.inputs), Status::Won);
    assert_eq!(rated.jumps, jumps_of(world, &rated.route));
    rated
}

/// The rating of some hurried inputs, and that of the route which is made of them.
#[track_caller]
fn before_and_after(world: &World, inputs: &str) -> [Difficulty; 2] {
    let hurried = played(world, &Question::default(), inputs);
    [jumps_of(world, &hurried), eased(world, hurried, 400_000).jumps]
        .map(|it| Difficulty::of_route(&it))
}

const FERRY: &str =
    "Solid(rect: (0, 0, 1280, 32)), Solid(rect: (1312, 0, 96, 32), path: [(1568, 0)]),
    Rung(rect: (1728, 0, 96, 32)), Solid(rect: (1920, 0, 640, 32)), Player(rect: (64, 32, 24, 32))";
const OVER_THE_FERRY: &str = "270R 20RJ 46R 20RJ 20R 20RJ 120R";

fn ferry() -> World {
    let (ground, hero) = FERRY.rsplit_once("), ").unwrap();
    let fields = ["bounds: (0, 0, 2560, 720)", "movement: (run_speed: 280)"];
    world(&fields, &[&format!("{ground})"), hero, &flag(2200, 32)])
}

#[test]
fn the_route_waits_for_a_ferry() {
    assert_eq!(
        before_and_after(&ferry(), OVER_THE_FERRY),
        [Difficulty::FramePerfect, Difficulty::Easy]
    );
}

#[test]
fn the_route_stops_before_a_wall() {
    let fields = [
        "physics: (gravity: 576, max_fall: 270)",
        "movement: (run_speed: 154, run_accel: 200, run_brake: 370, jump_speed: 288, \
         fall_gravity: 1.25, coyote_time: 0, jump_buffer: 0)",
    ];
    let walls = "Solid(rect: (448, 32, 32, 32)), Solid(rect: (608, 32, 32, 48)),
        Solid(rect: (736, 32, 32, 64)), Solid(rect: (912, 32, 32, 64))";
    let world = world(
        &fields,
        &[FLOOR, walls, "Player(rect: (34, 32, 12, 14))", "Goal(rect: (1050, 32, 16, 200))"],
    );
    let hurried = "180R 30RJ 28R 30RJ 19R 57RJ 30R 30RJ 67R";
    assert_eq!(before_and_after(&world, hurried), [Difficulty::Tight, Difficulty::Easy]);
}

const STEPS: &str = r#"Solid(id: "step", rect: (0, 100, 60, 16)), Solid(rect: (150, 180, 60, 16))"#;
const AT_THE_LIMIT: &str = "53R 20RJ 57R";

#[test]
fn the_route_goes_another_way_round_unless_it_is_asked_not_to() {
    let world = world(&[], &[START, STEPS, &island(400, 32)]);
    assert_eq!(
        before_and_after(&world, AT_THE_LIMIT),
        [Difficulty::FramePerfect, Difficulty::Easy]
    );
    let question = Question { avoid: vec!["step".into()], ..Question::default() };
    let rated = eased(&world, played(&world, &question, AT_THE_LIMIT), 150_000);
    assert!(Difficulty::of_route(&rated.jumps) >= Difficulty::Tight, "{rated:?}");
}

#[test]
fn a_jump_that_is_narrow_by_any_route_stays_so_and_the_others_are_eased() {
    let beyond = "Solid(rect: (372, 0, 400, 32)), Solid(rect: (830, 0, 60, 32)), Solid(rect: (942, 0, 258, 32))";
    let world = world(&[CRISP], &[START, beyond, &flag(1100, 32)]);
    let hurried = played(&world, &Question::default(), "43R 9RJ 135R 9RJ 99R");
    let difficulties = |jumps: &[Jump]| jumps.iter().map(Jump::difficulty).collect::<Vec<_>>();
    assert_eq!(difficulties(&jumps_of(&world, &hurried)), [Difficulty::Tight; 2]);
    let rated = eased(&world, hurried, 2_000_000);
    let easy = Difficulty::Easy;
    assert_eq!(
        (difficulties(&rated.jumps), rated.is_settled),
        (vec![Difficulty::Tight, easy, easy], true)
    );
}

/// A goal above a gap in a lethal roof, which leaves the player so much room.
fn chimney(room: i32, other: &str) -> World {
    let roof =
        format!("Cactus(rect: (0, 80, 100, 8)), Cactus(rect: ({}, 80, 900, 8)){other}", 124 + room);
    world(&[CRISP], &[FLOOR, &roof, "Goal(rect: (0, 150, 900, 32))"])
}

#[test]
fn a_standing_jump_is_as_tight_as_its_ground_is_short() {
    let standing = |world: World| {
        jumps_of(&world, &played(&world, &Question::default(), "21R 60- 30J")).remove(0)
    };
    // A runner covers 4 in a tick.
    for (room, window) in [(4, 2), (16, 5), (40, 11)] {
        let jump = standing(chimney(room, ""));
        assert_eq!((jump.window(), jump.is_cramped, jump.is_open), (window, true, false), "{room}");
    }
    // Nobody overshoots a wall.
    let jump = standing(chimney(4, ", Solid(rect: (128, 32, 20, 40))"));
    assert!(jump.is_open && !jump.is_cramped, "{jump:?}");
}

#[test]
fn a_wall_jump_may_come_later_for_a_player_that_holds_on_to_the_wall() {
    let walls = "Solid(rect: (90, 100, 16, 400))";
    let world = world(
        &["movement: (wall_jump: (300, 550), wall_slide: 120)"],
        &[START, walls, &island(200, 500)],
    );
    // Each turns away from its wall a tick before the press.
    let inputs = "39R 20LJ 8L 17RJ 1L 17LJ 1R 18RJ 1L 16LJ 1R 19RJ 99R";
    let presses = jumps_of(&world, &played(&world, &Question::default(), inputs));
    assert_eq!(Difficulty::of_route(&presses), Difficulty::Easy, "{presses:?}");
}

#[test]
fn the_route_does_not_depend_on_the_order_of_the_objects() {
    let text = crate::common::level_text(&[], &[START, STEPS, &island(400, 32)]);
    let mut level = Level::from_ron(text).unwrap();
    let rated = |level: &Level| {
        let world = World::new(level.clone()).unwrap();
        eased(&world, beaten(&world), 400_000)
    };
    let first = rated(&level);
    level.objects.reverse();
    assert_eq!(rated(&level), first);
}

#[test]
fn a_budget_that_runs_out_leaves_a_route_that_is_no_harder() {
    let (world, mut told) = (ferry(), 0);
    let hurried = played(&world, &Question::default(), OVER_THE_FERRY);
    assert_eq!(finish(easiest(&world, hurried.clone(), &mut ticks(100), |_| told += 1)), None);
    let rated =
        finish(easiest(&world, hurried.clone(), &mut ticks(14_000), |_| told += 1)).unwrap();
    assert_eq!((rated.route, rated.is_settled, told), (hurried, false, 1));
}

#[test]
fn the_rough_rating_is_the_levels_too() {
    let rough = |world: &World, inputs| {
        let route = played(world, &Question::default(), inputs);
        finish(rough_rating(world, &route, &mut ticks(200_000))).unwrap()
    };
    assert_eq!(rough(&ferry(), OVER_THE_FERRY), Difficulty::Easy);
    assert_eq!(
        rough(&world(&[CRISP], &[START, &island(372, 32)]), "43R 9RJ 99R"),
        Difficulty::Tight
    );
}

#[test]
fn no_shipped_level_has_a_frame_perfect_jump() {
    let mut rated = 0;
    for file in crate::common::shipped_levels() {
        let world = World::new(Level::load(&file).unwrap()).unwrap();
        if world.start().player().is_none() {
            continue;
        }
        let aim = if has_goal(&world) { Aim::Win } else { Aim::survive(&world, 30.into()) };
        let verdict =
            finish(solve(&world, &Question { aim, ..Question::default() }, &mut ticks(1_000_000)));
        let Verdict::Beatable(route) = verdict else { panic!("{}: {verdict:?}", file.display()) };
        // Easing never makes a route harder, so it is needed only where the first one is too hard.
        let mut presses = jumps_of(&world, &route);
        if Difficulty::of_route(&presses) == Difficulty::FramePerfect {
            presses = finish(easiest(&world, route, &mut ticks(u64::MAX), |_| ())).unwrap().jumps;
        }
        assert_ne!(Difficulty::of_route(&presses), Difficulty::FramePerfect, "{}", file.display());
        rated += 1;
    }
    assert!(rated >= 7, "{rated} levels");
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    /// Random play makes far worse routes than the search does.
    #[test]
    fn easing_any_route_leaves_one_that_wins_and_is_no_harder(
        Case(mut level) in case(),
        play in play(),
    ) {
        let mut run = World::new(level.clone()).unwrap().start();
        let mut last = level.settings.bounds;
        while run.tick() < play.ticks() && run.status() == Status::Running {
            last = run.player().map_or(last, |player| player.rect);
            run.step_script(&play);
        }
        level.objects.push(Object::new(Kind::Goal, "there", last));
        let world = World::new(level).unwrap();
        if let Some(route) = finish(confirm_any(&world, &Question::default(), &[play], &mut ticks(99_999))) {
            let window = |jumps: &[Jump]| Jump::narrowest(jumps).filter(|it| !it.is_open).map_or(u32::MAX, Jump::window);
            let meter = &mut ticks(u64::MAX);
            let before = window(&finish(jumps(&world, &route, meter)).unwrap());
            prop_assert!(window(&eased(&world, route, meter.progress().ticks + 60_000).jumps) >= before);
        }
    }
}
