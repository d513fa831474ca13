//! Switches, and the conditions that doors and lifts follow.

use cholla::{EventKind, Run, Status};

use crate::common::{FLOOR, HERO, INSTANT, Play, named, start, xy};

const KEY: &str = r#"Marker(id: "key", rect: (60, 0, 8, 8), signal: "red")"#;
const LEVER: &str = r#"Marker(id: "lever", rect: (60, 0, 8, 8), signal: "red", acts: Toggle)"#;
const PLATE: &str = r#"Marker(id: "plate", rect: (60, 0, 8, 8), signal: "red", acts: Hold)"#;
const DOOR: &str = r#"Solid(id: "door", rect: (200, 0, 16, 400), when: "!red")"#;

fn scene(objects: &[&str]) -> Run {
    start(&[INSTANT], &[&[FLOOR, HERO], objects].concat())
}

/// The ticks at which `red` changed, with its new values.
fn changes(run: &mut Run, script: &str) -> Vec<(u64, u32)> {
    let (mut last, mut changes) = (run.signal("red"), Vec::new());
    run.watch(script, |run| {
        let now = run.signal("red");
        changes.extend((std::mem::replace(&mut last, now) != now).then_some((run.tick(), now)));
    });
    changes
}

#[test]
fn a_change_shows_at_once_and_acts_from_the_next_tick() {
    let mut run = scene(&[KEY, DOOR]);
    assert_eq!(Vec::from_iter(run.signals()), [("red", 0)]);
    assert_eq!(named(&run.play("11R"), EventKind::Collect), ["hero:key"]);
    assert_eq!(
        (run.signal("red"), run.get("key").is_some(), run.get("door").is_some()),
        (1, false, true)
    );
    run.play("1R");
    assert!(run.get("door").is_none());
}

#[test]
fn a_key_counts_once_however_often_it_is_taken() {
    let mut run = scene(&[KEY]);
    assert_eq!(changes(&mut run, "20R on(key) 20L"), [(11, 1)]);
    assert_eq!(changes(&mut scene(&[KEY]), "off(key) 20R"), []);
}

#[test]
fn only_the_player_takes_keys_and_throws_levers_but_crates_hold_plates() {
    let falling = r#"Crate(id: "box", rect: (56, 30, 16, 16), vital: true)"#;
    let coin = KEY.replace("signal", "points: 5, signal");
    for (switch, value) in [(KEY, 0), (&coin, 0), (LEVER, 0), (PLATE, 1)] {
        let mut run = scene(&[switch, falling]);
        run.play("200-");
        assert_eq!(
            (run.signal("red"), run.score(), run.at("box").y),
            (value, 0, 0.into()),
            "{switch}"
        );
    }
}

#[test]
fn a_lever_flips_at_each_entry() {
    assert_eq!(changes(&mut scene(&[LEVER]), "20R 20L 12R 50-"), [(11, 1), (24, 0), (51, 1)]);
}

#[test]
fn a_plate_lasts_after_the_last_tick_on_it_and_notices_a_dash_across() {
    assert_eq!(changes(&mut scene(&[PLATE]), "60R"), [(11, 1), (17, 0)]);
    let timed = PLATE.replace("Hold", "Hold, lasts: 0.5");
    assert_eq!(changes(&mut scene(&[&timed]), "60R"), [(11, 1), (47, 0)]);
    assert_eq!(changes(&mut scene(&[&timed]), "20R 6L 40R"), [(11, 1), (59, 0)]);
    let mut run = start(&[], &[FLOOR, HERO, PLATE]);
    assert_eq!(changes(&mut run, "kick(20000,0) 2-"), [(1, 1), (2, 0)]);
}

