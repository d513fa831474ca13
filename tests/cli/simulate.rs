use serde_json::json;

use crate::common::{FLOOR, Folder, HERO, level};

/// The hero runs 4 units a tick: into the coin at tick 6, and into the thorn at tick 21.
fn course() -> Folder {
    let objects = [
        FLOOR,
        HERO,
        r#"Marker(id: "coin", rect: (40, 0, 20, 20), tag: "gold")"#,
        r#"Cactus(id: "thorn", rect: (100, 0, 20, 20))"#,
    ];
    let fields =
        ["movement: (run_accel: 0)", r#"replays: [(name: "walk", inputs: "7R", seed: 5)]"#];
    Folder::with(level(&objects, &fields))
}

#[test]
fn a_tick_in_json_has_bodies_contacts_overlaps_and_events() {
    let mut tick = course().last_tick(&["--inputs", "6R"]);
    let hash = tick.as_object_mut().unwrap().remove("hash").unwrap();
    assert_eq!(hash.as_str().unwrap().len(), 16);
    let expected = json!({
        "tick": 6, "status": "running", "score": 0, "view": [-100, -100, 1000, 1000],
        "bodies": [
            {"id": "hero", "kind": "Player", "rect": [24, 0, 20, 20], "velocity": [240, 0], "grounded": true},
        ],
        "contacts": [{"a": "hero", "b": "floor", "normal": [0, 1], "push": [0, 0.25]}],
        "overlaps": [{
            "a": "hero", "b": "coin", "intersection": [40, 0, 4, 20], "area": 80,
            "percent_a": 20, "percent_b": 20, "percent_smaller": 20, "percent_union": 11.111111,
            "depth": [-4, 20], "push": [-4, 0],
        }],
        "events": [{"kind": "enter", "body": "hero", "object": "coin", "tag": "gold"}],
        "off": [],
    });
    assert_eq!(tick, expected);
}

#[test]
fn people_get_the_ending_and_its_cause() {
    let out = course().run(0, &["simulate", "level.ron", "--inputs", "99R", "--last"]).out;
    assert!(out.starts_with("tick 21: dead (`thorn` covered 20.0% of `hero`"), "{out}");
    assert!(out.contains("\n  hero touches floor, normal (0, 1), push (0, 0.25)\n"), "{out}");
}

#[test]
fn prints_tick_zero_and_each_tick_after_it() {
    let ticks = course().simulate(&["--ticks", "3"]);
    assert_eq!(ticks.iter().map(|it| &it["tick"]).collect::<Vec<_>>(), [0, 1, 2, 3]);
}

#[test]
fn stops_where_it_is_told_to() {
    let folder = course();
    for (flags, tick) in [
        (&[][..], 600),
        (&["--ticks", "0"], 0),
        (&["--inputs", "4L 5-"], 9),
        (&["--inputs", "4L", "--ticks", "30"], 30),
        (&["--replay", "walk"], 7),
        (&["--inputs", "99R"], 21),
        (&["--inputs", "30R place(0,0) 10-"], 40),
        (&["--inputs", "30R place(0,0) 10-", "--break-on", "death"], 21),
        (&["--inputs", "99R", "--break-on", "contact=coin"], 6),
        (&["--inputs", "99R", "--break-on", "overlap=40"], 8),
        (&["--inputs", "3R 9J", "--break-on", "speed=300", "--break-on", "contact=coin"], 4),
    ] {
        assert_eq!(folder.last_tick(flags)["tick"], tick, "{flags:?}");
    }
}

#[test]
fn gravity_and_tilt_replace_the_level_s_own() {
    let flags = ["--gravity", "-100", "--tilt", "-1,2", "--ticks", "60"];
    let hero = &course().last_tick(&flags)["bodies"][0];
    let rounded = |index: usize| hero["rect"][index].as_f64().unwrap().round();
    assert_eq!([rounded(0), rounded(1)], [-50.0, 150.0]);
}

#[test]
fn a_replay_brings_its_seed_unless_another_is_given() {
    let folder = course();
    let hash = |flags: &[&str]| folder.last_tick(flags)["hash"].clone();
    assert_eq!(hash(&["--replay", "walk"]), hash(&["--inputs", "7R", "--seed", "5"]));
    assert_eq!(hash(&["--replay", "walk", "--seed", "0"]), hash(&["--inputs", "7R"]));
    assert_ne!(hash(&["--replay", "walk"]), hash(&["--inputs", "7R"]));
}

#[test]
fn bad_usage_names_its_cause_and_prints_no_tick() {
    let folder = course();
    for (flags, cause) in [
        (&["--inputs", "5R 12Q"][..], "`12Q`"),
        (&["--inputs", "1R", "--replay", "walk"], "cannot be used with"),
        (&["--replay", "run"], "no replay `run`; the level has `walk`"),
        (&["--inputs", "off(cion) 1-"], "did you mean `coin`?"),
        (&["--break-on", "contact=ghost"], "no object `ghost`"),
        (&["--break-on", "overlap=101"], "from 0 to 100"),
        (&["--break-on", "lunch"], "contact=ID"),
        (&["--gravity", "NaN"], "not a number"),
        (&["--gravity", "1000001"], "±1,000,000"),
        (&["--tilt", "3"], "two numbers"),
    ] {
        let printed = folder.run(2, &[&["simulate", "level.ron"], flags].concat());
        printed.complains_of(&[cause]);
        assert_eq!(printed.out, "");
    }
}

#[test]
fn it_breaks_on_a_condition_of_signals() {
    let coins = [40, 80].map(|x| format!(r#"Marker(rect: ({x}, 0, 8, 8), signal: "coin")"#));
    let folder =
        Folder::with(level(&[FLOOR, HERO, &coins[0], &coins[1]], &["movement: (run_accel: 0)"]));
    for (condition, tick) in [("signal=coin", 6), ("signal=coin >= 2", 16)] {
        assert_eq!(folder.last_tick(&["--inputs", "99R", "--break-on", condition])["tick"], tick);
    }
    for (condition, cause) in
        [("signal=cion", "did you mean `coin`?"), ("signal=a &", "character 4")]
    {
        folder.run(2, &["simulate", "level.ron", "--break-on", condition]).complains_of(&[cause]);
    }
}
