//! Snapping to the grid, and to the edges and centres of other objects.

use std::ops::ControlFlow;

use super::{CanvasView, Modifiers};
use crate::editor::edit::Edge;
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::scene::Stage;

/// How close an edge must be to pull, in screen points.
const PULL: f32 = 6.0;
/// How far away an object may be and still be lined up with, in screen points.
const NEIGHBOURHOOD: f32 = 320.0;
const MOST_NEIGHBOURS: usize = 600;

/// A line that two things share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SnapLine {
    pub ends: [Vec2; 2],
}

pub struct Snapper {
    /// The grid's cell, or without the grid a round number near the size of a pixel.
    pub step: Fixed,
    to_objects: bool,
    pub guides: Vec<SnapLine>,
}

pub fn nearest_multiple(value: Fixed, step: Fixed) -> Fixed {
    step * value.scaled(1, step.millionths()).millionths()
}

impl Snapper {
    /// A move rounded so that what was on the grid stays on it.
    pub fn whole_steps(&self, by: Vec2) -> Vec2 {
        by.map(|length| nearest_multiple(length, self.step))
    }
}

impl CanvasView<'_> {
    pub fn snapper(&self, modifiers: Modifiers) -> Snapper {
        let pixel =
            Fixed::from(10_f64.powf(-(self.viewport.scale() / 4.0).log10().ceil().max(0.0)));
        let to_grid = self.preferences.snap_to_grid && !modifiers.ctrl;
        Snapper {
            step: if to_grid { self.settings().editor.grid } else { pixel },
            to_objects: self.preferences.snap_to_objects && !modifiers.ctrl,
            guides: Vec::new(),
        }
    }

    /// The rectangles near `rect` that are shown and not selected.
    pub fn neighbours(&self, rect: Rect) -> Vec<Rect> {
        let margin = self.viewport.units(NEIGHBOURHOOD);
        let (mut found, stage) = (Vec::new(), Stage { world: self.world(), frame: None });
        let _ =
            self.world().index().try_near(rect.grown(Vec2::new(margin, margin)), |key, other| {
                if !self.selection().contains(key) && stage.shows(self.world().at(key)) {
                    found.push(other);
                }
                if found.len() < MOST_NEIGHBOURS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        found
    }

    /// The move that snaps `rect` along these axes: to a neighbour if one is near, else to the grid.
    pub(super) fn snap(&self, rect: Rect, axes: &[Axis], snapper: &mut Snapper) -> Vec2 {
        let mut neighbours = if snapper.to_objects { self.neighbours(rect) } else { Vec::new() };
        // In a crowd some edge is always near, and the grid could never be reached.
        if neighbours.len() == MOST_NEIGHBOURS {
            neighbours.clear();
        }
        neighbours.extend(snapper.to_objects.then_some(self.settings().bounds));
        let (mut by, mut met) = (Vec2::ZERO, Vec::new());
        for &axis in axes {
            let to_grid = nearest_multiple(rect.low(axis), snapper.step) - rect.low(axis);
            let meetings = neighbours.iter().flat_map(|other| {
                Edge::ALL
                    .into_iter()
                    .flat_map(move |theirs| Edge::ALL.map(|mine| (*other, theirs, mine)))
            });
            // A centre lines up only with a centre, and a point with none.
            let sensible = meetings.filter(|(_, theirs, mine)| {
                match (*theirs == Edge::Middle, *mine == Edge::Middle) {
                    (true, true) => !rect.size().on(axis).is_zero(),
                    (a, b) => a == b,
                }
            });
            let pulls = sensible.map(|(other, theirs, mine)| {
                (theirs.of(other, axis) - mine.of(rect, axis), theirs, other)
            });
            // What is across the room does not win over a nearer grid line; what is adjacent does.
            let nearest = pulls
                .filter(|(pull, _, other)| {
                    let adjacent =
                        rect.shared_length(*other, axis.other()) >= -self.viewport.units(PULL);
                    pull.abs() <= self.viewport.units(PULL)
                        && (adjacent || pull.abs() <= to_grid.abs() || snapper.step <= Fixed::ONE)
                })
                .min_by_key(|(pull, _, other)| {
                    (pull.abs(), -rect.shared_length(*other, axis.other()))
                });
            *by.on_mut(axis) = nearest.map_or(to_grid, |(pull, ..)| pull);
            met.extend(nearest.map(|(_, edge, other)| (axis, edge.of(other, axis), other)));
        }
        snapper.guides.extend(
            met.into_iter().filter(|(.., other)| *other != self.settings().bounds).map(
                |(axis, line, other)| {
                    let both = rect.moved(by).union(other);
                    let ends = [both.low(axis.other()), both.high(axis.other())];
                    SnapLine {
                        ends: ends
                            .map(|end| Vec2::along(axis, line) + Vec2::along(axis.other(), end)),
                    }
                },
            ),
        );
        by
    }

    pub(super) fn snap_point(&self, point: Vec2, snapper: &mut Snapper) -> Vec2 {
        point + self.snap(Rect::at(point, Vec2::ZERO), &Axis::BOTH, snapper)
    }
}
