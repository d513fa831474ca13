//! The strip of tools beside the canvas, and the strip of overlays above it.

use egui::{Align, Layout, ScrollArea, Ui};

use super::widgets;
use crate::editor::{Command, Editor, Entry, MENUS, Switch};

pub fn tools(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size = egui::Vec2::splat(30.0);
    let tools = MENUS.iter().filter(|(name, _)| *name == "Tools").flat_map(|(_, entries)| entries);
    ScrollArea::vertical()
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
        .show(ui, |ui| {
            for entry in tools {
                match entry {
                    Entry::Item(item) => drop(widgets::command_icon(ui, editor, item.command)),
                    _ => drop(ui.separator()),
                }
            }
        });
}

pub fn overlays(ui: &mut Ui, editor: &mut Editor) {
    use Switch::*;
    let groups: [&[Switch]; 4] = [
        &[Overlaps, Contacts, Pushes, Velocities, Numbers],
        &[Trail, Ghosts, NearMisses],
        &[ReachMap, JumpWindows],
        &[SnapToGrid, SnapToObjects],
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for group in groups {
            for switch in group {
                widgets::command_icon(ui, editor, Command::Toggle(*switch));
            }
            ui.separator();
        }
        widgets::command_icon(ui, editor, Command::FitLevel);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| super::verdict::show(ui, editor));
    });
}
