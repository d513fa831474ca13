use super::*;
use crate::formats::Format;

const NUDGE: Command = Command::Nudge { x: 1, y: 0, cell: false };

impl User {
    fn edited() -> Self {
        let mut user = Self::new();
        user.selects(&["a"]).does(NUDGE);
        user
    }

    fn finds_changed(&mut self, contents: &str) -> &mut Self {
        fs::write(self.file(), contents).unwrap();
        self.apply(FileVerb::LookAtFiles);
        self
    }

    /// Drops the editor without closing it, and starts another.
    fn crashes(self) -> Self {
        drop(self.editor);
        Self { editor: editor_in(&self.folder), folder: self.folder }
    }
}

fn theirs() -> String {
    START.replace("320, 400", "333, 400")
}

#[test]
fn opening_and_saving_changes_no_byte_and_undo_reaches_past_a_save() {
    let utf16 = crate::level::text::Encoding::Utf16Little.encode(&START.replace('\n', "\r\n"));
    for bytes in [START.into(), format!("\u{FEFF}{START}").into_bytes(), utf16] {
        let mut user = User::with(&bytes);
        assert_eq!(fs::read(user.does(Command::Save).file()).unwrap(), bytes);
        user.selects(&["a"]).does(NUDGE).does(Command::Save).does(Command::Undo);
        assert!(user.is_modified());
        assert_eq!(fs::read(user.does(Command::Save).file()).unwrap(), bytes);
    }
}

#[test]
fn leaving_unsaved_work_asks_first() {
    let mut user = User::edited();
    assert_eq!(user.does(Command::New).files().prompt(), Some(&Prompt::Unsaved(Target::New)));
    user.apply(FileVerb::Reply(Reply::Cancel));
    assert!(user.is_modified() && user.does(Command::Quit).take_requests().is_empty());
    user.apply(FileVerb::Reply(Reply::Save));
    assert!(user.on_disk().contains("161, 320") && user.take_requests() == [Request::Quit]);
}

#[test]
fn a_level_with_no_file_is_saved_before_it_is_left() {
    let mut user = User::new();
    user.does(Command::OpenExample(0))
        .does(Command::SelectAll)
        .does(NUDGE)
        .does(Command::New)
        .apply(FileVerb::Reply(Reply::Save));
    assert_eq!(user.take_requests(), [Request::PickFile(Purpose::SaveAs)]);
    let name = user.beside("mine");
    user.apply(FileVerb::Picked(Purpose::SaveAs, Some(name)));
    assert!(user.beside("mine.ron").is_file() && user.files().file_name() == "untitled.ron");
}

#[test]
fn a_bad_file_names_its_place_and_leaves_the_open_level_alone() {
    let mut user = User::edited();
    let (bad, before) = (user.beside("bad.ron"), user.text());
    fs::write(&bad, START.replace("Solid", "Slid")).unwrap();
    user.apply(FileVerb::Dropped(bad));
    user.apply(FileVerb::Reply(Reply::Discard));
    let Some(Prompt::Failure { cause, .. }) = user.files().prompt() else { panic!("no error") };
    assert!(cause.contains("bad.ron:7:") && cause.contains("Solid"), "{cause}");
    assert!(user.text() == before && user.is_modified());
}

#[test]
fn a_save_that_fails_says_why_and_keeps_the_work() {
    let mut user = User::edited();
    let nowhere = user.beside("missing/level.ron");
    user.apply(FileVerb::Picked(Purpose::SaveAs, Some(nowhere)));
    assert!(
        matches!(user.files().prompt(), Some(Prompt::Failure { cause, .. }) if cause.contains("missing"))
    );
    assert!(
        user.is_modified() && user.files().path() == Some(&user.file()) && user.on_disk() == START
    );
}

#[test]
fn an_outside_change_reloads_as_one_undo_step() {
    let mut user = User::new();
    user.selects(&["b"]).finds_changed(&theirs());
    assert!(user.only_selected().rect.x == 333.into() && !user.is_modified());
    assert_eq!(user.does(Command::Undo).text(), START);
}

#[test]
fn an_outside_change_over_unsaved_work_loses_neither_side() {
    let mut user = User::edited();
    let mine = user.text();
    assert_eq!(
        user.finds_changed(&theirs()).files().prompt(),
        Some(&Prompt::Conflict { flaw: None })
    );
    user.apply(FileVerb::Reply(Reply::Discard));
    assert_eq!((user.text(), user.does(Command::Undo).text()), (theirs(), mine.clone()));

    let mut user = User::edited();
    fs::write(user.file(), theirs()).unwrap();
    assert_eq!(user.does(Command::Save).on_disk(), theirs(), "it saved without asking");
    user.apply(FileVerb::Reply(Reply::Save));
    let backup = fs::read_dir(user.beside("data/overwritten")).unwrap().next().unwrap().unwrap();
    assert_eq!((user.on_disk(), fs::read_to_string(backup.path()).unwrap()), (mine, theirs()));
}

