//! A sprite on its hit box. Dragging moves the one on the other.

use std::time::Duration;

use egui::{CursorIcon, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use crate::dress::{Cutout, Outfit, Stance, Wardrobe, Wearer};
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
/// The share of that which the box and the sprite take. The rest is room to drag in.
const FILLED: f32 = 0.72;
/// So many objects are asked whether they wear the sprite.
const MOST_ASKED: usize = 4096;

/// The size of an object that wears it, and of a selected one if there is any.
fn box_size(editor: &Editor, wardrobe: &Wardrobe<'_>, sprite: &Sprite) -> Option<Vec2> {
    let wears = |it: &&Object| match wardrobe.outfit(it, it.kind) {
        Some(Outfit::Sprite(worn, _)) => worn.name == sprite.name,
        _ => false,
    };
    let player = editor.world().player().map(|key| editor.world().at(key));
    let objects = editor.document().selected().chain(player).chain(editor.world().objects());
    objects.take(MOST_ASKED).find(wears).map(|it| it.rect.size())
}

/// What shows of the sprite on a box that does that.
fn frame<'a>(
    wardrobe: &Wardrobe<'a>,
    sprite: &Sprite,
    rect: Rect,
    (velocity, stance): (Vec2, Stance),
) -> Option<Cutout<'a>> {
    let (mut model, mut frame) = (Object::new(Kind::Marker, "model", rect), None);
    Field::Look.set(&mut model, Value::Text(sprite.name.clone()));
    let wearer = Wearer { velocity, stance, ..Wearer::as_drawn(&model) };
    wardrobe.dress(&wearer, rect.grown(wardrobe.overhang()), &mut |cutout| frame = Some(cutout));
    frame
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
    let seconds = if response.hovered() { ui.input(|it| it.time) } else { 0.0 };
    if response.hovered() {
        ui.ctx().request_repaint_after(Duration::from_millis(30));
    }
    let wardrobe = Wardrobe::new(editor.world(), seconds);
    let size = box_size(editor, &wardrobe, sprite).or(sprite.size).unwrap_or(sheet.tile_size());
    let rect = Rect::at(Vec2::ZERO, size);
    let Some(frame) = frame(&wardrobe, sprite, rect, acted(seconds)) else { return };

    // The offset has no say in the zoom, which would otherwise change under a drag.
    let both = size.zip(frame.rect.size(), Ord::max);
    let zoom = FILLED * SIDE / both.x.max(both.y).to_f32();
    let origin = area.center() + vec2(-size.x.to_f32(), both.y.to_f32()) * zoom / 2.0;
    let on_screen = |it: Rect| {
        let [x, y, w, h] = it.to_f32();
        egui::Rect::from_min_size(origin + vec2(x, -y - h) * zoom, vec2(w, h) * zoom)
    };
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 5.0, ui.color(Role::Sunken));
    paint_cutout(&painter, editor.images(), &frame, on_screen(frame.rect));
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
