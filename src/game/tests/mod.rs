mod art;
mod handheld;
mod worlds;

use std::fs;
use std::path::Path;

use emath::{pos2, vec2};

use super::*;
use crate::geometry::Fixed;
use crate::host::finish;
use crate::replay::judge;
use crate::scene::Area;
use crate::testing::{level_text, world};
use crate::{Buttons, Level};

const FRAME: Duration = Duration::from_micros(16_667);
const ROAD: &str =
    r#"Player(id: "hero", rect: (0, 0, 8, 8)), Solid(id: "road", rect: (-900, -8, 3000, 8)),"#;
const THORN: &str = r#"Cactus(id: "thorn", rect: (200, 0, 8, 8))"#;
const RIGHT: Controls = Controls {
    keys: Buttons::RIGHT,
    click: false,
    pointer: None,
    leaning: false,
    sensed: Vec2::ZERO,
};

fn started(objects: &str) -> Playthrough {
    let mut game = Playthrough::new(&Host::desktop(), &world(objects), Scores::default(), None);
    game.confirm();
    game
}

fn play(game: &mut Playthrough, frames: u32, controls: Controls) {
    (0..frames).for_each(|_| game.advance(FRAME, &controls));
}

#[test]
fn a_try_goes_from_the_start_screen_to_game_over_and_round_again() {
    let mut game = Playthrough::new(
        &Host::desktop(),
        &world(&format!("{ROAD}{THORN}")),
        Scores::default(),
        None,
    );
    play(&mut game, 10, RIGHT);
    assert_eq!((game.screen(), game.run().tick()), (Screen::Start, 0));
    game.confirm();
    play(&mut game, 10, RIGHT);
    game.pause();
    play(&mut game, 10, RIGHT);
    assert_eq!((game.screen(), game.run().tick()), (Screen::Paused, 10));
    game.confirm();
    while game.screen() == Screen::Playing {
        play(&mut game, 1, RIGHT);
    }
    game.confirm();
    assert_eq!(game.screen(), Screen::GameOver, "a press in the very moment of death retried");
    play(&mut game, 30, RIGHT);
    assert_eq!(game.screen(), Screen::GameOver);
    game.confirm();
    assert_eq!(game.screen(), Screen::Playing);
    assert_eq!((game.screen(), game.run().tick()), (Screen::Playing, 0));
}

#[test]
fn the_refresh_rate_does_not_change_the_pace_and_a_stall_is_not_made_up() {
    for hertz in [30, 60, 144, 240] {
        let mut game = started(ROAD);
        (0..=hertz).for_each(|_| game.advance(Duration::from_secs(1) / hertz, &RIGHT));
        assert!(
            (60..=62).contains(&game.run().tick()),
            "{} ticks at {hertz} Hz",
            game.run().tick()
        );
    }
    let mut game = started(&format!("{ROAD}{THORN}"));
    game.advance(Duration::from_secs(5), &RIGHT);
    assert!(game.run().tick() <= 5);
}

#[test]
fn a_click_between_two_ticks_still_jumps() {
    let mut game = started(ROAD);
    for click in [false, true, false] {
        game.advance(FRAME / 4, &Controls { click, ..Controls::default() });
    }
    play(&mut game, 2, Controls::default());
    assert!(game.run().player().unwrap().rect.y > Fixed::ZERO);
}

#[test]
fn the_view_is_letterboxed() {
    let window = Area::from_min_size(pos2(0.0, 0.0), vec2(1000.0, 400.0));
    let screen = started(ROAD).picture(window, 1.0).view.screen;
    assert_eq!(screen, Area::from_min_size(pos2(300.0, 0.0), vec2(400.0, 400.0)));
}

