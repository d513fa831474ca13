//! The solver on a thread of its own, so that a budget holds however slow a single tick is.
//!
//! A [`Meter`] can stop only between ticks. So the thread reports each thing that it learns, and if
//! it overstays, the answer is made of what it has reported.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::{Budget, Jump, Meter, Progress, Question, Route, Verdict};
use super::{confirm_any, jumps, solve_each_seed, solve_in_stages};
use crate::input::Script;
use crate::sim::World;

/// How long past the meter's own overtime the thread may take to notice that its time is up.
const GRACE: Duration = Duration::from_millis(250);
/// How often progress is shown.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// In bytes: that of a main thread.
const STACK: usize = 8 << 20;

/// What to find out.
pub struct Task {
    /// The level.
    pub world: World,
    /// What is asked of it.
    pub question: Question,
    /// For how many seeds in a row. With `None`, the route is tidied and its jumps are measured.
    pub seeds: Option<u32>,
    /// Inputs that may be a route. They count if the search finds nothing.
    pub stored: Vec<Script>,
}

/// What was found out in time.
pub struct Findings {
    /// One for each seed, and at least one.
    pub verdicts: Vec<(u64, Verdict)>,
    /// Those of the route, if there was time to measure them.
    pub jumps: Option<Vec<Jump>>,
}

enum News {
    /// With its place among the seeds.
    Verdict(usize, Verdict),
    Jumps(Vec<Jump>),
}

impl Task {
    /// Works until `budget` after `started`, and shows its progress meanwhile.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn within(
        self,
        started: Instant,
        budget: Duration,
        show: impl FnMut(Progress),
    ) -> io::Result<Findings> {
        let untried = self.question.untried_seeds(&self.world, self.seeds.unwrap_or(1));
        supervise(untried, started, budget, show, |meter, tell| self.work(meter, tell))
    }

    fn work(self, meter: &mut Meter<'_>, tell: &dyn Fn(News)) {
        let (world, question) = (&self.world, &self.question);
        let learnt = |place, verdict: &Verdict| tell(News::Verdict(place, verdict.clone()));
        if let Some(count) = self.seeds {
            solve_each_seed(world, question, count, meter, learnt);
            return;
        }
        let found = |route: &Route| learnt(0, &Verdict::Beatable(route.clone()));
        // A level that carries its own route is never unknown. It is tried first, while there is time.
        let stored = confirm_any(world, question, &self.stored, meter).inspect(found);
        let verdict = match (solve_in_stages(world, question, meter, found), stored) {
            (Verdict::Unknown(_), Some(route)) => Verdict::Beatable(route),
            (verdict, _) => verdict,
        };
        learnt(0, &verdict);
        if let Verdict::Beatable(route) = verdict
            && let Ok(jumps) = jumps(world, &route, meter)
        {
            tell(News::Jumps(jumps));
        }
    }
}

fn supervise(
    untried: Vec<(u64, Verdict)>,
    started: Instant,
    budget: Duration,
    mut show: impl FnMut(Progress),
    work: impl FnOnce(&mut Meter<'_>, &dyn Fn(News)) + Send + 'static,
) -> io::Result<Findings> {
    let (sender, news) = mpsc::channel();
    let (ticks, left) = (Arc::new(AtomicU64::new(0)), budget.saturating_sub(started.elapsed()));
    let patience = started.elapsed() + left + left / 20 + GRACE;
    let counted = Arc::clone(&ticks);
    let worker = std::thread::Builder::new().stack_size(STACK).spawn(move || {
        let count = |progress: Progress| {
            counted.store(progress.ticks, Relaxed);
            ControlFlow::Continue(())
        };
        work(&mut Meter::new(Budget::time(left)).watched(count), &|it| drop(sender.send(it)));
    })?;
    let mut findings = Findings { verdicts: untried, jumps: None };
    loop {
        let progress = Progress { elapsed: started.elapsed(), ticks: ticks.load(Relaxed) };
        show(progress);
        match news.recv_timeout(patience.saturating_sub(progress.elapsed).min(HEARTBEAT)) {
            Ok(News::Verdict(place, verdict)) => findings.verdicts[place].1 = verdict,
            Ok(News::Jumps(jumps)) => findings.jumps = Some(jumps),
            Err(RecvTimeoutError::Timeout) if progress.elapsed < patience => {}
            // The thread is left to finish its tick, after which its meter stops it.
            Err(RecvTimeoutError::Timeout) => {
                if let [(_, Verdict::Unknown(effort))] = &mut findings.verdicts[..] {
                    effort.ticks = progress.ticks;
                }
                return Ok(findings);
            }
            Err(RecvTimeoutError::Disconnected) => {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                return Ok(findings);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::{Reason, Stop};
    use crate::testing::world;

    #[test]
    fn a_tick_that_never_ends_costs_nothing_that_was_found_before_it() {
        let untried = Question::default().untried_seeds(&world(""), 2);
        let (_keep_stuck, stuck) = mpsc::channel::<()>();
        let work = move |_: &mut Meter<'_>, tell: &dyn Fn(News)| {
            tell(News::Verdict(0, Verdict::Unbeatable(Reason::NoGoal)));
            let _ = stuck.recv();
        };
        let budget = Duration::from_millis(500);
        let findings = supervise(untried, Instant::now(), budget, drop, work).unwrap();
        assert_eq!(findings.verdicts[0], (0, Verdict::Unbeatable(Reason::NoGoal)));
        assert!(
            matches!(&findings.verdicts[1], (1, Verdict::Unknown(it)) if it.stop == Stop::Budget)
        );
    }
}
