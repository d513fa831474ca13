//! What the pages of sheets, skins and sprites have in common.

use egui::Ui;

use crate::editor::{
    ArtDetail, ArtVerb, Destination, Editor, KitEntry, KitName, Property, Request,
};
use crate::host::file_name;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, TextBox};
use crate::window::theme::Colored;

/// The room that is left for a sheet, in points. The tab scrolls if there is less than the least.
pub fn room_left(ui: &Ui) -> f32 {
    (ui.clip_rect().bottom() - ui.cursor().top() - 8.0).max(128.0)
}

/// The name, and what can be done with the whole entry. Says whether the user wants to go back.
pub fn header(ui: &mut Ui, editor: &Editor, name: &KitName) -> bool {
    let art = &editor.settings().art;
    let file =
        art.shared.as_ref().filter(|it| it.flaw.is_none()).map(|it| file_name(it.file.as_ref()));
    let (is_own, is_shared) = (art.own.entry(name).is_some(), art.shared_entry(name).is_some());
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let goes_back = widgets::small_action(ui, Icon::ChevronLeft, "All the art");
        let publish = file.as_ref().filter(|_| is_own);
        let width = ui.available_width() - if publish.is_some() { 52.0 } else { 26.0 };
        TextBox::new(Property::Art(name.clone(), ArtDetail::Name), "Name")
            .width(width)
            .show(ui, editor);
        if publish.is_some_and(|file| {
            widgets::small_action(ui, Icon::Upload, &format!("Publish to {file}"))
        }) {
            editor.ask(ArtVerb::Publish(name.clone()));
        }
        let (icon, label) = match name {
            _ if is_own && is_shared => (Icon::X, "Drop the override"),
            KitName::Sheet(_) => (Icon::Trash2, "Delete, with its skins and sprites"),
            KitName::Look(_) => (Icon::Trash2, "Delete"),
        };
        if widgets::small_action(ui, icon, label) {
            editor.ask(ArtVerb::Delete(name.clone()));
        }
        goes_back
    });
    if let Some(file) = file {
        let (story, role) = match editor.document().destination_of(name) {
            Destination::Level if is_own && is_shared => {
                (format!("This level overrides {file}"), Role::Selection)
            }
            Destination::Level if is_own => ("This level's own".into(), Role::Selection),
            Destination::Level => ("A change overrides it in this level".into(), Role::Muted),
            Destination::File => (format!("A change is saved in {file}"), Role::Accent),
        };
        ui.add(egui::Label::new(ui.aside(story).color(ui.color(role))).truncate());
    }
    row.inner
}

/// The sheet that a look is cut from.
pub fn sheet_choice(ui: &mut Ui, editor: &Editor, look: &KitEntry) {
    let kit = editor.settings().art.whole_kit();
    let mut all: Vec<_> =
        kit.sheets.iter().map(|it| (it.name.as_str(), it.name.as_str())).collect();
    let exists = all.iter().any(|(name, _)| *name == look.sheet());
    if !exists {
        all.push((look.sheet(), look.sheet()));
        widgets::remark(ui, Icon::TriangleAlert, Role::Caution, "There is no sheet of this name.");
    }
    widgets::row(ui, "Sheet", "The image that it is cut from", |ui| {
        let width = ui.available_width() - 30.0;
        if let Some(picked) =
            widgets::sized(ui, width, |ui| widgets::choice(ui, "Sheet", Some(look.sheet()), &all))
        {
            let mut look = look.clone();
            picked.clone_into(look.sheet_mut());
            editor.ask(ArtVerb::Put("Change the sheet", Box::new(look)));
        }
        if exists && widgets::small_action(ui, Icon::Pencil, "Edit the sheet") {
            editor.ask(Request::ShowArt(KitName::Sheet(look.sheet().to_owned())));
        }
    });
}
