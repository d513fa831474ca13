use bevy::prelude::*;
use bevy_cholla::prelude::*;

use crate::game::{Game, TICK};

const FOLLOW: &str = "camera: (mode: Follow, view: (0, 0, 40, 40)),";

fn exact_view(game: &Game) -> Vec2 {
    game.run().view().center().to_f32().into()
}

fn assert_near(a: Vec2, b: Vec2) {
    assert!(a.abs_diff_eq(b, 0.001), "{a} is not {b}");
}

fn assert_cut(game: &Game) {
    assert_eq!(game.get::<Clock>().fraction(), 0.25);
    assert_near(game.shown("hero"), game.exact("hero"));
    assert_near(game.get::<View>().0.center(), exact_view(game));
}

/// Running to the right, a quarter of a tick after the last one.
fn running(settings: &str) -> Game {
    let mut game = Game::new(settings, "");
    game.frame(TICK / 4);
    game.play(Buttons::RIGHT, 20);
    game
}

#[test]
fn objects_the_view_and_a_camera_lie_between_the_last_two_ticks() {
    let mut game = running(FOLLOW);
    let camera = (FollowsView(game.root), Transform::from_xyz(0.0, 0.0, 9.0));
    let camera = game.app.world_mut().spawn(camera).id();
    let (hero, view) = (game.exact("hero"), exact_view(&game));
    for (time, fraction) in [(TICK, 0.25), (TICK / 2, 0.75)] {
        game.frame(time);
        assert!(game.exact("hero").x > hero.x && exact_view(&game).x > view.x);
        assert_near(game.shown("hero"), hero.lerp(game.exact("hero"), fraction));
        let shown = game.get::<View>().0.center();
        assert_near(shown, view.lerp(exact_view(&game), fraction));
        assert_eq!(
            game.app.world().get::<Transform>(camera).unwrap().translation,
            shown.extend(9.0)
        );
    }
    game.get_mut::<Clock>().interpolates = false;
    game.frame(TICK);
    assert_near(game.shown("hero"), game.exact("hero"));
}

#[test]
fn what_stops_ends_exactly_in_its_place_and_keeps_its_depth() {
    let mut game = running("");
    let hero = game.entity("hero");
    game.app.world_mut().get_mut::<Transform>(hero).unwrap().translation.z = 3.0;
    game.play(Buttons::NONE, 40);
    assert_near(game.shown("hero"), game.exact("hero"));
    assert_eq!(game.of::<Transform>("hero").unwrap().translation.z, 3.0);
}

#[test]
fn a_place_and_a_respawn_are_cuts() {
    for action in [Action::Place(cholla::Vec2::new(200, 50)), Action::Respawn] {
        let mut game = running(FOLLOW);
        game.act(action);
        game.frame(TICK);
        assert_cut(&game);
        game.frame(TICK);
        assert!(game.shown("hero").x < game.exact("hero").x);
    }
}

#[test]
fn a_wrap_is_a_cut() {
    let mut game = running(&format!("physics: (tick_rate: 50, sides: Wrap), {FOLLOW}"));
    let wraps = |_: &u32| {
        game.frame(TICK);
        !game.ticks_of(EventKind::Wrap).is_empty()
    };
    assert!((0..500).find(wraps).is_some());
    assert_cut(&game);
}

#[test]
fn the_drawing_has_objects_and_their_art_where_the_entities_are() {
    let art = r#"sheets: [(name: "a", image: "a.png", size: (10, 10), tile: (10, 10))],
        sprites: [(name: "hero", kind: Player, sheet: "a", idle: [0])],"#;
    for settings in ["", art] {
        let game = running(settings);
        let drawing = game.get::<Objects>().drawing(game.run(), game.get::<View>().0);
        let rect = match drawing.last().unwrap() {
            Drawn::Object(placed) if settings.is_empty() => placed.rect,
            Drawn::Image(cutout) => cutout.rect,
            other => panic!("{other:?}"),
        };
        assert_near(rect.center().to_f32().into(), game.shown("hero"));
        assert!(game.shown("hero").x < game.exact("hero").x);
    }
}

#[test]
fn a_replay_that_is_over_stands_still() {
    let mut game = Game::new(&format!(r#"{FOLLOW} replays: [(name: "go", inputs: "20R")],"#), "");
    game.insert(game.run().level().start_replay("go").unwrap());
    game.play(Buttons::NONE, 20);
    for _ in 0..2 {
        game.frame(TICK / 4);
        assert_near(game.shown("hero"), game.exact("hero"));
        assert_near(game.get::<View>().0.center(), exact_view(&game));
    }
}

#[test]
fn after_a_pause_the_picture_goes_on_from_where_it_stood() {
    let mut game = running("");
    game.get_mut::<Clock>().paused = true;
    game.frame(TICK);
    let paused = game.shown("hero");
    game.get_mut::<Clock>().paused = false;
    game.frame(TICK / 4);
    assert!(game.exact("hero").x > paused.x);
    assert_near(game.shown("hero"), paused.lerp(game.exact("hero"), 0.25));
}
