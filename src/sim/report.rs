//! What happened in a tick, as data. A tick records handles; ids are looked up only when asked.

use super::event::{EventKind, Mishap};
use super::log::TickLog;
use super::motion::{Impact, Island, IslandMember, Normal, Peak, Pressing};
use super::situation::Thing;
use super::state::ThingHandle;
use super::track::TICK;
use crate::geometry::{Rect, Vec2};
use crate::id::Id;

/// A body pressing on something during a tick. Resting is a contact too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// The body: the player, if it is one of the two.
    pub a: Id,
    /// What it pressed on. The walls at the sides of a level are called `bounds`.
    pub b: Id,
    /// The unit vector from `b` to `a`.
    pub normal: Vec2,
    /// The correction that `b` made to `a`'s move, along the normal.
    pub push: Vec2,
    /// The correction that `a` made to `b`'s move, if `b` is a body.
    pub(crate) counter_push: Vec2,
    /// Where both are at the end of the tick.
    pub(crate) rects: [Rect; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Happening {
    pub kind: EventKind,
    pub body: usize,
    pub object: Option<ThingHandle>,
}

/// Something that a body overlapped at some moment of the tick.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub body: usize,
    pub other: Thing,
    pub peak: Peak,
    /// When within the tick the overlap began.
    pub entered: i64,
}

impl Touch {
    pub(super) fn all_of(island: &Island) -> impl Iterator<Item = Self> {
        island.obstacles.iter().filter_map(|it| {
            let body = island.members[it.member].body;
            Some(Self { body, other: it.thing, peak: it.peak?, entered: it.entered })
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub happenings: Vec<Happening>,
    pub mishaps: Vec<Mishap>,
    pub pressings: Vec<Pressing>,
    pub touches: Vec<Touch>,
    /// The bodies that rested through the tick, and were woken for the next one. Sorted.
    pub roused: Vec<usize>,
    /// Each body that was put somewhere after the moves, and where it was. Sorted by body if any
    /// was roused.
    pub displaced: Vec<(usize, Rect)>,
    pub log: TickLog,
}

impl Report {
    pub fn clear(&mut self) {
        self.happenings.clear();
        self.mishaps.clear();
        self.pressings.clear();
        self.touches.clear();
        self.roused.clear();
        self.log.dropped = false;
    }

    pub fn note(&mut self, kind: EventKind, body: usize, object: Option<ThingHandle>) {
        self.happenings.push(Happening { kind, body, object });
    }

    pub fn add_contacts(&mut self, island: &Island) {
        let push = |member: &IslandMember, normal: Normal| normal.part_of(member.correction());
        for obstacle in &island.obstacles {
            let Some(Impact { normal, is_slanted, .. }) = obstacle.impact else {
                continue;
            };
            let member = &island.members[obstacle.member];
            let correction = if is_slanted { member.correction() } else { push(member, normal) };
            let counter_push = Vec2::ZERO;
            self.pressings.push(Pressing {
                a: member.thing,
                b: obstacle.thing,
                normal,
                is_slanted,
                correction,
                counter_push,
            });
        }
        for pair in &island.pairs {
            let Some(normal) = pair.impact.map(|impact| impact.normal) else { continue };
            let (a, b) = (&island.members[pair.a], &island.members[pair.b]);
            let (correction, counter_push) = (push(a, normal), push(b, normal.reversed()));
            let b = b.thing.moved(Vec2::new(pair.lap, 0));
            self.pressings.push(Pressing {
                a: a.thing,
                b,
                normal,
                is_slanted: false,
                correction,
                counter_push,
            });
        }
    }

    /// Adds what an island's members passed through. Of two peaks with one thing, the greater stays.
    pub fn add_later_touches(&mut self, island: &Island) {
        for Touch { body, other, peak, .. } in Touch::all_of(island) {
            let is_same = |it: &&mut Touch| (it.body, it.other.handle) == (body, other.handle);
            match self.touches.iter_mut().find(is_same) {
                Some(earlier) if earlier.peak.area >= peak.area => {}
                Some(earlier) => (earlier.other, earlier.peak) = (other, peak),
                None => self.touches.push(Touch { body, other, peak, entered: TICK }),
            }
        }
    }
}
