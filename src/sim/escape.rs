//! The shortest move that frees a box from every solid and body.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::scene::Scene;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::limits;

/// A box of moves, edges included, that may still hold a way out.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Region {
    low: Vec2,
    high: Vec2,
}

impl Region {
    fn shortest(&self) -> Vec2 {
        Vec2::ZERO.zip(self.low, Fixed::max).zip(self.high, Fixed::min)
    }

    /// Shorter first. As with a push vector, a tie goes to y, and then to the positive side.
    fn rank(&self) -> (i128, Fixed, bool, bool) {
        let by = self.shortest();
        (by.length_squared(), by.x.abs(), by.y < Fixed::ZERO, by.x < Fixed::ZERO)
    }

    /// What is left without the moves that put `rect` inside `obstacle`.
    fn without(self, rect: Rect, obstacle: Rect) -> impl Iterator<Item = Self> {
        let Self { low, high } = self;
        let (before, past) =
            (obstacle.corner() - rect.far_corner(), obstacle.far_corner() - rect.corner());
        let step = Fixed::from_millionths(1);
        let (left, right) = (low.x.max(before.x + step), high.x.min(past.x - step));
        [
            Self { low, high: Vec2 { x: before.x, ..high } },
            Self { low: Vec2 { x: past.x, ..low }, high },
            Self { low: Vec2 { x: left, ..low }, high: Vec2 { x: right, y: before.y } },
            Self { low: Vec2 { x: left, y: past.y }, high: Vec2 { x: right, ..high } },
        ]
        .into_iter()
        .filter(|part| part.low.x <= part.high.x && part.low.y <= part.high.y)
    }
}

impl Ord for Region {
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank().cmp(&self.rank())
    }
}

impl PartialOrd for Region {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A best-first search. It can go on for the next body of a pile that shares one rectangle, since
/// all that it has ruled out stays blocked for as long as another of the pile is left there.
#[derive(Default)]
pub struct Escape {
    from: Option<Rect>,
    regions: BinaryHeap<Region>,
}

impl Escape {
    /// The move that frees the body, or `None` if it is free.
    pub fn way_out(&mut self, scene: Scene<'_>, body: usize) -> Option<Vec2> {
        let me = scene.body(body);
        let obstacle_at = |rect| scene.obstacle_at(me.handle, rect).map(|thing| thing.rect);
        obstacle_at(me.rect)?;
        if self.from.replace(me.rect) != Some(me.rect) || !has_twin(scene, body) {
            let far = limits::POSITION * 4;
            let mut all = Region { low: Vec2::new(-far, -far), high: Vec2::new(far, far) };
            if let Some([left, right]) = scene.walls(me.rect) {
                all.low.x = left.rect.right() - me.rect.x;
                all.high.x = right.rect.x - me.rect.right();
            }
            self.regions = [all].into();
        }
        loop {
            let region = *self.regions.peek()?;
            let by = region.shortest();
            let Some(obstacle) = obstacle_at(me.rect.moved(by)) else { return Some(by) };
            self.regions.pop();
            self.regions.extend(region.without(me.rect, obstacle));
        }
    }
}

/// Whether another body has the very same rectangle.
fn has_twin(scene: Scene<'_>, body: usize) -> bool {
    let rect = scene.body(body).rect;
    let search = scene.body_index.try_near(rect, |other, _| {
        let other = other as usize;
        let is_twin = other != body && scene.state.in_play(other) && scene.body(other).rect == rect;
        if is_twin { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    search.is_break()
}
