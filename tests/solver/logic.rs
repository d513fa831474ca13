//! Keys, doors, levers, plates, enemies and things that give way.

use cholla::host::finish;
use cholla::solve::{Difficulty, Question, Verdict, jumps, reach, solve_seeds, winnable};
use cholla::{EventKind, World};

use crate::common::{FLOOR, START, beaten, example, flag, island, reason, ticks, world};

/// A solid from the floor to the top of the level.
fn door(x: i32, fields: &str) -> String {
    format!(r#"Solid(id: "door-{x}", rect: ({x}, 32, 32, 768), {fields})"#)
}

fn switch(x: i32, y: i32, signal: &str, fields: &str) -> String {
    format!(r#"Marker(id: "{signal}-{x}", rect: ({x}, {y}, 24, 16), signal: "{signal}", {fields})"#)
}

fn hero(x: i32, y: i32) -> String {
    format!(r#"Player(id: "hero", rect: ({x}, {y}, 24, 32))"#)
}

/// These objects on the floor, with the flag at its far end.
fn hall(objects: &[&str]) -> World {
    world(&[], &[objects, &[FLOOR, &flag(1150, 32)]].concat())
}

/// A route must be found within so many ticks of work. Gives what the player did on it.
#[track_caller]
fn deeds(world: &World, work: u64) -> Vec<EventKind> {
    assert_eq!(finish(winnable(world, &Question::default(), &mut ticks(work))), Some(true));
    let (inputs, mut run, mut deeds) = (beaten(world).inputs, world.start(), Vec::new());
    for _ in 0..inputs.ticks() {
        run.step_script(&inputs);
        deeds.extend(run.events().iter().map(|event| event.kind));
    }
    deeds
}

#[track_caller]
fn found(world: &World) -> Vec<EventKind> {
    deeds(world, 100_000)
}

#[test]
fn each_canyon_level_has_a_route_with_no_frame_perfect_jump() {
    for name in ["canyon-1", "canyon-2", "canyon-3"] {
        let world = example(name);
        deeds(&world, 60_000);
        let jumps = finish(jumps(&world, &beaten(&world), &mut ticks(u64::MAX))).unwrap();
        assert!(jumps.iter().all(|jump| jump.difficulty() < Difficulty::FramePerfect), "{name}");
    }
}

#[test]
fn keys_are_fetched_in_their_order_however_far_back_they_lie() {
    found(&hall(&[
        &hero(560, 32),
        &switch(700, 140, "a", ""),
        &door(400, r#"when: "!a""#),
        &switch(250, 32, "b", ""),
        &door(800, r#"when: "!b""#),
        &switch(900, 140, "c", ""),
        &door(150, r#"when: "!c""#),
        &switch(10, 140, "d", ""),
        &door(1050, r#"when: "!d""#),
    ]));
}

#[test]
fn many_coins_are_gathered_for_a_door_that_counts_them() {
    let coins: Vec<_> = (0..24).map(|n| switch(40 * n, 40 + n % 3 * 55, "coin", "")).collect();
    found(&hall(&[
        &hero(500, 32),
        &coins.join(","),
        &door(1050, r#"when: "!coin | !all""#),
        r#"Marker(rect: (0, 32, 24, 24), signal: "all", when: "coin >= 20")"#,
    ]));
}

#[test]
fn a_key_that_shuts_the_way_is_left_alone() {
    let doors = [door(900, r#"when: "trap""#), door(1000, r#"when: "!key""#)].join(",");
    found(&hall(&[&switch(300, 32, "trap", ""), &switch(600, 32, "key", ""), &doors]));
}

#[test]
fn levers_are_set_to_a_combination_and_thrown_twice() {
    let lever = |x, name| switch(x, 32, name, "acts: Toggle");
    let levers = [lever(200, "a"), lever(400, "b"), lever(600, "c")].join(",");
    found(&hall(&[&levers, &door(900, r#"when: "!a | b | !c""#)]));
    let lock = [door(500, r#"when: "!a""#), door(900, r#"when: "a""#)].join(",");
    let beyond_the_first = r#"Marker(rect: (700, 32, 24, 16), signal: "key")"#;
    let last = door(100, r#"when: "!key | a""#);
    found(&world(
        &[],
        &[FLOOR, &hero(200, 32), &lever(350, "a"), &lock, beyond_the_first, &last, &flag(0, 32)],
    ));
}

#[test]
fn crates_are_pushed_onto_plates_from_either_side() {
    let (plate, block) = (
        |x, name| switch(x, 32, name, "acts: Hold"),
        |x| format!("Crate(rect: ({x}, 32, 32, 32))"),
    );
    found(&hall(&[&block(200), &plate(600, "a"), &door(1000, r#"when: "!a""#)]));
    found(&hall(&[&block(700), &plate(200, "a"), &door(1000, r#"when: "!a""#)]));
    let pair = [block(300), plate(120, "a"), block(500), plate(750, "b")].join(",");
    found(&hall(&[&pair, &door(1000, r#"when: "!a | !b""#)]));
}

#[test]
fn a_timed_door_is_raced_only_if_there_is_time() {
    let race = |lasts| {
        let plate = switch(100, 32, "a", &format!("acts: Hold, lasts: {lasts}"));
        hall(&[
            &plate,
            "Solid(rect: (400, 32, 40, 60))",
            "Cactus(rect: (600, 32, 40, 30))",
            &door(900, r#"when: "!a""#),
        ])
    };
    found(&race(3.5));
    assert_ne!(finish(winnable(&race(2.0), &Question::default(), &mut ticks(50_000))), Some(true));
}

#[test]
fn a_lever_starts_a_lift_and_a_key_lays_a_bridge() {
    let lift = r#"Rung(rect: (800, 32, 96, 12), path: [(800, 500)], speed: 120, moves_when: "a")"#;
    let (cliff, lever) = ("Solid(rect: (900, 32, 300, 480))", switch(10, 140, "a", "acts: Toggle"));
    found(&world(&[], &[FLOOR, &hero(600, 32), lift, cliff, &lever, &flag(1150, 512)]));
    let bridge = r#"Solid(rect: (200, 0, 600, 32), when: "a")"#;
    found(&world(&[], &[START, &switch(0, 140, "a", ""), bridge, &island(800, 32)]));
}

#[test]
fn a_gate_that_slides_up_for_ever_is_not_taken_for_a_lift() {
    let doors = [door(200, r#"velocity: (0, 100), moves_when: "a""#), door(1000, r#"when: "!b""#)];
    let planks =
        (0..3).map(|n| format!("Rung(rect: ({}, {}, 80, 10))", 800 - 140 * n, 102 + 80 * n));
    let keys = [switch(100, 32, "a", ""), switch(440, 330, "b", "")];
    deeds(
        &hall(&[&doors.join(","), &planks.collect::<Vec<_>>().join(","), &keys.join(",")]),
        30_000,
    );
}

#[test]
fn a_goal_that_comes_with_a_key_is_waited_for() {
    let goal = r#"Goal(rect: (100, 32, 32, 32), when: "a")"#;
    found(&world(&[], &[FLOOR, goal, &switch(1100, 140, "a", "")]));
}

#[test]
fn what_crumbles_is_crossed_or_fallen_through() {
    let blocks =
        (0..5).map(|n| format!("Solid(rect: ({}, 8, 40, 24), crumbles: 0.2)", 300 + 140 * n));
    found(&world(&[], &[START, &blocks.collect::<Vec<_>>().join(","), &island(1000, 32)]));
    let lid = "Solid(rect: (0, 200, 1200, 32), crumbles: 3)";
    assert!(found(&hall(&[&hero(20, 232), lid])).contains(&EventKind::Crumble));
}

#[test]
fn bricks_in_the_way_are_broken() {
    let roof = "Solid(rect: (0, 100, 600, 24)), Solid(rect: (640, 100, 560, 24))";
    let bricks = "Solid(rect: (600, 100, 40, 12), breaks: true), Solid(rect: (600, 112, 40, 12), breaks: true)";
    assert!(found(&world(&[], &[FLOOR, roof, bricks, &flag(50, 124)])).contains(&EventKind::Break));
}

#[test]
fn enemies_are_hunted_bounced_off_and_passed() {
    let guard = r#"Enemy(rect: (300, 32, 32, 24), walk: -200, signal: "a")"#;
    found(&hall(&[&hero(900, 32), guard, &door(1000, r#"when: "!a""#)]));
    let (toad, cliff) = (
        "Enemy(rect: (500, 32, 32, 24), walk: 80, stomp: 900)",
        "Solid(rect: (900, 32, 300, 220))",
    );
    assert!(
        found(&world(&[], &[FLOOR, toad, cliff, &flag(1150, 252)])).contains(&EventKind::Stomp)
    );
    let bats = (0..3).map(|n| {
        format!("Enemy(rect: ({0}, 20, 32, 20), path: [({0}, 60)], stomp: 600)", 320 + 150 * n)
    });
    found(&world(&[], &[START, &bats.collect::<Vec<_>>().join(","), &island(780, 32)]));
    let urchins = (0..8).map(|n| {
        format!("Enemy(rect: ({}, 32, 28, 28), walk: {}, stomp: 0)", 250 + 110 * n, 45 * n - 160)
    });
    found(&hall(&[&urchins.collect::<Vec<_>>().join(",")]));
}

#[test]
fn a_door_whose_key_is_out_of_reach_is_never_passed() {
    for key in [switch(1100, 32, "a", ""), switch(100, 600, "a", "")] {
        let shut = hall(&[&key, &door(900, r#"when: "!a""#)]);
        assert_ne!(finish(winnable(&shut, &Question::default(), &mut ticks(40_000))), Some(true));
    }
}

#[test]
fn a_door_that_no_signal_can_open_is_a_wall() {
    let gem = switch(100, 32, "gem", "");
    for fields in [
        r#"when: "!red""#,
        r#"when: "!gem | !red""#,
        r#"velocity: (0, 99), moves_when: "gem >= 2""#,
    ] {
        let walled = world(&[], &[FLOOR, &gem, &door(900, fields), &flag(1150, 32)]);
        assert!(reason(&walled).contains("`door-900`"), "{fields}");
    }
}

#[test]
fn a_gap_keeps_its_proof_beside_what_cannot_help() {
    let door = r#"Solid(rect: (120, 32, 16, 96), when: "!a")"#;
    for other in [
        format!("{door}, {}", switch(60, 32, "a", "")),
        format!("{door}, {}", switch(60, 32, "a", "acts: Toggle")),
        format!("{door}, {}", switch(60, 32, "a", "acts: Hold, lasts: 2")),
        r#"Solid(rect: (200, 0, 500, 32), when: "nothing")"#.into(),
        "Solid(rect: (200, 8, 40, 24), crumbles: 1, returns: 1), Solid(rect: (60, 100, 32, 32), breaks: true)".into(),
        "Enemy(rect: (400, 32, 32, 32), path: [(300, 32)], stomp: 0), Checkpoint(rect: (60, 32, 32, 32))".into(),
    ] {
        let reason = reason(&world(&[], &[START, &other, &island(700, 32)]));
        assert!(reason.starts_with("the gap"), "{other}: {reason}");
    }
}

#[test]
fn a_solid_that_turns_up_may_push_the_player_through_a_wall_or_onto_a_cliff() {
    let (key, wall) = (switch(870, 32, "a", ""), "Solid(rect: (900, 32, 8, 768))");
    found(&hall(&[&key, wall, r#"Solid(rect: (600, 32, 300, 768), when: "a")"#]));
    let flood = r#"Solid(rect: (0, 32, 1200, 300), when: "a")"#;
    let bedrock = "Solid(rect: (0, -400, 1200, 432))";
    found(&world(&[], &[bedrock, &key, flood, &flag(1150, 332)]));
}

#[test]
fn a_brick_shifts_the_head_that_clips_it() {
    let objects = [
        "Solid(rect: (0, 0, 21, 32))",
        "Solid(rect: (0, 140, 36, 24), breaks: true)",
        &flag(55, 120),
    ];
    found(&world(&["movement: (run_speed: 0, corner_correction: 20)"], &objects));
}

#[test]
fn a_jump_for_a_key_has_to_get_the_key() {
    let level = hall(&[&switch(300, 158, "a", ""), &door(900, r#"when: "!a""#)]);
    let hint = Some("55R 25RJ 300R".parse().unwrap());
    let question = Question { hint, ..Question::default() };
    let Verdict::Beatable(route) =
        finish(cholla::solve::solve(&level, &question, &mut ticks(999_999)))
    else {
        panic!("no route")
    };
    let jumps = finish(jumps(&level, &route, &mut ticks(u64::MAX))).unwrap();
    assert!(matches!(&jumps[..], [jump] if !jump.is_open && jump.window() > 5), "{jumps:?}");
}

#[test]
fn the_reach_map_goes_through_doors_that_open_and_no_others() {
    let doors = [door(500, r#"when: "!a""#), door(900, r#"when: "!b""#)].join(",");
    let level = hall(&[
        &switch(10, 140, "a", ""),
        &switch(700, 140, "c", ""),
        &switch(1000, 32, "b", ""),
        &doors,
    ]);
    let map = finish(reach(&level, None, &mut ticks(100_000)));
    assert_eq!(map.unreached, ["b-1000", "flag"]);
}

#[test]
fn each_seed_gets_past_its_own_enemies_to_the_key() {
    let nest = "Spawner(rect: (500, 32, 300, 100), spawns: Enemy, every: 0.7, limit: 4)";
    let level = hall(&[nest, &switch(10, 140, "a", ""), &door(1000, r#"when: "!a""#)]);
    let verdicts = finish(solve_seeds(&level, &Question::default(), 4, &mut ticks(200_000)));
    assert!(verdicts.iter().all(|(_, it)| matches!(it, Verdict::Beatable(_))), "{verdicts:?}");
}