#[test]
fn a_half_written_or_deleted_file_costs_nothing() {
    let mut user = User::new();
    assert!(user.finds_changed(&START[..90]).text() == START && user.is_modified());
    assert!(user.finds_changed(&theirs()).text() == theirs() && !user.is_modified());
    fs::remove_file(user.file()).unwrap();
    user.apply(FileVerb::LookAtFiles);
    assert_eq!(user.does(Command::Save).on_disk(), theirs());
}

#[test]
fn the_next_start_offers_what_a_crash_left() {
    let user = User::edited();
    let mine = user.text();
    assert!(
        editor_in(&user.folder).files().leftover().is_none(),
        "a running editor's copy was offered"
    );
    let mut user = user.crashes();
    assert_eq!(
        (user.files().leftover().unwrap().name(), user.on_disk()),
        ("level.ron".into(), START.into())
    );
    user.apply(FileVerb::Open(Target::Leftover));
    assert!(user.text() == mine && user.is_modified() && user.files().path() == Some(&user.file()));

    let mut user = user.crashes();
    user.apply(FileVerb::Open(Target::Leftover));
    assert_eq!(user.does(Command::Save).on_disk(), mine);
    assert!(user.crashes().files().leftover().is_none());
}

#[test]
fn a_tuning_file_is_shared_followed_and_found_from_another_folder() {
    let mut user = User::new();
    let (tuning, moved) = (user.beside("hero.ron"), user.beside("world/level.ron"));
    user.types(Property::Knob(&knobs::GRAVITY), "900")
        .apply(FileVerb::Picked(Purpose::ShareTuning, Some(tuning.clone())));
    assert!(
        !user.does(Command::Save).on_disk().contains("900") && user.on_disk().contains("hero.ron")
    );

    fs::write(&tuning, "(physics: (gravity: 700))").unwrap();
    user.apply(FileVerb::LookAtFiles);
    assert!(user.settings().physics.gravity == 700.into() && !user.is_modified());

    fs::create_dir(user.beside("world")).unwrap();
    user.apply(FileVerb::Picked(Purpose::SaveAs, Some(moved.clone())));
    user.selects(&["a"])
        .does(NUDGE)
        .does(Command::Undo)
        .does(Command::Undo)
        .does(Command::Redo)
        .does(Command::Save);
    assert_eq!(Level::load(moved).unwrap().settings.physics.gravity, 700.into());
    assert_eq!(user.settings().physics.gravity, 700.into(), "undo brought back the old tuning");
}

#[test]
fn every_format_exports_but_never_over_the_level_itself() {
    let mut user = User::edited();
    for format in Format::ALL.into_iter().filter(|it| *it != Format::Html) {
        let path = user.beside(&format!("out.{}", format.extension()));
        user.apply(FileVerb::Picked(Purpose::Export(format), Some(path.clone())));
        assert!(
            format.is_picture()
                || crate::formats::load(&path).unwrap().level.objects
                    == user.document().content().level().objects
        );
        assert!(fs::metadata(path).unwrap().len() > 100);
    }
    assert!(!fs::read_to_string(user.beside("out.ron")).unwrap().contains("walk"));
    let own = user.file();
    user.apply(FileVerb::Picked(Purpose::Export(Format::Ron), Some(own)));
    assert!(user.files().prompt().is_some() && user.on_disk() == START);
}

#[test]
fn a_game_is_exported_as_it_stands_once_there_is_a_runtime() {
    let mut user = User::edited();
    let (page, runtime) = (user.beside("game.html"), user.beside("runtime"));
    let export = FileVerb::Picked(Purpose::Export(Format::Html), Some(page.clone()));
    user.set_runtime_folder(&runtime);
    user.apply(export.clone());
    let prompt = user.files().prompt();
    assert!(matches!(prompt, Some(Prompt::Failure { cause, .. }) if cause.contains("web/build")));
    assert!(!page.exists());

    user.apply(FileVerb::Reply(Reply::Cancel));
    crate::testing::put_runtime(user.host(), &runtime);
    user.apply(export);
    assert_eq!(user.files().prompt(), None);
    let unsaved = Level { replays: Vec::new(), ..user.document().content().level() };
    let quoted = serde_json::to_string(&unsaved.to_ron()).unwrap();
    assert!(fs::read_to_string(page).unwrap().contains(&quoted) && user.on_disk() == START);
}

#[test]
fn recovered_work_does_not_silently_overwrite_a_later_change() {
    let mut user = User::edited().crashes();
    fs::write(user.file(), theirs()).unwrap();
    user.apply(FileVerb::Open(Target::Leftover));
    user.apply(FileVerb::Reply(Reply::Cancel));
    assert_eq!(user.does(Command::Save).files().prompt(), Some(&Prompt::Conflict { flaw: None }));
    assert_eq!(user.on_disk(), theirs());
}
