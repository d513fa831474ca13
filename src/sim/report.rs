//! What happened in a tick, as data. A tick records handles; ids are looked up only when asked.

use super::motion::{Island, Member, Normal, Peak};
use super::scene::Thing;
use super::state::Handle;
use super::trace::{Note, Tracer};
use crate::geometry::{Overlap, Rect, Vec2};
use crate::id::Id;

/// Something that happened to a body during a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The player or the crate that it happened to.
    pub body: Id,
    /// The other object, where there is one: the marker, the ground, the cactus.
    pub object: Option<Id>,
}

/// The kinds of [`Event`], in the order in which a tick reports them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// It was inside a solid or a body, and was moved out.
    Escape,
    /// The player jumped.
    Jump,
    /// It ran into a wall or a ceiling.
    Hit,
    /// It came to stand on something.
    Land,
    /// A rung threw it upwards.
    Bounce,
    /// It crossed a wrapping side.
    Wrap,
    /// It entered a marker.
    Enter,
    /// It collected a marker's points.
    Collect,
    /// It is no longer in a marker.
    Leave,
    /// A solid, which is the object, closed in and left it no room. A crate is removed.
    Squeeze,
    /// It fell out of the level or of a rising view. A crate is removed.
    Fall,
    /// The run is lost.
    Death,
    /// The run is won.
    Win,
}

impl EventKind {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Escape => "escape",
            Self::Jump => "jump",
            Self::Hit => "hit",
            Self::Land => "land",
            Self::Bounce => "bounce",
            Self::Wrap => "wrap",
            Self::Enter => "enter",
            Self::Collect => "collect",
            Self::Leave => "leave",
            Self::Squeeze => "squeeze",
            Self::Fall => "fall",
            Self::Death => "death",
            Self::Win => "win",
        }
    }
}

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

/// Two things that overlap.
#[derive(Clone, Debug, PartialEq)]
pub struct Meeting {
    pub a: Id,
    pub b: Id,
    pub rects: [Rect; 2],
    pub overlap: Overlap,
}

impl Meeting {
    pub fn of((a, a_rect): (Id, Rect), (b, b_rect): (Id, Rect)) -> Option<Self> {
        Some(Self { a, b, rects: [a_rect, b_rect], overlap: a_rect.overlap(b_rect)? })
    }

    /// For a body and something of that size, which it may meet in pieces.
    pub(super) fn at_peak(a: Id, b: Id, peak: Peak, size: Vec2) -> Option<Self> {
        let whole = Rect::at(Vec2::ZERO, size).exact_area();
        let overlap = Overlap::in_pieces(peak.body, peak.other, peak.area, whole)?;
        Some(Self { a, b, rects: [peak.body, peak.other], overlap })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Happening {
    pub kind: EventKind,
    pub body: usize,
    pub object: Option<Handle>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pressing {
    pub a: Thing,
    pub b: Thing,
    pub normal: Normal,
    pub push: Vec2,
    pub counter_push: Vec2,
}

/// Something that a body overlapped at some moment of the tick.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub body: usize,
    pub other: Thing,
    pub peak: Peak,
}

impl Touch {
    pub(super) fn all_of(island: &Island) -> impl Iterator<Item = Self> {
        island.obstacles.iter().filter_map(|it| {
            Some(Self { body: island.members[it.member].body, other: it.thing, peak: it.peak? })
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Report {
    pub happenings: Vec<Happening>,
    pub pressings: Vec<Pressing>,
    pub touches: Vec<Touch>,
    /// The bodies that rested through the tick, and were woken for the next one. Sorted.
    pub roused: Vec<usize>,
    /// Each body that was put somewhere after the moves, and where it was. Sorted by body if any
    /// was roused.
    pub displaced: Vec<(usize, Rect)>,
    pub tracer: Option<Box<Tracer>>,
}

impl Report {
    pub fn clear(&mut self) {
        self.happenings.clear();
        self.pressings.clear();
        self.touches.clear();
        self.roused.clear();
    }

    pub fn note(&mut self, kind: EventKind, body: usize, object: Option<Handle>) {
        self.happenings.push(Happening { kind, body, object });
    }

    pub fn is_tracing(&self, body: usize) -> bool {
        self.tracer.as_ref().is_some_and(|tracer| tracer.body == body)
    }

    /// Keeps the note if that body is being traced.
    pub fn trace(&mut self, body: usize, note: Note) {
        if let Some(tracer) = self.tracer.as_mut().filter(|tracer| tracer.body == body) {
            tracer.notes.push(note);
        }
    }

    pub fn add_contacts(&mut self, island: &Island) {
        let push = |member: &Member, normal: Normal| normal.part_of(member.correction());
        for obstacle in &island.obstacles {
            let Some(normal) = obstacle.impact.map(|impact| impact.normal) else { continue };
            let member = &island.members[obstacle.member];
            let (push, counter_push) = (push(member, normal), Vec2::ZERO);
            self.pressings.push(Pressing {
                a: member.thing,
                b: obstacle.thing,
                normal,
                push,
                counter_push,
            });
        }
        for pair in &island.pairs {
            let Some(normal) = pair.impact.map(|impact| impact.normal) else { continue };
            let (a, b) = (&island.members[pair.a], &island.members[pair.b]);
            let (push, counter_push) = (push(a, normal), push(b, normal.reversed()));
            let b = b.thing.moved(Vec2::new(pair.lap, 0));
            self.pressings.push(Pressing { a: a.thing, b, normal, push, counter_push });
        }
    }

    /// Adds what an island's members passed through. Of two peaks with one thing, the greater stays.
    pub fn add_later_touches(&mut self, island: &Island) {
        for Touch { body, other, peak } in Touch::all_of(island) {
            let is_same = |it: &&mut Touch| (it.body, it.other.handle) == (body, other.handle);
            match self.touches.iter_mut().find(is_same) {
                Some(earlier) if earlier.peak.area >= peak.area => {}
                Some(earlier) => *earlier = Touch { body, other, peak },
                None => self.touches.push(Touch { body, other, peak }),
            }
        }
    }
}

impl Pressing {
    pub fn reversed(self) -> Self {
        let Self { a, b, normal, push, counter_push } = self;
        Self { a: b, b: a, normal: normal.reversed(), push: counter_push, counter_push: push }
    }
}
