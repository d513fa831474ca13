//! Sliders on a level that has a tuning file.

use super::*;
use crate::level::SettingField;

const HERO: &str = "// How the hero feels.\r\n(\r\n    physics: (\r\n        gravity: 2200.0, // heavy\r\n    ),\r\n)\r\n";

impl User {
    /// The starting level on `hero.ron`, with those fields of its own.
    fn tuned(fields: &str) -> Self {
        let mut user = Self::with(
            START.replace("objects: [", &format!("tuning: \"hero.ron\",{fields}\n    objects: [")),
        );
        user.finds_tuning(HERO);
        user
    }

    pub(super) fn finds_tuning(&mut self, text: &str) -> &mut Self {
        fs::write(self.beside("hero.ron"), text).unwrap();
        self.apply(FileVerb::LookAtFiles);
        self.settle();
        self
    }

    pub(super) fn tunes_the_file(&mut self) -> &mut Self {
        self.apply(EditVerb::AimTuning(Destination::File));
        self
    }

    pub(super) fn slides(&mut self, knob: &'static Knob, values: &[i32]) -> &mut Self {
        for value in values {
            self.apply(FieldVerb::Slide(knob, (*value).into()));
            self.settle();
        }
        self.apply(FieldVerb::LetGo(knob.name));
        self.settle();
        self
    }

    pub(super) fn tuning_on_disk(&self) -> String {
        fs::read_to_string(self.beside("hero.ron")).unwrap()
    }

    fn overrides(&self) -> Vec<&str> {
        self.settings().overrides().map(|setting| setting.about().name).collect()
    }

    fn gravity(&self) -> i64 {
        self.settings().physics.gravity.round()
    }
}

fn gravity() -> Vec<SettingField> {
    knobs::GRAVITY.settings.into_iter().flatten().collect()
}

#[test]
fn a_slider_overrides_until_it_is_told_to_edit_the_file() {
    let mut user = User::tuned("");
    user.slides(&knobs::GRAVITY, &[900]);
    assert_eq!((user.overrides(), user.tuning_on_disk()), (vec!["gravity"], HERO.into()));
    user.apply(EditVerb::DropOverrides(gravity()));
    assert_eq!((user.overrides(), user.gravity(), user.text()), (vec![], 2200, user.on_disk()));
}

#[test]
fn an_edit_of_the_file_keeps_its_comments_and_undoes_to_its_bytes() {
    let mut user = User::tuned("");
    user.tunes_the_file().slides(&knobs::GRAVITY, &[2000, 1800]);
    assert_eq!(user.tuning_on_disk(), HERO.replace("2200.0", "1800"));
    user.types(Property::Knob(&knobs::RUN_SPEED), "300");
    let last = user.tuning_on_disk();
    assert!(last.ends_with("    ),\r\n    movement: (run_speed: 300),\r\n)\r\n"), "{last}");
    assert!(!user.is_modified() && user.overrides().is_empty() && user.text() == user.on_disk());

    assert_eq!((user.undo_all(), user.tuning_on_disk(), user.gravity()), (2, HERO.into(), 2200));
    user.does(Command::Redo).does(Command::Redo);
    assert_eq!((user.tuning_on_disk(), user.is_modified()), (last, false));
    let backups = fs::read_dir(user.beside("data/overwritten")).unwrap();
    let backups: Vec<_> =
        backups.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    assert_eq!(backups, [HERO]);
}

#[test]
fn a_drag_writes_nothing_until_it_ends_and_nothing_if_it_is_cancelled() {
    let mut user = User::tuned("");
    user.tunes_the_file().apply(FieldVerb::Slide(&knobs::GRAVITY, 500.into()));
    user.settle();
    assert_eq!(
        (user.gravity(), user.overrides().len(), user.tuning_on_disk()),
        (500, 0, HERO.into())
    );
    user.does(Command::Escape).slides(&knobs::GRAVITY, &[]);
    assert_eq!((user.gravity(), user.tuning_on_disk()), (2200, HERO.into()));
}

#[test]
fn an_override_stays_one_even_when_it_is_dragged_past_the_shared_value() {
    let mut user = User::tuned(" physics: (gravity: 900),");
    user.tunes_the_file().slides(&knobs::GRAVITY, &[2200, 2500]);
    assert_eq!((user.overrides(), user.tuning_on_disk()), (vec!["gravity"], HERO.into()));
}

#[test]
fn publishing_moves_one_value_and_undo_moves_it_back() {
    let mut user = User::tuned(" physics: (gravity: 900, max_fall: 50),");
    let before = user.on_disk();
    user.apply(EditVerb::PublishOverrides(gravity()));
    assert_eq!(user.tuning_on_disk(), HERO.replace("2200.0", "900"));
    assert!(user.is_modified());
    assert_eq!(user.does(Command::Save).on_disk(), before.replace("gravity: 900, ", ""));
    user.does(Command::Undo).does(Command::Save);
    assert_eq!((user.on_disk(), user.tuning_on_disk()), (before, HERO.into()));
}

#[test]
fn sharing_onto_the_levels_tuning_file_publishes_every_override() {
    let mut user = User::tuned(" physics: (gravity: 900),");
    let file = user.beside("hero.ron");
    user.apply(FileVerb::Picked(Purpose::ShareTuning, Some(file)));
    assert_eq!(user.files().prompt(), None);
    assert_eq!((user.overrides(), user.tuning_on_disk()), (vec![], HERO.replace("2200.0", "900")));
}

