//! What opens over the window. Only one dialog is open at a time.

mod forms;
mod import;
mod palette;
mod path;
mod picker;
mod question;

use egui::{Align, Align2, Color32, Context, Id, Key, Layout, Modal, Ui};

use crate::editor::{Dialog, Editor, Purpose};
use crate::files::file_name;

enum Open {
    Palette(palette::Palette),
    Keys,
    Repeat(forms::Repeat),
    Breakpoints(forms::Breakpoints),
}

pub struct Dialogs {
    open: Option<Open>,
    picker: picker::Picker,
}

impl Dialogs {
    pub fn new(native: bool) -> Self {
        Self { open: None, picker: picker::Picker::new(native) }
    }

    pub fn is_open(&self, editor: &Editor) -> bool {
        self.open.is_some()
            || self.picker.is_open()
            || editor.question().is_some()
            || editor.import().is_some()
    }

    pub fn open(&mut self, dialog: Dialog, editor: &Editor) {
        self.open = match dialog {
            Dialog::Palette => Some(Open::Palette(palette::Palette::default())),
            Dialog::Keys => Some(Open::Keys),
            Dialog::Repeat => Some(Open::Repeat(forms::Repeat::new(editor))),
            Dialog::Breakpoints => Some(Open::Breakpoints(forms::Breakpoints::default())),
            Dialog::Search | Dialog::Greeting => None,
        };
    }

    pub fn pick(&mut self, ctx: &Context, editor: &Editor, purpose: Purpose) {
        self.picker.start(ctx, editor, purpose);
    }

    pub fn show(&mut self, ctx: &Context, editor: &mut Editor) {
        if editor.question().is_some() {
            return question::show(ctx, editor);
        }
        if self.picker.is_open() {
            return self.picker.show(ctx, editor);
        }
        if let Some(title) =
            editor.import().map(|import| format!("Import {}", file_name(&import.path)))
        {
            if dialog(ctx, &title, 940.0, |ui| import::show(ui, editor)) {
                editor.cancel_import();
            }
            return;
        }
        self.open.take_if(|open| match open {
            Open::Palette(palette) => dialog(ctx, "Commands", 460.0, |ui| palette.show(ui, editor)),
            Open::Keys => dialog(ctx, "Keys", 780.0, palette::keys),
            Open::Repeat(form) => {
                let closes =
                    beside_canvas(ctx, "Repeat the selection", 264.0, |ui| form.show(ui, editor));
                editor.planned_repeat.take_if(|_| closes);
                closes
            }
            Open::Breakpoints(form) => {
                dialog(ctx, "Breakpoints", 340.0, |ui| form.show(ui, editor))
            }
        });
    }
}

/// Says whether it is to close: because `contents` says so, or by Esc or a click beside it.
fn dialog(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    show_modal(Modal::new(Id::unique(title)), ctx, title, width, contents)
}

/// A dialog over the inspector, for one whose effect shows on the canvas.
fn beside_canvas(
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

/// The row of buttons at the foot of a dialog, from right to left.
fn buttons<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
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
fn confirm(ui: &mut Ui, label: &str) -> bool {
    let has_keys = ui.memory(|memory| memory.focused().is_none());
    super::widgets::primary_button(ui, label).clicked()
        || (has_keys && ui.is_enabled() && ui.input(|input| input.key_pressed(Key::Enter)))
}
