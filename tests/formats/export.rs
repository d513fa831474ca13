//! Exported maps: they lose nothing, and they suit libGDX.

use cholla::formats::{self, Format};
use cholla::{
    Acts, Fixed, Kind, Level, Logic, Object, Path, Prop, Props, Rect, Replay, Rises, Spawn,
    Terrain, Vec2,
};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

use crate::common::*;

const STORED: [Format; 3] = [Format::Json, Format::Tmx, Format::Tmj];

fn exported(ron: &str, format: Format) -> String {
    let folder = Folder::with(&[("a.ron", ron)]);
    let loaded = formats::load(&folder.path("a.ron")).unwrap();
    String::from_utf8(formats::export(loaded, format, false).unwrap().bytes).unwrap()
}

#[test]
fn the_frozen_files_all_hold_the_frozen_level() {
    for version in ["v1", "v2"] {
        let frozen =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(version);
        let load = |name: &str| formats::load(&frozen.join(name)).unwrap();
        let expected =
            Level::from_ron(formats::export(load("level.ron"), Format::Ron, false).unwrap().bytes);
        for name in ["level.json", "level.tmx", "level.tmj"] {
            assert_eq!(Ok(load(name).level), expected, "{version}/{name}");
        }
    }
}

const SMALL: &str = r#"Level(version: 1, bounds: (-100, 50, 70, 40), objects: [
    Rung(id: "a&b", rect: (-90, 60, 8, 4), bounce: 900, path: [(-90, 80)],
         props: {"x": 1, "big": 5000000000, "n": 7, "say": "1 < 2", "key": "red"})])"#;

