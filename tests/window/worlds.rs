//! Shared tuning, the list of files, stamps and groups.

use std::fs;

use cholla::editor::Target;

use super::*;

const LEDGE: &str = r#"Level(version: 1, bounds: (0, 0, 300, 400), tuning: "hero.ron", objects: [
    Player(id: "hero", rect: (100, 32, 24, 32)),
    Solid(id: "floor", rect: (0, 0, 300, 32)),
    Solid(id: "ledge", rect: (200, 32, 100, 90)),
    Goal(id: "flag", rect: (260, 122, 32, 32)),
])"#;

impl Window {
    fn in_a_world() -> Self {
        let mut window = Self::new();
        for (name, text) in [("hero.ron", "()"), ("one.ron", LEDGE), ("two.ron", LEDGE)] {
            fs::write(window.path(name), text).unwrap();
        }
        let first = window.path("one.ron");
        window.editor().ask(FileVerb::Open(Target::File(first)));
        window.settle();
        window
    }

    fn enter(&mut self, field: &str, text: &str) -> &mut Self {
        self.click(field).chord(Modifiers::COMMAND, Key::A).type_text(text).key(Key::Enter)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

#[test]
fn an_override_is_dropped_or_published_in_one_click() {
    let mut window = Window::in_a_world();
    window.enter("Gravity", "1500").click("Drop the override of gravity");
    assert!(!window.shows("Publish gravity"));
    window.enter("Gravity", "1500").click("Publish gravity to hero.ron");
    assert_eq!(window.read("hero.ron"), "(physics: (gravity: 1500))");
    assert!(!window.shows("Publish gravity"));
}

#[test]
fn a_level_that_the_tuning_broke_is_explained_and_a_click_away() {
    let mut window = Window::in_a_world();
    assert!(window.click("hero.ron").enter("Gravity", "5000").shows("broke 2 levels"));
    assert!(window.click("See why").shows("It is unbeatable now: it takes a rise"));
    assert_eq!(window.click("Broken: two.ron").editor().files().file_name(), "two.ron");
    assert!(window.shows("Unbeatable") && !window.click("Put it back").shows("Unbeatable"));
    assert_eq!(window.read("hero.ron"), "()");
    window.harness.event(Event::PointerGone);
    window.harness.run_steps(400);
    assert_eq!(window.harness.run(), 1, "the list repaints when there is no news");
}

#[test]
fn the_next_level_is_picked_from_the_folder() {
    let mut window = Window::in_a_world();
    window.click("flag").click("Next level").click("two.ron").chord(Modifiers::COMMAND, Key::S);
    assert!(window.read("one.ron").contains(r#"next: "two.ron""#));
    assert_eq!(window.click("Open two.ron").editor().files().file_name(), "two.ron");
}

#[test]
fn a_next_level_is_added_by_name_and_renamed() {
    let mut window = Window::in_a_world();
    window.click("flag").click("Next level").click("A new level…").type_text("cave");
    window.key(Key::Enter).click("Save").command("rename the level").type_text("mine");
    assert_eq!(window.key(Key::Enter).editor().files().file_name(), "mine.ron");
    assert!(window.read("one.ron").contains(r#"next: "mine.ron""#));
    assert!(window.read("mine.ron").contains(r#"tuning: "hero.ron""#));
}

#[test]
fn the_path_dialog_does_not_offer_to_replace_the_level_with_its_tuning() {
    let mut window = Window::new();
    window.command("share the tuning").type_text("level.ron");
    assert!(window.shows("Choose another name") && !window.shows("Replace"));
}

#[test]
fn a_group_is_saved_as_a_stamp_and_placed_as_a_new_group() {
    let mut window = Window::new();
    let both = Modifiers::COMMAND | Modifiers::SHIFT;
    let [from, to, empty] = [(60, 330), (700, 50), (400, 300)].map(|(x, y)| window.on_canvas(x, y));
    window.drag(from, to).chord(Modifiers::COMMAND, Key::G);
    window.chord(both, Key::T).type_text("trap").key(Key::Enter);
    window.chord(Modifiers::COMMAND, Key::T).click("trap").drag(empty, empty);
    assert_eq!(window.editor().document().selected_group(), Some("group 2"));
    window.key(Key::Escape).click("Select the group group 1");
    assert_eq!(window.editor().document().selected_group(), Some("group 1"));

    let lift = window.on_canvas(120, 296);
    window.harness.run_steps(40);
    for pressed in [true, false, true, false] {
        window.button(lift, PointerButton::Primary, pressed);
    }
    assert_eq!(window.editor().selection().len(), 1);
}

#[test]
fn a_long_list_opens_at_the_open_level() {
    let mut window = Window::new();
    (0..300).for_each(|n| fs::write(window.path(&format!("{n}.ron")), LEVEL).unwrap());
    assert!(window.click("Files").shows("301 levels"));
    assert!(window.shows("299.ron") && !window.shows("100.ron"));
}
