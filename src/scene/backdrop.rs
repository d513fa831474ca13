//! The sky and the far land behind a game. They move slower than the level, which reads as depth.

use emath::{pos2, vec2};

use super::picture::steps;
use super::{Area, Picture, Role, Shape};
use crate::level::Scenery;

/// A number from 0 to 1 that looks random, and is always the same for one cell and one purpose.
fn scatter(column: f32, row: f32, purpose: u32) -> f32 {
    let cell = (column as i32).cast_unsigned().wrapping_mul(0x9E37_79B1)
        ^ (row as i32).cast_unsigned().wrapping_mul(0x85EB_CA77);
    let mixed = (cell ^ purpose.wrapping_mul(0xC2B2_AE3D)).wrapping_mul(0x27D4_EB2F);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x1656_67B1) >> 8) as f32 / (1 << 24) as f32
}

/// At its top, and at the horizon.
fn sky(scenery: Scenery) -> [Role; 2] {
    match scenery {
        Scenery::Dusk => [Role::DuskHigh, Role::DuskLow],
        Scenery::Day => [Role::DayHigh, Role::DayLow],
        Scenery::Night => [Role::NightHigh, Role::NightLow],
    }
}

impl Picture {
    /// For art that was not drawn to have a sun and hills show through it.
    pub fn plain_backdrop(&mut self, scenery: Scenery) {
        self.fill(self.view.screen, sky(scenery)[0]);
    }

    /// `travel` is how far the view has gone right and up from its start, in screen points.
    pub fn backdrop(&mut self, scenery: Scenery, travel: super::Offset) {
        let screen = self.view.screen;
        self.shapes.push(Shape::Gradient(screen, sky(scenery).map(Into::into)));
        let size = screen.size().min_elem();
        if scenery != Scenery::Day {
            self.scattered(travel * 0.02, size / 6.0, |picture, at, luck| {
                let height = 1.0 - (at.y - screen.top()) / screen.height();
                picture.circle(
                    at,
                    size * 0.003 * (0.5 + luck),
                    Role::Cloud.faded((height * height * luck).min(1.0)),
                );
            });
        }
        let sun =
            screen.lerp_inside(if scenery == Scenery::Dusk { [0.72, 0.6] } else { [0.8, 0.2] });
        self.circle(sun, size * 0.17, Role::Sun.faded(0.1));
        self.circle(
            sun,
            size * 0.11,
            if scenery == Scenery::Night { Role::Moon } else { Role::Sun },
        );
        if scenery == Scenery::Day {
            self.scattered(travel * 0.25, size * 0.55, |picture, at, luck| {
                let cloud = Area::from_center_size(at, vec2(0.2 + 0.15 * luck, 0.055) * size);
                picture.rounded(cloud, size, Role::Cloud.faded(0.22));
                let crown = cloud
                    .scale_from_center2(vec2(0.55, 1.0))
                    .translate(vec2(0.0, -cloud.height() * 0.6));
                picture.rounded(crown, size, Role::Cloud.faded(0.16));
            });
        }
        self.hills(travel * 0.08, size * 0.36, 0.16, 1);
        self.hills(travel * 0.2, size * 0.2, 0.24, 2);
    }

    /// Calls `draw` with one point in each cell of an endless grid, and a number from 0 to 1.
    fn scattered(
        &mut self,
        travel: super::Offset,
        cell: f32,
        draw: impl Fn(&mut Self, super::Point, f32),
    ) {
        let (area, origin) =
            (self.view.screen.expand(cell), self.view.screen.min + vec2(-travel.x, travel.y));
        for x in steps(origin.x, area.x_range(), cell) {
            for y in steps(origin.y, area.y_range(), cell) {
                let luck = |purpose| {
                    scatter(
                        ((x - origin.x) / cell).round(),
                        ((y - origin.y) / cell).round(),
                        purpose,
                    )
                };
                draw(self, pos2(x + luck(1) * cell, y + luck(2) * cell), luck(3));
            }
        }
    }

    /// Round and hazy. Anything flat up there would look like ground.
    fn hills(&mut self, travel: super::Offset, tallest: f32, opacity: f32, row: u8) {
        const SEGMENTS: u8 = 32;
        let screen = self.view.screen;
        let (origin, base, pitch) =
            (screen.left() - travel.x, screen.bottom() + travel.y.max(0.0), tallest * 2.2);
        for x in steps(origin, screen.expand(pitch).x_range(), pitch) {
            let luck = |purpose| scatter(((x - origin) / pitch).round(), row.into(), purpose);
            let (height, half) =
                (tallest * (0.55 + 0.45 * luck(1)), pitch * (0.65 + 0.3 * luck(2)));
            let outline = (0..=SEGMENTS).map(|step| {
                let across = 2.0 * f32::from(step) / f32::from(SEGMENTS) - 1.0;
                pos2(x + across * half, base - height * (1.0 - across * across))
            });
            self.polygon(outline.collect::<Vec<_>>(), Role::Hill.faded(opacity));
        }
    }
}
