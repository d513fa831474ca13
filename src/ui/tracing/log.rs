//! What the game printed beside its ticks. The list goes with the playhead, and a click goes there.

use egui::{Label, Ui};

use super::rows::EvenRows;
use crate::editor::{Editor, PlaybackVerb, Tracing};
use crate::limits::Grouped;
use crate::scene::Role;
use crate::ui::widgets;
use crate::window::theme::{Colored, ROW, SMALL};

pub fn show(ui: &mut Ui, editor: &Editor, tracing: &Tracing, revealed: &mut Option<usize>) {
    let playhead = editor.playback().playhead();
    let (count, past) = tracing
        .read(|take| (take.log().len(), take.log().partition_point(|line| line.tick <= playhead)));
    if count == 0 {
        return widgets::empty(ui, "Lines that do not start with { show here, each at its tick.");
    }
    let rows = EvenRows { name: "log", count, height: ROW, current: past.checked_sub(1) };
    rows.show(ui, revealed, |ui, index| {
        let Some(line) = tracing.read(|take| take.log().get(index).cloned()) else { return };
        let role = if index < past { Role::Text } else { Role::Muted };
        let response = widgets::list_item(ui, &line.text, line.tick == playhead, |ui| {
            ui.horizontal(|ui| {
                ui.label(ui.aside(Grouped(line.tick).to_string()));
                ui.add(Label::new(ui.tinted(&line.text, role).size(SMALL + 1.0)).truncate());
            });
        });
        if response.clicked() {
            editor.ask(PlaybackVerb::GoTo(line.tick));
        }
    });
}
