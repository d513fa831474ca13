//! Renaming a level, and adding the one that follows it.

use super::*;

fn leading_to(name: &str) -> String {
    let goal = format!(r#"Goal(id: "flag", rect: (700, 32, 32, 32), next: "{name}"), // onwards"#);
    START.replace("// the ground", &goal).replace("version: 1", "version: 2")
}

impl User {
    fn reads(&self, name: &str) -> String {
        fs::read_to_string(self.beside(name)).unwrap()
    }

    fn is_refused(&mut self, verb: FileVerb, words: &str) -> bool {
        self.apply(verb);
        let prompt = self.files().prompt().cloned();
        self.apply(FileVerb::Reply(Reply::Cancel));
        matches!(prompt, Some(Prompt::Failure { cause, .. }) if cause.contains(words))
    }
}

#[test]
fn links_follow_a_renamed_level_and_its_unsaved_work_stays() {
    let mut user = User::new();
    for (name, next) in [("a.ron", "level.ron"), ("b.ron", "./level.ron"), ("c.ron", "a.ron")] {
        fs::write(user.beside(name), leading_to(next)).unwrap();
    }
    let edited = user.selects(&["a"]).does(Command::Delete).text();
    user.apply(FileVerb::Rename("cave 1.5".into()));
    user.settle();

    let texts = ["a.ron", "b.ron", "c.ron"].map(|name| user.reads(name));
    assert_eq!(texts, ["cave 1.5.ron", "cave 1.5.ron", "a.ron"].map(leading_to));
    assert_eq!((user.file().exists(), &*user.reads("cave 1.5.ron")), (false, START));
    assert_eq!(user.preferences().recent, [user.beside("cave 1.5.ron")]);
    assert_eq!(user.does(Command::Save).reads("cave 1.5.ron"), edited);
}

#[test]
fn a_renamed_level_that_leads_to_itself_still_does() {
    let mut user = User::with(leading_to("level.ron"));
    user.apply(FileVerb::Rename("loop.ron".into()));
    user.settle();
    assert_eq!([user.text(), user.reads("loop.ron")], ["loop.ron"; 2].map(leading_to));
    assert!(!user.file().exists() && !user.is_modified());
}

#[test]
fn a_name_that_is_taken_or_a_link_that_cannot_follow_changes_nothing() {
    let mut user = User::new();
    let broken = leading_to("level.ron").replace("24, 32", "-24, 32");
    fs::write(user.beside("broken.ron"), &broken).unwrap();
    for verb in [FileVerb::Rename, FileVerb::AddNextLevel] {
        assert!(user.is_refused(verb("broken".into()), "exists already"));
        assert!(user.is_refused(verb("../up".into()), "cannot hold"));
    }
    assert!(user.is_refused(FileVerb::Rename("cave".into()), "broken.ron"));
    assert_eq!((&*user.on_disk(), user.reads("broken.ron")), (START, broken));
}

#[test]
fn a_new_next_level_is_linked_and_has_the_tuning_and_the_art() {
    let goal = r#"Goal(id: "flag", rect: (700, 32, 32, 32)),"#;
    let mut user = User::with(start_with_sheets().replace("// the ground", goal));
    user.types(Property::Knob(&knobs::GRAVITY), "900").selects(&["flag"]);
    let art = user.settings().art.clone();
    user.apply(FileVerb::AddNextLevel("two".into()));
    user.apply(FileVerb::Reply(Reply::Save));

    assert!(user.on_disk().contains(r#"next: "two.ron""#));
    assert_eq!((&*user.files().file_name(), user.world().len()), ("two.ron", 2));
    assert_eq!((user.settings().physics.gravity, &user.settings().art), (900.into(), &art));
}
