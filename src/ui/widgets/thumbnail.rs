use egui::{Rect, Sense, StrokeKind, Ui, Vec2};

use crate::scene::{Role, Thumbnail};
use crate::window::painter;
use crate::window::theme::Colored;

/// A small picture in a frame, or the frame alone. Gives its area.
pub fn thumbnail(ui: &mut Ui, size: Vec2, picture: Option<&Thumbnail>) -> Rect {
    let (area, _) = ui.allocate_exact_size(size, Sense::hover());
    if ui.is_rect_visible(area) {
        ui.painter().rect(
            area,
            4.0,
            ui.color(Role::Field),
            (1.0, ui.color(Role::Border)),
            StrokeKind::Inside,
        );
        if let Some(picture) = picture {
            painter::paint(&ui.painter_at(area.shrink(2.0)), &picture.at(area.min), ui.palette());
        }
    }
    area
}
