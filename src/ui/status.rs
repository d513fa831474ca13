//! The line at the foot of the window: what the tool does, or what just happened.

use egui::{Align, Layout, Ui};

use crate::editor::{Editor, Notice, Verb};
use crate::limits::Grouped;
use crate::scene::{Role, brief};
use crate::window::theme::{Colored, SMALL};

/// How long a notice stays, in seconds.
const NOTICE_TIME: f64 = 5.0;
const WARNING_TIME: f64 = 12.0;

#[derive(Default)]
pub struct StatusBar {
    /// The notice on show, and since when.
    shown: Option<(Notice, f64)>,
}

impl StatusBar {
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) {
        self.age_notice(ui, editor);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 16.0;
                ui.label(ui.aside(format!(
                    "{}%",
                    brief((editor.viewport().scale() * 1000.0).round() / 10.0)
                )));
                if let Some(at) = editor.tools().pointer().map(|at| editor.axes().point(at)) {
                    // A game may count in metres.
                    let is_fine = editor.tracing().is_some() && editor.viewport().scale() > 8.0;
                    let [x, y] = [at.x, at.y].map(|it| {
                        if is_fine { brief(it.to_f64()) } else { it.round().to_string() }
                    });
                    ui.label(ui.aside(format!("x {x}   y {y}")));
                }
                if !editor.selection().is_empty() {
                    ui.label(ui.aside(format!("{} selected", Grouped(editor.selection().len()))));
                }
                let (text, role) = match editor.notice() {
                    Some(Notice { text, is_warning: true }) => (text.clone(), Role::Bad),
                    Some(Notice { text, .. }) => (text.clone(), Role::Text),
                    None => (super::keyboard::name_ctrl(ui.ctx(), editor.hint()), Role::Muted),
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    super::widgets::prose_line(ui, &text, SMALL, role)
                });
            });
        });
    }

    fn age_notice(&mut self, ui: &Ui, editor: &Editor) {
        let now = ui.input(|input| input.time);
        self.shown.take_if(|(notice, _)| Some(&*notice) != editor.notice());
        let Some(notice) = editor.notice() else {
            return;
        };
        let stay = if notice.is_warning { WARNING_TIME } else { NOTICE_TIME };
        let left = self.shown.get_or_insert((notice.clone(), now)).1 + stay - now;
        match left > 0.0 {
            true => ui.ctx().request_repaint_after_secs(left as f32),
            false => editor.ask(Verb::Hush),
        }
    }
}
