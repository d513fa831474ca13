use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use bevy_cholla::outline;
use bevy_cholla::prelude::*;

use crate::game::{Game, TICK, checkout};

const COIN: &str =
    r#"Marker(id: "coin", rect: (40, 10, 8, 8), points: 5, tag: "🪙", props: {"n": 2}),"#;
const RAIN: &str = r#"Spawner(id: "rain", rect: (20, 60, 10, 10), tag: "drop", points: 1,
    velocity: (0, -200), spawns: Marker, size: (10, 10), every: 0.5),"#;

fn assert_mirrors_the_run(game: &mut Game) {
    let world = game.app.world_mut();
    let mut entities =
        world.query_filtered::<(&ObjectId, &ObjectKind, &ObjectRect), Without<Off>>();
    let mut shown: Vec<_> =
        entities.iter(world).map(|(id, kind, rect)| (id.0.clone(), (kind.0, rect.0))).collect();
    shown.sort_by(|a, b| a.0.cmp(&b.0));
    let run = game.run();
    let placed = run.level().objects().filter_map(|object| run.get(&object.id));
    let all: BTreeMap<_, _> =
        placed.chain(run.moving()).map(|it| (it.id, (it.kind, it.rect))).collect();
    assert_eq!(shown, Vec::from_iter(all), "{run:?}");
}

#[test]
fn the_entities_mirror_every_tick_of_every_shipped_replay() {
    let files = std::fs::read_dir(checkout("levels")).unwrap().map(|entry| entry.unwrap().path());
    let mut replays = 0;
    for level in files.filter_map(|file| Level::new(cholla::Level::load(file).ok()?).ok()) {
        for replay in level.replays() {
            let mut game = Game::playing(level.start_replay(&replay.name).unwrap());
            let seed = replay.seed.unwrap_or(level.settings().seed);
            let mut plain = cholla::World::start_with_seed(&level, seed);
            while !plain.has_played(&replay.inputs) {
                plain.step_script(&replay.inputs);
                game.get_mut::<Clock>().advance(1);
                game.app.world_mut().run_schedule(RunFixedMainLoop);
                assert_mirrors_the_run(&mut game);
            }
            assert_eq!((game.run().hash(), game.run().has_played()), (plain.hash(), true));
            replays += 1;
        }
    }
    assert!(replays >= 12);
}

#[test]
fn the_entities_mirror_crates_that_sleep_and_are_pushed_squeezed_or_dropped() {
    let objects = r#"Crate(id: "pushed", rect: (70, 10, 10, 10)),
        Crate(id: "carried", rect: (70, 20, 10, 10)),
        Crate(id: "switched", rect: (200, 10, 10, 10)),
        Crate(id: "squeezed", rect: (300, 10, 10, 10)),
        Solid(id: "press", rect: (280, 60, 50, 60), velocity: (0, -40)),
        Crate(id: "dropped", rect: (380, 10, 10, 10))"#;
    let mut game = Game::new("", objects);
    let script: cholla::Script =
        "10- off(switched) 40R on(switched) 100- off(floor) 100-".parse().unwrap();
    for tick in 1..=script.ticks() {
        script.actions_at(tick).iter().for_each(|action| game.act(action.clone()));
        game.play(script.buttons_at(tick), 1);
        assert_mirrors_the_run(&mut game);
        if tick == 150 {
            assert!(game.is_off("squeezed") && game.exact("pushed").x > 75.0);
            assert!(game.shown("pushed").abs_diff_eq(game.exact("pushed"), 0.001));
        }
    }
    assert!(game.is_off("dropped"));
}

#[test]
fn an_entity_has_what_its_object_has() {
    let game = Game::new("", COIN);
    assert_eq!(game.of::<ObjectId>("coin").unwrap().0, "coin");
    assert_eq!(game.of("coin"), Some(&ObjectKind(Kind::Marker)));
    assert_eq!(game.of("coin"), Some(&ObjectRect(cholla::Rect::new(40, 10, 8, 8))));
    assert_eq!(game.of::<ObjectTag>("coin").unwrap().0, "🪙");
    assert_eq!(game.of::<ObjectProps>("coin").unwrap().0["n"].as_i64(), Some(2));
    assert_eq!(
        (game.shown("coin"), game.of("coin")),
        (Vec2::new(44.0, 14.0), Some(&ChildOf(game.root)))
    );
    assert!(game.of::<IsPlayer>("hero").is_some() && game.of::<IsPlayer>("coin").is_none());
}

