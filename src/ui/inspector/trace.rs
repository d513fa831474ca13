//! The inspector of a trace: the finding at the playhead, and the watched body in that tick. The
//! numbers are the game's own, with all of their digits.

use egui::{Align, CentralPanel, Frame, Layout, Margin, Panel, ScrollArea, Ui};

use super::collisions::{self, table};
use crate::editor::{Command, Editor, Tracing};
use crate::geometry::{Rect, Vec2};
use crate::limits::Grouped;
use crate::scene::Role;
use crate::trace::{ExactMove, TraceFinding};
use crate::ui::icons::{self, Icon};
use crate::ui::tracing::VALUE_DECIMALS;
use crate::ui::widgets;
use crate::window::theme::{BODY, Colored, SMALL};

const MOST_VALUES: usize = 40;

pub fn show(ui: &mut Ui, editor: &Editor, tracing: &Tracing) {
    let padded = Frame::new().inner_margin(Margin::symmetric(10, 6));
    let (usual, tallest) = (ui.available_height() * 0.27, (ui.available_height() - 90.0).max(60.0));
    let bottom = Panel::bottom("trace collisions").frame(padded).resizable(true);
    bottom.default_size(usual).size_range(60.0..=tallest).show(ui, |ui| {
        widgets::heading(ui, "Collisions in view", |_| {});
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| collisions::show(ui, editor));
    });
    CentralPanel::no_frame().frame(padded).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            // While the ticks rush by, a card would only flicker and push the numbers about.
            let is_paused = !editor.playback().is_playing() && !tracing.is_following();
            if let Some(found) =
                tracing.finding_at(editor.playback().playhead()).filter(|_| is_paused)
            {
                finding(ui, editor, found);
            }
            still(ui, editor);
            body(ui, editor, tracing);
            if is_paused {
                exact_move(ui, tracing);
            }
            values(ui, editor, tracing);
        });
    });
}

fn finding(ui: &mut Ui, editor: &Editor, finding: &TraceFinding) {
    let card = Frame::new().fill(ui.color(Role::Bad.faded(0.1))).corner_radius(6.0);
    card.inner_margin(Margin::symmetric(8, 6)).show(ui, |ui| {
        ui.horizontal(|ui| {
            let (icon, name) = icons::of_finding(finding);
            ui.label(icons::tinted(ui, icon, Role::Bad));
            let when = if finding.ticks > 1 { "from" } else { "at" };
            ui.label(ui.tinted(format!("{name} {when} tick {}", Grouped(finding.tick)), Role::Bad));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for forwards in [true, false] {
                    widgets::command_icon(ui, editor, Command::ToFinding { forwards });
                }
            });
        });
        widgets::prose(ui, &finding.symptom(), BODY, Role::Text);
        ui.add_space(3.0);
        widgets::prose(ui, finding.cure(), SMALL + 1.0, Role::Muted);
    });
    ui.add_space(4.0);
}

fn rows<const N: usize>(ui: &mut Ui, rows: [(&str, Option<String>); N]) {
    let known = rows.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    table(ui, &known.collect::<Vec<_>>());
    ui.add_space(4.0);
}

fn note(ui: &mut Ui, text: &str) {
    widgets::empty(ui, text);
    ui.add_space(4.0);
}

fn title(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(ui.tinted(text, Role::Accent).size(SMALL + 0.5)).truncate());
    ui.add_space(1.0);
}

fn place_and_size(editor: &Editor, rect: Rect) -> [String; 2] {
    [editor.axes().to_trace(rect).corner().to_string(), format!("{} × {}", rect.w, rect.h)]
}

/// The selected object, if it is no body.
fn still(ui: &mut Ui, editor: &Editor) {
    let selected = editor.selection().single().map(|key| editor.world().at(key));
    if let Some(object) = selected.filter(|object| !object.may_move()) {
        let [place, size] = place_and_size(editor, object.rect);
        title(ui, &format!("{} {}", object.kind.name(), object.id));
        rows(ui, [("Position", Some(place)), ("Size", Some(size))]);
    }
}

