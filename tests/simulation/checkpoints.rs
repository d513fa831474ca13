//! Checkpoints, and the way back to them.

use cholla::{Action, Buttons, EventKind, Kind, Run, Status};
use proptest::prelude::*;

use crate::common::{FLOOR, HERO, INSTANT, Play, named, seeded, snapshot, start, xy};
use crate::random::case;

const CAMP: &str = r#"Checkpoint(id: "camp", rect: (100, 0, 30, 40))"#;
const THORN: &str = r#"Cactus(id: "thorn", rect: (400, 0, 8, 8))"#;

fn scene(objects: &[&str]) -> Run {
    start(&[INSTANT, "game: (score_per_second: 60)"], &[&[FLOOR, HERO, THORN], objects].concat())
}

#[test]
fn a_respawn_brings_back_the_moment_of_entering_and_the_ticks_go_on() {
    let things = [
        CAMP,
        r#"Marker(id: "before", rect: (60, 0, 8, 8), signal: "red", points: 1000)"#,
        r#"Marker(id: "after", rect: (160, 0, 8, 8), signal: "red", points: 500)"#,
        r#"Solid(id: "door", rect: (0, 200, 8, 8), when: "red >= 2")"#,
        r#"Solid(id: "gate", rect: (0, 300, 8, 8), velocity: (60, 0), moves_when: "red")"#,
        r#"Solid(id: "lift", rect: (0, 400, 8, 8), velocity: (60, 0))"#,
        r#"Enemy(id: "bat", rect: (0, 500, 8, 8), velocity: (60, 0))"#,
        r#"Enemy(id: "slime", rect: (-100, 0, 8, 8))"#,
        r#"Rung(id: "plank", rect: (200, -4, 40, 4), crumbles: 0)"#,
        r#"Crate(id: "box", rect: (-500, 0, 8, 8), drive: 60)"#,
    ];
    let mut run = scene(&things);
    assert_eq!(named(&run.play("21R"), EventKind::Checkpoint), ["hero:camp"]);
    let mut then = run.clone();
    then.play("1-");
    run.play("90R");
    assert_eq!((run.status(), run.signal("red")), (Status::Dead, 2));
    let events = run.play("respawn() 1-");
    assert_eq!(events.iter().map(|it| it.kind).collect::<Vec<_>>(), [EventKind::Respawn]);
    assert_eq!((run.tick(), run.status(), run.score()), (112, Status::Running, 1022));
    assert_eq!([run.at("hero"), run.at("lift")], [xy(105, 0), xy(112, 400)]);
    for id in ["before", "after", "door", "gate", "bat", "slime", "plank", "box"] {
        assert_eq!(run.get(id).map(|it| it.rect), then.get(id).map(|it| it.rect), "{id}");
    }
}

