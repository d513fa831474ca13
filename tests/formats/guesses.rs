//! Guessing from a map's structure, and from the level that a guess gives.

use cholla::Kind::*;
use cholla::Rect;
use cholla::formats::{ImportOptions, Rules};
use serde_json::json;

use crate::common::*;

const FLOOR: &str = "0,0,0,0,0,0,0,0,1,1,1,1";
const LEDGE: &str = "0,0,2,2,0,0,0,0,0,0,0,0";
const SKY: &str = "3,3,3,3,3,3,3,3,3,3,3,3";
const HERO: &str = "<objectgroup><object name='hero' y='16' width='8' height='16'/></objectgroup>";

fn floor() -> Vec<Rect> {
    vec![Rect::new(0, 0, 64, 16)]
}

fn tileset(tiles: &[(u32, &str, &str)]) -> String {
    let tiles = tiles.iter().map(|(id, name, value)| {
        format!("<tile id='{id}'><properties><property name='{name}' value='{value}'/></properties></tile>")
    });
    format!("<tileset name='cave' firstgid='1'>{}</tileset>", tiles.collect::<String>())
}

#[test]
fn the_ground_is_found_whatever_it_is_called() {
    let (floor_in, ledge_in) = (|name| tile_layer(name, FLOOR), |name| tile_layer(name, LEDGE));
    let shapes = |name| object_layer(name, "<object y='32' width='64' height='16'/>");
    let far = floor_in("Far rocks").replace("<layer", "<layer parallaxx='0.5'");
    for (content, reason) in [
        (floor_in("Background"), "only tile layer"),
        (tile_layer("a", SKY) + &ledge_in("b") + &floor_in("c") + HERO, "start stands on it"),
        (ledge_in("Decoration") + &floor_in("Ebene 2"), "looks most like one"),
        (ledge_in("a") + &ledge_in("b") + &shapes("suelo") + HERO, "start stands on it"),
        (ledge_in("Background walls") + &floor_in("Terrain"), "\"terrain\""),
        (ledge_in("Walls") + &shapes("solid"), "marks what is solid"),
        (tileset(&[(0, "collide", "true")]) + &ledge_in("Walls") + &floor_in("a"), "property"),
        (tileset(&[(0, "blocked", "")]) + &tile_layer("a", "3,3,3,3,3,3,3,3,1,1,1,1"), "property"),
        (tile_layer("a", "3,3,3,3,3,3,3,3,1,2,1,2"), "fills the empty part"),
        (far.replace(FLOOR, LEDGE) + &floor_in("a"), "parallax"),
        (floor_in("Below player") + &ledge_in("Sky") + HERO, "start stands"),
    ] {
        let imported = import(&tmx(&content));
        assert_eq!(rects(&imported.level, Solid), floor(), "{content}");
        assert_has(&report(&imported), &[reason]);
    }
    assert_eq!(import(&tmx(&far)).level.objects, []);
}

#[test]
fn platforms_are_one_way_only_beside_other_ground() {
    let platform = object_layer("a", "<object class='Platform' x='32' width='32' height='16'/>");
    for platforms in [tile_layer("Platforms", LEDGE), platform] {
        let ledge = [Rect::new(32, 32, 32, 16)];
        assert_eq!(rects(&import(&tmx(&platforms)).level, Solid), ledge);
        for ground in [tile_layer("Ground", FLOOR), tile_layer("Main", FLOOR) + HERO] {
            let level = import(&tmx(&(ground + &platforms))).level;
            assert_eq!((rects(&level, Rung), rects(&level, Solid)), (ledge.into(), floor()));
        }
    }
}

