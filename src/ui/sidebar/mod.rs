//! The lists to the left of the canvas.

mod folder;
mod layer_fields;
mod layers;
mod objects;
mod problems;
mod replays;
mod tiles;
mod tries;

use std::path::PathBuf;

use egui::{Context, ScrollArea, Ui};
use serde::{Deserialize, Serialize};

use super::widgets;
use crate::editor::{EditVerb, Editor, Property, Selection};
use crate::scene::Role;
use crate::window::theme::Colored;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum SidebarTab {
    #[default]
    Objects,
    Replays,
    Problems,
    Folder,
}

#[derive(Default)]
pub struct Sidebar {
    /// The name that is being edited in a list.
    renaming: Option<Property>,
    /// The selection that the object list last scrolled to.
    revealed: Selection,
    revealed_level: PathBuf,
    revealed_layer: String,
    wants_search: bool,
    shows_layer_fields: bool,
    palette: tiles::TilePalette,
}

impl Sidebar {
    /// The objects take the place of whatever was under the layers.
    pub fn focus_search(&mut self, editor: &Editor) {
        (self.wants_search, self.shows_layer_fields) = (true, false);
        if editor.document().art_layer().is_some() {
            editor.ask(EditVerb::DrawOn(editor.document().active_layer().to_owned()));
        }
    }

    pub fn show_palette(&mut self) {
        self.shows_layer_fields = false;
    }

    pub fn rename(&mut self, ctx: &Context, property: Property) {
        widgets::focus_field(ctx, &property);
        self.renaming = Some(property);
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, tab: &mut SidebarTab) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            widgets::tabs(
                ui,
                tab,
                &[
                    (SidebarTab::Objects, "Objects"),
                    (SidebarTab::Replays, "Replays"),
                    (SidebarTab::Problems, "Problems"),
                ],
            );
            if editor.problems().count() > 0
                || editor.solving().has_findings()
                || problems::denial(editor).is_some()
            {
                ui.painter().circle_filled(
                    ui.cursor().left_top() + egui::vec2(-6.0, 5.0),
                    3.0,
                    ui.color(Role::Bad),
                );
            }
            widgets::tabs(ui, tab, &[(SidebarTab::Folder, "Files")]);
        });
        ui.add_space(2.0);

        let list = ScrollArea::vertical().auto_shrink(false);
        match tab {
            SidebarTab::Objects => {
                self.layers(ui, editor);
                self.chosen_layer(ui, editor);
            }
            SidebarTab::Replays => {
                list.id_salt("replays").show(ui, |ui| self.replays(ui, editor));
            }
            SidebarTab::Problems => {
                list.id_salt("problems").show(ui, |ui| problems::show(ui, editor));
            }
            SidebarTab::Folder => folder::show(ui, editor, &mut self.revealed_level),
        }
    }

    /// What there is to work with on the lit layer. For a picture that is its settings.
    fn chosen_layer(&mut self, ui: &mut Ui, editor: &Editor) {
        let document = editor.document();
        self.shows_layer_fields &= !document.chosen_layer().is_empty();
        match document.art_layer() {
            _ if self.shows_layer_fields => layer_fields::show(ui, editor),
            Some(layer) if layer.holds_tiles() => self.palette.show(ui, editor),
            Some(_) => layer_fields::show(ui, editor),
            None => self.objects(ui, editor),
        }
    }
}
