//! An enemy: soft if it can be stomped, spiky if not, and winged if it flies.

use emath::vec2;

use super::{Figure, part};
use crate::explain::Posture;
use crate::scene::{Area, Picture, Role};
use crate::sim::rules::walks;

impl Figure<'_> {
    /// −1 for the left and 1 for the right. One that stands faces where it will go.
    fn facing(&self) -> f32 {
        let object = self.object;
        let first_leg = object.path_or_default().points.first().map(|it| it.x - object.rect.x);
        let walk = walks(object).then(|| object.logic_or_default().walk);
        let ways = [Some(self.velocity.x), Some(object.velocity.x), first_leg, walk];
        ways.into_iter().flatten().find(|way| !way.is_zero()).map_or(0.0, |way| way.signum() as f32)
    }
}

impl Picture {
    pub(super) fn enemy(&mut self, area: Area, figure: Figure<'_>) {
        let (logic, facing) = (figure.object.logic_or_default(), figure.facing());
        let (is_spiky, flies) = (logic.stomp.is_zero(), !walks(figure.object));
        let inset = if flies { 0.16 } else { 0.0 };
        let body = part(area, [inset, 1.0 - inset], [if is_spiky { 0.3 } else { 0.0 }, 0.92]);
        let side = body.size().min_elem();
        for way in [-1.0, 1.0] {
            let at = |x: f32, y: f32| area.lerp_inside([0.5 + way * x, y]);
            if flies {
                self.polygon([at(0.2, 0.4), at(0.5, 0.05), at(0.5, 0.65)], Role::EnemyShade);
            } else {
                let foot = Area::from_two_pos(at(0.1, 0.75), at(0.44, 1.0));
                self.rounded(foot, side * 0.15, Role::EnemyShade);
            }
        }
        for (x, lean) in [(0.14, -0.12), (0.38, -0.03), (0.62, 0.03), (0.86, 0.12)] {
            let spike = [[x - 0.14, 0.35], [x + lean, -0.48], [x + 0.14, 0.35]];
            if is_spiky {
                self.polygon(spike.map(|corner| body.lerp_inside(corner)), Role::Silver);
            }
        }
        self.rounded(body, side * 0.45, if is_spiky { Role::EnemyShade } else { Role::Enemy });
        for way in [-1.0, 1.0] {
            let eye = body.lerp_inside([0.5 + 0.16 * facing, 0.48]) + vec2(way * 0.19 * side, 0.0);
            let at = |x: f32, y: f32| eye + vec2(way * x, y) * side;
            let stroke = (side * 0.07).max(1.0);
            if figure.posture == Posture::Waiting {
                self.line([at(-0.12, 0.04), at(0.13, 0.04)], stroke, Role::Cloud);
            } else {
                self.circle(eye, side * 0.16, Role::Cloud);
                self.circle(eye + vec2(facing * 0.06 * side, 0.0), side * 0.08, Role::Shadow);
                self.line([at(-0.16, -0.1), at(0.16, -0.24)], stroke, Role::Shadow);
            }
        }
        if !logic.signal.is_empty() {
            self.lamps(part(body, [0.3, 0.7], [0.7, 1.0]), &[Role::of_signal(&logic.signal)]);
        }
    }
}
