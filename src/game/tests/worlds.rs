//! Respawning, and going from level to level.

use super::*;
use crate::examples::{EXAMPLES, Example};

/// Runs right from the start screen, and stays on the screen that follows.
fn run_through(game: &mut Playthrough) {
    assert_eq!(game.screen(), Screen::Start);
    game.confirm();
    play(game, 120, RIGHT);
    assert_eq!(game.screen(), Screen::Won);
}

fn write_level(folder: &Path, name: &str, points: i32, next: &str) {
    let objects = format!(
        r#"{ROAD} Marker(rect: (50, 0, 8, 8), points: {points}), Goal(rect: (99, 0, 8, 8), next: "{next}")"#
    );
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, level_text(&objects)).unwrap();
}

fn opened(file: &Path) -> Playthrough {
    let (host, world) = (Host::desktop(), World::new(Level::load(file).unwrap()).unwrap());
    Playthrough::new(&host, &world, Scores::default(), None).found_at(host.files(), file)
}

#[test]
fn with_checkpoints_a_death_is_undone_and_the_try_still_replays() {
    let world =
        world(&format!("{ROAD} Checkpoint(rect: (100, 0, 8, 8)), Cactus(rect: (200, 0, 8, 8))"));
    let mut game = Playthrough::new(&Host::desktop(), &world, Scores::default(), None);
    game.confirm();
    play(&mut game, 60, RIGHT);
    assert_eq!((game.screen(), game.run().status()), (Screen::Playing, Status::Dead));
    play(&mut game, 60, Controls::default());
    assert_eq!((game.run().player().unwrap().rect.x, game.standings().deaths), (100.into(), 1));
    let judged = finish(judge(&world, &game.replay()));
    assert_eq!((judged.status, judged.tick), (Status::Running, game.run().tick()));
}

#[test]
fn a_try_from_the_pointer_comes_back_there_until_it_has_a_checkpoint() {
    let world =
        world(&format!("{ROAD} Checkpoint(rect: (900, 0, 8, 8)), Cactus(rect: (200, 0, 8, 8))"));
    let mut game =
        Playthrough::new(&Host::desktop(), &world, Scores::default(), Some(Vec2::new(150, 0)));
    game.confirm();
    play(&mut game, 20, RIGHT);
    play(&mut game, 60, Controls::default());
    assert_eq!((game.run().player().unwrap().rect.x, game.standings().deaths), (150.into(), 1));
}

#[test]
fn a_game_follows_the_goals_adds_up_and_starts_over() {
    let folder = tempfile::tempdir().unwrap();
    write_level(folder.path(), "a.ron", 1, "deep/b.ron");
    write_level(folder.path(), "deep/b.ron", 20, "c.ron");
    write_level(folder.path(), "deep/c.ron", 300, "");
    let mut game = opened(&folder.path().join("a.ron"));
    game.record(Recording::new(folder.path().join("bug.ron"), game.file().map(Into::into)))
        .unwrap();
    for (total, next) in
        [(1, Some("deep/b.ron")), (21, Some("c.ron")), (321, None), (1, Some("deep/b.ron"))]
    {
        run_through(&mut game);
        assert_eq!((game.total().score, game.next_level(), &game.trouble), (total, next, &None));
        game.confirm();
    }
    for (name, tries) in [("bug.ron", 2), ("bug-b.ron", 1), ("bug-c.ron", 1)] {
        let level = Level::load(folder.path().join(name)).unwrap();
        assert_eq!((level.replays.len(), level.version()), (tries, 1), "{name}");
    }
    assert_eq!(game.into_tries().len(), 2, "only the first level's tries go back to the editor");
}

#[test]
fn a_next_level_that_cannot_be_read_is_said_and_can_be_mended() {
    let folder = tempfile::tempdir().unwrap();
    write_level(folder.path(), "a.ron", 1, "b.ron");
    let mut game = opened(&folder.path().join("a.ron"));
    let mut reloader = Reloader::new(&folder.path().join("a.ron"), &game, Host::desktop());
    run_through(&mut game);
    game.confirm();
    assert!(game.screen() == Screen::Won && game.trouble.as_ref().unwrap().contains("b.ron"));
    write_level(folder.path(), "b.ron", 20, "");
    game.confirm();
    reloader.poll(&mut game);
    write_level(folder.path(), "b.ron", 40, "");
    reloader.reload(&mut game);
    run_through(&mut game);
    assert_eq!((game.total().score, game.trouble), (41, None));
}

