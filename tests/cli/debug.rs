//! `cholla debug --report`, and `cholla simulate --json` as a trace.

use serde_json::{Value, json};

use crate::common::{FLOOR, Folder, HERO, level};

const FROZEN: &str = include_str!("../frozen/v1/trace.jsonl");
/// 3 units deep in [`FLOOR`].
const SUNK: &str = r#"{"bodies": [{"id": "hero", "rect": [0, -3, 10, 10]}]}"#;

fn findings(folder: &Folder, trace: &str, status: i32, flags: &[&str]) -> Vec<Value> {
    let arguments = [&["debug", "-", "--report", "--json"], flags].concat();
    serde_json::from_str(&folder.pipe(trace, status, &arguments).out).unwrap()
}

#[test]
fn the_frozen_trace_has_the_findings_that_it_always_had() {
    let mut found = findings(&Folder::with(""), FROZEN, 1, &[]);
    for finding in &mut found {
        let says = finding.as_object_mut().unwrap().remove("says").unwrap();
        assert!(says.as_str().unwrap().contains(finding["body"].to_string().trim_matches('"')));
    }
    let expected = json!([
        {"kind": "snag", "take": 1, "tick": 5, "ticks": 1, "body": "hero", "object": "right"},
        {"kind": "tunnel", "take": 1, "tick": 5, "ticks": 1, "body": 7, "object": "door"},
        {"kind": "inside", "take": 1, "tick": 6, "ticks": 1, "body": "hero", "object": "left",
            "push": [0, -8], "percent": 25.0},
        {"kind": "invalid", "take": 1, "tick": 6, "ticks": 1, "body": 7},
        {"kind": "jitter", "take": 2, "tick": 1, "ticks": 6, "body": "hero"},
    ]);
    assert_eq!(Value::from(found), expected);
}

#[test]
fn a_level_gives_the_solids_and_the_tolerance_decides() {
    let folder = Folder::with(level(&[FLOOR, HERO], &[]));
    assert_eq!(findings(&folder, SUNK, 1, &["--level", "level.ron"])[0]["push"], json!([0, 3]));
    assert!(findings(&folder, SUNK, 0, &["--level", "level.ron", "--tolerance", "3"]).is_empty());
    folder.pipe(SUNK, 0, &["debug", "-", "--report"]).complains_of(&["no solids", "--level"]);
}

#[test]
fn a_torn_line_is_a_warning_and_no_tick_an_error() {
    let folder =
        Folder::with("").and("torn.jsonl", format!("{SUNK}\n{{\"bod")).and("log.txt", "hello");
    folder
        .run(0, &["debug", "torn.jsonl", "--report"])
        .complains_of(&["torn.jsonl:2:6: ", "cut short"]);
    folder.run(1, &["debug", "log.txt", "--report"]).complains_of(&["log.txt: there is no tick"]);
    folder.run(1, &["debug", "none.jsonl", "--report"]).complains_of(&["none.jsonl: cannot read"]);
    folder
        .run(1, &["debug", "torn.jsonl", "--report", "--level", "log.txt"])
        .complains_of(&["log.txt"]);
    folder
        .run(2, &["debug", "torn.jsonl", "--report", "--tolerance", "-1"])
        .complains_of(&["from 0"]);
}

#[test]
fn simulate_says_what_is_off_and_what_was_placed() {
    let wall = r#"Solid(id: "door", rect: (40, 0, 4, 99))"#;
    let folder = Folder::with(level(&[FLOOR, HERO, wall], &[]));
    let ticks = folder.simulate(&["--inputs", "1- place(80,0) 1- off(door) 1- respawn() 1-"]);
    let keys = ticks.iter().map(|tick| json!([tick["bodies"][0]["placed"], tick["off"]]));
    let expected = json!([[null, []], [null, []], [true, []], [null, ["door"]], [true, []]]);
    assert_eq!(Value::from_iter(keys), expected);

    // The solids are in it too, so only `placed` keeps the move through the door from being found.
    let trace: String = ticks.iter().map(|tick| format!("{tick}\n")).collect();
    assert!(findings(&folder, &trace, 0, &[]).is_empty());
    let found = findings(&folder, &trace.replace("placed", "other"), 1, &[]);
    assert_eq!([&found[0]["kind"], &found[0]["object"]], ["tunnel", "door"]);
}

#[cfg(unix)]
#[test]
fn the_example_game_has_the_manuals_finding_until_it_is_fixed() {
    let page = include_str!("../../docs/traces.md");
    for (flags, status) in [(&[][..], 1), (&["--fixed"], 0)] {
        let mut game = std::process::Command::new("python3");
        let trace = game.arg("examples/leaky-floor/game.py").args(flags).output().unwrap().stdout;
        let arguments = ["debug", "-", "--report"];
        let printed = Folder::with("").pipe(str::from_utf8(&trace).unwrap(), status, &arguments);
        assert!(page.contains(&format!("--report\n{}```", printed.out)), "{}", printed.out);
    }
}

#[test]
fn ids_come_back_as_they_were_written_but_cannot_steer_the_terminal() {
    let header = r#"{"trace": 1, "objects": [{"id": 4, "rect": [-9, -9, 99, 9]}]}"#;
    let (folder, trace) = (Folder::with(""), format!("{header}\n{}", SUNK.replace("hero", "4")));
    let found = findings(&folder, &trace, 1, &[]);
    assert_eq!([&found[0]["body"], &found[0]["object"]], [&json!("4"), &json!(4)]);
    let sly = trace.replace("\"4\"", r#""a\u001b[2J""#);
    assert!(folder.pipe(&sly, 1, &["debug", "-", "--report"]).out.contains(r"`a\u{1b}[2J`"));
}

#[test]
fn a_trace_whose_axes_are_unknown_does_not_pass() {
    Folder::with("")
        .pipe(&format!("{{\"y\": \"south\"}}\n{SUNK}"), 1, &["debug", "-", "--report"])
        .complains_of(&["<stdin>:1: expected \"up\" or \"down\"", "1 tick went unjudged"]);
}
