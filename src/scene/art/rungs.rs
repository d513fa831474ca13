//! Ladders, rungs and springs.

use emath::vec2;

use crate::scene::picture::steps;
use crate::scene::{Area, Picture, Role};

impl Picture {
    pub(super) fn ladder(&mut self, area: Area) {
        let rail = (area.width() * 0.13).min(self.units(6)).max(1.0);
        let inner = area.shrink2(vec2(rail / 2.0, 0.0));
        let spacing = (area.width() * 0.45).min(self.units(24)).max(4.0);
        for y in steps(area.top(), area.intersect(self.frame()).y_range(), spacing) {
            let step = Area::from_x_y_ranges(inner.x_range(), y..=y + rail * 0.8);
            self.fill(step.intersect(area), Role::Wood.faded(0.85));
        }
        self.fill(inner.with_max_x(inner.left() + rail), Role::Wood);
        self.fill(inner.with_min_x(inner.right() - rail), Role::Wood);
    }

    /// Draws the bar along a rung's top, and gives the room below it.
    fn bar(&mut self, area: Area, role: Role) -> Area {
        let bar = area.with_max_y(area.top() + (area.height() * 0.4).min(self.units(20)).max(1.5));
        self.rounded(bar.intersect(self.frame()), bar.height() / 2.0, role);
        let depth = (area.bottom() - bar.bottom()).min(bar.height() * 2.0);
        Area::from_min_size(bar.left_bottom(), vec2(area.width(), depth))
    }

    /// A bar on short, open struts: solid from above only.
    pub(super) fn rung(&mut self, area: Area) {
        let below = self.bar(area, Role::Plank);
        let half = (below.height() * 0.25).min(below.width() / 2.0);
        for x in self.spread(below, below.height() * 3.0).filter(|_| below.height() >= 2.0) {
            self.fill(
                Area::from_x_y_ranges(x - half..=x + half, below.y_range()),
                Role::Plank.faded(0.55),
            );
        }
    }

    /// A pad on upright coils. Nothing about it is pointed, since it does no harm.
    pub(super) fn spring(&mut self, area: Area) {
        const TURNS: u8 = 3;
        let below = self.bar(area, Role::Spring);
        let (turn, half) =
            (below.height() / f32::from(TURNS), below.height().min(below.width()) / 2.0);
        for x in self.spread(below, below.height() * 4.0).filter(|_| below.height() >= 2.0) {
            let coil = Area::from_x_y_ranges(x - half..=x + half, below.y_range());
            self.fill(coil.shrink2(vec2(half * 0.6, 0.0)), Role::Spring.faded(0.35));
            for bottom in (1..=TURNS).map(|count| coil.top() + turn * f32::from(count)) {
                let ring = coil.with_min_y(bottom - turn * 0.6).with_max_y(bottom);
                self.rounded(ring, turn, Role::Spring);
            }
        }
    }
}
