//! The watched body's numbers against time, under the same playhead.

use egui::{Align2, FontId, Rect, Ui, vec2};
use egui_plot::{HLine, Line, Plot};

use super::axis::TickAxis;
use super::{TimelineTab, within};
use crate::editor::{Editor, PlaybackVerb};
use crate::explain::BodyReading;
use crate::frames::Timeline;
use crate::scene::{Role, brief};
use crate::window::theme::{Colored, SMALL};

/// A line has about this many points, however long the run is.
const MOST_POINTS: usize = 2000;

type Series = (&'static str, Role, fn(&BodyReading) -> f64);

fn series(tab: TimelineTab) -> Vec<Series> {
    match tab {
        TimelineTab::Position => vec![
            ("x, units", Role::Velocity, |it| it.corner.x.to_f64()),
            ("y, units", Role::Normal, |it| it.corner.y.to_f64()),
        ],
        TimelineTab::Velocity => vec![
            ("x, u/s", Role::Velocity, |it| it.velocity.x.to_f64()),
            ("y, u/s", Role::Normal, |it| it.velocity.y.to_f64()),
        ],
        TimelineTab::Overlap => vec![("covered, %", Role::Overlap, |it| it.overlap.into())],
        _ => vec![("push, units", Role::Push, |it| it.push.into())],
    }
}

/// Keeps the least and the greatest of each stretch, so that a spike of one tick still shows.
fn thinned(readings: &[(u64, BodyReading)], value: fn(&BodyReading) -> f64) -> Vec<[f64; 2]> {
    let stretches = readings.chunks((2 * readings.len()).div_ceil(MOST_POINTS).max(1));
    let extremes = stretches.flat_map(|stretch| {
        let points = stretch.iter().map(|(tick, reading)| [*tick as f64, value(reading)]);
        let by_value = |a: &[f64; 2], b: &[f64; 2]| a[1].total_cmp(&b[1]);
        let mut both: Vec<_> =
            points.clone().min_by(by_value).into_iter().chain(points.max_by(by_value)).collect();
        both.sort_by(|a, b| a[0].total_cmp(&b[0]));
        both.dedup();
        both
    });
    extremes.collect()
}

fn readings(timeline: Option<&Timeline>, axis: TickAxis) -> &[(u64, BodyReading)] {
    axis.cull(timeline.map_or(&[], |it| &it.readings), |(tick, _)| *tick)
}

pub fn show(ui: &mut Ui, editor: &Editor, tab: TimelineTab, axis: TickAxis) {
    let (gutter, area) = ui.max_rect().split_left_right_at_x(axis.screen.min);
    let [live, pinned] = [editor.playback().timeline(), editor.playback().pinned()]
        .map(|timeline| readings(timeline, axis));
    let pinned = series(tab)
        .into_iter()
        .map(|(.., value)| ("pinned", Role::Pinned.faded(0.6), thinned(pinned, value)));
    let lines: Vec<_> = pinned
        .chain(
            series(tab)
                .into_iter()
                .map(|(name, role, value)| (name, role.into(), thinned(live, value))),
        )
        .collect();
    let values = lines.iter().flat_map(|(.., points)| points).map(|point| point[1]);
    let (low, high) =
        (values.clone().reduce(f64::min).unwrap_or(0.0), values.reduce(f64::max).unwrap_or(1.0));
    let margin = ((high - low) * 0.08).max(0.1);

    let plot = Plot::new("plot")
        .show_axes(false)
        .show_grid(false)
        .show_crosshair(false)
        .min_size(egui::Vec2::ZERO);
    let plot = plot.allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false);
    let zero = HLine::new("zero", 0.0).color(ui.color(Role::Border));
    let lines: Vec<_> = lines
        .into_iter()
        .map(|(name, ink, points)| Line::new(name, points).color(ui.color(ink)).width(1.5))
        .collect();
    let shown = plot.show(&mut within(ui, area), |plot| {
        plot.set_plot_bounds_x(axis.first..=axis.last());
        plot.set_plot_bounds_y(low - margin..=high + margin);
        plot.hline(zero);
        lines.into_iter().for_each(|line| plot.line(line));
    });
    for (value, anchor) in [(high, Align2::RIGHT_TOP), (low, Align2::RIGHT_BOTTOM)] {
        let at = anchor.pos_in_rect(&gutter.shrink2(vec2(6.0, 2.0)));
        ui.painter().text(
            at,
            anchor,
            brief(value),
            FontId::proportional(10.5),
            ui.color(Role::Muted),
        );
    }
    legend(ui, editor, tab, area);
    let pressed = shown.response.accessible_name("Plot").interact_pointer_pos();
    if let Some(at) = pressed.filter(|_| !ui.input(|it| it.pointer.middle_down())) {
        editor.ask(PlaybackVerb::Seek(axis.nearest_tick(at.x)));
    }
}

/// Each line's name, with its value at the playhead.
fn legend(ui: &Ui, editor: &Editor, tab: TimelineTab, area: Rect) {
    let frame = editor.frame();
    let Some((body, frame)) = editor.playback().watched_body().zip(Option::as_ref(&frame)) else {
        return;
    };
    let mut at = area.right_top() + vec2(-4.0, 3.0);
    for (name, role, value) in series(tab) {
        let now = frame.reading.map(|reading| brief(value(&reading))).unwrap_or_default();
        let text = format!("{} {name}: {now}", editor.world().at(body).id);
        let text = ui.painter().layout_no_wrap(text, FontId::proportional(SMALL), ui.color(role));
        let plate = Align2::RIGHT_TOP.anchor_size(at, text.size());
        ui.painter().rect_filled(
            plate.expand2(vec2(3.0, 0.0)),
            3.0,
            ui.color(Role::Sunken.faded(0.85)),
        );
        ui.painter().galley(plate.min, text, ui.color(role));
        at.y = plate.bottom();
    }
}
