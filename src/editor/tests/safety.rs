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
    user.look_at_files();
    let cases = [
        (Purpose::ShareTuning, "level.ron"),
        (Purpose::Export(Format::Ron), "level.ron"),
        (Purpose::Export(Format::Ron), "hero.ron"),
        (Purpose::SaveAs, "hero.ron"),
    ];
    for (purpose, name) in cases {
        let path = user.beside(name);
        user.file_picked(purpose, Some(path));
        assert!(matches!(user.question(), Some(Question::Failure { .. })), "{purpose:?} {name}");
        user.answer(Answer::Discard);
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
        for answer in [Answer::Cancel, Answer::Discard] {
            user.file_picked(purpose, Some(path.clone()));
            assert!(matches!(user.question(), Some(Question::Replace { .. })), "{purpose:?}");
            assert_eq!(fs::read(&path).unwrap(), b"Buy milk");
            user.answer(answer);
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
    user.file_picked(Purpose::SaveAs, Some(file));
    assert_eq!(user.question(), Some(&Question::Conflict { flaw: None }));
}

#[test]
fn a_level_opens_without_its_tuning_file_until_that_is_located() {
    let mut user = User::with(tuned());
    assert_eq!((user.problem_count(), user.settings().physics.gravity), (1, 1800.into()));
    user.selects(&["a"]).does(Command::Delete).does(Command::Save);
    assert!(user.on_disk().contains("tuning: \"hero.ron\",\n    physics: (max_fall: 2000),"));
    let export = user.beside("ship.ron");
    user.file_picked(Purpose::Export(Format::Ron), Some(export.clone()));
    assert!(
        user.question().is_some() && !export.exists(),
        "it was exported with the wrong physics"
    );
    user.answer(Answer::Cancel);

    let found = user.beside("moved.ron");
    fs::write(&found, "(physics: (gravity: 700, max_fall: 50))").unwrap();
    user.file_dropped(found);
    user.does(Command::Save);
    let physics = Level::load(user.file()).unwrap().settings.physics;
    assert_eq!((physics.gravity, physics.max_fall), (700.into(), 2000.into()));
    assert_eq!((user.problem_count(), user.settings().physics), (0, physics));
}

#[test]
fn a_recovery_copy_opens_without_its_tuning_file() {
    let mut user = User::with(tuned());
    user.selects(&["a"]).does(Command::Delete).leave_work_behind();
    user.editor = Editor::new(Host::default(), Preferences::default());
    user.editor = editor_in(&user.folder);
    user.open(Target::Leftover);
    assert_eq!((user.question(), user.world().object("a")), (None, None));
    assert!(user.settings().tuning_flaw().is_some());
}

#[test]
fn a_value_that_is_spelled_out_never_overrules_what_the_editor_shows() {
    let mut user = User::with(START.replace("objects: [", "physics: (gravity: 1800),\nobjects: ["));
    let tuning = user.beside("hero.ron");
    fs::write(&tuning, "(physics: (gravity: 700))").unwrap();
    user.file_picked(Purpose::Tuning, Some(tuning));
    user.does(Command::Save);
    assert_eq!((user.question(), Level::load(user.file()).unwrap()), (None, user.level()));
}

fn loose_takes(editor: &Editor) -> Vec<String> {
    editor.takes().skip(editor.replays().len()).map(|(_, it)| it.inputs.to_string()).collect()
}

#[test]
fn recent_takes_outlast_opening_and_quitting() {
    let mut user = User::new();
    let file = user.file();
    for ticks in 1..=21 {
        user.add_played(Replay::new("", format!("{ticks}L").parse().unwrap()));
    }
    user.does(Command::New);
    assert_eq!(loose_takes(&user), [""; 0]);
    user.open_file(&file).unwrap();
    user.does(Command::Control(Start::Beginning)).waits(3, Buttons::RIGHT).run(Command::Quit);

    let mut again = editor_in(&user.folder);
    again.open_file(&file).unwrap();
    let expected: Vec<_> = (3..=21).map(|ticks| format!("{ticks}L")).chain(["3R".into()]).collect();
    assert_eq!((loose_takes(&again), again.is_modified()), (expected, false));
}

#[test]
fn a_deleted_take_stays_deleted_and_another_windows_take_stays() {
    let mut user = User::new();
    let (file, mut other) = (user.file(), editor_in(&user.folder));
    other.open_file(&file).unwrap();
    user.add_played(Replay::new("", "1L".parse().unwrap()));
    user.settle();
    other.add_played(Replay::new("", "2L".parse().unwrap()));
    other.settle();
    user.delete_take(TakeId::Loose(0));
    user.open(Target::File(file));
    assert_eq!(loose_takes(&user), ["2L"]);
}

#[test]
fn renaming_a_spawner_takes_its_objects_ids_along_and_undo_brings_them_back() {
    let more =
        r##"Spawner(id: "s", rect: (0, 99, 8, 8)), Marker(id: "s#9", rect: (0, 200, 8, 8)),"##;
    let mut user =
        User::with(START.replace("// the ground", more).replace("120R", "off(s#3) on(s#9) 5R"));
    let key = user.world().key_of("s").unwrap();
    user.toggle_breakpoint(Breakpoint::Contact("s#3".into()));
    user.types(Property::Id(key), "cacti");
    user.toggle_breakpoint(Breakpoint::Death);
    let state = |user: &User| (user.script().to_string(), user.breakpoints().to_vec());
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
    user.set_camera_mode(CameraMode::Follow);
    let [first, last] = [0, 150].map(|tick| user.seeks(tick).current_run().unwrap().view());
    assert!(last.x > first.x && last.contains(user.hero()), "{first} {last}");
    user.set_camera_mode(CameraMode::Fixed);
    assert_eq!(user.settings().camera, crate::Camera::default());
}

#[test]
fn a_file_that_is_pasted_is_opened() {
    let mut user = User::new();
    let other = user.beside("my cave.ron");
    fs::write(&other, START).unwrap();
    user.paste(&format!("file://{}\r\n", other.display()).replace(' ', "%20"));
    assert_eq!(user.path(), Some(&*other));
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
