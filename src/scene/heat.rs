//! Where many tries die: a glow with a count for each spot, and a dot for each death.

use foldhash::HashSet;

use super::{Area, Offset, Picture, Point, Role};
use crate::geometry::Vec2;
use crate::limits::Grouped;

/// In points, from the mildest spot to the worst.
const RADIUS: std::ops::RangeInclusive<f32> = 12.0..=34.0;
/// A glow is this many discs, one inside the other.
const DISCS: u8 = 12;
/// In points.
const DOT: f32 = 1.75;
const MOST_DOTS: usize = 2000;

/// A hot spot on the screen.
#[derive(Clone, Copy)]
pub struct Glow {
    pub center: Point,
    deaths: usize,
    /// From 0 to 1.
    heat: f32,
}

impl Glow {
    /// The worst spot has `most` deaths.
    pub fn new(center: Point, deaths: usize, most: usize) -> Self {
        /// So that a level's only death does not look like a massacre.
        const FEWEST_FOR_FULL_HEAT: usize = 10;
        // The root, because the eye goes by the area.
        Self {
            center,
            deaths,
            heat: (deaths as f32 / most.max(FEWEST_FOR_FULL_HEAT) as f32).sqrt(),
        }
    }

    fn radius(self) -> f32 {
        emath::lerp(RADIUS, self.heat)
    }

    /// That of the part which can be seen well.
    fn core_radius(self) -> f32 {
        0.75 * self.radius()
    }

    pub fn contains(self, point: Point) -> bool {
        self.center.distance(point) <= self.core_radius()
    }
}

impl Picture {
    /// One that is pointed at has a `story` in the place of its count.
    pub fn hot_spot(&mut self, glow: Glow, story: Option<String>) {
        for disc in 0..DISCS {
            let size = 1.0 - f32::from(disc) / f32::from(DISCS);
            // Faint enough that what killed shows through.
            let role = if size > 0.5 * glow.heat { Role::Heat } else { Role::HeatCore };
            self.circle(glow.center, glow.radius() * size, role.faded(0.05 + 0.045 * glow.heat));
        }
        let subject = Area::from_center_size(glow.center, Offset::splat(glow.core_radius()));
        let count = Grouped(glow.deaths).to_string();
        match story {
            Some(story) => self.label(subject, 14, Role::Text, [story, count]),
            None => self.label(subject, 8, Role::Bad, [count]),
        }
    }

    /// Those that would cover one another are drawn once.
    pub fn death_marks(&mut self, places: impl Iterator<Item = Vec2>) {
        let (view, mut taken) = (self.view, HashSet::default());
        let points =
            places.map(|at| view.screen_from_world(at)).filter(|it| view.screen.contains(*it));
        let square = |point: &Point| [point.x, point.y].map(|it| (it / (2.0 * DOT)) as i32);
        for point in points.filter(|point| taken.insert(square(point))).take(MOST_DOTS) {
            self.circle(point, DOT + 0.75, Role::Shadow.faded(0.55));
            self.circle(point, DOT, Role::Sun);
        }
    }
}
