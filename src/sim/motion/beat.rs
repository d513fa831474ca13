//! How far the ground goes on under an enemy.

use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::level::{Kind, Sides};
use crate::limits;
use crate::sim::logic_state::Beat;
use crate::sim::situation::{Situation, Thing};

/// A beat reaches at most this many steps to either side, and this many units.
const STEPS_IN_A_BEAT: i64 = 256;
const LONGEST_LOOK: Fixed = Fixed::whole(4096);
const HAIR: Fixed = Fixed::from_millionths(1);

/// The left and right ends of the ground that bears `rect`, as far as they are within `margin` of
/// it. An end that is further may be given as nearer than it is, but not as within the margin.
pub fn ledge_under(situation: Situation<'_>, rect: Rect, margin: Fixed) -> Option<(Fixed, Fixed)> {
    if situation.world.catalog().census.slopes > 0 {
        return hilly_ledge_under(situation, rect, margin);
    }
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

/// The same where the ground may rise and fall.
fn hilly_ledge_under(
    situation: Situation<'_>,
    rect: Rect,
    margin: Fixed,
) -> Option<(Fixed, Fixed)> {
    let (max_slope, mut grounds) = (situation.world.settings().physics.max_slope, Vec::new());
    let climb = ((margin + rect.w) * max_slope).min(limits::POSITION) + HAIR;
    situation.near(Rect { h: Fixed::ZERO, ..rect }.grown(Vec2::new(margin, climb)), |thing| {
        grounds.extend((thing.kind.holds_enemies() && !thing.surface.is_steep).then_some(thing));
    });
    let [left, right] = [-1, 1].map(|side| {
        let edge = |it: &Thing| if side > 0 { it.rect.right() } else { it.rect.x };
        let height = |it: &Thing, x: Fixed| match it.wedge() {
            Some(wedge) => wedge.height_at(wedge.run_of(Rect { x, w: Fixed::ZERO, ..rect })),
            None => it.rect.top(),
        };
        // What goes on from the end of `last`, or what that ends within.
        let next = |last: &&Thing| {
            let (x, y) = (edge(last), height(last, edge(last)));
            let goes_on = |it: &&Thing| {
                let joins = (it.kind == Kind::Slope || last.kind == Kind::Slope) && it.rect.y <= y;
                (it.rect.x..=it.rect.right()).contains(&x)
                    && edge(it) != x
                    && (height(it, x) == y || (joins && height(it, x) + HAIR >= y))
            };
            grounds.iter().filter(goes_on).max_by_key(|it| (edge(it) * side, height(it, edge(it))))
        };
        let supports = grounds.iter().filter(|it| it.bears(rect));
        let ends = supports.filter_map(|it| std::iter::successors(Some(it), next).last());
        ends.map(edge).max_by_key(|x| *x * side)
    });
    left.zip(right)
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
                keep_clear_of(range.grown(Vec2::new(HAIR, 0)));
            }
        });
    }
    let is_spring = |it: &Thing| it.kind == Kind::Rung && !world.at(it.handle.key).bounce.is_zero();
    let mut tops = Vec::new();
    scenery.near(lane, |thing| match thing.is_level_with(rect) {
        _ if !thing.kind.holds_enemies() => {}
        _ if thing.kind == Kind::Slope => keep_clear_of(thing.rect),
        true if is_spring(&thing) || thing.surface.is_belt => keep_clear_of(thing.rect),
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
