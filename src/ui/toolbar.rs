//! The strip of tools beside the canvas, and the strip of overlays above it.

use egui::{Align, Area, Button, Frame, Layout, Order, Rect, ScrollArea, Shape, Stroke, Ui, vec2};

use super::{icons, keyboard, widgets};
use crate::editor::{Command, Editor, Item, MenuEntry, Switch, TOOLS, Tool};
use crate::scene::Role;
use crate::window::theme::Colored;

pub fn tools(ui: &mut Ui, editor: &Editor) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size = egui::Vec2::splat(30.0);

    ScrollArea::vertical()
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
        .show(ui, |ui| {
            for entry in TOOLS.iter() {
                match entry {
                    MenuEntry::Item(Item { command: Command::PaintTiles, .. })
                        if editor.settings().art.is_empty() => {}
                    MenuEntry::Item(item) => drop(widgets::command_icon(ui, editor, item.command)),
                    MenuEntry::Family(_, entries) => {
                        let family: Vec<_> = entries.iter().filter_map(tool_of).collect();
                        family_button(ui, editor, &family);
                    }
                    _ => drop(ui.separator()),
                }
            }
        });
}

fn tool_of(entry: &MenuEntry) -> Option<(Tool, &Item)> {
    match entry {
        MenuEntry::Item(item @ Item { command: Command::Use(tool), .. }) => Some((*tool, item)),
        _ => None,
    }
}

/// One button for several tools. Pointing at it lists them, so each is still one click away.
fn family_button(ui: &mut Ui, editor: &Editor, family: &[(Tool, &Item)]) {
    let in_use = family.iter().find(|(tool, _)| *tool == editor.tools().tool());
    let (tool, item) = *in_use.unwrap_or(&family[0]);
    let tint = if in_use.is_some() { Role::Accent } else { icons::tint_of_tool(tool) };
    let icon = icons::of_command(item.command);
    let button = widgets::icon_button(ui, icon, &item.label, tint, in_use.map(|_| true));
    let corner = button.rect.right_bottom() - vec2(1.5, 1.5);
    let notch = vec![corner, corner - vec2(4.0, 0.0), corner - vec2(0.0, 4.0)];
    ui.painter().add(Shape::convex_polygon(notch, ui.color(Role::Muted.faded(0.7)), Stroke::NONE));
    if button.clicked() {
        editor.ask(item.command);
    }

    // The list stays for as long as the pointer is on it, or on its way there.
    let id = ui.scope_id().with(&family[0].1.label);
    let listed = ui.data_mut(|data| data.remove_temp::<Option<Rect>>(id)).flatten();
    let is_on_list =
        listed.zip(ui.ctx().pointer_hover_pos()).is_some_and(|(list, at)| list.contains(at));
    if !button.hovered() && !is_on_list {
        return;
    }
    let area =
        Area::new(id).order(Order::Foreground).fixed_pos(button.rect.right_top() + vec2(2.0, -4.0));
    let list = area.show(ui.ctx(), |ui| {
        Frame::menu(ui.style()).show(ui, |ui| family_list(ui, editor, family)).inner
    });
    if !list.inner {
        let reach = list.response.rect.with_min_x(button.rect.right() - 1.0);
        ui.data_mut(|data| data.insert_temp(id, Some(reach)));
    }
}

/// Says whether a tool was picked.
fn family_list(ui: &mut Ui, editor: &Editor, family: &[(Tool, &Item)]) -> bool {
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut is_picked = false;
    for (tool, item) in family {
        let icon = icons::tinted(ui, icons::of_command(item.command), icons::tint_of_tool(*tool));
        let button = Button::new((icon, item.label.as_str()))
            .shortcut_text(keyboard::shortcut(ui.ctx(), item))
            .frame_when_inactive(*tool == editor.tools().tool())
            .wrap_mode(egui::TextWrapMode::Extend)
            .min_size(vec2(190.0, 26.0));
        if ui.add(button).accessible_name(format!("{} tool", item.label)).clicked() {
            editor.ask(item.command);
            is_picked = true;
        }
    }
    is_picked
}

/// Its icon says what shows now.
fn art_view_button(ui: &mut Ui, editor: &Editor) {
    let icon = icons::of_command(Command::SetArtView(editor.preferences().art_view));
    let button = widgets::icon_button(ui, icon, "Art or boxes", Role::Accent, None);
    widgets::bind(button, editor, Command::NextArtView);
}

pub fn overlays(ui: &mut Ui, editor: &Editor) {
    use Switch::*;
    let groups: [&[Switch]; 4] = [
        &[Overlaps, Contacts, Pushes, Velocities, Numbers],
        &[Trail, Ghosts, NearMisses],
        &[ReachMap, JumpWindows, HeatMap],
        &[SnapToGrid, SnapToObjects],
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if editor.can(Command::NextArtView) {
            art_view_button(ui, editor);
            ui.separator();
        }
        // The verdict keeps its room. What has none is still in the menus.
        for group in groups {
            let group: Vec<_> =
                group.iter().filter(|it| editor.can(Command::Toggle(**it))).collect();
            if group.is_empty() || ui.available_width() < 26.0 * group.len() as f32 + 100.0 {
                continue;
            }
            for switch in group {
                widgets::command_icon(ui, editor, Command::Toggle(*switch));
            }
            ui.separator();
        }
        widgets::command_icon(ui, editor, Command::FitLevel);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match editor.tracing() {
            Some(tracing) => super::tracing::flow(ui, editor, tracing),
            None => super::verdict::show(ui, editor),
        });
    });
}
