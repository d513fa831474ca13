//! A body that ended a tick in a solid.

use std::cmp::Reverse;

use super::finding::{Evidence, FindingLog};
use super::scenery::{Barrier, TickScenery};
use crate::geometry::{Axis, Fixed, Overlap, Rect, Silhouette, Vec2};
use crate::id::Id;
use crate::level::Kind;

/// The episodes of the tick before. Wading through a floor of tiles is one, and a wall another.
#[derive(Default)]
pub struct InsideWatch(Vec<Immersion>);

/// An episode, with the solid that the body was deepest in.
struct Immersion {
    episode: usize,
    id: Id,
    solid: Rect,
    push: Vec2,
}

/// A push is along one axis.
fn depth(push: Vec2) -> Fixed {
    push.x.abs() + push.y.abs()
}

fn axis_of(push: Vec2) -> Axis {
    if push.x.is_zero() { Axis::Y } else { Axis::X }
}

fn go_the_same_way(a: Vec2, b: Vec2) -> bool {
    (a.x.signum(), a.y.signum()) == (b.x.signum(), b.y.signum())
}

/// Unless it is within the tolerance.
fn deep_overlap(body: Rect, it: &Barrier<'_>, scenery: &TickScenery<'_>) -> Option<Overlap> {
    let is_in = matches!(it.kind, Kind::Solid | Kind::Slope) && it.shape.overlaps_rect(body);
    let overlap = is_in.then(|| Silhouette::from(body).overlap(it.shape))??;
    (depth(overlap.push) > scenery.tolerance && scenery.is_there(it)).then_some(overlap)
}

impl InsideWatch {
    pub fn follow(
        &mut self,
        body: Rect,
        near: &[Barrier<'_>],
        scenery: &TickScenery<'_>,
        log: &mut FindingLog<'_>,
    ) {
        // Nearly every body is in nothing at nearly every tick.
        if !near.iter().any(|it| it.shape.rect.overlaps(body)) {
            return self.0.clear();
        }
        let (mut before, tolerance) = (std::mem::take(&mut self.0), scenery.tolerance);
        let overlaps = near.iter().filter_map(|it| Some((it, deep_overlap(body, it, scenery)?)));
        let mut overlaps: Vec<_> = overlaps.collect();
        while let Some(&(barrier, worst)) = overlaps.iter().max_by_key(|(it, overlap)| {
            (depth(overlap.push), overlap.intersection.exact_area(), Reverse(it.id))
        }) {
            let (solid, push) = (barrier.shape, way_out(body, barrier, worst, scenery));
            let is_of_a_piece = |(it, overlap): &mut (&Barrier<'_>, Overlap)| {
                let axis = axis_of(push);
                it.shape.rect.size() == solid.rect.size()
                    || go_the_same_way(overlap.push, push)
                    || (overlap.depth.on(axis) - push.on(axis)).abs() <= tolerance
            };
            let piece: Vec<_> = overlaps.extract_if(.., is_of_a_piece).collect();
            let percent = piece.iter().map(|(_, overlap)| overlap.percent_a).fold(0.0, f64::max);
            let last = before.iter().position(|last| {
                piece.iter().any(|(it, _)| *it.id == last.id)
                    || last.leads_to(solid.rect, push, body, tolerance)
            });

            let (deepest, object) = (log.tick, scenery.written_id(barrier));
            let evidence = |percent| Evidence::Inside { deepest, body, solid, push, percent };
            let episode = match last {
                Some(place) => before.swap_remove(place).episode,
                None => log.open(deepest, Some(object), evidence(percent)),
            };
            if let Some(finding) = log.prolong(episode)
                && let Evidence::Inside { push: greatest, percent: most, .. } =
                    &mut finding.evidence
            {
                *most = most.max(percent);
                if depth(push) > depth(*greatest) {
                    finding.evidence = evidence(*most);
                    finding.blame(object);
                }
            }
            self.0.push(Immersion { episode, id: barrier.id.clone(), solid: solid.rect, push });
        }
    }
}

impl Immersion {
    /// Whether that solid is the next tile, or more of the same floor or wall.
    fn leads_to(&self, solid: Rect, push: Vec2, body: Rect, tolerance: Fixed) -> bool {
        let axis = axis_of(push);
        let face = |it: Rect| if push.on(axis).signum() > 0 { it.high(axis) } else { it.low(axis) };
        let is_flush = (face(solid) - face(self.solid)).abs() <= tolerance;
        let is_beside = self.solid.grown(body.size()).touches(solid);
        (go_the_same_way(push, self.push) && (is_flush || is_beside))
            || (is_beside && solid.size() == self.solid.size())
    }
}

/// The shortest push, unless that only leads deeper into the next tile and the other axis is free.
fn way_out(body: Rect, solid: &Barrier<'_>, overlap: Overlap, scenery: &TickScenery<'_>) -> Vec2 {
    let rim = solid.shape.rect.grown(Vec2::new(scenery.tolerance, scenery.tolerance));
    let mut near = Vec::new();
    let mut is_buried = |push: Vec2| {
        let depth_in = |it, body| deep_overlap(body, it, scenery).map(|it| depth(it.push));
        scenery.gather(body.moved(push), &mut near);
        let mut neighbours = near.iter().filter(|it| it.shape.rect.touches(rim));
        neighbours.any(|it| depth_in(it, body.moved(push)) > depth_in(it, body))
    };
    let across = axis_of(overlap.push).other();
    let other = Vec2::along(across, overlap.depth.on(across));
    // Along a wall or a floor, the other way out is no advice.
    let is_short = depth(other) <= body.size().on(across) * 2;
    if is_short && is_buried(overlap.push) && !is_buried(other) { other } else { overlap.push }
}
