use super::*;
use crate::level::Prop;
use crate::level::field::Field;

#[test]
fn drawing_snaps_and_a_save_adds_one_line() {
    let mut user = User::new();
    user.wields(Kind::Ladder).drags(at(499, 130), at(530, 254)).does(Command::Save);
    let ladder = user.only_selected();
    assert_eq!((ladder.kind, ladder.rect), (Kind::Ladder, Rect::new(496, 128, 32, 128)));
    assert_eq!(user.tools().tool(), Tool::Place(Kind::Ladder), "a tool stays active");
    let saved = user.on_disk();
    let kept: Vec<_> = saved.lines().filter(|line| !line.contains("Ladder")).collect();
    assert_eq!(kept, START.lines().collect::<Vec<_>>());
}

#[test]
fn a_click_or_a_flat_drag_places_something_with_a_size() {
    for kind in Kind::ALL {
        let mut user = User::new();
        for to in [at(600, 200), at(700, 200), at(600, 300)] {
            let size = user.wields(kind).drags(at(600, 200), to).only_selected().rect.size();
            assert!(size.x >= 8.into() && size.y >= 8.into(), "{kind} is {size}");
        }
    }
}

#[test]
fn clicks_and_the_marquee_select() {
    let mut user = User::among(r#"Marker(id: "over", rect: (176, 328, 16, 16)),"#);
    assert_eq!(user.clicks(at(180, 335)).only_selected().id, "over");
    let alt = Modifiers { alt: true, ..PLAIN };
    assert_eq!(user.drags_with(at(180, 335), at(180, 335), alt).only_selected().id, "a");
    user.drags_with(at(330, 410), at(330, 410), Modifiers { shift: true, ..PLAIN });
    assert_eq!(user.selection().len(), 2);
    assert_eq!(user.drags(at(100, 500), at(400, 300)).selection().len(), 3);
    assert!(user.clicks(at(600, 500)).selection().is_empty());
    assert!(!user.can(Command::Undo), "selecting is no edit");
}

#[test]
fn an_edge_snaps_to_a_neighbour_off_the_grid_unless_ctrl_is_held() {
    let neighbour = r#"Solid(id: "odd", rect: (403, 320, 30, 32)),"#;
    let mut user = User::among(neighbour);
    assert_eq!(user.drags(at(190, 335), at(366, 335)).rect("a").right(), 403.into());
    let mut user = User::among(neighbour);
    user.drags_with(at(190, 335), at(366, 335), Modifiers { ctrl: true, ..PLAIN });
    assert_eq!(user.rect("a").right(), 400.into());
}

#[test]
fn many_objects_are_edited_at_once_and_mixed_values_show_as_such() {
    let mut user = User::new();
    user.selects(&["a", "b"]);
    assert_eq!(
        (user.text_of(&Property::Size(Axis::X)), user.text_of(&Property::Size(Axis::Y))),
        (None, Some("32".into()))
    );
    user.types(Property::Size(Axis::X), "100+32").types(Property::Corner(Axis::X), "+=8");
    assert_eq!(
        [user.rect("a"), user.rect("b")],
        [Rect::new(168, 320, 132, 32), Rect::new(328, 400, 132, 32)]
    );
    user.does(Command::ChangeKind(Kind::Rung))
        .types(Property::Field(Field::Bounce, Axis::X), "3*300");
    assert!(user.document().selected().all(|rung| rung.bounce == 900.into()));
    user.selects(&["a"]).types(Property::Field(Field::Velocity, Axis::X), "5").selects(&["a", "b"]);
    let halves = Axis::BOTH.map(|axis| user.text_of(&Property::Field(Field::Velocity, axis)));
    assert_eq!(halves, [None, Some("0".into())]);
}

#[test]
fn bad_text_is_refused_in_place_and_changes_nothing() {
    let mut user = User::new();
    let key = user.selects(&["a"]).selection().keys()[0];
    let attempts = [
        (Property::Size(Axis::X), "0"),
        (Property::Corner(Axis::X), "1e9"),
        (Property::Corner(Axis::X), "12 px"),
        (Property::Id(key), "floor"),
        (Property::Id(key), " "),
        (Property::Knob(&knobs::TICK_RATE), "-5"),
        (Property::Knob(&knobs::JUMP_TIME), "0.000001"),
        (Property::Inputs, "12Q"),
        (Property::Seed, "1.5"),
        (Property::Length, "1e10"),
    ];
    for (property, text) in attempts {
        assert!(user.types(property, text).fields().draft().unwrap().objection.is_some(), "{text}");
        assert_eq!(user.text(), START);
    }
    user.apply(FieldVerb::Finish);
    assert_eq!(user.undo_all(), 0);
}

#[test]
fn aligning_distributing_mirroring_and_repeating() {
    let mut user = User::among(r#"Solid(id: "c", rect: (600, 96, 32, 16)),"#);
    user.selects(&["a", "b", "c"])
        .does(Command::Align(Axis::Y, Edge::High))
        .does(Command::Distribute(Axis::X));
    assert_eq!(
        [user.rect("a").top(), user.rect("c").top(), user.rect("b").x],
        [432, 432, 396].map(Into::into)
    );
    assert_eq!(user.does(Command::Mirror(Axis::X)).rect("a").x, 568.into());
    user.selects(&["c"]).apply(EditVerb::Repeat(3, at(48, 16)));
    assert_eq!(user.document().summary().bounds, Some(Rect::new(160, 416, 176, 64)));
}

#[test]
fn the_clipboard_is_ron_that_another_window_takes() {
    let (mut user, mut other) = (User::new(), User::new());
    user.selects(&["a"]).does(Command::Cut);
    let [Request::Copy(text)] = &user.take_requests()[..] else { panic!("nothing was copied") };
    assert_eq!(text, "Solid(id: \"a\", rect: (160, 320, 64, 32)),\n");
    user.apply(Verb::Paste(text.to_string()));
    other.apply(Verb::Paste(text.to_string()));
    assert_eq!(user.only_selected().id, "a");
    assert!(other.only_selected().id.starts_with("solid-"), "the id was taken");
    user.apply(Verb::Paste(
        r#"Solid(id: "twin", rect: (0, 0, 1, 1)), Solid(id: "twin", rect: (0, 0, 2, 2))"#
            .to_string(),
    ));
    assert_eq!(crate::level::validate::level(&user.document().content().level()), Ok(()));
    other.apply(Verb::Paste("not a level".to_string()));
    assert!(other.notice().unwrap().is_warning && other.undo_all() == 1);
}

#[test]
fn a_pasted_object_never_gets_the_id_that_another_one_brings() {
    let mut user = User::new();
    user.selects(&["hero"]).does(Command::Delete);
    let text = r#"Player(id: "a", rect: (0, 40, 8, 8)), Solid(id: "player", rect: (0, 0, 2, 2))"#;
    user.apply(Verb::Paste(text.to_owned()));
    assert_eq!(user.selection().len(), 2);
    assert_eq!(user.world().object("player").unwrap().kind, Kind::Solid);
    assert_eq!(crate::level::validate::level(&user.document().content().level()), Ok(()));
}

#[test]
fn the_brush_merges_and_erases() {
    let mut user = User::new();
    user.does(Command::Use(Tool::Brush))
        .drags(at(488, 200), at(600, 200))
        .drags(at(488, 216), at(600, 216));
    let painted =
        |user: &User| user.world().objects().skip(4).map(|it| it.rect).collect::<Vec<_>>();
    assert_eq!(painted(&user), [Rect::new(480, 192, 128, 32)]);
    user.drags_with(at(536, 200), at(536, 216), Modifiers { shift: true, ..PLAIN });
    assert_eq!(painted(&user), [Rect::new(480, 192, 48, 32), Rect::new(544, 192, 64, 32)]);
    assert_eq!(user.undo_all(), 3);
}

#[test]
fn a_hidden_or_locked_layer_is_out_of_reach() {
    for toggle in [EditVerb::ToggleHidden, EditVerb::ToggleLocked] {
        let mut user = User::new();
        user.selects(&["a"]).apply(EditVerb::MoveToLayer("far".to_string()));
        user.apply(toggle("far".into()));
        assert!(user.selection().is_empty() && user.clicks(at(190, 335)).selection().is_empty());
        assert_eq!(user.does(Command::SelectAll).selection().len(), 3);
    }
}

#[test]
fn search_props_and_renaming() {
    let mut user = User::with(START.replace("120R", "off(a) 120R"));
    user.apply(AnalysisVerb::Search("SOLID flo".into()));
    user.selects(&["a"]);
    assert_eq!(*user.outline().listed(user.document()), [1]);
    user.apply(EditVerb::AddProp(Owner::Selection));
    user.settle();
    user.types(Property::PropName(Owner::Selection, "prop1".into()), "key");
    user.types(Property::PropValue(Owner::Selection, "key".into()), "\"7\"")
        .types(Property::Id(2), "门");
    assert_eq!(user.only_selected().props["key"], Prop::Text("7".into()));
    assert_eq!(
        user.playback().script().to_string(),
        "off(门) 120R",
        "the inputs follow the new id"
    );
}

#[test]
fn a_path_has_points_that_drag() {
    let mut user = User::new();
    user.selects(&["a"]).does(Command::AddPathPoint).drags(at(288, 336), at(192, 496));
    assert_eq!(user.only_selected().path_or_default().points, [at(160, 480)]);
}

#[test]
fn a_problem_comes_with_its_fix() {
    let mut user = User::among(r#"Solid(id: "wall", rect: (40, 32, 32, 64)),"#);
    let warning = user.problems().warnings().unwrap()[0].clone();
    user.apply(Verb::GoToWarning(warning.clone()));
    assert_eq!(user.only_selected().id, "hero");
    user.apply(EditVerb::ApplyFix(warning.fix.unwrap().clone()));
    user.settle();
    assert_eq!((user.problems().count(), user.rect("hero").x), (0, 16.into()));
}

#[test]
fn two_branches_make_different_ids() {
    let ids = || {
        let mut user = User::new();
        user.selects(&["a"]).apply(EditVerb::Repeat(20, at(0, 4)));
        user.document().selected().skip(1).map(|it| it.id.clone()).collect::<Vec<_>>()
    };
    let (ours, theirs) = (ids(), ids());
    assert!(ours.len() == 20 && ours.iter().all(|id| !theirs.contains(id)));
}
