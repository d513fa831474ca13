use bevy::asset::AssetPath;
use bevy::prelude::*;
use bevy_cholla::prelude::*;
use bevy_cholla::{LoadError, RunError};

use crate::game::{Game, level};

const LINKS: &str = r#"tuning: "../common/tuning.ron", art: "art.ron","#;
const TUNING: &str = "(movement: (run_speed: 100))";
const ART: &str = r#"(sheets: [(name: "a", image: "a.png", size: (16, 16), tile: (16, 16))])"#;
const COIN: &str = r#"Marker(id: "coin", rect: (300, 10, 8, 8)),"#;

/// Some way into a level that has a tuning and an art file.
fn under_way() -> Game {
    let text = level(LINKS, "");
    let files =
        [("levels/one.ron", &*text), ("common/tuning.ron", TUNING), ("levels/art.ron", ART)];
    let mut game = Game::with_files(&files);
    game.play(Buttons::RIGHT, 20);
    game
}

fn reloads(game: &mut Game) -> Vec<Reload> {
    game.heard::<LevelReloaded>().iter().map(|it| it.reload).collect()
}

fn only_failure(game: &mut Game) -> LoadError {
    let [failure] = game.heard::<LevelFailed>().try_into().unwrap();
    failure.error
}

fn run_speed(game: &Game) -> f32 {
    game.run().level().settings().movement.run_speed.to_f32()
}

#[test]
fn a_level_loads_with_its_tuning_and_its_art() {
    let game = under_way();
    let level = game.run().level();
    assert_eq!((run_speed(&game), level.images()), (100.0, vec!["a.png"]));
    assert_eq!(level.linked_path("a.png"), "levels/a.png".into());
    let awkward = level.linked_path("..\\art\\#1 🌵.png");
    assert_eq!(awkward, AssetPath::from_path_buf("art/#1 🌵.png".into()));
}

#[test]
fn other_ron_files_are_left_to_the_game() {
    let game = Game::empty();
    let server = game.app.world().resource::<AssetServer>();
    let has_loader = |file| bevy::tasks::block_on(server.get_path_asset_loader(file)).is_ok();
    assert!(!has_loader("items.ron"));
    assert!(has_loader("cave.cholla.ron"));
}

