//! Another game's trace in the window.

use super::*;

/// With y down. The hero sinks into the floor at tick 3, and goes through the wall at tick 6.
const TRACE: &str = r#"{"trace": 1, "y": "down", "objects": [{"id": "floor", "rect": [0, 100, 400, 20]}, {"id": "wall", "rect": [200, 0, 4, 100]}]}
{"tick": 1, "bodies": [{"id": "hero", "rect": [150, 80, 20, 20]}], "values": {"state": "run", "fuel": 9, "armed": true}}
{"tick": 2, "bodies": [{"id": "hero", "rect": [155, 80, 20, 20]}]}
{"tick": 3, "bodies": [{"id": "hero", "rect": [160, 85, 20, 20]}], "values": {"fuel": 4}}
{"tick": 4, "bodies": [{"id": "hero", "rect": [165, 80, 20, 20]}]}
dash begins
{"tick": 5, "bodies": [{"id": "hero", "rect": [170, 80, 20, 20]}], "values": {"state": "dash"}}
{"tick": 6, "bodies": [{"id": "hero", "rect": [230, 80, 20, 20]}]}
{"tick": 7, "bodies": [{"id": "he
{"tick": 8, "bodies": [{"id": "hero", "rect": [235, 80, 20, 20]}]}
"#;

fn debugging(trace: &str) -> Window {
    let mut window = Window::new();
    let file = window.path("run.jsonl");
    std::fs::write(&file, trace).unwrap();
    window.editor().ask(FileVerb::Dropped(file));
    window.settle();
    window
}

#[test]
fn the_first_finding_is_shown_and_a_click_or_a_key_goes_to_another() {
    let mut window = debugging(TRACE);
    assert!(window.shows("Inside at tick 3") && window.shows("(0, -5)") && window.shows("Line 9:"));
    window.click("Tunnel at tick 6");
    assert!(window.shows("An exact sweep meets wall. The game differs."));
    assert!(window.shows("(180, 80)") && window.shows("(230, 80)"));
    window.chord(Modifiers::SHIFT, Key::F8);
    assert_eq!(window.editor().playback().playhead(), 3);
}

#[test]
fn values_have_lanes_and_a_line_of_the_log_leads_to_its_tick() {
    let mut window = debugging(TRACE);
    assert!(["log", "state", "fuel", "armed"].iter().all(|it| window.shows(&format!("Lane {it}"))));
    window.click("Log").click("dash begins");
    assert_eq!(window.editor().playback().playhead(), 4);
}

#[test]
fn a_lanes_tooltip_leaves_out_the_noise_of_a_float() {
    let mut window = debugging(&TRACE.replace(r#""fuel": 4"#, r#""fuel": 0.30000001192092896"#));
    let lane = window.place_of("Lane fuel");
    window.harness.event(Event::PointerMoved(lane.lerp_inside([0.9, 0.5])));
    window.harness.run_steps(60);
    assert!(window.shows("fuel is 0.3 at tick"));
}

#[test]
fn what_is_for_levels_is_hidden_until_a_level_is_made() {
    let mut window = debugging(TRACE);
    let for_levels = ["Rectangle", "Arrange", "Take control", "Undo", "Gravity"];
    assert_eq!(for_levels.map(|it| window.shows(it)), [false; 5]);
    window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    assert!(window.shows("Fit the level") && !window.shows("Duplicate"));
    window.key(Key::Escape).click("Make a level");
    assert!(window.shows("Run speed, u/s"));
    window.click("OK");
    assert_eq!(for_levels.map(|it| window.shows(it)), [true; 5]);
}

#[test]
fn a_file_without_a_tick_says_what_one_looks_like() {
    let window = debugging("Hello\n");
    assert!(window.shows("there is no tick in it") && window.shows("Its last line: Hello"));
}

#[test]
fn no_kind_or_number_that_a_game_can_print_upsets_the_views() {
    let kinds = ["Player", "Solid", "Rung", "Crate", "Spawner", "Slope", "Zone", "Enemy", "Goal"];
    let kinds = kinds.map(|kind| {
        format!(
            r#"{{"id": "{kind}", "kind": "{kind}", "rect": [0, 0, 9, 9], "wanted": [1e9, -1e9]}}"#
        )
    });
    let (kinds, far) = (kinds.join(","), r#"{"id": 1, "rect": [1e9, -1e300, 0, 1e9]}"#);
    let stills = kinds.replace(r#""id": ""#, r#""id": "still "#);
    let mut window = debugging(&format!(
        r#"{{"trace": 1, "tick_rate": 1, "objects": [{stills}]}}
           {{"bodies": [], "values": {{"a": 1e308, "b": 1}}}}
           {{"bodies": [{kinds}], "values": {{"a": -1e308, "b": "x"}}}}
           {{"bodies": [{kinds}, {far}], "values": {{"b": true}}}}
           {{"tick": 9007199254740991, "bodies": [{far}]}}"#
    ));
    for key in [Key::Home, Key::Period, Key::Period, Key::F, Key::F8, Key::End] {
        window.key(key);
    }
    assert_eq!(window.editor().playback().playhead(), 9_007_199_254_740_991);
    assert!(window.shows("-1.000e308"));
}
