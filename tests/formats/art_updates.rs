//! Art that has been worked on in both Cholla and Tiled.

use serde_json::{Value, json};

use crate::common::*;

const OWN: &str = r#"Level(version: 2, bounds: (0, 0, 64, 48), objects: [
        Solid(id: "own", rect: (0, 32, 16, 16), look: "moss"),
    ],
    sheets: [(name: "cave", image: "cave.png", size: (64, 32), tile: (16, 16))],
    skins: [(name: "moss", sheet: "cave", at: 5)],
    layers: [(name: "Deco", sheets: ["cave"], origin: (32, 48), rows: ["7h"])],
)"#;
const SKIN: &str = "cave.png 16,16 at 0,32 16x16";
const DECO: &str = "cave.png 48,16h at 32,32 16x16";

/// With a tileset of so many columns, and the second tile of its second row on the ground.
fn map(columns: u32, more: &str) -> String {
    let set = format!(
        "<tileset firstgid='1' name='cave' tilewidth='16' tileheight='16'>\
         <image source='cave.png' width='{}' height='32'/></tileset>",
        columns * 16
    );
    tmx(&(set + &tile_layer("Ground", &format!("0,0,0,0,0,0,0,0,{},0,0,0", columns + 2)) + more))
}

/// The level has its own art, and that of a map with four columns.
fn updated() -> Folder {
    // Only a level that has one of the map's layers keeps objects of its own.
    let ground = r#"objects: [Solid(id: "solid_0_0", rect: (0, 0, 16, 16), layer: "Ground"),"#;
    let folder =
        Folder::with(&[("a.ron", &OWN.replace("objects: [", ground)), ("a.tmx", &map(4, ""))]);
    folder.converts("a.tmx a.ron");
    folder
}

fn edit(folder: &Folder, name: &str, change: impl FnOnce(&mut Value)) {
    let mut map = serde_json::from_str(&folder.read(name)).unwrap();
    change(&mut map);
    folder.write(name, map.to_string());
}

/// Gives the first tileset other columns, and the tiles their new numbers, as Tiled does.
fn recut(map: &mut Value, old: u64, new: u64) {
    map["tilesets"][0]["imagewidth"] = json!(new * 16);
    map["tilesets"][0]["columns"] = json!(new);
    let layers = map["layers"].as_array_mut().unwrap().iter_mut();
    for gid in layers.filter_map(|it| it.get_mut("data")?.as_array_mut()).flatten() {
        let (flips, number) = (gid.as_u64().unwrap() & 7 << 29, gid.as_u64().unwrap() & 0xFFFF);
        if let Some(index) = number.checked_sub(1) {
            *gid = json!(flips | (index / old * new + index % old + 1));
        }
    }
}

#[test]
fn own_art_keeps_its_looks_when_the_maps_tileset_changes_width() {
    // With three columns, the tile of `Deco` has no place.
    for (columns, sheets) in [(5, 1), (3, 2)] {
        let folder = updated();
        let before = drawing(&folder.level("a.ron"));
        assert_has(&before.join("\n"), &[SKIN, DECO]);
        folder.write("a.tmx", map(columns, ""));
        for _ in 0..2 {
            folder.converts("a.tmx a.ron");
            assert_eq!(drawing(&folder.level("a.ron")), before, "{columns}");
            assert_eq!(folder.read("a.ron").matches("cave.png").count(), sheets);
        }
    }
}

#[test]
fn an_update_keeps_a_layer_invisible_and_names_those_that_it_replaces() {
    let folder = updated();
    let set = |more: &str| {
        let ground = r#"name: "Ground","#;
        folder.write("a.ron", folder.read("a.ron").replace(ground, &format!("{ground} {more},")));
        folder.converts("a.tmx a.ron")
    };
    assert!(!set("invisible: true").contains("replaced"));
    assert_has(&set("opacity: 50"), &["the map replaced these layers", "level: `Ground`\n"]);
    assert_has(&folder.read("a.ron"), &["invisible: true"]);
}

#[test]
fn an_enemy_that_joins_unseen_objects_is_seen() {
    let things = |more: &str| {
        let note = "<object id='1' name='note' width='8' height='8'/>";
        map(4, &object_layer("Things", &format!("{note}{more}")))
    };
    let folder = Folder::with(&[("a.tmx", &things(""))]);
    folder.converts("a.tmx a.ron --full");
    folder.write("a.tmx", things("<object id='2' name='enemy' x='32' width='8' height='8'/>"));
    folder.converts("a.tmx a.ron");
    let shown = drawing(&folder.level("a.ron"));
    assert!(shown.contains(&"enemy".into()) && !shown.contains(&"note".into()), "{shown:?}");
}

#[test]
fn an_exported_map_follows_its_tileset() {
    let folder = Folder::with(&[("a.ron", OWN)]);
    folder.converts("a.ron a.tmj");
    edit(&folder, "a.tmj", |map| recut(map, 4, 5));
    assert_eq!(drawing(&folder.level("a.tmj")), drawing(&folder.level("a.ron")));

    edit(&folder, "a.tmj", |map| {
        map["tilesets"][0]["image"] = json!("ice.png");
        map["tilesets"][0]["tiles"] =
            json!([{"id": 0, "animation": [{"tileid": 1, "duration": 9}]}]);
    });
    let text = folder.level("a.tmj").to_ron();
    assert_has(&text, &["ice.png", "(80, 32)", "at: 6", "8h", "[(1, 9)]"]);
    assert!(!text.contains("cave.png"), "{text}");
}

#[test]
fn a_tileset_that_differs_from_the_art_files_sheet_changes_no_looks() {
    let (start, end) = (OWN.find("sheets: [(").unwrap(), OWN.find("layers: ").unwrap());
    let level = OWN.replace(&OWN[start..end], r#"art: "kit.ron","#);
    let kit = format!("Art({})", &OWN[start..end]);
    let folder = Folder::with(&[("a.ron", &level), ("kit.ron", &kit)]);
    folder.converts("a.ron a.tmj");
    edit(&folder, "a.tmj", |map| recut(map, 4, 5));
    let imported = folder.import("a.tmj");
    assert_eq!(drawing(&imported.level), drawing(&folder.level("a.ron")));
    assert_has(&report(&imported), &["got a sheet of their own: `cave`"]);
}

#[test]
fn a_stroke_on_a_skin_leaves_no_ground_where_a_solid_was() {
    let folder = Folder::with(&[("a.ron", OWN)]);
    folder.converts("a.ron a.tmj");
    edit(&folder, "a.tmj", |map| {
        for layer in map["layers"].as_array_mut().unwrap() {
            match layer["name"].as_str().unwrap() {
                "objects" => layer["objects"][0]["y"] = json!(16),
                "moss (skin)" => layer["data"][11] = json!(1),
                _ => {}
            }
        }
        recut(map, 4, 5);
    });
    let mut shown = drawing(&folder.level("a.tmj"));
    shown.sort();
    assert_eq!(shown, ["cave.png 0,0 at 48,0 16x16", "cave.png 16,16 at 0,16 16x16", DECO]);
}
