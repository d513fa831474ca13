//! Where enemies go.

use cholla::{EventKind, Fixed, Kind, Run, Status};

use crate::common::{FLOOR, HERO, INSTANT, Play, named, start, xy};

const SHELF: &str = r#"Solid(id: "shelf", rect: (200, 80, 200, 20))"#;

fn slime(fields: &str) -> String {
    format!(r#"Enemy(id: "slime", rect: (300, 100, 16, 16), {fields})"#)
}

/// The least and the greatest x of the slime.
fn range(run: &mut Run, script: &str) -> [Fixed; 2] {
    let mut range = [run.at("slime").x; 2];
    run.watch(script, |run| {
        range = [range[0].min(run.at("slime").x), range[1].max(run.at("slime").x)]
    });
    range
}

#[test]
fn it_turns_exactly_at_the_ends_of_the_ground_at_any_speed() {
    let tiles = [
        r#"Solid(rect: (200, 80, 70.1, 20))"#,
        r#"Rung(rect: (270.1, 96, 60, 4))"#,
        r#"Solid(rect: (330.1, 0, 69.9, 100))"#,
        r#"Solid(rect: (400.000001, 80, 70, 20))"#,
    ];
    for walk in [-60, 77, 1_000_000] {
        let mut run = start(&[], &[&tiles[..], &[&slime(&format!("walk: {walk}"))]].concat());
        assert_eq!(range(&mut run, "900-"), [200.into(), 384.into()], "{walk}");
        assert!(run.grounded("slime"));
    }
}

#[test]
fn it_turns_at_walls_and_the_sides_but_passes_crates_ladders_and_its_like() {
    let things = [
        r#"Solid(rect: (0, 80, 900, 20))"#,
        r#"Solid(rect: (500.5, 115, 10, 10))"#,
        r#"Crate(id: "box", rect: (200, 100, 16, 16))"#,
        r#"Ladder(rect: (250, 100, 16, 64))"#,
        r#"Enemy(rect: (150, 100, 16, 16), walk: 30)"#,
        &slime("walk: -130"),
    ];
    let mut run = start(&["bounds: (100, 0, 800, 400)"], &things);
    assert_eq!(range(&mut run, "600-"), [100.into(), 484.5.into()]);
    assert_eq!(run.at("box"), xy(200, 100));
}

#[test]
fn with_no_room_either_way_it_stands_and_does_not_spin() {
    let pillar = r#"Solid(rect: (302, 0, 12, 100))"#;
    let cell = [SHELF, "Solid(rect: (290, 100, 10, 20))", "Solid(rect: (316, 100, 10, 20))"];
    for things in [&[pillar][..], &cell] {
        start(&[], &[things, &[&slime("")]].concat()).watch("9-", |run| {
            assert_eq!([run.at("slime"), run.velocity("slime")], [xy(300, 100), xy(-60, 0)]);
        });
    }
}

#[test]
fn it_falls_as_a_crate_does_whatever_the_tilt_and_is_lost_below_the_level() {
    let things = [&slime("walk: 0"), r#"Crate(id: "box", rect: (0, 100, 16, 16))"#];
    let mut run = start(&["physics: (tilt: (3, 0))"], &things);
    run.watch("40-", |run| assert_eq!(run.at("slime"), xy(300, run.at("box").y)));
    assert_eq!(named(&run.play("60-"), EventKind::Fall), ["box", "slime"]);
    assert!(run.get("slime").is_none());
}

#[test]
fn without_turning_at_edges_it_walks_off_and_springs_throw_it() {
    let spring = r#"Rung(rect: (100, 0, 100, 4), bounce: 600)"#;
    let mut run = start(&[], &[FLOOR, SHELF, spring, &slime("turns_at_edges: false")]);
    let mut fastest = Fixed::ZERO;
    run.watch("400-", |run| fastest = fastest.max(run.velocity("slime").y));
    assert_eq!((fastest, run.at("slime")), (600.into(), xy(-100, 0)));
}

#[test]
fn a_lift_carries_it_and_it_keeps_to_the_lift() {
    let lift =
        r#"Solid(id: "lift", rect: (290, 90, 60, 10), path: [(600, 300), (100, 0)], speed: 170)"#;
    start(&[], &[lift, &slime("")]).watch("600-", |run| {
        let (slime, lift) = (run.rect("slime"), run.rect("lift"));
        assert!(
            slime.y == lift.top() && lift.x <= slime.x && slime.right() <= lift.right(),
            "{run:?}"
        );
    });
}

#[test]
fn a_press_squeezes_it_for_no_points() {
    let press = r#"Solid(id: "press", rect: (200, 140, 200, 20), velocity: (0, -60))"#;
    let mut run = start(&[], &[SHELF, press, &slime(r#"points: 5, signal: "red""#)]);
    assert_eq!(named(&run.play("30-"), EventKind::Squeeze), ["slime:press"]);
    assert_eq!((run.get("slime").is_some(), run.score(), run.signal("red")), (false, 0, 0));
}

#[test]
fn it_heeds_ground_and_walls_that_come_and_go() {
    let wall = r#"Solid(id: "wall", rect: (240, 100, 10, 20))"#;
    let mut run = start(&[], &[FLOOR, SHELF, wall, &slime("")]);
    assert_eq!(range(&mut run, "off(wall) 20- on(wall) 60-")[0], 250.into());
    run.play("off(shelf) 40-");
    assert_eq!(run.at("slime").y, 0.into());
}

#[test]
fn it_wraps_and_kills_across_the_seam() {
    let fields = ["bounds: (0, -99, 400, 400)", "physics: (sides: Wrap)"];
    let slime = r#"Enemy(id: "slime", rect: (360, 0, 16, 16), walk: 60)"#;
    let mut run = start(&fields, &[FLOOR, HERO, slime]);
    run.play("24-");
    assert_eq!(run.status(), Status::Running);
    assert_eq!(named(&run.play("1-"), EventKind::Death), ["hero:slime"]);
    run.play("30-");
    assert_eq!(run.at("slime"), xy(15, 0));
}

#[test]
fn it_waits_in_mid_air_until_the_player_is_near_enough_sideways() {
    for motion in ["", "velocity: (-60, 0),", "path: [(0, 100)],"] {
        let mut run = start(&[INSTANT], &[FLOOR, HERO, &slime(&format!("{motion} sight: 200"))]);
        run.play("9- 20R");
        assert_eq!(run.at("slime"), xy(300, 100), "{motion}");
        run.play("30L");
        assert_eq!(run.at("slime").x, 270.into(), "{motion}");
    }
}

#[test]
fn it_sees_a_player_that_flies_past_within_a_tick() {
    let mut run = start(&["physics: (sides: Open)"], &[FLOOR, SHELF, HERO, &slime("sight: 1")]);
    assert!(run.grounded("slime"));
    run.play("kick(50000,0) 2-");
    assert_eq!(run.at("slime"), xy(299, 100));
}

#[test]
fn one_with_motion_flies_through_everything() {
    let mut run = start(&[], &[SHELF, &slime("velocity: (0, -60)")]);
    run.play("60-");
    assert_eq!((run.at("slime"), run.grounded("slime")), (xy(300, 40), false));
}

#[test]
fn moves_when_holds_up_a_walker() {
    let key = r#"Marker(rect: (60, 0, 8, 8), signal: "red")"#;
    let mut run = start(&[INSTANT], &[FLOOR, SHELF, HERO, key, &slime(r#"moves_when: "red""#)]);
    run.play("11R");
    assert_eq!([run.at("slime"), run.velocity("slime")], [xy(300, 100), xy(0, 0)]);
    run.play("10-");
    assert_eq!(run.at("slime"), xy(290, 100));
}

#[test]
fn a_spawner_makes_enemies_that_walk() {
    let nest = r#"Spawner(id: "nest", rect: (300, 40, 16, 16), size: (16, 16), spawns: Enemy, walk: 120, limit: 2)"#;
    let mut run = start(&[], &[FLOOR, nest]);
    run.play("200-");
    let made: Vec<_> =
        run.moving().into_iter().map(|it| (it.id.to_string(), it.kind, it.rect.corner())).collect();
    assert_eq!(
        made,
        [("nest#1".into(), Kind::Enemy, xy(580, 0)), ("nest#2".into(), Kind::Enemy, xy(460, 0))]
    );
}

#[test]
fn it_kills_a_vital_crate_that_has_long_been_at_rest() {
    let mut run = start(
        &[],
        &[SHELF, &slime(""), r#"Crate(id: "egg", rect: (210, 100, 8, 8), vital: true)"#],
    );
    assert_eq!(named(&run.play("83-"), EventKind::Death), ["egg:slime"]);
}
