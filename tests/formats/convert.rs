//! What `cholla convert` adds: its arguments, its report, and which files it writes.

use cholla::Kind;

use crate::common::*;
use crate::ldtk;

fn folder() -> Folder {
    let names = ["Cave", "../../escape", "CAVE", "nul", ""];
    let map =
        tmx(&object_layer("Walls", "<object name='egg' width='9' height='9'><ellipse/></object>"));
    Folder::with(&[
        ("p.ldtk", &ldtk::project(&names.map(ldtk::level)).to_string()),
        ("m.tmx", &map),
    ])
}

fn listing(folder: &Folder, name: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path(name)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_folder_gets_every_level_and_no_name_leads_out_of_it() {
    let folder = folder();
    folder.converts("p.ldtk out/deep/");
    let expected = ["CAVE_2.ron", "Cave.ron", "______escape.ron", "level_.ron", "level_nul.ron"];
    assert_eq!(listing(&folder, "out/deep"), expected);
    assert_eq!(listing(&folder, ""), ["m.tmx", "out", "p.ldtk"]);
    assert_eq!(folder.level("out/deep/______escape.ron").settings.name, "../../escape");

    folder.converts("p.ldtk one --level nul --format json");
    folder.converts("m.tmx one");
    assert_eq!(listing(&folder, "one"), ["level_nul.json", "m.ron"]);
}

#[test]
fn the_report_goes_to_standard_error_unless_it_is_unwanted() {
    let folder = folder();
    let parts =
        ["note: m.tmx: taken as Solid: layer `Walls`", "warning: m.tmx: an ellipse", "no player"];
    assert_has(&folder.converts("m.tmx a.ron"), &parts);
    assert_has(&folder.converts("p.ldtk b.ron"), &["the first of 5 levels"]);
    assert_eq!(folder.converts("m.tmx c.ron --quiet"), "");
}

#[test]
fn rules_overrule_and_one_that_matches_nothing_is_named() {
    let folder = folder();
    folder.write("rules.ron", r#"(version: 1, layers: {"Walls": Goal, "Wals": Solid})"#);
    assert_has(
        &folder.converts("m.tmx a.ron --rules rules.ron"),
        &["layer `Wals` matches nothing"],
    );
    assert_eq!(named(&folder.level("a.ron"), "egg").kind, Kind::Goal);
}

#[test]
fn a_conversion_that_fails_writes_nothing() {
    let folder = folder();
    folder.write("old.json", "precious");
    folder.write("cut.tmx", &folder.read("m.tmx")[..120]);
    let map = folder.read("m.tmx");
    for (arguments, status, cause) in [
        ("cut.tmx old.json", 1, "cut short"),
        ("m.tmx old.json --rules gone.ron", 1, "gone.ron"),
        ("p.ldtk old.json --level Lake", 2, "`Cave`"),
        ("m.tmx old.json --level Lake", 2, "no level `Lake`"),
        ("m.tmx old.json --overlays", 2, ".png"),
        ("m.tmx a.png --replay best", 2, "no replay `best`"),
        ("m.tmx a.png --width 9000", 2, "8,192"),
        ("m.tmx a.ldtk", 2, ".tmx"),
        ("m.tmx ./m.tmx", 2, "made from this file"),
    ] {
        let ran = folder.convert(arguments);
        assert_eq!(ran.status, Some(status), "{arguments}: {}", ran.said);
        assert_has(&ran.said, &[cause]);
    }
    assert_eq!(listing(&folder, ""), ["cut.tmx", "m.tmx", "old.json", "p.ldtk"]);
    assert_eq!((folder.read("old.json"), folder.read("m.tmx")), ("precious".into(), map));
}

#[test]
fn the_content_decides_what_a_json_file_is() {
    let folder = Folder::with(&[
        ("tiled.json", &tmj(r#""version": 1, "layers": []"#)),
        ("ldtk.json", &ldtk::project(&[ldtk::level("Cave")]).to_string()),
        (
            "ours.tmj",
            r#"{"version": 1, "props": {"layers": 2}, "bounds": [0, 0, 7, 7], "objects": []}"#,
        ),
    ]);
    let widths =
        ["tiled.json", "ldtk.json", "ours.tmj"].map(|name| folder.level(name).settings.bounds.w);
    assert_eq!(widths, [64, 20, 7].map(cholla::Fixed::from));
}

#[test]
fn a_comment_above_json_is_named_as_the_fault() {
    let folder = Folder::with(&[("m", &format!("// mine\n{}", tmj(r#""layers": []"#)))]);
    assert_has(&folder.error("m"), &["m:1:1:", "JSON has no comments"]);
}
