//! Testers' tries, and the heat map of their deaths.

use std::sync::Arc;

use super::*;
use crate::formats::{PlayedLevel, Tries, Try};

const THORN: &str = r#"Cactus(id: "thorn", rect: (300, 32, 16, 32)),"#;
/// Both die within their ticks: on the thorn, and in a pit left of the start.
const INTO_THE_THORN: &str = "120R";
const OFF_THE_EDGE: &str = "30L 60-";

/// A try of so many ticks, in a level that runs otherwise than any here.
fn played_in(file: &str, name: &str, ticks: u64) -> Try {
    let level = PlayedLevel { file: file.into(), name: name.into(), fingerprint: "0".repeat(16) };
    let inputs = format!("{ticks}R").parse().unwrap();
    Try { seed: ticks, outcome: Status::Dead, inputs, level: level.into() }
}

impl User {
    fn titled(name: &str) -> Self {
        Self::with(START.replace("bounds:", &format!("name: {name:?}, bounds:")))
    }

    fn played(&self, seed: u64, inputs: &str) -> Try {
        let level = Arc::new(PlayedLevel::of(self.world(), self.files().file_name()));
        Try { seed, outcome: Status::Dead, inputs: inputs.parse().unwrap(), level }
    }

    fn handed(&self, name: &str, tries: impl IntoIterator<Item = Try>) -> PathBuf {
        fs::write(self.beside(name), Tries(tries.into_iter().collect()).to_ron()).unwrap();
        self.beside(name)
    }

    fn drops_together(&mut self, files: &[&PathBuf]) -> &mut Self {
        self.apply(FileVerb::DroppedSeveral(files.iter().map(|it| (*it).clone()).collect()));
        self.settle();
        self
    }

    fn try_lengths(&self) -> Vec<u64> {
        self.document().tries().map(|(_, it)| it.inputs.ticks()).collect()
    }

    fn hot_spots(&self) -> Vec<String> {
        self.heat_map().unwrap().spots().iter().map(HotSpot::causes).collect()
    }

    fn with_deaths() -> Self {
        let with_pit = START.replace("(0, 0, 800, 32)", "(32, 0, 768, 32)");
        let mut user = Self::with(with_pit.replace("// the ground", THORN).replace("120R", "9R"));
        let twice = format!("{INTO_THE_THORN} respawn() {INTO_THE_THORN}");
        let scripts = [&twice, OFF_THE_EDGE, INTO_THE_THORN, "5R"];
        let file = user.handed("t.ron", (0..).zip(scripts).map(|(n, it)| user.played(n, it)));
        user.drops_together(&[&file]);
        user
    }
}

#[test]
fn testers_add_up_in_one_step_and_a_second_drop_adds_nothing() {
    let mut user = User::new();
    let ann = user.handed("ann.ron", [user.played(1, "5R"), user.played(1, "5R")]);
    let bo = user.handed("bo.txt", [user.played(2, "7R")]);
    user.drops_together(&[&ann, &bo]).drops_together(&[&bo, &ann]).opens(&ann);
    let names: Vec<_> = user.document().replays().iter().map(|it| &*it.name).collect();
    assert_eq!(names, ["walk", "try 1", "try 2", "try 3"]);
    assert_eq!(user.notice().unwrap().text, "Added 0 tries. The level had 2 already");
    assert_eq!((user.undo_all(), &*user.text()), (1, START));
}

#[test]
fn a_try_that_was_saved_midway_and_again_later_is_one_try() {
    let mut user = User::new();
    let early = user.handed("early.ron", [user.played(1, "5R")]);
    let late = user.handed("late.ron", [user.played(1, "8R 2J"), user.played(2, "5R")]);
    user.drops_together(&[&early]).drops_together(&[&late]).drops_together(&[&early]);
    assert_eq!(user.try_lengths(), [10, 5]);
}

