//! Water, wind and other zones. Each is a tint with a sparse pattern, so that all else shows.

use emath::{pos2, vec2};

use crate::geometry::{Fixed, Vec2};
use crate::level::Object;
use crate::scene::picture::{clip, steps};
use crate::scene::{Area, Picture, Point, Role, on_screen};

/// How fast bubbles and motes rise in a game, in units/s.
const RISE: i32 = 14;

impl Picture {
    pub(super) fn zone(&mut self, area: Area, object: &Object) {
        let (terrain, role) = (object.terrain_or_default(), Role::of_object(object));
        let pitch = self.units(48).max(28.0);
        self.fill(area, if terrain.swim { Role::Deep.faded(0.5) } else { role.faded(0.1) });
        if terrain.swim {
            self.waves(area);
        }
        if terrain.wind != Vec2::ZERO {
            let half = on_screen(terrain.wind).normalized() * pitch * 0.25;
            for at in self.scatter(area, pitch, terrain.wind) {
                match clip([at - half, at + half], area) {
                    Some([from, to]) if area.shrink(3.0).contains(at + half) => {
                        self.arrow(from, to - from, 1.2, Role::Air.faded(0.6));
                    }
                    Some(streak) => self.line(streak, 1.2, Role::Air.faded(0.6)),
                    None => {}
                }
            }
        } else if terrain.swim || object.gravity_scale < Fixed::ONE {
            let size = pitch * 0.06;
            for at in self.scatter(area.shrink(size * 2.0), pitch, Vec2::new(0, RISE)) {
                if terrain.swim {
                    self.circle(at, size * 0.7, Role::IceTop.faded(0.45));
                } else {
                    let corners = [(0.0, -1.6), (1.0, 0.0), (0.0, 1.6), (-1.0, 0.0)];
                    self.polygon(corners.map(|(x, y)| at + vec2(x, y) * size), role.faded(0.55));
                }
            }
        }
    }

    fn waves(&mut self, area: Area) {
        let (length, shown) = (self.units(32).max(16.0), area.intersect(self.frame()));
        let start = area.left() + self.drift(RISE.into(), length);
        let height = |x: f32| 1.0 + ((x - start) / length * std::f32::consts::TAU).sin();
        let xs = steps(start, shown.x_range(), length / 8.0).chain([shown.right()]);
        let crest = |x: f32| pos2(shown.x_range().clamp(x), area.top() + height(x) * length * 0.04);
        if shown.is_positive() && self.frame().y_range().contains(area.top()) {
            self.line(xs.map(crest).collect::<Vec<_>>(), 2.0, Role::Ice);
        }
    }

    /// Staggered points in the part of `area` that is in view. In a game they move at `velocity`.
    fn scatter(&self, area: Area, pitch: f32, velocity: Vec2) -> Vec<Point> {
        let shown = area.intersect(self.frame());
        let moved = vec2(self.drift(velocity.x, pitch), -self.drift(velocity.y, 2.0 * pitch));
        let mut points = Vec::new();
        for stagger in [vec2(0.25, 0.4), vec2(0.75, 1.4)] {
            let origin = area.min + moved + stagger * pitch;
            for y in steps(origin.y, shown.y_range(), 2.0 * pitch) {
                points.extend(steps(origin.x, shown.x_range(), pitch).map(|x| pos2(x, y)));
            }
        }
        points.retain(|at| area.contains(*at));
        points
    }
}
