//! Files of each released version open whole, for good. When one of these fails, mend the reader, not the file.

use std::collections::BTreeSet;

use cholla::{Level, Prop, Sides, TiltMode, Vec2};

use crate::common::{Folder, level};

const LEVEL: &str = include_str!("../frozen/v1/level.ron");
const TUNING: &str = include_str!("../frozen/v1/tuning.ron");

const MOVEMENT_2: &str = include_str!("../frozen/v2/movement.ron");
const LEVEL_2: &str = include_str!("../frozen/v2/level.ron");

fn with_tuning(level: &str) -> Folder {
    Folder::with(level).and("tuning.ron", TUNING)
}

fn opened(level: &str) -> Level {
    Level::load(with_tuning(level).path("level.ron")).unwrap()
}

/// Each line without its indent, comments left out.
fn lines(text: &str) -> BTreeSet<&str> {
    text.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect()
}

#[test]
fn every_field_of_the_level_is_read_and_written_again() {
    let named = LEVEL.replace("Solid(rect", "Solid(id: \"solid_-100_-16_2000_16\", rect");
    assert_eq!(lines(&opened(LEVEL).to_ron()), lines(&named));
}

#[test]
fn the_values_keep_their_meaning() {
    let Level { settings, objects, replays, .. } = opened(LEVEL);
    assert_eq!((settings.seed, settings.physics.sides), (u64::MAX, Sides::Wrap));
    assert_eq!(settings.props["wind"], Prop::Float(0.123_456_789));
    assert_eq!(objects[2].path.as_ref().unwrap().points[1], Vec2::new(1100.5, 300));
    assert_eq!(objects[8].rect.x.millionths(), 200_000_001);
    assert_eq!((replays[0].inputs.ticks(), replays[1].expect), (120, None));
}

#[test]
fn the_replay_ends_as_it_always_did() {
    let folder = with_tuning(LEVEL);
    assert_eq!(folder.run(0, &["check", "level.ron"]).err, "");
    let last = folder.last_tick(&["--replay", "to the flag"]);
    assert_eq!(last["status"], "won");
    assert_eq!([&last["tick"], &last["score"]], [81, 45]);
}

#[test]
fn every_field_of_the_tuning_file_reaches_a_level() {
    let tuned = opened(&level(&[], &[r#"tuning: "tuning.ron""#])).settings;
    assert_eq!((tuned.physics.tilt_mode, tuned.movement.air_jumps), (TiltMode::Steer, 1));
    let mut plain = Level::new(tuned.bounds);
    (plain.settings.physics, plain.settings.movement) = (tuned.physics, tuned.movement);
    let written = plain.to_ron();
    assert_eq!(Vec::from_iter(lines(TUNING).difference(&lines(&written))), [&"("]);
}

#[test]
fn every_field_of_version_2_is_read_and_written_again() {
    for text in [LEVEL_2, MOVEMENT_2] {
        assert_eq!(lines(&opened(text).to_ron()), lines(text));
    }
}

#[test]
fn the_replay_of_version_2_ends_as_it_always_did() {
    let ticks = Folder::with(LEVEL_2).simulate(&["--replay", "twice"]);
    let events = ticks.iter().flat_map(|tick| tick["events"].as_array().unwrap());
    let kinds: BTreeSet<_> = events.map(|event| event["kind"].as_str().unwrap()).collect();
    let expected = ["break", "checkpoint", "crumble", "death", "respawn", "return", "stomp", "win"];
    assert!(kinds.is_superset(&expected.into()), "{kinds:?}");
    let last = ticks.last().unwrap();
    assert_eq!(last["signals"], serde_json::json!({"blue": 1, "coin": 1, "red": 1}));
    assert_eq!(last["hash"], "84e59728b9a73002");
}

#[test]
fn the_moves_of_version_2_end_as_they_always_did() {
    let last = Folder::with(MOVEMENT_2).last_tick(&["--replay", "all of it"]);
    assert_eq!([&last["status"], &last["hash"]], ["won", "babbeaf0f4b7a320"]);
}

#[test]
fn every_field_of_art_is_read_and_written_again() {
    let (dressed, art) =
        (include_str!("../frozen/v2/dressed.ron"), include_str!("../frozen/v2/art.ron"));
    let folder = Folder::with(dressed).and("art.ron", art);
    assert_eq!(Level::load(folder.path("level.ron")).unwrap().to_ron(), dressed);
    folder.run(0, &["convert", "level.ron", "whole.ron", "--strip"]);
    let whole = folder.read("whole.ron");
    assert_eq!(Vec::from_iter(lines(art).difference(&lines(&whole))), [&"Art("]);
}

#[test]
fn the_first_format_of_a_link_shows_the_tick_that_it_always_did() {
    let printed = Folder::with("")
        .run(0, &["simulate", include_str!("../frozen/v1/link.txt"), "--last", "--json"]);
    let last: serde_json::Value = serde_json::from_str(&printed.out).unwrap();
    assert_eq!((&last["tick"], &last["hash"]), (&45.into(), &"cf298ca9ed01d0d6".into()));
}

#[test]
fn the_first_format_of_tries_is_read_and_still_knows_its_level() {
    let text = include_str!("../frozen/v1/tries.ron");
    let checked = Folder::with(text).run(0, &["check", "level.ron"]).out;
    assert_eq!(checked, "level.ron: ok (1 try of `cave.ron`, 2 tries of `level.ron`)\n");
    let world = cholla::World::new(opened(LEVEL)).unwrap();
    let played = cholla::formats::PlayedLevel::of(&world, String::new());
    assert!(text.contains(&played.fingerprint), "{}", played.fingerprint);
}
