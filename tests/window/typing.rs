//! Keys that come faster than frames.

use super::*;

fn press(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}

impl Window {
    fn in_one_frame(&mut self, events: &[&[Event]]) -> &mut Self {
        self.harness.input_mut().events.extend(events.concat());
        self.settle().settle()
    }

    fn saved(&self) -> cholla::Level {
        cholla::Level::load(self.path("level.ron")).unwrap()
    }
}

fn text(text: &str) -> [Event; 1] {
    [Event::Text(text.into())]
}

#[test]
fn saving_never_overtakes_the_last_digit() {
    let mut window = Window::new();
    window.click("Gravity").type_text("252");
    window.in_one_frame(&[&text("5"), &press(Key::S, Modifiers::COMMAND)]);
    assert_eq!(window.saved().settings.physics.gravity, 2525.into());
}

#[test]
fn tab_goes_to_the_next_field_and_typing_replaces_its_number() {
    let mut window = Window::new();
    let (tab, back) = (press(Key::Tab, Modifiers::NONE), press(Key::Tab, Modifiers::SHIFT));
    window.click("thorn").click("X").type_text("1").key(Key::Tab).type_text("2");
    window.in_one_frame(&[&tab, &text("3"), &tab, &text("4")]);
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(window.saved().objects[3].rect, cholla::Rect::new(1, 2, 3, 4));
    window.in_one_frame(&[&back, &text("5")]).chord(Modifiers::COMMAND, Key::S);
    assert_eq!(window.saved().objects[3].rect, cholla::Rect::new(1, 2, 5, 4));
}

#[test]
fn tab_goes_from_one_sliders_number_to_the_next() {
    let mut window = Window::new();
    window.click("Jump cut").type_text("1").key(Key::Tab).type_text("3").key(Key::Enter);
    let movement = window.editor().settings().movement;
    assert_eq!((movement.jump_cut, movement.fall_gravity), (1.into(), 3.into()));
}

#[test]
fn refused_text_keeps_its_caret_and_can_be_mended() {
    let mut window = Window::new();
    window.click("Gravity").type_text("100+").key(Key::Enter).type_text("5").key(Key::Enter);
    assert_eq!(window.editor().settings().physics.gravity, 105.into());
}

#[test]
fn a_name_that_is_refused_stays_in_its_field() {
    let mut window = Window::new();
    window.click("Replays");
    let rows = window.harness.get_all_by_label("dash").map(|node| node.rect().center());
    let pos = rows.min_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    window.harness.event(Event::PointerMoved(pos));
    for pressed in [true, false, true, false] {
        window.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
    }
    window.settle();
    assert!(window.shows("New name"));
    window.key(Key::Backspace).key(Key::Enter);
    assert!(window.shows("New name"));
    window.type_text("run").key(Key::Enter).chord(Modifiers::COMMAND, Key::S);
    assert_eq!(window.saved().replays[0].name, "run");
    assert!(!window.shows("New name"));
}
