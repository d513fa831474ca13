//! The levels beside the open one.

use egui::Ui;

use crate::editor::{Editor, FileVerb, Health, Target};
use crate::host::file_name;
use crate::limits::counted;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, editor: &Editor) {
    let Some(open) = editor.files().path().map(ToOwned::to_owned) else {
        return widgets::empty(
            ui,
            "Once this level is saved, the other levels in its folder are listed here.",
        );
    };
    widgets::heading(ui, &open.parent().map(file_name).unwrap_or_default(), |_| {});
    for entry in editor.files().folder().into_iter().flatten().cloned() {
        let (icon, role, story) = match entry.health {
            Health::Checking => (Icon::Hourglass, Role::Muted, "Checking…".into()),
            Health::Sound => (Icon::CircleCheck, Role::Good, "Passes the check".into()),
            Health::Warnings(count) => {
                (Icon::TriangleAlert, Role::Caution, counted(count, "warning"))
            }
            Health::Failing(cause) => (Icon::CircleX, Role::Bad, cause),
        };
        let name = file_name(&entry.path);
        let response = widgets::list_item(ui, &name, entry.path == open, |ui| {
            widgets::remark(ui, icon, role, &name)
        });
        if response.on_hover_text(story).clicked() && entry.path != open {
            editor.ask(FileVerb::Open(Target::File(entry.path)));
        }
    }
}
