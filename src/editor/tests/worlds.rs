//! The levels beside the open one, and what shared tuning does to them.

use std::sync::Arc;

use super::*;
use crate::host::file_name;
use crate::solve::Verdict;

/// A level on `hero.ron` whose goal stands on a ledge that high.
fn ledge(height: i32, fields: &str) -> String {
    format!(
        r#"Level(version: 1, bounds: (0, 0, 300, 900), tuning: "hero.ron", objects: [
            Player(id: "hero", rect: (100, 32, 24, 32)),
            Solid(id: "floor", rect: (0, 0, 300, 32)),
            Solid(id: "ledge", rect: (200, 32, 100, {height})),
            Goal(id: "flag", rect: (260, {}, 32, 32)),
        ], {fields})"#,
        height + 32
    )
}

const HOP: &str = r#"replays: [(name: "hop", inputs: "10R 20RJ 40R", expect: Won)]"#;

impl User {
    fn in_a_world(levels: &[(&str, String)]) -> Self {
        let mut user = Self::with(ledge(8, ""));
        for (name, text) in levels {
            fs::write(user.beside(name), text).unwrap();
        }
        user.finds_tuning("(movement: (jump_speed: 600)) // shared");
        user
    }

    fn looks_at_files(&mut self) -> &[FolderEntry] {
        self.apply(FileVerb::ShowFolder(true));
        self.apply(FileVerb::LookAtFiles);
        self.settle();
        self.files().folder().entries()
    }

    fn broken(&self) -> Vec<String> {
        let told = |it: &FolderEntry| format!("{}: {}", file_name(&it.placing.path), it.losses[0]);
        self.files().folder().broken().map(told).collect()
    }
}

#[test]
fn each_level_gets_its_thumbnail_and_its_true_verdict() {
    let mut user = User::in_a_world(&[
        ("high.ron", ledge(400, "")),
        ("lost.ron", START.replace("Running", "Won")),
        ("typo.ron", START.replace("Solid", "Slid")),
        ("untuned.ron", ledge(8, "").replace("hero.ron", "gone.ron")),
    ]);
    let [high, level, lost, typo, untuned] = user.looks_at_files() else { panic!("five levels") };
    let verdict = |entry: &FolderEntry| entry.assessment.as_ref().unwrap().verdict.clone();
    assert!(matches!(verdict(high), Some(Verdict::Unbeatable(_))));
    assert!(matches!(verdict(level), Some(Verdict::Beatable(_))));
    assert!(lost.assessment.as_ref().unwrap().failures().any(|why| why.contains("`walk`")));
    assert!(typo.error.as_ref().unwrap().contains("typo.ron:7:"));
    assert!(untuned.error.as_ref().unwrap().contains("gone.ron"));
    assert!(high.cover.as_ref().unwrap().thumbnail != level.cover.as_ref().unwrap().thumbnail);
}

#[test]
fn only_a_level_that_has_changed_is_assessed_again() {
    let names: Vec<_> = (0..200).map(|number| format!("{number}.ron")).collect();
    let levels: Vec<_> = names.iter().map(|name| (&**name, ledge(8, HOP))).collect();
    let mut user = User::in_a_world(&levels);
    let before = user.looks_at_files().to_vec();
    fs::write(user.beside("7.ron"), ledge(400, "")).unwrap();
    let pairs = before.iter().zip(user.looks_at_files());
    let changed = pairs.filter(|(then, now)| {
        !Arc::ptr_eq(then.assessment.as_ref().unwrap(), now.assessment.as_ref().unwrap())
    });
    assert_eq!(changed.map(|(_, now)| file_name(&now.placing.path)).collect::<Vec<_>>(), ["7.ron"]);

    user.apply(FileVerb::ShowFolder(false));
    user.settle();
    assert!(
        user.files().folder().entries().is_empty() && !user.files().folder().is_being_checked()
    );
}

#[test]
fn a_change_to_shared_tuning_names_the_levels_that_it_broke_and_no_others() {
    let mut user = User::in_a_world(&[
        ("climb.ron", ledge(90, "")),
        ("hopeless.ron", ledge(400, "")),
        ("own.ron", ledge(90, "movement: (jump_speed: 610)")),
        ("other.ron", ledge(90, "").replace("tuning: \"hero.ron\",", "")),
    ]);
    user.tunes_the_file().slides(&knobs::JUMP_SPEED, &[590]);
    assert!(user.broken().is_empty());
    assert_eq!(
        user.notice().unwrap().text,
        "Checked 4 levels on `hero.ron`: the change broke nothing"
    );

    user.slides(&knobs::JUMP_SPEED, &[400]).slides(&knobs::JUMP_SPEED, &[300]);
    let [climb] = &user.broken()[..] else { panic!("{:?}", user.broken()) };
    assert!(climb.starts_with("climb.ron: it is unbeatable now: it takes a rise"), "{climb}");

    // The list and the way back outlast the level whose history holds the change.
    let file = user.beside("climb.ron");
    user.opens(&file);
    user.settle();
    assert_eq!(user.broken().len(), 1);
    user.does(Command::RevertTuning);
    assert_eq!(user.tuning_on_disk(), "(movement: (jump_speed: 590)) // shared");
    assert!(user.broken().is_empty() && !user.is_modified());
}

