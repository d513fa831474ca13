//! Sliders, and ids in sentences.

use egui::vec2;

use super::*;

#[test]
fn a_slider_has_room_is_held_without_a_jump_and_drags_finely_with_shift() {
    let mut window = Window::new();
    let rail = window.place_of("Jump speed slider");
    let speed = |window: &mut Window| window.editor().settings().movement.jump_speed.to_f64();
    assert!(rail.width() > 250.0, "{rail}");
    let handle =
        rail.shrink2(vec2(rail.height() / 2.5, 0.0)).lerp_inside([0.3, 0.5]) + vec2(3.0, 0.0);
    assert_eq!(speed(window.drag(handle, handle)), 600.0);
    let coarse = speed(window.drag(handle, handle + vec2(20.0, 0.0))) - 600.0;

    window.chord(Modifiers::COMMAND, Key::Z);
    window.harness.event(Event::ModifiersChanged(Modifiers::SHIFT));
    let fine = speed(window.drag(handle, handle + vec2(20.0, 0.0))) - 600.0;
    assert!(coarse > 100.0 && (fine * 10.0 - coarse).abs() <= 5.0, "{coarse} {fine}");
}

#[test]
fn pointing_at_an_id_in_a_sentence_lights_its_object() {
    let mut window = Window::new();
    window.click("Dies at tick 140");
    let sentence =
        window.harness.get_all_by_label_contains("Died: thorn covered").last().unwrap().rect();
    for (x, id) in [(8.0, None), (46.0, Some("thorn"))] {
        window.harness.event(Event::PointerMoved(sentence.left_top() + vec2(x, 7.0)));
        assert_eq!(window.settle().editor().view().pointed_at().map(|id| id.as_str()), id);
    }
}