fn body(ui: &mut Ui, editor: &Editor, tracing: &Tracing) {
    let shown = editor.playback().recorded().and_then(|run| run.cursor.shown());
    let Some(((now, before), id)) = shown.zip(tracing.watched()) else { return };
    title(ui, &format!("{id} at tick {}", Grouped(now.tick)));
    let Some(body) = now.body(id) else { return note(ui, "It is not in this tick.") };
    let (axes, frame) = (tracing.axes(), editor.frame());
    let vector = |vector: Option<Vec2>| vector.map(|it| axes.vector(it).to_string());
    let [place, size] = body
        .rect
        .map_or([Some("not numbers".into()), None], |rect| place_and_size(editor, rect).map(Some));
    let velocity = Option::as_ref(&frame).and_then(|it| Some(it.player.as_ref()?.velocity));
    let moved = before.and_then(|before| body.move_from(before.body(id)?, axes));
    let last = before.filter(|before| before.tick + 1 == now.tick);
    let push = last.and_then(|last| body.push_from(last.body(id)?, axes));
    rows(
        ui,
        [
            ("Position", place),
            ("Size", size),
            ("Velocity, u/s", vector(velocity)),
            ("Wanted", vector(body.wanted)),
            ("Moved", if body.manner.placed { Some("placed".into()) } else { vector(moved) }),
            ("Pushed by", vector(push)),
            ("Grounded", body.grounded.map(|it| it.to_string())),
        ],
    );
}

fn values(ui: &mut Ui, editor: &Editor, tracing: &Tracing) {
    let tick = editor.playback().playhead();
    let all: Vec<_> = tracing.read(|take| {
        let known = take.values().iter().filter_map(|it| Some((&it.name, it.at(tick)?)));
        known
            .take(MOST_VALUES)
            .map(|(name, it)| (name.to_string(), it.shortened(VALUE_DECIMALS)))
            .collect()
    });
    if !all.is_empty() {
        title(ui, "The game's values");
        table(ui, &all);
        ui.add_space(4.0);
    }
}

fn exact_move(ui: &mut Ui, tracing: &Tracing) {
    if tracing.watched().is_none() {
        return;
    }
    title(ui, "What should have happened");
    let Some(sweep @ ExactMove { start, from, by, exact, actual, hits, jostler }) =
        tracing.exact_move()
    else {
        return note(ui, "It did not travel in this tick: it is new, placed or missing.");
    };
    let axes = tracing.axes();
    let met = hits.iter().filter(|hit| hit.push != Vec2::ZERO).take(2);
    let met: Vec<_> = met.map(|hit| format!("`{}`", hit.id)).collect();
    let met = if met.is_empty() { "nothing".into() } else { met.join(" and ") };
    let (icon, role, verdict) = match (sweep.is_off_by_more_than(tracing.tolerance()), jostler) {
        (true, Some(other)) => (
            Icon::Info,
            Role::Muted,
            format!("differs, perhaps because of `{other}`, which is no solid"),
        ),
        (true, None) => (Icon::CircleX, Role::Bad, "differs".into()),
        _ if exact == actual => (Icon::CircleCheck, Role::Good, "agrees".into()),
        _ => (Icon::CircleCheck, Role::Good, "agrees within the tolerance".into()),
    };
    let slides = !by.x.is_zero() && exact.x - from.x == by.x && exact.y - from.y != by.y;
    let does = if slides { "slides along" } else { "meets" };
    widgets::remark(ui, icon, role, &format!("An exact sweep {does} {met}. The game {verdict}."));
    let place = |rect: &Rect| Some(axes.to_trace(*rect).corner().to_string());
    rows(
        ui,
        [
            ("From", place(start)),
            ("First freed to", place(from).filter(|_| from != start)),
            ("By", Some(axes.vector(*by).to_string())),
            ("The sweep ends at", place(exact)),
            ("The game has", place(actual)),
            ("Off by", (exact != actual).then(|| axes.vector(sweep.error()).to_string())),
        ],
    );
}
