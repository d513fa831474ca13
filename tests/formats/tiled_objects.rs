//! Object layers: anchors, shapes, templates, properties and ids.

use cholla::{Kind, Prop, Rect, Vec2};

use crate::common::*;

fn rect_of(content: &str) -> Rect {
    named(&import(&tmx(content)).level, "it").rect
}

#[test]
fn rotation_is_clockwise_about_the_anchor() {
    for (attributes, expected) in [
        ("", Rect::new(20, 24, 10, 4)),
        ("rotation='90'", Rect::new(16, 18, 4, 10)),
        ("rotation='-90'", Rect::new(20, 28, 4, 10)),
        ("rotation='540'", Rect::new(10, 28, 10, 4)),
        ("gid='2147483649'", Rect::new(20, 28, 10, 4)),
        ("gid='1' rotation='90'", Rect::new(20, 18, 4, 10)),
    ] {
        let object =
            format!("<object name='it' x='20' y='20' width='10' height='4' {attributes}/>");
        assert_eq!(rect_of(&object_layer("a", &object)), expected, "{attributes}");
    }
}

#[test]
fn a_tileset_sets_its_objects_anchor_and_size() {
    for (alignment, x, y) in [("topleft", 20, 22), ("center", 16, 25), ("bottomright", 12, 28)] {
        let tileset =
            format!("<tileset tilewidth='8' tileheight='6' objectalignment='{alignment}'/>");
        let layer = object_layer("a", "<object name='it' gid='1' x='20' y='20'/>");
        assert_eq!(rect_of(&(tileset + &layer)), Rect::new(x, y, 8, 6));
    }
}

#[test]
fn the_offsets_of_groups_add_up() {
    let content = "<group offsetx='1' offsety='2'><group offsetx='10' visible='0'>\
        <objectgroup offsety='0.5'><object name='it' width='4' height='4'/></objectgroup></group></group>";
    assert_eq!(rect_of(content), Rect::new(11, 41.5, 4, 4));
}

