//! Importing a map again keeps the work that was done on its level.

use cholla::{Kind, Rect, Vec2};

use crate::common::*;

fn map(objects: &str) -> String {
    tmx(&object_layer("Walls", objects))
}

const FLOOR: &str = "<object name='floor' y='40' width='64' height='8'/>";
const LIFT: &str = "<object name='lift' x='8' y='20' width='8' height='4'/>";

/// A folder with `level.ron`, imported from `map.tmx` and then worked on.
fn worked_on() -> Folder {
    let old = "<object name='old' width='2' height='2'/>";
    let folder = Folder::with(&[
        ("map.tmx", &map(&format!("{FLOOR}{old}{LIFT}"))),
        ("hero.ron", "(movement: (run_speed: 99))"),
    ]);
    folder.converts("map.tmx level.ron");
    let text = folder
        .read("level.ron")
        .replace("(8, 24, 8, 4)", "(8, 24, 8, 4), path: [(8, 40)]")
        .replace(
            "    objects: [\n",
            r#"    tuning: "hero.ron",
    physics: (gravity: 900), // floaty
    replays: [(name: "idle", inputs: "5-")],
    objects: [
        Player(id: "me", rect: (0, 8, 4, 4)),
        Goal(id: "flag", rect: (60, 8, 4, 4)),
"#,
        );
    folder.write("level.ron", text);
    folder
}

#[test]
fn the_geometry_changes_and_the_rest_stays() {
    let folder = worked_on();
    let new = "<object name='new' width='3' height='3'/>";
    folder.write(
        "map.tmx",
        map(&format!("{new}{}{FLOOR}", LIFT.replace("x='8'", "x='18'")))
            .replace("width='4'", "width='5'"),
    );
    assert_has(&folder.converts("map.tmx level.ron"), &["1 object added, 1 object removed"]);
    let level = folder.level("level.ron");

    let ids: Vec<_> = level.objects.iter().map(|object| object.id.as_str()).collect();
    assert_eq!(ids, ["me", "flag", "floor", "lift", "new"]);
    assert_eq!(level.settings.bounds, Rect::new(0, 0, 80, 48));
    assert_eq!(named(&level, "lift").path.as_ref().unwrap().points, [Vec2::new(18, 40)]);
    assert_eq!(
        (level.settings.physics.gravity, level.settings.movement.run_speed),
        (900.into(), 99.into())
    );
    assert_eq!(level.replays[0].name, "idle");
    assert_has(&folder.read("level.ron"), &["// floaty", "tuning: \"hero.ron\""]);
}

#[test]
fn an_unchanged_map_changes_nothing() {
    let folder = worked_on();
    let before = folder.read("level.ron");
    folder.converts("map.tmx level.ron");
    assert_eq!(folder.read("level.ron"), before);
}

#[test]
fn a_player_in_the_map_takes_the_place_of_the_designers() {
    let folder = worked_on();
    folder.write("map.tmx", map(&format!("{FLOOR}<object type='player' width='5' height='5'/>")));
    folder.converts("map.tmx level.ron");
    assert_eq!(rects(&folder.level("level.ron"), Kind::Player), [Rect::new(0, 43, 5, 5)]);
}

#[test]
fn a_broken_level_is_kept_until_it_is_replaced_on_request() {
    let folder = worked_on();
    let broken = folder.read("level.ron").replace("gravity", "gravty");
    folder.write("level.ron", &broken);

    let ran = folder.convert("map.tmx level.ron");
    assert_eq!((ran.status, folder.read("level.ron")), (Some(1), broken));
    assert_has(&ran.said, &["gravty", "--replace"]);
    folder.converts("map.tmx level.ron --replace");
    assert_eq!(folder.level("level.ron"), folder.level("map.tmx"));
}

#[test]
fn an_exported_map_is_a_whole_level_and_replaces_another() {
    let folder = worked_on();
    folder.write("other.ron", "(version: 1, bounds: (0, 0, 9, 9), objects: [])");
    folder.converts("other.ron other.tmx");
    folder.converts("other.tmx level.ron");
    assert_eq!(folder.level("level.ron"), folder.level("other.ron"));
}
