//! The search for the nearest free place where slopes are in the way too. Its regions are convex:
//! boxes with some of their bottom corners cut off.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::region::{Region, rank};
use crate::geometry::{Fixed, Rect, Vec2, Wedge};
use crate::sim::situation::{Situation, Thing};

/// The places of a region that are above all of some slopes.
#[derive(Clone)]
struct Pocket {
    region: Region,
    floors: Vec<Wedge>,
}

pub fn way_out(situation: Situation<'_>, me: Thing) -> Option<Vec2> {
    let mut fresh =
        vec![Pocket { region: Region::open_to(situation, me.rect), floors: Vec::new() }];
    let (mut pockets, mut queue) = (Vec::new(), BinaryHeap::new());
    loop {
        for pocket in fresh.drain(..) {
            let Some(way) = pocket.way_in(me.rect) else { continue };
            queue.push(Reverse((rank(way), pockets.len())));
            pockets.push((pocket, way));
        }
        let Reverse((_, index)) = queue.pop()?;
        let (Pocket { region, floors }, way) = pockets[index].clone();
        let Some(obstacle) = situation.obstacle_at(me.handle, me.rect.moved(way)) else {
            return Some(way);
        };
        let blocked = Region::blocked_by(obstacle.rect, me.rect.size());
        fresh.extend(
            region.without(blocked).map(|region| Pocket { region, floors: floors.clone() }),
        );
        if let Some((wedge, region)) = obstacle.wedge().zip(region.within(blocked)) {
            fresh.push(Pocket { region, floors: floors.into_iter().chain([wedge]).collect() });
        }
    }
}

impl Pocket {
    /// The shortest move into it, for a body at `rect`.
    fn way_in(&self, rect: Rect) -> Option<Vec2> {
        let Region { low, high } = self.region;
        // The x at which the body's corner has that run.
        let x_at = |wedge: Wedge, run: Fixed| rect.x + (run - wedge.run_of(rect)) * wedge.uphill;
        let (mut left, mut right) = (low.x, high.x);
        let mut candidates = vec![rect.x];
        for (index, &wedge) in self.floors.iter().enumerate() {
            if high.y < wedge.rect.y {
                return None;
            }
            let furthest = x_at(wedge, wedge.run_at(high.y));
            if wedge.uphill > 0 {
                right = right.min(furthest)
            } else {
                left = left.max(furthest)
            }
            let runs = [low.y, rect.y].map(|y| wedge.run_at(y));
            candidates
                .extend(runs.into_iter().chain([foot(wedge, rect)]).map(|run| x_at(wedge, run)));
            candidates
                .extend(self.floors[..index].iter().filter_map(|it| crossing(wedge, *it, rect)));
        }
        let way_to = |x: Fixed| {
            let there = Rect { x: x.clamp(left, right), ..rect };
            let floors = self.floors.iter().map(|wedge| wedge.height_at(wedge.run_of(there)));
            Vec2 { x: there.x, y: floors.fold(rect.y.clamp(low.y, high.y), Fixed::max) }
                - rect.corner()
        };
        (left <= right).then(|| candidates.into_iter().map(way_to).min_by_key(|way| rank(*way)))?
    }
}

/// The run of the point of the diagonal that is nearest to the body's corner.
fn foot(wedge: Wedge, rect: Rect) -> Fixed {
    let [w, h, run, rise] =
        [wedge.rect.w, wedge.rect.h, wedge.run_of(rect), rect.y - wedge.rect.y].map(Fixed::to_f64);
    (w * (w * run + h * rise) / (w * w + h * h)).into()
}

/// The x at which the body would rest on both diagonals.
fn crossing(a: Wedge, b: Wedge, rect: Rect) -> Option<Fixed> {
    let [(gradient_a, height_a), (gradient_b, height_b)] = [a, b].map(|it| {
        let gradient = it.rect.h.to_f64() / it.rect.w.to_f64();
        (
            gradient * it.uphill as f64,
            (it.rect.y - rect.y).to_f64() + gradient * it.run_of(rect).to_f64(),
        )
    });
    let offset = (height_b - height_a) / (gradient_a - gradient_b);
    (offset.abs() < 1e10).then(|| rect.x + offset.into())
}
