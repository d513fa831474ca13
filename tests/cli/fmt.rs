use crate::common::{FLOOR, Folder, level};

const MESSY: &str = "// Title.\n(version:1,bounds:(0,0,64.50,1e2),physics:(gravity:1800),objects:[\n\
    // Above.\n\tSolid(rect:(0,0,\n8,8)),// Beside.\n Goal(id:\"旗\",rect:(9,0,8,8))])";

const TIDY: &str = r#"// Title.
Level(
    version: 1,
    bounds: (0, 0, 64.5, 100),
    physics: (gravity: 1800),
    objects: [
        // Above.
        Solid(rect: (0, 0, 8, 8)), // Beside.
        Goal(id: "旗", rect: (9, 0, 8, 8)),
    ],
)
"#;

#[test]
fn lays_out_a_level_once_and_keeps_its_comments() {
    let folder = Folder::with(MESSY);
    assert_eq!(folder.run(0, &["fmt", "level.ron"]).out, "level.ron: rewritten\n");
    assert_eq!(folder.read("level.ron"), TIDY);
    assert_eq!(folder.run(0, &["fmt", "level.ron"]).out, "");
}

#[test]
fn writes_plain_utf8_and_keeps_the_line_ends() {
    let windows = format!("\u{FEFF}{}", MESSY.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.into_bytes(), utf16] {
        let folder = Folder::with(bytes);
        folder.run(0, &["fmt", "level.ron"]);
        assert_eq!(folder.read("level.ron"), TIDY.replace('\n', "\r\n"));
    }
}

#[test]
fn lays_out_a_tuning_file() {
    let folder = Folder::with("(physics:(gravity:9.0),movement:(air_jumps:1))");
    folder.run(0, &["fmt", "level.ron"]);
    assert_eq!(
        folder.read("level.ron"),
        "(\n    physics: (gravity: 9),\n    movement: (air_jumps: 1),\n)\n"
    );
}

#[test]
fn the_check_flag_only_tells() {
    let folder = Folder::with(MESSY).and("tidy.ron", TIDY);
    folder.run(0, &["fmt", "--check", "tidy.ron"]);
    folder.run(1, &["fmt", "--check", "level.ron"]).complains_of(&["level.ron", "standard layout"]);
    assert_eq!(folder.read("level.ron"), MESSY);
}

#[test]
fn leaves_alone_what_it_cannot_read_and_goes_on() {
    let (broken, json) = (level(&[FLOOR, FLOOR], &[]), r#"{"version": 1}"#);
    let folder = Folder::with(MESSY).and("broken.ron", &broken).and("a.json", json);
    let printed = folder.run(1, &["fmt", "broken.ron", "a.json", "level.ron"]);
    printed.complains_of(&["broken.ron:6:", "a.json: only RON"]);
    let files = ["broken.ron", "a.json", "level.ron"].map(|name| folder.read(name));
    assert_eq!(files, [&broken, json, TIDY]);
}
