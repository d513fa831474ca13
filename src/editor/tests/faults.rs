//! Faults that users of other editors have reported.

use super::*;
use crate::scene::{Area, Offset};

#[test]
fn undo_during_a_drag_takes_back_the_drag_alone() {
    let mut user = User::new();
    user.selects(&["b"]).does(Command::Delete);
    let before = user.text();
    user.holds(at(190, 335), at(400, 200), PLAIN).does(Command::Undo);
    user.apply(ToolVerb::Drag(at(500, 200), PLAIN));
    user.apply(ToolVerb::Release(at(500, 200), PLAIN));
    assert_eq!(user.text(), before);
    assert_eq!((user.undo_all(), user.text()), (1, START.into()));
}

#[test]
fn any_command_during_a_drag_leaves_the_history_whole() {
    for (_, item) in items() {
        let mut user = User::new();
        let file = user.files().path().map(std::path::Path::to_owned);
        user.holds(at(190, 335), at(400, 200), PLAIN).does(item.command);
        user.apply(ToolVerb::Release(at(400, 200), PLAIN));
        if user.files().path() == file.as_deref() {
            user.undo_all();
            assert_eq!(user.text(), START, "{}", item.label);
        }
    }
}

#[test]
fn one_resize_or_slide_is_one_undo_and_none_if_it_ends_where_it_began() {
    let mut user = User::new();
    user.selects(&["a"]).drags(at(227, 355), at(291, 419));
    assert_eq!(user.rect("a"), Rect::new(160, 320, 128, 96));
    for gravities in [[1000, 1200, 900], [100, 200, 900]] {
        gravities
            .into_iter()
            .for_each(|value| user.apply(FieldVerb::Slide(&knobs::GRAVITY, value.into())));
        user.apply(FieldVerb::LetGo("Gravity"));
    }
    assert_eq!(user.undo_all(), 2);
}