#[test]
fn a_reload_keeps_the_place_and_a_broken_file_keeps_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let (path, tuning) = (folder.path().join("level.ron"), folder.path().join("hero.ron"));
    fs::write(&tuning, "(movement: (run_speed: 240))").unwrap();
    fs::write(&path, level_text(ROAD).replace("bounds", "tuning: \"hero.ron\", bounds")).unwrap();
    let mut game = Playthrough::new(
        &Host::desktop(),
        &World::new(Level::load(&path).unwrap()).unwrap(),
        Scores::default(),
        None,
    );
    let mut reloader = Reloader::new(&path, &game, Host::desktop());
    game.confirm();
    play(&mut game, 60, RIGHT);
    let place = game.run().player().unwrap().rect.x;

    fs::write(&tuning, "(movement: (run_speed: 30))").unwrap();
    reloader.reload(&mut game);
    assert_eq!(game.run().world().settings().movement.run_speed, 30.into());
    assert!((game.run().player().unwrap().rect.x - place).abs() < 5.into());

    fs::write(&tuning, "(movement: (run_sped: 1))").unwrap();
    reloader.reload(&mut game);
    assert!(game.trouble.as_ref().unwrap().contains("hero.ron:1:13"), "{:?}", game.trouble);
    assert_eq!(
        (game.screen(), game.run().world().settings().movement.run_speed),
        (Screen::Playing, 30.into())
    );
}

#[test]
fn a_recording_replays_to_the_same_death() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = started(&format!("{ROAD}{THORN}"));
    game.record(into(&folder.path().join("bug.ron"))).unwrap();
    play(&mut game, 200, RIGHT);

    let level = Level::load(folder.path().join("bug.ron")).unwrap();
    let replay = level.replays[0].clone();
    let verdict = finish(judge(&World::new(level).unwrap(), &replay));
    assert_eq!(
        (verdict.passes(), verdict.status, verdict.tick),
        (true, Status::Dead, game.run().tick())
    );
}

#[test]
fn the_best_score_survives_and_a_damaged_file_counts_as_zero() {
    let folder = tempfile::tempdir().unwrap();
    let host = host_in(folder.path());
    let open = |name| Scores::open(&host, "a.ron", name);
    for damaged in ["", "(version: 1, best: {", "\u{0}\u{1}"] {
        fs::write(folder.path().join("scores.ron"), damaged).unwrap();
        assert_eq!(open("A").best(), 0);
    }
    open("A").offer(&host, 70).unwrap();
    open("A").offer(&host, 20).unwrap();
    open("B").offer(&host, 5).unwrap();
    assert_eq!((open("A").best(), open("B").best()), (70, 5));
    assert_eq!(fs::read(folder.path().join("scores.damaged.ron")).unwrap(), [0, 1]);
}

#[test]
fn the_first_format_of_the_scores_file_still_reads() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/v1");
    assert_eq!(Scores::open(&host_in(&folder), "cactus-run.ron", "Cactus run").best(), 412);
}

#[test]
fn a_recording_never_replaces_another_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("other.ron");
    let mut drawn = Level::new(crate::Rect::new(0, 0, 9, 9));
    drawn.replays.push(Replay::new("recorded", Script::default()));
    for contents in [drawn.to_ron(), crate::testing::level_text(""), "Level(half written".into()] {
        std::fs::write(&path, contents).unwrap();
        assert!(started("Player(rect: (0, 0, 8, 8))").record(into(&path)).is_err());
    }
}

#[test]
fn a_reload_keeps_the_score_even_if_the_try_would_have_gone_otherwise() {
    let stage = "Player(rect: (0, 0, 8, 8)), Solid(rect: (-99, -8, 999, 8)),";
    let mut game = started(&format!("{stage} Marker(rect: (30, 0, 8, 8), points: 7)"));
    play(&mut game, 40, Controls { keys: Buttons::RIGHT, ..Controls::default() });
    game.replace_world(&crate::testing::world(&format!("{stage} Cactus(rect: (12, 0, 8, 8))")));
    assert_eq!((game.score(), game.run().status()), (7, Status::Running));
}

#[test]
fn a_reload_keeps_the_keys_levers_and_checkpoint_that_the_try_would_now_miss() {
    let things = r#"Marker(rect: (50, 0, 8, 8), signal: "key"), Checkpoint(rect: (90, 0, 8, 8)),
        Marker(rect: (70, 0, 8, 8), signal: "lever", acts: Toggle),"#;
    let mut game = started(&format!("{ROAD}{things}"));
    play(&mut game, 40, RIGHT);
    let place = game.run().player().unwrap().rect;
    game.replace_world(&world(&format!("{ROAD}{things} Solid(rect: (20, 0, 8, 8))")));
    let mut run = game.run().clone();
    assert_eq!((run.signal("key"), run.signal("lever")), (1, 1));
    assert_eq!(run.player().unwrap().rect.y, place.y);
    assert!(run.player().unwrap().rect.x >= place.x);
    run.act(Action::Respawn).unwrap();
    run.step(Buttons::NONE);
    assert_eq!(run.player().unwrap().rect.x, Fixed::whole(90));
}

