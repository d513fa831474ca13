//! Asking for a link to open.

use egui::Ui;

use super::frame::{buttons, sole_field};
use crate::editor::{Editor, FileVerb};
use crate::ui::widgets;
use crate::window::theme::Colored;

/// Says whether to close.
pub fn show(ui: &mut Ui, editor: &Editor, text: &mut String) -> bool {
    let entered = sole_field(ui, "Link", "Paste a link", text);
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
