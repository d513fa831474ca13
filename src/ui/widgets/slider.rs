//! A slider with its typed entry, its unit, and the way back to the saved value.

use egui::{Align, Layout, Response, Slider, SliderClamping, Ui};

use super::{Field, icon_button};
use crate::editor::{Editor, Knob, Property};
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::theme::Colored;

const FIELD_WIDTH: f32 = 82.0;
const RAIL_HEIGHT: f32 = 14.0;

/// With Shift, a drag moves the value this much less, and in steps this much finer.
const FINE: f64 = 10.0;

/// The slider goes under the name and the number, and so gets the whole width. Gives its area.
pub fn knob(ui: &mut Ui, editor: &mut Editor, knob: &'static Knob) -> egui::Rect {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.label(knob.name).on_hover_text(knob.help);
        restore(ui, editor, knob);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| entry(ui, editor, knob));
    });
    rail(ui, editor, knob, ui.available_width()).rect
}

/// A drag under way: where the pointer last was, and the value before it is rounded to a step.
#[derive(Clone, Copy)]
struct Drag {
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
        Drag { x, exact: if is_held { now } else { under }, has_moved: !is_held }
    });
    let gear = if is_fine { FINE.recip() } else { 1.0 };
    drag.exact += f64::from(at.x - drag.x) * per_point * gear;
    drag = Drag { x: at.x, has_moved: drag.has_moved || at.x != drag.x, ..drag };
    ui.data_mut(|data| data.insert_temp(response.id, drag));
    let stepped = (drag.exact / (step * gear)).round() * step * gear;
    drag.has_moved.then(|| stepped.clamp(least, most))
}

fn rail(ui: &mut Ui, editor: &mut Editor, knob: &Knob, width: f32) -> Response {
    let (range, before) = (editor.slider_of(knob), (knob.get)(editor.settings()).to_f64());
    let ([least, most, step], mut by_keys) = (range, None);
    let value = |asked: Option<f64>| {
        by_keys = asked.or(by_keys);
        before
    };
    let slider = Slider::from_get_set(least..=most, value)
        .step_by(step)
        .smart_aim(false)
        .clamping(SliderClamping::Edits);
    let response = ui.scope(|ui| {
        (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (width, RAIL_HEIGHT);
        ui.visuals_mut().selection.bg_fill = ui.color(Role::Accent);
        ui.add(slider.show_value(false).trailing_fill(least >= 0.0))
    });
    let response = response.inner.accessible_name(format!("{} slider", knob.name));
    let by_pointer = response.interact_pointer_pos().is_some();
    let asked = if by_pointer { dragged(ui, &response, range, before) } else { by_keys };
    if let Some(value) = asked.filter(|value| *value != before) {
        editor.slide(knob, value.into());
    }
    if !response.is_pointer_button_down_on() {
        ui.data_mut(|data| data.remove::<Drag>(response.id));
        if by_pointer || asked.is_some() {
            editor.commit(knob.name);
        }
    }
    response.on_hover_text("Hold Shift to drag finely")
}

fn entry(ui: &mut Ui, editor: &mut Editor, knob: &'static Knob) {
    ui.scope(|ui| {
        if editor.differs_from_saved(knob) {
            ui.visuals_mut().override_text_color = Some(ui.color(Role::Accent));
        }
        Field::new(Property::Knob(knob), knob.name)
            .unit(knob.unit)
            .width(FIELD_WIDTH)
            .show(ui, editor);
    });
}

fn restore(ui: &mut Ui, editor: &mut Editor, knob: &Knob) {
    ui.push_id("restore", |ui| {
        if editor.differs_from_saved(knob) {
            let name = format!(
                "Put {} back to {}",
                knob.name.to_lowercase(),
                (knob.get)(editor.saved_settings())
            );
            if icon_button(ui, Icon::RotateCcw, &name, Role::Accent, None)
                .on_hover_text(name)
                .clicked()
            {
                editor.restore(knob);
            }
        }
    });
}
