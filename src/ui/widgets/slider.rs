//! A slider with its typed entry, its unit, and the way back to the saved value.

use egui::{Align, Layout, Response, Slider, SliderClamping, Ui};

use super::{Field, icon_button, row};
use crate::editor::{Editor, Knob, Property};
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::theme::Colored;

const FIELD_WIDTH: f32 = 82.0;
const RAIL_HEIGHT: f32 = 14.0;

/// All on one line.
pub fn knob_row(ui: &mut Ui, editor: &mut Editor, knob: &'static Knob) {
    row(ui, knob.name, knob.help, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        rail(ui, editor, knob, ui.available_width() - FIELD_WIDTH - 32.0);
        entry(ui, editor, knob);
        restore(ui, editor, knob);
    });
}

/// The slider goes under the name and the number, and so gets the whole width. Gives its area.
pub fn stacked_knob(ui: &mut Ui, editor: &mut Editor, knob: &'static Knob) -> egui::Rect {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.label(knob.name).on_hover_text(knob.help);
        restore(ui, editor, knob);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| entry(ui, editor, knob));
    });
    rail(ui, editor, knob, ui.available_width()).rect
}

fn rail(ui: &mut Ui, editor: &mut Editor, knob: &Knob, width: f32) -> Response {
    let ([least, most, step], before) =
        (editor.slider_of(knob), (knob.get)(editor.settings()).to_f64());
    let mut value = before;
    let slider = Slider::new(&mut value, least..=most)
        .step_by(step)
        .smart_aim(false)
        .clamping(SliderClamping::Edits);
    let response = ui.scope(|ui| {
        (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (width, RAIL_HEIGHT);
        ui.visuals_mut().selection.bg_fill = ui.color(Role::Accent);
        ui.add(slider.show_value(false).trailing_fill(least >= 0.0))
    });
    let response = response.inner.accessible_name(format!("{} slider", knob.name));
    if response.changed() && value != before {
        editor.slide(knob, value.into());
    }
    if response.drag_stopped() || (response.changed() && !response.is_pointer_button_down_on()) {
        editor.commit(knob.name);
    }
    response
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
