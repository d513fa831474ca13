//! Saved games, and the rest of what bindings to other languages rest on.

use cholla::{Action, Buttons, EventKind, Fixed, Kind, Level, Replay, Run, SaveError, World};
use proptest::prelude::*;

use crate::common::{Play, level, seeded, snapshot, start, xy};
use crate::extremes::extreme_case;
use crate::random::case;

const FROZEN_LEVEL: &str = include_str!("../frozen/v1/saved-level.ron");
const FROZEN_SAVE: &str = include_str!("../frozen/v1/saved-game.ron");

const FROZEN_ENDINGS_LEVEL: &str = include_str!("../frozen/v1/saved-endings-level.ron");
const FROZEN_ENDINGS: &str = include_str!("../frozen/v1/saved-endings.txt");

const FLOOR: &str = "Solid(id: \"floor\", rect: (-500, -10, 1000, 10))";
const HERO: &str = "Player(id: \"hero\", rect: (0, 0, 10, 10))";

fn reloaded(run: &Run) -> Run {
    run.world().resume(run.save()).unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_run_that_is_saved_and_loaded_again_and_again_goes_as_one_that_is_not(
        case in prop_oneof![case(), extreme_case()],
    ) {
        let (script, mut plain, mut saved) = (case.script(), case.start(), case.start());
        for tick in 0..script.ticks() {
            if tick.is_multiple_of(7) {
                saved = reloaded(&saved);
                prop_assert_eq!(saved.hash(), plain.hash());
            }
            plain.step_script(&script);
            saved.step_script(&script);
            prop_assert_eq!(snapshot(&saved), snapshot(&plain));
            prop_assert_eq!((saved.hash(), saved.events()), (plain.hash(), plain.events()));
        }
    }
}

#[test]
fn each_shipped_replay_survives_being_saved_along_the_way() {
    let files = std::fs::read_dir("levels").unwrap().map(|entry| entry.unwrap().path());
    let mut replays = 0;
    for level in files.filter_map(|file| Level::load(file).ok()) {
        let world = World::new(level.clone()).unwrap();
        for Replay { inputs, seed, name, .. } in &level.replays {
            let mut plain = world.start_with_seed(seed.unwrap_or(level.settings.seed));
            let mut saved = plain.clone();
            while !plain.has_played(inputs) {
                if plain.tick().is_multiple_of(97) {
                    saved = reloaded(&saved);
                }
                plain.step_script(inputs);
                saved.step_script(inputs);
            }
            assert_eq!((saved.hash(), saved.score()), (plain.hash(), plain.score()), "{name}");
            replays += 1;
        }
    }
    assert!(replays > 8);
}

