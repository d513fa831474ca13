//! A map that cannot be imported says where and why.

use crate::common::*;
use crate::tiled_tiles::packed;

#[track_caller]
fn assert_refused(name: &str, map: &str, parts: &[&str]) {
    assert_has(&Folder::with(&[(name, map)]).error(name), parts);
}

#[test]
fn other_orientations_are_refused_by_name() {
    for name in ["isometric", "staggered", "hexagonal", "oblique"] {
        assert_refused("m.tmx", &tmx("").replace("orthogonal", name), &["m.tmx:1:6:", name]);
        let json = tmj(r#""layers": []"#).replace("orthogonal", name);
        assert_refused("m.tmj", &json, &["m.tmj:1:17:", name]);
    }
}

#[test]
fn a_malformed_number_is_never_zero() {
    for bad in ["1,5", "", "12px", "NaN", "1e999"] {
        for content in [
            object_layer("a", &format!("\n<object x='{bad}'/>")),
            object_layer("a", &format!("\n<object gid='{bad}'/>")),
            object_layer("a", &format!("<object>\n<polygon points='0,0 4,{bad}'/></object>")),
            format!("\n<group offsety='{bad}'/>"),
        ] {
            assert_refused("m.tmx", &tmx(&content), &["m.tmx:3:", &format!("`{bad}` is not")]);
        }
    }
    let layer = tile_layer("a", "\n0,0,0,0,\n0,O,0,0,\n0,0,0,0");
    assert_refused("m.tmx", &tmx(&layer), &["m.tmx:4:3:", "`O` is not a whole number"]);
    let json = tmj(r#""layers": [{"objects": [{"x": "12"}]}]"#);
    assert_refused("m.tmj", &json, &["m.tmj:2:", "expected a number"]);
}

#[test]
fn a_missing_file_is_named_where_the_map_names_it() {
    assert_refused(
        "m.tmx",
        &tmx("<tileset source='gone.tsx'/>"),
        &["m.tmx:2:10:", "tileset `gone.tsx`"],
    );
    let template = tmx(&object_layer("a", "\n<object template='gone.tx'/>"));
    assert_refused("m.tmx", &template, &["m.tmx:3:9:", "template `gone.tx`"]);
    let json = tmj("\"layers\": [{\"objects\": [{},\n{\"template\": \"gone.tj\"}]}]");
    assert_refused("m.tmj", &json, &["m.tmj:3:14:", "template `gone.tj`"]);
}

#[test]
fn a_fault_in_a_tileset_is_placed_in_the_tileset() {
    let files = [
        ("m.tmx", &*tmx("<tileset source='a.tsx'/>")),
        ("a.tsx", "<tileset>\n<tile id='x'/></tileset>"),
    ];
    let folder = Folder::with(&files);
    assert_has(&folder.error("m.tmx"), &["a.tsx:2:7:", "`x`"]);
    assert_has(&folder.error("a.tsx"), &["this is a Tiled tileset, not a map"]);
}

#[test]
fn a_file_cut_anywhere_is_refused_with_a_place() {
    let xml =
        tmx(&(tile_layer("walls", "1,0,0,0,0,0,0,0,0,0,0,0")
            + &object_layer("é", "<object x='1'/>")));
    let json = tmj(r#""layers": [{"name": "é", "objects": [{"x": 1}]}]"#);
    let folder = Folder::new();
    for (name, whole) in [("m.tmx", xml.trim_end()), ("m.tmj", &json)] {
        for length in 0..whole.len() {
            folder.write(name, &whole.as_bytes()[..length]);
            let error = folder.error(name);
            let place = error.split_once(&format!("{name}:")).unwrap().1;
            assert!(place.starts_with(|c: char| c.is_ascii_digit()), "{error}");
        }
    }
}

#[test]
fn tile_data_must_have_its_layers_size() {
    for how in ["", "gzip", "zlib", "zstd"] {
        for (count, cause) in [(100_000, "larger than its layer's 12 tiles"), (11, "ends after 11")]
        {
            let data = packed(&vec![1; count], how);
            let layer =
                format!("<layer><data encoding='base64' compression='{how}'>{data}</data></layer>");
            assert_refused("m.tmx", &tmx(&layer), &["m.tmx:2:8:", cause]);
        }
    }
}

#[test]
fn each_limit_is_named() {
    let vast = "<layer width='99999' height='99999'><data encoding='csv'>1</data></layer>";
    assert_refused("m.tmx", &tmx(vast), &["100,000,000 tiles"]);
    for x in ["1e12", "10000001"] {
        let far = object_layer("a", &format!("<object x='{x}' width='1' height='1'/>"));
        assert_refused("m.tmx", &tmx(&far), &["10,000,000"]);
    }
    assert_refused("m.tmx", &tmx(&"<group>".repeat(100_000)), &["128 deep"]);
    let nested = tmj(&r#""layers": [{"#.repeat(100_000));
    assert_refused("m.tmj", &nested, &["over 127 deep"]);
}

#[test]
fn a_declared_entity_is_not_expanded() {
    let map =
        "<!DOCTYPE map [<!ENTITY e SYSTEM 'other.txt'>]>".to_owned() + &tmx("<group name='&e;'/>");
    assert_refused("m.tmx", &map, &["m.tmx:2:", "unknown entity `&e;`"]);
}

#[test]
fn a_number_that_does_not_fit_is_told_what_would() {
    let wide = tmx("").replace("width='4'", "width='5000000000'");
    assert_refused("m.tmx", &wide, &["from 0 to 4,294,967,295"]);
    let far = tmx("<layer><data><chunk x='3000000000'/></data></layer>");
    assert_refused("m.tmx", &far, &["from -2,147,483,648 to 2,147,483,647"]);
    let text = tmj(r#""layers": [{"parallaxx": "n/a"}]"#);
    assert_refused("m.tmj", &text, &["expected a number"]);
}
