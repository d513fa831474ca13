use std::sync::Arc;

use emath::{pos2, vec2};

use super::{Area, Ink, Label, Offset, Point, Viewport};
use crate::geometry::Fixed;
use crate::images::{Bitmap, Patch};

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// With square corners, so that a painter can batch it.
    Fill(Area, Ink),
    Rounded {
        area: Area,
        radius: f32,
        ink: Ink,
    },
    /// From the ink at the top to the one at the bottom.
    Gradient(Area, [Ink; 2]),
    Circle {
        center: Point,
        radius: f32,
        ink: Ink,
    },
    /// Convex.
    Polygon(Vec<Point>, Ink),
    Line {
        points: Vec<Point>,
        width: f32,
        ink: Ink,
    },
    /// Parts of one image.
    Patches(Arc<Bitmap>, Vec<Patch>),
}

impl Shape {
    /// Multiplies its opacity.
    pub fn fade(&mut self, factor: f32) {
        self.inks().iter_mut().for_each(|ink| ink.opacity *= factor);
        if let Self::Patches(_, patches) = self {
            for alpha in patches.iter_mut().map(|patch| &mut patch.tint.0[3]) {
                *alpha = (f32::from(*alpha) * factor) as u8;
            }
        }
    }

    pub(super) fn inks(&mut self) -> &mut [Ink] {
        match self {
            Self::Gradient(_, inks) => inks,
            Self::Fill(_, ink)
            | Self::Polygon(_, ink)
            | Self::Rounded { ink, .. }
            | Self::Circle { ink, .. }
            | Self::Line { ink, .. } => std::slice::from_mut(ink),
            Self::Patches(..) => &mut [],
        }
    }
}

/// Shapes in the order in which they are painted, and the labels that go on top of them.
pub struct Picture {
    pub view: Viewport,
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label>,
    /// What a [discreet](Label::is_discreet) label may not cover.
    pub keep_clear: Vec<Area>,
    /// How far the ground's pattern has rolled to the right, in points, under a runner on the spot.
    pub treadmill: f32,
    /// The time in a game, by which belts, wind and water move.
    pub seconds: f64,
    /// A steeper slope is marked as no ground.
    pub max_slope: Fixed,
    /// Of the screen, which decides how fine art is drawn.
    pub pixels_per_point: f32,
    /// Whether some art was left for the next frame, which must then follow.
    pub is_unfinished: bool,
}

const DASH: f32 = 5.0;

impl Picture {
    pub fn new(view: Viewport) -> Self {
        Self {
            view,
            shapes: Vec::new(),
            labels: Vec::new(),
            keep_clear: Vec::new(),
            treadmill: 0.0,
            seconds: 0.0,
            max_slope: Fixed::ONE,
            pixels_per_point: 1.0,
            is_unfinished: false,
        }
    }

    /// The screen with a margin. Shapes are cut to it, because an object may be miles wide.
    pub fn frame(&self) -> Area {
        self.view.screen.expand(64.0)
    }

    pub fn fill(&mut self, area: Area, ink: impl Into<Ink>) {
        let area = area.intersect(self.frame());
        if area.is_positive() {
            self.shapes.push(Shape::Fill(area, ink.into()));
        }
    }

    /// Multiplies the opacity of all that `draw` adds.
    pub fn faded(&mut self, factor: f32, draw: impl FnOnce(&mut Self)) {
        // Set aside, so that no patch joins an earlier shape.
        let before = std::mem::take(&mut self.shapes);
        draw(self);
        let mut added = std::mem::replace(&mut self.shapes, before);
        added.iter_mut().for_each(|shape| shape.fade(factor));
        self.shapes.append(&mut added);
    }

    pub fn patch(&mut self, bitmap: &Arc<Bitmap>, patch: Patch) {
        let Some(patch) = patch.cropped(self.frame()) else { return };
        match self.shapes.last_mut() {
            Some(Shape::Patches(last, patches)) if Arc::ptr_eq(last, bitmap) => patches.push(patch),
            _ => self.shapes.push(Shape::Patches(Arc::clone(bitmap), vec![patch])),
        }
    }

    pub fn rounded(&mut self, area: Area, radius: f32, ink: impl Into<Ink>) {
        if area.intersects(self.frame()) {
            self.shapes.push(Shape::Rounded { area, radius, ink: ink.into() });
        }
    }

    pub fn circle(&mut self, center: Point, radius: f32, ink: impl Into<Ink>) {
        if self.frame().expand(radius).contains(center) {
            self.shapes.push(Shape::Circle { center, radius, ink: ink.into() });
        }
    }

