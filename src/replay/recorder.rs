//! Runs a script once, and keeps what a timeline shows of it.

use std::collections::BTreeSet;

use super::{Plan, Tripwires};
use crate::explain::{self, JumpPress, Misses};
use crate::frames::{Birth, Mark, MarkKind, SignalLane, Timeline, Trail};
use crate::geometry::{Rect, Vec2};
use crate::host::pause;
use crate::input::Buttons;
use crate::sim::{Key, Run, State};

/// What the keyframes of one timeline may take.
const KEYFRAME_BYTES: u64 = 24 << 20;
/// Ticks between keyframes while memory allows.
const KEYFRAME_SPACING: u64 = 60;
/// Longer runs are sampled less often than every tick.
const PLAYER_POINTS: u64 = 250_000;
const READINGS: u64 = 60_000;
const CRATE_POINTS: u64 = 2_000;
const CRATE_TRAILS: usize = 24;
const MOST_MARKS: usize = 200_000;
const MOST_BIRTHS: usize = 5000;

/// What a recorder found since it was last asked.
pub struct Chunk {
    pub timeline: Timeline,
    pub keyframes: Vec<State>,
}

pub struct Recorder {
    keyframes: Vec<State>,
    plan: Plan,
    run: Run,
    chunk: Timeline,
    next_keyframe: u64,
    last_corners: Vec<Option<Vec2>>,
    last_signals: Vec<u32>,
    tripwires: Tripwires,
    marks_made: usize,
    births_kept: usize,
    ended: bool,
    misses: Misses,
    /// The tick of a press of Jump that has led to no jump yet.
    unanswered: Option<u64>,
    plotted: Option<Key>,
    /// A run to compare with, until the two part.
    rival: Option<(Plan, Run)>,
}

fn empty_lanes(run: &Run) -> Vec<SignalLane> {
    run.signals().map(|(name, _)| SignalLane { name: name.into(), changes: Vec::new() }).collect()
}

impl Recorder {
    pub fn new(plan: Plan) -> Self {
        let run = plan.start();
        let player = plan.world.player();
        let crates = run.body_rects().map(|(key, _)| key).filter(|key| Some(*key) != player);
        let keys = player.into_iter().chain(crates.take(CRATE_TRAILS));
        let trails: Vec<_> = keys
            .map(|key| {
                let body = plan.world.at(key);
                Trail { key, kind: body.kind, size: body.rect.size(), points: Vec::new() }
            })
            .collect();
        let mut recorder = Self {
            tripwires: Tripwires::new(&plan.breakpoints),
            last_corners: vec![None; trails.len()],
            last_signals: run.signals().map(|_| 0).collect(),
            chunk: Timeline { trails, signals: empty_lanes(&run), ..plan.blank_timeline() },
            keyframes: Vec::new(),
            plan,
            run,
            next_keyframe: 0,
            marks_made: 0,
            births_kept: 0,
            ended: false,
            misses: Misses::default(),
            unanswered: None,
            plotted: None,
            rival: None,
        };
        recorder.observe();
        recorder
    }

    /// Also keeps the readings of that body.
    #[must_use]
    pub fn plotting(mut self, body: Option<Key>) -> Self {
        self.plotted = body;
        self.read();
        self
    }

    /// Also looks for the tick at which this run parts from that one.
    #[must_use]
    pub fn against(mut self, rival: Option<Plan>) -> Self {
        self.rival = rival.map(|plan| (plan.clone(), plan.start()));
        self.compare();
        self
    }

    /// Runs a few more ticks, and says whether there are still more.
    pub fn stride(&mut self) -> bool {
        let until = self.plan.ticks.min(self.run.tick() + Plan::stride(&self.plan.world));
        while self.run.tick() < until {
            self.run.step_script(&self.plan.script);
            self.observe();
        }
        until < self.plan.ticks
    }

    pub async fn whole_timeline(mut self) -> Timeline {
        while self.stride() {
            pause().await;
        }
        self.take_chunk().timeline
    }

    pub fn take_chunk(&mut self) -> Chunk {
        let trails = self.chunk.trails.iter().map(|trail| Trail { points: Vec::new(), ..*trail });
        let fresh = Timeline {
            trails: trails.collect(),
            signals: empty_lanes(&self.run),
            ..Timeline::default()
        };
        self.chunk.marks.sort_by_key(|mark| mark.tick);
        let timeline = Timeline {
            known: Some(self.run.tick()),
            near_misses: self.misses.list(&self.run),
            ..std::mem::replace(&mut self.chunk, fresh)
        };
        Chunk { timeline, keyframes: std::mem::take(&mut self.keyframes) }
    }

    fn observe(&mut self) {
        let (tick, state) = (self.run.tick(), self.run.state());
        if tick >= self.next_keyframe {
            let affordable = self.plan.ticks * state.bytes() as u64 / KEYFRAME_BYTES;
            self.next_keyframe = tick + affordable.max(KEYFRAME_SPACING);
            self.keyframes.push(state.clone());
        }
        self.compare();
        if self.ended {
            return self.mark_logic();
        }
        self.mark();
        self.mark_logic();
        self.mark_ignored_jump();
        self.mark_ignored_dash();
        for (spawner, rect) in
            explain::newly_spawned(&self.run).take(MOST_BIRTHS - self.births_kept)
        {
            self.chunk.births.push(Birth { tick, spawner, rect });
            self.births_kept += 1;
        }
        self.misses.observe(&self.run);
        self.read();
        self.ended = self.run.is_over(&self.plan.script);
        self.extend_trails();
        if self.ended {
            self.chunk.outcome = self.run.outcome();
        }
    }

