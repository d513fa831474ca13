//! Overlaps, with the ids and the percentages that people are shown.

use crate::geometry::{Overlap, Rect, Silhouette, Vec2};
use crate::id::Id;
use crate::level::Kind;
use crate::sim::Run;
use crate::sim::motion::Peak;
use crate::sim::report::Touch;

/// Two things that overlap.
#[derive(Clone, Debug, PartialEq)]
pub struct Meeting {
    pub a: Id,
    pub b: Id,
    pub shapes: [Silhouette; 2],
    pub overlap: Overlap,
}

impl Meeting {
    pub fn of((a, a_shape): (Id, Silhouette), (b, b_shape): (Id, Silhouette)) -> Option<Self> {
        Some(Self { a, b, shapes: [a_shape, b_shape], overlap: a_shape.overlap(b_shape)? })
    }

    /// For a body and something of that size, which it may meet in pieces.
    fn at_peak(a: Id, b: Id, peak: Peak, size: Vec2) -> Option<Self> {
        let whole = Rect::at(Vec2::ZERO, size).exact_area();
        let overlap = Overlap::in_pieces(peak.body, peak.other, peak.area, whole)?;
        Some(Self { a, b, shapes: [peak.body.into(), peak.other.into()], overlap })
    }
}

/// What the bodies overlap now, by id.
pub fn meetings(run: &Run) -> Vec<Meeting> {
    let present =
        (0..run.state().bodies.len()).filter(|&body| run.state().bodies[body].is_present());
    let is_listed_under_other = |Touch { body, other, .. }: &Touch| {
        let me = run.situation().body(*body);
        other.kind == Kind::Player
            || (me.kind == other.kind
                && run.world().rank(other.handle) <= run.world().rank(me.handle))
    };
    let touches = present.flat_map(|body| run.covering(body));
    let mut meetings: Vec<_> = (touches.filter(|touch| !is_listed_under_other(touch)))
        .filter_map(|touch| meeting_of(run, touch))
        .collect();
    meetings.sort_by(|x, y| (&x.a, &x.b).cmp(&(&y.a, &y.b)));
    meetings
}

/// Each cactus or enemy that covered the player during the last tick, at the moment that it was judged.
pub fn grazes(run: &Run) -> Vec<Meeting> {
    let touches = run.coverage().into_iter().filter(|it| it.other.kind.is_lethal());
    touches.filter_map(|touch| meeting_of(run, touch)).collect()
}

fn meeting_of(run: &Run, Touch { body, other, peak, .. }: Touch) -> Option<Meeting> {
    let whole = run.world().seam().and_then(|_| run.situation().thing(other.handle));
    let [a, b] = [run.situation().body(body), other].map(|it| run.world().id_of(it.handle));
    if other.kind == Kind::Slope {
        return Meeting::of((a, peak.body.into()), (b, other.silhouette()));
    }
    Meeting::at_peak(a, b, peak, whole.map_or(peak.other, |it| it.rect).size())
}
