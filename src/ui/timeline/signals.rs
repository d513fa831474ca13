//! A lane for each signal, filled while it is on.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Mesh, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use super::axis::TickAxis;
use crate::editor::{Editor, PlaybackVerb};
use crate::frames::SignalLane;
use crate::limits::counted;
use crate::replay::Breakpoint;
use crate::scene::Role;
use crate::window::theme::Colored;

/// In points.
pub const LOWEST_LANE: f32 = 10.0;
const HIGHEST_LANE: f32 = 22.0;
/// How near a change a click takes it.
const CHANGE_PULL: f32 = 6.0;

/// At most so many of the level's signals, by name. Those of the selection are chosen first, and
/// then those that change.
pub fn chosen(editor: &Editor, most: usize) -> Vec<String> {
    let wiring = editor.document().wiring();
    let is_idle = |name: &str| lane_of(editor, name).is_some_and(|lane| lane.changes.is_empty());
    let mut nets: Vec<_> = wiring.nets().collect();
    if nets.len() > most {
        let selected = editor.selection().single();
        nets.sort_by_cached_key(|(name, net)| {
            let mut keys =
                net.switches.iter().copied().chain(net.listeners.iter().map(|it| it.key));
            (!selected.is_some_and(|selected| keys.any(|key| key == selected)), is_idle(name))
        });
        nets.truncate(most);
        nets.sort_by_key(|(name, _)| *name);
    }
    nets.into_iter().map(|(name, _)| name.to_owned()).collect()
}

fn lane_of<'a>(editor: &'a Editor, name: &str) -> Option<&'a SignalLane> {
    let lanes = &editor.playback().timeline()?.signals;
    Some(&lanes[lanes.binary_search_by(|lane| lane.name.as_str().cmp(name)).ok()?])
}

/// As many as fit.
pub fn show_all(ui: &Ui, editor: &Editor, area: Rect, axis: TickAxis) {
    let names = chosen(editor, ((area.height() - 2.0) / LOWEST_LANE) as usize);
    if names.is_empty() {
        let text = "This level has no signals. A key, a lever or a plate gives one.";
        let (font, ink) = (FontId::proportional(12.0), ui.color(Role::Muted));
        ui.painter().text(area.center(), Align2::CENTER_CENTER, text, font, ink);
    }
    let height = area.height().min(HIGHEST_LANE * names.len() as f32);
    show(
        ui,
        editor,
        &names,
        area.with_min_y(area.top() + 2.0).with_max_y(area.top() + height),
        axis,
    );
    let last = area.with_min_y(area.bottom() - LOWEST_LANE);
    tell_of_more(ui, editor, names.len(), last, "in a taller timeline");
}

/// Says at the end of `lane` how many signals have found no room, and where they would.
pub fn tell_of_more(ui: &Ui, editor: &Editor, shown: usize, lane: Rect, place: &str) {
    let hidden = editor.document().wiring().nets().count().saturating_sub(shown);
    if hidden > 0 {
        let (text, ink) =
            (format!("{} {place}", counted(hidden, "more signal")), ui.color(Role::Muted));
        let galley = ui.painter().layout_no_wrap(text, FontId::proportional(10.0), ink);
        let area =
            Align2::RIGHT_CENTER.anchor_size(lane.right_center() - vec2(4.0, 0.0), galley.size());
        ui.painter().rect_filled(area.expand2(vec2(4.0, 0.0)), 2.0, ui.color(Role::Sunken));
        ui.painter().galley(area.min, galley, ink);
    }
}

pub fn show(ui: &Ui, editor: &Editor, names: &[String], area: Rect, axis: TickAxis) {
    let height = area.height() / names.len() as f32;
    for (index, name) in names.iter().enumerate() {
        let top = area.top() + height * index as f32;
        let row = Rect::from_x_y_ranges(area.x_range(), top..=top + height - 1.0);
        let (gutter, lane) = row.split_left_right_at_x(axis.screen.min);
        show_name(ui, editor, name, gutter);
        ui.painter().rect_filled(lane, 2.0, ui.color(Role::Sunken.faded(0.6)));
        if let Some(signal) = lane_of(editor, name) {
            paint(ui, editor, signal, lane, axis);
            handle(ui, editor, signal, lane, axis);
        }
    }
}

