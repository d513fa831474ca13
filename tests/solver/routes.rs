//! Levels that can be beaten, of every kind.

use crate::common::{CRISP, FLOOR, START, beaten, example, flag, island, world};

fn inputs(fields: &[&str], objects: &[&str]) -> String {
    beaten(&world(fields, objects)).inputs.to_string()
}

#[test]
fn a_walk_is_one_press() {
    assert_eq!(inputs(&[CRISP], &[FLOOR, &flag(444, 32)]), "101R");
}

#[test]
fn a_gap_takes_one_jump_held_for_a_sensible_time() {
    let inputs = inputs(&[], &[START, &island(320, 32)]);
    let holds: Vec<_> =
        inputs.split(' ').map(|hold| hold.trim_start_matches(char::is_numeric)).collect();
    assert_eq!(holds, ["R", "RJ", "R"], "{inputs}");
}

#[test]
fn the_widest_gap_and_the_highest_ledge() {
    beaten(&world(&[CRISP], &[START, &island(379, 32)]));
    beaten(&world(&[], &[START, &island(403, 32)]));
    beaten(&world(&[], &[START, &island(200, 132)]));
}

#[test]
fn ladders_are_climbed_both_ways_and_leapt_between() {
    let up = inputs(&[], &[START, &island(200, 400), "Ladder(rect: (168, 32, 32, 368))"]);
    assert!(up.contains('U'), "{up}");
    let roof = "Solid(rect: (0, 300, 300, 20)), Solid(rect: (326, 300, 874, 20))";
    let (hero, ladder) = ("Player(rect: (20, 320, 24, 32))", "Ladder(rect: (300, 32, 26, 288))");
    assert!(inputs(&[], &[FLOOR, roof, hero, ladder, &flag(100, 32)]).contains('D'));
    let hanging = "Ladder(rect: (300, 100, 20, 200)), Ladder(rect: (480, 200, 20, 200))";
    beaten(&world(&[], &[START, hanging, &flag(640, 420)]));
}

#[test]
fn rungs_are_climbed_and_dropped_through() {
    let rungs = "Rung(rect: (200, 110, 64, 10)), Rung(rect: (400, 195, 64, 10))";
    beaten(&world(&[], &[FLOOR, rungs, &flag(410, 300)]));
    let (rung, hero) = ("Rung(rect: (0, 300, 1200, 12))", "Player(rect: (20, 312, 24, 32))");
    assert!(inputs(&[], &[FLOOR, rung, hero, &flag(300, 32)]).contains("DJ"));
}

#[test]
fn a_spring_throws_the_player_higher_than_a_jump() {
    beaten(&world(&[], &[START, "Rung(rect: (260, 60, 48, 12), bounce: 1100)", &island(420, 360)]));
}

#[test]
fn it_waits_for_a_ferry_and_a_lift() {
    let ferry = "Solid(rect: (700, 16, 80, 16), path: [(260, 16)], speed: 40)";
    assert!(beaten(&world(&[], &[START, ferry, &island(860, 32)])).inputs.ticks() > 900);
    let lift = "Solid(rect: (220, 400, 96, 16), path: [(220, 16)], speed: 120, wait: 1)";
    beaten(&world(&[], &[START, lift, &island(380, 460)]));
}

#[test]
fn it_times_crushers_and_patrols() {
    let crusher = "Solid(rect: (200, 200, 100, 168), path: [(200, 32)], speed: 300)";
    let patrol = "Cactus(rect: (400, 32, 24, 40), path: [(500, 32)], speed: 130)";
    beaten(&world(
        &[],
        &[FLOOR, "Solid(rect: (0, 200, 1200, 600))", crusher, patrol, &flag(600, 32)],
    ));
}

#[test]
fn a_crate_is_pushed_and_climbed_even_from_behind_the_start() {
    let (step, wall) = ("Crate(rect: (120, 32, 48, 48))", island(600, 172));
    beaten(&world(&[CRISP], &[FLOOR, step, &wall]));
    beaten(&world(&[], &[FLOOR, step, &wall, "Player(rect: (400, 32, 24, 32))"]));
}

