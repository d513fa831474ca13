//! What could be in a body's way during one tick.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use foldhash::HashMap;

use crate::geometry::{Fixed, Rect, Silhouette, Vec2};
use crate::id::Id;
use crate::index::Index;
use crate::level::{Kind, Object};
use crate::trace::solids::{TickSolids, blocks_bodies};
use crate::trace::stills::Stills;
use crate::trace::tick::{TraceContact, TraceTick};
use crate::trace::written_id::WrittenId;

/// The least length that there is.
pub const HAIR: Fixed = Fixed::from_millionths(1);

#[derive(Clone, Copy)]
pub struct Barrier<'a> {
    pub id: &'a Id,
    pub kind: Kind,
    pub shape: Silhouette,
    /// Its own move, or `None` if it has only now been put there.
    pub moved: Option<Vec2>,
    /// Whether its way was not straight.
    pub turned: bool,
    /// For each axis.
    pub has_just_reversed: [bool; 2],
    source: BarrierSource<'a>,
}

#[derive(Clone, Copy)]
enum BarrierSource<'a> {
    Still(&'a Object),
    Body { is_numbered: bool },
}

/// A body's way from one tick to the next.
#[derive(Clone, Copy)]
pub struct BodyMove {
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
    /// For the two ticks.
    solids: [TickSolids<'a>; 2],
    /// Few ticks need these.
    body_index: OnceCell<Index>,
    transient_crates: OnceCell<Index>,
    contacts: OnceCell<HashMap<&'a Id, Vec<&'a TraceContact>>>,
}

impl<'a> TickScenery<'a> {
    /// `courses` has each body's way, and for each axis whether it has just reversed.
    pub fn new(
        [before, now]: [&'a TraceTick; 2],
        courses: impl Iterator<Item = (Option<BodyMove>, [bool; 2])>,
        stills: &'a Stills,
        tolerance: Fixed,
    ) -> Self {
        let movers = now.bodies.iter().zip(courses).filter(|(it, _)| it.is_platform());
        let movers = movers.filter_map(|(body, (way, has_just_reversed))| {
            // Nothing says which way one went that has changed its size.
            let growth =
                |it: &BodyMove| (it.to.w - it.from.w).abs().max((it.to.h - it.from.h).abs());
            let way = way.filter(|it| growth(it) <= tolerance);
            Some(Barrier {
                id: &body.id,
                kind: body.kind,
                shape: body.silhouette()?,
                moved: way.map(|it| it.to.corner() - it.from.corner()),
                turned: body.manner.turned,
                has_just_reversed,
                source: BarrierSource::Body { is_numbered: body.is_numbered },
            })
        });
        let movers: Vec<_> = movers.collect();
        let covered = movers.iter().map(|it| it.shape.rect.swept(-it.moved.unwrap_or_default()));
        let mover_index = (!movers.is_empty()).then(|| (0..).zip(covered).collect());
        let solids = [before, now].map(|tick| TickSolids::new(stills, tick));
        let (body_index, transient_crates, contacts) = Default::default();
        Self {
            now,
            tolerance,
            before,
            stills,
            movers,
            mover_index,
            solids,
            body_index,
            transient_crates,
            contacts,
        }
    }

    /// Lists what has touched `area` and may block, whether or not it [is there](Self::is_there).
    pub fn gather(&self, area: Rect, found: &mut Vec<Barrier<'a>>) {
        found.clear();
        self.stills.near(area, |key, kind, shape| {
            if blocks_bodies(kind) || kind == Kind::Crate {
                let still = &self.stills.objects()[key as usize];
                found.push(Barrier {
                    id: &still.id,
                    kind,
                    shape,
                    moved: Some(Vec2::ZERO),
                    turned: false,
                    has_just_reversed: [false; 2],
                    source: BarrierSource::Still(still),
                });
            }
        });
        if let Some(index) = &self.mover_index {
            index.near(area, |place, _| found.push(self.movers[place as usize]));
        }
    }

    pub fn is_there(&self, barrier: &Barrier<'_>) -> bool {
        barrier.is_among(&self.solids[1])
    }

    pub fn was_there(&self, barrier: &Barrier<'_>) -> bool {
        barrier.is_among(&self.solids[0])
    }

    pub fn written_id<'b>(&self, barrier: &Barrier<'b>) -> WrittenId<'b> {
        let is_number = match barrier.source {
            BarrierSource::Still(still) => self.stills.numbered.contains(&still.id),
            BarrierSource::Body { is_numbered } => is_numbered,
        };
        WrittenId { id: barrier.id, is_number }
    }

    pub fn has_body(&self, id: &Id) -> bool {
        self.solids[1].body(id).is_some()
    }

    /// The game's own, with that body on either side.
    pub fn contacts_of(&self, id: &Id) -> &[&'a TraceContact] {
        let by_id = self.contacts.get_or_init(|| {
            let mut by_id: HashMap<_, Vec<_>> = HashMap::default();
            for contact in &self.now.contacts {
                by_id.entry(&contact.a).or_default().push(contact);
                by_id.entry(&contact.b).or_default().push(contact);
            }
            by_id
        });
        by_id.get(id).map_or(&[], Vec::as_slice)
    }

    /// Whether it has been switched off or on, or put in its place, in this tick.
    pub fn comes_or_goes(&self, barrier: &Barrier<'_>) -> bool {
        let is_switched = || self.is_there(barrier) != self.was_there(barrier);
        barrier.moved.is_none() || (self.now.off != self.before.off && is_switched())
    }

    /// Whether a crate that is in only one of the two ticks touches `area`.
    pub fn crate_comes_or_goes_at(&self, area: Rect) -> bool {
        let index = self.transient_crates.get_or_init(|| {
            let ticks = [(self.before, &self.solids[1]), (self.now, &self.solids[0])];
            let crates = ticks.into_iter().flat_map(|(tick, other)| {
                tick.bodies
                    .iter()
                    .filter(|it| it.kind == Kind::Crate && other.body(&it.id).is_none())
            });
            (0..).zip(crates.filter_map(|it| it.rect)).collect()
        });
        index.try_near(area, |_, _| ControlFlow::Break(())).is_break()
    }

    /// Whether a player, a crate or an enemy other than that one overlaps `area`.
    pub fn has_another_body_in(&self, area: Rect, id: &Id) -> bool {
        let bodies = (0..).zip(&self.now.bodies).filter(|(_, it)| self.now.should_block(it));
        let rects = || bodies.filter_map(|(place, body)| Some((place, body.rect?))).collect();
        // What only touches the area is not even visited.
        let inner = area.grown(-area.size().map(|side| HAIR.min(side / 3)));
        let other = self.body_index.get_or_init(rects).try_near(inner, |place, rect| {
            match rect.overlaps(area) && self.now.bodies[place as usize].id != *id {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        other.is_break()
    }
}

impl Barrier<'_> {
    fn is_among(&self, solids: &TickSolids<'_>) -> bool {
        match self.source {
            BarrierSource::Still(still) => solids.has(still),
            BarrierSource::Body { .. } => true,
        }
    }
}
