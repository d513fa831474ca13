//! No command destroys a file that it was not told to.

use crate::common::*;

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="tiles.json"/>
 <layer name="collision" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;
const TILESET: &str = r#"{"type": "tileset", "name": "t", "tilewidth": 16, "tileheight": 16}"#;

fn project() -> Folder {
    Folder::with(format!("// mine\n{}", level(&[FLOOR], &[r#"tuning: "hero.ron""#])))
        .and("hero.ron", "(physics: (gravity: 2200))")
        .and("rules.ron", "Rules(version: 1)")
        .and("cave.tmx", MAP)
        .and("tiles.json", TILESET)
}

#[track_caller]
fn spares(folder: &Folder, victim: &str, status: i32, arguments: &[&str]) -> Printed {
    let before = std::fs::read(folder.path(victim)).unwrap();
    let printed = folder.run(status, &[&["convert"], arguments].concat());
    printed.complains_of(&[victim]);
    assert_eq!(std::fs::read(folder.path(victim)).unwrap(), before);
    printed
}

#[test]
fn convert_replaces_none_of_its_inputs_even_if_told_to() {
    let cases: [(&str, &[&str]); 7] = [
        ("level.ron", &["level.ron", "not-there/../", "--strip"]),
        ("level.ron", &["level.ron", "./", "--strip"]),
        ("level.ron", &["level.ron", "./level.ron"]),
        ("hero.ron", &["level.ron", "hero.ron"]),
        ("cave.tmx", &["cave.tmx", "cave.tmx"]),
        ("tiles.json", &["cave.tmx", "tiles.json"]),
        ("rules.ron", &["cave.tmx", "rules.ron", "--rules", "rules.ron"]),
    ];
    for (victim, arguments) in cases {
        spares(&project(), victim, 2, &[arguments, &["--replace"]].concat());
    }
}

#[test]
fn convert_replaces_another_sort_of_file_only_if_told_to() {
    let misspelt = level(&[FLOOR], &[]).replace("version", "verison");
    let latin_1 = [b"// caf\xE9\n", level(&[FLOOR], &[]).as_bytes()].concat();
    let folder = project().and("misspelt.ron", misspelt).and("latin.ron", latin_1);
    let folder = folder.and("lost.ron", level(&[FLOOR], &[r#"tuning: "gone.ron""#]));
    for (input, victim) in [
        ("cave.tmx", "misspelt.ron"),
        ("cave.tmx", "latin.ron"),
        ("cave.tmx", "rules.ron"),
        ("level.ron", "lost.ron"),
        ("level.ron", "cave.tmx"),
    ] {
        spares(&folder, victim, 1, &[input, victim]).complains_of(&["--replace"]);
        folder.run(0, &["convert", input, victim, "--replace"]);
        folder.run(0, &["convert", input, victim]);
    }
}

#[test]
fn an_import_strips_no_level_of_its_replays_unasked() {
    let folder = project().and("tested.ron", level(&[FLOOR], &[r#"replays: [(name: "a")]"#]));
    spares(&folder, "tested.ron", 1, &["cave.tmx", "tested.ron", "--strip"])
        .complains_of(&["1 replay"]);
}

#[test]
fn fmt_changes_no_number_that_must_stay_as_typed() {
    let fields = [
        "seed: 987654321987.0",
        r#"r#props: {"whole": 1.0, "fine": 0.12345678}"#,
        r#"replays: [(name: "a", inputs: "", seed: 9e15)]"#,
    ];
    let folder = Folder::with(level(&["Solid(rect: (0x10, 1.50, 8, 8))"], &fields));
    let before = cholla::Level::load(folder.path("level.ron")).unwrap();
    folder.run(0, &["fmt", "level.ron"]);
    assert!(folder.read("level.ron").contains("(0x10, 1.5, 8, 8)"));
    assert_eq!(cholla::Level::load(folder.path("level.ron")).unwrap(), before);
    assert_eq!((before.settings.seed, before.objects[0].rect.x), (987_654_321_987, 16.into()));
}

#[test]
fn check_and_fmt_take_each_file_as_what_it_is() {
    let folder = project().and("rules.ron", r#"(version: 1, layers: {"a": Solid,"b": Rung})"#);
    let all = ["level.ron", "hero.ron", "rules.ron"];
    let printed = folder.run(0, &[&["check"], &all[..]].concat());
    assert!(printed.out.contains("hero.ron: ok (a tuning file)\nrules.ron: ok (a rules file)"));
    folder.run(0, &[&["fmt"], &all[..]].concat());
    assert!(folder.read("rules.ron").contains("    layers: {\n        \"a\": Solid,\n"));
    folder.run(1, &["simulate", "hero.ron"]).complains_of(&["a tuning file, not a level"]);

    let folder = folder
        .and("hero.ron", "(physics: (gravty: 2200))")
        .and("rules.ron", r#"(version: 1, layers: {"a": Soild})"#);
    folder.run(1, &["check", "hero.ron"]).complains_of(&["hero.ron:1:12", "gravty"]);
    folder.run(1, &["check", "rules.ron"]).complains_of(&["rules.ron:1:", "Soild"]);
}

#[test]
fn a_rectangle_written_another_way_is_told_how() {
    for rect in ["(x: 0, y: 0, w: 8, h: 8)", "[0, 0, 8, 8]", "Rect(0, 0, 8, 8)", r#"{"x": 0}"#] {
        let folder = Folder::with(level(&[&format!("Solid(rect: {rect})")], &[]));
        folder.run(1, &["check", "level.ron"]).complains_of(&["level.ron:5:", "(x, y, w, h)"]);
    }
}

#[cfg(unix)]
#[test]
fn a_linked_level_finds_its_tuning_beside_its_real_self() {
    let folder = project().and("game/notes.txt", "");
    std::os::unix::fs::symlink("../level.ron", folder.path("game/level.ron")).unwrap();
    let gravity = |folder: &Folder| {
        cholla::Level::load(folder.path("game/level.ron")).unwrap().settings.physics.gravity
    };
    assert_eq!(gravity(&folder), 2200.into());
    let folder = folder.and("game/hero.ron", "(physics: (gravity: 5))");
    assert_eq!(gravity(&folder), 2200.into());
    std::fs::remove_file(folder.path("hero.ron")).unwrap();
    assert_eq!(gravity(&folder), 5.into());
}