    fn mark(&mut self) {
        let (run, before) = (&self.run, self.chunk.marks.len());
        let tick = run.tick();
        if self.marks_made < MOST_MARKS {
            let kinds: BTreeSet<_> = run.event_kinds().collect();
            self.chunk
                .marks
                .extend(kinds.into_iter().map(|kind| Mark { tick, kind: MarkKind::Event(kind) }));
            if let Some(which) = self.tripwires.tripped(run) {
                self.chunk.marks.push(Mark { tick, kind: MarkKind::Break(which) });
            }
        }
        self.marks_made += self.chunk.marks.len() - before;
    }

    /// Plates and enemies go on after the player's run has ended.
    fn mark_logic(&mut self) {
        let Some(logic) = &self.run.state().logic else { return };
        if self.marks_made >= MOST_MARKS {
            return;
        }
        let (tick, mut kinds) = (self.run.tick(), Vec::new());
        if logic.values != self.last_signals {
            let values = logic.values.iter().zip(&self.last_signals).enumerate();
            for (place, (now, _)) in values.filter(|(_, (now, before))| now != before) {
                self.chunk.signals[place].changes.push((tick, *now));
                kinds.push(MarkKind::Signal(place));
            }
            self.last_signals.clone_from(&logic.values);
        }
        kinds.extend(self.run.report().mishaps.iter().map(|it| MarkKind::Mishap(it.kind)));
        kinds.dedup();
        self.marks_made += kinds.len();
        self.chunk.marks.extend(kinds.into_iter().map(|kind| Mark { tick, kind }));
    }

    fn mark_ignored_jump(&mut self) {
        let (script, tick) = (&self.plan.script, self.run.tick());
        let holds_jump = |tick| script.buttons_at(tick).contains(Buttons::JUMP);
        if holds_jump(tick) && !holds_jump(tick - 1) && self.run.player_rect().is_some() {
            self.unanswered = Some(tick);
        }
        let press = || explain::jump_press(&self.run);
        if let Some(tick) = self.unanswered.take_if(|_| press() != JumpPress::Buffered)
            && press() == JumpPress::Spent
            && self.marks_made < MOST_MARKS
        {
            self.chunk.marks.push(Mark { tick, kind: MarkKind::IgnoredJump });
            self.marks_made += 1;
        }
    }

    fn mark_ignored_dash(&mut self) {
        let (run, tick) = (&self.run, self.run.tick());
        let holds_dash = |tick| self.plan.script.buttons_at(tick).contains(Buttons::DASH);
        if !run.world().settings().movement.dash_speed.is_zero()
            && holds_dash(tick)
            && !holds_dash(tick - 1)
            && run.player_rect().is_some()
            && run.event_kinds().all(|kind| kind != crate::sim::EventKind::Dash)
            && self.marks_made < MOST_MARKS
        {
            self.chunk.marks.push(Mark { tick, kind: MarkKind::IgnoredDash });
            self.marks_made += 1;
        }
    }

    fn read(&mut self) {
        let tick = self.run.tick();
        let due =
            self.plotted.filter(|_| tick.is_multiple_of(self.plan.ticks.div_ceil(READINGS).max(1)));
        self.chunk
            .readings
            .extend(due.and_then(|body| Some((tick, explain::reading(&self.run, body)?))));
    }

    fn compare(&mut self) {
        let Some((plan, rival)) = &mut self.rival else { return };
        if rival.tick() < self.run.tick() {
            rival.step_script(&plan.script);
        }
        if !rival.body_rects().eq(self.run.body_rects()) || rival.status() != self.run.status() {
            (self.chunk.parting, self.rival) = (Some(self.run.tick()), None);
        }
    }

    fn extend_trails(&mut self) {
        let (run, ticks) = (&self.run, self.plan.ticks);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::finish;
    use crate::input::Script;
    use crate::testing::world;

    fn ignored_jumps(objects: &str, inputs: &str) -> Vec<u64> {
        let world = world(&format!("Player(rect: (0, 0, 20, 20)), {objects}"));
        let script = inputs.parse::<Script>().unwrap();
        let ticks = script.ticks();
        let plan = Plan { world, script: script.into(), seed: 0, ticks, breakpoints: [].into() };
        let marks = finish(Recorder::new(plan).whole_timeline()).marks;
        marks.iter().filter(|mark| mark.kind == MarkKind::IgnoredJump).map(|it| it.tick).collect()
    }

    #[test]
    fn a_jump_with_down_is_ignored_only_where_the_simulation_ignores_it() {
        let inputs = "2- 1DJ 20-";
        assert_eq!(ignored_jumps("Rung(rect: (0, -8, 40, 8))", inputs), [0; 0]);
        assert_eq!(ignored_jumps("Solid(rect: (0, -8, 40, 8))", inputs), [0; 0]);
        assert_eq!(ignored_jumps("", inputs), [3]);
    }
}
