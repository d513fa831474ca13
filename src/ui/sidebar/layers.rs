//! The list of layers, from the front to the back.

use egui::{Align, Button, Layout, Popup, Rect, Response, ScrollArea, Sense, Ui, vec2};

use super::Sidebar;
use crate::editor::{
    Command, EditVerb, Editor, LayerDepth, LayerRow, LayerVerb, Property, Purpose, TileVerb,
};
use crate::level::art::ArtLayer;
use crate::limits::Grouped;
use crate::scene::Role;
use crate::ui::icons::{self, Icon};
use crate::ui::widgets;
use crate::window::theme::{Colored, ROW};

/// The name of the layer that is being dragged.
struct DraggedLayer(String);

fn icon_of(layer: Option<&ArtLayer>) -> Icon {
    match layer {
        Some(layer) if layer.holds_tiles() => Icon::Grid2X2,
        Some(layer) if layer.has_art() => Icon::Image,
        _ => Icon::Shapes,
    }
}

fn add_menu(ui: &mut Ui, editor: &Editor) {
    let button = widgets::icon_button(ui, Icon::Plus, "Add a layer", Role::Text, None);
    Popup::menu(&button.on_hover_text("Add a layer")).show(|ui| {
        let kinds = [
            (Icon::Shapes, "For objects", Command::AddLayer),
            (Icon::Grid2X2, "For tiles", Command::AddTileLayer),
            (Icon::Image, "From an image…", Command::Pick(Purpose::Art)),
        ];
        for (icon, label, command) in kinds {
            if ui.button((icons::text(icon), label)).accessible_name(label).clicked() {
                editor.ask(command);
            }
        }
    });
}

/// Lets a dragged layer land on `row`. It goes to the top of `block` from that one's upper half,
/// and else to its bottom.
fn land(ui: &Ui, editor: &Editor, row: &Response, block: Rect, beside: &str) {
    let Some(pointer) = ui.ctx().pointer_interact_pos() else { return };
    let in_front = pointer.y < block.center().y;
    if row.dnd_hover_payload::<DraggedLayer>().is_some_and(|it| it.0 != beside) {
        let y = if in_front { block.top() + 1.0 } else { block.bottom() - 1.0 };
        ui.painter().hline(block.x_range(), y, (2.0, ui.color(Role::Accent)));
    }
    if let Some(dragged) = row.dnd_release_payload::<DraggedLayer>() {
        let (layer, beside) = (dragged.0.clone(), beside.to_owned());
        editor.ask(EditVerb::Layer(LayerVerb::Restack { layer, beside, in_front }));
    }
}

fn player_row(ui: &mut Ui) -> Response {
    let row = ui.horizontal(|ui| {
        ui.add_space(5.0);
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.label(icons::tinted(ui, Icon::PersonStanding, Role::Player));
        ui.label(ui.aside("The player"));
        let (rest, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW - 2.0), Sense::hover());
        ui.painter().hline(rest.x_range(), rest.center().y, (1.0, ui.color(Role::Hovered)));
    });
    row.response.on_hover_text("The layers above are drawn in front of the player")
}

