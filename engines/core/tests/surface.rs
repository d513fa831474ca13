//! What no binding's own tests can reach.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

use std::sync::Arc;

use cholla::{Buttons, Level, World};
use cholla_binding::records::{BOUNDS, NO_KIND, NO_OBJECT, Ref, Vec2};
use cholla_binding::{
    Act, Button, ErrorCode, EventKind, Kind, LEVELS, RUNS, Result, Session, Stage, Text, guarded,
    restore,
};

const LEVEL: &str = include_str!("../../../tests/frozen/v1/saved-level.ron");

fn stage() -> Arc<Stage> {
    Arc::new(Stage::load(LEVEL.as_bytes(), Vec::new()).unwrap())
}

fn code<T>(result: Result<T>) -> Option<ErrorCode> {
    result.err().map(|error| error.code)
}

macro_rules! assert_codes_agree {
    ($type:ident: $($name:ident)*) => {
        $(assert_eq!($type::$name as u32, cholla::$type::$name.code());)*
    };
}

#[test]
fn the_codes_are_the_librarys() {
    assert_codes_agree!(Kind: Player Solid Ladder Rung Cactus Crate Goal Marker Spawner Enemy
        Checkpoint Slope Zone);
    assert_codes_agree!(EventKind: Escape Jump Hit Land Bounce Wrap Enter Collect Leave Squeeze
        Fall Death Win Stomp Crumble Break Return Checkpoint Respawn WallJump Dash);
    use Button::{Dash, Down, Jump, Left, Right, Swap, Up};
    let held = [Left, Right, Up, Down, Jump, Swap, Dash].map(|it| Buttons::from_bits(it as u32));
    assert_eq!(held.map(|it| it.unwrap().to_string()).concat(), "LRUDJSX");
}

#[test]
fn an_id_and_its_record_stand_for_each_other() {
    let stage = stage();
    for (id, index, serial) in [("hero", 0, 0), ("rain#12", 11, 12), ("bounds", BOUNDS, 0)] {
        assert_eq!(stage.find(id), Ref { index, serial });
        assert_eq!(stage.id(Ref { index, serial }).unwrap(), id);
    }
    assert_eq!(["hero#1", "rain#0", ""].map(|id| stage.find(id).index), [NO_OBJECT; 3]);
}

#[test]
fn an_object_is_not_taken_for_a_wall_or_a_spawned_thing_with_its_id() {
    let text = br#"(version: 1, bounds: (0, 0, 99, 99), objects: [
        Player(id: "hero", rect: (0, 9, 9, 9)),
        Solid(id: "bounds", rect: (0, 0, 99, 9)),
        Spawner(id: "s", rect: (0, 9, 9, 9), spawns: Marker, size: (9, 9), every: 0.05),
        Marker(id: "s#1", rect: (0, 9, 9, 9)),
    ])"#;
    let mut run = Session::start(Stage::load(text, Vec::new()).unwrap().into(), None);
    let mut named = Vec::new();
    for _ in 0..9 {
        run.step(Button::Left as u32).unwrap();
        named.extend(run.events().iter().map(|event| event.object));
    }
    for (index, serial) in [(2, 1), (3, 0)] {
        assert!(named.contains(&Ref { index, serial }), "{named:?}");
    }
    let pressed: Vec<_> = run.contacts().iter().map(|contact| contact.b.index).collect();
    assert!(pressed.contains(&BOUNDS) && pressed.contains(&1), "{pressed:?}");
}

#[test]
fn a_panic_is_an_error_that_spoils_only_its_own_run() {
    let [spoiled, other] = [(); 2].map(|()| RUNS.open(Session::start(stage(), None)));
    let error = guarded(|| RUNS.with::<()>(spoiled, |_| panic!("oh"))).unwrap_err();
    assert_eq!((error.code, &*error.message), (ErrorCode::Internal, "a bug in Cholla: oh"));
    assert_eq!(code(RUNS.with(spoiled, |run| run.step(0))), Some(ErrorCode::Internal));
    assert_eq!(code(RUNS.with(other, |run| run.step(0))), None);
    assert_eq!(code(RUNS.close(spoiled)), None);
}