#[test]
fn undo_leaves_what_another_program_has_written() {
    let mut user = User::tuned("");
    user.tunes_the_file().slides(&knobs::GRAVITY, &[900]);
    user.finds_tuning("(physics: (gravity: 900, max_fall: 70))").does(Command::Undo);
    assert_eq!(user.tuning_on_disk(), "(physics: (gravity: 2200, max_fall: 70))");
    assert_eq!((user.overrides(), user.settings().physics.max_fall), (vec![], 70.into()));

    user.finds_tuning("(physics: (gravity: 5))").does(Command::Redo);
    assert_eq!(user.tuning_on_disk(), "(physics: (gravity: 5))");
    assert_eq!(
        (user.overrides(), user.gravity(), user.is_modified()),
        (vec!["gravity"], 900, true)
    );
}

#[test]
fn a_value_that_cannot_be_written_stays_as_an_override() {
    let mut user = User::tuned("");
    fs::write(user.beside("hero.ron"), "(physics: (grav").unwrap();
    user.tunes_the_file().apply(FieldVerb::Slide(&knobs::GRAVITY, 900.into()));
    user.apply(FieldVerb::LetGo("Gravity"));
    assert!(user.notice().is_some_and(|it| it.is_warning && it.text.contains("hero.ron:1:")));
    assert_eq!(user.tuning_on_disk(), "(physics: (grav");
    assert!(user.does(Command::Save).on_disk().contains("gravity: 900"));
}

#[test]
fn a_level_that_spells_out_the_shared_value_needs_saving_once_that_changes() {
    let mut user = User::tuned(" physics: (gravity: 2200),");
    user.does(Command::Save).tunes_the_file().slides(&knobs::GRAVITY, &[900]);
    let on_disk = |user: &User| Level::load(user.file()).unwrap().settings.physics.gravity;
    assert_eq!(user.is_modified(), on_disk(&user) != 900.into());
    assert_eq!(on_disk(user.does(Command::Save)), 900.into());
}

#[test]
fn another_value_that_the_level_spells_out_stays_in_its_text() {
    let mut user = User::tuned(" physics: (max_fall: 2000),");
    user.tunes_the_file().slides(&knobs::GRAVITY, &[900]);
    assert_eq!(user.text(), user.on_disk());
}

#[test]
fn a_level_switches_off_the_wall_moves_of_its_tuning_file() {
    let shared = "(movement: (wall_slide: 90, wall_jump: (200, 500), run_brake: 70))";
    let mut user = User::tuned("movement: (wall_slide: None, run_brake: None),");
    assert_eq!(user.finds_tuning(shared).overrides(), ["wall_slide"]);
    user.apply(EditVerb::settings("Switch off", |it| it.movement.wall_jump = None));
    user.does(Command::Save);
    assert!(user.on_disk().contains("wall_jump: None"), "{}", user.on_disk());
    let movement = Level::load(user.file()).unwrap().settings.movement;
    assert_eq!((movement.wall_slide, movement.wall_jump), (None, None));
    assert_eq!(movement.run_brake, Some(70.into()));
}

#[test]
fn a_preset_is_one_step_and_can_go_to_the_tuning_file() {
    let mut user = User::tuned("");
    user.tunes_the_file()
        .apply(EditVerb::settings("Use a preset", |it| knobs::Preset::Precise.apply(it)));
    user.settle();
    assert!(user.overrides().is_empty() && user.tuning_on_disk().contains("wall_jump"));
    assert_eq!(user.undo_all(), 1);
    user.settle();
    assert_eq!(user.tuning_on_disk(), HERO);
}

#[test]
fn a_slider_that_is_marked_as_an_override_writes_nothing_to_the_file() {
    let mut user = User::tuned(" physics: (gravity: 1500),");
    let shared = user.tuning_on_disk();
    user.tunes_the_file().slides(&knobs::JUMP_HEIGHT, &[150]).settle();
    assert_eq!(user.tuning_on_disk(), shared);
    assert_eq!(user.overrides(), ["gravity", "jump_speed"]);
}

#[test]
fn a_preset_unsets_a_brake_that_the_tuning_file_has() {
    let mut user = User::tuned("");
    user.finds_tuning("(movement: (run_brake: 70))")
        .apply(EditVerb::settings("Use a preset", |it| knobs::Preset::Precise.apply(it)));
    user.does(Command::Save);
    let level = Level::load(user.file()).unwrap();
    assert_eq!(level.settings.movement.run_brake, None);
    assert!(level.to_ron().contains("run_brake: Some(None)"), "{}", level.to_ron());
}

#[test]
fn an_override_that_is_dropped_or_published_leaves_nothing_unsaved() {
    for verb in [EditVerb::DropOverrides, EditVerb::PublishOverrides] {
        let mut user = User::tuned("");
        assert!(user.slides(&knobs::GRAVITY, &[900]).is_modified());
        let overrides = user.settings().overrides().collect();
        user.apply(verb(overrides));
        user.settle();
        assert!(!user.is_modified() && user.text() == user.on_disk());
    }
}
