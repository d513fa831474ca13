//! How far level ground goes on under an enemy.

use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::level::{Kind, Sides};
use crate::sim::logic_state::Beat;
use crate::sim::situation::{Situation, Thing};

/// A beat reaches at most this many steps to either side, and this many units.
const STEPS_IN_A_BEAT: i64 = 256;
const LONGEST_LOOK: Fixed = Fixed::whole(4096);

/// The left and right ends of the ground that bears `rect`, as far as they are within `margin` of
/// it. An end that is further may be given as nearer than it is, but not as within the margin.
pub fn ledge_under(situation: Situation<'_>, rect: Rect, margin: Fixed) -> Option<(Fixed, Fixed)> {
    let mut tops = Vec::new();
    situation.near(Rect { h: Fixed::ZERO, ..rect }.grown(Vec2::new(margin, 0)), |thing| {
        if thing.kind.holds_enemies() && thing.is_level_with(rect) {
            tops.push((thing.rect.x, thing.rect.right()));
        }
    });
    let bearing =
        joined(tops).into_iter().filter(|(x, right)| *x < rect.right() && rect.x < *right);
    bearing.reduce(|(left, _), (_, right)| (left, right))
}

/// The spans from left to right, with those that touch made one.
fn joined(mut spans: Vec<(Fixed, Fixed)>) -> Vec<(Fixed, Fixed)> {
    spans.sort_unstable();
    spans.dedup_by(|next, last| {
        let touches = next.0 <= last.1;
        if touches {
            last.1 = last.1.max(next.1);
        }
        touches
    });
    spans
}

/// The stretch around a walker at `rect` that has only still, plain ground, and nothing in the way.
pub(super) fn beat_of(scenery: Situation<'_>, rect: Rect, step: Fixed) -> Option<Beat> {
    let (world, settings) = (scenery.world, scenery.world.settings());
    if settings.physics.gravity < Fixed::ZERO {
        return None;
    }
    let lane = rect.grown(Vec2::new((step * STEPS_IN_A_BEAT).min(LONGEST_LOOK), 0));
    let (mut left, mut right) = match settings.physics.sides {
        Sides::Open => (lane.x, lane.right()),
        _ => (lane.x.max(settings.bounds.x), lane.right().min(settings.bounds.right())),
    };
    let mut keep_clear_of = |other: Rect| match other.x >= rect.right() {
        true => right = right.min(other.x),
        false => left = left.max(other.right()),
    };
    for ranges in [&world.catalog().extents, &world.switchboard().masons] {
        ranges.near(lane, |key, range| {
            if world.at(key).acting_kind().holds_enemies() {
                keep_clear_of(range.grown(Vec2::new(Fixed::from_millionths(1), 0)));
            }
        });
    }
    let is_spring = |it: &Thing| it.kind == Kind::Rung && !world.at(it.handle.key).bounce.is_zero();
    let mut tops = Vec::new();
    scenery.near(lane, |thing| match thing.is_level_with(rect) {
        _ if !thing.kind.holds_enemies() => {}
        true if is_spring(&thing) => keep_clear_of(thing.rect),
        true => tops.push((thing.rect.x, thing.rect.right())),
        false if thing.kind == Kind::Solid && thing.rect.shares(rect, Axis::Y) => {
            keep_clear_of(thing.rect)
        }
        false => {}
    });
    let ground = joined(tops).into_iter().find(|(x, end)| *x <= rect.x && rect.right() <= *end)?;
    let beat = Beat { left: left.max(ground.0), right: right.min(ground.1), step };
    (beat.left <= rect.x && rect.right() <= beat.right).then_some(beat)
}