#[test]
fn a_template_gives_what_its_object_leaves_out_and_has_its_own_tileset() {
    let objects = "<object name='it' template='parts\\saw.tx' x='8' y='48' width='20' height='6'>\
        <properties><property name='teeth' type='int' value='9'/></properties></object>\
        <object name='twin' template='parts/saw.tj' x='8' y='48' width='20' height='0'/>";
    let folder = Folder::with(&[
        (
            "map.tmx",
            &tmx(&format!(
                "<tileset><tile id='0' type='ladder'/></tileset>{}",
                object_layer("a", objects)
            )),
        ),
        (
            "parts/saw.tx",
            "<template><tileset firstgid='1' source='../own.tsj'/><object gid='1' width='5' height='6'>\
            <properties><property name='teeth' type='int' value='3'/><property name='loud' type='bool' value='true'/>\
            </properties></object></template>",
        ),
        (
            "parts/saw.tj",
            r#"{"tileset": {"firstgid": 1, "source": "../own.tsj"}, "object": {"gid": 1, "width": 5, "height": 6}}"#,
        ),
        ("own.tsj", r#"{"type": "tileset", "tiles": [{"id": 0, "class": "Hazard"}]}"#),
    ]);
    let level = folder.level("map.tmx");

    assert_eq!(rects(&level, Kind::Cactus), [Rect::new(8, 0, 20, 6), Rect::new(8, 0, 5, 6)]);
    let props = &named(&level, "it").props;
    assert_eq!((&props["teeth"], &props["loud"]), (&Prop::Int(9), &Prop::Bool(true)));
}

#[test]
fn a_tileset_and_a_template_may_name_each_other() {
    let folder = Folder::with(&[
        (
            "map.tmx",
            &tmx(&format!(
                "<tileset source='a.tsx'/>{}",
                tile_layer("a", "1,0,0,0,0,0,0,0,0,0,0,0")
            )),
        ),
        (
            "a.tsx",
            "<tileset><tile id='0'><objectgroup><object template='a.tx'/></objectgroup></tile></tileset>",
        ),
        (
            "a.tx",
            "<template><tileset source='a.tsx'/><object type='wall' width='2' height='2'/></template>",
        ),
    ]);
    assert_eq!(rects(&folder.level("map.tmx"), Kind::Solid), [Rect::new(0, 46, 2, 2)]);
}

#[test]
fn every_inexact_shape_is_named_in_the_report() {
    for (attributes, shape, word) in [
        ("width='20' height='10'", "<ellipse/>", "ellipse"),
        ("width='20' height='10'", "<capsule/>", "capsule"),
        ("", "<polygon points='0,0 20,0 20,-20'/>", "polygon"),
        ("", "<polyline points='0,0 20,5 30,0'/>", "polyline"),
        ("", "<polyline points='0,0 0,9'/>", "polyline"),
        ("", "<point/>", "point"),
        ("", "<polygon points=''/>", "point"),
        ("width='20' height='10'", "<text>Hi</text>", "text"),
        ("width='20' height='10' rotation='30'", "", "rotated"),
    ] {
        for class in ["wall", "coin"] {
            let object = format!(
                "<object name='it' type='{class}' x='9' y='9' {attributes}>{shape}</object>"
            );
            let imported = import(&tmx(&object_layer("a", &object)));
            let said = report(&imported);
            assert!(
                said.lines().any(|line| line.contains(word) && line.ends_with("`it`")),
                "{said}"
            );
            assert!(named(&imported.level, "it").rect.overlaps(Rect::new(0, 0, 64, 64)));
        }
    }
}

#[test]
fn a_slope_leaves_the_air_above_it_free() {
    let slope = "<object y='48'><polygon points='0,0 32,0 32,-32'/></object>";
    let solids = rects(&import(&tmx(&object_layer("Collision", slope))).level, Kind::Solid);
    let is_solid = |x, y| solids.iter().any(|rect| rect.contains_point(Vec2::new(x, y)));
    assert!(is_solid(28, 20) && is_solid(10, 2) && !is_solid(10, 20));
}

#[test]
fn a_flat_platform_is_a_rung_whose_top_is_the_line_and_a_point_marks_the_feet() {
    let objects = "<object class='platform' x='30' y='20'><polyline points='0,0 -25,0'/></object>\
                   <object class='PlayerStart' x='10' y='20'><point/></object>";
    let level = import(&tmx(&object_layer("a", objects))).level;
    assert_eq!(rects(&level, Kind::Rung), [Rect::new(5, 26, 25, 2)]);
    assert_eq!(rects(&level, Kind::Player), [Rect::new(2, 28, 16, 16)]);
}

#[test]
fn properties_keep_their_types_in_xml_and_in_json() {
    let xml = import(&tmx(&object_layer(
        "a",
        "<object name='it' width='1' height='1'><properties>\
        <property name='f' type='float' value='1'/><property name='s' value='7'/>\
        <property name='lines'>a &amp;\r\n<![CDATA[<b>]]></property><property name='o' type='object' value='3'/>\
        <property name='list' type='list'><item type='int' value='1'/><item value='x'/></property>\
        <property name='class' type='class'><properties><property name='m' type='bool' value='true'/></properties></property>\
        </properties></object>",
    )));
    let json = import(&tmj(
        r#""layers": [{"name": "a", "objects": [{"name": "it", "width": 1, "height": 1, "properties": [
        {"name": "f", "type": "float", "value": 1}, {"name": "s", "type": "string", "value": "7"},
        {"name": "lines", "value": "a &\n<b>"}, {"name": "o", "type": "object", "value": 3},
        {"name": "list", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "string", "value": "x"}]},
        {"name": "class", "type": "class", "value": {"m": true}}]}]}]"#,
    ));

    let text = |text: &str| Prop::Text(text.into());
    let values: Vec<_> = named(&xml.level, "it").props.values().cloned().collect();
    let (class, list) = (text(r#"{"m":true}"#), text(r#"[1,"x"]"#));
    assert_eq!(values, [class, Prop::Float(1.0), text("a &\n<b>"), list, Prop::Int(3), text("7")]);
    assert_has(&report(&xml), &["JSON text: `list`", "JSON text: `class`", "Tiled: `o`"]);
    assert_eq!((json.level, json.report), (xml.level, xml.report));
}

#[test]
fn ids_are_distinct_and_a_given_name_is_never_taken_away() {
    let objects = ["name='a'", "name='a'", "name='a_2'", "id='7' type='Coin'", "name='coin_7'", ""];
    let objects =
        objects.map(|it| format!("<object {it} x='-900' width='1' height='1'/>")).concat();
    let level = import(&tmx(&object_layer("things", &objects))).level;
    let ids: Vec<_> = level.objects.iter().map(|object| object.id.as_str()).collect();
    assert_eq!(ids, ["a", "a_3", "a_2", "coin_7_2", "coin_7", "marker"]);
}

#[test]
fn any_map_can_set_fields_and_physics_with_properties() {
    let content =
        "<properties><property name='cholla.physics.gravity' type='int' value='900'/></properties>"
            .to_owned()
            + &object_layer(
                "a",
                "<object name='it' width='9' height='9'><properties><property name='cholla.kind' value='rung'/>\
            <property name='cholla.bounce' type='float' value='700'/><property name='cholla.drive' type='int' value='1'/></properties></object>",
            );
    let imported = import(&tmx(&content));
    let object = named(&imported.level, "it");

    assert_eq!(imported.level.settings.physics.gravity, 900.into());
    assert_eq!((object.kind, object.bounce, object.props.len()), (Kind::Rung, 700.into(), 0));
    assert_has(&report(&imported), &["`cholla.drive`"]);
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let clean =
        tmx(&object_layer("walls", "\n<object name='墙' x='1' y='2' width='3' height='4'/>"));
    let utf16: Vec<u8> =
        format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let doctype = "<?xml version='1.0'?>\n<!DOCTYPE map SYSTEM 'map.dtd'><!-- mine -->";
    let folder = Folder::new();
    for saved in [
        utf16,
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")).into(),
        format!("{doctype}{}", clean.replace("width='4'", "width=' 4.0 '")).into(),
    ] {
        folder.write("MAP.TMX", saved);
        assert_eq!(folder.level("MAP.TMX"), import(&clean).level);
    }
}
