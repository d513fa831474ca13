//! Whether a trace is being read, is live or has ended.

use egui::{ProgressBar, Rect, Ui, UiBuilder, vec2};

use crate::editor::{Command, Editor, FeedStatus, Tracing};
use crate::scene::Role;
use crate::trace::Trace;
use crate::ui::icons::{self, Icon};
use crate::ui::widgets;
use crate::window::theme::{BODY, Colored};

/// From right to left, above the canvas.
pub fn flow(ui: &mut Ui, editor: &Editor, tracing: &Tracing) {
    ui.spacing_mut().item_spacing.x = 6.0;
    let digest = tracing.digest();
    let (icon, role, text) = match digest.flow {
        FeedStatus::Loading(percent) => {
            ui.add(
                ProgressBar::new(f32::from(percent) / 100.0)
                    .desired_width(90.0)
                    .desired_height(6.0),
            );
            (Icon::Hourglass, Role::Muted, format!("Reading… {percent}%"))
        }
        FeedStatus::Live if tracing.is_following() => (Icon::Radio, Role::Good, "Live".into()),
        FeedStatus::Live => {
            widgets::command_button(ui, editor, Command::ToEnd, "Catch up");
            (Icon::Radio, Role::Caution, "Held, and still recording".into())
        }
        FeedStatus::Ended => {
            if tracing.is_unsaved() {
                widgets::command_button(ui, editor, Command::Save, "Save the trace…");
            }
            (Icon::CircleStop, Role::Muted, "The game has ended".into())
        }
        FeedStatus::Failed(_) => (Icon::CircleX, Role::Bad, "The rest cannot be read".into()),
        FeedStatus::Still | FeedStatus::Outdated => return,
    };
    ui.add(egui::Label::new(ui.tinted(text, role)).truncate());
    ui.label(icons::tinted(ui, icon, role));
}

/// In the middle of the canvas, until there is a tick to draw.
pub fn waiting(ui: &mut Ui, tracing: &Tracing, canvas: Rect) {
    let digest = tracing.digest();
    let text = match digest.flow {
        _ if digest.ticks > 0 => return,
        FeedStatus::Loading(_) | FeedStatus::Outdated => return,
        FeedStatus::Live => {
            "Waiting for the game's first tick. If it is running, have it flush its output \
                       after each line."
                .into()
        }
        _ => format!("This is no trace yet: {}", Trace::NO_TICK),
    };
    let area =
        Rect::from_center_size(canvas.center(), vec2(canvas.width().min(420.0) - 20.0, 80.0));
    let last_line = tracing.read(|take| take.log().back().map(|line| line.text.clone()));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(area));
    widgets::prose(ui, &text, BODY, Role::Text);
    if let Some(line) = last_line {
        ui.add(egui::Label::new(ui.aside(format!("Its last line: {line}"))).truncate());
    }
}
