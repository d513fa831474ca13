//! A map's art, as a game then draws it.

use cholla::Level;
use serde_json::json;

use crate::common::*;

const SHEET: &str = "<tileset firstgid='1' name='cave' tilewidth='16' tileheight='16'>\
                     <image source='cave.png' width='64' height='32'/></tileset>";
const FLOOR: &str = "0,0,0,0,0,0,0,0,1,1,0,0";
const HERO: &str = "<object name='player' x='0' y='16' width='16' height='16'/>";

fn level_of(content: &str) -> Level {
    Folder::with(&[("map.tmx", &tmx(&format!("{SHEET}{content}")))]).in_full("map.tmx").level
}

/// A layer with that tile in its top-right cell.
fn corner(name: &str, gid: u32) -> String {
    tile_layer(name, &format!("0,0,0,{gid},0,0,0,0,0,0,0,0"))
}

#[test]
fn art_comes_only_in_full_and_its_images_are_named_from_the_level() {
    let set = "<tileset name='cave' tilewidth='8' tileheight='24' margin='1' spacing='2'>\
               <tileoffset x='3' y='-1'/><image source='..\\art\\cave.png' width='40' height='26'/></tileset>";
    let map = tmx(&("<tileset firstgid='1' source='../sets/cave.tsx'/>".to_owned()
        + &tile_layer("Ground", "0,0,0,0,0,0,0,0,2147483650,0,0,0")));
    let folder =
        Folder::with(&[("maps/a.tmx", &map), ("sets/cave.tsx", set), ("out/in/.keep", "")]);
    assert_has(&folder.converts("maps/a.tmx plain.ron"), &["--full would add: art"]);
    assert_has(&folder.read("plain.ron"), &["version: 1"]);
    for options in ["--full", "--full --strip --replace"] {
        let said = folder.converts(&format!("maps/a.tmx out/in/a.ron {options}"));
        assert_has(&said, &["an image is missing", "`../art/cave.png`"]);
        assert_eq!(
            drawing(&folder.level("out/in/a.ron")),
            ["../../art/cave.png 11,1h at 3,1 8x24"]
        );
    }
}

