mod art;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

use super::*;
use crate::level::field::{Field, Value};
use crate::testing::{level_text, seeded, small_rect};
use crate::{Fixed, Kind, Level, Object, Prop, Rect, Replay, Vec2};

const TIDY: &str = r#"// The title.
Level(
    version: 1,
    bounds: (0, 0, 640, 360),
    physics: (gravity: 1800, tilt: (0, 0)),
    objects: [
        // The ground.
        Solid(id: "floor", rect: (0, 0, 640, 32)), // beside
        Cactus(rect: (100, 32, 16, 32), lethal_overlap: 10),

        Player(id: "hero", rect: (32, 32, 24, 32)),
    ],
)
"#;

/// The same level as a person might leave it.
const MESSY: &str = "#![enable(implicit_some)]\r\n( /* a */ version:1,objects:[Solid /* b */ (rect:(0,0, // c\r\n640.0,32),id:\"floor\")\r\n\t,Cactus(rect:(100,32,16,32),lethal_overlap/* d */:1e1), Player(id:r#\"hero\"#,rect:(32,32,24,32)) // e\r\n],\r\nbounds:(0,0,640,360),replays:[],physics:(\r\n\tgravity: 1800 // f\r\n)) // g";

fn saved(text: &str, edit: impl FnOnce(&mut Level, &mut Vec<Option<Object>>)) -> (String, Level) {
    let old = Level::from_ron(text).unwrap();
    let (mut new, mut slots) = (old.clone(), old.objects.iter().cloned().map(Some).collect());
    edit(&mut new, &mut slots);
    let revision = LevelParts {
        objects: slots.iter().map(Option::as_ref).collect(),
        ..LevelParts::from(&new)
    };
    let text = patch(text, &LevelParts::from(&old), &revision);
    new.objects = slots.into_iter().flatten().collect();
    (text, new)
}

fn comments_in(text: &str) -> Vec<&str> {
    let mut comments: Vec<_> = syntax::comments(text, 0..text.len()).map(|at| &text[at]).collect();
    comments.sort_unstable();
    comments
}

fn error_in(text: &str) -> String {
    Level::from_ron(text).unwrap_err().to_string()
}

#[test]
fn saving_an_unchanged_level_changes_no_byte() {
    for text in [TIDY, MESSY] {
        assert_eq!(saved(text, |_, _| {}).0, text);
    }
}

#[test]
fn saving_an_unchanged_level_lowers_a_version_that_it_does_not_need() {
    assert_eq!(saved(&TIDY.replace("version: 1", "version: 2"), |_, _| {}).0, TIDY);
}

#[test]
fn a_change_rewrites_only_its_own_value() {
    let (text, _) = saved(TIDY, |level, objects| {
        level.settings.physics.gravity = 900.into();
        objects[0].as_mut().unwrap().rect.w = 320.5.into();
    });
    assert_eq!(text, TIDY.replace("1800", "900").replace("640, 32)", "320.5, 32)"));
}

#[test]
fn new_things_get_lines_of_their_own_and_no_defaults() {
    let (text, _) = saved(TIDY, |level, objects| {
        level.settings.movement.air_jumps = 1;
        level.replays.push(Replay::new("hop", "5J".parse().unwrap()));
        objects.push(Some(Object::new(Kind::Rung, "step", Rect::new(1, 2, 3, 4))));
    });
    let expected = TIDY.replace("    objects", "    movement: (air_jumps: 1),\n    objects").replace(
        "    ],\n",
        "        Rung(id: \"step\", rect: (1, 2, 3, 4)),\n    ],\n    replays: [\n        (name: \"hop\", inputs: \"5J\"),\n    ],\n",
    );
    assert_eq!(text, expected);
}

#[test]
fn deleting_an_object_takes_its_line_and_leaves_its_comments() {
    let (text, _) = saved(TIDY, |_, objects| (objects[0], objects[2]) = (None, None));
    let expected = TIDY
        .replace("Solid(id: \"floor\", rect: (0, 0, 640, 32)), ", "")
        .replace("        Player(id: \"hero\", rect: (32, 32, 24, 32)),\n", "");
    assert_eq!(text, expected);
}

