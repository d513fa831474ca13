//! The editor destroys no file, loses no work and locks nobody out.

use super::*;
use crate::formats::Format;
use crate::level::{CameraMode, Replay};
use crate::replay::Breakpoint;

/// The starting level with a tuning file, and one value of its own that equals the default.
fn tuned() -> String {
    START.replace(
        "objects: [",
        "tuning: \"hero.ron\",\n    physics: (max_fall: 2000),\n    objects: [",
    )
}

#[test]
fn nothing_that_is_made_from_the_level_replaces_its_files() {
    let mut user = User::with(tuned());
    fs::write(user.beside("hero.ron"), "()").unwrap();
    user.apply(FileVerb::LookAtFiles);
    let cases = [
        (Purpose::ShareTuning, "level.ron"),
        (Purpose::Export(Format::Ron), "level.ron"),
        (Purpose::Export(Format::Ron), "hero.ron"),
        (Purpose::SaveAs, "hero.ron"),
    ];
    for (purpose, name) in cases {
        let path = user.beside(name);
        user.apply(FileVerb::Picked(purpose, Some(path)));
        assert!(
            matches!(user.files().prompt(), Some(Prompt::Failure { .. })),
            "{purpose:?} {name}"
        );
        user.apply(FileVerb::Reply(Reply::Discard));
    }
    assert_eq!(
        (user.on_disk(), fs::read(user.beside("hero.ron")).unwrap()),
        (tuned(), b"()".into())
    );
}

#[test]
fn another_sort_of_file_is_replaced_only_after_a_question_and_a_backup() {
    let purposes = [Purpose::SaveAs, Purpose::ShareTuning, Purpose::Export(Format::Json)];
    for (purpose, name) in purposes.into_iter().zip(["notes.ron", "notes.ron", "notes.json"]) {
        let mut user = User::new();
        let path = user.beside(name);
        fs::write(&path, "Buy milk").unwrap();
        for answer in [Reply::Cancel, Reply::Discard] {
            user.apply(FileVerb::Picked(purpose, Some(path.clone())));
            assert!(matches!(user.files().prompt(), Some(Prompt::Replace { .. })), "{purpose:?}");
            assert_eq!(fs::read(&path).unwrap(), b"Buy milk");
            user.apply(FileVerb::Reply(answer));
        }
        assert_ne!(fs::read(&path).unwrap(), b"Buy milk");
        let backup = fs::read_dir(user.beside("data/overwritten")).unwrap().next().unwrap();
        assert_eq!(fs::read(backup.unwrap().path()).unwrap(), b"Buy milk");
    }
}

#[test]
fn save_as_under_the_same_name_still_asks_about_an_outside_change() {
    let mut user = User::new();
    let file = user.file();
    fs::write(&file, START.replace("the ground", "theirs")).unwrap();
    user.apply(FileVerb::Picked(Purpose::SaveAs, Some(file)));
    assert_eq!(user.files().prompt(), Some(&Prompt::Conflict { flaw: None }));
}

#[test]
fn a_level_opens_without_its_tuning_file_until_that_is_located() {
    let mut user = User::with(tuned());
    assert_eq!((user.problems().count(), user.settings().physics.gravity), (1, 1800.into()));
    user.selects(&["a"]).does(Command::Delete).does(Command::Save);
    assert!(user.on_disk().contains("tuning: \"hero.ron\",\n    physics: (max_fall: 2000),"));
    let export = user.beside("ship.ron");
    user.apply(FileVerb::Picked(Purpose::Export(Format::Ron), Some(export.clone())));
    assert!(
        user.files().prompt().is_some() && !export.exists(),
        "it was exported with the wrong physics"
    );
    user.apply(FileVerb::Reply(Reply::Cancel));

    let found = user.beside("moved.ron");
    fs::write(&found, "(physics: (gravity: 700, max_fall: 50))").unwrap();
    user.apply(FileVerb::Dropped(found));
    user.does(Command::Save);
    let physics = Level::load(user.file()).unwrap().settings.physics;
    assert_eq!((physics.gravity, physics.max_fall), (700.into(), 2000.into()));
    assert_eq!((user.problems().count(), user.settings().physics), (0, physics));
}