#[test]
fn a_plate_under_a_crate_is_active_as_drawn_and_until_the_crate_goes() {
    let mut run = scene(&[PLATE, DOOR, r#"Crate(id: "box", rect: (56, 0, 16, 16))"#]);
    assert!(run.signal("red") == 1 && run.get("door").is_none());
    assert_eq!(changes(&mut run, "50- off(box) 5-"), [(51, 0)]);
    assert!(run.get("door").is_some());
}

#[test]
fn a_signal_counts_its_active_switches() {
    let coins = [60, 100, 140].map(|x| format!(r#"Marker(rect: ({x}, 0, 8, 8), signal: "red")"#));
    let flag = r#"Goal(id: "flag", rect: (-40, 0, 8, 8), when: "red >= 3")"#;
    for (script, status) in [("25R 40L", Status::Running), ("35R 50L", Status::Won)] {
        let mut run = scene(&[&coins[0], &coins[1], &coins[2], flag]);
        run.play(script);
        assert_eq!(run.status(), status, "{script}");
    }
}

#[test]
fn what_a_condition_keeps_out_is_not_there_at_tick_0() {
    let bridge = r#"Solid(id: "bridge", rect: (0, -8, 99, 8), when: "red")"#;
    let run = start(&[], &[HERO, bridge, r#"Crate(id: "box", rect: (50, 0, 8, 8), when: "red")"#]);
    assert!(!run.grounded("hero") && run.get("bridge").is_none() && run.get("box").is_none());
}

#[test]
fn an_input_and_a_condition_must_both_allow_a_thing() {
    let mut run = scene(&[LEVER, DOOR]);
    for (script, is_there) in
        [("20R on(door) 1-", false), ("off(door) 20L", false), ("on(door) 1-", true)]
    {
        run.play(script);
        assert_eq!(run.get("door").is_some(), is_there, "{script}");
    }
}

#[test]
fn a_door_that_shuts_on_a_body_or_opens_under_one_is_heeded() {
    let hatch = r#"Solid(id: "hatch", rect: (300, 40, 64, 8), when: "!red")"#;
    let trap = r#"Solid(id: "trap", rect: (400, 0, 20, 99), when: "red")"#;
    let crates =
        [r#"Crate(id: "a", rect: (310, 48, 8, 8))"#, r#"Crate(id: "b", rect: (402, 0, 8, 8))"#];
    let mut run = scene(&[KEY, hatch, trap, crates[0], crates[1]]);
    assert_eq!(named(&run.play("30- 11R 60-"), EventKind::Escape), ["b"]);
    assert_eq!([run.at("a"), run.at("b")], [xy(310, 0), xy(392, 0)]);
}

#[test]
fn a_lift_goes_on_from_where_its_condition_stopped_it() {
    let lift = r#"Solid(id: "lift", rect: (500, 0, 64, 8), path: [(500, 200)], moves_when: "red")"#;
    let mut run = scene(&[PLATE, lift, r#"Crate(id: "box", rect: (510, 8, 8, 8))"#]);
    run.play("40R");
    assert_eq!(
        [run.at("lift"), run.at("box"), run.velocity("lift")],
        [xy(500, 6), xy(510, 14), xy(0, 0)]
    );
    run.play("25L 9-");
    assert_eq!([run.at("lift"), run.velocity("lift")], [xy(500, 16), xy(0, 60)]);
}

#[test]
fn a_spawner_obeys_when_itself_and_hands_moves_when_on() {
    let gun = r#"Spawner(id: "gun", rect: (0, 100, 8, 8), size: (8, 8), spawns: Marker, every: 0.1,
        velocity: (60, 0), when: "!red", moves_when: "red")"#;
    let mut run = scene(&[KEY, gun]);
    run.play("11R 20-");
    assert_eq!((run.at("gun#1"), run.moving().len()), (xy(20, 100), 2));
}

#[test]
fn a_game_that_forbids_tilting_ignores_the_input_but_not_the_level() {
    let fields = ["game: (tilts: false)", "physics: (tilt: (1, 0))"];
    let (mut tilted, mut left) = (start(&fields, &[FLOOR, HERO]), start(&fields, &[FLOOR, HERO]));
    tilted.play("tilt(-9,0) 30-");
    left.play("30-");
    assert!(tilted.hash() == left.hash() && left.at("hero").x > 0.into());
}
