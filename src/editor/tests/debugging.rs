use super::*;
use crate::frames::MarkKind;
use crate::replay::Breakpoint;

const THORN: &str = r#"Cactus(id: "thorn", rect: (300, 32, 32, 16), lethal_overlap: 10),"#;

impl User {
    fn assert_seeks_like_a_straight_replay(&mut self) {
        let mut straight = self.world().start();
        let hashes: Vec<_> = (0..=self.playback().length())
            .map(|_| (straight.hash(), straight.step_script(self.playback().script())).0)
            .collect();
        // Stepping by a prime visits every tick, forwards and backwards.
        for tick in (0..hashes.len()).map(|index| index * 257 % hashes.len()) {
            assert_eq!(
                self.seeks(tick as u64).current_run().unwrap().hash(),
                hashes[tick],
                "tick {tick}"
            );
        }
    }

    fn drags_lane(&mut self, edit: LaneEdit, from: u64, to: u64) -> String {
        self.apply(PlaybackVerb::PressLane(edit, from));
        [from, to + 3, to]
            .into_iter()
            .for_each(|tick| self.apply(PlaybackVerb::DragLane(tick, 2.into())));
        self.apply(PlaybackVerb::ReleaseLane);
        self.playback().script().to_string()
    }
}

#[test]
fn seeking_equals_replaying_after_edits_too() {
    let mut user = User::new();
    user.does(Command::OpenExample(0)).assert_seeks_like_a_straight_replay();
    user.selects(&["crate"])
        .does(Command::Nudge { x: -1, y: 1, cell: true })
        .apply(FieldVerb::Slide(&knobs::TILT_X, 1.into()));
    user.assert_seeks_like_a_straight_replay();
}

#[test]
fn the_run_follows_a_drag_and_a_slider_while_the_playhead_stays() {
    let mut user = User::new();
    assert!(user.seeks(100).hero().x > 400.into());
    user.holds(at(190, 335), at(190, 47), PLAIN);
    assert_eq!((user.playback().playhead(), user.hero().right()), (100, 160.into()));
    user.does(Command::Escape).apply(FieldVerb::Slide(&knobs::RUN_SPEED, 60.into()));
    assert!(user.current_run().is_none(), "a stale run was on show");
    user.settle();
    assert!(
        user.hero().x < 140.into()
            && user.settings().movement != user.document().saved_settings().movement
    );
    user.apply(FieldVerb::LetGo("Run speed"));
    user.apply(EditVerb::Restore(&knobs::RUN_SPEED));
    assert_eq!(user.text(), START);
}

#[test]
fn playback_keeps_its_speed_loops_and_stops_at_a_breakpoint() {
    let mut user = User::among(THORN);
    user.does(Command::Faster(true)).does(Command::PlayPause);
    assert_eq!(user.waits(10, Buttons::NONE).playback().playhead(), 20);
    user.apply(PlaybackVerb::SetLoop(Some(10..30)));
    assert!((10..=30).contains(&user.waits(40, Buttons::NONE).playback().playhead()));
    user.does(Command::ClearLoop)
        .selects(&["thorn"])
        .does(Command::BreakOnContact)
        .waits(100, Buttons::NONE);
    assert!(
        !user.playback().is_playing()
            && Breakpoint::Contact("thorn".into()).holds(user.current_run().unwrap())
    );
    assert!(user.hero().right() < 305.into());
}

#[test]
fn from_a_death_to_its_cause_its_fix_and_its_test() {
    let mut user = User::among(THORN);
    assert!(!user.problems().judgement(0).unwrap().passes());
    user.apply(Verb::GoToEndOf(0));
    user.settle();
    assert_eq!(user.only_selected().id, "thorn");
    assert!(
        user.playback().explanation().unwrap().reasons[0].text.starts_with("Died: `thorn` covered")
    );
    user.types(Property::Field(crate::level::field::Field::LethalOverlap, Axis::X), "50");
    assert!(user.problems().judgement(0).unwrap().passes());
    assert_eq!(
        user.playback().timeline().unwrap().near_misses[0].to_string(),
        "Grazed `thorn` by 50.0%"
    );
}

