//! The player, and what stands about in a level.

use emath::{pos2, vec2};

use super::{Figure, part, switches};
use crate::geometry::Vec2;
use crate::scene::picture::steps;
use crate::scene::{Area, Offset, Picture, Role};

impl Picture {
    /// A wide cactus is a row of plants.
    pub(super) fn cacti(&mut self, area: Area) {
        let count = (area.width() / area.height().max(5.0)).round().max(1.0);
        let pitch = area.width() / count;
        let plants = steps(area.left(), area.intersect(self.frame()).x_range(), pitch);
        for x in plants.filter(|x| *x > area.left() - 0.5 && x + pitch < area.right() + 0.5) {
            self.cactus(Area::from_x_y_ranges(x..=x + pitch, area.y_range()));
        }
    }

    fn cactus(&mut self, area: Area) {
        let radius = area.width() * 0.2;
        for (x, y) in [
            ([0.0, 0.24], [0.28, 0.68]),
            ([0.0, 0.5], [0.54, 0.7]),
            ([0.76, 1.0], [0.16, 0.54]),
            ([0.5, 1.0], [0.4, 0.56]),
            ([0.32, 0.68], [0.0, 1.0]),
        ] {
            self.rounded(part(area, x, y), radius, Role::Cactus);
        }
        self.fill(part(area, [0.32, 0.68], [0.7, 1.0]), Role::Cactus);
        if area.width() >= 12.0 {
            for x in [0.42, 0.55] {
                self.fill(part(area, [x, x + 0.035], [0.12, 1.0]), Role::CactusShade);
            }
            self.circle(area.lerp_inside([0.88, 0.16]), area.width() * 0.08, Role::Bloom);
        }
    }

    pub(super) fn wooden_crate(&mut self, area: Area) {
        let plank = (area.size().min_elem() * 0.1).max(1.0);
        let inner = area.shrink(plank);
        self.fill(area, Role::Crate);
        self.line([inner.left_top(), inner.right_bottom()], plank, Role::CrateShade.faded(0.6));
        self.line([inner.right_top(), inner.left_bottom()], plank, Role::CrateShade.faded(0.6));
        self.outline(area, plank, Role::CrateShade);
    }

    pub(super) fn player(&mut self, area: Area, velocity: Vec2, dead: bool) {
        let side = area.size().min_elem();
        self.rounded(area, side * 0.28, if dead { Role::Bad } else { Role::Player });
        self.fill(part(area, [0.0, 1.0], [0.6, 0.72]), Role::Scarf);
        let gaze = vec2(velocity.x.signum() as f32 * 0.12, -velocity.y.signum() as f32 * 0.05);
        for x in [0.33, 0.67] {
            let (eye, radius) = (area.lerp_inside(vec2(x, 0.35) + gaze), side * 0.095);
            if dead {
                for slant in [vec2(radius, radius), vec2(radius, -radius)] {
                    self.line(
                        [eye - slant, eye + slant],
                        (radius * 0.6).max(1.0),
                        Role::PlayerFace,
                    );
                }
            } else {
                self.circle(eye, radius, Role::PlayerFace);
            }
        }
    }

    pub(super) fn flag(&mut self, area: Area) {
        let width = area.width().min(area.height());
        let area = Area::from_center_size(area.center(), vec2(width, area.height()));
        let pole = part(area, [0.12, 0.22], [0.0, 1.0]);
        self.fill(pole, Role::Player);
        let (top, drop) = (pole.right_top(), (width * 0.7).min(area.height() * 0.55));
        self.polygon(
            [top, pos2(area.right(), top.y + drop / 2.0), top + vec2(0.0, drop)],
            Role::Goal,
        );
    }

    /// A checkpoint is a lantern on a post.
    pub(super) fn lantern(&mut self, area: Area, is_lit: bool) {
        let area = switches::standing(area, (area.aspect_ratio()).clamp(0.25, 0.6));
        let (width, middle) = (area.width(), area.center().x);
        let at = |x: f32, y: f32| pos2(middle + x * width, area.top() + y * width);
        let glass = Area::from_two_pos(at(-0.24, 0.22), at(0.24, 0.72));
        if is_lit {
            self.circle(glass.center(), width * 0.75, Role::Lamp.faded(0.14));
            self.circle(glass.center(), width * 0.5, Role::Lamp.faded(0.25));
        }
        self.fill(part(area, [0.44, 0.56], [0.2, 1.0]), Role::Steel);
        self.fill(part(area, [0.25, 0.75], [0.93, 1.0]), Role::Steel);
        self.fill(glass, if is_lit { Role::Lamp } else { Role::SteelShade });
        self.outline(glass, (width * 0.06).max(1.0), Role::Steel);
        self.polygon([at(0.0, 0.0), at(0.38, 0.24), at(-0.38, 0.24)], Role::Steel);
    }

    /// Its rim has the colour of its signal, unless that is its own.
    pub(super) fn coin(&mut self, area: Area, signal: Option<Role>) {
        let radius = area.size().min_elem() / 2.0;
        let rim = signal.filter(|role| *role != Role::Yellow).unwrap_or(Role::CoinShade);
        self.circle(area.center(), radius, rim);
        self.circle(area.center(), radius * 0.8, Role::Coin);
        let slot = Area::from_center_size(area.center(), vec2(0.22, 0.9) * radius);
        self.rounded(slot, radius, Role::CoinShade);
    }

    pub(super) fn diamond(&mut self, area: Area, role: Role) {
        let radius = (area.size().min_elem() * 0.3).min(7.0);
        let corners = [Offset::UP, Offset::RIGHT, Offset::DOWN, Offset::LEFT];
        self.polygon(corners.map(|corner| area.center() + corner * radius), role.faded(0.85));
    }

    /// A crate that drives has an arrow, which is bold while its priority is above zero.
    pub(super) fn drive(&mut self, area: Area, figure: Figure<'_>) {
        let Some(way) =
            figure.object.drive.map(|drive| drive.signum() as f32).filter(|way| *way != 0.0)
        else {
            return;
        };
        let (side, is_strong) = (area.size().min_elem(), figure.priority > 0);
        let (radius, plate) =
            if is_strong { (0.36 * side, Role::Scarf) } else { (0.22 * side, Role::CrateShade) };
        let at = |x: f32, y: f32| area.center() + vec2(x * way, y) * radius;
        self.circle(area.center(), radius, plate);
        self.polygon(
            [at(0.65, 0.0), at(-0.35, 0.55), at(-0.35, -0.55)],
            Role::Cloud.faded(if is_strong { 1.0 } else { 0.5 }),
        );
    }
}
