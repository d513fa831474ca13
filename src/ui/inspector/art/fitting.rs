//! A sprite on its hit box. Dragging moves the one on the other.

use std::time::Duration;

use egui::{CursorIcon, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use crate::dress::{Outfit, Stance, Wardrobe, Wearer};
use crate::editor::{Editor, FieldVerb, KitEntry};
use crate::geometry::{Rect, Vec2};
use crate::level::art::{Sheet, Sprite};
use crate::level::field::{Field, Value};
use crate::level::{Kind, Object};
use crate::scene::Role;
use crate::window::painter::paint_cutout;
use crate::window::theme::Colored;

/// In points.
const SIDE: f32 = 104.0;
/// So many objects are asked whether they wear the sprite.
const MOST_ASKED: usize = 4096;

/// The size of an object that wears it, and of a selected one if there is any.
fn box_size(editor: &Editor, sprite: &Sprite) -> Option<Vec2> {
    let wardrobe = Wardrobe::new(editor.world(), 0.0);
    let wears = |it: &&Object| matches!(wardrobe.outfit(it, it.kind), Some(Outfit::Sprite(worn, _)) if worn.name == sprite.name);
    let player = editor.world().player().map(|key| editor.world().at(key));
    let objects = editor.document().selected().chain(player).chain(editor.world().objects());
    objects.take(MOST_ASKED).find(wears).map(|it| it.rect.size())
}

/// It moves only under the pointer, since an idle window does not repaint.
pub fn show(
    ui: &mut Ui,
    editor: &Editor,
    sprite: &Sprite,
    sheet: &Sheet,
    acted: impl Fn(f64) -> (Vec2, Stance),
) {
    let (area, response) = ui.allocate_exact_size(vec2(SIDE, SIDE), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Slider, true, "Sprite and hit box"));
    let rect = Rect::at(Vec2::ZERO, box_size(editor, sprite).unwrap_or(sheet.tile_size()));
    let whole = Rect::at(
        Vec2::ZERO,
        if sprite.fit { rect.size() } else { rect.size().zip(sheet.tile_size(), Ord::max) },
    );
    let zoom = 0.72 * SIDE / whole.w.max(whole.h).to_f32();
    let origin = area.center() + vec2(-rect.w.to_f32(), whole.h.to_f32()) * zoom / 2.0;
    let on_screen = |it: Rect| {
        let [x, y, w, h] = it.to_f32();
        egui::Rect::from_min_size(origin + vec2(x, -y - h) * zoom, vec2(w, h) * zoom)
    };

    let seconds = if response.hovered() { ui.input(|it| it.time) } else { 0.0 };
    if response.hovered() {
        ui.ctx().request_repaint_after(Duration::from_millis(30));
    }
    let mut model = Object::new(Kind::Marker, "model", rect);
    Field::Look.set(&mut model, Value::Text(sprite.name.clone()));
    let (velocity, stance) = acted(seconds);
    let wearer = Wearer { velocity, stance, ..Wearer::as_drawn(&model) };
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 5.0, ui.color(Role::Sunken));
    Wardrobe::new(editor.world(), seconds).dress(
        &wearer,
        rect.grown(whole.size()),
        &mut |cutout| {
            paint_cutout(&painter, editor.images(), &cutout, on_screen(cutout.rect));
        },
    );
    painter.hline(area.x_range(), origin.y, (1.0, ui.color(Role::Border)));
    painter.rect_stroke(on_screen(rect), 0.0, (1.5, ui.color(Role::Selection)), StrokeKind::Inside);

    let response = response
        .on_hover_cursor(CursorIcon::Move)
        .on_hover_text("Drag the sprite over its hit box");
    let before =
        editor.document().original_settings().art.entry(&KitEntry::Sprite(sprite.clone()).name());
    if let (Some(by), Some(KitEntry::Sprite(before))) = (response.total_drag_delta(), before) {
        // By whole pixels of the sheet.
        let [x, y] =
            [by.x, -by.y].map(|it| sheet.scale * (it / zoom / sheet.scale.to_f32()).round() as i64);
        let moved = Sprite { offset: before.offset + Vec2 { x, y }, ..before };
        if moved != *sprite {
            editor.ask(FieldVerb::SlideArt(Box::new(KitEntry::Sprite(moved))));
        }
    }
    if response.drag_stopped() {
        editor.ask(FieldVerb::LetGo("Move a sprite"));
    }
}
