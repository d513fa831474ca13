//! Slopes, enemies, motion and the other mechanics that only a full import takes.

use cholla::Kind::*;
use cholla::formats::ImportOptions;
use cholla::{Level, Rect, Rises, Vec2};
use proptest::prelude::*;
use serde_json::json;

use crate::common::*;

fn in_full(map: &str) -> Level {
    let options = ImportOptions { is_full: true, ..Default::default() };
    Folder::with(&[("map", map)]).try_import("map", &options).unwrap().level
}

fn refers(name: &str, id: u32) -> String {
    format!("<properties><property name='{name}' type='object' value='{id}'/></properties>")
}

fn stops(level: &Level, id: &str) -> Vec<Vec2> {
    named(level, id).path.as_ref().unwrap().points.clone()
}

/// The height of the highest ground at `x`.
fn top(level: &Level, x: f64) -> f64 {
    let heights = level.objects.iter().filter_map(|object| {
        let [left, y, w, h] =
            [object.rect.x, object.rect.y, object.rect.w, object.rect.h].map(|it| it.to_f64());
        let along = Some((x - left) / w).filter(|along| (0.0..=1.0).contains(along))?;
        Some(match (object.kind, object.terrain_or_default().rises) {
            (Slope, Rises::Left) => y + h * (1.0 - along),
            (Slope, _) => y + h * along,
            _ => y + h,
        })
    });
    heights.fold(f64::MIN, f64::max)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_top_of_any_shape_is_kept(heights in prop::collection::vec(0..40_i32, 2..6), depth in 0..50_i32) {
        let line = |down: i32| (0..).zip(&heights).map(|(at, y)| format!("{},{} ", at * 30, down - y)).collect::<Vec<_>>();
        let under: String = line(depth).into_iter().rev().collect();
        let shape = match depth {
            0 => format!("<polyline points='{}'/>", line(0).concat()),
            _ => format!("<polygon points='{}{under}'/>", line(0).concat()),
        };
        let level = in_full(&tmx(&object_layer("Ground", &format!("<object y='48'>{shape}</object>"))));
        for x in (0..(heights.len() - 1) * 30).map(|x| x as f64 + 0.5) {
            let [a, b] = [0, 1].map(|next| f64::from(heights[x as usize / 30 + next]));
            prop_assert!((top(&level, x) - (a + (b - a) * (x % 30.0) / 30.0)).abs() < 1e-4);
        }
    }
}

#[test]
fn a_tile_is_a_slope_by_its_shape_or_by_its_name_and_its_neighbour() {
    let tiles = "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'><objectgroup><object>\
        <polygon points='0,16 16,0 16,16'/></object></objectgroup></tile><tile id='2' type='ramp'/></tileset>";
    let level = in_full(&tmx(
        &(tiles.to_owned() + &tile_layer("Ground", "0,0,0,0,0,0,0,0,1,2,3,2147483649"))
    ));
    assert_eq!([4.0, 20.0, 36.0, 52.0].map(|x| top(&level, x)), [4.0, 16.0, 12.0, 12.0]);
}

#[test]
fn words_give_mechanics_only_in_full_and_otherwise_the_report_names_them() {
    let classes = [
        "Monster",
        "Checkpoint",
        "Water",
        "Spring",
        "Ice",
        "conveyor_left",
        "BreakableBlock",
        "falling block",
    ];
    let objects =
        classes.map(|it| format!("<object name='{it}' class='{it}' width='8' height='8'/>"));
    let folder = Folder::with(&[("m.tmx", &tmx(&object_layer("a", &objects.concat())))]);
    let said = folder.converts("m.tmx a.ron --verbose");
    let all = "--full would add: belts, breakable blocks, checkpoints, enemies, falling blocks, ice, springs, water";
    assert_has(&said, &[all]);
    assert_has(&folder.read("a.ron"), &["version: 1"]);

    assert!(!folder.converts("m.tmx b.ron --full").contains("would add"));
    let fields = [
        "Enemy(",
        "Checkpoint(",
        "swim: true",
        "bounce: 900",
        "grip: 0.1",
        "belt: -90",
        "breaks: true",
        "crumbles: 0.5",
    ];
    assert_has(&folder.read("b.ron"), &fields);
    folder.converts("m.tmx b.ron");
    assert_has(&folder.read("b.ron"), &fields);
}

#[test]
fn a_platform_follows_a_line_or_goes_to_what_it_refers_to() {
    let lift = |name: &str, x: i32, inside: &str| {
        format!(
            "<object name='{name}' class='MovingPlatform' x='{x}' y='40' width='16' height='8'>{inside}</object>"
        )
    };
    let objects = [
        lift("a", 0, &refers("path", 7)),
        "<object id='7' x='8' y='44'><polyline points='0,0 0,-20 10,-20'/></object>".into(),
        lift("b", 100, &refers("target", 8)),
        "<object id='8' x='108' y='14'><point/></object>".into(),
        lift("c", 200, ""),
        "<object x='250' y='40'><polyline points='0,0 -50,0'/></object>".into(),
        "<object name='d' class='lift' x='300' y='40'><polyline points='0,0 0,-9'/></object>"
            .into(),
    ];
    let level = in_full(&tmx(&object_layer("things", &objects.concat())));
    assert_eq!(stops(&level, "a"), [Vec2::new(0, 20), Vec2::new(10, 20)]);
    assert_eq!(
        [stops(&level, "b"), stops(&level, "c")],
        [[Vec2::new(100, 30)], [Vec2::new(250, 0)]]
    );
    assert_eq!(
        (named(&level, "d").rect.y + 9.into(), named(&level, "d").kind),
        (stops(&level, "d")[0].y, Solid)
    );
}

