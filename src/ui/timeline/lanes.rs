//! A lane for each button and one for tilt. Tick n's input lies between ticks n − 1 and n.

use egui::{
    Align2, CursorIcon, FontId, Mesh, PointerButton, Pos2, Rect, Sense, Ui, WidgetInfo, pos2,
};

use super::axis::TickAxis;
use super::{GUTTER, signals};
use crate::editor::{Editor, LANES, LaneEdit, PlaybackVerb, tilt_steps};
use crate::geometry::Fixed;
use crate::input::{Action, Buttons};
use crate::scene::Role;
use crate::window::theme::Colored;

/// How near the end of a press a drag stretches it, in points.
const GRIP: f32 = 4.0;
/// The tilt at the top of its lane, in m/s².
const FULL_TILT: f32 = 10.0;
/// The tilt lane is as high as this many others.
const TILT_SHARE: f32 = 1.6;

fn input_tick(axis: TickAxis, x: f32) -> u64 {
    axis.tick(x).ceil() as u64
}

pub fn show(ui: &Ui, editor: &Editor, area: Rect, axis: TickAxis) {
    let buttons: Vec<_> = LANES
        .iter()
        .filter(|(button, _)| !yields_to_signals(editor, *button) && !is_idle_dash(editor, *button))
        .collect();
    let inputs = buttons.len() as f32 + TILT_SHARE;
    let names =
        signals::chosen(editor, (area.height() / signals::LOWEST_LANE - inputs).max(0.0) as usize);
    let height = (area.height() - 2.0) / (inputs + names.len() as f32);
    let (area, below) = area.split_top_bottom_at_y(area.bottom() - height * names.len() as f32);
    signals::show(ui, editor, &names, below.translate(egui::vec2(0.0, 1.0)), axis);
    let all = buttons.iter().map(|(button, name)| (Some(*button), *name)).chain([(None, "Tilt")]);
    for (index, (button, name)) in all.enumerate() {
        let top = area.top() + 2.0 + height * index as f32;
        let bottom = if button.is_some() { top + height - 1.0 } else { area.bottom() };
        let lane = Rect::from_x_y_ranges(axis.screen, top..=bottom);
        handle(ui, editor, lane, axis, button, name);
        let font = FontId::proportional((height - 1.0).clamp(6.0, 11.0));
        ui.painter().text(
            pos2(area.left() + GUTTER - 8.0, lane.center().y),
            Align2::RIGHT_CENTER,
            name,
            font,
            ui.color(Role::Muted),
        );
        ui.painter().rect_filled(lane, 2.0, ui.color(Role::Sunken.faded(0.6)));
        match button {
            Some(button) => paint_presses(ui, editor, lane, axis, button),
            None => {
                paint_actions(ui, editor, lane, axis);
                signals::tell_of_more(ui, editor, names.len(), lane, "under Signal lanes");
            }
        }
    }
}

fn is_idle_dash(editor: &Editor, button: Buttons) -> bool {
    button == Buttons::DASH
        && editor.settings().movement.dash_speed.is_zero()
        && editor.playback().script().presses(button).is_empty()
}

/// Where signals need the room, an empty lane goes if its button has nothing to act on.
fn yields_to_signals(editor: &Editor, button: Buttons) -> bool {
    button == Buttons::SWAP
        && editor.world().body_count() <= 1
        && editor.document().wiring().nets().next().is_some()
        && editor.playback().script().presses(button).is_empty()
}

/// What a drag from there would do.
fn edit_at(
    editor: &Editor,
    axis: TickAxis,
    at: Pos2,
    button: Option<Buttons>,
    erases: bool,
) -> LaneEdit {
    let Some(button) = button else {
        return if erases { LaneEdit::LevelTilt } else { LaneEdit::Tilt };
    };
    let ends = |press: &std::ops::Range<u64>| {
        [press.start, press.end].map(|tick| axis.x(tick as f64 - 1.0))
    };
    let mut presses =
        editor.playback().script().presses(button).into_iter().map(|press| (ends(&press), press));
    match presses.find(|([left, right], _)| (left - GRIP..=right + GRIP).contains(&at.x)) {
        _ if erases => LaneEdit::Erase(button),
        Some(([left, right], press)) => match GRIP.min((right - left) / 4.0) {
            inside if at.x < left + inside => LaneEdit::StretchStart(button, press),
            inside if at.x > right - inside => LaneEdit::StretchEnd(button, press),
            _ => LaneEdit::Move(button, press),
        },
        None => LaneEdit::Draw(button),
    }
}

