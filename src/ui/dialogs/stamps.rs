//! Choosing a stamp to place.

use egui::{Align, Align2, Label, Layout, ScrollArea, Ui};

use super::frame::buttons;
use super::naming::without_a_file;
use crate::editor::{Editor, FileVerb, StampEntry, StampVerb, Stamps, Verb};
use crate::limits::counted;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets;
use crate::window::theme::{Colored, icon_font};

const COLUMNS: usize = 4;
/// In points, with the margins of a list's item.
const CELL: f32 = Stamps::PREVIEW.x + 10.0;
pub const GALLERY_WIDTH: f32 = COLUMNS as f32 * (CELL + 6.0);

/// Says whether to close.
pub fn gallery(ui: &mut Ui, editor: &Editor) -> bool {
    if editor.files().stamp_folder().is_none() {
        return without_a_file(ui, editor);
    }
    let (stamps, mut is_taken) = (editor.files().stamps(), false);
    if stamps.entries().is_empty() && !stamps.is_being_read() {
        widgets::empty(
            ui,
            "There are no stamps yet. Select some objects, and choose Edit > Save as a stamp.",
        );
    }
    let columns = ((ui.available_width() / CELL) as usize).clamp(1, COLUMNS);
    ScrollArea::vertical().min_scrolled_height(340.0).max_height(340.0).show(ui, |ui| {
        for row in stamps.entries().chunks(columns) {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for entry in row {
                    let cell = |ui: &mut Ui| {
                        ui.set_width(CELL);
                        ui.push_id(&entry.path, |ui| stamp(ui, editor, entry)).inner
                    };
                    is_taken |= ui.vertical(cell).inner;
                }
            });
        }
    });
    buttons(ui, |ui| ui.button("Close").clicked()) || is_taken
}

/// Says whether it was taken.
fn stamp(ui: &mut Ui, editor: &Editor, StampEntry { name, path, contents }: &StampEntry) -> bool {
    let response = widgets::list_item(ui, name, false, |ui| {
        ui.add_space(4.0);
        let preview = contents.as_ref().ok().map(|(_, preview)| preview);
        let area = widgets::thumbnail(ui, Stamps::PREVIEW, preview);
        if contents.is_err() {
            let (icon, ink) = (Icon::CircleX.unicode(), ui.color(Role::Bad));
            ui.painter().text(area.center(), Align2::CENTER_CENTER, icon, icon_font(20.0), ink);
        }
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::small_action(ui, Icon::Trash2, &format!("Delete {name}")) {
                    editor.ask(FileVerb::Stamp(StampVerb::Delete(path.clone())));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(name).truncate())
                });
            });
        });
    });
    let objects = match contents {
        Ok((objects, _)) => objects,
        Err(error) => {
            response.on_hover_text(error.to_string());
            return false;
        }
    };
    let is_taken = response.on_hover_text(counted(objects.len(), "object")).clicked();
    if is_taken {
        editor.ask(Verb::TakeStamp(objects.clone()));
    }
    is_taken
}