#[test]
fn a_layer_takes_after_its_groups() {
    let inner =
        corner("Sky", 2).replace("<layer", "<layer opacity='0.5' parallaxx='0.5' offsety='2'");
    let text = level_of(&format!(
        "<group opacity='0.5' offsetx='-4' tintcolor='#80ff0000' parallaxx='0.5'>{inner}</group>\
         <group visible='0'>{}</group>",
        corner("Sky", 3)
    ))
    .to_ron();
    let sky = r##"opacity: 25, tint: "#ff000080", parallax: (0.25, 1), anchor: (0, 48)"##;
    assert_has(&text, &[sky, "origin: (-4, 46)", r#"name: "Sky 2", invisible: true"#]);
}

#[test]
fn tmj_gives_the_art_that_tmx_does() {
    let map = json!({
        "infinite": true, "tilewidth": 16, "tileheight": 16, "backgroundcolor": "#102030",
        "renderorder": "left-up",
        "tilesets": [{"firstgid": 1, "name": "cave", "tilewidth": 32, "tileheight": 16, "margin": "odd",
            "image": "cave.png", "imagewidth": 64, "imageheight": 16, "transparentcolor": "#ff00ff",
            "tiles": [{"id": 0, "animation": [{"tileid": 1, "duration": 90}]}]}],
        "layers": [
            {"type": "imagelayer", "name": "Sky", "image": "sky.png", "imagewidth": 9, "imageheight": 7, "repeatx": true},
            {"type": "tilelayer", "name": "Deco", "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2]}]},
        ],
    });
    let same = "<map infinite='1' tilewidth='16' tileheight='16' backgroundcolor='#102030' renderorder='left-up'>\
        <tileset firstgid='1' name='cave' tilewidth='32' tileheight='16' margin='odd'>\
        <image source='cave.png' width='64' height='16' trans='ff00ff'/>\
        <tile id='0'><animation><frame tileid='1' duration='90'/></animation></tile></tileset>\
        <imagelayer name='Sky' repeatx='1'><image source='sky.png' width='9' height='7'/></imagelayer>\
        <layer name='Deco'><data encoding='csv'><chunk x='-2' y='0' width='2' height='1'>1,2</chunk></data></layer></map>";
    let folder = Folder::with(&[("a.tmj", &map.to_string()), ("a.tmx", same)]);
    let level = folder.in_full("a.tmx").level;
    assert_eq!(folder.in_full("a.tmj").level, level);
    assert_has(&level.to_ron(), &[r##"see_through: "#ff00ff""##]);
    let drawn = drawing(&level);
    assert_eq!(drawn[..2], ["#102030", "sky.png 0,0 at -4,9 9x7"]);
    assert_eq!(drawn[5..], ["cave.png 32,0 at 16,0 32x16", "cave.png 32,0 at 0,0 32x16"]);
}

#[test]
fn a_tile_object_looks_as_it_does_in_the_map_whatever_its_box() {
    let things = "<tileset firstgid='20' name='things'><tile id='3' type='spike'>\
        <image source='saw.png' width='10' height='20'/><objectgroup><object x='2' y='5' width='3' height='5'/>\
        <object x='2' y='12' width='3' height='5'/></objectgroup></tile></tileset>";
    let objects = "<object gid='23' x='4' y='48' width='30' height='40'/>\
                   <object gid='2' x='40' y='8' width='16' height='8' rotation='90'/>\
                   <object gid='2' x='0' y='16' visible='0'/>\
                   <object gid='3' type='enemy' x='48' y='48'/>";
    let level = level_of(&(things.to_owned() + &object_layer("Things", objects)));
    let wanted = [
        "cave.png 16,0hd at 40,24 8x16",
        "saw.png 0,0 at 4,0 30x40",
        "cave.png 32,0 at 48,0 16x16",
    ];
    assert_eq!(drawing(&level), wanted);
}

#[test]
fn boxes_are_drawn_only_where_no_art_stands_for_them() {
    let boxes = format!(
        "{HERO}<object name='floor' type='solid' y='32' width='32' height='16'/>\
         <object name='camera' width='64' height='48'/>\
         <object name='saw' x='48' y='16' width='8' height='8'/>"
    );
    let level = level_of(&(tile_layer("Art", FLOOR) + &object_layer("Objects", &boxes)));
    assert_eq!(drawing(&level)[2..], ["saw", "player"]);
    assert_eq!(named(&level, "floor").layer, "Objects (unseen)");
}

#[test]
fn a_background_stands_for_no_danger_and_a_prop_stands_for_a_solid() {
    let objects = "<object gid='2' x='32' y='48'/>\
                   <object name='wall' x='32' y='32' width='16' height='16'/>\
                   <object name='mine' y='32' width='16' height='16'/>";
    let layers = tile_layer("Background", "0,0,0,0,0,0,0,0,1,0,0,0") + &object_layer("a", objects);
    assert_eq!(drawing(&level_of(&layers))[1..], ["cave.png 16,0 at 32,0 16x16", "mine"]);
}

#[test]
fn collision_tiles_are_a_guide_only_over_other_art() {
    let marks = tile_layer("Collision", &FLOOR.replace('1', "2"));
    assert_eq!(drawing(&level_of(&marks)).len(), 2);
    let level = level_of(&(tile_layer("Art", FLOOR) + &marks));
    assert_eq!(drawing(&level), ["cave.png 0,0 at 0,0 16x16", "cave.png 0,0 at 16,0 16x16"]);
    assert_has(&level.to_ron(), &["invisible: true, guide: true"]);
}

#[test]
fn what_lies_above_the_player_is_in_front_unless_it_hides_them() {
    let after_player = |layers: &[&str]| {
        let drawn = drawing(&level_of(&layers.concat()));
        drawn.len() - 1 - drawn.iter().position(|it| it == "player").unwrap()
    };
    let (hero, wall) =
        (object_layer("Objects", HERO), tile_layer("Room", "0,0,0,0,4,0,0,0,0,0,0,0"));
    assert_eq!(after_player(&[&corner("A", 1), &hero, &corner("B", 2)]), 1);
    assert_eq!(after_player(&[&corner("A", 1), &corner("Foreground", 2), &hero]), 1);
    assert_eq!(after_player(&[&hero, &corner("A", 1), &wall, &corner("B", 2)]), 1);
}

#[test]
fn tiles_beyond_the_limits_are_a_warning() {
    let far = "<layer name='Deco'><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk>\
               <chunk x='20000' y='0' width='2' height='1'>1,200000</chunk></data></layer>";
    let map = format!("<map infinite='1' tilewidth='16' tileheight='16'>{SHEET}{far}</map>");
    let imported = Folder::with(&[("map", &map)]).in_full("map");
    assert_has(&report(&imported), &["tiles beyond a level's limits are not drawn: `Deco`"]);
    assert_eq!(drawing(&imported.level), ["cave.png 0,0 at 0,0 16x16", "solid_320000_0"]);
}

#[test]
fn ldtk_tiles_may_be_stacked_and_shifted_and_entities_show_theirs() {
    let tile =
        |px: [i32; 2], x: i32, flips: i32| json!({"px": px, "src": [x, 0], "f": flips, "t": x / 8});
    let project = json!({
        "defs": {
            "tilesets": [{"uid": 1, "identifier": "Cave", "relPath": "cave.png", "pxWid": 32, "pxHei": 32, "tileGridSize": 8}],
            "entities": [{"identifier": "Player", "tileRenderMode": "FullSizeUncropped"}],
        },
        "levels": [{"identifier": "One", "pxWid": 32, "pxHei": 32, "bgRelPath": "sky.png",
            "layerInstances": [
                {"__identifier": "Things", "__type": "Entities", "entityInstances": [
                    {"__identifier": "Player", "px": [16, 24], "__pivot": [0.5, 1], "width": 4, "height": 8,
                     "__tile": {"tilesetUid": 1, "x": 16, "y": 16, "w": 16, "h": 16}}]},
                {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "__tilesetDefUid": 1,
                 "intGridCsv": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0],
                 "autoLayerTiles": [tile([0, 24], 0, 0), tile([0, 24], 8, 3), tile([8, 24], 16, 0), tile([9, 22], 24, 0)]},
            ]}],
    });
    let level = Folder::with(&[("a.ldtk", &project.to_string())]).in_full("a.ldtk").level;
    let wanted = [
        "sky.png 0,0 at 0,0 32x32",
        "cave.png 0,0 at 0,0 8x8",
        "cave.png 16,0 at 8,0 8x8",
        "cave.png 8,0hv at 0,0 8x8",
        "cave.png 24,0 at 9,2 8x8",
        "cave.png 16,16 at 8,8 16x16",
    ];
    assert_eq!(drawing(&level), wanted);
}

#[test]
fn a_new_import_replaces_the_maps_art_and_keeps_the_designers() {
    let coin =
        |gid: u32| object_layer("Coins", &format!("<object name='coin' gid='{gid}' y='16'/>"));
    let map = |layers: &[&str]| tmx(&format!("{SHEET}{}", layers.concat()));
    let ground = tile_layer("Ground", FLOOR);
    let folder = Folder::with(&[("a.tmx", &map(&[&corner("Old", 2), &ground, &coin(3)]))]);
    folder.converts("a.tmx a.ron --full");
    let mine = r#"layers: [(name: "Mine", sheets: ["cave"], origin: (16, 48), rows: ["7"]),"#;
    folder.write("a.ron", folder.read("a.ron").replace("layers: [", mine));
    folder.write("a.tmx", map(&[&ground, &coin(4)]));
    folder.converts("a.tmx a.ron");

    let drawn = drawing(&folder.level("a.ron"));
    assert_eq!(
        [&drawn[0], &drawn[3]],
        ["cave.png 48,16 at 16,32 16x16", "cave.png 48,0 at 0,32 16x16"]
    );
    let text = folder.read("a.ron");
    assert!(drawn.len() == 4 && !text.contains("Old") && !text.contains("map:cave:2"), "{text}");
    folder.converts("a.tmx a.ron");
    assert_eq!(folder.read("a.ron"), text);
}

#[test]
fn only_its_own_tiles_stand_for_a_hazard_a_pickup_or_a_boulder() {
    let thing = |name: &str, x: u32, y: u32| {
        format!("<object name='{name}' x='{x}' y='{y}' width='16' height='16'/>")
    };
    let in_grass = [thing("spikes", 0, 32), thing("coin", 16, 32), thing("stone", 32, 32)];
    let others = [thing("lava", 0, 0), thing("gem", 16, 0), thing("note", 32, 0)];
    let objects = object_layer("Things", &(in_grass.concat() + &others.concat()));
    let drawn = drawing(&level_of(&(tile_layer("Art", "2,3,0,0,0,0,0,0,1,1,1,1") + &objects)));
    let mut boxes: Vec<_> = drawn.iter().filter(|it| !it.contains(".png")).collect();
    boxes.sort();
    assert_eq!(boxes, ["coin", "spikes", "stone"]);
}

#[test]
fn ground_does_not_stand_for_the_water_around_it() {
    let water = object_layer("a", "<object name='water' y='32' width='32' height='16'/>");
    let is_drawn =
        |art: String| drawing(&level_of(&(art + water.as_str()))).contains(&"water".into());
    assert!(is_drawn(tile_layer("Ground", FLOOR)));
    assert!(!is_drawn(tile_layer("Ground", "1,0,0,0,0,0,0,0,0,0,0,0") + &tile_layer("Art", FLOOR)));
}

#[test]
fn a_tile_that_its_tileset_lacks_is_a_warning() {
    let things = "<tileset firstgid='20' name='things'><tile id='0'>\
                  <image source='saw.png' width='10' height='20'/></tile></tileset>";
    let layers = tile_layer("Ground", "0,0,0,0,0,0,0,0,1,9,21,0")
        + &object_layer("a", "<object gid='22' y='16'/>");
    let map = tmx(&format!("{SHEET}{things}{layers}"));
    let said = report(&Folder::with(&[("map", &map)]).in_full("map"));
    assert_has(&said, &["beyond its tileset: `cave:8`", "not drawn: `things:1`, `things:2`"]);
}
