//! A game with switches and enemies, built with the pointer alone.

use super::*;

impl Window {
    /// Points at a button of the strip, and picks a tool from the list that opens.
    fn pick(&mut self, family: &str, tool: &str) -> &mut Self {
        let button = self.place_of(family).center();
        self.harness.event(Event::PointerMoved(button));
        self.settle().harness.event(Event::PointerMoved(button + egui::vec2(30.0, 0.0)));
        self.settle().click(&format!("{tool} tool"))
    }

    fn tap(&mut self, x: i32, y: i32) -> &mut Self {
        let at = self.on_canvas(x, y);
        self.drag(at, at)
    }

    fn text(&mut self) -> String {
        self.editor().document().content().source().text
    }
}

#[test]
fn the_strip_fits_and_each_tool_is_one_click_away() {
    let mut window = Window::new();
    assert!(window.place_of("Jump arc").bottom() < window.place_of("Canvas").bottom());
    assert!(!window.shows("Door tool"));
    window.pick("Key", "Key").tap(200, 60).pick("Key", "Door").tap(400, 60);
    assert!(window.shows("is shut: red is off") && !window.shows("Door tool"));
    window.pick("Door", "Lever").tap(300, 60).click("Wire");
    let (lever, lift) = (window.on_canvas(300, 44), window.on_canvas(140, 296));
    window.drag(lever, lift);
    assert!(window.text().contains(r#"moves_when: "blue""#));
    window.click("What blue does").click("stops it");
    assert!(window.text().contains(r#"moves_when: "!blue""#));
    window.click("Remove the wire from blue").click("Break on red");
    assert!(!window.text().contains("moves_when"));
    assert_eq!(window.editor().document().breakpoints()[0].to_string(), "signal=red");
}

#[test]
fn the_inspector_has_the_fields_of_the_mechanics_that_are_on() {
    let mut window = Window::new();
    assert!(window.tap(140, 296).shows("Moves when"));
    window.tap(500, 10);
    assert!(window.shows("Crumbles") && !window.shows("Moves when") && !window.shows("Returns"));
    assert!(!window.pick("Key", "Lever").tap(300, 60).shows("Lasts"));
    assert!(window.pick("Lever", "Plate").tap(400, 60).shows("Lasts"));
    assert!(window.key(Key::E).tap(500, 60).shows("Turns at edges"));
    assert!(!window.key(Key::A).shows("Turns at edges"));
}

#[test]
fn a_verdict_that_tilting_could_change_offers_to_turn_it_off() {
    let mut window = Window::new();
    window.key(Key::G).tap(740, 440).command("Solve after each edit").settle();
    assert!(window.shows("Unbeatable without tilting"));
    let chip = window.place_of("Unbeatable without tilting").center();
    window.harness.event(egui::Event::PointerMoved(chip));
    window.harness.run_steps(60);
    assert!(window.shows("No sequence of buttons can win"));
    window.click("No tilting").settle();
    assert!(window.text().contains("tilts: false"));
    assert!(window.shows("Unbeatable") && !window.shows("No tilting"));
}

#[test]
fn a_checkbox_says_that_the_level_must_be_beatable() {
    let mut window = Window::new();
    window.click("Level").click("Needs a route");
    assert!(window.text().contains("beatable: true") && window.text().contains("version: 2"));
    assert!(!window.click("Needs a route").text().contains("beatable: true"));
}

#[test]
fn a_right_click_asks_about_an_object_and_the_answer_has_its_run() {
    let mut window = Window::new();
    window.key(Key::G).tap(300, 48).key(Key::Escape);
    let thorn = window.on_canvas(616, 50);
    window.button(thorn, PointerButton::Secondary, true).button(
        thorn,
        PointerButton::Secondary,
        false,
    );
    assert!(
        window.click("Can this be skipped?").shows("Yes. This run wins without touching thorn.")
    );
    let shown = window.click("Show the run").editor().playback().shown_take();
    assert_eq!(window.editor().document().take(shown).unwrap().name, "route 1");
    assert!(!window.click("Close the question").shows("Can thorn be skipped?"));
}
