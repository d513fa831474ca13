//! A body that ended a tick in a solid.

use std::cmp::Reverse;

use super::finding::{Docket, Evidence};
use super::scenery::{Barrier, TickScenery};
use crate::geometry::{Fixed, Rect, Silhouette, Vec2};
use crate::level::Kind;

/// The episode of the tick before. It goes on while the body is in any solid, so that wading
/// through a floor of tiles is one.
#[derive(Default)]
pub struct InsideWatch(Option<usize>);

/// A push is along one axis.
fn depth(push: Vec2) -> Fixed {
    push.x.abs() + push.y.abs()
}

impl InsideWatch {
    pub fn follow(
        &mut self,
        body: Rect,
        near: &[Barrier<'_>],
        scenery: &TickScenery<'_>,
        docket: &mut Docket<'_>,
    ) {
        let solids = near.iter().filter(|it| matches!(it.kind, Kind::Solid | Kind::Slope));
        let overlaps = solids
            .filter(|it| it.shape.overlaps_rect(body))
            .filter_map(|it| Some((it, Silhouette::from(body).overlap(it.shape)?)))
            .filter(|(it, overlap)| {
                depth(overlap.push) > scenery.tolerance && scenery.is_there(it)
            });
        let worst = overlaps.clone().max_by_key(|(it, overlap)| {
            (depth(overlap.push), overlap.intersection.exact_area(), Reverse(it.id))
        });
        let last = self.0.take();
        let Some((barrier, overlap)) = worst else { return };
        let percent = overlaps.map(|(_, overlap)| overlap.percent_a).fold(0.0, f64::max);
        let (deepest, solid, push) = (docket.tick, barrier.shape, overlap.push);
        let evidence = |percent| Evidence::Inside { deepest, body, solid, push, percent };
        self.0 = last.or_else(|| Some(docket.open(deepest, Some(barrier.id), evidence(percent))));
        if let Some(finding) = last.and_then(|episode| docket.prolong(episode))
            && let Evidence::Inside { push: greatest, percent: most, .. } = &mut finding.evidence
        {
            *most = most.max(percent);
            if depth(push) > depth(*greatest) {
                (finding.evidence, finding.object) = (evidence(*most), Some(barrier.id.clone()));
            }
        }
    }
}
