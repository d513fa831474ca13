//! The solver's verdict above the canvas, with its details behind a click.

use egui::{Popup, PopupCloseBehavior, ScrollArea, Ui};

use super::icons::Icon;
use super::widgets;
use crate::editor::{Command, EditVerb, Editor, Prefer, Switch, Verb, ViewVerb};
use crate::scene::{Role, brief};
use crate::solve::{Aim, Proof, Verdict};
use crate::window::theme::{BODY, SMALL};

fn summary(editor: &Editor) -> (Icon, Role, String) {
    let seconds = |ticks: u64| {
        brief((ticks as f64 * 10.0 / editor.document().tick_rate() as f64).round() / 10.0)
    };
    match editor.solving().verdict() {
        Some(Verdict::Beatable(route)) => {
            let text = match route.aim {
                // The first route is soon replaced, and its time with it.
                Aim::Win if editor.solving().route().is_none() => "Beatable".into(),
                Aim::Win => format!("Beatable in {} s", seconds(route.inputs.ticks())),
                Aim::Survive(ticks) => format!("Survivable for {} s", seconds(ticks)),
            };
            let doubt = if editor.solving().may_be_easier() { "?" } else { "" };
            let rating = editor.solving().difficulty().map(|it| format!(" · {it}{doubt}"));
            (Icon::CircleCheck, Role::Good, text + &rating.unwrap_or_default())
        }
        Some(Verdict::Unbeatable(Proof::ButtonsAlone(_))) => {
            (Icon::CircleX, Role::Caution, "Unbeatable without tilting".into())
        }
        Some(Verdict::Unbeatable(_)) => (Icon::CircleX, Role::Bad, "Unbeatable".into()),
        Some(Verdict::Unknown(_)) => {
            (Icon::CircleQuestionMark, Role::Caution, "No route found yet".into())
        }
        None if editor.preferences().solver && !editor.solving().is_answered() => {
            (Icon::Hourglass, Role::Muted, "Solving…".into())
        }
        None if editor.preferences().solver => {
            (Icon::Flag, Role::Muted, "No goal to solve for".into())
        }
        None => (Icon::Trophy, Role::Muted, "The solver is off".into()),
    }
}

/// From right to left.
pub fn show(ui: &mut Ui, editor: &Editor) {
    if editor.can(Command::UseRoute { keep: true }) {
        widgets::command_icon(ui, editor, Command::UseRoute { keep: true });
    }
    let (icon, role, text) = summary(editor);
    let label = if ui.available_width() > 150.0 { &text } else { "" };
    let response = ui
        .push_id("verdict", |ui| widgets::chip(ui, icon, role, label))
        .inner
        .accessible_name(&text)
        .on_hover_ui(|ui| explain(ui, editor));
    let details = Popup::from_toggle_button_response(&response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    details
        .align(egui::RectAlign::BOTTOM_END)
        .gap(4.0)
        .width(300.0)
        .show(|ui| self::details(ui, editor));
    if ui.available_width() > 70.0 {
        offer_no_tilting(ui, editor, "No tilting");
    }
    if let Some(Verdict::Unbeatable(reason)) =
        editor.solving().verdict().filter(|_| ui.available_width() > 200.0)
    {
        ui.add_space(4.0);
        widgets::prose_line(ui, &reason.to_string(), SMALL, Role::Muted);
    }
}

/// The bar seldom has room for the reason.
fn explain(ui: &mut Ui, editor: &Editor) {
    ui.set_max_width(300.0);
    if let Some(Verdict::Unbeatable(reason)) = editor.solving().verdict() {
        widgets::prose(ui, &cannot_win(reason), BODY, Role::Text);
    }
    ui.label("The solver's verdict. Click for more");
}

fn cannot_win(reason: &Proof) -> String {
    format!("No sequence of buttons can win: {reason}.")
}

/// Where only tilting keeps a proof from being whole.
fn offer_no_tilting(ui: &mut Ui, editor: &Editor, label: &str) {
    let help =
        "Tilting might get a player through. Turn it off for this level, and the verdict is final";
    if matches!(editor.solving().verdict(), Some(Verdict::Unbeatable(Proof::ButtonsAlone(_))))
        && editor.settings().game.tilts
        && ui.button(label).on_hover_text(help).clicked()
    {
        editor.ask(EditVerb::settings("Turn tilting off", |it| it.game.tilts = false));
    }
}

pub fn offer_longer_search(ui: &mut Ui, editor: &Editor) {
    if editor.can(Command::SearchLonger) {
        widgets::command_button(ui, editor, Command::SearchLonger, "Search longer");
    }
}

/// Under a stored replay that fails, and that the solver's route would mend.
pub fn offer_cure(ui: &mut Ui, editor: &Editor, replay: usize, indent: f32) {
    if editor.cure_for(replay).is_none() {
        return;
    }
    ui.horizontal(|ui| {
        ui.add_space(indent);
        let help = "Replaces its inputs with the solver's route";
        if ui.button("Solve it again").on_hover_text(help).clicked() {
            editor.ask(Verb::SolveAgain(replay));
        }
    });
    ui.add_space(2.0);
}

fn details(ui: &mut Ui, editor: &Editor) {
    ui.set_width(300.0);
    let say = |ui: &mut Ui, text: String| {
        widgets::prose(ui, &text, BODY, Role::Text);
    };
    match editor.solving().verdict() {
        Some(Verdict::Beatable(_)) => {
            let timing = if editor.solving().jumps().is_empty() {
                ""
            } else {
                " How long a player has to press each jump:"
            };
            say(ui, format!("The solver found a route, and played it through.{timing}"));
            ScrollArea::vertical().max_height(220.0).show(ui, |ui| jumps(ui, editor));
            if editor.solving().may_be_easier() {
                widgets::empty(ui, "Time ran out on the search for an easier route.");
                offer_longer_search(ui, editor);
            }
            ui.horizontal(|ui| {
                widgets::command_button(
                    ui,
                    editor,
                    Command::UseRoute { keep: false },
                    "Show the route",
                );
                widgets::command_button(
                    ui,
                    editor,
                    Command::UseRoute { keep: true },
                    "Keep it as a replay",
                );
            });
        }
        Some(Verdict::Unbeatable(reason)) => {
            say(ui, cannot_win(reason));
            if !reason.objects().is_empty() && ui.button("Show me").clicked() {
                editor.ask(EditVerb::SelectIds(reason.objects().into_iter().cloned().collect()));
                editor.ask(ViewVerb::RevealSelection);
                ui.close();
            }
            offer_no_tilting(ui, editor, "Turn tilting off");
        }
        Some(Verdict::Unknown(effort)) => {
            say(ui, format!("No route was found, and none is ruled out: {effort}."));
            offer_longer_search(ui, editor);
        }
        None => say(
            ui,
            "With a player and a goal, the solver says whether the level can be beaten.".into(),
        ),
    }
    let mut on = editor.preferences().solver;
    if ui.checkbox(&mut on, "Solve after each edit").changed() {
        editor.ask(Command::Toggle(Switch::Solver));
    }
}

fn jumps(ui: &mut Ui, editor: &Editor) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for jump in editor.solving().jumps() {
        let text = format!("{jump} ({}), {}", jump.difficulty(), jump.origin());
        let role = Role::of_difficulty(jump.difficulty());
        if widgets::list_item(ui, &text, false, |ui| widgets::remark(ui, Icon::Timer, role, &text))
            .clicked()
        {
            editor.ask(Prefer::that(|it| it.jump_windows = true));
            editor.ask(Command::UseRoute { keep: false });
            editor.ask(Verb::GoTo(jump.tick, None));
        }
    }
}
