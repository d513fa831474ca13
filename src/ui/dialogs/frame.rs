//! The frame around a dialog, and the buttons at its foot.

use egui::{Align, Align2, Color32, Context, Id, Key, Layout, Modal, ScrollArea, TextEdit, Ui};

use crate::ui::widgets;

/// Says whether it is to close: because `contents` says so, or by Esc or a click beside it.
pub fn dialog(
    ctx: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    show_modal(Modal::new(Id::unique(title)), ctx, title, width, contents)
}

/// A dialog over the inspector, for one whose effect shows on the canvas.
pub fn beside_canvas(
    ctx: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let area = Modal::default_area(Id::unique(title)).anchor(Align2::RIGHT_CENTER, [-8.0, 0.0]);
    let modal = Modal::new(Id::unique(title)).area(area).backdrop_color(Color32::TRANSPARENT);
    show_modal(modal, ctx, title, width, contents)
}

fn show_modal(
    modal: Modal,
    ctx: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let shown = modal.frame(egui::Frame::window(&ctx.global_style())).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.0));
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.heading(title);
        ui.add_space(2.0);
        contents(ui)
    });
    shown.inner || shown.should_close()
}

/// A list of a fixed height, in points, so that the dialog keeps its size.
pub fn list(height: f32) -> ScrollArea {
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height)
}

/// A dialog's only field, which has the keys unless a button does. Says whether Enter was pressed.
pub fn sole_field(ui: &mut Ui, name: &str, hint: &str, text: &mut String) -> bool {
    let field = TextEdit::singleline(text).hint_text(hint).margin(6);
    let response = ui.add(field.desired_width(f32::INFINITY)).accessible_name(name);
    let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    entered
}

/// The row of buttons at the foot of a dialog, from right to left.
pub fn buttons<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(6.0);
    ui.spacing_mut().button_padding = egui::vec2(12.0, 5.0);
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        add,
    )
    .inner
}

/// The main button, which Enter presses too unless another button has the keys.
pub fn confirm(ui: &mut Ui, label: &str) -> bool {
    let has_keys = ui.memory(|memory| memory.focused().is_none());
    widgets::primary_button(ui, label).clicked()
        || (has_keys && ui.is_enabled() && ui.input(|input| input.key_pressed(Key::Enter)))
}