#[test]
fn every_example_is_built_in_with_all_that_it_names() {
    for example in EXAMPLES {
        let source = example.source();
        for object in source.read().unwrap().objects {
            let next = &object.logic_or_default().next;
            assert!(next.is_empty() || source.files.exists(&source.linked_file(next)), "{next}");
        }
    }
}

#[test]
fn the_world_is_copied_afresh_once_its_copy_has_been_edited() {
    let (folder, host) = (tempfile::tempdir().unwrap(), Host::desktop());
    let copy = || Example::named("canyon-2").unwrap().copy_under(&host, folder.path()).unwrap();
    let first = copy();
    assert_eq!(copy(), first);
    let tuning = first.with_file_name("canyon-tuning.ron");
    fs::write(&tuning, "()").unwrap();
    assert_eq!(Level::load(copy()).unwrap().settings.movement.jump_speed, 640.into());
    assert_eq!(fs::read_to_string(tuning).unwrap(), "()");
}

fn tries_of(game: &Playthrough) -> Vec<crate::formats::Try> {
    let text = crate::level::text::Source::from_text(game.tries_file());
    let Tries(tries) = Tries::read(&text).unwrap();
    assert_eq!(tries.len(), game.try_count());
    tries
}

#[test]
fn the_file_of_tries_has_every_level_and_the_try_under_way() {
    let folder = tempfile::tempdir().unwrap();
    write_level(folder.path(), "a.ron", 1, "deep/b.ron");
    write_level(folder.path(), "deep/b.ron", 20, "");
    let mut game = opened(&folder.path().join("a.ron"));
    assert_eq!(tries_of(&game), []);
    run_through(&mut game);
    game.confirm();
    for _ in 0..30 {
        game.retry();
        play(&mut game, 2, RIGHT);
    }
    let tries = tries_of(&game);
    let summary = |index: usize| (&*tries[index].level.file, tries[index].outcome);
    assert_eq!(
        (tries.len(), summary(0), summary(30)),
        (31, ("a.ron", Status::Won), ("b.ron", Status::Running))
    );
    assert_ne!(tries[0].level.fingerprint, tries[1].level.fingerprint);
    assert_eq!((&tries[30].inputs, Some(tries[30].seed)), (&game.script, game.replay().seed));

    game.abandon();
    play(&mut game, 2, RIGHT);
    assert_eq!(tries_of(&game).len(), 31, "a try that goes on is still one try");
}

#[test]
fn tries_are_put_back_after_a_reload_and_never_twice() {
    let mut before = started(ROAD);
    play(&mut before, 5, RIGHT);
    let mut after = started(ROAD);
    play(&mut after, 9, RIGHT);
    for text in [before.tries_file(), before.tries_file(), after.tries_file()] {
        after.restore_tries(&text).unwrap();
    }
    assert!(after.restore_tries("Tries(").is_err());
    let ticks: Vec<_> = tries_of(&after).iter().map(|it| it.inputs.ticks()).collect();
    assert_eq!(ticks, [5, 9]);
}

#[test]
fn a_file_of_tries_that_must_be_short_has_the_newest() {
    let mut game = started(ROAD);
    for frames in 1..40 {
        game.retry();
        play(&mut game, frames, RIGHT);
    }
    let (all, bytes) = (tries_of(&game), game.tries_file().len());
    for (most, fewest) in [(bytes, 39), (bytes - 1, 38), (bytes / 2, 15)] {
        let text = game.tries_file_within(most);
        assert!(text.len() <= most);
        let Tries(kept) = Tries::read(&crate::level::text::Source::from_text(text)).unwrap();
        assert!(kept.len() >= fewest && all.ends_with(&kept), "{} in {most}", kept.len());
    }
    assert_eq!(game.tries_file_within(0), Tries::default().to_ron());
}
