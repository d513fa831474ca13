//! The bugs in a trace, and the exact sweep beside the game's move. Numbers are the trace's own.

use emath::vec2;

use super::{Area, Picture, Point, Role, brief, brief_pair};
use crate::frames::{Frame, Trail};
use crate::geometry::{Axis, Fixed, Rect, Silhouette, Vec2};
use crate::trace::{Evidence, ExactMove, Shaking, TraceAxes, TraceFinding};

/// Labels of a finding go before those of the overlays.
const RANK: u8 = 12;
const MOST_PLACES: usize = 300;
/// A shaking body's graph has this many ticks, and this size in points.
const GRAPH_TICKS: u64 = 12;
const GRAPH: emath::Vec2 = vec2(96.0, 30.0);

impl Picture {
    /// A ring where each one happened.
    pub fn finding_places(&mut self, findings: &[TraceFinding]) {
        let visible = self.view.visible();
        let places =
            findings.iter().filter_map(TraceFinding::area).filter(|it| it.touches(visible));
        for area in places.take(MOST_PLACES) {
            let at = self.view.area_of(area).center();
            self.circle(at, 7.0, Role::Bad.faded(0.3));
            self.circle(at, 3.0, Role::Bad);
        }
    }

    /// One that lasts over that frame. `way` is its body's.
    pub fn finding(&mut self, finding: &TraceFinding, frame: &Frame, way: Option<&Trail>) {
        let object = finding.object.as_deref().unwrap_or_default();
        match finding.evidence {
            Evidence::Tunnel { from, to, solid, .. } => {
                let by = finding.axes.vector(to.center() - from.center());
                let text = format!("went through {object}\nby {} in one tick", brief_pair(by));
                self.outline_shape(solid, 2.0, Role::Bad);
                let crossing = self.way_through([from, to], solid.rect);
                self.label(crossing, RANK, Role::Bad, [text, "went through".into()]);
            }
            Evidence::Inside { solid, .. } => {
                // The overlays hatch it, at whichever tick. A solid that moves has moved on.
                let moved = frame.actors.iter().find(|actor| actor.id == object);
                let solid = Silhouette { rect: moved.map_or(solid.rect, |it| it.rect), ..solid };
                self.outline_shape(solid, 2.0, Role::Bad);
            }
            Evidence::Snag { seam, beyond, wanted, made, .. } => {
                let text = format!(
                    "caught on the seam at x = {}\nwanted {}, moved {}",
                    brief(seam.x.to_f64()),
                    brief(wanted.to_f64()),
                    brief(made.to_f64())
                );
                let line = self.seam(seam, beyond);
                self.label(line, RANK, Role::Bad, [text, "seam".into()]);
            }
            Evidence::Jitter { area, what, reach } => {
                let area = self.view.area_of(area).expand(4.0);
                self.dashed_outline(area, Role::Bad);
                let (subject, text) = match what {
                    Shaking::Grounded => (area, "grounded keeps flipping".into()),
                    Shaking::Along(axis) => {
                        let last = finding.last_tick().min(frame.tick + GRAPH_TICKS - 1);
                        let graph = way.map(|way| self.graph(way, last, axis, area));
                        let name = if axis == Axis::X { "x" } else { "y" };
                        let text = format!("{name} shakes by up to {}", brief(reach.to_f64()));
                        (graph.unwrap_or(area), text)
                    }
                };
                self.label(subject, RANK, Role::Bad, [text, "jitter".into()]);
            }
            Evidence::Invalid { last } => {
                let Some(last) = last.map(|rect| self.view.area_of(rect)) else { return };
                self.dashed_outline(last, Role::Bad);
                self.line([last.left_top(), last.right_bottom()], 1.5, Role::Bad);
                self.line([last.right_top(), last.left_bottom()], 1.5, Role::Bad);
                let text = format!("{} was last here\nand is now not a number", finding.body);
                self.label(last, RANK, Role::Bad, [text, "not a number".into()]);
            }
        }
    }

