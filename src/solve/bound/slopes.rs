//! Slopes as stairs.

use super::space::HAIR;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Object;
use crate::sim::World;
use crate::solve::scale::Scale;

/// The most steps that stand for one slope.
const MOST_STEPS: i64 = 8;

/// For each step of a slope at `rect`: a box inside the slope, and one around its surface there.
pub fn steps(world: &World, slope: &Object, rect: Rect) -> impl Iterator<Item = (Rect, Rect)> {
    let rises_right = slope.silhouette().uphill > 0;
    let count = (Scale::of(world).length(Vec2::new(0, rect.h)) * 2.0).ceil() as i64;
    let count = count.clamp(1, MOST_STEPS);
    let height = move |run: Fixed| rect.h.scaled(run.millionths(), rect.w.millionths().max(1));
    (0..count).map(move |step| {
        let [near, far] = [step, step + 1].map(|it| rect.w.scaled(it, count));
        // A body may be rounded into the surface, or off it.
        let low = (height(near) - HAIR * 4).max(Fixed::ZERO);
        let high = (height(far) + HAIR * 4).min(rect.h);
        let x = if rises_right { rect.x + near } else { rect.right() - far };
        let under = Rect { x, y: rect.y, w: far - near, h: low };
        (under, Rect { y: rect.y + low, h: high - low, ..under })
    })
}

/// Where the corner of a box of that size is if its underside is on the apex of a slope at `rect`.
pub fn apex(slope: &Object, rect: Rect, size: Vec2) -> Rect {
    let x = if slope.silhouette().uphill > 0 { rect.right() } else { rect.x };
    Rect::new(x - size.x, rect.top(), size.x, 0)
}
