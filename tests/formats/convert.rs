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
    let parts = [
        "note: m.tmx: taken as Solid, as it has the word \"wall\": layer `Walls`",
        "warning: m.tmx: an ellipse",
        "no player",
    ];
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

#[test]
fn a_level_in_another_folder_leads_to_the_same_next_level() {
    let level = r#"(version: 2, bounds: (0, 0, 99, 99), objects: [
        // The way on.
        Goal(id: "flag", rect: (0, 0, 9, 9), next: "./two.ron")])"#;
    let folder = Folder::with(&[
        ("a/one.ron", level),
        ("a/two.ron", level),
        ("b/keep", ""),
        ("top.ron", level),
    ]);
    for (arguments, written, next) in [
        ("a/one.ron a/copy.json", "a/copy.json", "./two.ron"),
        ("a/one.ron b/one.ron", "b/one.ron", "../a/two.ron"),
        ("a/one.ron one.ron", "one.ron", "a/two.ron"),
        ("a/one.ron new/deep/", "new/deep/one.ron", "../../a/two.ron"),
        ("top.ron b/top.json", "b/top.json", "../two.ron"),
        ("a/one.ron b/one.tmx", "b/one.tmx", "../a/two.ron"),
        ("b/one.tmx a/back.ron", "a/back.ron", "two.ron"),
        ("a/one.ron game/ --strip", "game/one.ron", "./two.ron"),
        ("a/one.ron b/shipped.json --strip", "b/shipped.json", "./two.ron"),
    ] {
        folder.converts(arguments);
        assert_eq!(
            named(&folder.level(written), "flag").logic_or_default().next,
            next,
            "{arguments}"
        );
    }
    assert_has(&folder.read("b/one.ron"), &["// The way on."]);
}

#[test]
fn tiles_that_become_slopes_stay_apart_and_those_of_a_zone_merge() {
    let triangle = "<object x='100' y='64'><polygon points='0,0 64,0 0,-32'/></object>";
    let layers = [
        tile_layer("ramps", "1,1,0,0, 0,0,0,0, 0,0,0,0"),
        tile_layer("pond", "0,0,0,0, 1,1,1,0, 1,1,1,0"),
        object_layer("hill", triangle),
    ];
    let rules = r#"(version: 1, layers: {"ramps": Slope, "hill": Slope, "pond": Zone})"#;
    let folder = Folder::with(&[("m.tmx", &tmx(&layers.concat())), ("rules.ron", rules)]);
    folder.converts("m.tmx a.ron --rules rules.ron");
    let level = folder.level("a.ron");
    let slopes = rects(&level, Kind::Slope);
    assert_eq!((slopes.len(), rects(&level, Kind::Zone).len()), (3, 1));
    assert!(slopes.iter().any(|it| it.size() == cholla::Vec2::new(64, 32)), "{slopes:?}");

    let stated = tmx(&object_layer(
        "hill",
        &triangle.replace(
            "<polygon",
            "<properties><property name='cholla.kind' value='Slope'/></properties><polygon",
        ),
    ));
    assert_has(&report(&import(&stated)), &["rising to the right unless `cholla.rises`"]);
}

#[test]
fn tiles_that_become_enemies_stay_apart_and_a_round_enemy_is_one() {
    let layers = [
        tile_layer("foes", "1,1,0,0, 1,1,0,0, 0,0,0,0"),
        tile_layer("camp", "0,0,0,1, 0,0,0,1, 0,0,0,0"),
        object_layer("ball", "<object x='100' width='64' height='64'><ellipse/></object>"),
        object_layer("ring", "<object x='200' width='64' height='64'><ellipse/></object>"),
    ];
    let rules = r#"(version: 1, layers: {"foes": Enemy, "ball": Enemy, "camp": Checkpoint, "ring": Checkpoint})"#;
    let folder = Folder::with(&[("m.tmx", &tmx(&layers.concat())), ("rules.ron", rules)]);
    folder.converts("m.tmx a.ron --rules rules.ron");
    let sizes = |kind| -> Vec<_> {
        rects(&folder.level("a.ron"), kind)
            .iter()
            .map(|it| [it.w, it.h].map(cholla::Fixed::to_f64))
            .collect()
    };
    assert_eq!(sizes(Kind::Enemy), [[16.0; 2], [16.0; 2], [16.0; 2], [16.0; 2], [64.0; 2]]);
    assert_eq!(sizes(Kind::Checkpoint), [[16.0, 32.0], [64.0; 2]]);
}
