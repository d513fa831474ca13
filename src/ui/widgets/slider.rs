//! A slider with its typed entry, its unit, and the way back to the saved value.

use egui::{Align, Layout, Response, Sense, Ui, WidgetInfo, vec2};

use super::{TextBox, Tuned, sensing_icon};
use crate::editor::{EditVerb, Editor, FieldVerb, Knob, Property, slider_of};
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::window::theme::Colored;

const FIELD_WIDTH: f32 = 82.0;
const RAIL_HEIGHT: f32 = 14.0;

/// With Shift, a drag moves the value this much less, and in steps this much finer.
const FINE: f64 = 10.0;

/// The slider goes under the name and the number, and so gets the whole width. Gives its area.
pub fn knob(ui: &mut Ui, editor: &Editor, knob: &'static Knob) -> egui::Rect {
    let tuned = Tuned::of(editor, knob.name, knob.settings.into_iter().flatten());
    let help = |ui: &mut Ui, help: &str| {
        ui.label(help);
        if let Some(tuned) = &tuned {
            ui.label(ui.tinted(tuned.story(&shared_value(editor, knob)), Role::Selection));
        }
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let title = tuned.as_ref().map_or(knob.name.into(), |tuned| tuned.title(ui));
        ui.label(title).on_hover_ui(|ui| help(ui, knob.help));
        ui.add_space(2.0);
        ui.push_id("override", |ui| tuned.iter().for_each(|tuned| tuned.buttons(ui)));
        restore(ui, editor, knob);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| entry(ui, editor, knob));
    });
    let response = rail(ui, editor, knob, ui.available_width());
    // During a drag it would cover the next row.
    match response.is_pointer_button_down_on() {
        true => response.rect,
        false => response.on_hover_ui(|ui| help(ui, "Hold Shift to drag finely")).rect,
    }
}

/// What the knob would show without the level's overrides.
fn shared_value(editor: &Editor, knob: &Knob) -> String {
    let mut shared = editor.settings().clone();
    (shared.physics, shared.movement) = shared.inherited();
    format!("{} {}", (knob.get)(&shared), knob.unit)
}

/// A drag under way: where the pointer last was, and the value before it is rounded to a step.
#[derive(Clone, Copy)]
struct SliderDrag {
    x: f32,
    exact: f64,
    has_moved: bool,
}

/// The value that a drag asks for. The handle moves by as much as the pointer does, so taking hold
/// of it changes nothing. A press beside it brings it there first.
fn dragged(ui: &Ui, response: &Response, [least, most, step]: [f64; 3], now: f64) -> Option<f64> {
    let at = response.interact_pointer_pos()?;
    let (origin, is_fine) = ui.input(|it| (it.pointer.press_origin(), it.modifiers.shift));
    let track = response.rect.x_range().shrink(response.rect.height() / 2.5);
    let per_point = (most - least) / f64::from(track.span());
    let mut drag = ui.data(|data| data.get_temp(response.id)).unwrap_or_else(|| {
        let x = origin.unwrap_or(at).x;
        let under = least + f64::from(x - track.min) * per_point;
        let is_held = is_fine || (under - now).abs() / per_point <= f64::from(RAIL_HEIGHT / 2.0);
        SliderDrag { x, exact: if is_held { now } else { under }, has_moved: !is_held }
    });
    let gear = if is_fine { FINE.recip() } else { 1.0 };
    drag.exact += f64::from(at.x - drag.x) * per_point * gear;
    drag = SliderDrag { x: at.x, has_moved: drag.has_moved || at.x != drag.x, ..drag };
    ui.data_mut(|data| data.insert_temp(response.id, drag));
    let stepped = (drag.exact / (step * gear)).round() * step * gear;
    drag.has_moved.then(|| stepped.clamp(least, most))
}

/// Tab goes from one number to the next, and so passes it by.
fn rail(ui: &mut Ui, editor: &Editor, knob: &'static Knob, width: f32) -> Response {
    let (range, before) =
        (slider_of(editor.document(), knob), (knob.get)(editor.settings()).to_f64());
    let (area, response) =
        ui.allocate_exact_size(vec2(width, RAIL_HEIGHT), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, before, format!("{} slider", knob.name)));
    let asked = dragged(ui, &response, range, before);
    if let Some(value) = asked.filter(|value| *value != before) {
        editor.ask(FieldVerb::Slide(knob, value.into()));
    }
    if !response.is_pointer_button_down_on() {
        ui.data_mut(|data| data.remove::<SliderDrag>(response.id));
        if response.interact_pointer_pos().is_some() {
            editor.ask(FieldVerb::LetGo(knob.name));
        }
    }

    let ([least, most, _], radius) = (range, RAIL_HEIGHT / 2.5);
    let part = ((asked.unwrap_or(before) - least) / (most - least)).clamp(0.0, 1.0) as f32;
    let handle = area.shrink2(vec2(radius, 0.0)).lerp_inside([part, 0.5]);
    let (bar, painter) = (area.shrink2(vec2(0.0, RAIL_HEIGHT / 2.0 - 2.0)), ui.painter());
    painter.rect_filled(bar, 2.0, ui.color(Role::Hovered));
    if least >= 0.0 {
        painter.rect_filled(bar.with_max_x(handle.x), 2.0, ui.color(Role::Accent));
    }
    let rim = if response.hovered() || response.dragged() { Role::Accent } else { Role::Text };
    painter.circle(handle, radius + 0.5, ui.color(Role::Hovered), (1.0, ui.color(rim)));
    response
}

fn differs_from_saved(editor: &Editor, knob: &Knob) -> bool {
    (knob.get)(editor.settings()) != (knob.get)(editor.document().saved_settings())
}

fn entry(ui: &mut Ui, editor: &Editor, knob: &'static Knob) {
    ui.scope(|ui| {
        if differs_from_saved(editor, knob) {
            ui.visuals_mut().override_text_color = Some(ui.color(Role::Accent));
        }
        TextBox::new(Property::Knob(knob), knob.name)
            .unit(knob.unit)
            .width(FIELD_WIDTH)
            .show(ui, editor);
    });
}

fn restore(ui: &mut Ui, editor: &Editor, knob: &'static Knob) {
    ui.push_id("restore", |ui| {
        if differs_from_saved(editor, knob) {
            let name = format!(
                "Put {} back to {}",
                knob.name.to_lowercase(),
                (knob.get)(editor.document().saved_settings())
            );
            if sensing_icon(ui, Sense::CLICK, Icon::RotateCcw, &name, Role::Accent, None)
                .on_hover_text(name)
                .clicked()
            {
                editor.ask(EditVerb::Restore(knob));
            }
        }
    });
}