#[test]
fn a_replay_that_an_outside_change_broke_is_listed_until_it_is_mended_or_accepted() {
    let mut user = User::in_a_world(&[("a.ron", ledge(8, HOP)), ("b.ron", ledge(8, HOP))]);
    user.finds_tuning("(movement: (run_speed: 100))");
    assert_eq!(user.broken().len(), 2);
    assert!(user.broken()[0].starts_with("a.ron: replay `hop` fails: expected Won"));
    fs::write(user.beside("a.ron"), ledge(8, "")).unwrap();
    user.looks_at_files();
    assert_eq!(user.broken().len(), 1);
    user.apply(FileVerb::AcceptTuning);
    assert!(user.broken().is_empty() && !user.can(Command::RevertTuning));
}

fn leading_to(name: &str) -> String {
    ledge(8, "").replace("32, 32)),\n        ]", &format!("32, 32), next: \"{name}\"),\n        ]"))
}

fn next_in(file: &Path) -> Vec<String> {
    crate::level::text::Source::load(file).unwrap().next_levels()
}

#[test]
fn the_list_follows_the_link_that_a_goal_is_given() {
    let mut user =
        User::in_a_world(&[("a.ron", leading_to("gone.ron")), ("b.ron", leading_to("a.ron"))]);
    let offered = user.selects(&["flag"]).files().folder().entries();
    let second = offered[0].placing.path.clone();
    user.apply(FileVerb::Picked(Purpose::NextLevel, Some(second)));
    let listed = user.does(Command::Save).looks_at_files();
    let names: Vec<_> = listed.iter().map(|entry| file_name(&entry.placing.path)).collect();
    assert_eq!(names, ["level.ron", "b.ron", "a.ron"]);
    assert_eq!(listed[2].link_flaws, ["the next level, `gone.ron`, is missing"]);
}

#[test]
fn a_missing_next_level_is_a_problem_until_it_is_there() {
    let (host, slices) = crate::testing::bare_host();
    let level = START
        .replace("// the ground", r#"Goal(id: "flag", rect: (700, 32, 9, 9), next: "two.ron"),"#);
    host.storage.write("/w/one.ron".as_ref(), level.as_bytes()).unwrap();
    let mut editor =
        Editor::new(host.clone(), Preferences { solver: false, ..Preferences::default() });
    editor.opens("/w/one.ron".as_ref());
    editor.settle();
    let [link] = editor.problems().dead_links() else { panic!("one dead link") };
    assert_eq!(link.message, "`flag` leads nowhere: the next level, `two.ron`, is missing");

    host.storage.write("/w/two.ron".as_ref(), START.as_bytes()).unwrap();
    let is_mended = (0..10_000).any(|_| {
        editor.update();
        slices.work(&host.stopwatch(), Duration::from_millis(4));
        editor.problems().count() == 0
    });
    assert!(is_mended);
}

#[test]
fn save_as_keeps_a_link_on_the_same_level() {
    let mut user = User::in_a_world(&[("one.ron", leading_to("level.ron"))]);
    let (one, moved) = (user.beside("one.ron"), user.beside("deep/one.ron"));
    fs::create_dir(user.beside("deep")).unwrap();
    user.opens(&one);
    user.apply(FileVerb::Picked(Purpose::SaveAs, Some(moved.clone())));
    assert_eq!(next_in(&moved), ["../level.ron"]);
    user.settle();
    assert!(user.problems().dead_links().is_empty() && !user.is_modified());
    user.apply(FileVerb::Picked(Purpose::SaveAs, Some(one.clone())));
    assert_eq!(next_in(&one), ["level.ron"]);
}

#[test]
fn a_new_level_links_from_wherever_it_is_saved() {
    let mut user = User::new();
    let (old, first, second) =
        (user.file(), user.beside("first.ron"), user.beside("deep/second.ron"));
    fs::create_dir(user.beside("deep")).unwrap();
    user.does(Command::New).wields(Kind::Goal).clicks(at(300, 40));
    user.apply(FileVerb::Picked(Purpose::NextLevel, Some(old)));
    user.apply(Verb::Paste(r#"Goal(rect: (500, 32, 9, 9), next: "typed.ron")"#.into()));
    user.apply(FileVerb::Picked(Purpose::SaveAs, Some(first.clone())));
    user.does(Command::Save);
    assert_eq!(next_in(&first), ["level.ron", "typed.ron"]);
    user.apply(FileVerb::Picked(Purpose::SaveAs, Some(second.clone())));
    assert_eq!(next_in(&second), ["../level.ron", "../typed.ron"]);
}