    /// The band that a body swept, darker in the solid. Gives the area from there to its end.
    fn way_through(&mut self, ends: [Rect; 2], solid: Rect) -> Area {
        let ([from, to], solid) = (ends.map(|it| self.view.area_of(it)), self.view.area_of(solid));
        let band = band_between(from, to);
        self.polygon_within(&band, self.frame(), Role::Bad.faded(0.12));
        self.polygon_within(&band, solid, Role::Bad.faded(0.65));
        self.fill(from, Role::Past.faded(0.12));
        self.dashed_outline(from, Role::Past);
        self.outline(to, 2.0, Role::Bad);
        self.arrow(from.center(), to.center() - from.center(), 2.5, Role::Bad);
        self.label(from, RANK - 2, Role::Past, ["a tick before".into()]);
        solid.intersect(from.union(to)).union(to)
    }

    /// Gives the area of its line.
    fn seam(&mut self, top: Vec2, beyond: Rect) -> Area {
        let (top, beyond) = (self.view.screen_from_world(top), self.view.area_of(beyond));
        let foot = Point::new(top.x, beyond.bottom().clamp(top.y + 12.0, top.y + 160.0));
        self.fill(beyond, Role::Bad.faded(0.15));
        self.line([top, foot], 3.0, Role::Bad);
        self.circle(top, 9.0, Role::Bad.faded(0.35));
        self.circle(top, 4.5, Role::Bad);
        Area::from_two_pos(top, foot).expand2(vec2(6.0, 0.0))
    }

    /// A body's place on one axis in the ticks up to `last`, magnified above it. Gives its area.
    fn graph(&mut self, way: &Trail, last: u64, axis: Axis, body: Area) -> Area {
        let ticks = last.saturating_sub(GRAPH_TICKS - 1)..=last;
        let places: Vec<_> = ticks.filter_map(|tick| Some(way.rect_at(tick)?.low(axis))).collect();
        let (Some(&low), Some(&high)) = (places.iter().min(), places.iter().max()) else {
            return body;
        };
        let area =
            Area::from_center_size(body.center_top() - vec2(0.0, GRAPH.y / 2.0 + 16.0), GRAPH);
        let points = places.iter().enumerate().map(|(index, place)| {
            let height = (*place - low).to_f32() / (high - low).to_f32().max(f32::MIN_POSITIVE);
            area.lerp_inside([index as f32 / (GRAPH_TICKS - 1) as f32, 1.0 - height])
        });
        self.rounded(area.expand(7.0), 5.0, Role::Panel.faded(0.9));
        self.line(points.collect::<Vec<_>>(), 1.5, Role::Bad);
        area.expand(7.0)
    }

    /// Where the sweep ends, if the game put the body further from there than the tolerance.
    pub fn exact_move(&mut self, exact: &ExactMove, axes: TraceAxes, tolerance: Fixed) {
        if !exact.is_off_by_more_than(tolerance) {
            return;
        }
        let area = self.view.area_of(exact.exact);
        if !exact.exact.overlaps(exact.actual) {
            self.fill(area, Role::Good.faded(0.18));
        }
        self.outline(area, 2.0, Role::Good);
        let text =
            format!("an exact sweep ends at\n{}", brief_pair(axes.to_trace(exact.exact).corner()));
        self.label(area, RANK - 1, Role::Good, [text, "exact".into()]);
    }
}

/// The convex outline of a box on its way from one place to another, clockwise.
fn band_between(from: Area, to: Area) -> [Point; 6] {
    let (left, right) = if from.left() <= to.left() { (from, to) } else { (to, from) };
    match left.top() <= right.top() {
        true => [
            left.left_top(),
            left.right_top(),
            right.right_top(),
            right.right_bottom(),
            right.left_bottom(),
            left.left_bottom(),
        ],
        false => [
            left.left_top(),
            right.left_top(),
            right.right_top(),
            right.right_bottom(),
            left.right_bottom(),
            left.left_bottom(),
        ],
    }
}
