//! Levels that cannot be beaten, and the reasons given.

use cholla::host::finish;
use cholla::solve::{Proof, Question, Verdict, solve};
use cholla::{Level, Status, World};

use crate::common::{
    CRISP, FLOOR, LATE_SPAWNER, START, beaten, example, flag, island, reason, status_after, ticks,
    world,
};
use crate::properties::bound_denies;

#[test]
fn a_gap_is_named_with_its_width_and_the_longest_jump() {
    let reason = reason(&world(&[CRISP], &[START, &island(500, 32)]));
    assert_eq!(
        reason,
        "the gap from `start` to `island` is 300 wide; no jump clears more than 184"
    );
}

#[test]
fn the_gap_that_is_named_is_the_one_that_stops_the_player() {
    let ledges =
        r#"Solid(id: "a", rect: (300, 0, 80, 32)), Solid(id: "b", rect: (700, 0, 80, 32))"#;
    let reason = reason(&world(&[], &[START, ledges, &island(880, 32)]));
    assert!(reason.starts_with("the gap from `a` to `b` is 320 wide"), "{reason}");
}

#[test]
fn a_ledge_is_named_with_its_height() {
    let expected =
        "it takes a rise of 101 to get from `start` to `island`; no jump rises more than 100";
    assert_eq!(reason(&world(&[], &[START, &island(200, 133)])), expected);
}

#[test]
fn a_goal_in_a_box_in_a_solid_or_beyond_the_walls() {
    let sides = r#"Solid(id: "left", rect: (500, 32, 16, 100)), Solid(rect: (700, 32, 16, 100))"#;
    let boxed = world(&[], &[FLOOR, sides, "Solid(rect: (500, 132, 216, 160))", &flag(520, 32)]);
    assert_eq!(reason(&boxed), "`flag` is sealed off by `left`");
    assert_eq!(reason(&world(&[], &[FLOOR, &flag(300, 0)])), "`flag` is sealed off by `floor`");
    assert_eq!(
        reason(&world(&[], &[FLOOR, &flag(1200, 32)])),
        "`flag` lies beyond the level's bounds"
    );
}

