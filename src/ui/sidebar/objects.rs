//! The searchable list of objects.

use std::rc::Rc;

use egui::{Align, Button, Layout, Modifiers, ScrollArea, TextEdit, Ui, vec2};

use super::Sidebar;
use crate::editor::{AnalysisVerb, EditVerb, Editor, Property, ViewVerb};
use crate::limits::counted;
use crate::scene::Role;
use crate::sim::Key;
use crate::ui::icons::{self, Icon};
use crate::ui::{menus, widgets};
use crate::window::theme::{Colored, ROW};

fn listed(editor: &Editor) -> Rc<Vec<Key>> {
    editor.outline().listed(editor.document())
}

/// The part of an object's row that is kept for the name of its group.
const GROUP_SHARE: f32 = 0.4;

/// The name of an object's group, which a click selects.
fn group_tag(ui: &mut Ui, editor: &Editor, key: Key) {
    let name = editor.world().at(key).group.replace('\n', " ");
    let (tag, action) =
        (Button::new(ui.aside(&name)).frame(false), format!("Select the group {name}"));
    if ui.add(tag.truncate()).accessible_name(&action).on_hover_text(action).clicked() {
        editor.ask(EditVerb::Select(editor.document().with_their_groups([key]).keys().to_vec()));
        editor.ask(ViewVerb::RevealSelection);
    }
}

/// Shift takes all the rows from the selection to this one, and Ctrl adds or removes it.
fn select(editor: &Editor, row: usize, key: Key, held: Modifiers) {
    let (listed, selection) = (listed(editor), editor.selection());
    let anchor = selection.iter().find_map(|key| listed.binary_search(&key).ok());
    if let Some(anchor) = anchor.filter(|_| held.shift) {
        editor.ask(EditVerb::Select(listed[anchor.min(row)..=anchor.max(row)].to_vec()));
    } else if held.command {
        editor.ask(EditVerb::Select(selection.toggled(key).keys().to_vec()));
    } else {
        editor.ask(EditVerb::Select(vec![key]));
        editor.ask(ViewVerb::RevealSelection);
    }
}

impl Sidebar {
    pub(super) fn objects(&mut self, ui: &mut Ui, editor: &Editor) {
        self.search(ui, editor);
        if listed(editor).is_empty() {
            return widgets::empty(
                ui,
                if editor.outline().search().is_empty() {
                    "Draw something with the tools on the left."
                } else {
                    "Nothing matches."
                },
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().id_salt("objects").auto_shrink(false);
        if let Some(row) = self.row_to_reveal(ui, editor) {
            list = list
                .vertical_scroll_offset((row as f32 * ROW - ui.available_height() / 2.0).max(0.0));
        }
        list.show_rows(ui, ROW, listed(editor).len(), |ui, rows| {
            for (row, &key) in rows.clone().zip(&listed(editor)[rows]) {
                ui.push_id(key, |ui| self.object(ui, editor, row, key));
            }
        });
    }

    /// The row of an object that was just selected somewhere else.
    fn row_to_reveal(&mut self, ui: &Ui, editor: &Editor) -> Option<usize> {
        let is_new = !std::mem::replace(&mut self.revealed, editor.selection().clone())
            .is(editor.selection());
        let key = editor
            .selection()
            .single()
            .filter(|_| is_new && !ui.rect_contains_pointer(ui.max_rect()))?;
        listed(editor).binary_search(&key).ok()
    }

    fn search(&mut self, ui: &mut Ui, editor: &Editor) {
        let (mut text, hint) = (
            editor.outline().search().to_owned(),
            format!("Search {}", counted(editor.world().len(), "object")),
        );
        let edit = TextEdit::singleline(&mut text).hint_text(hint).prefix(icons::tinted(
            ui,
            Icon::Search,
            Role::Muted,
        ));
        let edit = edit
            .desired_width(ui.available_width())
            .min_size(vec2(0.0, ROW))
            .align(egui::Align2::LEFT_CENTER);
        let response = ui
            .add(edit)
            .accessible_name("Search objects")
            .on_hover_text("By id, kind, tag, layer or group. Enter selects all that match");
        if std::mem::take(&mut self.wants_search) {
            response.request_focus();
        }
        if response.changed() {
            editor.ask(AnalysisVerb::Search(text));
        } else if response.lost_focus()
            && ui.input(|input| input.key_pressed(egui::Key::Enter))
            && !text.is_empty()
        {
            editor.ask(EditVerb::Select(listed(editor).to_vec()));
            editor.ask(ViewVerb::RevealSelection);
        }
    }

    fn object(&mut self, ui: &mut Ui, editor: &Editor, row: usize, key: Key) {
        let Some(object) = editor.world().get(key) else { return ui.add_space(ROW) };
        let (selected, shown) = (
            editor.selection().contains(key),
            !editor.settings().editor.hidden.contains(&object.layer),
        );
        let response = widgets::list_item(ui, &object.id, selected, |ui| {
            ui.horizontal(|ui| {
                ui.label(icons::tinted(ui, icons::of_object(object), Role::of_object(object)));
                let title = ui.tinted(
                    object.id.replace('\n', " "),
                    if shown { Role::Text } else { Role::Muted },
                );
                let room =
                    if object.group.is_empty() { 0.0 } else { ui.available_width() * GROUP_SHARE };
                let size = vec2(ui.available_width() - room, ROW - 2.0);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    widgets::renamable(ui, editor, Property::Id(key), title, &mut self.renaming);
                });
                if room > 0.0 {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        group_tag(ui, editor, key)
                    });
                }
            });
        });
        if response.contains_pointer() && !selected {
            widgets::point_at(ui.ctx(), object.id.clone());
        }
        if response.double_clicked() {
            self.rename(ui.ctx(), Property::Id(key));
        } else if response.clicked() || (response.secondary_clicked() && !selected) {
            select(editor, row, key, ui.input(|input| input.modifiers));
        }
        response.context_menu(|ui| menus::context(ui, editor));
    }
}
