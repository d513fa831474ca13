//! Gaps between solids that are too thin to see or to have been meant.

use std::ops::ControlFlow;

use super::{Fix, Warning};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::level::{Kind, Object};
use crate::sim::{Key, World};

/// So many neighbours mean a heap, in which a gap does not matter.
const MOST_NEIGHBOURS: usize = 64;

fn is_still_solid(object: &Object) -> bool {
    object.kind == Kind::Solid
        && object.velocity == Vec2::ZERO
        && object.path.is_none()
        && object.logic_or_default().when.is_empty()
}

pub fn hairlines(world: &World, key: Key) -> impl Iterator<Item = Warning> {
    let axes = Axis::BOTH.into_iter().filter(move |_| is_still_solid(world.at(key)));
    axes.filter_map(move |axis| beyond(world, key, axis))
}

/// A hairline on the right or the top of a solid.
fn beyond(world: &World, key: Key, axis: Axis) -> Option<Warning> {
    let rect = world.at(key).rect;
    // Under a unit, and in a level measured in metres far less.
    let widest = Fixed::ONE.min(rect.w.min(rect.h) / 16);
    let outside = |from: Fixed, width: Fixed| {
        let (mut corner, mut size) = (rect.corner(), rect.size());
        (*corner.on_mut(axis), *size.on_mut(axis)) = (rect.high(axis) + from, width);
        Rect::at(corner, size)
    };
    let (strip, mut neighbours) = (outside(Fixed::ZERO, widest), Vec::new());
    let step = Fixed::from_millionths(1);
    let crowded = world.index().try_near(outside(step, widest), |other, at| {
        if at.overlaps(strip) && is_still_solid(world.at(other)) {
            neighbours.push((at.low(axis) - rect.high(axis), other, at));
        }
        if neighbours.len() < MOST_NEIGHBOURS {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    crowded.continue_value()?;
    neighbours.sort_unstable_by_key(|(gap, other, _)| (*gap, *other));
    neighbours.iter().filter(|(gap, ..)| *gap > Fixed::ZERO).find_map(|&(gap, other, at)| {
        let area = outside(Fixed::ZERO, gap).intersection(at.grown(Vec2::along(axis, gap)))?;
        neighbours.iter().all(|(.., filler)| !filler.overlaps(area)).then(|| Warning {
            message: format!(
                "a gap of {gap} lies between `{}` and `{}`",
                world.at(key).id,
                world.at(other).id
            ),
            objects: vec![key, other],
            area,
            fix: Some(Fix::Resize(key, rect.swept(Vec2::along(axis, gap)))),
        })
    })
}