#[test]
fn an_unnamed_object_keeps_its_id_when_it_moves() {
    let (text, level) = saved(TIDY, |_, objects| objects[1].as_mut().unwrap().rect.x = 200.into());
    assert!(text.contains(r#"Cactus(id: "cactus_100_32_16_32", rect: (200, 32"#), "{text}");
    assert_eq!(Level::from_ron(text).unwrap(), level);
}

#[test]
fn a_change_of_kind_drops_a_written_default_that_the_new_kind_lacks() {
    let text = level_text(r#"Rung(id: "a", rect: (0, 0, 8, 8), bounce: 0, looped: false)"#);
    let (text, _) = saved(&text, |_, objects| objects[0].as_mut().unwrap().kind = Kind::Solid);
    assert_eq!(text, level_text(r#"Solid(id: "a", rect: (0, 0, 8, 8), looped: false)"#));
}

#[test]
fn a_prop_that_is_named_like_a_list_of_the_level_stays_text() {
    let text = level_text("Goal(rect: (0, 0, 8, 8), props: {\n    \"a\": 1,\n})");
    let (text, level) = saved(&text, |_, objects| {
        objects[0].as_mut().unwrap().props.insert("replays".into(), Prop::Text("[a, b]".into()));
    });
    assert_eq!(Level::from_ron(text), Ok(level));
}

#[test]
fn unnamed_twins_get_the_same_ids_in_any_order() {
    let (a, b) = ("Rung(rect: (0, 0, 8, 8))", "Rung(rect: (0, 0, 8, 8), bounce: 5)");
    let mut swapped = Level::from_ron(level_text(&format!("{b}, {a}"))).unwrap().objects;
    swapped.reverse();
    assert_eq!(Level::from_ron(level_text(&format!("{a}, {b}"))).unwrap().objects, swapped);
}

#[test]
fn the_standard_layout_keeps_comments_meaning_and_itself() {
    assert_eq!(standard_layout(TIDY, "Level"), TIDY);
    let tidied = standard_layout(MESSY, "Level");
    assert_eq!(comments_in(&tidied), comments_in(MESSY));
    assert_eq!(Level::from_ron(&tidied), Level::from_ron(MESSY));
    assert_eq!(standard_layout(&tidied, "Level"), tidied);
    assert!(tidied.contains("    bounds: (0, 0, 640, 360),\r\n"), "{tidied}");
}

#[test]
fn every_encoding_reads_alike_and_writes_back_as_it_was() {
    let text = TIDY.replace("hero", "英雄");
    for encoding in
        [Encoding::Utf8, Encoding::Utf8WithMark, Encoding::Utf16Little, Encoding::Utf16Big]
    {
        for line_end in ["\n", "\r\n", "\r"] {
            let bytes = encoding.encode(&text.replace('\n', line_end));
            let source = Source::decode(bytes.clone(), None).unwrap();
            assert_eq!(source.read(), Level::from_ron(&text));
            assert_eq!(source.encoding.encode(&source.text), bytes);
        }
    }
}

#[test]
fn mistakes_get_their_place_their_cause_and_the_valid_names() {
    for (from, to, expected) in [
        (
            "Cactus(",
            "Catcus(",
            "line 9, column 9: unknown kind `Catcus`; the kinds are `Player`, `Solid`",
        ),
        (
            "lethal_overlap",
            "bounce",
            "line 9, column 41: unknown field `bounce`; Cactus has `id`, `rect`, `lethal_overlap`",
        ),
        (
            "gravity",
            "gravty",
            "line 5, column 15: unknown field `gravty`; the fields here are `gravity`",
        ),
        (
            "100, 32, 16",
            "100, 32, 0",
            "line 9, column 22: `cactus_100_32_0_32`: the width of `rect` must be above 0",
        ),
        ("100, 32, 16", "1e12, 32, 16", "must lie within ±10,000,000"),
        ("100, 32, 16", "NaN, 32, 16", "expected a finite number"),
        ("100, 32, 16", "100, 32", "expected four numbers, (x, y, w, h), but found only 3"),
        ("\"hero\"", "\"floor\"", "line 11, column 20: `floor`: an earlier object has this id"),
        (
            "Cactus(rect: (100, 32, 16, 32), lethal_overlap: 10)",
            "Player(rect: (1, 1, 1, 1))",
            "one Player at most",
        ),
        ("tilt: (0, 0)", "tick_rate: 5", "`tick_rate` must be from 10 to 1,000, not 5"),
        ("lethal_overlap: 10", "velocity: (1, 0), path: [(0, 0)]", "not both"),
        (
            "    ],\n",
            "    ],\n    replays: [(inputs: \"3Q\")],\n",
            "line 13, column 24: replay ``: bad input `3Q`",
        ),
        ("    bounds: (0, 0, 640, 360),\n", "", "the field `bounds` is missing"),
        ("    ],\n)", "", "cut short"),
    ] {
        let message = error_in(&TIDY.replace(from, to));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_newer_version_is_reported_before_anything_else() {
    let message = error_in("Level(slopes: [Slope(1)], objects: 3, version: 7)");
    assert!(message.contains("this file is version 7"), "{message}");
}

fn number(range: std::ops::Range<i64>) -> impl Strategy<Value = Fixed> {
    prop_oneof![
        range.clone().prop_map(Fixed::whole),
        (range.start * 1_000_000..range.end * 1_000_000).prop_map(Fixed::from_millionths)
    ]
}

/// Any kind, with any of its fields set, and text that looks like syntax.
fn object() -> impl Strategy<Value = Object> {
    let text = || r#"[a-c"\\/*,:()\[\]{}\n\r 梯]{0,5}"#;
    let prop = prop_oneof![
        any::<bool>().prop_map(Prop::Bool),
        any::<i64>().prop_map(Prop::Int),
        (-1e20..1e20).prop_map(Prop::Float),
        (0..9).prop_map(|n| Prop::Float(f64::from(n) / 10.0)),
        text().prop_map(Prop::Text),
    ];
    let kinds = proptest::sample::select(&Kind::ALL[1..]);
    let fields = vec(proptest::sample::select(Field::ALL), 0..5);
    (kinds, small_rect(), fields, number(32..100), text(), btree_map(text(), prop, 0..3)).prop_map(
        |(kind, rect, fields, number, text, props)| {
            let (mut object, pair) =
                (Object::new(kind, text.as_str(), rect), Vec2::new(number, number));
            for field in fields {
                let valid = &field.about().valid;
                let number = number.clamp(*valid.start(), *valid.end());
                let value = match field.default_value() {
                    Value::Number(_) => Value::Number(number),
                    Value::MaybeNumber(_) => Value::MaybeNumber(Some(number)),
                    Value::Whole(_) => Value::Whole(number.round() as i32),
                    Value::Count(_) => Value::Count(number.round() as u32),
                    Value::Flag(default) => Value::Flag(!default),
                    Value::Text(_) if matches!(field, Field::When | Field::MovesWhen) => {
                        Value::Text(format!(
                            "!a | {} >= 2",
                            text.replace([' ', '\n', '\r', '(', ')'], "") + "z"
                        ))
                    }
                    Value::Text(_) if field == Field::Color => {
                        Value::Text(format!("#{:06x}", text.len()))
                    }
                    Value::Text(_) => Value::Text(text.clone()),
                    Value::Pair(_) => Value::Pair(pair),
                    Value::MaybePair(_) => Value::MaybePair(Some(pair)),
                    Value::Points(_) => Value::Points(vec![pair; 1 + text.len()]),
                    Value::Kind(_) => Value::Kind([Kind::Rung, Kind::Enemy][text.len() % 2]),
                    Value::MaybeRect(_) => Value::MaybeRect(Some(rect)),
                    Value::Variant(it) => Value::Variant(it.choices().pop().unwrap().0),
                    Value::Props(_) => Value::Props(props.clone()),
                };
                field.set(&mut object, value);
            }
            Field::clear_foreign(&mut object);
            if !object.path_or_default().points.is_empty() {
                object.velocity = Vec2::ZERO;
            }
            object
        },
    )
}

proptest! {
    #![proptest_config(seeded(192))]

    #[test]
    fn any_edits_save_and_load_again_with_every_comment(
        start in proptest::sample::select(&[TIDY, MESSY][..]),
        rounds in vec((vec((0..6_usize, proptest::option::of(object())), 0..5), 0..3_i32, 0..3_usize), 1..4),
    ) {
        let mut text = start.to_owned();
        for (round, (edits, gravity, replays)) in rounds.into_iter().enumerate() {
            let (patched, level) = saved(&text, |level, objects| {
                level.settings.physics.gravity = (gravity * 900).into();
                level.settings.movement.run_brake = (gravity == 1).then_some(Fixed::ONE);
                level.replays = (0..replays).map(|n| Replay::new(format!("r{}", n + round), "3R".parse().unwrap())).collect();
                for (edit, (slot, mut object)) in edits.into_iter().enumerate() {
                    object.iter_mut().for_each(|it| it.id = format!("{}{round}{edit}", it.id).into());
                    match objects.get_mut(slot) {
                        Some(slot) => *slot = object,
                        None => objects.push(object),
                    }
                }
            });
            prop_assert_eq!(Level::from_ron(&patched), Ok(level.clone()), "{}", patched);
            prop_assert_eq!(comments_in(&patched), comments_in(start));
            prop_assert!(patched.replace(' ', "").contains("version:2") == (level.version() == 2), "{}", patched);
            let tidied = standard_layout(&patched, "Level");
            prop_assert_eq!(Level::from_ron(&tidied), Ok(level.clone()));
            prop_assert_eq!(standard_layout(&tidied, "Level"), tidied);
            prop_assert_eq!(Level::from_ron(level.to_ron()), Ok(level));
            text = patched;
        }
    }

    #[test]
    fn damaged_text_never_panics(at in 0..MESSY.len(), cut in 0..12_usize, junk in r#"[ -~梯\n]{0,3}"#) {
        let text = format!("{}{junk}{}", &MESSY[..at], &MESSY[(at + cut).min(MESSY.len())..]);
        match Level::from_ron(&text) {
            Ok(level) => prop_assert_eq!(Level::from_ron(standard_layout(&text, "Level")), Ok(level)),
            Err(error) => prop_assert!(error.line_and_column().is_some()),
        }
    }
}
