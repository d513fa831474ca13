//! Whatever writes a level gives it the lowest version that holds it.

use cholla::Level;

use crate::common::{FLOOR, Folder, HERO, level};

/// One use each of what version 1 lacks: an object, or a field of the level.
const NEW: [(&str, &str); 10] = [
    ("Slope(id: \"it\", rect: (50, 0, 8, 8))", ""),
    (HERO, "movement: (wall_slide: 60)"),
    (HERO, "replays: [(inputs: \"1X\")]"),
    ("Enemy(id: \"it\", rect: (50, 0, 8, 8))", ""),
    ("Spawner(id: \"it\", rect: (50, 0, 8, 8), spawns: Checkpoint)", ""),
    ("Solid(id: \"it\", rect: (50, 0, 8, 8), breaks: true)", ""),
    ("Solid(id: \"it\", rect: (50, 0, 8, 8), group: \"a\")", ""),
    (HERO, "game: (tilts: false)"),
    (HERO, "beatable: true"),
    (HERO, "replays: [(inputs: \"respawn() 1-\")]"),
];

fn version_in(text: &str) -> char {
    let start = text.rfind("cholla.version").or(text.find("version")).unwrap();
    text[start..].chars().find(char::is_ascii_digit).unwrap()
}

/// The versions that `fmt` and each sort of `convert` write.
fn versions_written(text: &str) -> String {
    let folder = Folder::with(text);
    let converted = ["a.ron", "a.json", "a.tmx", "a.tmj"].map(|name| {
        folder.run(0, &["convert", "level.ron", name]);
        version_in(&folder.read(name))
    });
    folder.run(0, &["fmt", "level.ron"]);
    converted.into_iter().chain([version_in(&folder.read("level.ron"))]).collect()
}

#[test]
fn a_file_that_says_1_but_uses_more_is_read_and_raised() {
    for (object, field) in NEW {
        let text = level(&[FLOOR, object], &[field][..usize::from(!field.is_empty())]);
        assert_eq!(versions_written(&text), "22222", "{text}");
        assert_eq!(version_in(&Level::from_ron(&text).unwrap().to_ron()), '2');
    }
}

#[test]
fn a_file_that_says_2_but_uses_none_of_it_is_lowered() {
    let text = level(
        &[FLOOR, HERO],
        &["physics: (max_fall: 900)", "props: {\"breaks\": true}", "name: \"when: now\""],
    );
    assert_eq!(versions_written(&text.replace("version: 1", "version: 2")), "11111");
}

#[test]
fn a_new_field_that_stays_written_at_its_default_keeps_a_text_at_2() {
    let text = level(&["Solid(id: \"it\", rect: (50, 0, 8, 8), breaks: false)"], &[]);
    assert_eq!(versions_written(&text), "21112");
    assert_eq!(versions_written(&level(&[FLOOR], &["beatable: false"])), "21112");
}

#[test]
fn version_3_is_refused_before_any_other_fault() {
    let text = level(&["Blimp(rect: (0, 0, 8, 8))"], &[]).replace("version: 1", "version: 3");
    Folder::with(text)
        .run(1, &["check", "level.ron"])
        .complains_of(&["level.ron:2:", "up to version 2"]);
}

#[test]
fn a_bad_condition_gets_its_place_and_its_cause() {
    let door = "Solid(id: \"door\", rect: (0, 0, 8, 8), moves_when: \"red & | blue\")";
    let printed = Folder::with(level(&[FLOOR, door], &[])).run(1, &["check", "level.ron"]);
    printed.complains_of(&[
        "level.ron:6:",
        "`door`",
        "`red & | blue` at character 7",
        "is missing",
    ]);
}
