//! Asking for a link to open.

use egui::{Key, TextEdit, Ui};

use super::frame::buttons;
use crate::editor::{Editor, FileVerb};
use crate::ui::widgets;
use crate::window::theme::Colored;

/// Says whether to close.
pub fn show(ui: &mut Ui, editor: &Editor, text: &mut String) -> bool {
    let field = TextEdit::singleline(text).hint_text("Paste a link").margin(6);
    let response = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Link");
    let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    ui.label(ui.aside("Pasting one on the canvas opens it too."));
    buttons(ui, |ui| {
        let has_text = !text.trim().is_empty();
        let button = |ui: &mut Ui| widgets::primary_button(ui, "Open").clicked();
        let opens = ui.add_enabled_ui(has_text, button).inner || (has_text && entered);
        if opens {
            editor.ask(FileVerb::OpenLink(std::mem::take(text)));
        }
        ui.button("Cancel").clicked() || opens
    })
}