#[test]
fn a_switch_opens_the_door_that_it_refers_to_or_that_refers_to_it() {
    let objects = format!(
        "<object id='1' name='red lever' width='8' height='8'>{}</object>\
         <object id='2' name='door' x='40' width='8' height='8'>{}</object>\
         <object id='3' name='key' x='20' width='8' height='8'/>",
        refers("opens", 2),
        refers("needs", 3)
    );
    let level = in_full(&tmx(&object_layer("things", &objects)));
    let (door, lever) = (named(&level, "door"), named(&level, "red lever"));
    assert_eq!((door.kind, &*door.logic_or_default().when), (Solid, "!red_lever & !key"));
    assert_eq!(lever.logic_or_default().signal, "red_lever");
    assert_eq!(lever.props["opens"].as_str(), Some("door"));
}

#[test]
fn a_patrol_and_a_reference_of_ldtk_lead_where_they_did() {
    let fields = json!([{"__identifier": "patrol", "__value": [{"cx": 3, "cy": 2}]},
        {"__identifier": "guards", "__value": {"entityIid": "bbbb"}}]);
    let entities = json!([
        {"__identifier": "Owl", "__tags": ["enemy"], "iid": "aaaa", "px": [8, 64], "width": 10, "height": 10,
         "__pivot": [0.5, 1], "fieldInstances": fields},
        {"__identifier": "Chest", "iid": "bbbb", "px": [0, 0], "width": 4, "height": 4}]);
    let layer = json!({"__type": "Entities", "__gridSize": 16, "entityInstances": entities});
    let level = in_full(
        &json!({"levels": [{"pxWid": 64, "pxHei": 64, "layerInstances": [layer]}]}).to_string(),
    );

    assert_eq!(rects(&level, Enemy), [Rect::new(3, 0, 10, 10)]);
    assert_eq!(stops(&level, "owl_aaaa"), [Vec2::new(51, 16)]);
    let props: Vec<_> =
        named(&level, "owl_aaaa").props.values().map(|it| it.as_str().unwrap()).collect();
    assert_eq!(props, ["chest_bbbb", "[[56,24]]"]);
}

/// So many tiles of 16, with a player of 16 whose middle is 808 from the left.
fn sized(columns: u32, rows: u32, more: &str) -> String {
    let player = "<object id='1' name='player' x='800' y='0' width='16' height='16'/>";
    tmx(&format!("{more}{}", object_layer("things", player)))
        .replace("width='4' height='3'", &format!("width='{columns}' height='{rows}'"))
}

#[test]
fn a_map_of_many_screens_gets_a_camera_that_follows() {
    let camera = |columns, rows| in_full(&sized(columns, rows, "")).settings.camera;
    assert_eq!(camera(60, 34), Default::default());
    assert_eq!(camera(200, 12).mode, cholla::CameraMode::Follow);
    assert_eq!(camera(200, 12).view, Some(Rect::new(568, 0, 480, 192)));
    assert_eq!(camera(60, 100).view, Some(Rect::new(480, 1328, 480, 272)));
}

#[test]
fn no_camera_is_added_to_a_plain_import_or_in_the_place_of_a_chosen_one() {
    let fixed = "<properties><property name='cholla.camera.mode' value='Fixed'/></properties>";
    assert_eq!(in_full(&sized(200, 12, fixed)).settings.camera, Default::default());
    let folder = Folder::with(&[("a.tmx", &sized(200, 12, ""))]);
    folder.converts("a.tmx a.ron");
    folder.converts("a.tmx a.ron --full");
    assert_eq!(Level::load(folder.path("a.ron")).unwrap().settings.camera, Default::default());
    folder.converts("a.ron b.tmx");
    assert_eq!(folder.in_full("b.tmx").level.settings.camera, Default::default());
}

#[test]
fn a_creature_is_an_enemy_only_on_good_evidence_and_in_full() {
    let thing = |name: &str, speed: u32| {
        format!(
            "<object name='{name}' width='8' height='8'><properties>\
             <property name='walkSpeed' type='int' value='{speed}'/></properties></object>"
        )
    };
    let things = [("RedDemon", 0), ("bird", 40), ("frog", 0), ("demon statue", 0), ("fan", 40)];
    let things = things.map(|(name, speed)| thing(name, speed)).concat();
    let map = tmx(&(object_layer("Things", &things)
        + &object_layer("Turtles", "<object width='8' height='8'/>")
        + &object_layer("Background", &thing("crow", 40))));
    let kinds = |level: Level| level.objects.iter().map(|it| it.kind).collect::<Vec<_>>();
    assert_eq!(kinds(in_full(&map)), [Enemy, Enemy, Marker, Marker, Marker, Enemy, Marker]);
    let plain = import(&map);
    assert_has(&report(&plain), &["--full would add: enemies (3)"]);
    assert_eq!(kinds(plain.level), [Marker; 7]);
}

#[test]
fn a_hand_drawn_tile_shape_leaves_no_slivers() {
    let set = "<tileset firstgid='1' name='a' tilewidth='16' tileheight='16'><tile id='0'><objectgroup>\
               <object x='0.0434783' y='0.004'><polygon points='-0.04348,16 4.5,8 4.50002,4 15.9565,0 15.9566,16'/>\
               </object></objectgroup></tile></tileset>";
    let level = in_full(&tmx(&(set.to_owned() + &tile_layer("Ground", "0,0,0,0,0,0,0,0,1,1,0,0"))));
    let rects = || level.objects.iter().map(|it| it.rect);
    assert!(rects().all(|it| it.w.min(it.h).to_f64() > 1.0), "{}", level.to_ron());
    assert_eq!(rects().map(|it| it.right()).max(), Some(32.into()));
}
