//! A body that went right through something.

use std::cmp::Reverse;

use super::finding::{Evidence, FindingLog};
use super::scenery::{Barrier, BodyMove, HAIR, TickScenery};
use crate::geometry::{Axis, Fixed, Fraction, Rect, Silhouette, Sweep, Vec2, WedgeHit, sweep};
use crate::id::Id;
use crate::level::Kind;

/// The episode of the tick before, with its solid.
#[derive(Default)]
pub struct TunnelWatch(Option<(usize, Id)>);

impl TunnelWatch {
    /// Of all that it went through, the first counts, and of flush tiles the one that it hit most.
    pub fn follow(
        &mut self,
        way: Option<BodyMove>,
        is_repeat: bool,
        near: &[Barrier<'_>],
        scenery: &TickScenery<'_>,
        log: &mut FindingLog<'_>,
    ) {
        let passes = near.iter().filter_map(|it| Some((it, pass(way?, it)?)));
        let passes = passes.filter(|(it, _)| scenery.is_there(it) && scenery.was_there(it));
        let passes = passes.filter(|(it, (way, _))| !skims(*way, it, near, scenery));
        let first = passes.min_by_key(|(it, (way, at))| {
            (*at, Reverse(way.from.union(way.to).shared_area(it.shape.rect)), it.id)
        });
        let last = self.0.take();
        let Some((barrier, (BodyMove { from, to }, _))) = first else {
            self.0 = last.filter(|_| is_repeat);
            return;
        };
        let episode = match last.filter(|(_, solid)| solid == barrier.id) {
            Some((episode, _)) => {
                log.prolong(episode);
                episode
            }
            None => {
                let (solid, is_rung) = (barrier.shape, barrier.kind == Kind::Rung);
                let solid_moved = barrier.moved.unwrap_or_default();
                let evidence = Evidence::Tunnel { from, to, solid, solid_moved, is_rung };
                log.open(log.tick, Some(scenery.written_id(barrier)), evidence)
            }
        };
        self.0 = Some((episode, barrier.id.clone()));
    }
}

/// The body's way as the barrier sees it, and when on that way they meet, if it went through.
fn pass(way: BodyMove, barrier: &Barrier<'_>) -> Option<(BodyMove, Fraction)> {
    let (from, to, rect) = (way.from.moved(barrier.moved?), way.to, barrier.shape.rect);
    let shape = match barrier.kind {
        _ if barrier.turned => return None,
        Kind::Solid | Kind::Slope => barrier.shape,
        Kind::Rung if from.y >= rect.top() && to.top() < rect.top() => {
            Rect { y: rect.top() - HAIR, h: HAIR, ..rect }.into()
        }
        _ => return None,
    };
    if !from.union(to).overlaps(shape.rect) || shape.overlaps_rect(from) || shape.overlaps_rect(to)
    {
        return None;
    }
    // A way that only touches does not cross.
    let (size, [start, end]) = shrunk(BodyMove { from, to }, HAIR);
    let meets = |a: Vec2, b: Vec2| meeting(Rect::at(a, size), b - a, shape);
    let is_met_via = |axis| {
        let bend = start + Vec2::along(axis, (end - start).on(axis));
        meets(start, bend).or_else(|| meets(bend, end)).is_some()
    };
    let at = meets(start, end).filter(|_| Axis::BOTH.into_iter().all(is_met_via))?;
    Some((BodyMove { from, to }, at))
}

/// Engines let a body sink a little into its ground. Passing over a tile at that depth is no tunnel.
fn skims(way: BodyMove, tile: &Barrier<'_>, near: &[Barrier<'_>], at: &TickScenery<'_>) -> bool {
    let (size, [start, end]) = shrunk(way, at.tolerance);
    let is_shallow = |shape| meeting(Rect::at(start, size), end - start, shape).is_none();
    let is_sunk_in = |it: &Barrier<'_>| {
        [way.from, way.to].into_iter().any(|body| it.shape.overlaps_rect(body))
            && is_shallow(it.shape)
            && at.is_there(it)
    };
    is_shallow(tile.shape) && near.iter().any(is_sunk_in)
}

/// The size of the body with a margin taken off each side, and its corner at both ends.
fn shrunk(BodyMove { from, to }: BodyMove, margin: Fixed) -> (Vec2, [Vec2; 2]) {
    let size = from.size().zip(to.size(), Fixed::min);
    let size = size.map(|side| (side - margin - margin).max(HAIR + HAIR).min(side));
    (size, [from, to].map(|it| it.corner() + (it.size() - size).map(|side| side / 2)))
}

fn meeting(body: Rect, by: Vec2, shape: Silhouette) -> Option<Fraction> {
    match shape.wedge() {
        None => sweep(body, by, shape.rect).map(Sweep::start),
        Some(wedge) if wedge.overlaps(body) => Some(Fraction::ZERO),
        Some(wedge) => wedge.sweep(body, by).map(|hit| match hit {
            WedgeHit::Upright(sweep) => sweep.start(),
            WedgeHit::Diagonal(at) => at,
        }),
    }
}
