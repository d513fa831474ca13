use crate::common::{FLOOR, Folder, HERO, level};

const THORN: &str = r#"Cactus(id: "thorn", rect: (100, 0, 20, 20))"#;

#[test]
fn a_sound_level_gets_one_line_and_no_diagnostics() {
    let replays =
        r#"replays: [(name: "wait", inputs: "9-", expect: Running), (name: "any", inputs: "99R")]"#;
    let printed =
        Folder::with(level(&[FLOOR, HERO, THORN], &[replays])).run(0, &["check", "level.ron"]);
    assert_eq!(printed.out, "level.ron: ok (3 objects, 2 of 2 replays passed)\n");
    assert_eq!(printed.err, "");
}

#[test]
fn a_failed_replay_is_told_with_its_name_tick_and_cause() {
    let replays = r#"replays: [(name: "dash", inputs: "99R", expect: Won)]"#;
    let printed =
        Folder::with(level(&[FLOOR, HERO, THORN], &[replays])).run(1, &["check", "level.ron"]);
    printed.complains_of(&[
        "level.ron:9:15:",
        "`dash`",
        "expected Won",
        "dead at tick 24",
        "`thorn`",
    ]);
    assert_eq!(printed.out, "level.ron: failed (3 objects, 0 of 1 replay passed)\n");
}

#[test]
fn a_replay_that_switches_a_missing_object_fails_whatever_it_expects() {
    let replays = r#"replays: [(name: "open", inputs: "off(door) 1-")]"#;
    let folder = Folder::with(level(&[HERO], &[replays]));
    folder.run(1, &["check", "level.ron"]).complains_of(&["`open`", "no object `door`"]);
}

#[test]
fn warnings_point_at_their_objects_and_do_not_fail() {
    let objects = [
        FLOOR,
        r#"Player(id: "hero", rect: (0, -4, 20, 20))"#,
        r#"Solid(id: "copy", rect: (-100, -16, 1000, 16))"#,
        r#"Solid(id: "a", rect: (0, 99, 32, 32))"#,
        r#"Solid(id: "b", rect: (32.5, 99, 32, 32))"#,
    ];
    let printed = Folder::with(level(&objects, &[])).run(0, &["check", "level.ron"]);
    assert_eq!(
        printed.err,
        "warning: level.ron:6:9: `hero` starts inside `copy`, `floor`\n\
         warning: level.ron:7:9: `floor` has a duplicate lying on it: `copy`\n\
         warning: level.ron:8:9: a gap of 0.5 lies between `a` and `b`\n"
    );
    assert_eq!(printed.out, "level.ron: ok (5 objects, 3 warnings)\n");
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let folder = Folder::with(level(&[FLOOR], &[])).and("bad.ron", "Level(");
    let printed = folder.run(1, &["check", "bad.ron", "missing.ron", "level.ron"]);
    printed.complains_of(&["bad.ron:1:", "missing.ron: cannot read"]);
    assert_eq!(printed.out, "level.ron: ok (1 object)\n");
}

#[test]
fn a_tuning_file_is_found_beside_its_level_and_blamed_for_its_own_faults() {
    let tuned = level(&[HERO], &[r#"tuning: "feel/hero.ron""#]);
    let folder = Folder::with(&tuned).and("world/one.ron", &tuned);
    let folder = folder.and("world/feel/hero.ron", "(physics: (gravity: 900))");
    folder.run(0, &["check", "world/one.ron"]);
    folder.run(1, &["check", "level.ron"]).complains_of(&["level.ron:7:", "feel/hero.ron"]);
    let folder = folder.and("world/feel/hero.ron", "(\nphysics: (gravty: 900))");
    folder.run(1, &["check", "world/one.ron"]).complains_of(&["hero.ron:2:11:", "`gravity`"]);
}

#[test]
fn no_file_is_bad_usage() {
    Folder::with("").run(2, &["check"]).complains_of(&["<FILE>"]);
}

#[test]
fn a_replay_that_survives_only_until_just_after_its_end_is_warned_of() {
    // The player falls out of the level in tick 22.
    let check = |ticks: u32, more: &str| {
        let replay = format!(r#"replays: [(name: "drop", inputs: "{ticks}-", expect: Running)]"#);
        Folder::with(level(&[HERO], &[&replay, more])).run(0, &["check", "level.ron"])
    };
    let printed = check(21, "seed: 0");
    printed.complains_of(&["warning: level.ron:7:", "`drop`", "dead 1 tick later"]);
    assert!(printed.out.contains("1 warning"), "{}", printed.out);
    // Under this gravity it takes 120 ticks.
    let slowly = |ticks| check(ticks, "physics: (gravity: 60.5)").err;
    assert_eq!((slowly(89).is_empty(), slowly(90).is_empty()), (true, false));
}

fn leading_to(name: &str) -> String {
    level(&[HERO, &format!(r#"Goal(id: "flag", rect: (50, 0, 8, 8), next: "{name}")"#)], &[])
}

#[test]
fn a_goal_must_lead_to_a_level() {
    let folder = Folder::with(leading_to("two.ron"));
    let printed = folder.run(1, &["check", "level.ron"]);
    printed.complains_of(&["level.ron:6:9: `flag` leads nowhere", "`two.ron`, is missing"]);
    assert_eq!(printed.out, "level.ron: failed (2 objects, 1 dead link)\n");
    let folder = folder.and("two.ron", "(physics: ())");
    folder.run(1, &["check", "level.ron"]).complains_of(&["is a tuning file, not a level"]);
    folder.and("two.ron", level(&[HERO], &[])).run(0, &["check", "level.ron"]);
    for (name, text) in [("notes.txt", "to do"), ("data.json", "{\"a\": 1}"), ("art.png", "\0\0")] {
        let folder = Folder::with(leading_to(name)).and(name, text);
        folder.run(1, &["check", "level.ron"]).complains_of(&["cannot be read as a level"]);
    }
}

#[test]
fn a_folder_stands_for_its_levels_in_the_order_of_their_links() {
    let folder = Folder::with("")
        .and("w/start.ron", leading_to("cave.ron"))
        .and("w/cave.ron", leading_to("boss.ron"))
        .and("w/boss.ron", level(&[HERO], &[]))
        .and("w/hero.ron", "(physics: (gravity: 900))")
        .and("w/rules.ron", "(version: 1)")
        .and("w/stamps/step.ron", "not read");
    let checked = |status| {
        let out = folder.run(status, &["check", "w"]).out.replace('\\', "/");
        out.lines().map(|line| line.split(':').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(checked(0), ["w/start.ron", "w/cave.ron", "w/boss.ron"]);
    std::fs::write(folder.path("w/cave.ron"), leading_to("boss.ron").replace("Player", "Plyer"))
        .unwrap();
    assert_eq!(checked(1), ["w/start.ron", "w/boss.ron"]);
}

#[test]
fn rules_with_nothing_in_them_are_no_level_and_a_folder_with_none_fails() {
    let folder = Folder::with("").and("w/rules.ron", "(version: 1)");
    assert_eq!(folder.run(0, &["check", "w/rules.ron"]).out, "w/rules.ron: ok (a rules file)\n");
    folder.run(1, &["check", "w"]).complains_of(&["w: this folder holds no levels"]);
}
