//! The solver's verdict above the canvas, with its details behind a click.

use egui::{Button, Label, Popup, PopupCloseBehavior, Rect, ScrollArea, Ui};

use super::icons::{self, Icon};
use super::theme::{BODY, Colored};
use super::widgets;
use crate::editor::{Command, Editor, Knob, Switch};
use crate::scene::{Role, brief};
use crate::solve::{Aim, Verdict};

fn summary(editor: &Editor) -> (Icon, Role, String) {
    let seconds =
        |ticks: u64| brief((ticks as f64 * 10.0 / editor.tick_rate() as f64).round() / 10.0);
    match editor.solution() {
        Some(Verdict::Beatable(route)) => match route.aim {
            Aim::Win => (
                Icon::CircleCheck,
                Role::Good,
                format!("Beatable in {} s", seconds(route.inputs.ticks())),
            ),
            Aim::Survive(ticks) => {
                (Icon::CircleCheck, Role::Good, format!("Survivable for {} s", seconds(ticks)))
            }
        },
        Some(Verdict::Unbeatable(reason)) => {
            (Icon::CircleX, Role::Bad, format!("Unbeatable: {reason}"))
        }
        Some(Verdict::Unknown(_)) => {
            (Icon::CircleQuestionMark, Role::Caution, "No route found yet".into())
        }
        None if editor.is_solving() => (Icon::Hourglass, Role::Muted, "Solving…".into()),
        None if editor.preferences.solver => {
            (Icon::Flag, Role::Muted, "No goal to solve for".into())
        }
        None => (Icon::Trophy, Role::Muted, "The solver is off".into()),
    }
}

/// From right to left.
pub fn show(ui: &mut Ui, editor: &mut Editor) {
    if editor.can(Command::UseRoute { keep: true }) {
        widgets::command_icon(ui, editor, Command::UseRoute { keep: true });
    }
    let (icon, role, text) = summary(editor);
    let label = text.replace('`', "");
    let button = Button::new((icons::text(icon).color(ui.color(role)), ui.tinted(&label, role)))
        .fill(ui.color(role.faded(0.14)))
        .truncate();
    let response = ui.push_id("verdict", |ui| ui.add(button)).inner.accessible_name(label);
    let details = Popup::from_toggle_button_response(&response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    details
        .align(egui::RectAlign::BOTTOM_END)
        .gap(4.0)
        .width(300.0)
        .show(|ui| self::details(ui, editor));
}

fn details(ui: &mut Ui, editor: &mut Editor) {
    ui.set_width(300.0);
    let say = |ui: &mut Ui, text: String| {
        drop(ui.add(Label::new(widgets::sentence(ui, &text, BODY, Role::Text)).wrap()))
    };
    match editor.solution().cloned() {
        Some(Verdict::Beatable(_)) => {
            say(ui, "The solver played a route with the buttons alone. Each jump has this long a window:".into());
            ScrollArea::vertical().max_height(220.0).show(ui, |ui| jumps(ui, editor));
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
            say(ui, format!("It is proved that no buttons win: {reason}."));
            if !reason.objects().is_empty() && ui.button("Show me").clicked() {
                editor.select_ids(reason.objects().into_iter().map(|id| id.as_str()));
                editor.reveal_selection();
            }
        }
        Some(Verdict::Unknown(effort)) => {
            say(ui, format!("No route was found, and none is ruled out: {effort}."));
            widgets::command_button(ui, editor, Command::SearchLonger, "Search longer");
        }
        None => say(
            ui,
            "With a player and a goal, the solver says whether the level can be beaten.".into(),
        ),
    }
    let mut on = editor.preferences.solver;
    if ui.checkbox(&mut on, "Solve after each edit").changed() {
        editor.run(Command::Toggle(Switch::Solver));
    }
}

fn jumps(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for jump in editor.jumps().to_vec() {
        let from = jump.from.as_ref().map_or("in the air".into(), |id| format!("from `{id}`"));
        let text = format!("{jump} ({}), {from}", jump.difficulty());
        let role = Role::of_difficulty(jump.difficulty());
        if widgets::list_item(ui, &text, false, |ui| widgets::remark(ui, Icon::Timer, role, &text))
            .clicked()
        {
            editor.preferences.jump_windows = true;
            editor.run(Command::UseRoute { keep: false });
            editor.go_to(jump.tick, None);
        }
    }
}

/// Under a slider: a dash for each sampled value, green where the level can still be won.
pub fn winnable_strip(ui: &Ui, editor: &Editor, knob: &Knob, rail: Rect) {
    let ([least, most, _], track) =
        (knob.slider, rail.shrink2(egui::vec2(rail.height() / 2.5, 0.0)));
    for (value, winnable) in editor.samples(knob) {
        let x = track.left() + track.width() * ((value.to_f64() - least) / (most - least)) as f32;
        let (ink, width) = match winnable {
            Some(true) => (Role::Good.into(), 8.0),
            Some(false) => (Role::Bad.into(), 3.0),
            None => (Role::Muted.faded(0.6), 3.0),
        };
        ui.painter().rect_filled(
            Rect::from_center_size(egui::pos2(x, rail.bottom() + 1.5), egui::vec2(width, 3.0)),
            1.5,
            ui.color(ink),
        );
    }
}
