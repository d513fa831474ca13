//! What could be in a body's way during one tick.

use std::cell::OnceCell;

use foldhash::HashSet;

use crate::geometry::{Fixed, Rect, Silhouette, Vec2};
use crate::id::Id;
use crate::index::Index;
use crate::level::Kind;
use crate::trace::stills::Stills;
use crate::trace::tick::{TraceBody, TraceTick};

#[derive(Clone, Copy)]
pub struct Barrier<'a> {
    pub id: &'a Id,
    pub kind: Kind,
    pub shape: Silhouette,
    /// Its own move, or `None` if it has only now been put there.
    pub moved: Option<Vec2>,
    /// Whether its way was not straight.
    pub turned: bool,
    is_still: bool,
}

/// A body's way from one tick to the next.
#[derive(Clone, Copy)]
pub struct Stride {
    pub from: Rect,
    pub to: Rect,
}

pub struct TickScenery<'a> {
    pub now: &'a TraceTick,
    pub tolerance: Fixed,
    before: &'a TraceTick,
    stills: &'a Stills,
    /// The bodies that are solids, slopes or rungs.
    movers: Vec<Barrier<'a>>,
    /// By the ground that each has covered.
    mover_index: Option<Index>,
    /// For the two ticks. Few ticks need them, or the index of the bodies.
    absent: [OnceCell<HashSet<&'a str>>; 2],
    body_index: OnceCell<Index>,
}

impl<'a> TickScenery<'a> {
    /// `strides` has one entry for each body.
    pub fn new(
        [before, now]: [&'a TraceTick; 2],
        strides: &[Option<Stride>],
        stills: &'a Stills,
        tolerance: Fixed,
    ) -> Self {
        let movers = now.bodies.iter().zip(strides).filter(|(it, _)| it.kind.holds_enemies());
        let movers = movers.filter(|(it, _)| !it.ghost).filter_map(|(body, stride)| {
            // Nothing says which way one went that has changed its size.
            let stride = stride.filter(|it| it.from.size() == it.to.size());
            let moved = stride.map(|it| it.to.corner() - it.from.corner());
            let &TraceBody { ref id, kind, turned, .. } = body;
            Some(Barrier { id, kind, shape: body.silhouette()?, moved, turned, is_still: false })
        });
        let movers: Vec<_> = movers.collect();
        let covered = movers.iter().map(|it| it.shape.rect.swept(-it.moved.unwrap_or_default()));
        let mover_index = (!movers.is_empty()).then(|| (0..).zip(covered).collect());
        let (absent, body_index) = Default::default();
        Self { now, tolerance, before, stills, movers, mover_index, absent, body_index }
    }

    /// Lists what has touched `area` and may block, whether or not it [is there](Self::is_there).
    pub fn gather(&self, area: Rect, found: &mut Vec<Barrier<'a>>) {
        found.clear();
        self.stills.near(area, |key, kind, shape| {
            if kind.holds_enemies() || kind == Kind::Crate {
                let (id, moved) = (&self.stills.objects()[key as usize].id, Some(Vec2::ZERO));
                found.push(Barrier { id, kind, shape, moved, turned: false, is_still: true });
            }
        });
        if let Some(index) = &self.mover_index {
            index.near(area, |place, _| found.push(self.movers[place as usize]));
        }
    }

    pub fn is_there(&self, barrier: &Barrier<'_>) -> bool {
        !barrier.is_still
            || !self.absent[1].get_or_init(|| absent(self.now)).contains(&**barrier.id)
    }

    pub fn was_there(&self, barrier: &Barrier<'_>) -> bool {
        let absent = || self.absent[0].get_or_init(|| absent(self.before));
        !barrier.is_still || !absent().contains(&**barrier.id)
    }

    /// Whether it has been switched off or on, or put in its place, in this tick.
    pub fn comes_or_goes(&self, barrier: &Barrier<'_>) -> bool {
        let is_switched = || self.is_there(barrier) != self.was_there(barrier);
        barrier.moved.is_none() || (self.now.off != self.before.off && is_switched())
    }

    /// Whether a player, a crate or an enemy other than that one overlaps `area`.
    pub fn has_another_body_in(&self, area: Rect, id: &Id) -> bool {
        let bodies = (0..).zip(&self.now.bodies).filter(|(_, it)| self.now.should_block(it));
        let rects = || bodies.filter_map(|(place, body)| Some((place, body.rect?))).collect();
        let mut is_any = false;
        self.body_index.get_or_init(rects).near(area, |place, rect| {
            is_any |= rect.overlaps(area) && self.now.bodies[place as usize].id != *id;
        });
        is_any
    }
}

/// A still object is not in its place if it is off, or if a body has its id.
fn absent(tick: &TraceTick) -> HashSet<&str> {
    tick.off.iter().chain(tick.bodies.iter().map(|body| &body.id)).map(Id::as_str).collect()
}