#[test]
fn the_likeliest_start_and_goal_win() {
    // The places of the player and of the goals among objects that stand far apart.
    let chosen = |layer: &str, names: &[&str]| {
        let objects = names.iter().zip(0..).map(|(name, place)| {
            format!("<object name='{name}' x='{}' width='8' height='8'/>", place * 100)
        });
        let level = import(&tmx(&object_layer(layer, &objects.collect::<String>()))).level;
        [Player, Goal].map(|kind| {
            rects(&level, kind).iter().map(|it| it.x.to_f64() as usize / 100).collect::<Vec<_>>()
        })
    };
    assert_eq!(chosen("a", &["player_statue", "Player", "exit_lamp", "exit"]), [[1], [3]]);
    assert_eq!(chosen("Player", &["", "StartPoint", "door", "flag"]), [[1], [3]]);
    assert_eq!(chosen("Spawns", &["owl", "fox", "door", "door"]), [[0_usize; 0]; 2]);
    assert_eq!(chosen("a", &["fox_spawn", "flag", "flag", "door"]), [[0], [3]]);
}

#[test]
fn a_rule_names_any_property_value_or_tile() {
    let content = tileset(&[(0, "autsch", "3"), (1, "sorte", "rot"), (2, "sorte", "blau")])
        + &tile_layer("Ground", "0,0,0,0,5,6,7,0,1,2,3,4");
    let rules = r#"(version: 1, properties: {"autsch": Cactus, "sorte=rot": Ladder},
        tiles: {"4-7": Rung, "cave:5": LeaveOut})"#;
    let folder = Folder::with(&[("m.tmx", &tmx(&content)), ("rules.ron", rules)]);
    let rules = Rules::load(&folder.path("rules.ron")).unwrap();
    let options = ImportOptions { rules, ..Default::default() };
    let level = folder.try_import("m.tmx", &options).unwrap().level;

    let cell = |column: i32, row: i32| Rect::new(column * 16, row * 16, 16, 16);
    let kinds = [Cactus, Ladder, Solid].map(|kind| rects(&level, kind));
    assert_eq!(kinds, [[cell(0, 0)], [cell(1, 0)], [cell(2, 0)]]);
    assert_eq!(rects(&level, Rung), [cell(0, 1), cell(2, 1), cell(3, 0)]);
    folder.write("rules.ron", r#"(version: 1, tiles: {"9-3": Rung})"#);
    assert_has(&Rules::load(&folder.path("rules.ron")).unwrap_err().to_string(), &["`9-3`"]);
}

#[test]
fn saved_rules_give_the_same_level_and_a_lack_is_told() {
    let content = tileset(&[(0, "collides", "true")])
        + &tile_layer("World", "3,3,3,3,3,3,3,3,1,1,1,1")
        + &tile_layer("Sky", SKY)
        + HERO;
    let folder = Folder::with(&[("m.tmx", &tmx(&content))]);
    let said = folder.converts("m.tmx a.ron --save-rules rules.ron");
    assert_has(&said, &["no goal, and the import may be at fault", "pin the layer `World`"]);
    assert_has(&folder.read("rules.ron"), &["\"collides\": Solid", "\"Sky\": LeaveOut", "Player"]);
    folder.converts("m.tmx b.ron --rules rules.ron");
    assert_eq!(folder.read("a.ron"), folder.read("b.ron"));
    for taken in ["m.tmx", "c.ron"] {
        assert_eq!(folder.convert(&format!("m.tmx c.ron --save-rules {taken}")).status, Some(2));
    }
}

#[test]
fn a_pick_gives_the_rows_for_what_lies_there() {
    let folder =
        Folder::with(&[("m", &tmx(&(tileset(&[]) + &tile_layer("Ground", FLOOR) + HERO)))]);
    let picked = |x, y| {
        let options = ImportOptions { pick: Some(cholla::Vec2::new(x, y)), ..Default::default() };
        let rows = folder.try_import("m", &options).unwrap().picked;
        rows.iter().map(|row| format!("{} {}", row.key, row.choice)).collect::<Vec<_>>()
    };
    assert_eq!(picked(40, 8), ["tile `cave:0` Solid", "layer `Ground` Solid"]);
    assert_eq!(picked(4, 20), ["name `hero` Player"]);
    assert!(picked(40, 40).is_empty());
}

