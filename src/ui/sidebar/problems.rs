//! What `cholla check` would report. A click goes to the place.

use egui::Ui;

use crate::editor::{Command, EditVerb, Editor, Purpose, Verb};
use crate::limits::Grouped;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets;

const MOST_LISTED: usize = 100;

pub fn show(ui: &mut Ui, editor: &Editor) {
    if let Some(flaw) = editor.settings().tuning_flaw() {
        widgets::remark(
            ui,
            Icon::CircleX,
            Role::Bad,
            &format!("The tuning file cannot be read. {flaw}"),
        );
        widgets::command_button(ui, editor, Command::Pick(Purpose::Tuning), "Locate it…");
    }
    for link in editor.problems().dead_links().iter().take(MOST_LISTED) {
        let row = |ui: &mut Ui| widgets::remark(ui, Icon::Unlink, Role::Bad, &link.message);
        if widgets::list_item(ui, &link.message, false, row).clicked() {
            editor.ask(Verb::GoToWarning(link.clone()));
        }
    }
    for index in 0..editor.document().replays().len() {
        let name = &editor.document().replays()[index].name;
        let (icon, role, text) = match editor.problems().judgement(index) {
            Some(it) if !it.passes() => {
                (Icon::CircleX, Role::Bad, format!("Replay `{name}` fails: {it}"))
            }
            Some(it) if it.is_doomed() => {
                (Icon::TriangleAlert, Role::Caution, format!("Replay `{name}` is {it}"))
            }
            _ => continue,
        };
        if widgets::list_item(ui, &text, false, |ui| widgets::remark(ui, icon, role, &text))
            .clicked()
        {
            editor.ask(Verb::GoToEndOf(index));
        }
    }
    let Some(all) = editor.problems().warnings() else { return widgets::empty(ui, "Checking…") };
    let (listed, unlisted) =
        (all[..all.len().min(MOST_LISTED)].to_vec(), all.len().saturating_sub(MOST_LISTED));
    if editor.problems().count() == 0 {
        widgets::remark(ui, Icon::CircleCheck, Role::Good, "No problems.");
    }
    for warning in &listed {
        let mut fix = None;
        let response = widgets::list_item(ui, &warning.message, false, |ui| {
            widgets::remark(ui, Icon::TriangleAlert, Role::Caution, &warning.message);
            ui.horizontal(|ui| {
                ui.add_space(20.0);
                fix = warning.fix.as_ref().filter(|fix| ui.button(fix.label()).clicked());
            });
            ui.add_space(2.0);
        });
        if let Some(fix) = fix {
            return editor.ask(EditVerb::ApplyFix(fix.clone()));
        }
        if response.clicked() {
            editor.ask(Verb::GoToWarning(warning.clone()));
        }
    }
    if unlisted > 0 {
        widgets::empty(ui, &format!("And {} more.", Grouped(unlisted)));
    }
}
