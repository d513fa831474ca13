//! The run at the playhead, and the trace of the tick that led there.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{FRAME_SHARE, Results};
use crate::background::Job;
use crate::editor::Editor;
use crate::input::Script;
use crate::sim::{Key, Run, Trace};

/// With more bodies than this, even one tick may take longer than a frame.
const MOST_BODIES_INLINE: usize = 200;

/// A tick, and the body to trace through it.
pub type Wanted = (u64, Option<Key>);

pub struct Moment {
    pub run: Run,
    pub trace: Option<Trace>,
    pub traced: Option<Key>,
}

impl Moment {
    pub fn untraced(run: Run) -> Self {
        Self { run, trace: None, traced: None }
    }

    /// Goes on from a run at an earlier tick, or at that very tick if nothing is traced.
    fn reach(
        mut run: Run,
        script: &Script,
        (tick, traced): Wanted,
        cancelled: impl Fn() -> bool,
    ) -> Self {
        let mut trace = None;
        while run.tick() < tick && !cancelled() {
            if run.tick() + 1 == tick {
                trace = traced.and_then(|body| run.trace_next(script, body));
            }
            run.step_script(script);
        }
        Self { run, trace, traced }
    }
}

impl Editor {
    /// Whether the level's ticks are kept off the thread that draws.
    pub(super) fn is_heavy(&self) -> bool {
        self.world().body_count() > MOST_BODIES_INLINE
    }

    /// A seek that outlasts the frame goes on in the background. The last moment stays on show until
    /// the next is ready.
    pub(super) fn refresh_moment(&mut self, patience: Duration) {
        let (tick, is_heavy) = (self.playhead(), self.is_heavy());
        let wanted = (tick, self.watched_body().filter(|_| tick > 0 && !self.is_playing()));
        let Results { timeline: Some(timeline), moment, seeker, .. } = &mut self.playback.results
        else {
            return;
        };
        loop {
            if let Some(job) = seeker {
                let Some(found) = job.next(patience) else { return };
                (*moment, *seeker) = (Some(found), None);
            }
            if moment.as_ref().is_some_and(|it| (it.run.tick(), it.traced) == wanted) {
                return;
            }
            let latest = tick - u64::from(wanted.1.is_some());
            let hint = moment.as_ref().map(|it| &it.run).filter(|run| run.tick() <= latest);
            let Some(start) = timeline.start_for(tick, hint) else {
                *moment = None;
                return;
            };
            let script = Arc::clone(&timeline.request.script);
            let started = Instant::now();
            let early = Moment::reach(start, &script, wanted, || {
                is_heavy || started.elapsed() > FRAME_SHARE
            });
            if early.run.tick() == tick {
                *moment = Some(early);
                return;
            }
            *seeker = Some(Job::spawn(&self.host.waker, move |worker| {
                worker.report(Moment::reach(early.run, &script, wanted, || worker.is_cancelled()));
            }));
        }
    }
}