#[test]
fn a_level_that_has_changed_is_said_and_gets_no_problems_from_its_tries() {
    let mut user = User::among(&THORN.replace("300", "700"));
    let file = user.handed("t.ron", [user.played(1, "300R"), user.played(2, "off(thorn) 9R")]);
    user.selects(&["thorn"]).does(Command::Delete).drops_together(&[&file]);
    assert!(user.is_warned_of("has changed since") && user.is_warned_of("Left out 1"));
    assert_eq!((user.try_lengths(), user.problems().count()), (vec![300], 0));
}

#[test]
fn the_tries_of_another_level_are_said_and_come_in_when_it_is_opened() {
    let (mut user, other) = (User::new(), START.replace("160, 320", "170, 320"));
    let (first, second) = (user.file(), user.beside("cave.ron"));
    fs::write(&second, other).unwrap();
    let of_first = user.played(1, "5R");
    user.opens(&second);
    let of_second = user.played(2, "6R");
    user.opens(&first);

    let wrong = user.handed("wrong.ron", [of_second.clone()]);
    user.drops_together(&[&wrong]);
    let Some(Prompt::Failure { cause, .. }) = user.files().prompt() else { panic!() };
    assert!(cause.contains("another level: 1 try of `cave.ron`") && !user.is_modified(), "{cause}");

    let both = user.handed("both.ron", [of_first, of_second]);
    user.drops_together(&[&both]);
    assert_eq!(user.notice().unwrap().text, "Added 1 try. Open the other levels for 1 more");
    user.does(Command::Save).opens(&second);
    assert_eq!((user.try_lengths(), user.files().waiting_tries().count()), (vec![6], 0));
}

#[test]
fn tries_that_are_dropped_with_their_level_wait_for_the_question_about_unsaved_work() {
    let mut user = User::new();
    let (level, tries) = (user.file(), user.handed("t.ron", [user.played(1, "5R")]));
    user.selects(&["a"]).does(Command::Delete).drops_together(&[&tries, &level]);
    assert!(!user.document().has_tries());
    user.apply(FileVerb::Reply(Reply::Discard));
    assert_eq!(user.try_lengths(), [5]);
}

#[test]
fn of_two_files_with_one_name_the_title_tells_which_is_open() {
    let mut user = User::titled("Two");
    let tries = [played_in("level.ron", "One", 1), played_in("2-level.ron", "Two", 2)];
    let file = user.handed("t.ron", tries);
    assert_eq!(user.drops_together(&[&file]).try_lengths(), [2]);
}

#[test]
fn a_title_alone_lets_tries_in_only_when_they_are_dropped_and_that_is_said() {
    let mut user = User::titled("Cave");
    let (level, other) = (user.file(), played_in("copy.ron", "Cave", 2));
    let both = user.handed("both.ron", [played_in("level.ron", "Cave", 1), other.clone()]);
    user.drops_together(&[&both]).does(Command::Save).opens(&level);
    assert_eq!((user.try_lengths(), user.files().waiting_tries().count()), (vec![1], 1));

    let copy = user.handed("t.ron", [other]);
    assert_eq!(user.drops_together(&[&copy]).try_lengths(), [1, 2]);
    assert!(user.is_warned_of("They are of `copy.ron` (Cave)"));
}

#[test]
fn the_tries_of_an_unsaved_level_do_not_come_into_a_new_one() {
    let mut user = User::new();
    let file = user.handed("t.ron", [played_in("untitled.ron", "", 1)]);
    user.drops_together(&[&file]).apply(FileVerb::Reply(Reply::Cancel));
    user.apply(FileVerb::Open(Target::New));
    assert_eq!((user.try_lengths(), user.files().waiting_tries().count()), (vec![], 1));
}

#[test]
fn tries_do_not_hide_why_their_level_cannot_be_opened() {
    let mut user = User::new();
    let (level, tries) =
        (user.beside("cave.ron"), user.handed("t.ron", [played_in("cave.ron", "", 1)]));
    fs::write(&level, START.replace("bounds:", "bounds")).unwrap();
    let prompt = user.drops_together(&[&tries, &level]).files().prompt();
    assert!(matches!(prompt, Some(Prompt::Failure { title: "Cannot open the level", .. })));
    assert_eq!(user.files().waiting_tries().count(), 1);
}

