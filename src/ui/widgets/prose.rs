//! Sentences in which `ids` stand out. Pointing at one lights its object on the canvas.

use egui::epaint::TextShape;
use egui::text::LayoutJob;
use egui::{Context, FontId, Galley, Label, Response, TextFormat, TextWrapMode, Ui, WidgetInfo};

use crate::id::Id;
use crate::scene::Role;
use crate::window::theme::Colored;

pub fn sentence(ui: &Ui, text: &str, size: f32, role: Role) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, part) in text.split('`').enumerate() {
        let color = ui.color(if index % 2 == 1 { Role::Selection } else { role });
        job.append(
            part,
            0.0,
            TextFormat { font_id: FontId::proportional(size), color, ..TextFormat::default() },
        );
    }
    job
}

/// A sentence that wraps.
pub fn prose(ui: &mut Ui, text: &str, size: f32, role: Role) -> Response {
    show(ui, text, sentence(ui, text, size, role), TextWrapMode::Wrap)
}

/// A sentence that is cut to one line. A tooltip has the rest.
pub fn prose_line(ui: &mut Ui, text: &str, size: f32, role: Role) -> Response {
    show(ui, text, sentence(ui, text, size, role), TextWrapMode::Truncate)
}

fn show(ui: &mut Ui, text: &str, job: LayoutJob, mode: TextWrapMode) -> Response {
    let (corner, galley, mut response) = Label::new(job.clone()).wrap_mode(mode).layout_in_ui(ui);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, ui.is_enabled(), galley.text()));
    let pointer = ui.ctx().pointer_hover_pos().filter(|_| response.contains_pointer());
    if let Some(id) = pointer.and_then(|at| quoted_at(text, &galley, at - corner)) {
        point_at(ui.ctx(), id.into());
    }
    if galley.elided {
        response = response.on_hover_text(job);
    }
    ui.painter().add(TextShape::new(corner, galley, ui.color(Role::Text)));
    response
}

/// The part of `text` in backticks that is at that place of its galley.
fn quoted_at<'t>(text: &'t str, galley: &Galley, at: egui::Vec2) -> Option<&'t str> {
    let cursor = galley.cursor_from_pos(at);
    let is_near = (galley.pos_from_cursor(cursor).center().x - at.x).abs() < 8.0;
    let (mut start, place) = (0, usize::from(cursor.index));
    let found = text.split('`').enumerate().find(|(index, part)| {
        let span = start..=start + part.chars().count();
        start = *span.end();
        index % 2 == 1 && span.contains(&place)
    });
    found.filter(|_| is_near).map(|(_, part)| part)
}

fn slot() -> egui::Id {
    egui::Id::unique("pointed at")
}

pub fn point_at(ctx: &Context, id: Id) {
    ctx.data_mut(|data| data.insert_temp(slot(), id));
}

/// The id that was pointed at since this was last asked.
pub fn take_pointed_at(ctx: &Context) -> Option<Id> {
    ctx.data_mut(|data| data.remove_temp(slot()))
}