#[test]
fn cacti_too_wide_or_too_high() {
    for rect in
        ["(300, 32, 260, 40)", "(300, 32, 30, 140)", "(300, 32, 60, 160), lethal_overlap: 30"]
    {
        let cactus = format!(r#"Cactus(id: "thorn", rect: {rect})"#);
        let reason = reason(&world(&[], &[FLOOR, &cactus, &flag(900, 32)]));
        assert_eq!(reason, "no jump from `floor` gets past `thorn`");
    }
}

#[test]
fn helpers_that_do_not_help_enough() {
    let spring = r#"Rung(id: "spring", rect: (260, 60, 48, 12), bounce: 900)"#;
    assert!(reason(&world(&[], &[START, spring, &island(420, 360)])).contains("from `spring`"));
    let ferry = r#"Solid(id: "ferry", rect: (500, 16, 60, 16), path: [(300, 16)])"#;
    assert!(reason(&world(&[], &[START, ferry, &island(1000, 32)])).contains("from `ferry`"));
    let step = r#"Crate(id: "step", rect: (120, 32, 48, 48))"#;
    assert!(reason(&world(&[], &[FLOOR, step, &island(600, 200)])).contains("from `step`"));
    let ladder = r#"Ladder(id: "ladder", rect: (168, 32, 32, 200))"#;
    assert!(reason(&world(&[], &[START, ladder, &island(200, 400)])).contains("from `ladder`"));
    assert!(
        reason(&world(&["movement: (air_jumps: 1)"], &[START, &island(620, 32)])).contains("gap")
    );
}

#[test]
fn a_crate_out_of_reach_is_no_help() {
    let shelf = "Solid(rect: (0, 500, 100, 20)), Crate(rect: (20, 520, 48, 48))";
    assert!(reason(&world(&[], &[START, shelf, &island(500, 32)])).contains("300 wide"));
}

#[test]
fn a_crate_that_can_be_fetched_from_a_shelf_is() {
    let shelf = "Rung(rect: (100, 110, 100, 10)), Crate(rect: (150, 120, 48, 48))";
    beaten(&world(&[], &[FLOOR, shelf, &island(600, 172)]));
}

#[test]
fn wrapping_does_not_get_round_two_walls() {
    let walls = "Solid(rect: (300, 32, 16, 700)), Solid(rect: (900, 32, 16, 700))";
    assert!(
        reason(&world(&["physics: (sides: Wrap)"], &[FLOOR, walls, &flag(600, 32)]))
            .contains("700")
    );
}

#[test]
fn the_exact_search_settles_what_the_bound_cannot() {
    // Steps of 4 never stop the player at the very edge, which a gap of 183 would need.
    let near =
        ["Solid(rect: (180, 0, 20, 32))", "Player(rect: (180, 32, 24, 32))", &island(383, 32)];
    let reason = reason(&world(&[CRISP, "bounds: (180, 0, 500, 800)"], &near));
    assert!(reason.ends_with("states that the buttons can lead to is a win"), "{reason}");
}

#[test]
fn a_level_without_a_goal_or_a_player() {
    let empty =
        Level::from_ron("(version: 1, bounds: (0, 0, 9, 9), objects: [Goal(rect: (0, 0, 1, 1))])");
    assert_eq!(reason(&World::new(empty.unwrap()).unwrap()), "the level has no player");
    assert_eq!(reason(&example("cactus-run")), "the level has no goal");
}

#[test]
fn what_the_bound_does_not_model_makes_it_give_way() {
    let world = world(&[], &[START, LATE_SPAWNER, &island(500, 32)]);
    let Verdict::Unknown(effort) = finish(solve(&world, &Question::default(), &mut ticks(200_000)))
    else {
        panic!()
    };
    assert!(
        effort.to_string().contains("200,000 simulated ticks; it got as far as `start`"),
        "{effort}"
    );
}

fn key(x: i32, y: i32, id: &str, signal: &str) -> String {
    format!(r#"Marker(id: "{id}", rect: ({x}, {y}, 16, 16), signal: "{signal}")"#)
}

fn door(x: i32, when: &str) -> String {
    format!(r#"Solid(id: "door-{x}", rect: ({x}, 32, 16, 700), when: "{when}")"#)
}

#[test]
fn a_door_stays_shut_if_its_key_is_out_of_reach() {
    let (red, blue, goal) = (door(400, "!red"), door(800, "!blue"), flag(1100, 32));
    let with_keys = |red_x, blue_x| {
        let keys = [key(red_x, 32, "red-key", "red"), key(blue_x, 32, "blue-key", "blue")];
        world(&[], &[FLOOR, &red, &blue, &goal, &keys[0], &keys[1]])
    };
    beaten(&with_keys(200, 600));
    assert_eq!(
        reason(&with_keys(600, 200)),
        "`door-400` never opens, because `red-key` cannot be reached"
    );
    assert_eq!(
        reason(&with_keys(200, 900)),
        "`door-800` never opens, because `blue-key` cannot be reached"
    );
}

#[test]
fn coins_are_counted_and_what_waits_for_them_is_named() {
    let coins =
        [key(100, 32, "a", "coin"), key(150, 32, "b", "coin"), key(60, 400, "c", "coin")].join(",");
    for (waiting, expected) in [
        (r#"Solid(id: "it", rect: (200, 0, 400, 32), when: "coin >= 3")"#, "appears"),
        (
            r#"Solid(id: "it", rect: (200, 0, 60, 32), path: [(540, 0)], moves_when: "coin >= 3")"#,
            "moves",
        ),
        (r#"Goal(id: "it", rect: (0, 32, 8, 8), when: "coin >= 3")"#, "appears"),
    ] {
        let level = |waiting| world(&[], &[START, &coins, waiting, &island(600, 32)]);
        assert_eq!(
            reason(&level(waiting)),
            format!("`it` never {expected}, because `c` cannot be reached")
        );
        beaten(&level(&waiting.replace(">= 3", ">= 2")));
    }
}

#[test]
fn a_crate_may_press_a_plate_that_the_player_cannot_get_to() {
    let slot = r#"Solid(id: "lid", rect: (300, 56, 100, 600))"#;
    let plate = r#"Marker(id: "plate", rect: (340, 32, 8, 8), signal: "a", acts: Hold)"#;
    let goal = r#"Goal(id: "flag", rect: (100, 32, 8, 8), when: "a")"#;
    beaten(&world(&[], &[FLOOR, slot, plate, goal, "Crate(rect: (200, 32, 60, 20))"]));
    assert!(reason(&world(&[], &[FLOOR, slot, plate, goal])).contains("`plate` cannot be reached"));
}

#[test]
fn bricks_are_a_wall_to_a_player_that_cannot_break_them() {
    let bricks = r#"Solid(id: "bricks", rect: (300, 32, 32, 700), breaks: true)"#;
    assert!(reason(&world(&[], &[FLOOR, bricks, &flag(600, 32)])).contains("`bricks`"));
    beaten(&world(&["movement: (dash_speed: 600)"], &[FLOOR, bricks, &flag(600, 32)]));
}

#[test]
fn what_must_be_avoided_or_touched_is_named() {
    let denial = |objects: &[&str], via: &[&str], avoid: &[&str]| {
        let [via, avoid] = [via, avoid].map(|ids| ids.iter().map(|&id| id.into()).collect());
        let (world, question) =
            (world(&[], objects), Question { via, avoid, ..Question::default() });
        match finish(solve(&world, &question, &mut ticks(1))) {
            Verdict::Unbeatable(Proof::ButtonsAlone(proof)) => proof.to_string(),
            Verdict::Unbeatable(proof) => proof.to_string(),
            other => panic!("expected a proof, got {other:?}"),
        }
    };
    let (goal, red) = (flag(1100, 32), key(200, 32, "key", "red"));
    assert_eq!(
        denial(&[FLOOR, &goal, &red, &door(400, "!red")], &[], &["key"]),
        "`door-400` never opens, because `key` must not be touched"
    );
    let lake = r#"Marker(id: "lake", rect: (300, 32, 300, 8))"#;
    assert_eq!(
        denial(&[FLOOR, &goal, lake], &[], &["lake"]),
        "no jump from `floor` gets past `lake`"
    );
    let stone = r#"Solid(id: "stone", rect: (320, 0, 60, 32))"#;
    assert!(denial(&[START, stone, &island(500, 32)], &[], &["stone"]).contains("300 wide"));
    assert!(
        denial(&[FLOOR, &goal, &key(200, 400, "gem", "a")], &["gem"], &[]).contains("to `gem`")
    );
}

#[test]
fn a_crate_helps_only_where_it_can_get_to() {
    let step = r#"Crate(id: "step", rect: (100, 32, 48, 48))"#;
    assert!(
        reason(&world(&[], &[START, step, &island(700, 32)])).starts_with("the gap from `step`")
    );
    let middle = r#"Solid(id: "middle", rect: (320, 0, 200, 32))"#;
    assert!(reason(&world(&[], &[START, step, middle, &island(520, 160)])).contains("rise of 128"));
    beaten(&world(&[], &[FLOOR, step, &island(520, 160)]));
    let sunk = r#"Crate(id: "step", rect: (100, 31, 48, 48))"#;
    assert!(reason(&world(&[], &[FLOOR, sunk, &island(520, 300)])).contains("rise of 220"));
}

#[test]
fn a_roof_cuts_a_jump_short() {
    let under = |y| {
        let roof = format!(r#"Solid(id: "roof", rect: (100, {y}, 400, 600))"#);
        world(&[], &[START, &roof, &island(370, 32)])
    };
    assert_eq!(
        reason(&under(84)),
        "`roof` is too low for any jump from `start` to get to `island`"
    );
    beaten(&under(160));
}

#[test]
fn each_way_to_move_gets_so_far_and_no_further() {
    let slope = r#"Solid(rect: (200, 0, 200, 32)), Slope(id: "ramp", rect: (200, 32, 200, 200))"#;
    let pool = "Zone(rect: (200, 0, 300, 200), swim: true)";
    let enemy = "Enemy(rect: (150, 32, 24, 24), stomp: 1100)";
    let belt = "Solid(rect: (200, 0, 100, 32), belt: 200)";
    for (movement, objects, near, far) in [
        ("dash_speed: 700, dash_time: 0.2", "", (480, 32), (900, 32)),
        ("dash_speed: 700, dash_aims: true", "", (200, 200), (200, 300)),
        ("wall_jump: (300, 550), wall_slide: 120", "", (380, 32), (600, 32)),
        ("step_height: 140, edge_correction: 4", "", (200, 170), (200, 180)),
        ("wall_slide: 0", "", (200, 120), (200, 140)),
        ("keeps_momentum: true", belt, (560, 32), (800, 32)),
        ("", slope, (400, 320), (400, 340)),
        ("", pool, (600, 32), (900, 32)),
        ("", enemy, (200, 300), (200, 420)),
    ] {
        let (movement, objects) =
            (format!("movement: ({movement})"), format!("{objects}, {START}"));
        let level =
            |(x, top)| world(&[&movement], &[objects.trim_start_matches(','), &island(x, top)]);
        beaten(&level(near));
        assert!(reason(&level(far)).contains("`island`"), "{movement} {objects}");
    }
}

#[test]
fn a_crate_in_a_corner_can_still_be_lifted_by_the_head_or_pushed_from_outside() {
    let jacked = r#"(version: 2, bounds: (0, 0, 640, 360), movement: (jump_speed: 300), objects: [
        Player(rect: (4, 32, 24, 32)), Solid(rect: (0, 0, 640, 16)),
        Rung(rect: (0, 24, 64, 8), path: [(0, 82)], speed: 60), Rung(rect: (0, 92, 8, 8)),
        Crate(rect: (0, 100, 32, 100)), Marker(rect: (0, 210, 16, 8), signal: "s", acts: Hold, lasts: 10),
        Solid(rect: (400, 16, 16, 900), when: "!s"), Goal(rect: (500, 16, 32, 64))])"#;
    let outside = "(version: 1, bounds: (0, 0, 640, 360), objects: [
        Player(rect: (-40, 16, 24, 32)), Solid(rect: (-64, 0, 704, 16)), Crate(rect: (0, 16, 64, 64)),
        Solid(rect: (400, 16, 240, 150)), Goal(rect: (420, 166, 200, 64))])";
    for text in [jacked, outside] {
        beaten(&World::new(Level::from_ron(text).unwrap()).unwrap());
    }
}

#[test]
fn a_gust_lifts_for_all_of_the_tick_that_leaves_it() {
    let gust = r#"(version: 2, bounds: (0, 0, 640, 480), game: (tilts: false),
        movement: (run_speed: 900, run_accel: 0, jump_speed: 0, corner_correction: 0),
        physics: (tilt: (0.5, 0)), objects: [
        Player(rect: (56, 96, 24, 8)), Solid(rect: (52, 80, 8, 16)),
        Slope(rect: (32, 136, 128, 8), rises: Left), Slope(rect: (56, 120, 8, 8), rises: Left),
        Zone(rect: (24, 96, 143, 24), run_scale: 3, wind: (0, 1500)), Goal(rect: (23, 138, 1, 1))])"#;
    let world = World::new(Level::from_ron(gust).unwrap()).unwrap();
    assert_eq!(status_after(&world, 0, &"12- 14L 15-".parse().unwrap()), Status::Won);
    assert_eq!(bound_denies(&world), None);
}

#[test]
fn a_tilt_does_not_bring_a_far_gust_near() {
    let far = r#"(version: 2, bounds: (0, 0, 6000, 600), physics: (tilt: (0.1, 0)), objects: [
        Player(rect: (20, 32, 24, 32)), Solid(rect: (0, 0, 200, 32)), Solid(rect: (200, 0, 100, 300)),
        Zone(rect: (5800, 0, 100, 500), wind: (0, 300)), Goal(rect: (230, 300, 32, 32))])"#;
    let reason = reason(&World::new(Level::from_ron(far).unwrap()).unwrap());
    assert!(reason.starts_with("it takes a rise of 268"), "{reason}");
}

#[test]
fn a_zone_that_turns_up_may_help_a_route_that_avoids_it() {
    let gust = r#"(version: 2, bounds: (0, 0, 640, 900), objects: [
        Player(rect: (20, 16, 24, 32)), Solid(rect: (0, 0, 640, 16)), Marker(rect: (100, 16, 16, 16), signal: "k"),
        Zone(id: "z", rect: (60, 16, 100, 40), wind: (0, 12000), when: "k"), Goal(rect: (0, 220, 640, 44))])"#;
    let world = World::new(Level::from_ron(gust).unwrap()).unwrap();
    let question = Question { avoid: vec!["z".into()], ..Question::default() };
    assert!(matches!(finish(solve(&world, &question, &mut ticks(100_000))), Verdict::Beatable(_)));
}
