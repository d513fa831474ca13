use emath::{pos2, vec2};

use super::{Area, Offset, Point};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::limits;

/// Screen points for each unit.
const SCALES: std::ops::RangeInclusive<f64> = 1e-5..=1e4;

/// Which part of the world a part of the screen shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub screen: Area,
    /// The world's point in the middle. An `f32` could not tell units apart far from the origin.
    center: [f64; 2],
    scale: f64,
}

impl Viewport {
    /// Shows all of `world`, as large as `margin` points of room around it allow.
    pub fn fitting(world: Rect, screen: Area, margin: f32) -> Self {
        let room = (screen.size() - Offset::splat(2.0 * margin)).max(Offset::splat(1.0));
        let scale =
            (f64::from(room.x) / world.w.to_f64()).min(f64::from(room.y) / world.h.to_f64());
        let mut viewport =
            Self { screen, center: [0.0; 2], scale: scale.clamp(*SCALES.start(), *SCALES.end()) };
        viewport.center_on(world.center());
        viewport
    }

    /// Screen points for each unit.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn center_on(&mut self, point: Vec2) {
        self.center = [point.x.to_f64(), point.y.to_f64()];
    }

    /// Drags the world along by that much.
    pub fn pan(&mut self, by: Offset) {
        let limit = limits::POSITION.to_f64();
        let moved = [
            self.center[0] - f64::from(by.x) / self.scale,
            self.center[1] + f64::from(by.y) / self.scale,
        ];
        self.center = moved.map(|position| position.clamp(-limit, limit));
    }

    /// Zooms so that what is at `fixed` stays there.
    pub fn zoom_at(&mut self, fixed: Point, factor: f64) {
        let from_center = fixed - self.screen.center();
        self.pan(-from_center);
        self.scale = (self.scale * factor).clamp(*SCALES.start(), *SCALES.end());
        self.pan(from_center);
    }

    pub fn screen_from_world(&self, point: Vec2) -> Point {
        let x = (point.x.to_f64() - self.center[0]) * self.scale;
        let y = (self.center[1] - point.y.to_f64()) * self.scale;
        self.screen.center() + vec2(x as f32, y as f32)
    }

    pub fn world_from_screen(&self, point: Point) -> Vec2 {
        let from_center = point - self.screen.center();
        Vec2::new(
            self.center[0] + f64::from(from_center.x) / self.scale,
            self.center[1] - f64::from(from_center.y) / self.scale,
        )
    }

    pub fn area_of(&self, rect: Rect) -> Area {
        let (low, high) =
            (self.screen_from_world(rect.corner()), self.screen_from_world(rect.far_corner()));
        Area { min: pos2(low.x, high.y), max: pos2(high.x, low.y) }
    }

    /// How long that many screen points are in the world.
    pub fn units(&self, points: f32) -> Fixed {
        (f64::from(points) / self.scale).into()
    }

    /// How long that many units are on the screen.
    pub fn points(&self, units: Fixed) -> f32 {
        (units.to_f64() * self.scale) as f32
    }

    pub fn visible(&self) -> Rect {
        Rect::spanning(
            self.world_from_screen(self.screen.min),
            self.world_from_screen(self.screen.max),
        )
    }
}
