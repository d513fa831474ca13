//! The sliders that tune a run.

use egui::{Checkbox, Sense, Ui, WidgetInfo, vec2};

use crate::editor::knobs::{Heading, Preset, RowWidget, SettingRow};
use crate::editor::{EditVerb, Editor, FieldVerb, Knob, knobs, slider_of};
use crate::level::schema::Value;
use crate::scene::Role;
use crate::ui::widgets::{self, Tuned};
use crate::window::theme::Colored;

const PAD_SIDE: f32 = 80.0;

pub fn forces(ui: &mut Ui, editor: &Editor) {
    let mut rails = Vec::new();
    let mut slider = |ui: &mut Ui, editor: &Editor, knob: &'static Knob| {
        let rail = ui.push_id(knob.name, |ui| widgets::knob(ui, editor, knob)).inner;
        rails.push((knob, rail));
        ui.add_space(7.0);
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    tuning_target(ui, editor);
    slider(ui, editor, &knobs::GRAVITY);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - PAD_SIDE - 10.0);
            slider(ui, editor, &knobs::TILT_X);
            slider(ui, editor, &knobs::TILT_Y);
        });
        ui.add_space(4.0);
        tilt_pad(ui, editor);
    });
    rails.into_iter().for_each(|(knob, rail)| super::difficulty::strip(ui, editor, knob, rail));
}

/// Where the sliders' changes go, in a level that has a tuning file.
fn tuning_target(ui: &mut Ui, editor: &Editor) {
    let Some(tuning) = editor.settings().shared_tuning() else { return };
    let now = editor.document().tuning_target();
    if let Some(target) = widgets::destination(ui, "Sliders edit", &tuning.file, now) {
        editor.ask(EditVerb::AimTuning(target));
    }
    ui.add_space(5.0);
}

/// Both tilt sliders at once, as a marble on a tray.
fn tilt_pad(ui: &mut Ui, editor: &Editor) {
    let (area, response) =
        ui.allocate_exact_size(vec2(PAD_SIDE, PAD_SIDE), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Slider, true, "Tilt pad"));
    let [_, most, step] = slider_of(editor.document(), &knobs::TILT_X);
    let reach = PAD_SIDE / 2.0 - 7.0;
    let asked = response
        .interact_pointer_pos()
        .filter(|_| response.is_pointer_button_down_on() || response.clicked());
    if let Some(at) = asked {
        let lean =
            if response.double_clicked() { vec2(0.0, 0.0) } else { (at - area.center()) / reach };
        for (knob, part) in [(&knobs::TILT_X, lean.x), (&knobs::TILT_Y, -lean.y)] {
            // Level is easy to hit on each axis.
            let part = if part.abs() < 0.06 { 0.0 } else { f64::from(part.clamp(-1.0, 1.0)) };
            let value = ((part * most / step).round() * step).into();
            if value != (knob.get)(editor.settings()) {
                editor.ask(FieldVerb::Slide(knob, value));
            }
        }
    }
    if response.drag_stopped() || response.clicked() {
        editor.ask(FieldVerb::LetGo("Tilt"));
    }

    let [x, y] =
        editor.settings().physics.tilt.to_f32().map(|tilt| (tilt / most as f32).clamp(-1.0, 1.0));
    let (painter, marble, line) =
        (ui.painter(), area.center() + vec2(x, -y) * reach, (1.0, ui.color(Role::Border)));
    painter.rect_filled(area, 8.0, ui.color(Role::Sunken));
    painter.hline(area.x_range(), area.center().y, line);
    painter.vline(area.center().x, area.y_range(), line);
    painter.circle_stroke(area.center(), reach / 2.0, line);
    painter.circle_stroke(area.center(), reach, line);
    painter.line_segment([area.center(), marble], (2.0, ui.color(Role::Accent.faded(0.6))));
    painter.circle_filled(marble, 5.5, ui.color(Role::Accent));
    response.on_hover_text("The accelerometer. Drag to tilt, and double-click to level it");
}

/// The settings that are declared under a heading.
pub fn section(ui: &mut Ui, editor: &Editor, heading: Heading) {
    widgets::heading(ui, heading.title(), |_| {});
    // A slider stays while it is dragged or typed through zero.
    let settings = editor.document().original_settings();
    for row in knobs::rows(heading, settings) {
        if !row.waits_for_slopes(settings) || editor.world().has_slopes() {
            setting_row(ui, editor, row);
        }
    }
}

fn setting_row(ui: &mut Ui, editor: &Editor, row: &'static SettingRow) {
    let (label, help) = (row.label, row.setting.about().help);
    let tuned = Tuned::of(editor, &row.name, [row.setting]);
    let ink = if tuned.as_ref().is_some_and(Tuned::is_overridden) {
        Role::Selection
    } else {
        Role::Muted
    };
    let buttons = |ui: &mut Ui| tuned.iter().for_each(|tuned| tuned.buttons(ui));
    match (row.widget, row.setting.get(editor.settings())) {
        (RowWidget::Slider(knob), _) => {
            ui.push_id(knob.name, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                widgets::knob(ui, editor, knob);
            });
        }
        (RowWidget::Menu, Value::Variant(now)) => {
            let menu = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                buttons(ui);
                widgets::choice(ui, &row.name, Some(now), &now.choices())
            };
            if let Some(picked) =
                widgets::tinted_row(ui, label, ink, help, menu).map(Value::Variant)
            {
                editor
                    .ask(EditVerb::settings(&row.undo_name, move |it| row.setting.set(it, picked)));
            }
        }
        _ => {
            let mut on = row.is_on(editor.settings());
            let checkbox = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let response = ui.add(Checkbox::without_text(&mut on));
                buttons(ui);
                response
            };
            if widgets::tinted_row(ui, label, ink, help, checkbox)
                .accessible_name(&row.name)
                .changed()
            {
                editor.ask(EditVerb::settings(&row.undo_name, move |it| row.switch(it, on)));
            }
        }
    }
}

pub fn movement(ui: &mut Ui, editor: &Editor) {
    ui.spacing_mut().item_spacing.y = 3.0;
    presets(ui, editor);
    for heading in knobs::movement_headings() {
        widgets::when_in_view(ui, heading.title(), |ui| section(ui, editor, heading));
    }
}

fn presets(ui: &mut Ui, editor: &Editor) {
    let help = "Sets gravity and all of the movement. A full jump stays as high as it is";
    widgets::row(ui, "Start from", help, |ui| {
        widgets::drop_down(ui, "Start from", ui.tinted("A preset", Role::Muted), |ui| {
            for preset in Preset::ALL {
                let (name, help) = preset.name_and_help();
                if ui.selectable_label(false, name).on_hover_text(help).clicked() {
                    editor.ask(EditVerb::settings("Use a preset", move |it| preset.apply(it)));
                }
            }
        });
    });
}
