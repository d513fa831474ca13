use cholla::formats::ImportOptions;
use cholla::{Kind, Prop, Rect};
use serde_json::{Value, json};

use crate::common::*;

/// 20 by 12, so that the last column and row of its cells of 8 overhang.
pub fn level(name: &str) -> Value {
    json!({"identifier": name, "pxWid": 20, "pxHei": 12,
        "fieldInstances": [{"__identifier": "wind", "__type": "Float", "__value": 2}],
        "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "__pxTotalOffsetX": 1, "__pxTotalOffsetY": -2,
             "entityInstances": [
                {"__identifier": "PlayerStart", "px": [10, 8], "width": 4, "height": 6, "__pivot": [0.5, 1]},
                {"__identifier": "Chest", "iid": "abcd1234-00", "px": [0, 2], "width": 2, "height": 2, "__pivot": [0, 0],
                 "fieldInstances": [
                    {"__identifier": "gold", "__type": "Int", "__value": 5},
                    {"__identifier": "key", "__type": "String", "__value": null},
                    {"__identifier": "loot", "__type": "Array<String>", "__value": ["bow"]}]}]},
            {"__identifier": "Terrain", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 8,
             "intGridCsv": [1, 3, 4, 2, 2, 2]},
            {"__identifier": "Walls", "__type": "Tiles", "gridTiles": [{"px": [0, 0]}]}]})
}

pub fn project(levels: &[Value]) -> Value {
    let values = json!([{"value": 2, "identifier": "stone"}, {"value": 1, "identifier": "ladder"},
        {"value": 3, "identifier": "water"}, {"value": 4, "identifier": null}]);
    json!({"defs": {"layers": [{"identifier": "Terrain", "intGridValues": values}]}, "levels": levels})
}

#[test]
fn values_go_by_their_names_and_entities_by_their_pivots() {
    let imported = import(&project(&[level("Cave")]).to_string());
    let level = &imported.level;

    assert_eq!((&*level.settings.name, level.settings.bounds), ("Cave", Rect::new(0, 0, 20, 12)));
    assert_eq!(level.settings.props["wind"], Prop::Float(2.0));
    assert_eq!(rects(level, Kind::Solid), [Rect::new(0, -4, 24, 8), Rect::new(16, 4, 8, 8)]);
    assert_eq!(rects(level, Kind::Ladder), [Rect::new(0, 4, 8, 8)]);
    assert_eq!(named(level, "marker_8_4").tag, "water");
    assert_eq!(rects(level, Kind::Player), [Rect::new(9, 6, 4, 6)]);
    let chest = named(level, "chest_abcd1234");
    assert_eq!((&*chest.tag, chest.props.len(), &chest.props["gold"]), ("Chest", 2, &Prop::Int(5)));
    let notes = [
        "unnamed value was taken as Solid: value `Terrain:4`",
        "`loot`",
        "is solid: layer `Walls`",
    ];
    assert_has(&report(&imported), &notes);
}

#[test]
fn an_old_project_has_lower_values_and_sizes_in_its_definitions() {
    let old = json!({"defs": {
        "layers": [{"identifier": "Grid", "intGridValues": [{"identifier": "wall"}, {"identifier": "lava"}]}],
        "entities": [{"identifier": "Hero", "width": 4, "height": 6, "pivotX": 0.5, "pivotY": 1}]},
        "levels": [{"pxWid": 16, "pxHei": 16, "layerInstances": [
            {"__identifier": "Grid", "__cWid": 2, "__gridSize": 8, "intGrid": [{"coordId": 2, "v": 0}, {"coordId": 3, "v": 1}]},
            {"__identifier": "Actors", "entityInstances": [{"__identifier": "Hero", "px": [4, 8]}]}]}]});
    let level = import(&old.to_string()).level;

    assert_eq!(rects(&level, Kind::Solid), [Rect::new(0, 0, 8, 8)]);
    assert_eq!(rects(&level, Kind::Cactus), [Rect::new(8, 0, 8, 8)]);
    assert_eq!(rects(&level, Kind::Player), [Rect::new(2, 8, 4, 6)]);
}

#[test]
fn levels_are_found_in_worlds_and_in_their_own_files() {
    let outside = json!({"identifier": "Cave", "pxWid": 1, "pxHei": 1, "layerInstances": null,
        "externalRelPath": "p\\Cave.ldtkl"});
    let mut worlds = project(&[]);
    worlds["worlds"] = json!([{"identifier": "Over", "levels": [level("Field"), level("Cave")]},
        {"identifier": "Under", "levels": [outside]}]);
    let folder = Folder::with(&[("p.ldtk", &worlds.to_string())]);
    let pick = |name: &str| {
        folder
            .try_import("p.ldtk", &ImportOptions { level: Some(name.into()), ..Default::default() })
    };

    assert_eq!(folder.import("p.ldtk").level_names, ["Field", "Over/Cave", "Under/Cave"]);
    assert_has(&pick("Under/Cave").unwrap_err().to_string(), &["p.ldtk:1:", "Cave.ldtkl"]);
    assert_has(&pick("Lake").unwrap_err().to_string(), &["`Lake`", "`Field`, `Over/Cave`"]);
    folder.write("p/Cave.ldtkl", level("Cave").to_string());
    assert_eq!(pick("Under/Cave").unwrap().level, pick("Cave").unwrap().level);
    assert_has(&folder.error("p/Cave.ldtkl"), &["import the .ldtk file"]);
}

#[test]
fn whole_numbers_may_have_a_point() {
    let text = project(&[level("Cave")]).to_string();
    let with_points = (text.replace(r#""__cWid":3"#, r#""__cWid":3.0,"layerDefUid":7.0"#))
        .replace(r#""identifier":"Terrain""#, r#""identifier":"Renamed","uid":7.0"#)
        .replace("[1,3,4,", "[1.0,3.0,4.0,");
    assert_eq!(import(&with_points).level, import(&text).level);
}

#[test]
fn a_broken_project_says_where_and_why() {
    let text = project(&[level("Cave")]).to_string();
    for (good, bad, cause) in [
        ("[1,3,4,2,2,2]", "[1,3,4,2,2]", "6 cells, and 5 values"),
        ("[1,3,4,2,2,2]", r#"[1,3,"4",2,2,2]"#, "expected a number"),
        (r#""__cWid":3"#, r#""__cWid":0"#, "`__cWid` must be above 0"),
        (r#""__value":5"#, r#""__value":"five""#, "the field `gold`"),
        (r#","pxWid":20"#, "", "pxWid"),
    ] {
        let folder = Folder::with(&[("p.ldtk", &text.replace(good, bad))]);
        assert_has(&folder.error("p.ldtk"), &["p.ldtk:1:", cause]);
    }
    assert_has(&Folder::with(&[("p", &project(&[]).to_string())]).error("p"), &["has no levels"]);
}