#[test]
fn a_snapped_drag_ends_on_the_grid_at_any_zoom() {
    let mut user = User::among(r#"Solid(id: "odd", rect: (600.33, 200.33, 32, 32)),"#);
    user.apply(ViewVerb::Zoom { at: crate::scene::Point::ZERO, factor: 1.37 });
    user.drags(Vec2::new(610.123, 210.456), Vec2::new(700.789, 270.987));
    assert_eq!(user.rect("odd").corner(), at(688, 256));
}

#[test]
fn a_field_that_shows_a_rounding_does_not_write_it_back() {
    let mut user = User::new();
    let property = Property::Knob(&knobs::JUMP_TIME);
    let shown = user.text_of(&property).unwrap();
    assert_eq!(shown, "0.333");
    assert!(!user.types(property, &shown).is_modified());
}

#[test]
fn a_value_being_typed_goes_to_the_object_that_it_was_typed_for() {
    let mut user = User::new();
    user.selects(&["a"]).apply(FieldVerb::Type(Property::Corner(Axis::X), "96".into()));
    assert_eq!(user.does(Command::Undo).rect("a").x, 160.into());
    assert_eq!(user.does(Command::Redo).rect("a").x, 96.into(), "undo discarded it");
    user.apply(FieldVerb::Type(Property::Corner(Axis::X), "48".into()));
    user.clicks(at(330, 410));
    assert_eq!([user.rect("a").x, user.rect("b").x], [48.into(), 320.into()]);
}

#[test]
fn a_command_with_nothing_selected_leaves_no_step() {
    let mut user = User::new();
    for command in [
        Command::Delete,
        Command::Duplicate,
        Command::Cut,
        Command::Mirror(Axis::X),
        Command::AddPathPoint,
    ] {
        assert!(!user.does(command).can(Command::Undo), "{command:?}");
    }
}

#[test]
fn the_selection_follows_undo_and_redo() {
    let mut user = User::new();
    user.wields(Kind::Cactus).clicks(at(600, 200));
    assert!(user.does(Command::Undo).selection().is_empty());
    assert_eq!(user.does(Command::Redo).only_selected().kind, Kind::Cactus);
}

#[test]
fn there_is_never_a_second_player() {
    let mut user = User::new();
    user.selects(&["hero", "a"]).does(Command::Duplicate);
    user.selects(&["hero"]).apply(EditVerb::Repeat(3, at(40, 0)));
    user.drags_with(at(40, 40), at(140, 140), Modifiers { alt: true, ..PLAIN });
    user.apply(Verb::Paste("Player(rect: (0, 0, 8, 8))".to_string()));
    user.selects(&["b"])
        .does(Command::ChangeKind(Kind::Player))
        .wields(Kind::Player)
        .clicks(at(600, 200));
    assert_eq!(user.world().objects().filter(|it| it.kind == Kind::Player).count(), 1);
    assert_eq!(user.world().len(), 5);
}

#[test]
fn thousands_of_objects_are_deleted_in_one_step() {
    let mut user = User::new();
    user.selects(&["b"]).apply(EditVerb::Repeat(3000, at(32, 0)));
    assert_eq!(user.does(Command::SelectAll).does(Command::Delete).world().len(), 0);
    assert_eq!(user.does(Command::Undo).selection().len(), 3004);
}

#[test]
fn playing_leaves_undo_and_redo_alone() {
    let mut user = User::new();
    user.selects(&["a"])
        .does(Command::Delete)
        .selects(&["b"])
        .does(Command::Delete)
        .does(Command::Undo);
    user.does(Command::Control(Start::Beginning)).waits(5, Buttons::RIGHT).does(Command::Escape);
    assert_eq!(user.does(Command::Redo).world().len(), 2);
    assert_eq!((user.undo_all(), user.playback().script().to_string()), (2, "5R".into()));
}

#[test]
fn a_cancelled_slider_stays_put_until_it_is_let_go() {
    let mut user = User::new();
    user.apply(FieldVerb::Slide(&knobs::GRAVITY, 100.into()));
    user.does(Command::Escape).apply(FieldVerb::Slide(&knobs::GRAVITY, 200.into()));
    user.apply(FieldVerb::LetGo("Tune"));
    assert_eq!(user.text(), START);
    user.apply(FieldVerb::Slide(&knobs::GRAVITY, 300.into()));
    user.apply(FieldVerb::LetGo("Tune"));
    assert_eq!(user.undo_all(), 1);
}

#[test]
fn what_is_locked_or_named_is_not_changed_by_accident() {
    let mut user = User::new();
    user.does(Command::Use(Tool::Brush)).drags(at(232, 328), at(232, 344));
    assert_eq!(user.rect("a"), Rect::new(160, 320, 64, 32));
    user.apply(EditVerb::ToggleLocked("".to_string()));
    assert_eq!(user.selects(&["a"]).does(Command::Delete).world().len(), 5);
}

#[test]
fn a_canvas_with_no_room_is_harmless() {
    let mut user = User::new();
    user.apply(ViewVerb::Resize(Area::from_min_size(
        crate::scene::Point::ZERO,
        Offset::new(-20.0, 0.0),
    )));
    assert_eq!(
        user.does(Command::Control(Start::Beginning))
            .waits(3, Buttons::RIGHT)
            .playback()
            .playhead(),
        3
    );
}

#[test]
fn resizing_several_objects_leaves_no_fractions() {
    let mut user = User::new();
    user.selects(&["a", "b"]).drags(at(355, 435), at(371, 451));
    assert_eq!(
        [user.rect("a"), user.rect("b")],
        [Rect::new(160, 320, 69, 37), Rect::new(333, 411, 35, 37)]
    );
}

#[test]
fn a_repeat_far_past_the_limits_is_refused() {
    let mut user = User::new();
    user.selects(&["a"]).apply(EditVerb::Repeat(999_000, at(10_000_000, 0)));
    assert!(user.notice().as_ref().unwrap().is_warning && user.text() == START);
}
