use cholla::Kind;
use cholla::editor::{TileTool, Tool};

use super::*;

impl Window {
    /// With a sheet of 4 × 4 tiles, and two layers for it.
    fn with_tiles() -> Self {
        let art = r#"version: 2,
    sheets: [(name: "rock", image: "rock.png", size: (64, 64), tile: (16, 16))],
    layers: [
        (name: "far", sheets: ["rock"], origin: (0, 400)),
        (name: "near", sheets: ["rock"], origin: (0, 400)),
    ],"#;
        Self::with(&LEVEL.replace("version: 1,", art))
    }

    fn saves(&mut self, text: &str) -> bool {
        self.editor().document().content().source().text.contains(text)
    }

    fn stack(&mut self) -> Vec<String> {
        let editor = self.editor();
        editor.outline().layers(editor.document()).into_iter().map(|row| row.name).collect()
    }
}

#[test]
fn letters_are_tileds_while_tiles_are_painted_and_only_then() {
    let mut window = Window::with_tiles();
    assert_eq!(window.key(Key::E).editor().tools().tool(), Tool::Place(Kind::Enemy));
    window.click("Layer far");
    assert_eq!(window.key(Key::E).editor().tools().tile_tool(), Some(TileTool::Eraser));
    assert_eq!(window.key(Key::F).editor().tools().tile_tool(), Some(TileTool::Bucket));
    assert_eq!(window.key(Key::Escape).key(Key::B).editor().tools().tool(), Tool::Brush);
    assert!(!window.shows("Tile palette"));
    assert_eq!(window.click("Paint tiles").editor().document().chosen_layer(), "far");
}

#[test]
fn a_stamp_is_dragged_out_of_the_palette_painted_picked_and_flipped() {
    let mut window = Window::with_tiles();
    let sheet = window.click("Layer near").place_of("Tile palette");
    window.drag(sheet.lerp_inside([0.3, 0.3]), sheet.lerp_inside([0.6, 0.3]));
    let [left, right, below] =
        [(24, 392), (56, 392), (8, 376)].map(|(x, y)| window.on_canvas(x, y));
    assert!(window.drag(left, right).saves(r#""5 6 5 6""#));
    window.button(left, PointerButton::Secondary, true).button(
        left,
        PointerButton::Secondary,
        false,
    );
    assert!(!window.shows("Paste"));
    assert!(window.key(Key::X).drag(below, below).saves(r#""6h""#));
}

#[test]
fn a_layer_is_dragged_past_another_and_in_front_of_the_player() {
    let mut window = Window::with_tiles();
    let (far, near) = (window.place_of("Layer far"), window.place_of("Layer near"));
    window.drag(far.lerp_inside([0.4, 0.5]), near.lerp_inside([0.4, 0.2]));
    assert_eq!(window.stack(), ["", "far", "near"]);
    let (near, player) = (window.place_of("Layer near"), window.place_of("The player"));
    window.drag(near.lerp_inside([0.4, 0.5]), player.center());
    assert_eq!(window.stack(), ["near", "", "far"]);
}

#[test]
fn the_settings_of_a_layer_are_one_click_away() {
    let mut window = Window::with_tiles();
    window.click("Layer far").click("Layer settings").click("Invisible in games");
    window.click("Parallax x").type_text("0.5").key(Key::Enter);
    assert!(window.saves("invisible: true, parallax: (0.5, 1)"));
}

#[test]
fn a_level_with_no_art_shows_none_of_this() {
    let window = Window::new();
    assert!(window.shows("Layer Default"));
    assert!(!window.shows("The player") && !window.shows("Layer settings"));
    assert!(!window.shows("Tiles") && !window.shows("Paint tiles") && !window.shows("Art"));
}

#[test]
fn the_tools_menu_leads_to_tiles_before_there_is_any_art() {
    let mut window = Window::new();
    assert!(window.click("Tools").click("Paint tiles").shows("Add an image"));
}

#[test]
fn art_leaves_room_for_the_verdict_and_its_button() {
    let mut window = Window::with_tiles();
    let high = window.on_canvas(740, 440);
    window.key(Key::G).drag(high, high).command("Solve after each edit");
    assert!(window.shows("Art or boxes") && window.shows("No tilting"));
}
