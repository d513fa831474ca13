//! The time scale, with the run's marks. Dragging it scrubs, and with Shift sets a loop.

use egui::{Align2, FontId, Rect, Sense, Ui, WidgetInfo, pos2};

use super::axis::TickAxis;
use super::findings;
use crate::editor::{Editor, PlaybackVerb, TraceVerb};
use crate::frames::{Mark, MarkKind};
use crate::scene::{Role, brief};
use crate::sim::EventKind;
use crate::window::theme::Colored;

/// How near a mark a click takes it, in points.
const MARK_PULL: f32 = 5.0;
/// The marks have the bottom of the ruler, this many points high.
const MARK_ROW: f32 = 14.0;
const LABEL_SPACING: f64 = 70.0;

#[derive(Default)]
pub struct Ruler {
    /// Where a drag with Shift began.
    loop_anchor: Option<u64>,
}

fn name(editor: &Editor, mark: &Mark) -> String {
    let what = match mark.kind {
        MarkKind::Event(EventKind::WallJump) => "Wall jump".into(),
        MarkKind::Event(kind) => format!("{kind:?}"),
        MarkKind::Signal(place) => {
            let lane = editor.playback().timeline().and_then(|it| it.signals.get(place));
            lane.map(|it| format!("{} becomes {}", it.name, it.value_at(mark.tick)))
                .unwrap_or_default()
        }
        MarkKind::Mishap(EventKind::Squeeze) => "An enemy is squeezed".into(),
        MarkKind::Mishap(_) => "An enemy falls out".into(),
        MarkKind::Break(_) => "Breakpoint".into(),
        MarkKind::IgnoredJump => "Jump ignored".into(),
        MarkKind::IgnoredDash => "Dash ignored".into(),
    };
    format!("{what} at tick {}", mark.tick)
}

fn marks(editor: &Editor, axis: TickAxis) -> &[Mark] {
    axis.cull(editor.playback().timeline().map_or(&[], |it| &it.marks), |mark| mark.tick)
}

