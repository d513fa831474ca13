//! A run laid out in time, so that any tick of it can be shown at once.
//!
//! A [`Recorder`] runs it and hands over [`Chunk`]s, from any thread. A [`Timeline`] collects them,
//! and seeks by going on from the nearest keyframe.

use std::sync::Arc;

use super::{Breakpoint, is_over};
use crate::geometry::{Rect, Vec2};
use crate::input::Script;
use crate::sim::{EventKind, Key, Outcome, Run, State, World};

/// What the keyframes of one timeline may take.
const KEYFRAME_BYTES: u64 = 24 << 20;
/// Ticks between keyframes while memory allows.
const KEYFRAME_SPACING: u64 = 60;
/// Longer runs are sampled less often than every tick.
const PLAYER_POINTS: u64 = 250_000;
const CRATE_POINTS: u64 = 2_000;
const CRATES_TRACED: usize = 24;
const MOST_MARKS: usize = 200_000;

/// Which run to lay out.
#[derive(Clone)]
pub struct Request {
    pub world: World,
    pub script: Arc<Script>,
    pub seed: u64,
    pub ticks: u64,
    pub breakpoints: Vec<Breakpoint>,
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

/// What a recorder found since it was last asked.
#[derive(Default)]
pub struct Chunk {
    until: u64,
    keyframes: Vec<State>,
    marks: Vec<Mark>,
    /// The player's first, if there is one.
    trails: Vec<Trail>,
    outcome: Option<Outcome>,
}

pub struct Recorder {
    request: Request,
    run: Run,
    chunk: Chunk,
    next_keyframe: u64,
    last_corners: Vec<Option<Vec2>>,
    /// For each breakpoint, whether it held in the last tick.
    held: Vec<bool>,
    marks_made: usize,
    ended: bool,
}

impl Recorder {
    pub fn new(request: Request) -> Self {
        let run = request.world.start_with_seed(request.seed);
        let player = request.world.player();
        let crates = run.body_rects().map(|(key, _)| key).filter(|key| Some(*key) != player);
        let keys = player.into_iter().chain(crates.take(CRATES_TRACED));
        let trails: Vec<_> = keys.map(|key| Trail { key, points: Vec::new() }).collect();
        let mut recorder = Self {
            held: vec![false; request.breakpoints.len()],
            last_corners: vec![None; trails.len()],
            chunk: Chunk { trails, ..Chunk::default() },
            request,
            run,
            next_keyframe: 0,
            marks_made: 0,
            ended: false,
        };
        recorder.observe();
        recorder
    }

    /// Runs one more tick, and says whether there was one.
    pub fn step(&mut self) -> bool {
        let has_more = self.run.tick() < self.request.ticks;
        if has_more {
            self.run.step_script(&self.request.script);
            self.observe();
        }
        has_more
    }

    pub fn take_chunk(&mut self) -> Chunk {
        let trails =
            self.chunk.trails.iter().map(|trail| Trail { key: trail.key, points: Vec::new() });
        let fresh = Chunk { trails: trails.collect(), ..Chunk::default() };
        Chunk { until: self.run.tick(), ..std::mem::replace(&mut self.chunk, fresh) }
    }

    fn observe(&mut self) {
        let (tick, state) = (self.run.tick(), self.run.state());
        if tick >= self.next_keyframe {
            let affordable = self.request.ticks * state.bytes() as u64 / KEYFRAME_BYTES;
            self.next_keyframe = tick + affordable.max(KEYFRAME_SPACING);
            self.chunk.keyframes.push(state.clone());
        }
        if self.ended {
            return;
        }
        self.mark();
        self.ended = is_over(&self.run, &self.request.script);
        self.trace();
        if self.ended {
            self.chunk.outcome = self.run.outcome();
        }
    }

    fn mark(&mut self) {
        let (run, before) = (&self.run, self.chunk.marks.len());
        let tick = run.tick();
        if self.marks_made < MOST_MARKS {
            self.chunk
                .marks
                .extend(run.event_kinds().map(|kind| Mark { tick, kind: MarkKind::Event(kind) }));
            for (breakpoint, held) in self.request.breakpoints.iter().zip(&mut self.held) {
                if !std::mem::replace(held, breakpoint.holds(run)) && *held {
                    self.chunk.marks.push(Mark { tick, kind: MarkKind::Break });
                }
            }
        }
        self.marks_made += self.chunk.marks.len() - before;
    }

    fn trace(&mut self) {
        let (run, ticks) = (&self.run, self.request.ticks);
        let is_due =
            |points: u64| self.ended || run.tick().is_multiple_of(ticks.div_ceil(points).max(1));
        let mut trails = self.chunk.trails.iter_mut().zip(&mut self.last_corners);
        let extend = |(trail, last): (&mut Trail, &mut Option<Vec2>), rect: Option<Rect>| {
            let corner =
                rect.map(Rect::corner).filter(|corner| last.replace(*corner) != Some(*corner));
            trail.points.extend(corner.map(|corner| (run.tick(), corner)));
        };
        let mut player = None;
        if let Some(rect) = run.player_rect()
            && let Some(trail) = trails.next()
        {
            player = Some(trail.0.key);
            extend(trail, Some(rect).filter(|_| is_due(PLAYER_POINTS)));
        }
        if is_due(CRATE_POINTS) {
            let crates = run.body_rects().filter(|(key, _)| Some(*key) != player);
            trails.zip(crates).for_each(|(trail, (_, rect))| extend(trail, rect));
        }
    }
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

    /// The win or the death that stands.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.whole.outcome.as_ref()
    }

    /// The run at that tick, if the tick is known. It goes on from `hint`, an earlier answer of
    /// this timeline, where that is quicker.
    pub fn seek(&self, tick: u64, hint: Option<Run>) -> Option<Run> {
        let keyframes = &self.whole.keyframes;
        // Strictly before: a keyframe does not hold its tick's contacts and events.
        let earlier = keyframes.partition_point(|state| state.tick < tick).saturating_sub(1);
        let keyframe = keyframes.get(earlier).filter(|_| tick <= self.whole.until)?;
        let hint = hint.filter(|run| (keyframe.tick..=tick).contains(&run.tick()));
        let mut run =
            hint.unwrap_or_else(|| Run::resume(self.request.world.clone(), keyframe.clone()));
        while run.tick() < tick {
            run.step_script(&self.request.script);
        }
        Some(run)
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let Chunk { keyframes, marks, trails, .. } = &self.whole;
        let points = trails.iter().map(|trail| trail.points.capacity() * size_of::<(u64, Vec2)>());
        keyframes.iter().map(State::bytes).chain(points).sum::<usize>()
            + marks.capacity() * size_of::<Mark>()
    }
}
