//! A trace's findings on the ruler: a bar for as long as each lasted, under a mark.

use egui::{Mesh, Rect, Shape, Stroke, Ui, pos2};

use super::axis::TickAxis;
use crate::editor::{Editor, Tracing};
use crate::scene::Role;
use crate::trace::TraceFinding;
use crate::window::theme::Colored;

/// Half the width of a mark, in points.
const REACH: f32 = 6.0;

/// The one whose mark is at that place on the screen.
pub fn at(editor: &Editor, axis: TickAxis, x: f32) -> Option<&TraceFinding> {
    let distance = |finding: &&TraceFinding| (axis.x(finding.tick as f64) - x).abs();
    let near = editor.tracing()?.findings().iter().filter(|it| distance(it) <= REACH);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

pub fn paint(ui: &Ui, tracing: &Tracing, area: Rect, axis: TickAxis) {
    let (painter, foot) = (ui.painter_at(area), area.bottom() - 1.0);
    if let Some(parting) = tracing.comparison().and_then(|it| it.parting()) {
        painter.vline(axis.x(parting.tick as f64), area.y_range(), (2.0, ui.color(Role::Pinned)));
    }
    let (mut bars, mut marks, mut last) = (Mesh::default(), Vec::new(), f32::MIN);
    for finding in tracing.findings() {
        let [from, to] = [finding.tick, finding.last_tick()].map(|tick| axis.x(tick as f64));
        let bar = Rect::from_x_y_ranges(from..=to, foot - 4.0..=foot).intersect(area);
        if bar.width() > REACH {
            bars.add_colored_rect(bar, ui.color(Role::Bad.faded(0.5)));
        }
        // There may be more of them than the ruler has pixels.
        if from - last >= 2.0 && area.x_range().expand(REACH).contains(from) {
            let corners = [(-REACH, 0.0), (0.0, -2.0 * REACH), (REACH, 0.0)];
            let corners = corners.map(|(dx, dy)| pos2(from + dx, foot + dy));
            marks.push(Shape::convex_polygon(corners.into(), ui.color(Role::Bad), Stroke::NONE));
            last = from;
        }
    }
    painter.add(bars);
    painter.extend(marks);
}