#[test]
fn a_recovery_copy_opens_without_its_tuning_file() {
    let mut user = User::with(tuned());
    user.selects(&["a"]).does(Command::Delete).apply(FileVerb::LeaveWorkBehind);
    user.editor = Editor::new(Host::desktop(), Preferences::default());
    user.editor = editor_in(&user.folder);
    user.apply(FileVerb::Open(Target::Leftover));
    assert_eq!((user.files().prompt(), user.world().object("a")), (None, None));
    assert!(user.settings().tuning_flaw().is_some());
    user.apply(Command::Pick(Purpose::Export(Format::Json)));
    assert!(
        matches!(user.files().prompt(), Some(Prompt::Failure { .. })),
        "before a name is asked"
    );
    user.apply(FileVerb::Reply(Reply::Cancel));
}

#[test]
fn a_value_that_is_spelled_out_never_overrules_what_the_editor_shows() {
    let mut user = User::with(START.replace("objects: [", "physics: (gravity: 1800),\nobjects: ["));
    let tuning = user.beside("hero.ron");
    fs::write(&tuning, "(physics: (gravity: 700))").unwrap();
    user.apply(FileVerb::Picked(Purpose::Tuning, Some(tuning)));
    user.does(Command::Save);
    assert_eq!(
        (user.files().prompt(), Level::load(user.file()).unwrap()),
        (None, user.document().content().level())
    );
}

fn loose_takes(editor: &Editor) -> Vec<String> {
    editor
        .document()
        .takes()
        .skip(editor.document().replays().len())
        .map(|(_, it)| it.inputs.to_string())
        .collect()
}

#[test]
fn recent_takes_outlast_opening_and_quitting() {
    let mut user = User::new();
    let file = user.file();
    for ticks in 1..=21 {
        user.apply(PlaybackVerb::AddPlayed(Replay::new("", format!("{ticks}L").parse().unwrap())));
    }
    user.does(Command::New);
    assert_eq!(loose_takes(&user), [""; 0]);
    user.opens(&file);
    user.does(Command::Control(Start::Beginning)).waits(3, Buttons::RIGHT).apply(Command::Quit);

    let mut again = editor_in(&user.folder);
    again.opens(&file);
    let expected: Vec<_> = (3..=21).map(|ticks| format!("{ticks}L")).chain(["3R".into()]).collect();
    assert_eq!((loose_takes(&again), again.is_modified()), (expected, false));
}

#[test]
fn a_deleted_take_stays_deleted_and_another_windows_take_stays() {
    let mut user = User::new();
    let (file, mut other) = (user.file(), editor_in(&user.folder));
    other.opens(&file);
    user.apply(PlaybackVerb::AddPlayed(Replay::new("", "1L".parse().unwrap())));
    user.settle();
    other.apply(PlaybackVerb::AddPlayed(Replay::new("", "2L".parse().unwrap())));
    other.settle();
    user.apply(PlaybackVerb::DeleteTake(TakeId::Loose(0)));
    user.apply(FileVerb::Open(Target::File(file)));
    assert_eq!(loose_takes(&user), ["2L"]);
}

#[test]
fn renaming_a_spawner_takes_its_objects_ids_along_and_undo_brings_them_back() {
    let more =
        r##"Spawner(id: "s", rect: (0, 99, 8, 8)), Marker(id: "s#9", rect: (0, 200, 8, 8)),"##;
    let mut user =
        User::with(START.replace("// the ground", more).replace("120R", "off(s#3) on(s#9) 5R"));
    let key = user.world().key_of("s").unwrap();
    user.apply(PlaybackVerb::ToggleBreakpoint(Breakpoint::Contact("s#3".into())));
    user.types(Property::Id(key), "cacti");
    user.apply(PlaybackVerb::ToggleBreakpoint(Breakpoint::Death));
    let state = |user: &User| {
        (user.playback().script().to_string(), user.document().breakpoints().to_vec())
    };
    let expected = |name: &str| {
        let script: crate::Script = format!("off({name}#3) on(s#9) 5R").parse().unwrap();
        (
            script.to_string(),
            vec![Breakpoint::Contact(format!("{name}#3").into()), Breakpoint::Death],
        )
    };
    assert_eq!(state(&user), expected("cacti"));
    assert_eq!(state(user.does(Command::Undo)), expected("s"));
    assert_eq!(state(user.does(Command::Redo)), expected("cacti"));
}