#[test]
fn a_file_in_utf_16_with_crlf_loads_with_its_text_unharmed() {
    let text = level(r#"name: "\u{feff}🌵\0é","#, "").replace('\n', "\r\n");
    let bytes =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let mut game = Game::empty();
    game.save("level.ron", bytes);
    game.open("level.ron");
    assert_eq!(game.run().level().settings().name, "\u{feff}🌵\0é");
}

#[test]
fn new_tuning_carries_the_run_on_and_ends_its_recording() {
    let mut game = under_way();
    let (hero, place) = (game.entity("hero"), game.exact("hero"));
    game.save("common/tuning.ron", "(movement: (run_speed: 30))");
    assert_eq!(reloads(&mut game), [Reload::CarriedOn]);
    assert_eq!((game.run().tick(), game.exact("hero"), game.entity("hero")), (20, place, hero));
    game.play(Buttons::RIGHT, 20);
    assert_eq!(game.run().player().unwrap().velocity.x.to_f32(), 30.0);
    assert_eq!(game.run().recording("try"), Err(RunError::NotRecorded));
}

#[test]
fn new_art_changes_nothing_in_the_run() {
    let mut game = under_way();
    let hash = game.run().hash();
    game.save("levels/art.ron", ART.replace("a.png", "b.png"));
    assert_eq!(reloads(&mut game), [Reload::CarriedOn]);
    assert_eq!((game.run().level().images(), game.run().hash()), (vec!["b.png"], hash));
    assert!(game.run().recording("try").unwrap().contains("20R"));
}

#[test]
fn new_objects_restart_the_run_with_the_player_where_it_was() {
    let mut game = under_way();
    let (floor, place) = (game.entity("floor"), game.exact("hero"));
    game.save("levels/one.ron", level(LINKS, COIN));
    assert_eq!((reloads(&mut game), game.run().tick()), (vec![Reload::Restarted], 1));
    assert_eq!(game.shown("hero"), place + Vec2::new(2.0, 0.0));
    assert_eq!((game.entity("floor"), game.shown("coin")), (floor, Vec2::new(304.0, 14.0)));

    let coin = game.entity("coin");
    game.save("levels/one.ron", level(LINKS, ""));
    assert!(game.app.world().get_entity(coin).is_err());
    assert_eq!(game.get::<Children>().len(), 2);
}

#[test]
fn a_changed_tag_makes_a_new_entity() {
    let mut game = Game::new("", COIN);
    let before = game.entity("coin");
    game.save("level.ron", level("", &COIN.replace("rect", r#"tag: "gem", rect"#)));
    assert_ne!(game.entity("coin"), before);
    assert_eq!(game.of::<ObjectTag>("coin").unwrap().0, "gem");
}

#[test]
fn a_replay_begins_again_after_a_reload() {
    let text = |inputs| level(&format!(r#"replays: [(name: "go", inputs: "{inputs}")],"#), "");
    let mut game = Game::with_files(&[("level.ron", &text("30R"))]);
    game.insert(game.run().level().start_replay("go").unwrap());
    game.play(Buttons::NONE, 10);
    game.save("level.ron", text("5L"));
    game.play(Buttons::NONE, 10);
    assert_eq!((game.run().tick(), game.run().has_played()), (5, true));
}

#[test]
fn a_broken_save_keeps_the_run_and_says_where_and_why() {
    let mut game = under_way();
    game.save("levels/one.ron", level(LINKS, "Solid(rect: (0, 0, 5, 5), bonce: 3),"));
    let error = only_failure(&mut game);
    assert!(error.to_string().starts_with("levels/one.ron:4:31: "), "{error}");
    assert_eq!((error.line_and_column, error.cause.contains("bonce")), (Some((4, 31)), true));

    game.save("levels/one.ron", level(LINKS, ""));
    game.save("common/tuning.ron", "(movement:\n (run_speed: fast))");
    let error = only_failure(&mut game);
    assert_eq!((error.file, error.line_and_column.unwrap().0), ("common/tuning.ron".into(), 2));
    game.play(Buttons::RIGHT, 5);
    assert_eq!((game.run().tick(), run_speed(&game)), (25, 100.0));
}

#[test]
fn a_broken_art_file_keeps_the_art_and_says_where() {
    let mut game = under_way();
    game.save("levels/art.ron", "(\n  sheets: 3)");
    let error = only_failure(&mut game);
    assert!(error.cause.contains("art.ron:2:"), "{error}");
    assert_eq!((reloads(&mut game), game.run().level().images()), (vec![], vec!["a.png"]));
    game.save("levels/art.ron", ART.replace("a.png", "b.png"));
    assert_eq!(game.run().level().images(), ["b.png"]);
}

#[test]
fn a_level_that_never_loaded_starts_once_its_linked_files_are_mended() {
    let mut game = Game::with_files(&[("levels/one.ron", &level(LINKS, ""))]);
    assert!(only_failure(&mut game).to_string().contains("tuning.ron"));
    game.save("common/tuning.ron", "(movement: 3)");
    assert_eq!(only_failure(&mut game).file, "common/tuning.ron".into());
    assert!(game.app.world().get::<Run>(game.root).is_none());

    game.save("common/tuning.ron", TUNING);
    assert!(only_failure(&mut game).cause.contains("art.ron"));
    assert_eq!((run_speed(&game), game.run().level().images().len()), (100.0, 0));
    game.save("levels/art.ron", ART);
    assert_eq!(game.run().level().images(), ["a.png"]);
}

#[test]
fn a_missing_level_is_reported_and_starts_once_it_is_there() {
    let mut game = Game::empty();
    game.open("late.ron");
    assert_eq!(only_failure(&mut game).file, "late.ron".into());
    game.save("late.ron", level("", ""));
    assert_eq!(game.run().tick(), 0);
}

#[test]
fn another_handle_starts_that_level() {
    let mut game = under_way();
    let hero = game.entity("hero");
    game.save("two.ron", level("", COIN));
    game.open("two.ron");
    assert_eq!((game.run().tick(), game.get::<Children>().len()), (0, 3));
    assert!(game.app.world().get_entity(hero).is_err());
    assert_eq!(reloads(&mut game), []);
}

#[test]
fn a_reload_leaves_a_run_of_another_level_alone() {
    let mut game = under_way();
    let two = Level::new(cholla::Level::from_ron(level("", COIN)).unwrap()).unwrap();
    game.insert(two.start());
    game.save("common/tuning.ron", "(movement: (run_speed: 30))");
    assert_eq!((reloads(&mut game), game.run().get("coin").is_some()), (vec![], true));
}

#[test]
fn a_restart_keeps_the_tilt() {
    let mut game = under_way();
    game.act(Action::Tilt(cholla::Vec2::new(3, 0)));
    game.play(Buttons::NONE, 1);
    game.save("levels/one.ron", level(LINKS, COIN));
    assert_eq!(reloads(&mut game), [Reload::Restarted]);
    assert!(game.run().recording("try").unwrap().contains("tilt(3,"));
}

#[test]
fn a_linked_file_that_cannot_be_read_is_named_with_the_reason() {
    let mut game = Game::with_files(&[("levels/one.ron", &level(LINKS, ""))]);
    let cause = only_failure(&mut game).cause;
    assert!(cause.contains("`common/tuning.ron` cannot be read: Path not found"), "{cause}");
    game.save("common/tuning.ron", TUNING);
    let cause = only_failure(&mut game).cause;
    assert!(cause.contains("`levels/art.ron` cannot be read: Path not found"), "{cause}");
}
