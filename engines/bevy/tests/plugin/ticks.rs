use std::time::Duration;

use bevy::prelude::*;
use bevy_cholla::prelude::*;

use crate::game::{Game, TICK, shipped};

#[test]
fn a_run_ticks_at_its_own_rate_and_leaves_the_fixed_time_alone() {
    for frames in [20, 50, 125, 1000] {
        let mut game = Game::new("", "");
        (0..frames).for_each(|_| game.frame(Duration::from_secs(1) / frames));
        assert_eq!(game.run().tick(), 50);
        let fixed = game.app.world().resource::<Time<Fixed>>();
        assert_eq!(fixed.timestep(), Time::<Fixed>::default().timestep());
    }
}

#[test]
fn two_runs_keep_their_own_rates() {
    let mut game = Game::new("", "");
    let other = game.app.world_mut().spawn(shipped("levels/first-steps.ron").start()).id();
    (0..10).for_each(|_| game.frame(TICK * 5));
    assert_eq!((game.run().tick(), game.app.world().get::<Run>(other).unwrap().tick()), (50, 60));
}

#[test]
fn a_stall_is_not_caught_up() {
    let mut game = Game::new("", "");
    game.frame(Duration::from_secs(9));
    game.frame(Duration::ZERO);
    assert_eq!(game.run().tick(), 5);
    game.get_mut::<Clock>().longest_frame = TICK * 2;
    game.frame(Duration::from_secs(9));
    assert_eq!(game.run().tick(), 7);
}

#[test]
fn a_run_follows_both_pauses_and_the_speed_of_time() {
    let mut game = Game::new("", "");
    game.app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(2.0);
    game.frame(TICK);
    game.get_mut::<Clock>().paused = true;
    game.get_mut::<Controls>().press(Buttons::JUMP);
    game.frame(TICK);
    assert_eq!(game.run().tick(), 2);
    game.get_mut::<Clock>().paused = false;
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.get_mut::<Clock>().advance(1);
    game.frame(TICK);
    assert_eq!((game.run().tick(), game.ticks_of(EventKind::Jump)), (3, vec![]));
}

fn recorded(frames: &[(Buttons, Duration)]) -> String {
    let mut game = Game::new("", "");
    for &(held, time) in frames {
        game.get_mut::<Controls>().hold(held);
        game.frame(time);
    }
    let level = cholla::Level::from_ron(game.run().recording("try").unwrap()).unwrap();
    level.replays[0].inputs.to_string()
}

#[test]
fn a_press_between_two_ticks_is_not_lost() {
    let (up, down, short) = (Buttons::NONE, Buttons::JUMP, TICK / 4);
    assert_eq!(recorded(&[(down, short), (up, short), (up, TICK * 3)]), "1J 2-");
    assert_eq!(recorded(&[(down, TICK), (up, short), (down, TICK * 3)]), "1J 1- 2J");
    assert_eq!(
        recorded(&[(down, TICK), (up, short), (down, short), (up, TICK * 3)]),
        "1J 1- 1J 1-"
    );
}

#[test]
fn a_tap_within_one_frame_jumps() {
    let mut game = Game::new("", "");
    game.get_mut::<Controls>().press(Buttons::JUMP);
    game.play(Buttons::NONE, 60);
    assert_eq!(game.ticks_of(EventKind::Jump), [1]);
}

#[test]
fn no_event_is_lost_when_many_ticks_pass_in_a_frame() {
    let level = shipped("levels/canyon-1.ron");
    let (mut game, mut plain) = (
        Game::playing(level.start_replay("intended").unwrap()),
        level.start_replay("intended").unwrap(),
    );
    let mut expected = Vec::new();
    while plain.step_replay() {
        let events = plain.events().into_iter();
        expected.extend(events.map(|it| (plain.tick(), it.kind, it.body, it.object)));
    }
    game.get_mut::<Clock>().advance(u32::MAX);
    game.frame(TICK);
    let heard = game.heard::<RunEvent>();
    let id = |entity| game.app.world().get::<ObjectId>(entity).unwrap().0.clone();
    let heard: Vec<_> =
        heard.iter().map(|it| (it.tick, it.kind, id(it.body), it.object.map(id))).collect();
    assert_eq!(heard, expected);
    assert_eq!(heard.last().unwrap().1, EventKind::Win);
}

#[test]
fn the_bounds_have_an_id_and_no_entity() {
    let mut game = Game::new("", "");
    game.play(Buttons::LEFT, 30);
    let hit = game.heard::<RunEvent>().into_iter().find(|it| it.kind == EventKind::Hit).unwrap();
    assert_eq!((hit.run, hit.object, hit.object_id), (game.root, None, Some("bounds".into())));
}

#[test]
fn a_rule_in_the_tick_schedule_answers_in_the_next_tick() {
    fn spring(mut events: MessageReader<RunEvent>, mut run: Single<&mut Run>) {
        for _ in events.read().filter(|event| event.kind == EventKind::Enter) {
            run.act(Action::Kick(cholla::Vec2::new(0, 300))).unwrap();
        }
    }
    let hash_with = |ticks_a_frame: u32| {
        let mut game = Game::new("", "Marker(rect: (40, 10, 8, 8))");
        game.app.add_systems(ChollaTick, spring.after(ChollaSystems::Step));
        game.get_mut::<Controls>().hold(Buttons::RIGHT);
        (0..20 / ticks_a_frame).for_each(|_| game.frame(TICK * ticks_a_frame));
        assert!(game.run().recording("try").unwrap().contains("kick(0,300)"));
        game.run().hash()
    };
    assert_eq!(hash_with(1), hash_with(5));
}
