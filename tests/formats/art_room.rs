//! Art that does not suit a map's cells, or would make it too large.

use serde_json::{Value, json};

use crate::common::*;

/// The map of a level of that size, and what its export said. It must come back whole.
fn exported(size: &str, objects: &str, layers: &str) -> (Value, String) {
    let level = format!(
        r#"Level(version: 2, bounds: (0, 0, {size}), objects: [{objects}], layers: [{layers}],
        sheets: [(name: "big", image: "a.png", size: (48, 48), tile: (16, 16)),
                 (name: "small", image: "a.png", size: (48, 48), tile: (8, 8))],
        skins: [(name: "rock", kind: Solid, sheet: "big", layout: Nine)])"#
    );
    let folder = Folder::with(&[("a.ron", &level)]);
    let said = folder.converts("a.ron a.tmj");
    assert_eq!(folder.level("a.tmj"), folder.level("a.ron"));
    (serde_json::from_str(&folder.read("a.tmj")).unwrap(), said)
}

/// The lengths of that list in each layer of that name.
fn lengths(map: &Value, name: &str, list: &str) -> Vec<usize> {
    let layers = map["layers"].as_array().unwrap().iter().filter(|it| it["name"] == name);
    layers.filter_map(|layer| Some(layer[list].as_array()?.len())).collect()
}

#[test]
fn a_few_tinted_tiles_are_objects_and_no_layer() {
    let solids = r##"Solid(rect: (0, 0, 16, 16)), Solid(rect: (32, 0, 16, 16), color: "#f00")"##;
    let (map, _) = exported("320, 320", solids, "");
    assert_eq!(lengths(&map, "rock (skin)", "data"), [400]);
    assert_eq!(lengths(&map, "rock (skin)", "objects"), [1]);
}

#[test]
fn many_layers_of_a_large_map_are_only_as_large_as_their_tiles() {
    let layer =
        |it| format!(r#"(name: "L{it}", sheets: ["big"], origin: (32, 64), rows: ["1 2"]),"#);
    let layers: String = (0..40).map(layer).collect();
    let (map, said) = exported("64000, 64000", "Solid(rect: (16, 0, 48, 16))", &layers);
    assert_eq!([lengths(&map, "L39", "data"), lengths(&map, "rock (skin)", "data")], [[2], [3]]);
    assert_eq!(said, "");
}

#[test]
fn a_skin_outweighs_a_small_layer_with_other_cells() {
    let objects = "Solid(rect: (0, 0, 64, 16)), Slope(rect: (16, 16, 32, 32))";
    let (map, said) =
        exported("64, 48", objects, r#"(name: "D", sheets: ["small"], cell: (8, 8), rows: ["1"])"#);
    assert_eq!(lengths(&map, "rock (skin)", "data"), [12]);
    assert!(lengths(&map, "rock (skin)", "objects").is_empty());
    assert_has(&said, &["warning", "locked tile objects", "`D`"]);
}

#[test]
fn tiles_that_span_several_cells_stay_in_tile_layers() {
    let layers = r#"(name: "D", sheets: ["small"], cell: (8, 8), origin: (0, 32), rows: ["1*4", "1*4"]),
        (name: "E", sheets: ["big"], origin: (0, 32), rows: [". 1", "2"])"#;
    let (map, said) = exported("32, 32", "Solid(rect: (16, 0, 16, 16))", layers);
    let layer = map["layers"].as_array().unwrap().iter().find(|it| it["name"] == "E").unwrap();
    assert_eq!(layer["data"], json!([0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 3, 0, 0, 0]));
    assert_eq!((lengths(&map, "rock (skin)", "data"), &*said), (vec![16], ""));
}

#[test]
fn tiles_beyond_what_an_import_takes_are_kept_and_not_shown() {
    let far = r#"(name: "Far", sheets: ["big"], cell: (1000001, 1000001), rows: ["1*50"])"#;
    let (map, said) = exported("64, 48", "", far);
    assert_eq!(lengths(&map, "Far", "objects"), [40]);
    assert_has(&said, &["no room to show: `Far`"]);
}

#[test]
fn a_stretched_picture_repeats_across_the_level() {
    let sky = r#"(name: "Sky",
        picture: (image: "a.png", size: (48, 48), rect: (10, 0, 24, 24), repeats: (true, false)))"#;
    assert_eq!(lengths(&exported("64, 48", "", sky).0, "Sky", "objects"), [4]);
}