#[test]
fn a_stop_added_straight_after_drawing_can_be_dragged() {
    let mut user = User::new();
    user.wields(Kind::Solid).drags(at(416, 96), at(480, 128)).does(Command::AddPathPoint);
    user.drags(at(544, 112), at(544, 240));
    assert_eq!(user.only_selected().path_or_default().points, [at(512, 224)]);
}

#[test]
fn a_camera_that_is_told_to_follow_does() {
    let mut user = User::with(START.replace("120R", "150R"));
    user.apply(EditVerb::SetCameraMode(CameraMode::Follow));
    let [first, last] = [0, 150].map(|tick| user.seeks(tick).current_run().unwrap().view());
    assert!(last.x > first.x && last.contains(user.hero()), "{first} {last}");
    user.apply(EditVerb::SetCameraMode(CameraMode::Fixed));
    assert_eq!(user.settings().camera, crate::Camera::default());
}

#[test]
fn a_file_that_is_pasted_is_opened() {
    let address: fn(&str) -> String = |path| {
        let path = path.replace('\\', "/").replace(' ', "%20");
        format!("file:///{}\r\n", path.trim_start_matches('/'))
    };
    for copied in [address, |path| format!("\"{path}\"")] {
        let mut user = User::new();
        let other = user.beside("my cave.ron");
        fs::write(&other, START).unwrap();
        user.apply(Verb::Paste(copied(other.to_str().unwrap())));
        assert_eq!(user.files().path(), Some(&*other));
    }
}

#[test]
fn what_will_be_spawned_is_drawn_until_it_is_there() {
    let mut user = User::among(r#"Spawner(rect: (400, 99, 64, 32), every: 2, limit: 1),"#);
    let mut faint_cactus = |tick| {
        let shapes = user.seeks(tick).picture().shapes;
        shapes.iter().any(|shape| {
            matches!(shape, crate::scene::Shape::Rounded { ink, .. }
                if ink.role == crate::scene::Role::Cactus && ink.opacity < 1.0)
        })
    };
    assert_eq!([faint_cactus(0), faint_cactus(200)], [true, false]);
}

#[test]
fn a_text_that_cannot_hold_the_level_is_written_afresh_only_on_request() {
    let mut user = User::new();
    // The level is not what its text reads as, so no patch of that text gives it.
    let mut level = user.document().content().level();
    level.objects[1].rect.w = 640.into();
    let source = user.document().content().as_opened().clone();
    user.document.reopen(document::Content::new(source, level.clone()));
    for answer in [Reply::Cancel, Reply::Discard] {
        user.does(Command::Save);
        assert!(matches!(user.files().prompt(), Some(Prompt::Retype { .. })));
        assert_eq!(user.on_disk(), START);
        user.apply(FileVerb::Reply(answer));
    }
    assert_eq!(Level::load(user.file()).unwrap(), level);
    assert_eq!(fs::read_dir(user.beside("data/overwritten")).unwrap().count(), 1);
}

#[test]
fn a_level_made_from_json_keeps_its_takes_and_spares_its_source() {
    let mut user = User::new();
    let json = user.beside("level.json");
    user.apply(FileVerb::Picked(Purpose::Export(Format::Json), Some(json.clone())));
    user.opens(&json);
    user.apply(PlaybackVerb::AddPlayed(Replay::new("", "9L".parse().unwrap())));
    user.does(Command::New).opens(&json);
    assert_eq!(loose_takes(&user), ["9L"]);
    user.apply(FileVerb::Picked(Purpose::Export(Format::Json), Some(json)));
    assert!(matches!(user.files().prompt(), Some(Prompt::Failure { .. })));
}

#[test]
fn a_change_to_the_tuning_file_is_no_unsaved_change_of_the_level() {
    let mut user = User::with(tuned());
    user.selects(&["a"]).does(Command::Delete);
    fs::write(user.beside("hero.ron"), "(physics: (gravity: 700))").unwrap();
    user.apply(FileVerb::LookAtFiles);
    assert_eq!(user.document().saved_settings(), user.settings());
}
