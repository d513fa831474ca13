//! Routes that need slopes, walls, dashes, belts, ice, water or wind.

use cholla::host::finish;
use cholla::solve::{Jump, Question, Route, Verdict, decide, jumps, reach, winnable};
use cholla::{EventKind, World};

use crate::common::{FLOOR, START, beaten, flag, island, ticks, world};

const WALL_JUMP: &str = "movement: (wall_jump: (260, 560), wall_slide: 120)";
const DASH: &str = "movement: (dash_speed: 800)";
const AIMED: &str = "movement: (dash_speed: 800, dash_aims: true)";

/// The search must get there with little work, and the tidied route must win.
#[track_caller]
fn route(world: &World) -> Route {
    let verdict = finish(decide(world, &Question::default(), &mut ticks(100_000)));
    assert!(matches!(verdict, Verdict::Beatable(_)), "{verdict:?}");
    beaten(world)
}

#[track_caller]
fn presses(world: &World, kind: EventKind) -> Vec<Jump> {
    let all = finish(jumps(world, &route(world), &mut ticks(u64::MAX))).unwrap();
    all.into_iter().filter(|it| it.kind == kind).collect()
}

#[test]
fn hills_and_low_stairs_are_run_over_without_a_jump() {
    let hills = "Slope(rect: (200, 32, 300, 290)), Slope(rect: (500, 32, 330, 290), rises: Left),
        Solid(rect: (900, 32, 300, 10)), Solid(rect: (940, 42, 260, 10))";
    let world = world(&["movement: (step_height: 10)"], &[FLOOR, hills, &flag(1100, 52)]);
    assert!(!route(&world).inputs.to_string().contains('J'));
}

#[test]
fn ramps_that_lead_away_from_the_goal_are_followed() {
    let ramps = "Slope(rect: (500, 32, 500, 200)), Solid(rect: (1000, 32, 200, 200)),
        Slope(rect: (400, 300, 540, 220), rises: Left), Solid(rect: (0, 500, 400, 20))";
    route(&world(&[], &[FLOOR, ramps, &flag(20, 520)]));
}

#[test]
fn a_jump_onto_a_slope_has_a_window_like_any_other() {
    let world = world(&[], &[START, "Slope(rect: (300, 0, 600, 100))", &flag(860, 100)]);
    assert!(presses(&world, EventKind::Jump)[0].window() >= 10);
}

#[test]
fn a_steep_slope_is_got_over_by_its_apex() {
    route(&world(&[], &[FLOOR, "Slope(rect: (300, 32, 40, 90))", &flag(600, 32)]));
}

#[test]
fn a_shaft_is_climbed_from_wall_to_wall() {
    let walls =
        r#"Solid(id: "a", rect: (300, 100, 32, 700)), Solid(id: "b", rect: (430, 32, 200, 650))"#;
    let jumps =
        presses(&world(&[WALL_JUMP], &[FLOOR, walls, &flag(560, 682)]), EventKind::WallJump);
    assert!(jumps.len() >= 6, "{jumps:?}");
    assert!(jumps.iter().all(|it| it.origin().starts_with("wall jump from") && it.window() > 1));
}

#[test]
fn one_wall_is_climbed_even_if_it_is_made_of_tiles() {
    let tiles = (1..20).map(|row| format!("Solid(rect: (600, {}, 32, 32))", row * 32));
    let wall = tiles.collect::<Vec<_>>().join(",");
    let nimble = "movement: (wall_jump: (200, 600), wall_jump_lock: 0.1)";
    route(&world(&[nimble], &[FLOOR, &wall, &flag(900, 32)]));
}

#[test]
fn a_wall_that_cannot_be_climbed_does_not_hide_the_long_way_round() {
    let feeble = "movement: (wall_jump: (400, 200), wall_jump_lock: 0.4)";
    let way = "Solid(rect: (100, 32, 60, 500)),
        Ladder(rect: (1100, 32, 32, 500)), Rung(rect: (160, 520, 940, 12))";
    route(&world(&[feeble], &[FLOOR, way, "Player(rect: (200, 32, 24, 32))", &flag(20, 32)]));
}

#[test]
fn a_wide_gap_takes_a_jump_and_a_dash() {
    let dashes = presses(&world(&[DASH], &[START, &island(520, 32)]), EventKind::Dash);
    assert!(dashes.iter().any(|it| it.origin() == "dash in the air" && it.window() > 1));
}

#[test]
fn two_dashes_go_further() {
    route(&world(&["movement: (dash_speed: 800, dashes: 2)"], &[START, &island(680, 32)]));
}

#[test]
fn a_high_ledge_takes_a_dash_upwards() {
    let route = route(&world(&[AIMED], &[START, &island(260, 250)]));
    assert!(route.inputs.to_string().contains("UX"), "{}", route.inputs);
}

#[test]
fn a_dash_breaks_through_a_wall_and_through_a_floor() {
    let wall = "Solid(rect: (400, 32, 32, 64), breaks: true), Solid(rect: (400, 96, 32, 700)),
        Solid(rect: (432, 32, 32, 64), breaks: true)";
    route(&world(&[DASH], &[FLOOR, wall, &flag(900, 32)]));
    let floor = "Solid(rect: (0, 200, 600, 32)), Solid(rect: (600, 200, 48, 32), breaks: true),
        Solid(rect: (648, 200, 552, 32))";
    route(&world(&[AIMED], &[FLOOR, floor, "Player(rect: (20, 232, 24, 32))", &flag(20, 32)]));
}

