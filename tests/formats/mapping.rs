//! Which kind each thing gets, and overruling it.

use std::sync::Mutex;

use cholla::Kind::{self, *};
use cholla::formats::{
    self, Choice, ImportOptions, ImportProgress, MappingReason, RuleKey, RuleSubject, Rules,
};
use cholla::host::finish_unless;

use crate::common::*;

fn object(attributes: &str, property: Option<(&str, &str)>) -> String {
    let property =
        property.map(|(name, value)| format!("<property name='{name}' value='{value}'/>"));
    let properties = format!("<properties>{}</properties>", property.unwrap_or_default());
    format!("<object {attributes} width='8' height='8'>{properties}</object>")
}

fn kinds(content: &str) -> Vec<Kind> {
    import(&tmx(content)).level.objects.iter().map(|object| object.kind).collect()
}

#[test]
fn a_property_goes_before_the_class_the_name_and_the_layer() {
    for (layer, attributes, property, expected) in [
        ("ladders", "type='exit' name='lava'", Some(("solid", "true")), Solid),
        ("ladders", "type='exit' name='lava'", None, Goal),
        ("ladders", "type='entity' name='lava'", None, Cactus),
        ("ladders", "type='thing' name='lava'", None, Marker),
        ("ladders", "name='left'", None, Ladder),
        ("ladders", "type='coin'", None, Marker),
        ("Platforms", "", None, Solid),
        ("Ground", "name='platform 3'", None, Solid),
        ("things", "class='platform'", None, Solid),
        ("things", "type='Crate'", None, Marker),
        ("things", "name='spawn'", None, Player),
        ("things", "", Some(("bodyType", "static")), Solid),
        ("things", "name='rock'", Some(("bodyType", "dynamic")), Marker),
        ("things", "type='water'", Some(("bodyType", "static")), Marker),
        ("Collision", "", Some(("solid", "false")), Marker),
        ("Collision", "name='deep water'", None, Marker),
        ("Water collision", "", None, Marker),
    ] {
        let content = object_layer(layer, &object(attributes, property));
        assert_eq!(kinds(&content), [expected], "{content}");
    }
}

#[test]
fn a_collision_layer_or_a_body_type_stops_other_layers_implying_solids() {
    let layer = |name| object_layer(name, &object("", None));
    let art = layer("Ground") + &layer("Spikes");
    let body = object_layer("a", &object("", Some(("bodyType", "dynamic"))));
    assert_eq!(kinds(&art), [Solid, Cactus]);
    assert_eq!(kinds(&format!("{art}{}", layer("Collisions"))), [Marker, Cactus, Solid]);
    assert_eq!(kinds(&format!("{art}{body}")), [Marker, Cactus, Marker]);
    let group = format!("<group name='collision' visible='0'>{}</group>", layer("Walls"));
    assert_eq!(kinds(&format!("{art}{group}")), [Marker, Cactus, Solid]);
}

#[test]
fn only_the_first_player_is_one() {
    let imported = import(&tmx(&object_layer("a", &object("type='Hero'", None).repeat(2))));
    let found: Vec<_> = imported.level.objects.iter().map(|it| (it.kind, &*it.tag)).collect();
    assert_eq!(found, [(Player, ""), (Marker, "Hero")]);
    assert_has(&report(&imported), &["a player after the first became a marker"]);
}

fn mixed_map() -> Folder {
    let things = [
        object("type='Box'", None),
        object("name='Wall_1'", None),
        object("name='wall 2'", None),
        object("", Some(("bodyType", "static"))),
        object("", None),
    ];
    let content =
        object_layer("Things", &things.concat()) + &tile_layer("Coins", "1,0,1,0,0,0,0,0,0,0,0,0");
    Folder::with(&[("m.tmx", &tmx(&content))])
}

