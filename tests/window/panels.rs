//! The harness fails on a missing glyph and on an input without a name, so showing is testing.

use super::*;

#[test]
fn every_panel_shows_in_both_themes() {
    let mut window = Window::new();
    window.click("lift").click("Dies at tick 140");
    for theme in ["theme: light", "theme: dark"] {
        window.command(theme);
        let views = [
            ("Replays", "expected Won"),
            ("Problems", "fails"),
            ("Files", "level.ron"),
            ("Objects", "Layer Default"),
            ("Level", "Bounds width"),
            ("Movement", "Jump height"),
            ("Selection", "Kills above"),
            ("Inside the tick", "Wanted move"),
            ("Near misses", "no cactus"),
            ("Collisions", "Died: thorn covered"),
        ];
        for (tab, text) in views {
            assert!(window.click(tab).shows(text), "{tab}");
        }
    }
    for (view, label) in
        [("Inputs as text", "Inputs"), ("Plot velocity", "Plot"), ("Input lanes", "Tilt lane")]
    {
        assert!(window.click("Timeline view").click(view).place_of(label).width() > 500.0);
    }
}

#[test]
fn a_preset_is_picked_from_a_list() {
    let mut window = Window::new();
    let gravity = window.editor().settings().physics.gravity;
    assert!(!window.shows("Floaty"));
    window.click("Start from").click("Floaty");
    assert_ne!(window.editor().settings().physics.gravity, gravity);
}

#[test]
fn every_dialog_opens_and_closes() {
    let mut window = Window::new();
    window.click("lift");
    for (command, title) in [
        ("keys", "Suspend snapping"),
        ("repeat", "Step across"),
        ("overlap or", "Breakpoints"),
        ("open", "Open a level or a trace"),
    ] {
        assert!(window.command(command).shows(title), "{command}");
        assert!(!window.key(Key::Escape).shows(title), "{command}");
    }
    assert_eq!(window.editor().selection().len(), 1);
}

#[test]
fn every_example_shows_with_everything_selected() {
    let mut window = Window::new();
    for example in ["first steps", "overlap lab", "push duel", "cactus run", "tilt jump"] {
        window.command(example).chord(Modifiers::COMMAND, Key::A).key(Key::N);
        assert_eq!(window.editor().files().file_name(), example.replace(' ', "-") + ".ron");
        assert!(window.shows("selected") && window.editor().problems().count() == 0, "{example}");
    }
}

#[test]
fn a_dropped_map_is_previewed_and_asks_for_a_player() {
    let mut window = Window::new();
    let map = window.path("cave.tmx");
    let layer = r#"<objectgroup name="Walls"><object x="0" y="144" width="320" height="16"/></objectgroup>"#;
    std::fs::write(&map, format!(r#"<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">{layer}</map>"#)).unwrap();
    window.editor().ask(FileVerb::Dropped(map));
    assert!(window.settle().shows("This map has no player"));
    window.click("Preview").click("Import as a new level");
    assert!(window.editor().frame().as_ref().clone().unwrap().player.is_some());
}

#[test]
fn an_idle_editor_does_not_repaint() {
    let mut window = Window::new();
    window.harness.run_steps(60);
    assert_eq!(window.harness.run(), 1);
}

#[test]
fn a_card_keeps_within_a_narrow_canvas() {
    let mut window = Window::new();
    window.harness.set_size(egui::vec2(900.0, 560.0));
    window.settle().key(egui::Key::Enter).settle();
    let canvas = window.editor().viewport().screen;
    assert!(canvas.x_range().contains(window.place_of("Give control back").right()));
}