#[test]
fn an_action_that_waits_for_the_next_tick_is_saved() {
    let mut run = start(&[], &[HERO, FLOOR, r#"Marker(id: "a \"coin\" 🌵", rect: (50, 0, 5, 5))"#]);
    run.act(Action::Off("a \"coin\" 🌵".into())).unwrap();
    run.act(Action::Kick(xy(0, 2e6))).unwrap();
    let mut run = reloaded(&run);
    run.step(Buttons::NONE);
    assert!(run.velocity("hero").y > Fixed::from(999_000));
    assert!(run.get("a \"coin\" 🌵").is_none());
}

#[test]
fn a_save_outlives_new_tuning_but_not_other_objects() {
    let mut run = start(&[], &[HERO, FLOOR]);
    run.play("20R");
    let resume = |fields, objects| World::new(level(fields, objects)).unwrap().resume(run.save());
    let on_the_moon = resume(&["name: \"Moon\"", "physics: (gravity: 300)"], &[HERO, FLOOR]);
    assert_eq!(on_the_moon.unwrap().rect("hero"), run.rect("hero"));
    assert_eq!(resume(&[], &[HERO]).unwrap_err(), SaveError::OtherLevel);
}

#[test]
fn a_save_outlives_a_link_to_the_next_level() {
    let with = |next: &str| {
        let text = format!(
            "(version: 2, bounds: (0, 0, 99, 99), objects: [Goal(rect: (0, 0, 9, 9){next})])"
        );
        World::new(Level::from_ron(text).unwrap()).unwrap()
    };
    let mut run = with("").start();
    run.play("5-");
    assert_eq!(with(", next: \"two.ron\"").resume(run.save()).unwrap().tick(), 5);
}

#[test]
fn a_far_view_of_much_art_is_cut_short() {
    let solids: String = (0..9).map(|it| format!("Solid(rect: ({it}, 0, 7900, 7900)),")).collect();
    let text = format!(
        r#"(version: 2, bounds: (0, 0, 9000, 9000), objects: [{solids}],
        sheets: [(name: "rock", image: "rock.png", size: (48, 48), tile: (16, 16))],
        skins: [(name: "ground", kind: Solid, sheet: "rock", layout: Nine)])"#
    );
    let run = World::new(Level::from_ron(text).unwrap()).unwrap().start();
    assert!((1_000_000..1_000_009).contains(&run.drawing(run.view()).len()));
}

#[test]
fn a_damaged_save_says_so_and_one_that_an_editor_has_saved_again_does_not() {
    let run = start(&[], &[HERO, FLOOR]);
    let (text, resume) = (run.save(), |text: &str| run.world().resume(text));
    for damaged in ["", "🌵", &text[..text.len() / 2], &text.replace("points: 0", "points: 9")] {
        assert!(matches!(resume(damaged), Err(SaveError::Damaged(_))), "{damaged}");
    }
    assert_eq!(resume("SavedGame(version: 2, more: 1)").unwrap_err(), SaveError::Newer(2));
    let rewrapped = format!("\u{FEFF}{}", text.replace(", ", ",\r\n\t"));
    assert_eq!(resume(&rewrapped).unwrap().hash(), run.hash());
}

#[test]
fn a_save_of_version_1_opens_for_good() {
    let level = Level::from_ron(FROZEN_LEVEL).unwrap();
    let (script, world) = (level.replays[0].inputs.clone(), World::new(level).unwrap());
    let (mut loaded, mut played) = (world.resume(FROZEN_SAVE).unwrap(), world.start());
    (0..loaded.tick()).for_each(|_| played.step_script(&script));
    assert_eq!(loaded.hash(), played.hash());
    while !played.has_played(&script) {
        played.step_script(&script);
        loaded.step_script(&script);
    }
    assert_eq!(loaded.hash(), played.hash());
}

/// Each line has an ending, a wall or queued actions, whose names are the format's too.
#[test]
fn every_other_part_of_version_1_opens_for_good() {
    let world = World::new(Level::from_ron(FROZEN_ENDINGS_LEVEL).unwrap()).unwrap();
    assert_eq!(FROZEN_ENDINGS.lines().count(), 7);
    for saved in FROZEN_ENDINGS.lines() {
        let progress = |text: &str| text.trim().split_once("run:").unwrap().1.to_owned();
        assert_eq!(progress(&world.resume(saved).unwrap().save()), progress(saved));
    }
}

#[test]
fn codes_never_change() {
    use EventKind::*;
    use Kind::*;
    let kinds = [Player, Solid, Ladder, Rung, Cactus, Crate, Goal, Marker, Spawner, Enemy];
    let kinds = kinds.into_iter().chain([Kind::Checkpoint, Slope, Zone]);
    assert!(kinds.map(Kind::code).eq(0..13));
    let events = [Escape, Jump, Hit, Land, Bounce, Wrap, Enter, Collect, Leave, Squeeze, Fall];
    let later = [Death, Win, Stomp, Crumble, Break, Return, EventKind::Checkpoint, Respawn];
    assert!(events.into_iter().chain(later).chain([WallJump, Dash]).map(EventKind::code).eq(0..21));
    let letters = (0..8).map(|bit| Buttons::from_bits(1 << bit).map(|it| it.to_string()));
    assert_eq!(letters.flatten().collect::<String>(), "LRUDJSX");
}

#[test]
fn a_level_from_text_takes_the_files_that_it_names() {
    let read = |name: &str| std::fs::read(format!("levels/{name}")).unwrap();
    let names = Level::linked_files(read("canyon-1.ron"));
    assert_eq!(names, ["canyon-tuning.ron", "canyon-art.ron"]);
    let files = names.iter().map(|name| (name, read(name)));
    let level = Level::from_ron_with(read("canyon-1.ron"), files).unwrap();
    assert_eq!(level, Level::load("levels/canyon-1.ron").unwrap());
}

#[test]
fn a_fault_in_supplied_tuning_names_that_file() {
    let text = r#"(version: 1, bounds: (0, 0, 9, 9), tuning: "..\\moon.ron", objects: [])"#;
    let load = |name, tuning| Level::from_ron_with(text, [(name, tuning)]).unwrap_err().to_string();
    assert!(load("../moon.ron", "(\n  gravty: 1)").starts_with("../moon.ron:2:3: unknown field"));
    assert!(
        load("sun.ron", "()").ends_with("../moon.ron: cannot read the file: it was not supplied")
    );
}

#[test]
fn a_recording_needs_no_tuning_file() {
    let text = r#"(version: 1, bounds: (0, 0, 9, 9), tuning: "moon.ron", objects: [])"#;
    let level = Level::from_ron_with(text, [("moon.ron", "(physics: (gravity: 300))")]).unwrap();
    let replay = Replay::new("bug", "3R".parse().unwrap());
    let opened = Level::from_ron(World::new(level).unwrap().to_ron_with(replay.clone())).unwrap();
    assert_eq!((opened.settings.physics.gravity, opened.replays), (Fixed::from(300), vec![replay]));
}
