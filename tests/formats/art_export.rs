//! A level's art in JSON and in Tiled's maps, and its way back.

use serde_json::{Value, json};

use crate::common::*;

const KIT: &str = r#"Art(
    sheets: [(name: "rock", image: "rock.png", size: (48, 64), tile: (16, 16), animations: {9: [(9, 50), (10, 70)]})],
    skins: [(name: "ground", kind: Solid, sheet: "rock", layout: Nine, tiles: {255: 11})],
)"#;

const LEVEL: &str = r##"Level(
    version: 2,
    bounds: (-16, 8, 96, 60),
    art: "art/kit.ron",
    sheets: [
        (name: "<odd>", image: "a & b.png", size: (40, 40), tile: (8, 8), margin: (1, 2), scale: 1.5, offset: (3, 0)),
    ],
    sprites: [(name: "hero", kind: Player, sheet: "<odd>", flip: "d", idle: [2])],
    objects: [
        Solid(id: "floor", rect: (0, 8, 48, 32)),
        Solid(id: "ledge", rect: (50, 50, 20, 4), layer: "Order"),
        Slope(id: "ramp", rect: (48, 8, 32, 32)),
        Player(id: "hero", rect: (0, 40, 8, 8), color: "#ff000080"),
    ],
    layers: [
        (name: "Leaves", front: true, opacity: 33.3, sheets: ["rock"], origin: (0, 56), rows: [". 1h 2vd", "", "3"]),
        (name: "Sky", fill: "#123456", parallax: (0.5, 1), picture: (image: "sky.png", size: (8, 8), rect: (0, 20, 8, 8), repeats: (true, false))),
        (name: "Order", tint: "#00ff00"),
        (name: "Both", invisible: true, picture: (image: "sky.png", size: (8, 8), rect: (0, 20, 9, 30)), sheets: ["rock"], origin: (-19, 99), rows: ["4*9"]),
        (name: "Small", sheets: ["<odd>", "gone"], cell: (12, 12), rows: ["1 1:5 2d"]),
        (name: "Stray", sheets: ["rock"], rows: ["99"]),
        (name: "Blank", sheets: ["rock"]),
    ],
)"##;

fn folder() -> Folder {
    Folder::with(&[("a.ron", LEVEL), ("art/kit.ron", KIT), ("out/.keep", "")])
}

fn layer<'a>(map: &'a mut Value, name: &str) -> &'a mut Value {
    map["layers"].as_array_mut().unwrap().iter_mut().find(|it| it["name"] == name).unwrap()
}

fn exported(folder: &Folder) -> Value {
    folder.converts("a.ron a.tmj");
    serde_json::from_str(&folder.read("a.tmj")).unwrap()
}

#[test]
fn a_level_comes_back_whole_from_another_folder() {
    let folder = folder();
    for extension in ["tmx", "tmj", "json", "ron"] {
        // The second time, it replaces its own work.
        for _ in 0..2 {
            folder.converts(&format!("a.ron out/a.{extension}"));
        }
        assert_has(&folder.read(&format!("out/a.{extension}")), &["../art/kit.ron", "../sky.png"]);
        folder.converts(&format!("out/a.{extension} back.ron"));
        assert_eq!(folder.level("back.ron"), folder.level("a.ron"), "{extension}");
    }
}

#[test]
fn a_picture_comes_back_however_its_image_is_spelt() {
    for image in ["./sky.png", r"art\\sky.png", r"s\u{1}ky.png"] {
        let level = format!(
            r#"(version: 2, bounds: (0, 0, 64, 48), objects: [], layers: [
            (name: "Sky", picture: (image: "{image}", size: (8, 8), rect: (0, 20, 8, 8)))])"#
        );
        let folder = Folder::with(&[("a.ron", &level)]);
        folder.converts("a.ron a.tmx");
        folder.converts("a.tmx back.ron");
        assert_eq!(folder.level("back.ron"), folder.level("a.ron"), "{image}");
    }
}

