//! The strip of tools beside the canvas, and the strip of overlays above it.

use egui::{Align, Layout, ScrollArea, Ui};

use super::widgets;
use crate::editor::{Command, Editor, MenuEntry, Switch, tool_entries};

pub fn tools(ui: &mut Ui, editor: &Editor) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size = egui::Vec2::splat(30.0);

    ScrollArea::vertical()
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
        .show(ui, |ui| {
            for entry in tool_entries() {
                match entry {
                    MenuEntry::Item(item) => {
                        widgets::command_icon(ui, editor, item.command);
                    }
                    _ => {
                        ui.separator();
                    }
                }
            }
        });
}

pub fn overlays(ui: &mut Ui, editor: &Editor) {
    use Switch::*;
    let groups: [&[Switch]; 4] = [
        &[Overlaps, Contacts, Pushes, Velocities, Numbers],
        &[Trail, Ghosts, NearMisses],
        &[ReachMap, JumpWindows],
        &[SnapToGrid, SnapToObjects],
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        // The verdict keeps its room. What has none is still in the menus.
        for group in groups {
            if ui.available_width() < 26.0 * group.len() as f32 + 100.0 {
                continue;
            }
            for switch in group {
                widgets::command_icon(ui, editor, Command::Toggle(*switch));
            }
            ui.separator();
        }
        widgets::command_icon(ui, editor, Command::FitLevel);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| super::verdict::show(ui, editor));
    });
}
