//! Links, and the lists of testers' tries.

use cholla::editor::{FileVerb, TakeId};
use cholla::formats::LevelLink;
use cholla::{Level, Rect};
use egui::Key;

use crate::Window;

#[test]
fn a_link_is_opened_from_its_dialog() {
    let link = LevelLink::new(Level::new(Rect::new(0, 0, 99, 99)), 12).write(None).unwrap();
    let mut window = Window::new();
    window.command("Open link").type_text(&link).key(Key::Enter);
    let editor = window.editor();
    assert_eq!((editor.settings().bounds.w, editor.playback().playhead()), (99.into(), 12));
}

#[test]
fn hundreds_of_tries_make_a_short_list_whose_rows_go_to_their_deaths() {
    let mut window = Window::new();
    assert!(!window.shows("Show the heat map"));
    let one = |seed| format!(r#"(level: 0, seed: {seed}, outcome: Dead, inputs: "200R"),"#);
    let (tries, file) = ((0..200).map(one).collect::<String>(), window.path("tries.ron"));
    let levels = r#"(file: "level.ron", name: "", fingerprint: "")"#;
    std::fs::write(&file, format!("Tries(version: 1, levels: [{levels}], tries: [{tries}])"))
        .unwrap();
    window.editor().ask(FileVerb::Dropped(file));
    window.settle().click("List of 200 tries");
    assert!(window.shows("Show the heat map") && window.shows("try 2") && !window.shows("try 50"));

    let spot = &window.editor().heat_map().unwrap().spots()[0];
    let (row, tick) =
        (format!("200 killed by `thorn` at x {}", spot.at.x.to_f64().round()), spot.deaths[0].tick);
    let showing = window.click(&row).editor().playback();
    assert_eq!((showing.shown_take(), showing.playhead()), (TakeId::Stored(1), tick));
}