/// A click sets a breakpoint, as in the margin of a debugger.
fn show_name(ui: &Ui, editor: &Editor, name: &str, gutter: Rect) {
    let breakpoint = Breakpoint::on_signal(name);
    let is_set = editor.document().breakpoints().contains(&breakpoint);
    let response = ui.interact(gutter, ui.scope_id().with(("break on", name)), Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::selected(egui::Role::Button, true, is_set, format!("Break on {name}"))
    });
    if is_set || response.hovered() {
        let ink = ui.color(Role::Bad.faded(if is_set { 1.0 } else { 0.4 }));
        ui.painter().circle_filled(gutter.left_center() + vec2(3.0, 0.0), 3.0, ink);
    }
    let font = FontId::proportional(gutter.height().clamp(6.0, 11.0));
    let room = gutter.shrink2(vec2(8.0, -2.0));
    let mut job = LayoutJob::simple_singleline(name.into(), font, ui.color(Role::of_signal(name)));
    job.wrap = TextWrapping::truncate_at_width(room.width());
    let galley = ui.painter().layout_job(job);
    let corner = pos2(
        (room.right() - galley.size().x).max(room.left()),
        room.center().y - galley.size().y / 2.0,
    );
    ui.painter_at(room).galley(corner, galley, ui.color(Role::Text));
    if response.on_hover_text(format!("Click to pause where {name} comes on")).clicked() {
        editor.ask(PlaybackVerb::ToggleBreakpoint(breakpoint));
    }
}

/// A signal that counts rises in steps, each with its number.
fn paint(ui: &Ui, editor: &Editor, signal: &SignalLane, lane: Rect, axis: TickAxis) {
    let end = editor.playback().timeline().map_or(0, |timeline| timeline.recorded());
    let most = signal.changes.iter().map(|(_, value)| *value).max().unwrap_or(1);
    let (changes, painter) = (axis.cull(&signal.changes, |(tick, _)| *tick), ui.painter_at(lane));
    let ends = changes.iter().skip(1).map(|(tick, _)| *tick).chain([end]);
    let (role, mut bars, mut numbers) =
        (Role::of_signal(&signal.name), Mesh::default(), Vec::new());
    for (&(from, value), to) in changes.iter().zip(ends).filter(|((_, value), _)| *value > 0) {
        let [left, right] = [from, to].map(|tick| axis.x(tick as f64));
        let bar = Rect::from_x_y_ranges(left..=right.max(left + 1.5), lane.shrink(1.0).y_range());
        let bar = bar
            .with_min_y(bar.bottom() - bar.height() * value as f32 / most as f32)
            .intersect(lane);
        bars.add_colored_rect(bar, ui.color(role.faded(if most > 1 { 0.45 } else { 0.8 })));
        numbers.extend((most > 1 && bar.width() > 16.0).then_some((bar.left(), value)));
    }
    painter.add(bars);
    for (left, value) in numbers {
        let (at, font) =
            (pos2(left + 3.0, lane.center().y), FontId::proportional(lane.height().min(11.0)));
        painter.text(at, Align2::LEFT_CENTER, value, font, ui.color(Role::Text));
    }
}

fn handle(ui: &Ui, editor: &Editor, signal: &SignalLane, lane: Rect, axis: TickAxis) {
    let name = &signal.name;
    let response = ui.interact(lane, ui.scope_id().with(("signal", name)), Sense::CLICK);
    response
        .widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, format!("Signal {name}")));
    let Some(at) = response.hover_pos() else { return };
    let distance = |tick: &u64| (axis.x(*tick as f64) - at.x).abs();
    let near =
        signal.changes.iter().map(|(tick, _)| *tick).filter(|it| distance(it) <= CHANGE_PULL);
    let tick =
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(axis.nearest_tick(at.x));
    if response
        .on_hover_text_at_pointer(format!("{name} is {} at tick {tick}", signal.value_at(tick)))
        .clicked()
    {
        editor.ask(PlaybackVerb::Seek(tick));
    }
}
