//! Ice, belts, zones, and what a body takes along from its ground.

use cholla::{EventKind, Fixed};

use crate::common::{FLOOR, HERO, INSTANT, Play, named, start, xy};

const BELT: &str = r#"Solid(id: "belt", rect: (-500, -9, 1000, 9), belt: 120)"#;
const KEEPS: &str = "movement: (keeps_momentum: true)";

fn zone(fields: &str) -> String {
    format!("Zone(rect: (-900, -900, 1800, 1800), {fields})")
}

#[test]
fn grip_scales_speeding_up_and_braking_on_the_ground_alone() {
    let mut run = start(&[], &[HERO, "Solid(rect: (-500, -9, 1000, 9), grip: 0.1)"]);
    for (script, speed) in [("30R", 120), ("15-", 60), ("2RJ", 140)] {
        run.play(script);
        assert_eq!(run.velocity("hero").x, speed.into(), "{script}");
    }
    let mut run = start(&[], &[HERO, "Solid(rect: (-500, -9, 1000, 9), grip: 0)"]);
    run.play("kick(60,0) 30L");
    assert_eq!(run.at("hero").x, 30.into());
}

#[test]
fn a_belt_carries_stacks_and_enemies_and_a_wall_stops_a_whole_stack() {
    let things = [
        BELT,
        r#"Crate(id: "low", rect: (100, 0, 20, 20))"#,
        r#"Crate(id: "high", rect: (100, 20, 20, 20))"#,
        r#"Enemy(id: "slime", rect: (-300, 0, 8, 8))"#,
        "Solid(rect: (170, 0, 9, 9))",
    ];
    let mut run = start(&[], &things);
    run.play("60-");
    assert_eq!(
        [run.at("low"), run.at("high"), run.at("slime")],
        [xy(150, 0), xy(150, 20), xy(-240, 0)]
    );
}

#[test]
fn a_belt_adds_to_the_motion_of_its_lift_and_runs_up_a_slope() {
    let mut run =
        start(&[], &[HERO, "Rung(rect: (-500, -9, 1000, 9), belt: 120, velocity: (-30, 60))"]);
    run.play("60-");
    assert_eq!(run.at("hero"), xy(90, 60));
    let mut run = start(&[], &[BELT, HERO, "Slope(rect: (40, 0, 200, 100), belt: 120)"]);
    assert_eq!(run.play("60-"), []);
    assert_eq!(run.at("hero"), xy(120, 50));
}

#[test]
fn momentum_lasts_until_a_landing_and_only_where_it_is_on() {
    for (fields, end) in [(&[KEEPS][..], 120), (&[], 40)] {
        let mut run = start(fields, &[BELT, HERO]);
        run.play("10- 40J 10-");
        assert_eq!([run.at("hero"), run.velocity("hero")], [xy(end, 0), xy(0, 0)]);
    }
}

#[test]
fn momentum_adds_to_the_run_and_a_wall_takes_it() {
    let mut run = start(&[KEEPS], &[BELT, HERO, "Solid(rect: (200, 0, 9, 60))"]);
    run.play("10R 10RJ");
    assert_eq!(run.velocity("hero").x, 360.into());
    run.play("place(176,0) 1- 25J");
    assert_eq!((run.at("hero").x, run.velocity("hero").x), (180.into(), 0.into()));
}

#[test]
fn a_rising_lift_adds_to_a_jump_and_a_sinking_one_takes_nothing() {
    for (rise, speed) in [(100, 670), (-100, 570)] {
        let mut run = start(
            &[KEEPS],
            &[HERO, &format!("Solid(rect: (0, -9, 99, 9), velocity: (0, {rise}))")],
        );
        run.play("5- 1J");
        assert_eq!(run.velocity("hero").y, speed.into());
    }
}

