//! The canvas: it passes the pointer to the editor's tools, and paints the editor's picture.

mod cards;
mod pointer;
mod reference;
mod rulers;

use egui::{Context, Sense, StrokeKind, Ui, WidgetInfo};

use super::game::Steering;
use super::theme::Colored;
use super::{menus, painter};
use crate::editor::{Editor, Tool};
use crate::game::Controls;
use crate::scene::Role;

#[derive(Default)]
pub struct Canvas {
    pointer: pointer::Pointer,
    reference: reference::Reference,
    steering: Steering,
}

impl Canvas {
    /// What the user does to the player, while it is theirs.
    pub fn controls(&mut self, ctx: &Context, editor: &Editor) -> Controls {
        self.steering.controls(ctx, editor.viewport)
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (whole, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        let area = rulers::room_inside(whole);
        editor.set_canvas(area);
        self.pointer.handle(ui, &response, editor);
        if editor.tool() != Tool::Brush && !editor.is_driving() {
            response.context_menu(|ui| menus::context(ui, editor));
        }
        editor.refresh();

        let (brush, theme, picture) = (ui.painter_at(area), ui.palette(), editor.picture());
        painter::paint(&brush, &editor.background(), theme);
        self.reference.paint(&brush, editor);
        painter::paint(&brush, &picture, theme);
        let covered = cards::show(ui, editor, area);
        painter::paint_labels(&brush, &picture, area.with_min_y(covered), theme);
        rulers::paint(ui, whole, editor);
        if editor.is_driving() {
            brush.rect_stroke(area, 0.0, (2.0, ui.color(Role::Accent)), StrokeKind::Inside);
        }
    }
}