#[test]
fn the_files_of_a_drop_that_are_not_opened_are_named() {
    let mut user = User::new();
    let [level, b, c] = ["level.ron", "b.ron", "c.ron"].map(|name| user.beside(name));
    assert!(user.drops_together(&[&level, &b, &c]).is_warned_of("Left out `b.ron` and 1 more"));
}

#[test]
fn many_tries_are_not_all_run_within_one_frame() {
    let (host, file) = (crate::testing::bare_host().0, Path::new("/level.ron"));
    let tries = (1..=1000).map(|n| format!(r#"(name: "try {n}", inputs: "1R", seed: {n}),"#));
    let level = START.replace("replays: [", &format!("replays: [{}", tries.collect::<String>()));
    host.storage.write(file, level.as_bytes()).unwrap();
    let mut editor = Editor::new(host, Preferences { solver: false, ..Preferences::default() });
    editor.opens(file);
    editor.update();
    assert!(editor.problems().judgement(0).is_some() && editor.problems().judgement(999).is_none());
}

#[test]
fn a_bad_file_is_named_with_its_place_and_keeps_no_other_out() {
    let mut user = User::new();
    let (good, bad) = (user.handed("good.ron", [user.played(1, "5R")]), user.beside("bad.ron"));
    let text = fs::read_to_string(&good).unwrap();
    fs::write(&bad, text.replace("5R", "5Q")).unwrap();
    fs::write(&good, crate::level::text::Encoding::Utf16Little.encode(&text.replace('\n', "\r\n")))
        .unwrap();
    user.drops_together(&[&bad, &good]);
    let Some(Prompt::Account { text, .. }) = user.files().prompt() else { panic!() };
    assert!(text.contains("bad.ron:7:52: bad input `5Q`"), "{text}");
    assert_eq!(user.try_lengths(), [5]);
}

#[test]
fn the_map_has_every_death_and_follows_edits() {
    let mut user = User::with_deaths();
    assert_eq!(user.hot_spots(), ["3 killed by `thorn`", "1 fell"]);
    assert_eq!(user.heat_map().unwrap().spots()[1].at.y, user.settings().bounds.y);

    let before = user.heat_map().unwrap().spots()[0].at;
    user.drags(at(302, 48), at(350, 48));
    assert!(user.heat_map().unwrap().spots()[0].at.x > before.x + 30.into());
    assert_eq!(user.does(Command::Delete).hot_spots(), ["1 fell"]);
    user.apply(PlaybackVerb::DeleteTries);
    user.settle();
    assert!(user.heat_map().is_none() && !user.can(Command::Toggle(Switch::HeatMap)));
    assert_eq!(user.document().replays().len(), 1);
}

#[test]
fn pointing_at_a_spot_tells_of_it_and_clicks_go_through_its_deaths() {
    let mut user = User::with_deaths();
    let spot = user.heat_map().unwrap().spots()[0].at;
    user.apply(ToolVerb::Hover(Some(spot), PLAIN));
    let tells = |user: &User| {
        let story = "3 deaths in 2 tries\n3 killed by thorn";
        user.picture().labels.iter().any(|label| label.texts[0].starts_with(story))
    };
    assert!(tells(&user));
    let mut shown = Vec::new();
    for _ in 0..4 {
        let end = user.clicks(spot).current_run().unwrap().outcome().unwrap();
        assert_eq!((end.tick, end.object.as_deref()), (user.playback().playhead(), Some("thorn")));
        shown.push(user.playback().shown_take());
    }
    assert_eq!(shown, [1, 1, 3, 1].map(TakeId::Stored));
    assert!(!tells(user.does(Command::Toggle(Switch::HeatMap))));
}

#[test]
fn from_afar_spots_run_together_and_no_death_is_lost() {
    let user = User::with_deaths();
    let spots = user.heat_map().unwrap().spots_apart(1000.into());
    assert_eq!(Vec::from_iter(spots.iter().map(HotSpot::causes)), ["3 killed by `thorn`, 1 fell"]);
}
