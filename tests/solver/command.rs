//! `cholla solve`.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

use crate::common::{CRISP, LATE_SPAWNER, START, island, level_text, status_after, world};

fn run(level: &str, flags: &[&str]) -> (i32, String, String) {
    cholla("solve", level, flags)
}

/// The exit status, standard output and standard error.
fn cholla(subcommand: &str, level: &str, flags: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), level).unwrap();
    let mut command = cargo_bin_cmd!("cholla");
    let output =
        command.current_dir(&folder).args([subcommand, "a.ron"]).args(flags).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, errors)
}

fn answer(level: &str, flags: &[&str]) -> (i32, Value) {
    let (status, out, errors) = run(level, &[flags, &["--json"]].concat());
    assert_eq!(errors, "", "a pipe gets no progress bar");
    (status, serde_json::from_str(&out).unwrap())
}

fn gap(to: i32) -> String {
    level_text(&[], &[START, &island(to, 32)])
}

#[test]
fn a_route_exits_with_0_and_wins() {
    let (status, answer) = answer(&gap(320), &["--budget", "600"]);
    assert_eq!(
        (status, &answer["verdict"], &answer["jumps"][0]["from"]),
        (0, &json!("beatable"), &json!("start"))
    );
    let inputs: cholla::Script = answer["inputs"].as_str().unwrap().parse().unwrap();
    assert_eq!(answer["ticks"], inputs.ticks());
    assert_eq!(
        status_after(&world(&[], &[START, &island(320, 32)]), 0, &inputs),
        cholla::Status::Won
    );
}

#[test]
fn a_proof_and_an_unknown_exit_with_1() {
    let (status, out, _) = run(&gap(500), &["--budget", "600"]);
    assert!(status == 1 && out.starts_with("a.ron: unbeatable: the gap from `start`"), "{out}");
    let reason = answer(&gap(500), &["--budget", "600"]).1["reason"].to_string();
    assert!(out.contains("buttons alone") && reason.contains("buttons alone"), "{reason}");
    let open = level_text(&[], &[START, LATE_SPAWNER, &island(500, 32)]);
    let (status, answer) = answer(&open, &["--budget", "0.05"]);
    assert_eq!((status, &answer["verdict"]), (1, &json!("unknown")));
}

#[test]
fn seeds_without_a_run_are_named() {
    let pit = level_text(&["seed: 5", "movement: (run_speed: 0)"], &[]);
    let (status, answer) = answer(&pit, &["--survive", "2", "--seeds", "2", "--budget", "600"]);
    assert_eq!(
        (status, &answer["verdict"], &answer["failed_seeds"]),
        (1, &json!("unbeatable"), &json!([5, 6]))
    );
    let (status, out, _) = run(&gap(500), &["--survive", "2", "--seeds", "3", "--budget", "600"]);
    assert_eq!((status, out.as_str()), (0, "a.ron: a run was found for 3 of 3 seeds\n"));
}

#[test]
fn via_and_avoid_name_objects_of_the_level() {
    let (status, out, _) = run(&gap(320), &["--via", "island", "--avoid", "start"]);
    let expected = "a.ron by way of `island` without touching `start`: unbeatable: the player \
                    touches `start` at the start\n";
    assert_eq!((status, out.as_str()), (1, expected));
    let (status, _, errors) = run(&gap(320), &["--via", "ilsand"]);
    let hint = "`--via ilsand`: the level has no object `ilsand`; did you mean `island`?";
    assert!(status == 2 && errors.contains(hint), "{errors}");
    let (status, _, errors) = run(&gap(320), &["--avoid", "hero"]);
    assert!(status == 2 && errors.contains("that is the player"), "{errors}");
}

#[test]
fn a_level_is_rated_by_its_narrowest_jump() {
    let level = level_text(&[CRISP], &[START, &island(350, 32)]);
    let (_, answer) = answer(&level, &["--budget", "600"]);
    assert_eq!((&answer["rating"], &answer["rating_finished"]), (&json!("fair"), &json!(true)));
    assert_eq!(answer["narrowest"], answer["jumps"][0]["window"]);
    let (_, out, _) = run(&level_text(&[], &[START, &island(200, 32)]), &["--budget", "600"]);
    assert!(out.ends_with("\nrating: easy, with no jump\n"), "{out}");
}

#[test]
fn check_fails_a_level_that_must_be_beatable_unless_it_finds_a_route() {
    let check = |fields: &[&str], to, budget| {
        let level = level_text(fields, &[START, &island(to, 32)]);
        cholla("check", &level, &["--budget", budget])
    };
    let must = "beatable: true";
    assert_eq!(
        check(&[must], 320, "600"),
        (0, "a.ron: ok (4 objects, beatable)\n".into(), "".into())
    );
    assert_eq!(check(&[], 500, "600").0, 0);
    let (status, out, errors) = check(&[must], 500, "600");
    assert_eq!((status, out.as_str()), (1, "a.ron: failed (4 objects, no route)\n"));
    let cause =
        "a.ron:1:24: the level must be beatable, but the verdict is unbeatable: the gap from";
    assert!(errors.contains(cause), "{errors}");
    let (status, _, errors) = check(&[must], 320, "0.000001");
    assert!(status == 1 && errors.contains("unknown: the budget ran out"), "{errors}");
    let cheat = r#"replays: [(inputs: "place(650,32) 5-", expect: Won)]"#;
    assert_eq!(check(&[must, cheat], 500, "600").0, 1);
}

#[test]
fn bad_usage_exits_with_2() {
    for flags in [
        ["--budget", "0"],
        ["--budget", "-1"],
        ["--budget", "nan"],
        ["--seeds", "0"],
        ["--survive", "1e9"],
    ] {
        let (status, _, errors) = run(&gap(320), &flags);
        assert!(status == 2 && errors.contains(flags[0]), "{flags:?}: {errors}");
    }
}

#[test]
fn a_trap_exits_with_1_and_its_inputs_lead_there() {
    let pit = |top: i32| {
        let bottom = format!(r#"Solid(id: "bottom", rect: (200, {top}, 120, 1))"#);
        let fields = ["bounds: (0, -300, 520, 600)", "physics: (tick_rate: 20)"];
        level_text(&fields, &[START, &bottom, &island(320, 32)])
    };
    let flags = ["--traps", "--budget", "600"];
    let (status, found) = answer(&pit(-200), &flags);
    assert_eq!(
        (status, &found["verdict"], &found["traps_finished"]),
        (1, &json!("beatable"), &json!(true))
    );
    let [trap] = &found["traps"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!((&trap["on"], trap["rect"][1].as_f64()), (&json!("bottom"), Some(-199.0)));
    let (inputs, reason) = (trap["inputs"].as_str().unwrap(), trap["reason"].as_str().unwrap());
    let text = format!("\n1 trap\n  on `bottom`: {reason}\n    {inputs}\n");
    assert!(run(&pit(-200), &flags).1.ends_with(&text));

    let (status, out, _) = run(&pit(0), &flags);
    assert!(status == 0 && out.ends_with("\nno trap was found\n"), "{out}");
    assert_eq!(run(&pit(0), &["--traps", "--survive", "2"]).0, 2);
}
