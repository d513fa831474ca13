//! The layouts of a skin, each as a small diagram.

use egui::{Align2, FontId, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::level::art::{Arrangement, Joins, Sheet};
use crate::scene::Role;
use crate::window::theme::{Colored, SMALL};

const HEIGHT: f32 = 50.0;

fn name(layout: Arrangement) -> &'static str {
    match layout {
        Arrangement::Single => "One tile, repeated",
        Arrangement::Nine => "Corners, edges and a middle",
        Arrangement::Sixteen => "16 tiles, with the pillar at the right",
        Arrangement::SixteenLeft => "16 tiles, with the pillar at the left",
        Arrangement::Blob => "47 tiles, as Godot has them",
        Arrangement::BlobSquare => "47 tiles, as Tiled has them",
    }
}

/// The nearest top-left tile from which the layout lies within the sheet.
pub fn block_at(sheet: &Sheet, layout: Arrangement, tile: u32) -> u32 {
    let ((width, height), columns) = (layout.size(), sheet.columns());
    let row = (tile / columns).min(sheet.rows().saturating_sub(height));
    row * columns + (tile % columns).min(columns.saturating_sub(width))
}

fn diagram(ui: &Ui, layout: Arrangement, room: Rect, ink: Role) {
    let size = vec2(layout.size().0 as f32, layout.size().1 as f32);
    let cell = (room.size() / size).min_elem().min(9.0).floor();
    let corner = (room.center() - size * cell / 2.0).round();
    for (column, row, Joins(joins)) in layout.cells() {
        let min = corner + vec2(column as f32, row as f32) * cell;
        // A gap at the right and the bottom alone, or the smallest cells would vanish.
        let open = |bit: u8| f32::from(joins & bit == 0) * (cell / 4.0).round().max(1.0);
        let area = Rect::from_min_size(min, Vec2::splat(cell) - vec2(open(4), open(16)));
        ui.painter().rect_filled(area, 0.0, ui.color(ink));
    }
}

/// Gives the layout that was clicked. Those that the sheet has no room for cannot be.
pub fn layouts(ui: &mut Ui, sheet: &Sheet, now: Arrangement) -> Option<Arrangement> {
    let mut picked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let count = Arrangement::ALL.len() as f32;
        let size = vec2(((ui.available_width() - 3.0 * (count - 1.0)) / count).floor(), HEIGHT);
        for layout in Arrangement::ALL {
            let (width, height) = layout.size();
            let fits = width <= sheet.columns() && height <= sheet.rows();
            let (area, response) =
                ui.allocate_exact_size(size, if fits { Sense::click() } else { Sense::hover() });
            response.widget_info(|| {
                WidgetInfo::selected(egui::Role::Button, fits, layout == now, name(layout))
            });
            let is_lit = fits && (response.hovered() || response.has_focus());
            let (fill, ink) = match () {
                () if layout == now => (Role::Accent.faded(0.2), Role::Accent),
                () if is_lit => (Role::Hovered.into(), Role::Text),
                () if fits => (Role::Raised.into(), Role::Muted),
                () => (Role::Raised.faded(0.4), Role::Hovered),
            };
            ui.painter().rect_filled(area, 5.0, ui.color(fill));
            diagram(ui, layout, area.with_max_y(area.bottom() - 14.0).shrink(3.0), ink);
            let (foot, font) = (area.center_bottom() - vec2(0.0, 2.0), FontId::proportional(SMALL));
            ui.painter().text(
                foot,
                Align2::CENTER_BOTTOM,
                format!("{width}×{height}"),
                font,
                ui.color(ink),
            );
            let lack = if fits { "" } else { ". The sheet has too few" };
            if response.on_hover_text(format!("{}{lack}", name(layout))).clicked() {
                picked = Some(layout);
            }
        }
    });
    picked
}
