//! A run laid out in time, so that any tick of it can be shown at once.
//!
//! A `Recorder` runs it and hands over [`Chunk`]s, from any thread. A [`Timeline`] collects them,
//! and seeks by going on from the nearest keyframe.

use std::sync::Arc;

use super::Breakpoint;
use crate::geometry::{Rect, Vec2};
use crate::input::Script;
use crate::sim::{EventKind, Key, NearMiss, Outcome, Reading, Run, State, World};

/// Which run to lay out.
#[derive(Clone)]
pub struct Request {
    pub world: World,
    pub script: Arc<Script>,
    pub seed: u64,
    pub ticks: u64,
    pub breakpoints: Vec<Breakpoint>,
}

impl Request {
    pub(super) fn start(&self) -> Run {
        self.world.start_with_seed(self.seed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub tick: u64,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Event(EventKind),
    /// A breakpoint holds, and did not in the tick before.
    Break,
    /// A press of Jump that came to nothing.
    IgnoredJump,
}

/// Where a body went. A point is left out where the body had not moved.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    pub key: Key,
    /// Each tick with the body's corner.
    pub points: Vec<(u64, Vec2)>,
}

impl Trail {
    pub fn corner_at(&self, tick: u64) -> Option<Vec2> {
        let later = self.points.partition_point(|(at, _)| *at <= tick);
        Some(self.points[later.checked_sub(1)?].1)
    }
}

/// An object where a spawner put it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Birth {
    pub tick: u64,
    pub spawner: Key,
    pub rect: Rect,
}

/// What a recorder found since it was last asked.
#[derive(Default)]
pub struct Chunk {
    pub(super) until: u64,
    pub(super) keyframes: Vec<State>,
    pub(super) marks: Vec<Mark>,
    /// The player's first, if there is one.
    pub(super) trails: Vec<Trail>,
    pub(super) births: Vec<Birth>,
    pub(super) outcome: Option<Outcome>,
    pub(super) readings: Vec<(u64, Reading)>,
    /// All so far, not only the new ones.
    pub(super) misses: Vec<NearMiss>,
    pub(super) parting: Option<u64>,
}

/// As much of a run as has been recorded.
pub struct Timeline {
    pub request: Request,
    whole: Chunk,
}

impl Timeline {
    pub fn new(request: Request) -> Self {
        Self { request, whole: Chunk::default() }
    }

    pub fn absorb(&mut self, chunk: Chunk) {
        let whole = &mut self.whole;
        if whole.keyframes.is_empty() {
            *whole = chunk;
            return;
        }
        whole.until = chunk.until;
        whole.keyframes.extend(chunk.keyframes);
        whole.marks.extend(chunk.marks);
        // A jump is known to be ignored only some ticks after its press.
        whole.marks.sort_by_key(|mark| mark.tick);
        whole.readings.extend(chunk.readings);
        whole.births.extend(chunk.births);
        (whole.misses, whole.parting) = (chunk.misses, whole.parting.or(chunk.parting));
        for (trail, more) in whole.trails.iter_mut().zip(chunk.trails) {
            trail.points.extend(more.points);
        }
        whole.outcome = whole.outcome.take().or(chunk.outcome);
    }

    /// The last tick that is known.
    pub fn recorded(&self) -> u64 {
        self.whole.until
    }

    pub fn is_complete(&self) -> bool {
        !self.whole.keyframes.is_empty() && self.whole.until >= self.request.ticks
    }

    /// By tick.
    pub fn marks(&self) -> &[Mark] {
        &self.whole.marks
    }

    /// The player's first, if there is one.
    pub fn trails(&self) -> &[Trail] {
        &self.whole.trails
    }

    /// The first so many, by tick.
    pub fn births(&self) -> &[Birth] {
        &self.whole.births
    }

    /// The plotted body's numbers, each with its tick.
    pub fn readings(&self) -> &[(u64, Reading)] {
        &self.whole.readings
    }

    /// By tick.
    pub fn near_misses(&self) -> &[NearMiss] {
        &self.whole.misses
    }

    /// The first tick at which any body is elsewhere than in the rival run.
    pub fn parting(&self) -> Option<u64> {
        self.whole.parting
    }

    /// The win or the death that stands.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.whole.outcome.as_ref()
    }

    /// A run to step on from, to get to a tick that is known: a keyframe's, or a copy of `hint`, a
    /// run of this timeline, where that is nearer.
    pub fn start_for(&self, tick: u64, hint: Option<&Run>) -> Option<Run> {
        let keyframes = &self.whole.keyframes;
        // Strictly before: a keyframe does not hold its tick's contacts and events.
        let earlier = keyframes.partition_point(|state| state.tick < tick).saturating_sub(1);
        let keyframe = keyframes.get(earlier).filter(|_| tick <= self.whole.until)?;
        let hint = hint.filter(|run| (keyframe.tick..=tick).contains(&run.tick())).cloned();
        Some(hint.unwrap_or_else(|| Run::resume(self.request.world.clone(), keyframe.clone())))
    }

    /// The run at that tick, if the tick is known.
    pub fn seek(&self, tick: u64) -> Option<Run> {
        let mut run = self.start_for(tick, None)?;
        while run.tick() < tick {
            run.step_script(&self.request.script);
        }
        Some(run)
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let Chunk { keyframes, marks, trails, readings, .. } = &self.whole;
        let points = trails.iter().map(|trail| trail.points.capacity() * size_of::<(u64, Vec2)>());
        keyframes.iter().map(State::bytes).chain(points).sum::<usize>()
            + readings.capacity() * size_of::<(u64, Reading)>()
            + marks.capacity() * size_of::<Mark>()
    }
}