#[test]
fn a_belt_throws_the_player_over_a_gap() {
    let belt = "Solid(rect: (200, 0, 200, 32), belt: 300)";
    route(&world(&["movement: (keeps_momentum: true)"], &[START, belt, &island(770, 32)]));
}

#[test]
fn ice_takes_a_run_up_from_further_back() {
    let ice = "Solid(rect: (0, 0, 500, 32), grip: 0.05)";
    let sluggish = "movement: (run_accel: 2000, air_accel: 50)";
    route(&world(&[sluggish], &[ice, "Player(rect: (460, 32, 24, 32))", &island(670, 32)]));
}

#[test]
fn a_flooded_maze_is_swum_through() {
    let maze = "Zone(rect: (0, 0, 1200, 800), swim: true, gravity_scale: 0.5, max_fall: 150),
        Solid(rect: (0, 768, 1200, 32)), Solid(rect: (250, 32, 32, 620)),
        Solid(rect: (550, 150, 32, 620)), Cactus(rect: (850, 32, 32, 600))";
    route(&world(&[], &[FLOOR, maze, &flag(1100, 32)]));
}

#[test]
fn wind_carries_the_player_up_and_across() {
    let updraft = "Zone(rect: (200, 0, 120, 700), wind: (0, 400), max_fall: 50)";
    route(&world(&[], &[START, updraft, &island(360, 640)]));
    let gale = "Zone(rect: (200, 0, 700, 400), wind: (900, 0))";
    route(&world(&[], &[START, gale, &island(880, 32)]));
}

#[test]
fn the_reach_map_goes_where_only_a_wall_jump_does() {
    let shaft = r#"Solid(rect: (300, 100, 32, 400)), Solid(rect: (430, 32, 32, 468)),
        Marker(id: "top", rect: (370, 480, 16, 16)), Marker(id: "sky", rect: (900, 780, 16, 16))"#;
    let map = finish(reach(&world(&[WALL_JUMP], &[FLOOR, shaft]), None, &mut ticks(200_000)));
    assert_eq!(map.unreached, ["sky"]);
}

#[test]
fn a_route_with_a_dash_is_tried_again_after_an_edit() {
    let before = route(&world(&[DASH], &[START, &island(500, 32)]));
    let question = Question { hint: Some(before.inputs.clone()), ..Question::default() };
    let (after, meter) = (world(&[DASH], &[START, &island(495, 32)]), &mut ticks(10_000));
    assert_eq!(finish(winnable(&after, &question, meter)), Some(true));
    assert!(meter.progress().ticks <= before.inputs.ticks());
}

#[test]
fn a_course_with_all_of_version_2_is_beaten_in_order() {
    let keys = r#"Marker(rect: (0, 130, 16, 16), signal: "a"), Solid(rect: (200, 32, 16, 768), when: "!a"),
        Marker(rect: (260, 32, 16, 16), signal: "b"), Solid(rect: (300, 32, 16, 768), when: "!b")"#;
    let plates = r#"Crate(rect: (360, 32, 32, 32)), Marker(rect: (460, 32, 40, 8), signal: "c", acts: Hold),
        Solid(rect: (640, 32, 16, 768), when: "!c"),
        Marker(rect: (700, 32, 24, 8), signal: "d", acts: Hold, lasts: 1),
        Solid(rect: (900, 32, 16, 768), when: "!d")"#;
    let guard = r#"Enemy(rect: (1000, 32, 24, 24), walk: 0, signal: "e"),
        Solid(rect: (1100, 32, 16, 768), when: "!e")"#;
    let shaft = "Solid(rect: (1200, 100, 16, 700)), Solid(rect: (1300, 32, 200, 300))";
    let chasm = "Solid(rect: (0, 0, 1500, 32)), Solid(rect: (1800, 0, 500, 332))";
    let water = "Zone(rect: (2000, 332, 300, 468), swim: true, gravity_scale: 0.5, max_fall: 150)";
    let fields = [
        "bounds: (0, 0, 2400, 800)",
        "physics: (sides: Open)",
        "movement: (wall_jump: (300, 550), wall_slide: 120, dash_speed: 700, dash_time: 0.2)",
    ];
    let world = world(&fields, &[keys, plates, guard, shaft, chasm, water, &flag(2200, 700)]);
    let verdict = finish(decide(&world, &Question::default(), &mut ticks(200_000)));
    let Verdict::Beatable(route) = verdict else { panic!("{verdict:?}") };
    let (mut run, mut deeds, mut signals) = (world.start(), Vec::new(), Vec::new());
    for _ in 0..route.inputs.ticks() {
        run.step_script(&route.inputs);
        deeds.extend(run.events().iter().map(|event| event.kind));
        signals
            .extend(run.signals().filter(|(_, value)| *value > 0).map(|(name, _)| name.to_owned()));
    }
    assert!(
        [EventKind::Stomp, EventKind::WallJump, EventKind::Dash]
            .iter()
            .all(|it| deeds.contains(it))
    );
    let first = |name: &&str| signals.iter().position(|it| it == name).unwrap();
    assert!(["a", "b", "c", "d", "e"].iter().map(first).is_sorted());
    assert_eq!(run.status(), cholla::Status::Won);
}