/// A tileset has one margin, so such a sheet becomes a collection.
#[test]
fn the_tiles_of_a_sheet_with_two_margins_keep_their_numbers() {
    let level = r#"(version: 2, bounds: (0, 0, 48, 16), objects: [],
        sheets: [(name: "s", image: "s.png", size: (51, 32), tile: (16, 16), margin: (3, 0))],
        layers: [(name: "Deco", sheets: ["s"], origin: (0, 16), rows: ["0 5 2h"])])"#;
    let folder = Folder::with(&[("a.ron", level)]);
    for extension in ["tmx", "tmj"] {
        folder.converts(&format!("a.ron a.{extension}"));
        folder.converts(&format!("a.{extension} back-{extension}.ron"));
        assert_eq!(folder.level(&format!("back-{extension}.ron")), folder.level("a.ron"));
    }
}

#[test]
fn skins_and_tiles_are_ordinary_layers() {
    let mut map = exported(&folder());
    let rock = map["tilesets"].as_array().unwrap().iter().find(|it| it["name"] == "rock").unwrap();
    assert_eq!(rock["image"], "art/rock.png");
    let first = rock["firstgid"].as_u64().unwrap();
    let data = |layer: &Value| serde_json::from_value::<Vec<u64>>(layer["data"].clone()).unwrap();
    assert_eq!(
        data(layer(&mut map, "Leaves"))[8..10],
        [(first + 1) | 1 << 31, (first + 2) | 3 << 29]
    );
    let skin = map["layers"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["name"] == "ground (skin)" && it["type"] == "tilelayer");
    assert_eq!(data(skin.unwrap())[12..16], [0, first, first + 1, first + 2]);
    assert_eq!(layer(&mut map, "Sprites")["objects"][0]["rotation"], 90);
    assert_eq!(layer(&mut map, "Sky")["repeatx"], true);
}

#[test]
fn what_is_painted_in_tiled_comes_back_and_is_not_overwritten() {
    let folder = folder();
    let (mut map, before) = (exported(&folder), drawing(&folder.level("a.ron")));
    let first = map["tilesets"][1]["firstgid"].as_u64().unwrap();
    layer(&mut map, "Leaves")["data"][0] = json!(first + 4);
    let layers = map["layers"].as_array_mut().unwrap();
    let skin =
        layers.iter_mut().find(|it| it["name"] == "ground (skin)" && it["type"] == "tilelayer");
    skin.unwrap()["data"][1] = json!(first + 5);
    let mut data = [0; 24];
    data[2] = first + 6;
    layers.push(json!({"type": "tilelayer", "name": "New", "data": data}));
    folder.write("a.tmj", map.to_string());

    let mut added = drawing(&folder.level("a.tmj"));
    assert_eq!(added.len(), before.len() + 3);
    added.retain(|it| !before.contains(it));
    let wanted = ["32,16 at 0,56", "16,16 at -16,56", "0,32 at 16,56"];
    assert_eq!(added, wanted.map(|it| format!("art/rock.png {it} 16x16")));
    assert_has(&folder.convert("a.ron a.tmj").said, &["3 tile layers, which would be lost"]);
}

#[test]
fn a_stripped_level_takes_its_art_file_in() {
    let folder = folder();
    folder.converts("a.ron out/a.json --strip");
    let text = folder.read("out/a.json");
    assert_has(&text, &["../art/rock.png", "\"rows\": [\n      \". 1h 2vd\",\n      \"\",\n"]);
    assert!(!text.contains("kit.ron"), "{text}");
    // With its keys in any order it is no Tiled map.
    folder.write(
        "b.json",
        r#"{"layers": [{"name": "a"}], "version": 2, "bounds": [0, 0, 9, 9], "objects": []}"#,
    );
    assert!(folder.import("b.json").is_whole_level);
}

#[test]
fn a_tile_object_that_is_added_in_tiled_gets_a_sprite_and_moves_no_other() {
    let folder = folder();
    let mut map = exported(&folder);
    let coin = json!({"id": 99, "name": "coin", "gid": map["tilesets"][1]["firstgid"], "y": 16});
    layer(&mut map, "objects")["objects"].as_array_mut().unwrap().push(coin);
    folder.write("a.tmj", map.to_string());
    let (level, before) = (folder.level("a.tmj"), folder.level("a.ron"));
    assert_eq!(level.objects[..4], before.objects);
    assert!(drawing(&level).contains(&"art/rock.png 0,0 at -16,56 16x16".into()));
}

#[test]
fn a_stripped_level_warns_of_an_art_file_that_it_cannot_take_in() {
    let said = Folder::with(&[("a.ron", LEVEL)]).converts("a.ron b.ron --strip");
    assert_has(&said, &["warning: b.ron: it still needs `art/kit.ron`"]);
}
