//! Skins, sprites and colours.

use cholla::editor::FileVerb;
use egui::{Key, Modifiers, PointerButton, Pos2, vec2};

use super::Window;

const SHEET: &[u8] = include_bytes!("../../levels/art/canyon.png");

impl Window {
    fn drop_sheet(&mut self) -> &mut Self {
        let file = self.path("sheet.png");
        std::fs::write(&file, SHEET).unwrap();
        self.editor().ask(FileVerb::Dropped(file));
        self.settle()
    }

    fn click_at(&mut self, pos: Pos2) -> &mut Self {
        self.button(pos, PointerButton::Primary, true).button(pos, PointerButton::Primary, false);
        self.harness.run_steps(20);
        self
    }

    /// Clicks the first tile of the sheet that is on show.
    fn click_first_tile(&mut self) -> &mut Self {
        self.click_at(self.place_of("Tiles of sheet").min + vec2(4.0, 4.0))
    }

    fn saved_text(&mut self) -> String {
        self.chord(Modifiers::COMMAND, Key::S);
        std::fs::read_to_string(self.path("level.ron")).unwrap()
    }
}

#[test]
fn a_dropped_sheet_and_enter_dress_the_solids() {
    let mut window = Window::new();
    window.drop_sheet().key(Key::Enter);
    let text = window.saved_text();
    assert!(text.contains("tile: (16, 16)") && text.contains("kind: Solid"), "{text}");

    window.click("The top edge").click_first_tile();
    assert!(window.saved_text().contains("124: 0"));
    window.click("One tile, repeated");
    assert!(!window.saved_text().contains("layout"));
    window.click("All the art").click("Skin solid").click("Delete");
    assert!(!window.saved_text().contains("skins"));
}

#[test]
fn the_enter_that_ends_a_tile_size_leaves_the_dialog_open() {
    let mut window = Window::new();
    window.drop_sheet().click("Tile width").type_text("8").key(Key::Enter);
    assert!(window.shows("Dress solids"));
    assert!(window.key(Key::Enter).saved_text().contains("tile: (8, 8)"));
}

#[test]
fn a_sprite_gets_frames_and_is_dragged_over_its_box() {
    let mut window = Window::new();
    window.drop_sheet().click("Sprite").click("Dress the player").click("Run").click_first_tile();
    assert!(window.saved_text().contains("run: [0]"));

    let middle = window.place_of("Sprite and hit box").center();
    window.drag(middle, middle + vec2(20.0, 0.0));
    assert!(window.saved_text().contains("offset"));
    window.chord(Modifiers::COMMAND, Key::Z);
    let text = window.saved_text();
    assert!(text.contains("run: [0]") && !text.contains("offset"), "{text}");
}

#[test]
fn a_colour_is_picked_in_one_step_and_cleared() {
    let mut window = Window::new();
    let thorn = window.on_canvas(616, 56);
    window.click_at(thorn).click("Colour");
    let shades = window.place_of("Shade");
    window.drag(shades.center(), shades.right_top());
    assert!(window.saved_text().contains("color: \"#"));
    window.click("No colour").chord(Modifiers::COMMAND, Key::Z);
    assert!(window.saved_text().contains("color: \"#"));
    window.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.saved_text(), super::LEVEL);
}
