//! A simulated run as a source of frames. It is recorded once, and seeks by going on from the
//! nearest keyframe.

use std::sync::Arc;
use std::time::Duration;

use super::recorder::Chunk;
use super::{Plan, Recorder, capture};
use crate::explain::TickStory;
use crate::frames::{Focus, Frame, FrameSource, Timeline};
use crate::host::{Host, Job, finish, pause};
use crate::input::Script;
use crate::sim::{Key, Run, State};

/// How often a long run shows how far it has come.
const PROGRESS_PERIOD: Duration = Duration::from_millis(60);
/// How much of a frame a new run, or a seek, may take before it goes on in the background.
const FRAME_SHARE: Duration = Duration::from_millis(12);
/// With more bodies than this, even one tick may take longer than a frame.
const MOST_BODIES_INLINE: usize = 200;

pub struct Rerun {
    plan: Plan,
    timeline: Timeline,
    keyframes: Vec<State>,
    recording: Option<Job<Chunk>>,
    moment: Option<Moment>,
    seeker: Option<Job<Moment>>,
}

/// The run at one tick, and how a body got through that tick.
struct Moment {
    run: Run,
    explained: Option<Key>,
    explanation: Option<TickStory>,
}

impl Moment {
    /// Goes on from a run at an earlier tick, or at that very tick if nothing is explained.
    async fn reach(mut run: Run, script: Arc<Script>, tick: u64, explained: Option<Key>) -> Self {
        let (mut explanation, stride) = (None, Plan::stride(run.world()));
        while run.tick() < tick {
            if run.tick() + 1 == tick {
                explanation = explained.and_then(|body| TickStory::of_next(&run, &script, body));
            }
            run.step_script(&script);
            if run.tick().is_multiple_of(stride) {
                pause().await;
            }
        }
        Self { run, explained, explanation }
    }
}

impl Rerun {
    fn new(plan: Plan) -> Self {
        let (timeline, keyframes) = (plan.blank_timeline(), Vec::new());
        Self { plan, timeline, keyframes, recording: None, moment: None, seeker: None }
    }

    /// Starts recording. Most runs are done at once, and the rest of a longer one comes in through
    /// [`Self::collect`]. The readings of `plotted` are kept, and the tick of parting from `rival`.
    pub fn start(host: &Host, plan: Plan, plotted: Option<Key>, rival: Option<Plan>) -> Self {
        let (mut rerun, watch) = (Self::new(plan.clone()), host.stopwatch());
        let head_start = rerun.head_start();
        rerun.recording = Some(Job::with_head_start(host, head_start, |worker| async move {
            let mut recorder = Recorder::new(plan).plotting(plotted).against(rival);
            // The first report is in time for the frame that asked for the run.
            let mut due = head_start.saturating_sub(Duration::from_millis(1));
            while recorder.stride() {
                if watch.elapsed() >= due {
                    worker.report(recorder.take_chunk());
                    due = watch.elapsed() + PROGRESS_PERIOD;
                }
                pause().await;
            }
            worker.report(recorder.take_chunk());
        }));
        rerun
    }

    /// Records all of it, and goes to that tick.
    pub fn at_once(plan: Plan, tick: u64) -> Self {
        let (mut recorder, mut rerun) = (Recorder::new(plan.clone()), Self::new(plan));
        while recorder.stride() {}
        rerun.absorb(recorder.take_chunk());
        let script = Arc::clone(&rerun.plan.script);
        rerun.moment =
            rerun.start_for(tick, None).map(|run| finish(Moment::reach(run, script, tick, None)));
        rerun
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The run at the tick that it has a frame for.
    pub fn run(&self) -> Option<&Run> {
        Some(&self.moment.as_ref()?.run)
    }

    fn head_start(&self) -> Duration {
        if self.plan.world.body_count() > MOST_BODIES_INLINE { Duration::ZERO } else { FRAME_SHARE }
    }

    fn absorb(&mut self, chunk: Chunk) {
        self.timeline.extend(chunk.timeline);
        self.keyframes.extend(chunk.keyframes);
    }

    /// Takes what has been recorded since. `patience` is how long to wait for each part.
    pub fn collect(&mut self, patience: Duration) {
        while let Some(chunk) = self.recording.as_ref().and_then(|job| job.next(patience)) {
            self.absorb(chunk);
        }
    }

    /// Goes to a tick, explaining that body's way through it. A seek that outlasts the frame goes on
    /// in the background, and the last frame stays until the next is ready.
    pub fn seek(&mut self, host: &Host, tick: u64, explained: Option<Key>, patience: Duration) {
        loop {
            if let Some(job) = &self.seeker {
                let Some(found) = job.next(patience) else { return };
                (self.moment, self.seeker) = (Some(found), None);
            }
            if self
                .moment
                .as_ref()
                .is_some_and(|it| (it.run.tick(), it.explained) == (tick, explained))
            {
                return;
            }
            let latest = tick.saturating_sub(explained.is_some().into());
            let hint = self.run().filter(|run| run.tick() <= latest);
            let Some(start) = self.start_for(tick, hint) else {
                self.moment = None;
                return;
            };
            let time = if start.tick() == tick { FRAME_SHARE } else { self.head_start() };
            let moment = Moment::reach(start, Arc::clone(&self.plan.script), tick, explained);
            self.seeker = Some(Job::with_head_start(host, time, |worker| async move {
                worker.report(moment.await);
            }));
        }
    }

    /// A run to step on from, to get to a tick that is known: a keyframe's, or a copy of `hint`
    /// where that is nearer.
    fn start_for(&self, tick: u64, hint: Option<&Run>) -> Option<Run> {
        // Strictly before: a keyframe does not hold its tick's contacts and events.
        let earlier = self.keyframes.partition_point(|state| state.tick < tick).saturating_sub(1);
        let keyframe = self.keyframes.get(earlier).filter(|_| tick <= self.timeline.recorded())?;
        let hint = hint.filter(|run| (keyframe.tick..=tick).contains(&run.tick())).cloned();
        Some(hint.unwrap_or_else(|| Run::resume(self.plan.world.clone(), keyframe.clone())))
    }

    /// Ends the recording, and gives it a moment to let go of the world.
    pub fn stop(self) {
        self.recording.map(Job::stop).unwrap_or_default();
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.timeline.bytes() + self.keyframes.iter().map(State::bytes).sum::<usize>()
    }
}

impl FrameSource for Rerun {
    fn timeline(&self) -> Option<&Timeline> {
        Some(&self.timeline)
    }

    fn tick(&self) -> Option<u64> {
        self.run().map(Run::tick)
    }

    fn frame(&self, focus: &Focus) -> Option<Frame> {
        Some(capture(self.run()?, focus))
    }

    fn explanation(&self) -> Option<&TickStory> {
        self.moment.as_ref()?.explanation.as_ref()
    }
}
