//! The solver on a thread of its own, so that a budget holds however slow a single tick is.
//!
//! A [`Meter`] can stop only between ticks. So the thread reports each thing that it learns, and if
//! it overstays, the answer is made of what it has reported.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::cli::Failure;
use crate::host::{Host, Stopwatch, finish};
use crate::input::Script;
use crate::sim::World;
use crate::solve::{
    Budget, Discoveries, Discovery, Meter, Progress, Question, SolverTask, Verdict, first_verdict,
};

/// How long past the meter's own overtime the thread may take to notice that its time is up.
const GRACE: Duration = Duration::from_millis(250);
/// How often progress is shown.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// In bytes: that of a main thread.
const STACK: usize = 8 << 20;

/// The time that a command may take, which starts as this is made.
pub struct Deadline {
    host: Host,
    watch: Stopwatch,
    budget: Duration,
}

impl Deadline {
    pub fn after(budget: Duration) -> Self {
        let host = Host::desktop();
        Self { watch: host.stopwatch(), host, budget }
    }

    /// Works until the time is up, and shows its progress meanwhile. It fails if no thread can be
    /// started.
    pub fn run(
        &self,
        task: SolverTask,
        show: impl FnMut(Progress),
    ) -> Result<Discoveries, Failure> {
        let known = Discoveries::before(&task);
        self.supervise(known, show, |meter, tell| finish(task.run(meter, tell)))
    }

    /// The first verdict alone: that of a stored route, or else the search's.
    pub fn decide(
        &self,
        world: World,
        question: Question,
        stored: Vec<Script>,
    ) -> Result<Verdict, Failure> {
        let task = SolverTask { world, question, seeds: None, stored, seeks_traps: false };
        let known = Discoveries::before(&task);
        let work = move |meter: &mut Meter, tell: &dyn Fn(Discovery)| {
            let SolverTask { world, question, stored, .. } = &task;
            tell(Discovery::Verdict(0, finish(first_verdict(world, question, stored, meter))));
        };
        Ok(self.supervise(known, drop, work)?.verdicts.swap_remove(0).1)
    }

    fn supervise(
        &self,
        mut known: Discoveries,
        mut show: impl FnMut(Progress),
        work: impl FnOnce(&mut Meter, &dyn Fn(Discovery)) + Send + 'static,
    ) -> Result<Discoveries, Failure> {
        let (sender, news) = mpsc::channel();
        let (ticks, spent) = (Arc::new(AtomicU64::new(0)), self.watch.elapsed());
        let left = self.budget.saturating_sub(spent);
        let patience = spent + left + left / 20 + GRACE;
        let counted = Arc::clone(&ticks);
        let mut meter = Meter::new(Budget::time(left), self.host.stopwatch())
            .watched(move |progress| counted.store(progress.ticks, Relaxed));
        let worker = std::thread::Builder::new()
            .stack_size(STACK)
            .spawn(move || work(&mut meter, &|it| drop(sender.send(it))))
            .map_err(|error| Failure::Other(format!("cannot start the search: {error}")))?;
        loop {
            let progress = Progress { elapsed: self.watch.elapsed(), ticks: ticks.load(Relaxed) };
            show(progress);
            match news.recv_timeout(patience.saturating_sub(progress.elapsed).min(HEARTBEAT)) {
                Ok(discovery) => known.add(discovery),
                Err(RecvTimeoutError::Timeout) if progress.elapsed < patience => {}
                // The thread is left to finish its tick, after which its meter stops it.
                Err(RecvTimeoutError::Timeout) => {
                    if let [(_, Verdict::Unknown(effort))] = &mut known.verdicts[..] {
                        effort.ticks = progress.ticks;
                    }
                    return Ok(known);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    return Ok(known);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::{Proof, Stop};
    use crate::testing::world;

    #[test]
    fn a_stored_route_comes_before_the_search() {
        let level =
            "Player(rect: (20, 0, 8, 8)), Solid(rect: (0, -9, 99, 9)), Goal(rect: (60, 0, 8, 8))";
        let stored = ["9L", "77- 99R"].map(|it| it.parse().unwrap()).into();
        let deadline = Deadline::after(Duration::from_secs(600));
        let verdict = deadline.decide(world(level), Question::default(), stored).unwrap();
        assert!(
            matches!(verdict, Verdict::Beatable(it) if it.inputs.to_string().starts_with("77-"))
        );
    }

    #[test]
    fn a_tick_that_never_ends_costs_nothing_that_was_found_before_it() {
        let question = Question::default();
        let task = SolverTask {
            world: world(""),
            question,
            seeds: Some(2),
            stored: Vec::new(),
            seeks_traps: false,
        };
        let (_keep_stuck, stuck) = mpsc::channel::<()>();
        let work = move |_: &mut Meter, tell: &dyn Fn(Discovery)| {
            tell(Discovery::Verdict(0, Verdict::Unbeatable(Proof::NoGoal)));
            let _ = stuck.recv();
        };
        let deadline = Deadline::after(Duration::from_millis(500));
        let known = deadline.supervise(Discoveries::before(&task), drop, work).unwrap();
        assert_eq!(known.verdicts[0], (0, Verdict::Unbeatable(Proof::NoGoal)));
        assert!(matches!(&known.verdicts[1], (1, Verdict::Unknown(it)) if it.stop == Stop::Budget));
    }
}