fn handle(
    ui: &Ui,
    editor: &Editor,
    lane: Rect,
    axis: TickAxis,
    button: Option<Buttons>,
    name: &str,
) {
    let response = ui.interact(lane, ui.scope_id().with(name), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, format!("{name} lane")));
    let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let erases =
        response.drag_started_by(PointerButton::Secondary) || ui.input(|input| input.modifiers.alt);
    if response.drag_started() && !response.drag_started_by(PointerButton::Middle) {
        let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(at);
        editor.ask(PlaybackVerb::PressLane(
            edit_at(editor, axis, origin, button, erases),
            input_tick(axis, origin.x),
        ));
    }
    if response.dragged() || response.drag_stopped() {
        let lean = ((lane.center().y - at.y) / lane.height() * 2.0).clamp(-1.0, 1.0);
        editor.ask(PlaybackVerb::DragLane(
            input_tick(axis, at.x),
            Fixed::from((lean * FULL_TILT * 2.0).round() / 2.0),
        ));
    } else {
        ui.ctx().set_cursor_icon(match edit_at(editor, axis, at, button, erases) {
            LaneEdit::Move(..) => CursorIcon::Grab,
            LaneEdit::StretchStart(..) | LaneEdit::StretchEnd(..) => CursorIcon::ResizeHorizontal,
            _ => CursorIcon::Cell,
        });
    }
    if response.drag_stopped() {
        editor.ask(PlaybackVerb::ReleaseLane);
    }
    let script = editor.playback().script();
    let is_near = |(tick, action): &(u64, &Action)| {
        !matches!(action, Action::Tilt(_)) && (axis.x(*tick as f64 - 1.0) - at.x).abs() <= GRIP
    };
    if let Some((tick, action)) = script.actions().find(is_near).filter(|_| button.is_none()) {
        response.on_hover_text_at_pointer(format!("{action} at tick {tick}"));
        return;
    }
    let what = if button.is_some() {
        "Drag to draw, move or stretch a press."
    } else if !editor.settings().game.tilts {
        "Tilting is off in this level, so a tilt here does nothing."
    } else {
        "Drag to tilt: up is to the right."
    };
    response.on_hover_text_at_pointer(format!("{what} The right button erases"));
}

fn paint_presses(ui: &Ui, editor: &Editor, lane: Rect, axis: TickAxis, button: Buttons) {
    let (presses, painter) = (editor.playback().script().presses(button), ui.painter_at(lane));
    let ink = ui.color(match button {
        Buttons::JUMP => Role::Velocity,
        Buttons::DASH => Role::Normal,
        Buttons::SWAP => Role::Marker,
        Buttons::UP | Buttons::DOWN => Role::Wood,
        _ => Role::Future,
    });
    let mut bars = Mesh::default();
    for press in axis.cull(&presses, |press| press.start) {
        let [left, right] = [press.start, press.end].map(|tick| axis.x(tick as f64 - 1.0));
        let bar = Rect::from_x_y_ranges(left..=right.max(left + 1.5), lane.shrink(1.0).y_range());
        bars.add_colored_rect(bar.intersect(lane), ink);
    }
    painter.add(bars);
}

/// The tilt's x and y as stepped lines, and a dot for each other action.
fn paint_actions(ui: &Ui, editor: &Editor, lane: Rect, axis: TickAxis) {
    let (steps, painter): (Vec<_>, _) =
        (tilt_steps(editor.playback().script()).collect(), ui.painter_at(lane));
    for (part, ink) in [
        (1, Role::Muted.faded(0.4)),
        (0, Role::Guide.faded(if steps.is_empty() { 0.3 } else { 1.0 })),
    ] {
        let mut line = vec![lane.left_center()];
        for (tick, tilt) in axis.cull(&steps, |(tick, _)| *tick) {
            let lean = (tilt.to_f32()[part] / FULL_TILT).clamp(-1.0, 1.0);
            let at = pos2(
                lane.x_range().clamp(axis.x(*tick as f64 - 1.0)),
                lane.center().y - lean * (lane.height() / 2.0 - 1.0),
            );
            line.extend([pos2(at.x, line[line.len() - 1].y), at]);
        }
        line.push(pos2(lane.right(), line[line.len() - 1].y));
        line.dedup_by(|a, b| a.distance(*b) < 0.7);
        painter.line(line, (1.0, ui.color(ink)));
    }
    for (tick, _) in editor
        .playback()
        .script()
        .actions()
        .filter(|(_, action)| !matches!(action, Action::Tilt(_)))
    {
        painter.circle_filled(
            pos2(axis.x(tick as f64 - 1.0), lane.center().y),
            3.0,
            ui.color(Role::Spawner),
        );
    }
}
