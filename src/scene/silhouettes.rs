//! Drawing true shapes: a rectangle, a slope's triangle, and what two of them share.

use emath::pos2;

use super::picture::steps;
use super::{Area, Ink, Picture, Point, Role};
use crate::geometry::{Fixed, Silhouette, Vec2};

/// The part of a convex polygon where `beyond`, which is linear, is not above zero.
fn cut(corners: &[Point], beyond: impl Fn(Point) -> f32) -> Vec<Point> {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let kept = edges.flat_map(|(&from, &to)| {
        let (a, b) = (beyond(from), beyond(to));
        [(a <= 0.0).then_some(from), (a * b < 0.0).then(|| from.lerp(to, a / (a - b)))]
    });
    kept.flatten().collect()
}

fn within(corners: &[Point], area: Area) -> Vec<Point> {
    (0..2).fold(corners.to_vec(), |corners, axis| {
        cut(&cut(&corners, |it| area.min[axis] - it[axis]), |it| it[axis] - area.max[axis])
    })
}

/// Clockwise on the screen.
fn triangle(area: Area, uphill: i64) -> [Point; 3] {
    let apex = if uphill > 0 { area.right_top() } else { area.left_top() };
    [area.left_bottom(), apex, area.right_bottom()]
}

impl Picture {
    /// The part of a convex polygon that lies in `area` and in view.
    pub fn polygon_within(&mut self, corners: &[Point], area: Area, ink: impl Into<Ink>) {
        let mut corners = within(corners, area.intersect(self.frame()));
        // A painter's soft edge grows a spike at a corner that is listed twice.
        corners.dedup_by(|a, b| a.distance(*b) < 0.01);
        if corners.len() >= 3 {
            self.polygon(corners, ink);
        }
    }

    pub fn fill_shape(&mut self, shape: Silhouette, ink: impl Into<Ink>) {
        let area = self.view.area_of(shape.rect);
        match shape.uphill {
            0 => self.fill(area, ink),
            uphill => self.polygon_within(&triangle(area, uphill), self.frame(), ink),
        }
    }

    /// A border just outside it.
    pub fn outline_shape(&mut self, shape: Silhouette, width: f32, ink: impl Into<Ink>) {
        let area = self.view.area_of(shape.rect);
        match shape.uphill {
            0 => self.outline(area.expand(width), width, ink),
            uphill => self.border(&triangle(area.expand(width / 2.0), uphill), width, ink.into()),
        }
    }

    /// A line along the three sides of a slope.
    pub(super) fn trace_shape(&mut self, slope: Silhouette, width: f32, ink: Ink) {
        self.border(&triangle(self.view.area_of(slope.rect), slope.uphill), width, ink);
    }

    pub fn dashed_shape(&mut self, shape: Silhouette, ink: impl Into<Ink>) {
        let (area, ink) = (self.view.area_of(shape.rect), ink.into());
        if shape.uphill == 0 {
            return self.dashed_outline(area, ink);
        }
        let [a, b, c] = triangle(area, shape.uphill);
        [[a, b], [b, c], [c, a]].into_iter().for_each(|side| self.dashed_line(side, 1.0, ink));
    }

    fn border(&mut self, corners: &[Point], width: f32, ink: Ink) {
        let corners = within(corners, self.frame());
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line([*from, *to], width, ink);
        }
    }

    fn shared_on_screen(&self, [a, b]: [Silhouette; 2]) -> Option<Vec<Point>> {
        let (origin, corners) = a.shared_corners(b)?;
        let on_screen = |corner: &[f64; 2]| {
            let [x, y] = corner.map(|it| Fixed::from_millionths(it.round() as i64));
            self.view.screen_from_world(origin + Vec2 { x, y })
        };
        Some(corners.iter().rev().map(on_screen).collect())
    }

    pub fn fill_shared(&mut self, shapes: [Silhouette; 2], ink: Ink) {
        self.polygon_within(&self.shared_on_screen(shapes).unwrap_or_default(), self.frame(), ink);
    }

    pub fn hatch_shared(&mut self, shapes: [Silhouette; 2], role: Role) {
        let Some(corners) = self.shared_on_screen(shapes) else { return };
        let around = Area::from_points(&corners);
        if around.size().min_elem() < 3.0 {
            return self.hatch(around, role);
        }
        let shown = around.intersect(self.frame());
        self.polygon_within(&corners, shown, role.faded(0.25));
        let corners = within(&corners, self.frame());
        let sum_of = |it: Point| it.x + it.y;
        for sum in steps(0.0, (sum_of(shown.min)..=sum_of(shown.max)).into(), 8.0) {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossings = edges.filter_map(|(&from, &to)| {
                let (a, b) = (sum_of(from) - sum, sum_of(to) - sum);
                ((a < 0.0) != (b < 0.0)).then(|| from.lerp(to, a / (a - b)).x)
            });
            if let [from, to] = crossings.collect::<Vec<_>>()[..] {
                self.line([from, to].map(|x| pos2(x, sum - x)), 1.0, role.faded(0.85));
            }
        }
        self.border(&corners, 1.0, role.into());
    }
}
