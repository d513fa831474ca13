//! Levels that cannot be beaten, and the reasons given.

use cholla::host::finish;
use cholla::solve::{Question, Verdict, solve};
use cholla::{Level, World};

use crate::common::{CRISP, FLOOR, START, beaten, example, flag, island, reason, ticks, world};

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
    let far = "Spawner(rect: (0, 700, 40, 40), spawns: Solid, delay: 1000)";
    let world = world(&[], &[START, far, &island(500, 32)]);
    let Verdict::Unknown(effort) = finish(solve(&world, &Question::default(), &mut ticks(200_000)))
    else {
        panic!()
    };
    assert!(
        effort.to_string().contains("200,000 simulated ticks; it got as far as `start`"),
        "{effort}"
    );
}