#[test]
fn with_no_checkpoint_it_is_the_start_again_at_rest() {
    let hero = r#"Player(id: "hero", rect: (0, 0, 20, 20), velocity: (0, 500))"#;
    let mut run =
        start(&[], &[FLOOR, hero, r#"Marker(id: "coin", rect: (0, 40, 8, 8), points: 5)"#]);
    run.play("9R");
    assert_eq!(run.score(), 5);
    assert_eq!(named(&run.play("respawn() 1-"), EventKind::Respawn), ["hero"]);
    assert_eq!((run.at("hero"), run.score(), run.get("coin").is_some()), (xy(0, 0), 0, true));
}

#[test]
fn each_entry_saves_anew_and_a_respawn_can_be_repeated() {
    let coin = r#"Marker(id: "coin", rect: (160, 0, 8, 8), signal: "red")"#;
    let mut run = scene(&[CAMP, coin]);
    for (script, red) in
        [("40R respawn() 1-", 0), ("20R respawn() 1-", 0), ("20R 20L respawn() 1-", 1)]
    {
        run.play(script);
        assert_eq!((run.at("hero").x, run.signal("red")), (105.into(), red), "{script}");
    }
}

#[test]
fn of_a_checkpoint_and_a_death_in_one_tick_the_order_decides() {
    let beyond = r#"Checkpoint(rect: (500, 0, 20, 40))"#;
    let second = r#"Checkpoint(rect: (300, 0, 20, 40))"#;
    let keys = [350, 450].map(|x| format!(r#"Marker(rect: ({x}, 0, 8, 8), signal: "red")"#));
    let mut run = start(&[], &[FLOOR, HERO, THORN, CAMP, second, beyond, &keys[0], &keys[1]]);
    run.play("kick(40000,0) 1- respawn() 1-");
    assert_eq!((run.at("hero"), run.signal("red")), (xy(300, 0), 1));
}

#[test]
fn timers_go_on_with_the_time_that_they_had_left() {
    let plate = r#"Marker(rect: (60, 0, 8, 8), signal: "red", acts: Hold, lasts: 1)"#;
    let mut run = scene(&[CAMP, plate]);
    run.play("21R 200- respawn() 55-");
    assert_eq!(run.signal("red"), 1);
    run.play("1-");
    assert_eq!(run.signal("red"), 0);
}

#[test]
fn what_rode_a_lift_comes_back_on_it() {
    let things = [
        r#"Solid(id: "ferry", rect: (0, 200, 80, 8), path: [(900, 200)])"#,
        r#"Solid(id: "comet", rect: (0, 400, 80, 8), velocity: (60, 0))"#,
        r#"Crate(id: "left", rect: (0, 408, 8, 8))"#,
        r#"Crate(id: "low", rect: (0, 208, 8, 8))"#,
        r#"Crate(id: "high", rect: (0, 216, 8, 8))"#,
        r#"Enemy(id: "slime", rect: (40, 208, 8, 8), walk: 0)"#,
    ];
    let mut run = scene(&things);
    run.play("299- respawn() 1-");
    assert_eq!(run.at("left").x, 0.into(), "what never returns must not take it away");
    assert_eq!(
        [run.at("low"), run.at("high"), run.at("slime")],
        [xy(300, 208), xy(300, 216), xy(340, 208)]
    );
}

#[test]
fn the_hash_knows_what_was_saved() {
    let (mut saved, mut passed_by) = (scene(&[CAMP]), scene(&[CAMP]));
    saved.play("40R 1-");
    passed_by.play("off(camp) 40R on(camp) 1-");
    assert_eq!(snapshot(&saved), snapshot(&passed_by));
    assert_ne!(saved.hash(), passed_by.hash());
}

proptest! {
    #![proptest_config(seeded(128))]

    /// Only what moves by the tick count goes on, so a level with none of that must forget all.
    #[test]
    fn nothing_that_happened_outlasts_a_respawn_at_the_start(mut case in case()) {
        case.level.objects.retain(|it| it.kind != Kind::Checkpoint && it.spawn.as_ref().is_none_or(|it| it.kind != Kind::Checkpoint));
        for object in case.level.objects.iter_mut().filter(|it| !matches!(it.kind, Kind::Enemy | Kind::Spawner)) {
            (object.velocity, object.path) = (xy(0, 0), None);
        }
        let (mut fresh, mut used, script) = (case.start(), case.start(), case.script());
        (0..script.ticks()).for_each(|_| used.step_script(&script));
        used.act(Action::Tilt(xy(0, 0))).unwrap();
        used.step(Buttons::NONE);
        used.act(Action::Respawn).unwrap();
        fresh.act(Action::Respawn).unwrap();
        for tick in 1..=script.ticks() {
            fresh.step(script.buttons_at(tick));
            used.step(script.buttons_at(tick));
            prop_assert_eq!(snapshot(&fresh), snapshot(&used), "at tick {}", tick);
            prop_assert_eq!((fresh.events(), fresh.score()), (used.events(), used.score()));
            prop_assert!(fresh.signals().eq(used.signals()));
        }
    }
}
