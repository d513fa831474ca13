//! Files as people type and save them, and what each command says of their mistakes.

use crate::common::{FLOOR, Folder, HERO, level};

fn clean() -> String {
    level(&[FLOOR, HERO, r#"Cactus(id: "仙人掌", rect: (40, 0, 8, 8))"#], &[])
}

#[test]
fn ordinary_spellings_run_alike() {
    let ending = |bytes: Vec<u8>| Folder::with(bytes).last_tick(&["--inputs", "60R"]);
    let (clean, marked) = (clean(), format!("\u{FEFF}{}", clean()));
    let expected = ending(clean.clone().into());
    assert_eq!(expected["events"][0]["object"], "仙人掌");
    for bytes in [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', " ").replace("Level", "").into(),
        clean.replace("(40, 0, 8, 8)", "(40.0, 0., /* wide */ 8.00, 8e0,)").into(),
    ] {
        assert_eq!(ending(bytes), expected);
    }
}

#[test]
fn every_command_shows_the_line_at_fault_and_changes_nothing() {
    let text = clean().replace("rect: (40", "rcet: (40");
    let folder = Folder::with(&text);
    for command in ["check", "fmt", "overlaps", "simulate"] {
        let printed = folder.run(1, &[command, "level.ron"]);
        let lines: Vec<_> = printed.err.lines().collect();
        assert!(lines[0].starts_with("error: level.ron:7:27: unknown field `rcet`"), "{lines:?}");
        assert_eq!(lines[1], r#"     7 |         Cactus(id: "仙人掌", rcet: (40, 0, 8, 8)),"#);
        assert_eq!(lines[2], r#"       |                              ^"#);
        assert_eq!(printed.out, "");
    }
    assert_eq!(folder.read("level.ron"), text);
}

#[test]
fn a_mistake_gets_its_line_and_its_cause() {
    for (right, wrong, line, cause) in [
        ("Cactus(", "Catcus(", 7, "`Cactus`"),
        ("Cactus(", "Player(", 7, "one Player at most"),
        ("仙人掌", "floor", 7, "an earlier object has this id"),
        ("(40, 0, 8, 8)", "(40, 0, 8)", 7, "four numbers"),
        ("(40, 0, 8, 8)", "(40, 0, 0, 8)", 7, "above 0"),
        ("(40, 0, 8, 8)", "(NaN, 0, 8, 8)", 7, "finite"),
        ("8, 8)", "8, 8), lethal_overlap: 101", 7, "from 0 to 100"),
        ("8, 8)", "8, 8), velocity: (1, 0), path: [(0, 0)]", 7, "not both"),
        ("\"hero\"", "“hero”", 6, "straight double quotes"),
        ("version: 1,", "version: 1, physics: (sides: Warp),", 2, "`Wrap`"),
        ("version: 1,", "version: 1, replays: [(inputs: \"3Q\")],", 2, "`Q` is not a button"),
        ("version: 1,", "portals: [],\nversion: 3,", 3, "a newer Cholla"),
    ] {
        let printed = Folder::with(clean().replace(right, wrong)).run(1, &["check", "level.ron"]);
        printed.complains_of(&[&format!("level.ron:{line}:"), cause]);
    }
}

#[test]
fn what_is_no_level_at_all_is_told_apart() {
    let latin1 = [b"// caf\xE9\n", clean().as_bytes()].concat();
    for (bytes, cause) in [
        (&b""[..], "empty"),
        (b"// only a note\n", "empty"),
        (&clean().as_bytes()[..90], "cut short"),
        (&latin1, "save it as UTF-8"),
        (b"\x89PNG\r\n\x1a\n", "not UTF-8"),
    ] {
        Folder::with(bytes).run(1, &["check", "level.ron"]).complains_of(&["level.ron:", cause]);
    }
    Folder::with("").run(1, &["simulate", "."]).complains_of(&["cannot read"]);
}

#[test]
fn a_mistake_is_placed_and_shown_whatever_the_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        for (name, lines) in [
            ("a.ron", ["(", "version: 1, name: \"é\",", "seed:   ?)"]),
            ("a.json", ["{", "\"version\": 1, \"name\": \"é\",", "\"seed\": ?}"]),
        ] {
            let text = lines.join(end);
            let printed = Folder::with("").and(name, text).run(1, &["check", name]);
            printed.complains_of(&[&format!("{name}:3:"), "     3 | ", "seed"]);
        }
    }
}

#[test]
fn a_stray_character_does_not_make_a_tuning_file_of_a_level() {
    let folder = Folder::with(format!("// \u{1b}[32mnote\n\u{1b}[0m{}", clean()));
    let printed = folder.run(1, &["simulate", "level.ron"]);
    assert!(
        printed.err.contains("level.ron:2:") && !printed.err.contains("tuning file"),
        "{}",
        printed.err
    );
    let folder = Folder::with("(physic: (gravity: 1))");
    folder.run(1, &["simulate", "level.ron"]).complains_of(&["this is a tuning file"]);
}

#[test]
fn a_trace_in_the_place_of_a_level_is_sent_to_its_command() {
    let folder = Folder::with("").and("run.log", "Loading\n{\"bodies\": []}\n");
    folder.run(1, &["check", "run.log"]).complains_of(&["`cholla debug`"]);
    assert!(!folder.run(1, &["check", "level.ron"]).err.contains("trace"));
}
