use bevy_cholla::RunError;
use bevy_cholla::prelude::*;
use cholla::{Rect, SaveError, Vec2};

use crate::game::{Game, checkout, shipped};

#[test]
fn a_run_answers_what_the_library_does() {
    let key = r#"Marker(id: "key", rect: (40, 10, 8, 8), signal: "red"),
        Solid(id: "door", rect: (300, 10, 8, 80), when: "!red")"#;
    let mut game = Game::new("", key);
    assert_eq!(game.run().sweep(Rect::new(280, 10, 8, 8), Vec2::new(50, 0)).rect.x.to_f32(), 292.0);
    game.play(Buttons::RIGHT, 20);
    let run = game.run();
    assert_eq!((run.signal("red"), game.is_off("door")), (1, true));
    assert!(run.contacts().iter().any(|contact| contact.b == "floor" || contact.a == "floor"));
    assert_eq!(run.overlapping(Rect::new(0, 0, 5, 5))[0].id, "floor");
}

#[test]
fn a_recording_opens_and_gives_the_same_hash() {
    let mut run = shipped("levels/canyon-1.ron").start_with_seed(u64::MAX);
    for tick in 0..300 {
        run.step(Buttons::RIGHT | Buttons::JUMP.when(tick % 3 == 0));
    }
    let snapshot = run.snapshot();
    (0..50).for_each(|_| run.step(Buttons::LEFT));
    run.restore(&snapshot).unwrap();
    run.act(Action::Respawn).unwrap();
    run.act(Action::Off("coin-1".into())).unwrap();
    run.step(Buttons::NONE);

    let level = Level::new(cholla::Level::from_ron(run.recording("🌵").unwrap()).unwrap()).unwrap();
    let mut again = level.start_replay("🌵").unwrap();
    while again.step_replay() {}
    assert_eq!((again.tick(), again.hash()), (301, run.hash()));
    assert_eq!(level.replays()[0].seed, Some(u64::MAX));
}

#[test]
fn a_game_that_rust_saved_goes_on() {
    let level = shipped("tests/frozen/v1/saved-level.ron");
    let saved = std::fs::read(checkout("tests/frozen/v1/saved-game.ron")).unwrap();
    let game = Game::playing(level.resume(saved).unwrap());
    let mut played = cholla::World::start(&level);
    (0..game.run().tick()).for_each(|_| played.step_script(&level.replays()[0].inputs));
    assert_eq!(game.run().hash(), played.hash());
    assert_eq!(game.run().recording("try"), Err(RunError::NotRecorded));
}

#[test]
fn a_replay_that_switches_no_object_does_not_start() {
    let game = Game::new(r#"replays: [(name: "go", inputs: "5R off(door) 5R")],"#, "");
    assert!(matches!(game.run().level().start_replay("go"), Err(RunError::UnknownObject(_))));
}

#[test]
fn mistakes_are_errors_that_change_nothing() {
    let (level, other) = (shipped("levels/first-steps.ron"), shipped("levels/cactus-run.ron"));
    let mut run = level.start();
    let error = level.start_replay("best").unwrap_err().to_string();
    assert!(error.starts_with("there is no replay `best`; the level has `intended`"), "{error}");
    assert_eq!(run.restore(&other.start().snapshot()), Err(RunError::OtherLevel));
    assert_eq!(run.recording(""), Err(RunError::Unnamed));
    assert_eq!(other.resume(run.save()).unwrap_err(), SaveError::OtherLevel);
    assert!(run.act(Action::Off("nobody".into())).is_err());
    assert!(matches!(run.act(Action::Kick(Vec2::new(0, -2e6))), Err(RunError::OutOfRange(_))));
    assert!(!run.step_replay());
    assert_eq!(run.recording("try"), level.start().recording("try"));
}
