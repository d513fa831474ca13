use crate::explain::{BodyReading, NearMiss};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Kind;
use crate::sim::{EventKind, Key, Outcome};

/// A run laid out in time, as far as it is known. Every list is by tick.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// Ticks a second.
    pub tick_rate: u32,
    /// The run's last tick.
    pub length: u64,
    /// The last tick that is known, if any is.
    pub known: Option<u64>,
    pub marks: Vec<Mark>,
    /// The player's first, if there is one.
    pub trails: Vec<Trail>,
    /// By name.
    pub signals: Vec<SignalLane>,
    /// The first so many.
    pub births: Vec<Birth>,
    /// The plotted body's numbers.
    pub readings: Vec<(u64, BodyReading)>,
    pub near_misses: Vec<NearMiss>,
    /// The win or the death that stands.
    pub outcome: Option<Outcome>,
    /// The first tick at which any body is elsewhere than in the run that this is compared with.
    pub parting: Option<u64>,
    /// The ticks at which a body was put somewhere, and did not travel there.
    pub placements: Vec<u64>,
    /// How far a body jumps when it wraps round.
    pub lap: Option<Fixed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub tick: u64,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Event(EventKind),
    /// The breakpoint at that place in their list holds, and did not in the tick before.
    Break(usize),
    /// A press of Jump that came to nothing.
    IgnoredJump,
    /// A press of Dash that came to nothing, in a level that has dashes.
    IgnoredDash,
    /// The signal at that place among the lanes has changed.
    Signal(usize),
    /// An enemy was squeezed, or fell out of the level.
    Mishap(EventKind),
}

/// A signal's value over a run. It is 0 until its first change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignalLane {
    pub name: String,
    /// Each tick with the new value.
    pub changes: Vec<(u64, u32)>,
}

impl SignalLane {
    pub fn value_at(&self, tick: u64) -> u32 {
        let later = self.changes.partition_point(|(at, _)| *at <= tick);
        self.changes[..later].last().map_or(0, |(_, value)| *value)
    }
}

/// Where a body went. A point is left out where the body had not moved.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    pub key: Key,
    pub kind: Kind,
    pub size: Vec2,
    /// Each tick with the body's corner.
    pub points: Vec<(u64, Vec2)>,
}

impl Trail {
    pub fn rect_at(&self, tick: u64) -> Option<Rect> {
        let later = self.points.partition_point(|(at, _)| *at <= tick);
        Some(Rect::at(self.points[later.checked_sub(1)?].1, self.size))
    }
}

/// An object where a spawner put it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Birth {
    pub tick: u64,
    pub spawner: Key,
    pub rect: Rect,
}

impl Timeline {
    /// The last tick that is known.
    pub fn recorded(&self) -> u64 {
        self.known.unwrap_or(0)
    }

    pub fn is_complete(&self) -> bool {
        self.known.is_some_and(|known| known >= self.length)
    }

    pub fn player_trail(&self) -> Option<&Trail> {
        self.trails.first().filter(|trail| trail.kind == Kind::Player)
    }

    /// Adds the next stretch of the same run. That lists every near miss so far, not only its own.
    pub fn extend(&mut self, next: Self) {
        if self.known.is_none() {
            *self = next;
            return;
        }
        self.known = next.known;
        self.marks.extend(next.marks);
        // A jump is known to be ignored only some ticks after its press.
        self.marks.sort_by_key(|mark| mark.tick);
        self.readings.extend(next.readings);
        self.births.extend(next.births);
        (self.near_misses, self.parting) = (next.near_misses, self.parting.or(next.parting));
        for (trail, more) in self.trails.iter_mut().zip(next.trails) {
            trail.points.extend(more.points);
        }
        for (lane, more) in self.signals.iter_mut().zip(next.signals) {
            lane.changes.extend(more.changes);
        }
        self.outcome = self.outcome.take().or(next.outcome);
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let points: usize = self.trails.iter().map(|trail| trail.points.capacity()).sum();
        let changes: usize = self.signals.iter().map(|lane| lane.changes.capacity()).sum();
        points * size_of::<(u64, Vec2)>()
            + changes * size_of::<(u64, u32)>()
            + self.readings.capacity() * size_of::<(u64, BodyReading)>()
            + self.marks.capacity() * size_of::<Mark>()
    }
}
