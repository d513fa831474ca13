//! The scales along the canvas's top and left edges.

use egui::epaint::TextShape;
use egui::{FontId, Rect, Ui, pos2, vec2};

use crate::editor::Editor;
use crate::geometry::{Axis, Vec2};
use crate::scene::Role;
use crate::window::theme::Colored;

const THICKNESS: f32 = 16.0;
/// The least room between two numbers, in points.
const SPACING: f32 = 60.0;

pub fn room_inside(whole: Rect) -> Rect {
    Rect::from_min_max(whole.min + vec2(THICKNESS, THICKNESS), whole.max)
}

pub fn paint(ui: &Ui, whole: Rect, editor: &Editor) {
    let (view, inside) = (editor.viewport(), room_inside(whole));
    let step = view.readable_step(editor.settings().editor.grid, SPACING);
    let selected = editor.document().summary().bounds.filter(|_| editor.tracing().is_none());
    let selected = selected.map(|bounds| view.area_of(bounds));
    ui.painter().rect_filled(Rect::from_min_max(whole.min, inside.min), 0.0, ui.color(Role::Panel));
    for axis in Axis::BOTH {
        // A stretch of the ruler, by its two places along the axis.
        let stretch = |from: f32, to: f32| match axis {
            Axis::X => Rect::from_x_y_ranges(from..=to, whole.top()..=inside.top()),
            Axis::Y => Rect::from_x_y_ranges(whole.left()..=inside.left(), from..=to),
        };
        let beside = |area: Rect| stretch(area.min[axis as usize], area.max[axis as usize]);
        let painter = ui.painter_at(beside(inside));
        painter.rect_filled(beside(inside), 0.0, ui.color(Role::Panel));
        if let Some(area) = selected {
            painter.rect_filled(
                beside(area.intersect(inside.expand(8.0))),
                0.0,
                ui.color(Role::Selection.faded(0.2)),
            );
        }
        for (position, at) in view.multiples(step, axis) {
            painter.rect_filled(stretch(at, at + 1.0), 0.0, ui.color(Role::Hovered));
            let text = painter.layout_no_wrap(
                editor.axes().point(Vec2::along(axis, position)).on(axis).to_string(),
                FontId::proportional(10.0),
                ui.color(Role::Muted),
            );
            painter.add(match axis {
                Axis::X => {
                    TextShape::new(pos2(at + 4.0, whole.top() + 2.0), text, ui.color(Role::Muted))
                }
                Axis::Y => {
                    TextShape::new(pos2(whole.left() + 2.0, at - 3.0), text, ui.color(Role::Muted))
                        .with_angle(-std::f32::consts::FRAC_PI_2)
                }
            });
        }
    }
}
