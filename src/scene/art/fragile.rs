//! Blocks that give way.

use emath::{pos2, vec2};

use crate::explain::Posture;
use crate::scene::picture::steps;
use crate::scene::{Area, Picture, Role};

impl Picture {
    pub(super) fn sandstone(&mut self, area: Area) {
        self.fill(area, Role::Sand);
        self.outline(area, 1.0, Role::RockShade);
    }

    pub(super) fn bricks(&mut self, area: Area) {
        self.fill(area, Role::Brick);
        let rows = (area.height() / self.units(10).max(4.0)).round().max(2.0);
        let (course, shown) = (area.height() / rows, area.intersect(self.frame()));
        let mortar = Role::Shadow.faded(0.55);
        for y in steps(area.top(), shown.y_range(), course).filter(|_| course >= 3.0) {
            self.fill(Area::from_x_y_ranges(area.x_range(), y..=y + 1.0).intersect(area), mortar);
            let stagger = ((y - area.top()) / course).round() % 2.0 * course;
            // A great wall would have more joints than are worth drawing.
            let joints = steps(area.left() + stagger, shown.x_range(), 2.0 * course).take(128);
            for x in joints {
                let joint = Area::from_min_size(pos2(x, y), vec2(1.0, course));
                self.fill(joint.intersect(area), mortar);
            }
        }
        self.outline(area, 1.0, mortar);
    }

    /// While its timer runs the cracks widen, crumbs fall, and a bar along its top burns down.
    pub(super) fn cracks(&mut self, area: Area, posture: Posture) {
        let depth = area.height().min(self.units(32));
        let pitch = depth.max(self.units(16)).max(6.0);
        let spent = if let Posture::Crumbling(left) = posture { Some(1.0 - left) } else { None };
        let width = (depth * 0.05).max(1.0) * (1.0 + 2.0 * spent.unwrap_or(0.0));
        let sway = (depth * 0.16).min(area.width() / 4.0);
        for x in self.spread(area, pitch) {
            let at = |across: f32, down: f32| pos2(x + across * sway, area.top() + down * depth);
            let crack = [at(0.6, 0.0), at(-0.8, 0.35), at(0.8, 0.6), at(-0.4, 1.0)];
            self.line(crack, width, Role::RockShade);
            self.line([at(-0.8, 0.35), at(-1.9, 0.55)], width * 0.7, Role::RockShade);
            for (across, lag) in [(-1.2, 0.0), (1.0, 0.5)] {
                let Some(fall) = spent.map(|spent| (spent * 2.0 + lag).fract()) else { break };
                let crumb = pos2(x + across * sway, area.bottom() + fall * pitch * 0.7);
                self.circle(crumb, (pitch * 0.07).max(1.0), Role::Sand.faded(1.0 - fall));
            }
        }
        if let Some(spent) = spent {
            let bar = area.with_max_y(area.top() + (depth * 0.2).max(2.0));
            self.fill(bar, Role::Shadow.faded(0.7));
            self.fill(bar.shrink2(vec2(bar.width() * spent / 2.0, 0.0)), Role::Orange);
        }
    }
}
