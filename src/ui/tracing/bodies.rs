//! The bodies of a take. A click watches one.

use egui::Ui;

use super::rows::EvenRows;
use crate::editor::{EditVerb, Editor, Tracing};
use crate::scene::Role;
use crate::sim::Key;
use crate::ui::{icons, widgets};
use crate::window::theme::{Colored, ROW};

pub fn show(ui: &mut Ui, editor: &Editor, tracing: &Tracing) {
    let (world, count) = (editor.world(), tracing.cast_size());
    if count == 0 {
        return widgets::empty(ui, "The trace has no bodies.");
    }
    EvenRows { name: "bodies", count, height: ROW, current: None }.show(
        ui,
        &mut None,
        |ui, index| {
            let key = (world.len() - count + index) as Key;
            let body = world.at(key);
            let response =
                widgets::list_item(ui, &body.id, tracing.watched() == Some(&body.id), |ui| {
                    ui.horizontal(|ui| {
                        let tint = ui.color(Role::of_kind(body.kind));
                        ui.label(icons::text(icons::of_kind(body.kind)).color(tint));
                        ui.add(egui::Label::new(&*body.id).truncate());
                    });
                });
            if response.hovered() {
                widgets::point_at(ui.ctx(), body.id.clone());
            }
            if response.clicked() {
                editor.ask(EditVerb::Select(vec![key]));
            }
        },
    );
}
