//! Why the watched body did what it did, stage by stage, and how close the run came to trouble.

use egui::{Label, Ui};

use crate::editor::{Editor, PlaybackVerb, Prefer, Verb};

use crate::explain::Topic;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets;
use crate::window::theme::{BODY, Colored, SMALL};

pub fn reasons(ui: &mut Ui, editor: &Editor) {
    for reason in
        editor.playback().explanation().into_iter().flat_map(|explanation| &explanation.reasons)
    {
        let (icon, role) = match reason.topic {
            Topic::Death => (Icon::Skull, Role::Bad),
            Topic::Win => (Icon::Trophy, Role::Good),
            Topic::IgnoredPress => (Icon::TriangleAlert, Role::Caution),
            Topic::Other => (Icon::Info, Role::Muted),
        };
        egui::Frame::new()
            .inner_margin(egui::Margin::symmetric(5, 1))
            .show(ui, |ui| widgets::remark(ui, icon, role, &reason.text));
    }
}

pub fn phases(ui: &mut Ui, editor: &Editor) {
    let Some(explanation) =
        editor.playback().explanation().filter(|explanation| !explanation.phases.is_empty())
    else {
        return widgets::empty(
            ui,
            "Pause at any tick from the first to the end of the run to see how the player, or the selected crate, got there.",
        );
    };
    let title = format!(
        "`{}` in tick {}. Click a stage to draw it.",
        explanation.body,
        editor.playback().playhead()
    );
    widgets::prose(ui, &title, SMALL, Role::Muted);
    reasons(ui, editor);
    for (index, phase) in explanation.phases.iter().enumerate() {
        let (title, is_shown) = (
            format!("{}. {}", index + 1, phase.kind.title()),
            editor.playback().phase().is_some_and(|(shown, _)| shown == index),
        );
        let response = widgets::list_item(ui, &title.replace('`', ""), is_shown, |ui| {
            widgets::prose(ui, &title, BODY, Role::Text);
            widgets::prose(ui, &phase.kind.detail().replace('\n', "; "), SMALL, Role::Muted);
        });
        if response.clicked() {
            editor.ask(PlaybackVerb::ShowPhase((!is_shown).then_some(index)));
        }
    }
}

pub fn near_misses(ui: &mut Ui, editor: &Editor) {
    let misses = editor.playback().timeline().map_or(&[][..], |timeline| &timeline.near_misses);
    if misses.is_empty() {
        widgets::empty(
            ui,
            "This run has no near miss: it gets narrowly past no cactus, and falls just short of no ledge.",
        );
    }
    for miss in misses {
        let text = miss.to_string();
        let response = widgets::list_item(
            ui,
            &text.replace('`', ""),
            editor.playback().playhead() == miss.tick,
            |ui| {
                ui.horizontal(|ui| {
                    ui.add_sized([34.0, 18.0], Label::new(ui.aside(miss.tick.to_string())));
                    widgets::prose(ui, &text, BODY, Role::Text);
                });
            },
        );
        if response.clicked() {
            editor.ask(Prefer::that(|it| it.near_misses = true));
            editor.ask(Verb::GoTo(miss.tick, Some(miss.object.clone())));
        }
    }
}
