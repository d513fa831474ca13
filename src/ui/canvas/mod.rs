//! The canvas: it passes the pointer to the editor's tools, and paints the editor's picture.

mod cards;
mod pointer;
mod reference;
mod rulers;

use egui::{Context, Rect, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo};

use super::menus;
use crate::editor::{Editor, Tool, View, ViewVerb};
use crate::game::Controls;
use crate::scene::Role;
use crate::window::game::Steering;
use crate::window::painter;
use crate::window::theme::Colored;

#[derive(Default)]
pub struct Canvas {
    pointer: pointer::Pointer,
    reference: reference::Reference,
    steering: Steering,
}

/// Where the canvas is to be painted, later in the frame.
pub struct Surface {
    ui: Ui,
    whole: Rect,
    /// The height down to which a card covers it.
    covered: f32,
}

impl Canvas {
    /// What the user does to the player, while it is theirs.
    pub fn controls(&mut self, ctx: &Context, editor: &Editor) -> Controls {
        self.steering.controls(ctx, editor.viewport())
    }

    /// Takes its place, and passes on what the pointer does there.
    pub fn listen(&mut self, ui: &mut Ui, editor: &Editor) -> Surface {
        let (whole, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        let area = rulers::room_inside(whole);
        if editor.viewport().screen != View::usable(area) {
            editor.ask(ViewVerb::Resize(area));
        }
        if editor.view().pixels_per_point() != ui.pixels_per_point() {
            editor.ask(ViewVerb::Density(ui.pixels_per_point()));
        }
        self.pointer.handle(ui, &response, editor);
        let takes_right_clicks = matches!(editor.tools().tool(), Tool::Brush | Tool::Tiles(_));
        if !takes_right_clicks && !editor.playback().is_driving() {
            response.context_menu(|ui| menus::context(ui, editor));
        }

        if let Some(tracing) = editor.tracing() {
            super::tracing::waiting(ui, tracing, area);
        }
        let covered = cards::show(ui, editor, area);
        Surface { ui: ui.new_child(UiBuilder::new().max_rect(whole)), whole, covered }
    }

    pub fn paint(&mut self, Surface { ui, whole, covered }: &Surface, editor: &Editor) {
        let area = rulers::room_inside(*whole);
        let (brush, theme, picture) = (ui.painter_at(area), ui.palette(), editor.picture());
        painter::paint(&brush, &editor.background(), theme);
        self.reference.paint(&brush, editor);
        painter::paint(&brush, &picture, theme);
        painter::paint_labels(&brush, &picture, area.with_min_y(*covered), theme);
        rulers::paint(ui, *whole, editor);
        if editor.playback().is_driving() {
            brush.rect_stroke(area, 0.0, (2.0, ui.color(Role::Accent)), StrokeKind::Inside);
        }
    }
}
