use super::*;

#[test]
fn draw_save_and_undo() {
    let mut window = Window::new();
    let (from, to) = (window.on_canvas(320, 160), window.on_canvas(416, 192));
    window.key(Key::R).drag(from, to).chord(Modifiers::COMMAND, Key::S);
    let saved = || std::fs::read_to_string(window.path("level.ron")).unwrap();
    assert!(saved().contains("rect: (320, 160, 96, 32)"), "{}", saved());
    window.chord(Modifiers::COMMAND, Key::Z).click("Save");
    assert_eq!(std::fs::read_to_string(window.path("level.ron")).unwrap(), LEVEL);
}

#[test]
fn scrubbing_moves_the_playhead_and_space_plays() {
    let mut window = Window::new();
    let ruler = window.place_of("Playhead");
    window.drag(ruler.lerp_inside([0.5, 0.2]), ruler.lerp_inside([0.1, 0.2]));
    assert_eq!(window.editor().frame().as_ref().clone().unwrap().tick, 60);
    assert!(window.shows("hero presses on floor"));
    assert!(window.key(Key::Space).editor().playback().playhead() > 60);
}

#[test]
fn a_slider_redraws_the_run_while_it_moves_and_is_one_undo_step() {
    let mut window = Window::new();
    window.editor().ask(PlaybackVerb::Seek(15));
    let height = |window: &mut Window| {
        window.settle().editor().frame().as_ref().clone().unwrap().player.unwrap().rect.y
    };
    let (before, rail) = (height(&mut window), window.place_of("Gravity slider"));
    let to = rail.lerp_inside([0.1, 0.5]);
    window.hold(rail.center(), to);
    assert!(height(&mut window) > before);
    window.button(to, PointerButton::Primary, false).click("Put gravity back to 1800");
    assert_eq!(height(&mut window), before);
    window.chord(Modifiers::COMMAND, Key::Z).chord(Modifiers::COMMAND, Key::Z);
    assert!(!window.editor().is_modified());
}

#[test]
fn a_field_takes_a_sum_refuses_nonsense_and_keeps_the_tool_keys() {
    let mut window = Window::new();
    window.click("thorn").click("Width").type_text("100+32").key(Key::Enter);
    assert!(window.editor().document().content().source().text.contains("(600, 32, 132, 48)"));
    window.click("Height").key(Key::R).type_text("r").key(Key::Enter);
    assert!(window.shows("is not a number"));
    window.key(Key::Escape);
    assert!(
        window.editor().document().content().source().text.contains("(600, 32, 132, 48)")
            && window.editor().selection().len() == 1
    );
    assert_eq!(window.editor().tools().tool(), cholla::editor::Tool::Select);
}

#[test]
fn a_new_prop_and_a_new_layer_are_typed_into_at_once() {
    let mut window = Window::new();
    window.click("thorn").harness.get_by_label("Add a prop").scroll_to_me();
    window.harness.run_steps(30);
    window.click("Add a prop").type_text("hp").key(Key::Tab).type_text("5").key(Key::Enter);
    assert!(
        window.editor().document().content().source().text.contains(r#"props: {"hp": 5}"#),
        "{}",
        window.editor().document().content().source().text
    );
    window.click("Add a layer").click("For objects").type_text("Hazards").key(Key::Enter);
    assert_eq!(window.editor().document().active_layer(), "Hazards");
}

#[test]
fn a_key_that_is_still_held_after_a_death_does_not_edit() {
    let mut window = Window::new();
    window.click("lift").key(Key::Enter);
    for _ in 0..220 {
        window.harness.key_down(Key::ArrowRight);
        window.harness.step();
    }
    assert!(window.settle().shows("Dies at tick") && !window.editor().is_modified());
}

#[test]
fn undo_in_a_field_never_brings_back_another_objects_value() {
    let mut window = Window::new();
    window.click("thorn").click("X").type_text("616").key(Key::Enter);
    window.click("lift").click("X").chord(Modifiers::COMMAND, Key::Z).key(Key::Enter);
    assert!(window.editor().document().content().source().text.contains("(96, 288, 96, 16)"));
}

#[test]
fn repeat_shows_its_copies_until_it_makes_them() {
    let mut window = Window::new();
    window.click("thorn").chord(Modifiers::COMMAND, Key::R);
    assert_eq!(window.editor().tools().planned_repeat(), Some((4, cholla::Vec2::new(64, 0))));
    let editor = window.key(Key::Enter).editor();
    assert_eq!((editor.tools().planned_repeat(), editor.selection().len()), (None, 5));
}

#[test]
fn a_save_while_typing_holds_what_was_typed() {
    let mut window = Window::new();
    window.click("thorn").key(Key::F2).type_text("spike").chord(Modifiers::COMMAND, Key::S);
    assert!(std::fs::read_to_string(window.path("level.ron")).unwrap().contains("\"spike\""));
}

#[test]
fn while_the_user_has_the_player_keys_go_only_to_it() {
    let mut window = Window::new();
    window.key(Key::Enter).harness.key_down(Key::D);
    window.harness.run_steps(20);
    assert!(window.shows("You have the player"));
    window.key(Key::R).key(Key::Escape);
    assert!(window.editor().playback().script().to_string().ends_with('R'));
    assert_eq!(window.editor().tools().tool(), cholla::editor::Tool::Select);
}

#[test]
fn a_press_is_drawn_in_its_lane() {
    let mut window = Window::new();
    let lane = window.place_of("Jump lane");
    window.drag(lane.lerp_inside([0.2005, 0.5]), lane.lerp_inside([0.2495, 0.5]));
    assert_eq!(window.editor().playback().script().to_string(), "20RJ 100R 30RJ 70R");
}

#[test]
fn save_as_works_without_a_desktop_dialog_and_new_asks_first() {
    let mut window = Window::new();
    window.click("thorn").key(Key::Delete).chord(Modifiers::COMMAND, Key::N);
    assert!(window.shows("Save your changes?"));
    window.click("Cancel").command("save as").type_text("copy").key(Key::Enter);
    assert!(!std::fs::read_to_string(window.path("copy.ron")).unwrap().contains("thorn"));
    assert_eq!(window.editor().files().file_name(), "copy.ron");
}

#[test]
fn the_context_menu_acts_on_what_was_clicked() {
    let mut window = Window::new();
    let thorn = window.on_canvas(616, 56);
    window.button(thorn, PointerButton::Secondary, true).button(
        thorn,
        PointerButton::Secondary,
        false,
    );
    window.click("Duplicate");
    assert!(window.editor().document().content().source().text.contains("(632, 32, 32, 48)"));
}

#[test]
fn f5_plays_the_unsaved_level_and_leaves_the_try_on_the_timeline() {
    let mut window = Window::new();
    window.click("floor").key(Key::Delete).key(Key::F5).key(Key::Space).harness.run_steps(60);
    assert!(window.shows("Game over"));
    assert!(window.key(Key::Escape).shows("Dies at tick"));
}
