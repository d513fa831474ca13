use super::*;
use crate::scene::{Role, Shape};
use crate::testing::png;

const KIT: &str = r#"(
    sheets: [(name: "s", image: "a.png", size: (24, 8), tile: (8, 8))],
    sprites: [(name: "hero", kind: Player, sheet: "s", idle: [0], run: [1], jump: [2])],
)"#;

/// A road with a far layer, and a camera that follows.
fn dressed(folder: &Path) -> Playthrough {
    let level = format!(
        r#"(version: 2, art: "art.ron", bounds: (-900, -8, 3000, 200),
        camera: (mode: Follow, view: (-100, -8, 200, 200)),
        layers: [(name: "far", parallax: (0.5, 1), sheets: ["s"], origin: (0, 100), rows: ["0"])],
        objects: [{ROAD}])"#
    );
    fs::write(folder.join("a.png"), png([24, 8], |_, _| [9; 4])).unwrap();
    fs::write(folder.join("art.ron"), KIT).unwrap();
    fs::write(folder.join("level.ron"), level).unwrap();
    let (host, file) = (Host::desktop(), folder.join("level.ron"));
    let world = World::new(Level::load(&file).unwrap()).unwrap();
    let mut game =
        Playthrough::new(&host, &world, Scores::default(), None).found_at(host.files(), &file);
    game.confirm();
    game
}

/// The far tile and the player, in the level's units: where each is, and where in the sheet.
fn shown(game: &mut Playthrough) -> Vec<(f32, f32)> {
    game.follow_images(Duration::from_secs(3600));
    let picture = game.picture(Area::from_min_size(pos2(0.0, 0.0), vec2(800.0, 800.0)), 1.0);
    let patches = picture.shapes.iter().flat_map(|shape| match shape {
        Shape::Patches(_, patches) => &patches[..],
        _ => &[],
    });
    patches
        .map(|it| (picture.view.world_from_screen(it.area.min).x.to_f32(), it.source.left()))
        .collect()
}

#[test]
fn a_game_shows_the_frame_that_suits_the_player_and_a_far_layer_lags() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = dressed(folder.path());
    play(&mut game, 5, Controls::default());
    let (before, start) = (shown(&mut game), game.run().view().x);
    play(&mut game, 30, RIGHT);
    let (after, travel) = (shown(&mut game), (game.run().view().x - start).to_f32());
    assert!(travel > 20.0 && (after[0].0 - before[0].0 - travel / 2.0).abs() < 3.0);
    play(&mut game, 5, Controls { keys: Buttons::JUMP, ..RIGHT });
    assert_eq!([before[1].1, after[1].1, shown(&mut game)[1].1], [0.0, 8.0, 16.0]);
}

#[test]
fn a_game_follows_its_art_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = dressed(folder.path());
    let (host, slices) = crate::testing::bare_host();
    let host = Host { storage: Host::desktop().storage, ..host };
    let mut reloader = Reloader::new(&folder.path().join("level.ron"), &game, host.clone());
    play(&mut game, 5, Controls::default());
    fs::write(folder.path().join("art.ron"), KIT.replace("idle: [0]", "idle: [2, 2]")).unwrap();
    let watch = host.stopwatch();
    while watch.elapsed() < Duration::from_millis(400) {
        slices.work(&host.stopwatch(), Duration::from_millis(1));
    }
    reloader.poll(&mut game);
    assert_eq!(shown(&mut game)[1].1, 16.0);
}

#[test]
fn new_looks_leave_a_game_on_its_last_screen() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, file) = (dressed(folder.path()), folder.path().join("level.ron"));
    let mut reloader = Reloader::new(&file, &game, Host::desktop());
    let level = fs::read_to_string(&file).unwrap().replace(ROAD, &format!("{ROAD}{THORN}"));
    fs::write(&file, &level).unwrap();
    reloader.reload(&mut game);
    play(&mut game, 300, RIGHT);
    let tick = game.run().tick();
    fs::write(folder.path().join("art.ron"), KIT.replace("idle: [0]", "idle: [2]")).unwrap();
    fs::write(&file, level.replace(r#""thorn","#, r##""thorn", color: "#ff0000","##)).unwrap();
    reloader.reload(&mut game);
    assert_eq!((game.screen(), game.run().tick(), &game.trouble), (Screen::GameOver, tick, &None));
    assert_eq!(*game.run().world().settings(), Level::load(&file).unwrap().settings);
}

#[test]
fn a_recording_in_another_folder_finds_the_images() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, file) = (dressed(folder.path()), folder.path().join("bugs/bug.ron"));
    fs::create_dir(folder.path().join("bugs")).unwrap();
    game.record(Recording::new(file.clone(), Some(folder.path().join("level.ron")))).unwrap();
    for _ in 0..2 {
        play(&mut game, 5, RIGHT);
        game.retry();
    }
    let recorded = Level::load(&file).unwrap();
    assert_eq!(recorded.settings.art.images().collect::<Vec<_>>(), ["../a.png"]);
    assert_eq!(recorded.replays.len(), 2);
}

#[test]
fn no_sun_shines_through_an_imported_map() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = dressed(folder.path());
    let has_sun = |game: &Playthrough| {
        let picture = game.picture(Area::from_min_size(pos2(0.0, 0.0), vec2(800.0, 800.0)), 1.0);
        let is_sun = |it: &Shape| matches!(it, Shape::Circle { ink, .. } if ink.role == Role::Sun);
        picture.shapes.iter().any(is_sun)
    };
    assert!(has_sun(&game));
    let mut world = game.run().world().clone();
    let mut settings = world.settings().clone();
    settings.art_mut().layers[0].imported = true;
    world.set_settings(settings);
    game.replace_world(&world);
    assert!(!has_sun(&game));
}
