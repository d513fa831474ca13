//! Controls that show art.

mod audience;
mod color;
mod layouts;
mod sample;
mod sheet;

pub use audience::{SKINNED, SPRITED, audience, audiences, plural};
pub use color::color_button;
use egui::{Rect, StrokeKind, Ui, Vec2};
pub use layouts::{block_at, layouts};
pub use sample::{LANDSCAPE, LUMP, sample};
pub use sheet::SheetView;

use crate::dress::Cutout;
use crate::editor::Editor;
use crate::level::art::Sheet;
use crate::scene::Role;
use crate::window::painter::paint_cutout;
use crate::window::theme::Colored;

/// Paints a tile so that it fills the area.
pub fn tile(ui: &Ui, editor: &Editor, sheet: &Sheet, index: u32, area: Rect) {
    paint_cutout(
        ui.painter(),
        editor.images(),
        &Cutout::of(sheet, index, crate::Rect::default()),
        area,
    );
}

/// An outline of two tones, so that it shows on art of any colour.
pub fn outline(ui: &Ui, area: Rect, role: Role) {
    for (width, role) in [(3.0, Role::Panel), (2.0, role)] {
        ui.painter().rect_stroke(area, 0.0, (width, ui.color(role)), StrokeKind::Inside);
    }
}

/// The largest area of that shape in the middle of `room`.
pub fn fitted((width, height): (u32, u32), room: Rect) -> Rect {
    let size = Vec2::new(width as f32, height as f32);
    Rect::from_center_size(room.center(), size * crisp((room.size() / size).min_elem()))
}

/// A zoom at which all pixels are of one size, if it is large enough for that to cost little.
pub fn crisp(zoom: f32) -> f32 {
    if zoom >= 2.0 { zoom.floor() } else { zoom }
}

/// The image as a sheet of one tile.
pub fn uncut(sheet: &Sheet) -> Sheet {
    Sheet {
        see_through: sheet.see_through,
        ..Sheet::new(&sheet.name, &sheet.image, sheet.size, sheet.size)
    }
}
