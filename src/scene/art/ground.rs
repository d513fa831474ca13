//! Rock, slopes, the joins between pieces of ground, ice and belts.

use emath::{pos2, vec2};

use crate::geometry::{Fixed, Silhouette};
use crate::level::{Object, Terrain};
use crate::scene::picture::{clip, steps};
use crate::scene::piece::coat;
use crate::scene::{Area, Picture, Point, Role};

/// The ends of the upper surface, from left to right.
fn surface(area: Area, uphill: i64) -> [Point; 2] {
    match uphill {
        0 => [area.left_top(), area.right_top()],
        1.. => [area.left_bottom(), area.right_top()],
        _ => [area.left_top(), area.right_bottom()],
    }
}

/// The corners of the layer under a surface.
fn layer([left, right]: [Point; 2], depth: f32) -> [Point; 4] {
    [left, right, right + vec2(0.0, depth), left + vec2(0.0, depth)]
}

impl Picture {
    pub(super) fn rock(&mut self, area: Area) {
        self.fill(area, Role::Rock);
        let (course, shown) = (self.units(16), area.intersect(self.frame()));
        if course >= 6.0 {
            // Strata, broken at uneven lengths so that they read as stone.
            for y in steps(area.top(), shown.y_range(), course)
                .filter(|y| *y > area.top() + course / 2.0)
            {
                let row = ((y - area.top()) / course).round();
                for x in steps(
                    area.left() + self.treadmill + (row * 2.3 % 5.0) * course,
                    shown.x_range(),
                    5.0 * course,
                ) {
                    let seam =
                        Area::from_min_size(pos2(x, y), vec2((1.5 + row % 3.0) * course, 1.0));
                    self.fill(seam.intersect(area), Role::RockShade.faded(0.55));
                }
            }
        }
        self.outline(area, 1.0, Role::RockShade);
        let crust = area.with_max_y(area.top() + self.crust(area));
        self.fill(crust, Role::RockTop);
        let treadmill = self.treadmill;
        for x in steps(treadmill, shown.x_range(), 2.5 * course).filter(|_| treadmill != 0.0) {
            self.fill(
                Area::from_x_y_ranges(x..=x + course / 3.0, crust.y_range()).intersect(crust),
                Role::Rock,
            );
        }
    }

    fn crust(&self, rock: Area) -> f32 {
        self.units(4).clamp(1.5, 12.0).min(rock.height() / 2.0)
    }

    pub(super) fn slope(&mut self, area: Area, shape: Silhouette, terrain: &Terrain) {
        self.fill_shape(shape, coat(terrain).unwrap_or(Role::Rock));
        let top = surface(area, shape.uphill);
        if self.is_too_steep(shape) {
            self.scree(area, top);
        } else if coat(terrain).is_some() {
            self.coating(area, shape.uphill, terrain);
        } else {
            self.polygon_within(&layer(top, self.crust(area)), area, Role::RockTop);
        }
    }

    pub fn is_too_steep(&self, shape: Silhouette) -> bool {
        shape.wedge().is_some_and(|wedge| wedge.is_steeper_than(self.max_slope))
    }

    /// A face that is no ground has no bright crust, and arrows run down it.
    fn scree(&mut self, area: Area, top: [Point; 2]) {
        let [apex, toe] = if top[0].y < top[1].y { top } else { [top[1], top[0]] };
        let (down, size) = ((toe - apex).normalized(), self.units(4).clamp(2.5, 8.0));
        let inwards = vec2(-down.y * down.x.signum(), down.x.abs());
        let face = [apex, toe, toe + inwards * size * 3.0, apex + inwards * size * 3.0];
        self.polygon_within(&face, area, Role::RockShade);
        for at in self.along([apex, toe], size * 4.0, 0.0) {
            self.chevron(at + inwards * size * 1.5, down * size, area, Role::Orange);
        }
    }

    /// The top of a belt or of ice.
    pub(super) fn coating(&mut self, area: Area, uphill: i64, terrain: &Terrain) {
        let (top, depth) = (surface(area, uphill), self.units(10).min(area.height()));
        let way = (top[1] - top[0]).normalized();
        if !terrain.belt.is_zero() {
            self.polygon_within(&layer(top, depth / way.x.max(0.3)), area, Role::Shadow);
            let (pitch, inwards) = ((depth * 1.6).max(6.0), -way.rot90());
            let heading = way * terrain.belt.signum() as f32 * depth * 0.32;
            let role = if terrain.grip < Fixed::ONE { Role::Ice } else { Role::Coin };
            for at in self.along(top, pitch, self.drift(terrain.belt, pitch * way.x) / way.x) {
                self.chevron(at + inwards * depth / 2.0, heading, area, role);
            }
        } else if terrain.grip < Fixed::ONE {
            self.polygon_within(&layer(top, self.crust(area)), area, Role::IceTop);
            for at in self.along(top, (depth * 4.0).max(12.0), depth) {
                let glint = [at + vec2(0.3, 0.7) * depth, at + vec2(-0.3, 1.5) * depth];
                if let Some(glint) = clip(glint, area) {
                    self.line(glint, (depth * 0.14).max(1.0), Role::IceTop.faded(0.8));
                }
            }
        }
    }

