//! The editor needs nothing of the machine but what its host gives it.

use super::*;
use crate::solve::Verdict;
use crate::testing::bare_host;

#[test]
fn the_editor_works_with_no_disk_no_threads_and_no_real_clock() {
    let (host, slices) = bare_host();
    let level = START.replace("// the ground", "Goal(rect: (700, 32, 32, 32)),");
    let level = level
        .replace("objects: [", "tuning: \"../hero.ron\",\nobjects: [")
        .replace("120R", "200000L");
    host.storage.write("/game/levels/one.ron".as_ref(), level.as_bytes()).unwrap();
    host.storage.write("/game/hero.ron".as_ref(), b"(physics: (gravity: 900))").unwrap();
    let frames_until = |editor: &mut Editor, is_done: fn(&Editor) -> bool| {
        let frames = (1..10_000).find(|_| {
            editor.update();
            slices.work(&host.stopwatch(), Duration::from_millis(4));
            is_done(editor)
        });
        frames.unwrap()
    };

    let mut editor = Editor::new(host.clone(), Preferences::default());
    // The solver is on only for its verdict, since sampling the sliders takes millions of ticks.
    editor.ask(Command::Toggle(Switch::Solver));
    editor.ask(FileVerb::Start(Some("/game/levels/one.ron".into())));
    let frames = frames_until(&mut editor, |it| it.playback().timeline().unwrap().is_complete());
    assert!(frames > 1, "a long run is recorded in slices");
    editor.ask(Command::Toggle(Switch::Solver));
    frames_until(&mut editor, |it| matches!(it.solving().verdict(), Some(Verdict::Beatable(_))));

    editor.ask(Command::Toggle(Switch::Solver));

    host.storage.write("/game/hero.ron".as_ref(), b"(physics: (gravity: 700))").unwrap();
    frames_until(&mut editor, |it| it.settings().physics.gravity == 700.into());

    editor.ask(EditVerb::SelectIds(vec!["a".into()]));
    editor.ask(Command::Delete);
    editor.update();
    drop(editor);
    let mut editor = Editor::new(host.clone(), Preferences::default());
    editor.ask(FileVerb::Open(Target::Leftover));
    editor.ask(Command::Save);
    editor.update();
    let saved = host.load("/game/levels/one.ron".as_ref()).unwrap().text;
    assert_eq!(saved, level.replace("        Solid(id: \"a\", rect: (160, 320, 64, 32)),\n", ""));
}

#[test]
fn without_threads_a_map_is_imported_over_many_frames() {
    let (host, slices) = bare_host();
    let objects = "<object width='8' height='8'/>".repeat(2000);
    let map = format!(
        "<map width='9' height='9' tilewidth='8' tileheight='8'>\
         <objectgroup name='walls'>{objects}</objectgroup></map>"
    );
    host.storage.write("/cave.tmx".as_ref(), map.as_bytes()).unwrap();
    let preferences = Preferences { solver: false, ..Preferences::default() };
    let mut editor = Editor::new(host.clone(), preferences);
    editor.ask(FileVerb::Import(ImportVerb::Start("/cave.tmx".into())));
    let frames = (1..10_000).find(|_| {
        editor.update();
        slices.work(&host.stopwatch(), Duration::from_micros(100));
        editor.files().import().unwrap().ready().is_some()
    });
    assert!(frames.unwrap() > 20, "{frames:?}");
    assert_eq!(editor.files().import().unwrap().ready().unwrap().world.len(), 2000);
}

#[test]
fn asking_changes_nothing_until_the_update_which_keeps_the_order() {
    let mut user = User::new();
    user.ask(FieldVerb::Type(Property::Knob(&knobs::GRAVITY), "2525".into()));
    user.ask(Command::Save);
    assert!(user.fields().draft().is_none());
    assert!(user.update() && !user.update());
    assert!(user.on_disk().contains("gravity: 2525"));
}
