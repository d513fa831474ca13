//! What `cholla check` would report, and what the solver came across. A click goes to the place.

use egui::Ui;

use crate::editor::{AnalysisVerb, Command, EditVerb, Editor, Purpose, QueryKind, Verb, ViewVerb};
use crate::limits::Grouped;
use crate::scene::Role;
use crate::solve::Verdict;
use crate::ui::icons::Icon;
use crate::ui::{verdict, widgets};
use crate::window::theme::SMALL;

const MOST_LISTED: usize = 100;
/// In points: the room that a row's icon takes.
const INDENT: f32 = 20.0;

/// What speaks against a level that must be beatable.
pub fn denial(editor: &Editor) -> Option<String> {
    match editor.solving().verdict().filter(|_| editor.settings().beatable)? {
        Verdict::Unbeatable(proof) => Some(format!("and is not: {proof}")),
        Verdict::Unknown(_) => Some("and no route has been found".into()),
        Verdict::Beatable(_) => None,
    }
}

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
        let row = |ui: &mut Ui| {
            widgets::remark(ui, icon, role, &text);
            verdict::offer_cure(ui, editor, index, INDENT);
        };
        if widgets::list_item(ui, &text, false, row).clicked() {
            editor.ask(Verb::GoToEndOf(index));
        }
    }
    let Some(all) = editor.problems().warnings() else { return widgets::empty(ui, "Checking…") };
    let (listed, unlisted) =
        (&all[..all.len().min(MOST_LISTED)], all.len().saturating_sub(MOST_LISTED));
    let has_findings =
        editor.solving().has_findings() || !editor.solving().unreached_coins().is_empty();
    let denial = denial(editor);
    if let Some(denial) = &denial {
        widgets::remark(
            ui,
            Icon::CircleX,
            Role::Bad,
            &format!("The level must be beatable, {denial}."),
        );
    }
    if editor.problems().count() == 0 && !has_findings && denial.is_none() {
        widgets::remark(ui, Icon::CircleCheck, Role::Good, "No problems.");
    }
    for warning in editor.problems().of_art().iter().chain(listed) {
        let response = widgets::list_item(ui, &warning.message, false, |ui| {
            widgets::remark(ui, Icon::TriangleAlert, Role::Caution, &warning.message);
            if let Some(fix) = &warning.fix {
                ui.horizontal(|ui| {
                    ui.add_space(INDENT);
                    if ui.button(fix.label()).clicked() {
                        editor.ask(EditVerb::ApplyFix(fix.clone()));
                    }
                });
            }
            ui.add_space(2.0);
        });
        if response.clicked() {
            editor.ask(Verb::GoToWarning(warning.clone()));
        }
    }
    if unlisted > 0 {
        widgets::empty(ui, &format!("And {} more.", Grouped(unlisted)));
    }
    findings(ui, editor);
}

/// They come last, and so push nothing aside when they arrive.
fn findings(ui: &mut Ui, editor: &Editor) {
    let solving = editor.solving();
    for (index, trap) in solving.traps().iter().enumerate().take(MOST_LISTED) {
        let text = format!("A trap {trap}");
        let row = |ui: &mut Ui| {
            widgets::remark(ui, Icon::OctagonX, Role::Bad, &text);
            ui.horizontal_top(|ui| {
                ui.add_space(INDENT);
                widgets::prose(ui, &format!("No way to win: {}", trap.reason), SMALL, Role::Muted);
            });
            ui.add_space(2.0);
        };
        let response = ui.push_id(("trap", index), |ui| widgets::list_item(ui, &text, false, row));
        if response.inner.on_hover_text("Puts the way in on the timeline").clicked() {
            editor.ask(Verb::GoToTrap(index));
        }
    }
    let coins = solving.unreached_coins();
    for id in coins.iter().take(MOST_LISTED) {
        let text = format!("No run reached the coin `{id}`");
        let row = |ui: &mut Ui| widgets::remark(ui, Icon::TriangleAlert, Role::Caution, &text);
        let help = "That is no proof. A click asks the solver about this one";
        if widgets::list_item(ui, &text, false, row).on_hover_text(help).clicked() {
            editor.ask(EditVerb::SelectIds(vec![id.clone()]));
            editor.ask(ViewVerb::RevealSelection);
            editor.ask(AnalysisVerb::Ask(Some((QueryKind::CanReach, id.clone()))));
        }
    }
    if coins.len() > MOST_LISTED {
        widgets::empty(ui, &format!("And {} more coins.", Grouped(coins.len() - MOST_LISTED)));
    }
    if solving.is_exploring() {
        widgets::empty(ui, "Looking for traps…");
    } else if solving.is_cut_short() {
        widgets::empty(ui, "Time ran out before the whole level was explored.");
        verdict::offer_longer_search(ui, editor);
    }
}
