//! The list of keys and gestures.

use egui::{ScrollArea, Ui};

use super::frame::{buttons, confirm};
use super::palette::line;
use crate::editor::{Editor, Item, items};
use crate::scene::Role;
use crate::ui::{keyboard, widgets};
use crate::window::theme::Colored;

const POINTER: [(&str, &str); 10] = [
    ("Pan", "Middle-drag, Space-drag, wheel"),
    ("Zoom", "Ctrl+wheel, pinch"),
    ("Add to the selection", "Shift-click"),
    ("Pick what lies beneath", "Alt-click"),
    ("Pick one of a group", "Double-click, Ctrl-click"),
    ("Duplicate", "Alt-drag"),
    ("Suspend snapping", "Hold Ctrl"),
    ("Keep to one axis", "Hold Shift"),
    ("Paint a line of tiles", "Shift-click, Shift-drag"),
    ("Pick tiles", "Right-click, right-drag"),
];

pub fn show(ui: &mut Ui, editor: &Editor) -> bool {
    let has_key = |item: &Item| item.keys().next().is_some() && editor.offers(item.command);
    let listed: Vec<_> = items().iter().filter(|(_, item)| has_key(item)).collect();
    // A trace is only looked at.
    let gestures = if editor.tracing().is_some() { &POINTER[..2] } else { &POINTER };
    let height = ui.ctx().content_rect().height() - 190.0;
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(28.0, 0.0);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.columns(2, |columns| {
            columns[0].add_space(8.0);
            widgets::heading(&mut columns[0], "Pointer", |_| {});
            for (label, keys) in gestures {
                let keys = keyboard::spell(columns[0].ctx(), keys);
                line(&mut columns[0], label, Role::Text, &keys);
            }
            for menu in listed.chunk_by(|a, b| a.0 == b.0) {
                let ui = &mut columns[usize::from(matches!(menu[0].0, "Run" | "View" | "Arrange"))];
                ui.add_space(8.0);
                widgets::heading(ui, menu[0].0, |ui| {
                    if menu.iter().any(|(_, item)| item.command.is_for_tiles()) {
                        ui.label(ui.aside("The letters count while you paint"));
                    }
                });
                for (_, item) in menu {
                    let keys = item.keys().collect::<Vec<_>>().join("   ");
                    line(ui, &item.label, Role::Text, &keyboard::spell(ui.ctx(), &keys));
                }
            }
        });
    });
    buttons(ui, |ui| confirm(ui, "Close"))
}