fn switches(ui: &mut Ui, editor: &Editor, layer: &LayerRow) {
    let title = widgets::layer_title(&layer.name);
    let (lock, verb) = if layer.locked { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
    if widgets::small_action(ui, lock, &format!("{verb} {title}")) {
        editor.ask(EditVerb::ToggleLocked(layer.name.clone()));
    }
    let (eye, verb) = if layer.hidden { (Icon::EyeOff, "Show") } else { (Icon::Eye, "Hide") };
    if widgets::small_action(ui, eye, &format!("{verb} {title}")) {
        editor.ask(EditVerb::ToggleHidden(layer.name.clone()));
    }
}

fn actions(ui: &mut Ui, editor: &Editor, LayerRow { name, objects, .. }: &LayerRow) {
    let action = |ui: &mut Ui, label: &str, is_possible: bool, verb: EditVerb| {
        if ui.add_enabled(is_possible, Button::new(label)).clicked() {
            editor.ask(verb);
        }
    };
    action(ui, "Select its objects", *objects > 0, EditVerb::SelectLayer(name.clone()));
    let has_selection = !editor.selection().is_empty();
    action(ui, "Move the selection here", has_selection, EditVerb::MoveToLayer(name.clone()));
    if name.is_empty() {
        return;
    }
    ui.separator();
    for (label, forwards) in [("Bring forward", true), ("Send back", false)] {
        let shift = EditVerb::Layer(LayerVerb::Shift { layer: name.clone(), forwards });
        action(ui, label, editor.document().layer_after(name, forwards).is_some(), shift);
    }
    ui.separator();
    if *objects > 0 {
        action(ui, "Remove, and keep its objects", true, EditVerb::DissolveLayer(name.clone()));
    }
    let label = if *objects > 0 { "Delete, with its objects" } else { "Delete" };
    action(ui, label, true, EditVerb::Layer(LayerVerb::Delete(name.clone())));
}

impl Sidebar {
    pub(super) fn layers(&mut self, ui: &mut Ui, editor: &Editor) {
        widgets::heading(ui, "Layers", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            add_menu(ui, editor);
            let document = editor.document();
            let is_picture = document.art_layer().is_some_and(|layer| !layer.holds_tiles());
            if !document.chosen_layer().is_empty() && !is_picture {
                let (name, on) = ("Layer settings", Some(self.shows_layer_fields));
                let button =
                    widgets::icon_button(ui, Icon::SlidersHorizontal, name, Role::Text, on);
                self.shows_layer_fields ^= button.on_hover_text(name).clicked();
            }
        });
        let height = (ui.available_height() * 0.35).max(3.0 * ROW);
        ScrollArea::vertical().id_salt("layers").max_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for rows in
                editor.outline().layers(editor.document()).chunk_by(|a, b| a.depth == b.depth)
            {
                self.layers_at_one_depth(ui, editor, rows);
            }
        });
        ui.add_space(4.0);
    }

    fn layers_at_one_depth(&mut self, ui: &mut Ui, editor: &Editor, rows: &[LayerRow]) {
        let (is_middle, mut middle) = (rows[0].depth == LayerDepth::WithPlayer, Vec::new());
        if is_middle && !editor.settings().art.layers.is_empty() {
            middle.push(player_row(ui));
        }
        for layer in rows {
            let row = ui.push_id(&layer.name, |ui| self.layer(ui, editor, layer)).inner;
            match is_middle {
                true => middle.push(row),
                false => land(ui, editor, &row, row.rect, &layer.name),
            }
        }
        let block = middle.iter().fold(Rect::NOTHING, |block, row| block.union(row.rect));
        middle.iter().for_each(|row| land(ui, editor, row, block, ""));
    }

    fn layer(&mut self, ui: &mut Ui, editor: &Editor, layer: &LayerRow) -> Response {
        let (title, name) = (widgets::layer_title(&layer.name), &layer.name);
        let is_chosen = editor.document().chosen_layer() == name;
        let mut response = widgets::list_item(ui, &format!("Layer {title}"), is_chosen, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                switches(ui, editor, layer);
                let size = vec2(ui.available_width(), ROW - 2.0);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    self.layer_title(ui, editor, layer);
                });
            });
        });
        if is_chosen && self.revealed_layer != *name {
            name.clone_into(&mut self.revealed_layer);
            response.scroll_to_me(None);
        }
        if !name.is_empty() && !editor.settings().art.layers.is_empty() {
            response = response.interact(Sense::drag());
            response.dnd_set_drag_payload(DraggedLayer(name.clone()));
        }
        response.context_menu(|ui| {
            if ui.button("Rename").clicked() {
                self.rename(ui.ctx(), Property::LayerName(name.clone()));
            }
            actions(ui, editor, layer);
        });
        if response.double_clicked() {
            self.rename(ui.ctx(), Property::LayerName(name.clone()));
        } else if response.clicked() {
            editor.ask(TileVerb::ChooseLayer(name.clone()));
        }
        // On every row it would hide the list from one who is looking through it.
        match is_chosen {
            true => response.on_hover_text("What you draw goes here. Double-click to rename"),
            false => response,
        }
    }

    fn layer_title(&mut self, ui: &mut Ui, editor: &Editor, layer: &LayerRow) {
        let (art, title) = (&editor.settings().art, widgets::layer_title(&layer.name));
        if !art.layers.is_empty() {
            ui.label(icons::tinted(ui, icon_of(art.layer(&layer.name)), Role::Muted));
            ui.add_space(5.0);
        }
        let text = match layer.objects {
            0 if art.layer(&layer.name).is_some_and(ArtLayer::has_art) => title.to_owned(),
            objects => format!("{title}  ·  {}", Grouped(objects)),
        };
        let text = ui.tinted(text, if layer.hidden { Role::Muted } else { Role::Text });
        let property = Property::LayerName(layer.name.clone());
        widgets::renamable(ui, editor, property, text, &mut self.renaming);
    }
}