#[test]
fn the_mapping_has_a_row_for_all_that_decided() {
    let rows = mixed_map().import("m.tmx").mapping;
    let rows: Vec<_> =
        rows.iter().map(|it| format!("{} {} {}", it.key, it.choice, it.count)).collect();
    let expected = [
        "layer `Things` Marker 1",
        "layer `Coins` Leave out 2",
        "class `Box` Marker 1",
        "property `bodyType` Solid 1",
        "name `wall` Solid 2",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn every_row_can_be_overruled_with_any_choice() {
    let folder = mixed_map();
    for row in folder.import("m.tmx").mapping {
        for choice in Choice::all() {
            let mut options = ImportOptions::default();
            options.rules.set(row.key.clone(), Some(choice));
            let ruled = folder.try_import("m.tmx", &options).unwrap();
            let after = ruled.mapping.iter().find(|after| after.key == row.key).unwrap();

            assert_eq!((after.choice, after.reason), (choice, MappingReason::Rule));
            assert!(after.count >= row.count);
            match choice.kind() {
                Some(kind) => assert!(!rects(&ruled.level, kind).is_empty()),
                None => assert_eq!(
                    ruled.level.objects.len(),
                    5 - after.count.min(5) * usize::from(row.key.name != "Coins")
                ),
            }
        }
    }
}

#[test]
fn the_frozen_rules_file_reads_and_is_written_the_same() {
    let text = include_str!("../frozen/v1/rules.ron");
    let folder = mixed_map();
    folder.write("rules.ron", text);
    let rules = Rules::load(&folder.path("rules.ron")).unwrap();

    assert_eq!(rules.to_ron(), text.split_once('\n').unwrap().1);
    let level =
        folder.try_import("m.tmx", &ImportOptions { rules, ..Default::default() }).unwrap().level;
    let kinds: Vec<_> = level.objects.iter().map(|object| object.kind).collect();
    assert_eq!(kinds, [Crate, Solid, Solid, Rung, Marker, Marker, Marker]);
}

#[test]
fn a_rule_keeps_any_name() {
    let mut rules = Rules::default();
    rules.set(
        RuleKey { subject: RuleSubject::Class, name: "\"},\n\\ 梯子".into() },
        Some(Choice::LeaveOut),
    );
    let folder = Folder::with(&[("rules.ron", &rules.to_ron())]);
    assert_eq!(Rules::load(&folder.path("rules.ron")).unwrap(), rules);
}

#[test]
fn a_bad_rules_file_says_where_and_why() {
    for (text, parts) in [
        (
            "Rules(version: 1,\nlayers: {\"a\": Soild})",
            &["rules.ron:2:", "`Soild`", "`LeaveOut`"][..],
        ),
        ("(version: 1,\nlayer: {})", &["rules.ron:2:", "`layer`", "`classes`"]),
        ("(version: 1, names: {\"a\": Solid, \"a\": Goal})", &["`a` has two rules"]),
        ("(tiles: {}, version: 2)", &["version 2"]),
    ] {
        let folder = Folder::with(&[("rules.ron", text)]);
        assert_has(&Rules::load(&folder.path("rules.ron")).unwrap_err().to_string(), parts);
    }
}

#[test]
fn a_long_report_is_grouped_and_can_still_name_everything() {
    let points: String =
        (0..500).map(|n| format!("<object name='p{n}'><point/></object>")).collect();
    let imported = import(&tmx(&object_layer("a", &points)));
    assert!(report(&imported).len() < 300 && report(&imported).contains("and 494 more"));
    assert_has(&format!("{:#}", imported.report.notes[1]), &["`p0`", "`p499`"]);
}

#[test]
fn progress_rises_and_any_report_can_cancel() {
    let folder =
        Folder::with(&[("m.tmx", &tmx(&object_layer("a", &object("", None).repeat(2000))))]);
    let source = formats::load(&folder.path("m.tmx")).unwrap().source;
    let run = |stop_at: f32| {
        let (seen, options) = (Mutex::new(Vec::new()), ImportOptions::default());
        let listener = |it: ImportProgress| seen.lock().unwrap().push(it.fraction);
        let is_enough = || seen.lock().unwrap().last().is_some_and(|last| *last >= stop_at);
        let result =
            finish_unless(formats::import_in_slices(&source, &options, &listener), is_enough);
        (result, seen.into_inner().unwrap())
    };
    let (result, seen) = run(2.0);
    assert!(result.unwrap().is_ok() && seen.is_sorted() && (100..500).contains(&seen.len()));
    for stop_at in [0.0, 0.25, 0.75] {
        let (result, seen) = run(stop_at);
        assert!(result.is_none());
        assert!(seen.last().unwrap() - stop_at < 0.02);
    }
}