#[test]
fn a_ferry_that_turns_a_jump_away_is_caught_at_any_phase() {
    for phase in 0..4 {
        let ferry = format!(
            "Solid(rect: (300, 16, 70, 16), path: [(616, 16)], speed: 141, phase: {phase})"
        );
        beaten(&world(&[], &[START, &ferry, &island(786, 32)]));
    }
}

#[test]
fn a_vital_crate_can_be_the_one_that_wins() {
    let (ball, tunnel) =
        ("Crate(rect: (100, 32, 60, 20), vital: true)", "Solid(rect: (300, 52, 300, 700))");
    beaten(&world(&[], &[FLOOR, ball, tunnel, &flag(340, 10)]));
}

#[test]
fn wrapping_sides_lead_round_a_wall_and_over_a_gap() {
    let wrap = "physics: (sides: Wrap)";
    beaten(&world(&[wrap], &[FLOOR, "Solid(rect: (300, 32, 16, 700))", &flag(1000, 32)]));
    beaten(&world(&[wrap], &[START, &island(900, 32)]));
}

#[test]
fn a_cactus_too_high_to_clear_is_grazed() {
    beaten(&world(
        &[],
        &[FLOOR, "Cactus(rect: (300, 32, 30, 104), lethal_overlap: 30)", &flag(500, 32)],
    ));
}

#[test]
fn short_hops_pass_under_a_lethal_roof() {
    let cacti = "Cactus(rect: (100, 125, 500, 600)), Cactus(rect: (200, 32, 16, 24))";
    beaten(&world(&[], &[FLOOR, cacti, &flag(400, 32)]));
}

#[test]
fn a_route_may_first_lead_away_from_the_goal() {
    let (shelf, ladder) = ("Solid(rect: (100, 300, 1100, 20))", "Ladder(rect: (60, 32, 32, 288))");
    let inputs =
        inputs(&[], &[FLOOR, shelf, ladder, "Player(rect: (900, 32, 24, 32))", &flag(950, 320)]);
    assert!(inputs.split(' ').next().unwrap().contains('L'), "{inputs}");
}

#[test]
fn tilt_counts() {
    beaten(&world(&["physics: (tilt: (3, 0))"], &[START, &island(520, 32)]));
    beaten(&world(&["physics: (tilt: (0, 9))"], &[START, &island(200, 220)]));
    beaten(&world(&["physics: (tilt: (-1, 0), tilt_mode: Steer)"], &[START, &island(350, 32)]));
}

#[test]
fn air_jumps_count() {
    beaten(&world(&["movement: (air_jumps: 1)"], &[START, &island(540, 32)]));
    beaten(&world(&["movement: (air_jumps: 2)"], &[START, &island(200, 320)]));
}

#[test]
fn any_tick_rate_will_do() {
    for rate in [10, 24, 144, 1000] {
        beaten(&world(&[&format!("physics: (tick_rate: {rate})")], &[START, &island(340, 32)]));
    }
}

#[test]
fn any_unit_and_any_origin_will_do() {
    let fields = [
        "bounds: (5000000, 0, 60, 30)",
        "physics: (gravity: 56)",
        "movement: (run_speed: 7.5, run_accel: 75, jump_speed: 18.75, corner_correction: 0.1)",
    ];
    let ground = "Solid(rect: (5000000, 0, 6, 1)), Solid(rect: (5000011, 0, 6, 1))";
    beaten(&world(
        &fields,
        &["Player(rect: (5000001, 1, 0.75, 1))", ground, "Goal(rect: (5000016, 1, 1, 1))"],
    ));
}

#[test]
fn a_shaft_that_the_player_fits_exactly() {
    let roof = "Solid(rect: (0, 300, 200, 20)), Solid(rect: (224, 300, 976, 20))";
    beaten(&world(&[], &[FLOOR, roof, "Player(rect: (20, 320, 24, 32))", &flag(300, 32)]));
}

#[test]
fn a_player_that_starts_in_a_solid_or_in_the_goal() {
    beaten(&world(&[], &[FLOOR, "Player(rect: (20, 20, 24, 32))", &flag(200, 32)]));
    assert_eq!(beaten(&world(&[], &[FLOOR, &flag(20, 32)])).inputs.ticks(), 1);
}

#[test]
fn the_first_example() {
    beaten(&example("first-steps"));
}