#[test]
fn taking_control_records_a_take_and_keeps_the_earlier_one() {
    let mut user = User::new();
    user.seeks(30)
        .does(Command::Control(Start::Playhead))
        .waits(10, Buttons::JUMP)
        .does(Command::Escape);
    assert_eq!(
        (user.playback().script().to_string(), user.playback().playhead()),
        ("30R 10J".into(), 40)
    );
    assert!(user.hero().y > 32.into() && !user.is_modified());
    assert_eq!(user.document().replays()[0].inputs.to_string(), "120R");

    user.apply(ToolVerb::Hover(Some(at(412, 216)), PLAIN));
    user.does(Command::Control(Start::Pointer))
        .waits(5, Buttons::NONE)
        .does(Command::Escape)
        .does(Command::KeepTake);
    assert!(
        user.text().contains(r#"(name: "take 2", inputs: "place(400,200) 5-", expect: Running)"#)
    );
    assert_eq!(user.document().takes().count(), 3);
}

#[test]
fn presses_are_drawn_moved_stretched_and_erased() {
    let (mut user, jump) = (User::new(), Buttons::JUMP);
    assert_eq!(user.drags_lane(LaneEdit::Draw(jump), 11, 20), "10R 10RJ 100R");
    assert_eq!(user.drags_lane(LaneEdit::Move(jump, 11..21), 15, 25), "20R 10RJ 90R");
    assert_eq!(user.drags_lane(LaneEdit::StretchEnd(jump, 21..31), 30, 35), "20R 15RJ 85R");
    assert_eq!(user.drags_lane(LaneEdit::Erase(jump), 22, 22), "120R");
    assert_eq!(user.drags_lane(LaneEdit::Tilt, 6, 10), "5R tilt(2,0) 5R tilt(0,0) 110R");
    assert_eq!(user.drags_lane(LaneEdit::LevelTilt, 1, 50), "120R");
    assert_eq!(user.undo_all(), 6);
}

#[test]
fn marks_are_stepped_through_and_include_an_ignored_jump() {
    let mut user = User::new();
    user.types(Property::Inputs, "4- 10J 2- 1J");
    assert_eq!(user.does(Command::ToMark { forwards: true }).playback().playhead(), 5);
    assert_eq!(user.does(Command::ToMark { forwards: true }).playback().playhead(), 17);
    assert_eq!(user.playback().timeline().unwrap().marks[1].kind, MarkKind::IgnoredJump);
    assert!(
        user.playback().explanation().unwrap().reasons[0]
            .text
            .starts_with("Jump ignored: pressed in the air")
    );
}

#[test]
fn a_pinned_run_parts_at_the_first_difference() {
    let mut user = User::new();
    user.types(Property::Inputs, "20R 20RJ").does(Command::Pin);
    assert_eq!(user.playback().timeline().unwrap().parting, None);
    user.types(Property::Knob(&knobs::JUMP_HEIGHT), "150");
    assert_eq!(user.playback().timeline().unwrap().parting, Some(21));
}

#[test]
fn a_jump_is_set_by_its_height_and_time() {
    let mut user = User::new();
    user.types(Property::Knob(&knobs::JUMP_TIME), "0.5")
        .types(Property::Knob(&knobs::JUMP_HEIGHT), "128");
    assert_eq!(
        [user.settings().physics.gravity, user.settings().movement.jump_speed],
        [1024.into(), 512.into()]
    );
    assert_eq!(user.types(Property::Inputs, "60J").seeks(30).hero().y.round(), 32 + 128);
}

#[test]
fn an_hour_long_run_stays_small_with_its_plots() {
    let mut user = User::new();
    user.types(Property::Inputs, &"40RJ 5R 40LJ 5L ".repeat(2400))
        .apply(PlaybackVerb::ShowPlots(true));
    let timeline = user.seeks(200_000).playback().timeline().unwrap();
    assert!(
        timeline.is_complete() && timeline.recorded() > 216_000 && !timeline.readings.is_empty()
    );
    assert!(timeline.bytes() < 50_000_000, "{}", timeline.bytes());
    assert_eq!(user.current_run().unwrap().status(), Status::Running);
}

#[test]
fn control_goes_on_from_a_breakpoint_that_still_holds() {
    let mut user = User::new();
    user.selects(&["floor"])
        .does(Command::BreakOnContact)
        .types(Property::Id(1), "ground")
        .seeks(5);
    user.does(Command::Control(Start::Playhead)).waits(5, Buttons::NONE).waits(20, Buttons::JUMP);
    assert!(user.playback().is_driving());
    assert!(!user.waits(40, Buttons::JUMP).playback().is_driving(), "the landing did not pause it");
}

#[test]
fn the_run_follows_the_script_as_it_is_typed() {
    let mut user = User::new();
    for text in ["9J", "9J 1"] {
        user.apply(FieldVerb::Type(Property::Inputs, text.into()));
        assert!(user.seeks(9).hero().y > 32.into());
    }
    user.apply(FieldVerb::Type(Property::Inputs, "9J 1L".into()));
    user.apply(FieldVerb::Finish);
    assert_eq!((user.playback().script().to_string(), user.undo_all()), ("9J 1L".into(), 1));
}

#[test]
fn a_level_with_many_bodies_is_run_and_sought_on_other_threads() {
    let mut user = User::among(r#"Crate(id: "box", rect: (64, 64, 2, 2)),"#);
    user.selects(&["box"]).apply(EditVerb::Repeat(210, at(3, 1)));
    user.types(Property::Length, "1").apply(PlaybackVerb::Seek(45));
    user.update();
    let mut straight = user.world().start();
    (0..45).for_each(|_| straight.step_script(user.playback().script()));
    user.settle();
    assert_eq!(user.current_run().unwrap().hash(), straight.hash());
    assert!(!user.playback().explanation().unwrap().phases.is_empty());
}