#[test]
fn what_is_collected_or_switched_goes_off_and_comes_back() {
    let mut game = Game::new("", &format!(r#"{COIN} Solid(id: "wall", rect: (300, 10, 8, 8))"#));
    let coin = game.entity("coin");
    game.act(Action::Off("wall".into()));
    game.play(Buttons::RIGHT, 20);
    assert!(game.is_off("coin") && game.is_off("wall"));
    game.act(Action::On("wall".into()));
    game.play(Buttons::NONE, 1);
    assert!(game.is_off("coin") && !game.is_off("wall"));
    game.act(Action::Respawn);
    game.play(Buttons::NONE, 1);
    assert_eq!((game.is_off("coin"), game.entity("coin")), (false, coin));
}

#[test]
fn a_spawned_object_outlasts_the_frame_of_its_last_event() {
    let mut game = Game::new("", RAIN);
    game.get_mut::<Clock>().advance(50);
    game.frame(Duration::ZERO);
    let events = game.heard::<RunEvent>();
    let collect = events.iter().find(|event| event.kind == EventKind::Collect).unwrap();
    assert_eq!((collect.body, collect.object), (game.entity("hero"), Some(game.entity("rain#1"))));
    assert_eq!(game.of::<ObjectTag>("rain#1").unwrap().0, "drop");
    assert_eq!((game.of("rain#1"), game.is_off("rain#1")), (Some(&ObjectKind(Kind::Marker)), true));
    game.frame(Duration::ZERO);
    assert!(game.app.world().get_entity(collect.object.unwrap()).is_err());
    assert_eq!(game.get::<Objects>().get("rain#1"), None);
}

#[test]
fn what_stands_still_is_never_written() {
    let mut game = Game::new("", r#"Crate(id: "box", rect: (2, 10, 8, 8))"#);
    let start = game.app.world_mut().increment_change_tick();
    game.play(Buttons::RIGHT | Buttons::JUMP, 60);
    let world = game.app.world();
    let has_changed = |id| {
        let entity = world.entity(game.entity(id));
        let ticks =
            [entity.get_change_ticks::<Transform>(), entity.get_change_ticks::<ObjectRect>()];
        ticks.iter().flatten().any(|it| it.is_changed(start, world.read_change_tick()))
    };
    assert_eq!(["hero", "floor", "box"].map(has_changed), [true, false, false]);
}

#[test]
fn the_entities_follow_a_restore_and_steps_by_hand() {
    let mut game = Game::new("", &format!("{COIN}{RAIN}"));
    let snapshot = game.run().snapshot();
    (0..30).for_each(|_| game.get_mut::<Run>().step(Buttons::RIGHT));
    game.frame(Duration::ZERO);
    assert!(game.is_off("coin") && !game.is_off("rain#1"));
    assert_mirrors_the_run(&mut game);
    game.get_mut::<Run>().restore(&snapshot).unwrap();
    game.frame(Duration::ZERO);
    assert_mirrors_the_run(&mut game);
}

#[test]
fn an_action_that_waits_in_a_saved_game_reaches_its_entity() {
    let mut game = Game::new("", COIN);
    game.act(Action::Off("coin".into()));
    game.insert(game.run().level().resume(game.run().save()).unwrap());
    game.frame(TICK);
    assert!(game.is_off("coin"));
}

#[test]
fn a_game_may_despawn_an_object_or_the_whole_level() {
    let mut game = Game::new("", COIN);
    let [coin, hero, floor] = ["coin", "hero", "floor"].map(|id| game.entity(id));
    game.app.world_mut().despawn(coin);
    game.app.world_mut().despawn(hero);
    game.play(Buttons::RIGHT, 20);
    assert_eq!(game.run().score(), 5);
    game.app.world_mut().despawn(game.root);
    game.frame(TICK);
    assert!(game.app.world().get_entity(floor).is_err());
}

#[test]
fn a_slope_is_outlined_as_a_triangle() {
    let slopes = r#"Slope(id: "up", rect: (100, 10, 20, 10)),
        Slope(id: "down", rect: (120, 10, 20, 10), rises: Left)"#;
    let game = Game::new("", slopes);
    let corners =
        |id| Vec::from_iter(outline(&game.run().get(id).unwrap()).map(|it| it.to_array()));
    assert_eq!(corners("up"), [[100.0, 10.0], [120.0, 10.0], [120.0, 20.0]]);
    assert_eq!(corners("down"), [[120.0, 10.0], [140.0, 10.0], [120.0, 20.0]]);
    assert_eq!(corners("hero"), [[20.0, 10.0], [30.0, 10.0], [30.0, 20.0], [20.0, 20.0]]);
}
