use super::*;

impl User {
    fn saves_stamp(&mut self, name: &str) -> &mut Self {
        self.apply(FileVerb::Stamp(StampVerb::Save(name.into())));
        self
    }

    fn stamps(&mut self) -> &[StampEntry] {
        self.apply(FileVerb::Stamp(StampVerb::List));
        self.settle();
        self.files().stamps().entries()
    }

    fn takes_first_stamp(&mut self) -> &mut Self {
        let (objects, _) = self.stamps()[0].contents.clone().unwrap();
        self.apply(Verb::TakeStamp(objects));
        self
    }

    fn failure(&mut self) -> String {
        let Some(Prompt::Failure { cause, .. }) = self.files().prompt().cloned() else {
            panic!("no failure")
        };
        self.apply(FileVerb::Reply(Reply::Cancel));
        cause
    }
}

#[test]
fn a_stamp_is_a_level_that_each_click_places_in_any_level_beside_it() {
    let mut user = User::new();
    user.selects(&["a", "b"]).saves_stamp(" two steps ");
    let stamp = Level::load(user.beside("stamps/two steps.ron")).unwrap();
    let rects: Vec<_> = stamp.objects.iter().map(|object| object.rect).collect();
    assert_eq!(rects, [Rect::new(0, 0, 64, 32), Rect::new(160, 80, 32, 32)]);
    assert!(!user.is_modified());

    let other = user.beside("other.ron");
    fs::write(&other, START).unwrap();
    user.opens(&other);
    user.apply(EditVerb::DrawOn("props".into()));
    user.takes_first_stamp().clicks(at(402, 203)).clicks(at(600, 200));
    assert_eq!(user.world().len(), 8);
    assert!(user.document().selected().all(|object| object.layer == "props"));
    user.does(Command::Undo);
    assert_eq!(user.document().summary().bounds, Some(Rect::new(304, 144, 192, 112)));
    assert_eq!(user.does(Command::Escape).tools().tool(), Tool::Select);
}

#[test]
fn a_stamp_is_replaced_or_deleted_only_after_a_question_and_a_backup() {
    let mut user = User::new();
    let file = user.beside("stamps/step.ron");
    user.selects(&["a"]).saves_stamp("step").selects(&["b"]).saves_stamp("step");
    assert!(matches!(user.files().prompt(), Some(Prompt::Replace { .. })));
    assert_eq!(Level::load(&file).unwrap().objects[0].id.as_str(), "a");
    user.apply(FileVerb::Reply(Reply::Discard));
    assert_eq!(Level::load(&file).unwrap().objects[0].id.as_str(), "b");
    fs::remove_dir_all(user.beside("data/overwritten")).unwrap();

    for (reply, left) in [(Reply::Cancel, 1), (Reply::Discard, 0)] {
        user.apply(FileVerb::Stamp(StampVerb::Delete(file.clone())));
        user.apply(FileVerb::Reply(reply));
        assert_eq!(user.stamps().len(), left);
    }
    assert_eq!(fs::read_dir(user.beside("data/overwritten")).unwrap().count(), 1);
}

#[test]
fn a_bad_name_a_broken_stamp_and_a_level_with_no_file_each_get_their_cause() {
    let mut user = User::new();
    for (name, cause) in
        [("../level", "'/'"), (" ", "needs a name"), (".x", "a dot"), ("Aux.old", "Windows")]
    {
        assert!(user.selects(&["a"]).saves_stamp(name).failure().contains(cause), "{name}");
    }
    assert!(user.on_disk() == START && !user.beside("stamps").exists());

    fs::create_dir(user.beside("stamps")).unwrap();
    fs::write(user.beside("stamps/bad.ron"), START.replace("Solid", "Slid")).unwrap();
    let error = user.stamps()[0].contents.clone().unwrap_err();
    assert!(error.to_string().contains("bad.ron:7:"), "{error}");

    user.does(Command::New).does(Command::SelectAll);
    assert!(user.saves_stamp("all").failure().contains("Save the level first"));
}