#[test]
fn classes_have_the_defaults_of_the_nearest_project() {
    let members =
        json!([{"name": "oneWay", "type": "bool", "value": true}, {"name": "hp", "value": 3}]);
    let project = json!({"propertyTypes": [{"name": "Shelf", "members": members}]});
    let object = "<object name='it' class='Shelf' width='8' height='8'><properties>\
                  <property name='hp' type='int' value='5'/></properties></object>";
    let map = tmx(&object_layer("a", object));
    let folder =
        Folder::with(&[("game.tiled-project", &project.to_string()), ("maps/m.tmx", &map)]);
    let it = folder.level("maps/m.tmx").objects.remove(0);
    assert_eq!((it.kind, it.props["hp"].as_i64()), (Rung, Some(5)));
    folder.write("maps/broken.tiled-project", "{");
    assert_has(&report(&folder.import("maps/m.tmx")), &["defaults of classes", "broken"]);
}

#[test]
fn tiles_are_where_tiled_draws_them() {
    let set = |attributes: &str, inside: &str| {
        format!(
            "<tileset tilewidth='16' tileheight='16' {attributes}><tileoffset x='4'/><tile id='0'>{inside}\
             <objectgroup><properties><property name='hazard' value='true'/></properties>\
             <object width='16' height='16'/></objectgroup></tile></tileset>"
        )
    };
    let wide = object_layer("a", "<object gid='1' y='48' width='64' height='16'/>");
    let fitted = import(&tmx(&(set("fillmode='preserve-aspect-fit'", "") + &wide)));
    assert_eq!(rects(&fitted.level, Cactus), [Rect::new(28, 0, 16, 16)]);

    let turned =
        set("tilerendersize='grid'", "") + &tile_layer("a", "0,0,0,0,0,0,0,0,536870913,0,0,0");
    let turned = import(&tmx(&turned).replacen("tilewidth='16'", "tilewidth='32'", 1));
    assert_eq!(rects(&turned.level, Cactus), [Rect::new(4, 0, 16, 32)]);

    let sizeless = "<tileset tilewidth='9' tileheight='9'><tile id='0'><image source='saw.gif'/></tile></tileset>";
    let map = tmx(&(sizeless.to_owned() + &object_layer("a", "<object gid='1' y='48'/>")));
    let folder = Folder::with(&[("m.tmx", &map), ("saw.gif", "GIF89a\x14\0\x05\0")]);
    assert_eq!(rects(&folder.level("m.tmx"), Cactus), [Rect::new(0, 0, 20, 5)]);
}

#[test]
fn an_odd_property_is_a_warning_and_other_files_say_what_to_open() {
    let odd = "<properties><property name='a' type='int' value=''/>\
               <property name='b' type='float' value='inf'/></properties>";
    assert_has(&report(&import(&tmx(odd))), &["became 0 or false: `a`", "became text: `b`"]);
    let world = r#"{"maps": [{"fileName": "cave.tmx"}], "type": "world"}"#;
    let simplified = r#"{"identifier": "L", "uniqueIdentifer": "a", "layers": ["a.png"]}"#;
    let folder = Folder::with(&[("a", world), ("b", simplified)]);
    assert_has(&folder.error("a"), &["Tiled world", "`cave.tmx`"]);
    assert_has(&folder.error("b"), &["simplified export", ".ldtk"]);
}