    /// How far something at that speed has come, in points, within a pattern of that `period`.
    pub(super) fn drift(&self, speed: Fixed, period: f32) -> f32 {
        (speed.to_f64() * self.seconds * self.view.scale()).rem_euclid(period.into()) as f32
    }

    /// The points in view along a line, `pitch` apart, one of them `phase` from its start.
    fn along(&self, ends: [Point; 2], pitch: f32, phase: f32) -> Vec<Point> {
        let Some(shown) = clip(ends, self.frame()) else { return Vec::new() };
        let ([first, last], way) =
            (shown.map(|it| it.distance(ends[0])), (ends[1] - ends[0]).normalized());
        let distances = steps(phase, (first..=last).into(), pitch).filter(|it| *it >= first);
        distances.map(|distance| ends[0] + way * distance).collect()
    }

    /// An open arrowhead, cut to `area`.
    fn chevron(&mut self, at: Point, heading: emath::Vec2, area: Area, role: Role) {
        let (tip, tail) = (at + heading * 0.5, at - heading * 0.5);
        for wing in [tail + heading.rot90(), tail - heading.rot90()] {
            if let Some(stroke) = clip([wing, tip], area) {
                self.line(stroke, (heading.length() * 0.45).max(1.0), role);
            }
        }
    }

    /// Covers the bright top of each solid wherever rock stands on it, and the side that a slope's
    /// back leans on. It comes after the solids and before the slopes.
    pub fn bury_seams(&mut self, rocks: impl Iterator<Item = Silhouette>) {
        let mut rocks: Vec<_> = rocks.collect();
        rocks.sort_unstable_by_key(|it| it.rect.y);
        for lower in rocks.iter().filter(|it| it.uphill == 0).map(|it| it.rect) {
            let area = self.view.area_of(lower);
            let first = rocks.partition_point(|it| it.rect.y < lower.top());
            let level = rocks[first..].iter().take_while(|it| it.rect.y == lower.top());
            for upper in level.filter(|it| it.rect.stands_on(lower)) {
                let above = self.view.area_of(upper.rect);
                let span = above.x_range().intersection(area.x_range());
                let bottom = area.top() + self.crust(area);
                if upper.uphill == 0 {
                    self.fill(Area::from_x_y_ranges(span, area.top() - 1.0..=bottom), Role::Rock);
                    continue;
                }
                let seam = Area::from_x_y_ranges(span, area.top()..=bottom);
                let top = surface(above, upper.uphill);
                self.fill(seam, Role::Rock);
                self.polygon_within(
                    &layer(top, above.height() + 1.0),
                    seam.with_min_y(area.top() - 1.0),
                    Role::Rock,
                );
                // The crust goes on under the toe, to meet that of the next piece.
                if !self.is_too_steep(*upper) {
                    self.polygon_within(&layer(top, self.crust(above)), seam, Role::RockTop);
                }
            }
        }
        self.bury_backs(rocks);
    }

    fn bury_backs(&mut self, mut rocks: Vec<Silhouette>) {
        for uphill in [1, -1] {
            let back = |it: &Silhouette| if uphill > 0 { it.rect.right() } else { it.rect.x };
            let front = |it: &Silhouette| if uphill > 0 { it.rect.x } else { it.rect.right() };
            rocks.sort_unstable_by_key(front);
            for slope in rocks.iter().filter(|it| it.uphill == uphill) {
                let area = self.view.area_of(slope.rect);
                let x = if uphill > 0 { area.right() } else { area.left() };
                let first = rocks.partition_point(|it| front(it) < back(slope));
                let flush = rocks[first..].iter().take_while(|it| front(it) == back(slope));
                for other in flush.filter(|it| it.uphill != uphill) {
                    let beside = self.view.area_of(other.rect);
                    let top =
                        (area.top() + self.crust(area)).max(beside.top() + self.crust(beside));
                    let bottom = area.bottom().min(beside.bottom());
                    self.fill(
                        Area::from_min_max(pos2(x - 1.0, top), pos2(x + 1.5, bottom)),
                        Role::Rock,
                    );
                }
            }
        }
    }
}

impl Object {
    /// Whether it is drawn as rock, in the colour of rock.
    pub(crate) fn is_bare_rock(&self) -> bool {
        self.is_plain() && self.color().is_none()
    }
}
