//! Faults that platformer engines are known for.

use cholla::{EventKind, Fixed, Status};

use crate::common::{FLOOR, HERO, INSTANT, Play, named, start, xy};

fn tiles(rect: impl Fn(i32) -> [f64; 4]) -> String {
    let tile = |[x, y, w, h]: [f64; 4]| format!("Solid(rect: ({x}, {y}, {w}, {h}))");
    (-10..60).map(rect).map(tile).collect::<Vec<_>>().join(",")
}

#[test]
fn nothing_snags_on_the_seams_between_tiles() {
    let floor = tiles(|n| [f64::from(n * 4), -4.0, 4.0, 4.0]);
    let mut run = start(&[INSTANT], &[HERO, &floor]);
    assert_eq!(run.play("50R 25L"), []);
    assert_eq!(run.at("hero"), xy(100, 0));

    let wall = tiles(|n| [20.0, f64::from(n) / 4.0 * 13.0, 5.0, 3.25]);
    let (mut pressed, mut free) = (start(&[], &[HERO, &wall]), start(&[], &[HERO]));
    pressed.watch("kick(0,600) 42R", |run| {
        free.play(if run.tick() == 1 { "kick(0,600) 1-" } else { "1-" });
        assert_eq!(run.at("hero"), free.at("hero"));
    });

    let ceiling = tiles(|n| [f64::from(n * 4), 20.0, 4.0, 4.0]);
    let mut run = start(&[INSTANT, "physics: (gravity: -1800)"], &[HERO, &ceiling]);
    run.play("50R");
    assert_eq!(run.at("hero"), xy(200, 0));
}

#[test]
fn landing_exactly_on_a_seam_does_not_snag() {
    let ball = r#"Crate(id: "ball", rect: (0, 5, 10, 10), velocity: (600, -600))"#;
    let mut run = start(
        &["physics: (gravity: 0)"],
        &[ball, &tiles(|n| [f64::from(n * 15), -5.0, 15.0, 5.0])],
    );
    run.play("1-");
    assert_eq!((run.at("ball"), run.velocity("ball")), (xy(10, 0), xy(600, 0)));
}

#[test]
fn a_rider_neither_jitters_nor_loses_its_footing_on_a_descending_lift() {
    for speed in [1.0, 97.3, 5000.0] {
        let lift = format!(
            r#"Solid(id: "lift", rect: (-200, -9, 400, 9), path: [(-200, -700)], speed: {speed})"#
        );
        start(&[], &[HERO, &lift]).watch("20- 20R 20L", |run| {
            assert_eq!(run.at("hero").y, run.rect("lift").top(), "{speed} at {}", run.tick());
            assert!(run.grounded("hero") && run.events().is_empty());
        });
    }
}

#[test]
fn nothing_sinks_through_a_rising_one_way_platform() {
    for (speed, script) in [(33.3, "40-"), (900.0, "5- 35J"), (50_000.0, "kick(0,-2000) 40-")] {
        let rung = format!(r#"Rung(id: "rung", rect: (0, -9, 20, 1), velocity: (0, {speed}))"#);
        let mut run = start(&[], &[HERO, &rung]);
        run.watch(script, |run| assert!(run.at("hero").y >= run.rect("rung").top(), "{speed}"));
        assert!(run.grounded("hero"));
    }
}

#[test]
fn nothing_is_popped_onto_a_one_way_platform_from_its_side() {
    for top in [0.000_001, 3.0, 19.0] {
        let rung = format!("Rung(rect: (30, 0, 40, {top}))");
        assert_eq!(start(&[], &[FLOOR, HERO, &rung]).peak("40R"), Fixed::ZERO);
    }
    let mut run = start(&[], &[FLOOR, HERO, "Rung(rect: (0, 90, 40, 10.000001))"]);
    run.play("50J");
    assert_eq!(run.at("hero"), xy(0, 0), "a jump that falls short by a hair");
}

#[test]
fn a_moving_platform_pushes_nothing_through_a_wall() {
    for speed in [100, 3000, 1_000_000] {
        let ram = format!(r#"Solid(id: "ram", rect: (-30, 0, 20, 20), velocity: ({speed}, 0))"#);
        let mut run =
            start(&[], &[FLOOR, HERO, &ram, r#"Solid(id: "wall", rect: (40, 0, 0.01, 50))"#]);
        assert_eq!(named(&run.play("40-"), EventKind::Squeeze), ["hero:ram"]);
        assert_eq!((run.status(), run.at("hero")), (Status::Dead, xy(20, 0)));
    }
}

#[test]
fn a_stack_of_crates_neither_sinks_nor_creeps() {
    let stack =
        (0..12).map(|n| format!(r#"Crate(id: "c{n}", rect: ({n}, {}, 20, 10.1)),"#, n * 13));
    // The player on top keeps the stack under load.
    let mut run = start(&[], &[FLOOR, HERO, stack.collect::<String>().trim_end_matches(',')]);
    run.play("place(10,200) 60-");
    run.watch("300-", |run| {
        for n in 0..12 {
            assert_eq!(run.at(&format!("c{n}")), xy(n, Fixed::from(10.1) * i64::from(n)));
        }
        assert_eq!(run.at("hero"), xy(10, 121.2));
    });
}