#[test]
fn libgdx_finds_rectangles_from_the_corner_of_the_bounds() {
    let map = exported(SMALL, Format::Tmx);
    // The map is 3 tiles of 16 high, and 48 - 34 - 4 is 10.
    assert_has(
        &map,
        &[
            r#"width="5" height="3" tilewidth="16" tileheight="16""#,
            r#"name="a&amp;b" type="Rung" x="10" y="34" width="8" height="4""#,
            r#"<property name="cholla.id">a&amp;b</property>"#,
            r#"<property name="cholla.bounce" type="float" value="900.0"/>"#,
            r#"<property name="cholla.path" value="[[10,30]]"/>"#,
            r#"<property name="n" type="int" value="7"/>"#,
            r#"<property name="key" value="red"/>"#,
            r#"<property name="say">1 &lt; 2</property>"#,
            r#"<property name="cholla.props">{"big":5000000000,"x":1}</property>"#,
        ],
    );
    assert!(!map.contains(r#"name="x""#) && !map.contains("class="));
}

#[test]
fn what_is_changed_in_tiled_wins_over_what_was_carried() {
    let edited = exported(SMALL, Format::Tmx)
        .replace(r#"name="a&amp;b" type="Rung" x="10""#, r#"name="new" type="Solid" x="20""#)
        .replace(r#"width="5" height="3""#, r#"width="9" height="3""#)
        .replace(r#"name="objects""#, r#"name="front""#)
        .replace("</objectgroup>", "<object type='spike' width='1' height='1'/></objectgroup>");
    let imported = import(&edited);
    let object = named(&imported.level, "new");

    assert_eq!(imported.level.settings.bounds, Rect::new(-100, 50, 144, 40));
    assert_eq!(
        (object.kind, object.rect, &*object.layer),
        (Kind::Solid, Rect::new(-80, 60, 8, 4), "front")
    );
    assert_eq!(rects(&imported.level, Kind::Cactus), [Rect::new(-100, 97, 1, 1)]);
    assert_has(&report(&imported), &["`cholla.bounce`"]);
}

#[test]
fn a_map_from_a_newer_cholla_says_so() {
    let newer =
        exported(SMALL, Format::Tmx).replace(r#"type="int" value="1""#, r#"type="int" value="9""#);
    let newer = newer.replace("cholla.bounce\" type=\"float\"", "cholla.bounce\"");
    assert_has(&Folder::with(&[("m.tmx", &newer)]).error("m.tmx"), &["version 9"]);
}

fn text() -> impl Strategy<Value = String> {
    let traps = [
        "",
        "objects",
        "type",
        "width",
        "solid",
        "true",
        "cholla.kind",
        "cholla.id",
        "Player",
        "[1]",
        "]]>",
        "&amp;",
    ];
    prop_oneof![
        prop::sample::select(traps.to_vec()).prop_map(String::from),
        "[a <>&\"'\\\\\\[{\\n\\r\\t\\x00\\x1b\u{85}\u{2028}\u{FFFE}梯🌵]{0,5}",
    ]
}

fn number(low: i64, high: i64) -> impl Strategy<Value = Fixed> + Clone {
    let (low, high) = (low * 1_000_000, high * 1_000_000);
    let whole = (1..90_i32).prop_map(Fixed::from);
    prop_oneof![
        whole,
        prop_oneof![low + 1..=high, Just(low + 1), Just(high)].prop_map(Fixed::from_millionths)
    ]
}

fn rect() -> impl Strategy<Value = Rect> {
    let (place, size) = (number(-10_000_000, 10_000_000), number(0, 10_000_000));
    (place.clone(), place, size.clone(), size).prop_map(|(x, y, w, h)| Rect { x, y, w, h })
}

fn props() -> impl Strategy<Value = Props> {
    let value = prop_oneof![
        any::<bool>().prop_map(Prop::Bool),
        prop_oneof![any::<i64>(), -9..9_i64].prop_map(Prop::Int),
        prop_oneof![prop::num::f64::NORMAL, Just(1.0)].prop_map(Prop::Float),
        text().prop_map(Prop::Text),
    ];
    btree_map(text(), value, 0..3)
}

fn signal() -> impl Strategy<Value = String> {
    "true|12|[a\"'\\\\\\[{\\x1b梯🌵]{1,4}"
}

prop_compose! {
    fn logic()(
        names in [signal(), signal()], next in text(), amount in number(0, 100),
        acts in 0..3_usize, flags in any::<[bool; 2]>(), gap in "[ \\n\\t]?",
    ) -> Logic {
        let (mut it, [a, b]) = (Logic::default(), names);
        (it.when, it.moves_when) = (format!("{a} >= 2 &{gap}!{b} | {b}{gap}"), format!("{gap}{b}"));
        (it.signal, it.acts, it.next) = (a, [Acts::Pickup, Acts::Toggle, Acts::Hold][acts], next);
        (it.walk, it.stomp, it.lasts, [it.turns_at_edges, it.breaks]) = (-amount, amount, amount, flags);
        (it.sight, it.crumbles, it.returns) = (Some(amount), Some(Fixed::ZERO), Some(amount));
        it
    }
}

/// Only the fields that the kind has. A spawner here makes markers.
fn of_kind(all: Logic, kind: Kind) -> Logic {
    let mut it = Logic::default();
    it.when = all.when;
    if !matches!(kind, Kind::Crate | Kind::Slope) {
        it.moves_when = all.moves_when;
    }
    match kind {
        Kind::Solid | Kind::Rung => {
            (it.crumbles, it.breaks, it.returns) = (all.crumbles, all.breaks, all.returns)
        }
        Kind::Marker | Kind::Spawner => {
            (it.signal, it.acts, it.lasts) = (all.signal, all.acts, all.lasts)
        }
        Kind::Enemy => {
            (it.walk, it.turns_at_edges) = (all.walk, all.turns_at_edges);
            (it.stomp, it.sight, it.signal) = (all.stomp, all.sight, all.signal);
        }
        Kind::Goal => it.next = all.next,
        _ => {}
    }
    it
}

prop_compose! {
    fn object()(
        kind in 0..12_usize, texts in [text(), text(), text(), text()], rects in [rect(), rect()],
        props in props(), amount in number(0, 100), moves in any::<bool>(),
        logic in prop::option::of(logic()), has_terrain in any::<bool>(),
    ) -> Object {
        use Kind::*;
        let kind = [Solid, Ladder, Rung, Cactus, Crate, Goal, Marker, Spawner, Enemy, Checkpoint, Slope, Zone][kind];
        let [id, layer, tag, group] = texts;
        let mut object = Object::new(kind, id, rects[0]);
        (object.layer, object.props) = (layer, props);
        if let Some(logic) = logic {
            (object.logic, object.group) = (Some(of_kind(logic, kind).into()), group);
        }
        match kind {
            Rung => object.bounce = amount,
            Cactus => object.lethal_overlap = amount,
            Enemy => (object.lethal_overlap, object.points) = (amount, 50),
            Crate => (object.drive, object.priority, object.vital) = (Some(amount), -3, moves),
            Marker => (object.tag, object.points) = (tag, 10),
            Spawner => {
                let mut spawn = Spawn::default();
                (spawn.kind, spawn.size, object.tag) = (Marker, rects[1].size(), tag);
                object.spawn = Some(Box::new(spawn));
            }
            _ => {}
        }
        if has_terrain && matches!(kind, Solid | Rung | Slope | Zone) {
            let mut it = Terrain::default();
            if kind == Zone {
                (it.run_scale, it.max_fall, it.swim) = (amount, Some(amount), moves);
                (it.wind, object.gravity_scale) = (Vec2::new(-amount, amount), -amount);
            } else {
                (it.grip, it.belt) = (amount, -amount);
            }
            if kind == Slope && moves {
                it.rises = Rises::Left;
            }
            object.terrain = Some(it.into());
        }
        if moves && !matches!(kind, Crate | Slope) {
            let mut path = Path::default();
            (path.points, path.wait, path.looped) = (vec![rects[1].corner()], amount, true);
            object.path = Some(Box::new(path));
        } else if kind != Slope {
            object.velocity = Vec2::new(amount, 0);
        }
        object
    }
}

prop_compose! {
    fn level()(
        bounds in rect(), grid in number(0, 5000), texts in [text(), text()], seed in any::<u64>(),
        props in props(), gravity in number(-1_000_000, 1_000_000), objects in vec(object(), 0..6),
        agility in prop::option::of((vec(number(0, 100), 9), any::<[bool; 3]>(), 0..9_u32)),
    ) -> Level {
        let ron = format!("(version: 1, bounds: {bounds}, editor: (grid: {grid}), objects: [])");
        let mut level = Level::from_ron(ron).unwrap();
        let [name, replay] = texts;
        let settings = &mut level.settings;
        (settings.name, settings.seed, settings.props, settings.physics.gravity) = (name, seed, props, gravity);
        (settings.game.tilts, settings.beatable) = (seed % 4 > 0, seed % 3 == 0);
        if let Some((amounts, flags, dashes)) = agility {
            let (physics, it) = (&mut settings.physics, &mut settings.movement);
            (it.step_height, it.edge_correction, physics.max_slope) = (amounts[0], amounts[1], amounts[2]);
            (it.wall_slide, it.wall_jump) = (Some(amounts[3]), Some(Vec2::new(amounts[4], amounts[5])));
            (it.wall_jump_lock, it.dash_speed, it.dash_time) = (amounts[6], amounts[7], amounts[8]);
            ([it.dash_aims, it.keeps_momentum, physics.bodies_carry], it.dashes) = (flags, dashes);
        }
        level.replays.push(Replay::new(replay, ["3R off(\"a b\") 2J", "9LUX respawn() 1-"][usize::from(seed % 5 == 0)].parse().unwrap()));
        level.replays[0].seed = Some(seed);
        level.objects.push(Object::new(Kind::Player, "hero", bounds));
        for object in objects {
            if !object.id.is_empty() && level.objects.iter().all(|other| other.id != object.id) {
                level.objects.push(object);
            }
        }
        level
    }
}

proptest! {
    #![proptest_config(seeded(192))]

    #[test]
    fn export_then_import_is_the_identity(level in level()) {
        for format in STORED {
            let imported = import(&exported(&level.to_ron(), format));
            prop_assert_eq!(&imported.level, &level, "{:?}", format);
            prop_assert_eq!(report(&imported), "");
        }
    }
}

#[test]
fn a_path_goes_along_with_an_object_that_is_moved_in_tiled() {
    let lift = |map: &str| {
        let folder = Folder::with(&[("a.tmx", map)]);
        let lift = formats::load(&folder.path("a.tmx")).unwrap().level.objects.remove(0);
        [lift.rect.corner(), lift.path.unwrap().points[0]]
    };
    let moved = exported(SMALL, Format::Tmx).replace(r#"x="10" y="34""#, r#"x="30" y="29""#);
    assert_eq!(lift(&moved), [Vec2::new(-70, 65), Vec2::new(-70, 85)]);

    let without_start: String = moved.lines().filter(|it| !it.contains("path_start")).collect();
    assert_eq!(lift(&without_start), [Vec2::new(-70, 65), Vec2::new(-90, 80)]);
}