    pub fn polygon(&mut self, points: impl Into<Vec<Point>>, ink: impl Into<Ink>) {
        self.shapes.push(Shape::Polygon(points.into(), ink.into()));
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, width: f32, ink: impl Into<Ink>) {
        self.shapes.push(Shape::Line { points: points.into(), width, ink: ink.into() });
    }

    /// A border just inside the area.
    pub fn outline(&mut self, area: Area, width: f32, ink: impl Into<Ink>) {
        let (ink, inner) = (ink.into(), area.shrink(width));
        if !inner.is_positive() {
            return self.fill(area, ink);
        }
        self.fill(area.with_max_y(inner.top()), ink);
        self.fill(area.with_min_y(inner.bottom()), ink);
        self.fill(Area::from_x_y_ranges(area.left()..=inner.left(), inner.y_range()), ink);
        self.fill(Area::from_x_y_ranges(inner.right()..=area.right(), inner.y_range()), ink);
    }

    pub fn dashed_outline(&mut self, area: Area, ink: impl Into<Ink>) {
        let (ink, shown) = (ink.into(), area.intersect(self.frame()));
        for x in steps(area.left(), shown.x_range(), 2.0 * DASH) {
            for y in [area.top(), area.bottom() - 1.0] {
                self.fill(Area::from_min_size(pos2(x, y), vec2(DASH, 1.0)).intersect(area), ink);
            }
        }
        for y in steps(area.top(), shown.y_range(), 2.0 * DASH) {
            for x in [area.left(), area.right() - 1.0] {
                self.fill(Area::from_min_size(pos2(x, y), vec2(1.0, DASH)).intersect(area), ink);
            }
        }
    }

    pub fn dashed_line(&mut self, ends: [Point; 2], width: f32, ink: impl Into<Ink>) {
        let Some([from, to]) = clip(ends, self.frame()) else { return };
        let (ink, length, direction) = (ink.into(), from.distance(to), (to - from).normalized());
        for start in steps(0.0, (0.0..=length).into(), 2.0 * DASH) {
            self.line(
                [from + direction * start, from + direction * (start + DASH).min(length)],
                width,
                ink,
            );
        }
    }

    pub fn arrow(&mut self, from: Point, by: Offset, width: f32, ink: impl Into<Ink>) {
        let (ink, tip, direction) = (ink.into(), from + by, by.normalized());
        let head = (3.0 + 2.5 * width).min(by.length());
        let neck = tip - direction * head;
        if let Some(shaft) = clip([from, neck], self.frame()) {
            self.line(shaft, width, ink);
        }
        let side = direction.rot90() * head * 0.55;
        self.polygon([tip, neck + side, neck - side], ink);
    }

    /// Diagonal stripes. An area too thin to see is widened.
    pub fn hatch(&mut self, area: Area, role: super::Role) {
        const THINNEST: f32 = 3.0;
        let area = Area::from_center_size(area.center(), Offset::splat(THINNEST)).union(area);
        self.fill(area, role.faded(0.25));
        let shown = area.intersect(self.frame());
        let sums = shown.left() + shown.top()..=shown.right() + shown.bottom();
        for sum in steps(0.0, sums.into(), 8.0).filter(|_| shown.is_positive()) {
            let stripe =
                [pos2(sum - shown.bottom(), shown.bottom()), pos2(sum - shown.top(), shown.top())];
            if let Some(stripe) = clip(stripe, shown) {
                self.line(stripe, 1.0, role.faded(0.85));
            }
        }
        self.outline(area, 1.0, role);
    }
}

/// `origin` plus multiples of `step`, from the last one before `range` to its end.
pub fn steps(origin: f32, range: emath::Rangef, step: f32) -> impl Iterator<Item = f32> {
    let first = range.min - (range.min - origin).rem_euclid(step);
    let count = ((range.max - first) / step).ceil().clamp(0.0, 4096.0) as u16;
    (0..count).map(move |index| first + f32::from(index) * step)
}

/// The part of a segment that lies in `area`.
pub fn clip([from, to]: [Point; 2], area: Area) -> Option<[Point; 2]> {
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        let step = to[axis] - from[axis];
        let [a, b] = [area.min[axis], area.max[axis]].map(|edge| (edge - from[axis]) / step);
        if step != 0.0 {
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if !(area.min[axis]..=area.max[axis]).contains(&from[axis]) {
            return None;
        }
    }
    (enter < leave).then(|| [from.lerp(to, enter), from.lerp(to, leave)])
}
