//! A body that went right through something.

use std::cmp::Reverse;

use super::finding::{Docket, Evidence};
use super::scenery::{Barrier, Stride, TickScenery};
use crate::geometry::{Axis, Fixed, Fraction, Rect, Silhouette, Sweep, Vec2, WedgeHit, sweep};
use crate::id::Id;
use crate::level::Kind;

const HAIR: Fixed = Fixed::from_millionths(1);

/// The episode of the tick before, with its solid.
#[derive(Default)]
pub struct TunnelWatch(Option<(usize, Id)>);

impl TunnelWatch {
    /// Of all that it went through, the first counts, and of flush tiles the one that it hit most.
    pub fn follow(
        &mut self,
        stride: Option<Stride>,
        near: &[Barrier<'_>],
        scenery: &TickScenery<'_>,
        docket: &mut Docket<'_>,
    ) {
        let passes = near.iter().filter_map(|it| Some((it, pass(stride?, it, scenery.tolerance)?)));
        let passes = passes.filter(|(it, _)| scenery.is_there(it) && scenery.was_there(it));
        let first = passes.min_by_key(|(it, (way, at))| {
            (*at, Reverse(way.from.union(way.to).shared_area(it.shape.rect)), it.id)
        });
        let last = self.0.take();
        let Some((barrier, (Stride { from, to }, _))) = first else { return };
        let episode = match last.filter(|(_, solid)| solid == barrier.id) {
            Some((episode, _)) => {
                docket.prolong(episode);
                episode
            }
            None => {
                let (solid, is_rung) = (barrier.shape, barrier.kind == Kind::Rung);
                let evidence = Evidence::Tunnel { from, to, solid, is_rung };
                docket.open(docket.tick, Some(barrier.id), evidence)
            }
        };
        self.0 = Some((episode, barrier.id.clone()));
    }
}

/// The body's way as the barrier sees it, and when on that way they meet, if it went through.
fn pass(stride: Stride, barrier: &Barrier<'_>, tolerance: Fixed) -> Option<(Stride, Fraction)> {
    let (from, to, rect) = (stride.from.moved(barrier.moved?), stride.to, barrier.shape.rect);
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
    // Only its core must cross. Engines let a body sink a little into the tiles that it skims.
    let size = from.size().zip(to.size(), Fixed::min);
    let size = size.map(|side| (side - tolerance - tolerance).max(HAIR + HAIR).min(side));
    let [start, end] = [from, to].map(|it| it.corner() + (it.size() - size).map(|side| side / 2));
    let meets = |a: Vec2, b: Vec2| meeting(Rect::at(a, size), b - a, shape);
    let is_met_via = |axis| {
        let bend = start + Vec2::along(axis, (end - start).on(axis));
        meets(start, bend).or_else(|| meets(bend, end)).is_some()
    };
    let at = meets(start, end).filter(|_| Axis::BOTH.into_iter().all(is_met_via))?;
    Some((Stride { from, to }, at))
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