impl Ruler {
    pub fn handle(&mut self, ui: &Ui, editor: &Editor, area: Rect, axis: TickAxis) {
        let response = ui.interact(area, ui.scope_id().with("ruler"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| {
            WidgetInfo::slider(true, editor.playback().playhead() as f64, "Playhead")
        });
        let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        let is_pointing = !response.dragged() && !response.drag_stopped();
        let is_on_marks = is_pointing && at.y > area.bottom() - MARK_ROW;
        if let Some(finding) = findings::at(editor, axis, at.x).filter(|_| is_on_marks) {
            if response.on_hover_text_at_pointer(finding.symptom().replace('`', "")).clicked() {
                editor.ask(TraceVerb::GoToFinding(Box::new(finding.clone())));
            }
            return;
        }
        let distance = |mark: &&Mark| (axis.x(mark.tick as f64) - at.x).abs();
        let near = marks(editor, axis)
            .iter()
            .filter(|mark| distance(mark) <= MARK_PULL && at.y > area.bottom() - MARK_ROW);
        let mark = near
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .copied()
            .filter(|_| is_pointing);
        let tick =
            mark.map_or(axis.nearest_tick(at.x), |mark| mark.tick).min(editor.playback().length());

        if response.interact_pointer_pos().is_none() {
            self.loop_anchor = None;
            let at_tick = marks(editor, axis).iter().filter(|it| mark.is_some() && it.tick == tick);
            let names: Vec<_> = at_tick.take(6).map(|mark| name(editor, mark)).collect();
            let help = "Drag to scrub. The wheel zooms, and Shift-drag sets a loop";
            response.on_hover_text_at_pointer(if names.is_empty() {
                help.into()
            } else {
                names.join("\n")
            });
        } else if self.loop_anchor.is_some() || ui.input(|input| input.modifiers.shift) {
            let anchor = *self.loop_anchor.get_or_insert(tick);
            editor.ask(PlaybackVerb::SetLoop(Some(anchor.min(tick)..anchor.max(tick))));
        } else {
            editor.ask(PlaybackVerb::Seek(tick));
        }
    }
}

/// Ticks between labels: a few ticks, or a round number of seconds.
fn label_step(axis: TickAxis, rate: u64) -> u64 {
    let least = axis.ticks * LABEL_SPACING / f64::from(axis.screen.span().max(1.0));
    let ticks = [1, 2, 5, 10, 20, 50, 100, 200].into_iter().filter(|ticks| *ticks < rate / 2);
    let seconds = [1, 2, 5, 10, 30, 60, 120, 300, 600]
        .into_iter()
        .chain((0..20).map(|doublings| 1800 << doublings));
    ticks
        .chain(seconds.map(|seconds| seconds * rate))
        .find(|step| *step as f64 >= least)
        .unwrap_or(u64::MAX)
}

pub fn clock(tick: u64, rate: u64) -> String {
    match tick / rate {
        ..60 => format!("{} s", brief(tick as f64 / rate as f64)),
        seconds => format!("{}:{:02}", seconds / 60, seconds % 60),
    }
}

pub fn paint(ui: &Ui, editor: &Editor, area: Rect, axis: TickAxis) {
    let (painter, rate) = (ui.painter_at(area), editor.document().tick_rate());
    let between = |from: u64, to: u64| {
        Rect::from_x_y_ranges(axis.x(from as f64)..=axis.x(to as f64), area.y_range())
            .intersect(area)
    };
    painter.rect_filled(area, 4.0, ui.color(Role::Sunken));
    if let Some(looped) = editor.playback().looped() {
        painter.rect_filled(
            between(looped.start, looped.end),
            0.0,
            ui.color(Role::Selection.faded(0.25)),
        );
    }
    if editor.playback().script().ticks() > 0 {
        painter.rect_filled(
            between(editor.playback().script().ticks(), editor.playback().length()),
            0.0,
            ui.color(Role::Panel.faded(0.6)),
        );
    }
    let step = label_step(axis, rate);
    for tick in (axis.first as u64 / step..=axis.last() as u64 / step).map(|index| index * step) {
        let (x, text) = (
            axis.x(tick as f64),
            if step < rate || editor.tracing().is_some() {
                tick.to_string()
            } else {
                clock(tick, rate)
            },
        );
        painter.vline(x, area.y_range(), (1.0, ui.color(Role::Border)));
        painter.text(
            pos2(x + 7.0, area.top() + 2.0),
            Align2::LEFT_TOP,
            text,
            FontId::proportional(10.5),
            ui.color(Role::Muted),
        );
    }
    let Some(timeline) = editor.playback().timeline() else { return };
    if !timeline.is_complete() {
        let pending = between(timeline.recorded(), editor.playback().length());
        painter.rect_filled(pending, 0.0, ui.color(Role::Hovered.faded(0.8)));
        let [done, all] = [timeline.recorded(), editor.playback().length()]
            .map(|tick| u128::from(tick.saturating_sub(editor.playback().start())));
        let doing = if editor.tracing().is_some() { "Charting" } else { "Running" };
        let text = format!("{doing}… {}%", done * 100 / all.max(1));
        painter.text(
            area.right_bottom() - egui::vec2(6.0, 2.0),
            Align2::RIGHT_BOTTOM,
            text,
            FontId::proportional(10.5),
            ui.color(Role::Text),
        );
    }
    if let Some(tick) = timeline.parting {
        painter.vline(axis.x(tick as f64), area.y_range(), (2.0, ui.color(Role::Pinned)));
    }
    let (y, mut last) = (area.bottom() - MARK_ROW / 2.0, f32::MIN);
    for mark in marks(editor, axis) {
        let x = axis.x(mark.tick as f64);
        let is_major = matches!(
            mark.kind,
            MarkKind::Break(_)
                | MarkKind::IgnoredJump
                | MarkKind::IgnoredDash
                | MarkKind::Event(EventKind::Death | EventKind::Win)
        );
        // An hour has more marks than the ruler has pixels.
        if x - last >= 2.0
            || (is_major && x != last)
            || matches!(mark.kind, MarkKind::Event(EventKind::Death | EventKind::Win))
        {
            let reach = if is_major { 6.0 } else { 3.5 };
            let corners = [(0.0, -reach), (reach, 0.0), (0.0, reach), (-reach, 0.0)]
                .map(|(dx, dy)| pos2(x + dx, y + dy));
            painter.add(egui::Shape::convex_polygon(
                corners.into(),
                ui.color(Role::of_mark(mark.kind)),
                egui::Stroke::NONE,
            ));
            last = x;
        }
    }
}
