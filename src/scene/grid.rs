use super::{Area, Picture, Role};
use crate::geometry::{Axis, Fixed, Rect, Vec2};

/// Lines closer than this many points would be a wash of colour.
const DENSEST: f32 = 9.0;
const MAJOR_EVERY: i64 = 4;

impl Picture {
    /// The ground under a level: its bounds, set off from the space outside.
    pub fn field(&mut self, bounds: Rect) {
        self.fill(self.view.screen, Role::Outside);
        self.fill(self.view.area_of(bounds), Role::Field);
        self.fence(bounds);
    }

    pub fn fence(&mut self, bounds: Rect) {
        self.outline(self.view.area_of(bounds).expand(1.0), 1.0, Role::Grid.faded(0.45));
    }

    pub fn grid(&mut self, cell: Fixed) {
        let (screen, step) = (self.view.screen, self.view.readable_step(cell, DENSEST));
        for axis in Axis::BOTH {
            for (position, at) in self.view.multiples(step, axis) {
                let is_major = position.millionths() % (step * MAJOR_EVERY).millionths() == 0;
                let line = match axis {
                    Axis::X => Area::from_x_y_ranges(at..=at + 1.0, screen.y_range()),
                    Axis::Y => Area::from_x_y_ranges(screen.x_range(), at..=at + 1.0),
                };
                self.fill(line, Role::Grid.faded(if is_major { 0.12 } else { 0.05 }));
            }
        }
    }
}

impl super::Viewport {
    /// `cell`, doubled until it is at least that many points long.
    pub fn readable_step(&self, cell: Fixed, points: f32) -> Fixed {
        let doublings = (points / self.points(cell)).log2().ceil().clamp(0.0, 56.0);
        cell * (1 << doublings as u32)
    }

    /// Each visible multiple of `step` along an axis, with its place on the screen.
    pub fn multiples(&self, step: Fixed, axis: Axis) -> impl Iterator<Item = (Fixed, f32)> + use<> {
        let (view, visible) = (*self, self.visible());
        let count = |edge: Fixed| edge.millionths().div_euclid(step.millionths());
        (count(visible.low(axis))..=count(visible.high(axis))).map(move |index| {
            let at = view.screen_from_world(Vec2::along(axis, step * index));
            (step * index, if axis == Axis::X { at.x } else { at.y }.floor())
        })
    }
}
