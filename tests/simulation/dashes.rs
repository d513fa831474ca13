//! Dashes.

use cholla::{EventKind, Run};

use crate::common::{FLOOR, HERO, Play, named, start, xy};

const HIGH: &str = r#"Player(id: "hero", rect: (0, 500, 20, 20))"#;

/// A dash goes 10 units a tick, for 12 ticks.
fn with(movement: &str, objects: &[&str]) -> Run {
    let fields = format!("movement: (run_accel: 0, dash_speed: 600, dash_time: 0.2, {movement})");
    start(&[&fields, "physics: (tilt: (0, 0))"], &[&[FLOOR], objects].concat())
}

fn dashes(mut run: Run, script: &str) -> usize {
    named(&run.play(script), EventKind::Dash).len()
}

#[test]
fn it_heeds_neither_gravity_tilt_nor_buttons_and_ends_at_the_run_speed() {
    let mut run = with("air_accel: 60", &[HIGH]);
    run.play("tilt(-5,5) 1X 11LJ");
    assert_eq!(run.at("hero"), xy(120, 500));
    run.play("tilt(0,0) 1R");
    assert_eq!(run.velocity("hero"), xy(240, -30));
}

#[test]
fn it_goes_the_way_that_is_held_or_was_last_held() {
    for (aims, script, end) in [
        (false, "1X", xy(120, 500)),
        (false, "1LUX", xy(-120, 500)),
        (true, "1UX", xy(0, 620)),
        (true, "1LDX", xy(-84.852_816, 415.147_184)),
    ] {
        let mut run = with(&format!("dash_aims: {aims}"), &[HIGH]);
        run.play(&format!("{script} 11-"));
        assert_eq!(run.at("hero"), end, "{script}");
    }
    let mut run = with("", &[HERO]);
    run.play("1L 9- 12X");
    assert_eq!((run.at("hero"), run.grounded("hero")), (xy(-124, 0), true));
}

#[test]
fn standing_climbing_bouncing_and_stomping_bring_the_dashes_back() {
    assert_eq!(dashes(with("", &[HIGH]), "1X 13- 1X 13- 1X"), 1);
    assert_eq!(dashes(with("dashes: 2", &[HIGH]), "1X 13- 1X 13- 1X"), 2);
    assert_eq!(dashes(with("dashes: 0", &[HERO]), "1X"), 0);
    for below in [
        "Solid(rect: (99, 470, 99, 9))",
        "Rung(rect: (99, 470, 99, 9), bounce: 900)",
        "Ladder(rect: (99, 0, 99, 900))",
        "Enemy(rect: (99, 470, 99, 9), sight: 0, walk: 0, velocity: (0.001, 0))",
    ] {
        assert_eq!(dashes(with("", &[HIGH, below]), "1X 26U 1X"), 2, "{below}");
    }
}

#[test]
fn no_wall_is_thin_enough_to_dash_through() {
    let wall = r#"Solid(id: "wall", rect: (500, 0, 0.000001, 900))"#;
    let mut run = start(&["movement: (dash_speed: 1000000)"], &[HIGH, wall]);
    run.play("9X");
    assert_eq!(run.at("hero"), xy(480, 500));
}

#[test]
fn it_breaks_what_it_hits_and_stops_there_but_spares_the_floor() {
    let bricks = [
        r#"Solid(id: "wall", rect: (50, 0, 9, 99), breaks: true)"#,
        r#"Solid(id: "tile", rect: (0, -9, 99, 9), breaks: true)"#,
    ];
    let mut run = with("dash_aims: true", &[HERO, bricks[0], bricks[1]]);
    assert_eq!(named(&run.play("20X"), EventKind::Break), ["hero:wall"]);
    assert_eq!(run.at("hero"), xy(30, 0));
    assert_eq!(named(&run.play("1- 1DX"), EventKind::Break), ["hero:tile"]);
}

#[test]
fn a_spring_ends_a_dive_and_throws_at_its_full_speed() {
    let mut run = with("dash_aims: true", &[HIGH, "Rung(rect: (0, 470, 99, 5), bounce: 600)"]);
    assert_eq!(run.peak("1DX 40-"), 575.into());
}

#[test]
fn without_a_speed_the_button_does_nothing() {
    let mut run = start(&[], &[FLOOR, HERO]);
    assert_eq!((run.play("9X"), run.at("hero")), (vec![], xy(0, 0)));
}

#[test]
fn a_low_tunnel_gives_an_upward_dash_no_second_one() {
    let roof = r#"Solid(id: "roof", rect: (-200, 20, 230, 500))"#;
    let mut run = start(&["movement: (dash_speed: 800, dash_aims: true)"], &[FLOOR, HERO, roof]);
    let events = run.play("1RUX 8- 2J 1UX");
    assert!(run.at("hero").y > 20.into());
    assert_eq!([EventKind::Dash, EventKind::Jump].map(|kind| named(&events, kind).len()), [1, 0]);
}
