//! The watched body's numbers against time, under the same playhead.

use egui::Ui;
use egui_plot::{Corner, Legend, Line, Plot};

use super::axis::Axis;
use super::{GUTTER, Tab};
use crate::editor::Editor;
use crate::replay::Timeline;
use crate::scene::Role;
use crate::sim::Reading;
use crate::ui::theme::Colored;

/// A line has about this many points, however long the run is.
const MOST_POINTS: usize = 2000;

type Series = (&'static str, Role, fn(&Reading) -> f64);

fn series(tab: Tab) -> Vec<Series> {
    match tab {
        Tab::Position => vec![
            ("x, units", Role::Velocity, |it| it.corner.x.to_f64()),
            ("y, units", Role::Normal, |it| it.corner.y.to_f64()),
        ],
        Tab::Velocity => vec![
            ("x, u/s", Role::Velocity, |it| it.velocity.x.to_f64()),
            ("y, u/s", Role::Normal, |it| it.velocity.y.to_f64()),
        ],
        Tab::Overlap => vec![("covered, %", Role::Overlap, |it| it.overlap.into())],
        _ => vec![("push, units", Role::Push, |it| it.push.into())],
    }
}

/// Keeps the least and the greatest of each stretch, so that a spike of one tick still shows.
fn thinned(readings: &[(u64, Reading)], value: fn(&Reading) -> f64) -> Vec<[f64; 2]> {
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

pub fn show(ui: &mut Ui, editor: &mut Editor, tab: Tab, axis: Axis) {
    let readings = axis.cull(editor.timeline().map_or(&[], Timeline::readings), |(tick, _)| *tick);
    let lines: Vec<_> = series(tab)
        .into_iter()
        .map(|(name, role, value)| (name, ui.color(role), thinned(readings, value)))
        .collect();
    let values = lines.iter().flat_map(|(.., points)| points).map(|point| point[1]);
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let margin = ((high - low) * 0.1).max(0.1);
    let body =
        editor.watched_body().map(|key| editor.world().at(key).id.to_string()).unwrap_or_default();

    let plot = Plot::new("plot")
        .show_axes([false, true])
        .show_grid([false, true])
        .y_axis_min_width(GUTTER)
        .grid_spacing(16.0..=40.0);
    let plot = plot
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let shown = plot.legend(Legend::default().position(Corner::RightTop)).show(ui, |plot| {
        plot.set_plot_bounds_x(axis.first..=axis.last());
        plot.set_plot_bounds_y(if low <= high { low - margin..=high + margin } else { 0.0..=1.0 });
        for (name, color, points) in lines {
            plot.line(Line::new(format!("{body} {name}"), points).color(color).width(1.5));
        }
    });
    if let Some(at) = shown
        .response
        .accessible_name("Plot")
        .interact_pointer_pos()
        .filter(|_| !ui.input(|it| it.pointer.middle_down()))
    {
        editor.seek(axis.nearest_tick(at.x));
    }
}