#[test]
fn a_coin_counts_once_however_often_the_level_is_reloaded() {
    let level = format!(r#"{ROAD} Marker(id: "coin", rect: (30, 0, 8, 8), points: 7),"#);
    let mut game = started(&level);
    play(&mut game, 40, RIGHT);
    for more in ["Solid(rect: (12, 0, 8, 8))", ""] {
        game.replace_world(&world(&format!("{level}{more}")));
        assert!(game.score() == 7 && game.run().get("coin").is_none(), "{more}");
    }
}

fn into(file: &Path) -> Recording {
    Recording::new(file.to_owned(), None)
}

fn recorded(path: &Path) -> Vec<(String, u64)> {
    let replays = Level::load(path).unwrap().replays;
    replays.into_iter().map(|it| (it.name, it.inputs.ticks())).collect()
}

#[test]
fn every_try_with_input_is_recorded_up_to_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bug.ron");
    let mut game = started(ROAD);
    game.record(into(&path)).unwrap();
    for frames in 1..=23 {
        play(&mut game, 5, Controls::default());
        game.retry();
        play(&mut game, frames, RIGHT);
        game.retry();
    }
    play(&mut game, 99, Controls::default());
    assert_eq!(game.into_tries().len(), 20);

    let mut expected: Vec<_> = (4..23).map(|it| (format!("recorded-{it}"), it)).collect();
    expected.push(("recorded".into(), 23));
    assert_eq!(recorded(&path), expected);
}

#[test]
fn tries_outlast_an_edit_of_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bug.ron");
    let mut game = started(&format!("{ROAD}{THORN}"));
    game.record(into(&path)).unwrap();
    play(&mut game, 200, RIGHT);
    let world = crate::testing::world(ROAD);
    game.replace_world(&world);
    game.retry();
    play(&mut game, 7, RIGHT);
    game.abandon();

    let replays = Level::load(&path).unwrap().replays;
    assert_eq!(replays.len(), 2);
    assert!(replays.iter().all(|it| finish(judge(&world, it)).passes()));
}

#[test]
fn recording_into_the_played_file_never_brings_back_an_older_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.ron");
    let mut game = started(ROAD);
    game.record(Recording::new(path.clone(), Some(path.clone()))).unwrap();
    let mut edited =
        Level::from_ron(crate::testing::level_text(&format!("{ROAD}{THORN}"))).unwrap();
    edited.replays.push(Replay::new("recorded", "3L".parse().unwrap()));
    fs::write(&path, edited.to_ron()).unwrap();

    play(&mut game, 7, RIGHT);
    game.abandon();

    assert_eq!(Level::load(&path).unwrap().objects, edited.objects);
    assert_eq!(recorded(&path), [("recorded-1".into(), 3), ("recorded".into(), 7)]);
}

fn host_in(folder: &Path) -> Host {
    Host { data_folder: Some(folder.to_owned()), ..Host::desktop() }
}

#[test]
fn another_levels_recording_gives_way_only_to_a_real_try_and_is_put_aside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bug.ron");
    let record = |objects: &str, frames, controls| {
        let mut game =
            Playthrough::new(&host_in(folder.path()), &world(objects), Scores::default(), None);
        game.record(into(&path)).unwrap();
        game.confirm();
        play(&mut game, frames, controls);
        game.abandon();
        recorded(&path)
    };
    let (other, only) = (format!("{ROAD}{THORN}"), |ticks| [("recorded".to_owned(), ticks)]);
    assert_eq!(record(ROAD, 5, RIGHT), only(5));
    assert_eq!(record(&other, 6, Controls::default()), only(5));
    assert_eq!(record(&other, 7, RIGHT), only(7));
    let backup = fs::read_dir(folder.path().join("overwritten")).unwrap().next().unwrap();
    assert_eq!(recorded(&backup.unwrap().path()), only(5));
}