#[test]
fn a_crate_carries_its_rider_only_where_that_is_on() {
    let cart = r#"Crate(id: "cart", rect: (-50, -20, 99, 20), drive: 60)"#;
    for (carries, x) in [(true, 30), (false, 0)] {
        let fields = format!("physics: (bodies_carry: {carries})");
        let mut run = start(&[&fields], &["Solid(rect: (0, -29, 999, 9))", cart, HERO]);
        run.play("30-");
        assert_eq!(run.at("hero"), xy(x, 0));
    }
}

#[test]
fn a_zone_acts_on_each_body_whose_centre_is_in_it_and_the_first_id_counts() {
    let zones = [
        r#"Zone(id: "b", rect: (-99, -900, 999, 999), gravity_scale: 0)"#,
        r#"Zone(id: "a", rect: (-99, -900, 109, 999), gravity_scale: 0.5, max_fall: 150)"#,
    ];
    let mut run =
        start(&[], &[zones[0], zones[1], HERO, r#"Crate(id: "box", rect: (30, 0, 8, 8))"#]);
    run.play("60-");
    assert_eq!([run.at("hero"), run.at("box")], [xy(0, -137.5), xy(30, 0)]);
}

#[test]
fn wind_carries_without_becoming_velocity_and_wakes_a_crate_that_it_comes_to() {
    let gust =
        "Zone(rect: (-304, 0, 208, 99), velocity: (60, 0), wind: (0, 600), gravity_scale: 0)";
    let mut run = start(&[], &[FLOOR, gust, r#"Crate(id: "box", rect: (0, 0, 8, 8))"#]);
    run.play("105-");
    assert_eq!([run.at("box"), run.velocity("box")], [xy(0, 50), xy(0, 0)]);
}

#[test]
fn in_water_every_press_is_a_jump_and_no_air_jump_is_spent() {
    let mut run = start(
        &["movement: (run_accel: 0, air_jumps: 1)"],
        &[HERO, &zone(r#"id: "sea", swim: true, run_scale: 0.5"#)],
    );
    assert_eq!(named(&run.play("1RJ 1R 1RJ 1R 1RJ 1R"), EventKind::Jump).len(), 3);
    assert_eq!(run.at("hero").x, 12.into());
    assert_eq!(named(&run.play("off(sea) 1J 1- 1J"), EventKind::Jump).len(), 1);
}

#[test]
fn a_zone_blocks_nothing_and_reports_nothing() {
    let mut run = start(&[INSTANT], &[FLOOR, HERO, "Zone(rect: (40, 0, 9, 99))"]);
    assert_eq!((run.play("30R"), run.at("hero")), (vec![], xy(120, 0)));
}

#[test]
fn a_crate_that_is_held_back_on_a_belt_gives_no_momentum() {
    let things = [
        r#"Solid(id: "belt", rect: (-500, -20, 1000, 20), belt: 100)"#,
        r#"Solid(id: "stop", rect: (60, 0, 20, 10))"#,
        r#"Crate(id: "box", rect: (0, 0, 40, 20))"#,
        r#"Player(id: "hero", rect: (10, 20, 20, 20))"#,
    ];
    for (wait, speed) in [("5-", 100), ("60-", 0)] {
        let mut run = start(&["movement: (keeps_momentum: true)"], &things);
        run.play(&format!("{wait} 2J"));
        assert_eq!(run.velocity("hero").x, Fixed::from(speed));
    }
}

#[test]
fn a_wind_holds_a_rising_body_on_tiles_as_on_one_floor() {
    let gale = r#"Zone(id: "gale", rect: (-99, 0, 200, 99), wind: (-4200, -60))"#;
    let tiles = ["Solid(rect: (-100, -20, 90, 20))", "Solid(rect: (-10, -20, 90, 20))"];
    for ground in [&[FLOOR][..], &tiles] {
        let mut run = start(&["physics: (gravity: -600)"], &[ground, &[HERO, gale]].concat());
        run.play("1-");
        assert_eq!((run.at("hero"), run.velocity("hero")), (xy(-70, 0), xy(0, 0)), "{ground:?}");
        assert!(run.grounded("hero"), "{ground:?}");
    }
}