#[test]
fn ldtk_goes_by_groups_layers_and_tags_in_the_first_level_with_anything() {
    let grid = |name: &str, values: [u32; 4]| {
        json!({"__identifier": name, "__type": "IntGrid", "__cWid": 4, "__gridSize": 8,
            "intGridCsv": values, "__tilesetDefUid": null})
    };
    let tiles = json!({"__identifier": "Tiles", "__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 5,
        "gridTiles": [{"px": [24, 0], "t": 7}, {"px": [0, 0], "t": 8}]});
    let hero = json!({"__type": "Entities", "entityInstances":
        [{"__identifier": "Hero", "px": [4, 4], "width": 3, "height": 3, "__pivot": [0.5, 0.5]}]});
    let layers =
        [grid("A", [1, 0, 0, 0]), grid("Spikes", [0, 1, 0, 0]), grid("Hills", [1; 4]), tiles, hero];
    let project = json!({"defs": {
        "layers": [{"identifier": "Hills", "parallaxFactorX": 0.5},
            {"identifier": "A", "intGridValues": [{"value": 1, "identifier": "red", "groupUid": 1}],
             "intGridValuesGroups": [{"uid": 1, "identifier": "Walls"}]}],
        "tilesets": [{"uid": 5, "enumTags": [{"enumValueId": "Ladder", "tileIds": [7]}]}]},
        "levels": [{"pxWid": 8, "pxHei": 8, "layerInstances": [grid("A", [0; 4])]},
                   {"pxWid": 32, "pxHei": 8, "layerInstances": layers}]});
    let level = import(&project.to_string()).level;

    let expected = [0, 8, 24].map(|x| [Rect::new(x, 0, 8, 8)]);
    assert_eq!([Solid, Cactus, Ladder].map(|kind| rects(&level, kind)), expected);
    assert_eq!(rects(&level, Player), [Rect::new(3, 2, 3, 3)]);
}

#[test]
fn cells_far_beyond_the_limits_are_no_panic() {
    const COLUMNS: usize = 300_000;
    let mut cells = vec![0; COLUMNS];
    cells[COLUMNS - 1] = 1;
    for name in ["Walls", "Background"] {
        let grid = json!({"__identifier": name, "__type": "IntGrid", "__cWid": COLUMNS,
            "__gridSize": 40_000_000, "__pxTotalOffsetX": 9, "intGridCsv": cells});
        let ldtk = json!({"levels": [{"pxWid": 8, "pxHei": 8, "layerInstances": [grid]}]});
        let tiled = json!({"width": COLUMNS, "height": 1, "tilewidth": 40_000_000, "tileheight": 8,
            "layers": [{"name": name, "offsetx": 9, "data": cells}]});
        for map in [ldtk, tiled] {
            assert_has(&Folder::with(&[("m", &map.to_string())]).error("m"), &["must lie within"]);
        }
    }
}

#[test]
fn a_key_point_is_no_key_and_one_may_enter_at_the_start() {
    let objects = "<object id='1' type='KeyPoint'/><object name='enter' x='8' y='8'/>\
        <object name='lift' type='solid' width='8' height='8'><properties>\
        <property name='first' type='object' value='1'/></properties></object>";
    let level = Folder::with(&[("map", &tmx(&object_layer("a", objects)))]).in_full("map").level;
    assert_eq!(named(&level, "enter").kind, Player);
    assert_eq!(named(&level, "lift").logic, None);
}

#[test]
fn a_material_is_solid_unless_another_grid_is_called_the_ground() {
    for (other, solids) in [("Level", 2), ("WallLayer", 1)] {
        let grid = |name: &str, values: [u32; 2]| {
            json!({"__identifier": name, "__type": "IntGrid", "__cWid": 1, "__gridSize": 8,
                "intGridCsv": values})
        };
        let project = json!({"defs": {"layers":
            [{"identifier": "Extras", "intGridValues": [{"value": 1, "identifier": "Wood"}]}]},
            "levels": [{"pxWid": 8, "pxHei": 16,
                "layerInstances": [grid("Extras", [1, 0]), grid(other, [0, 1])]}]});
        assert_eq!(rects(&import(&project.to_string()).level, Solid).len(), solids, "{other}");
    }
}