#[test]
fn a_null_closed_or_mistaken_handle_is_an_error() {
    let closed = RUNS.open(Session::start(stage(), None));
    RUNS.close(closed).unwrap();
    let level = LEVELS.open(Stage::load(LEVEL.as_bytes(), Vec::new()).unwrap());
    for handle in [0, closed, level] {
        assert_eq!(code(RUNS.with(handle, |run| run.step(0))), Some(ErrorCode::BadHandle));
    }
}

#[test]
fn a_long_recording_goes_back_with_its_run() {
    let play = |run, ticks: std::ops::Range<u32>| {
        for tick in ticks {
            let tilt = Act::Tilt(Vec2 { x: f64::from(tick % 7) - 3.0, y: 0.0 });
            RUNS.with(run, |run| run.act(tilt).and_then(|()| run.step(tick % 32))).unwrap();
        }
    };
    let run = RUNS.open(Session::start(stage(), Some(u64::MAX)));
    play(run, 0..100);
    let snapshot = RUNS.snapshot(run).unwrap();
    play(run, 100..300);
    restore(run, snapshot).unwrap();
    play(run, 500..600);

    let (text, hash) = RUNS.with(run, |run| Ok((run.recording("🌵")?, run.hash()))).unwrap();
    let level = Level::from_ron(text).unwrap();
    let replay = level.replay("🌵").unwrap().clone();
    let mut again = World::new(level).unwrap().start_with_seed(replay.seed.unwrap());
    (0..replay.inputs.ticks()).for_each(|_| again.step_script(&replay.inputs));
    assert_eq!((again.tick(), again.hash()), (200, hash));
}

#[test]
fn an_action_that_no_replay_could_hold_is_refused() {
    let mut run = Session::start(stage(), None);
    let (fast, far) = (Vec2 { x: 1e6, y: -1e6 }, Vec2 { x: -1e7, y: 1e7 });
    let beyond = |it: Vec2| Vec2 { x: it.x * 1.000_001, ..it };
    for act in [Act::Kick(beyond(fast)), Act::Tilt(beyond(fast)), Act::Place(beyond(far))] {
        assert_eq!(code(run.act(act)), Some(ErrorCode::BadArgument));
    }
    for act in [Act::Kick(fast), Act::Tilt(fast), Act::Place(far)] {
        run.act(act).unwrap();
    }
    run.step(0).unwrap();
    assert_eq!(Level::from_ron(run.recording("edge").unwrap()).unwrap().replays.len(), 1);
}

#[test]
fn files_are_named_with_forward_slashes() {
    let text = r#"(version: 2, bounds: (0, 0, 99, 99), art: "..\\art.ron",
        sheets: [(name: "rock", image: "art\\rock.png", size: (16, 16), tile: (16, 16))],
        skins: [(name: "ground", kind: Solid, sheet: "rock")],
        objects: [Solid(rect: (0, 0, 16, 16)), Goal(rect: (0, 50, 9, 9), next: "caves\\two.ron")])"#;
    let stage = Arc::new(Stage::load(text.as_bytes(), Vec::new()).unwrap());
    assert_eq!(Level::linked_files(text), ["../art.ron"]);
    assert_eq!(stage.text(Text::Image, 0), Ok("art/rock.png"));
    assert_eq!([0, 1].map(|object| stage.text(Text::Next, object).unwrap()), ["", "caves/two.ron"]);
    let drawing = Session::start(stage.clone(), None).drawing(stage.bounds()).unwrap();
    assert!(drawing.iter().any(|it| it.image == 0 && it.kind == NO_KIND));
}

#[test]
fn an_art_file_that_is_missing_or_broken_is_a_warning() {
    let text = br#"(version: 2, bounds: (0, 0, 99, 99), art: "art.ron", objects: [])"#;
    for files in [vec![], vec![("art.ron".into(), b"(oops".into())]] {
        let stage = Stage::load(text, files).unwrap();
        assert_eq!(stage.count(Text::Warning), 1);
        assert!(stage.text(Text::Warning, 0).unwrap().contains("art.ron"));
    }
    assert_eq!(stage().count(Text::Warning), 0);
    assert_eq!(code(stage().text(Text::Warning, 0)), Some(ErrorCode::NotFound));
}

#[test]
fn a_stored_replay_that_names_no_object_is_refused() {
    let stage = Stage::load(LEVEL.replace("respawn()", "off(ghost)").as_bytes(), Vec::new());
    let started = Session::start_replay(stage.unwrap().into(), "through");
    assert_eq!(code(started), Some(ErrorCode::NotFound));
}
